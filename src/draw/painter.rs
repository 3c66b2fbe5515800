//! Paints the parts of a frame in order.

use std::ops::Range;
use std::sync::Arc;

use super::areas::draw_areas;
use super::atlas::Atlas;
use super::background::{draw_backdrop, draw_videos};
use super::border::draw_stage_border;
use super::canvas::{Canvas, MAX_EXTRA_POSES};
use super::caption::draw_stage_caption;
use super::color::WHITE;
use super::hits::draw_hit_effects;
use super::holds::draw_holds;
use super::hud::draw_hud;
use super::lines::draw_line;
use super::list::DrawList;
use super::marked::draw_marks;
use super::notes::draw_notes;
use super::placement::Placement;
use super::quad::Sprite;
use super::selection::draw_selection;
use super::skin::Skin;
use super::stage::Stage;
use super::switches::Switches;
use super::text::{GlyphSheet, Typesetter};
use super::tile::Tile;
use super::xray::{MarkCounts, Xray};
use crate::assets::{Assets, SkinPack};
use crate::chart::HOLD_Z_ORDER;
use crate::media::Picture;
use crate::scene::{Frame, PlacedLine, PoseCache, Query};
use crate::time::ChartTime;

/// A line whose `zOrder` is above this lies in front of all notes.
const NOTE_Z_ORDER: i32 = 1000;

/// All the pictures that a chart is drawn with.
pub fn pictures_of(assets: &Assets, pack: Option<&SkinPack>) -> Vec<Arc<Picture>> {
    let mut pictures = assets.pictures.clone();
    if let Some(pack) = pack {
        pictures.extend_from_slice(&pack.pictures);
    }
    pictures
}

/// Builds a [`DrawList`] for any frame. What it keeps between frames only saves work.
pub struct Painter {
    pub list: DrawList,
    tiles: Vec<Arc<Tile>>,
    assets: Arc<Assets>,
    skin: Skin,
    typesetter: Typesetter,
    xray: Xray,
    poses: PoseCache,
    text_buffer: String,
}

impl Painter {
    /// It lays out an atlas of its own, for quads that no GPU is to draw. `largest_texture` is the
    /// longest side of a layer, in texels.
    pub fn new(assets: Arc<Assets>, pack: Option<&SkinPack>, largest_texture: u32) -> Self {
        let mut painter = Self {
            list: DrawList::default(),
            tiles: Vec::new(),
            assets: Arc::default(),
            skin: Skin::built_in(),
            typesetter: Typesetter::new(&[]),
            xray: Xray::default(),
            poses: PoseCache::default(),
            text_buffer: String::new(),
        };
        let pictures = pictures_of(&assets, pack);
        let tiles = Atlas::pack(&pictures, largest_texture).tiles_of(&pictures);
        painter.load(assets, pack, tiles);
        painter
    }

    /// Gives up its places in the atlas, so that other pictures can take them. It must
    /// [load](Self::load) before it paints again.
    pub fn release_tiles(&mut self) {
        self.tiles.clear();
    }

    /// Takes other assets, with a tile for each of their [`pictures_of`]. The glyphs are kept
    /// unless the fonts have changed, so that a reload does not cost a frame.
    pub fn load(&mut self, assets: Arc<Assets>, pack: Option<&SkinPack>, tiles: Vec<Arc<Tile>>) {
        self.tiles = tiles;
        self.skin = match pack {
            Some(pack) => Skin::of_pack(pack, &self.tiles[assets.pictures.len()..]),
            None => Skin::built_in(),
        };
        if assets.fonts != self.assets.fonts {
            self.typesetter = Typesetter::new(&assets.fonts);
        }
        self.assets = assets;
    }

    pub fn glyph_sheet(&mut self) -> &mut GlyphSheet {
        &mut self.typesetter.sheet
    }

    /// Fills `frame` with what the stage shows at that time, allowing for the size of the skin.
    pub fn evaluate(&self, stage: &Stage, time: ChartTime, frame: &mut Frame) {
        let note_scale = Switches::of(stage.chart.rules).note_scale;
        let query = Query {
            view: stage.camera.view,
            with_hidden: stage.options.xray,
            note_bounds: self.skin.bounds * f64::from(note_scale),
            ..Query::at(time)
        };
        frame.evaluate_lines(stage.chart, &query, |line| stage.options.shows_line(line));
    }

    /// Fills `list` with the quads of a frame of the stage's chart.
    pub fn paint(&mut self, stage: &Stage, frame: &Frame) {
        self.glyph_sheet().begin_frame();
        self.fill_list(stage, frame);
        for retry in 0..GlyphSheet::MAX_RETRIES {
            if !self.glyph_sheet().has_overflowed() {
                break;
            }
            self.glyph_sheet().start_over(retry);
            self.fill_list(stage, frame);
        }
    }

    fn fill_list(&mut self, stage: &Stage, frame: &Frame) {
        let camera = &stage.camera;
        let options = stage.options;
        let list = &mut self.list;
        list.quads.clear();
        self.poses.reset(stage.chart, camera.view.y_scale);
        self.typesetter.begin_frame(camera.pixels_per_unit());
        let canvas = &mut Canvas {
            chart: stage.chart,
            time: frame.time,
            switches: Switches::of(stage.chart.rules),
            camera,
            options,
            assets: &self.assets,
            tiles: &self.tiles,
            skin: &self.skin,
            quads: &mut list.quads,
            typesetter: &mut self.typesetter,
            poses: &mut self.poses,
            text_buffer: &mut self.text_buffer,
            extra_poses_left: MAX_EXTRA_POSES,
        };

        draw_backdrop(canvas, &stage.info);
        draw_videos(canvas, &stage.extra.videos, &mut list.videos);
        list.notes = draw_lines_and_notes(canvas, frame);

        let start = canvas.next_quad();
        if options.hit_effects {
            draw_hit_effects(canvas);
        }
        list.hit_effects = start..canvas.next_quad();
        list.local_effects_end = if canvas.switches.local_effects_reach_hits {
            list.hit_effects.end
        } else {
            list.hit_effects.start
        };

        if options.hud {
            draw_hud(canvas, &stage.info);
        }
        let hud = list.hit_effects.end..canvas.next_quad();
        draw_areas(canvas, &mut list.areas);
        list.hud = hud.start..canvas.next_quad();

        if camera.is_zoomed_out() {
            draw_stage_border(canvas);
        }
        if !stage.marks.is_empty() {
            draw_marks(canvas, stage, frame);
        }
        list.xray_marks = if options.xray {
            self.xray.draw(canvas, frame, hud)
        } else {
            MarkCounts::default()
        };
        if let Some(selection) = options.selection {
            draw_selection(canvas, selection);
        }
        list.overlay = list.hud.end..canvas.next_quad();

        let effect_result = Sprite::screen(camera.stage_size());
        canvas.push(effect_result.centred(&Placement::STAGE, WHITE));
        if let Some(caption) = &stage.caption {
            draw_stage_caption(canvas, caption);
        }
    }
}

/// Returns the range of quads from the first note to the last.
fn draw_lines_and_notes(canvas: &mut Canvas, frame: &Frame) -> Range<u32> {
    let behind_holds = if canvas.switches.lines_can_cover_notes {
        HOLD_Z_ORDER
    } else {
        i32::MAX
    };
    let lines_left = draw_lines_through(canvas, &frame.lines, behind_holds);
    let start = canvas.next_quad();
    draw_holds(canvas, frame);
    let lines_left = draw_lines_through(canvas, lines_left, NOTE_Z_ORDER);
    draw_notes(canvas, frame);
    let end = canvas.next_quad();
    draw_lines_through(canvas, lines_left, i32::MAX);
    start..end
}

/// Draws lines from the back until one has a `zOrder` above `max_z_order`, and returns the rest.
fn draw_lines_through<'a>(
    canvas: &mut Canvas,
    lines: &'a [PlacedLine],
    max_z_order: i32,
) -> &'a [PlacedLine] {
    for (drawn, line) in lines.iter().enumerate() {
        if canvas.chart.lines[line.index].look.z_order > max_z_order {
            return &lines[drawn..];
        }
        draw_line(canvas, line);
    }
    &[]
}
