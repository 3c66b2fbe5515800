//! A [`Frame`] to instanced quads: skin, text, HUD, hit effects and X-ray. It knows nothing of wgpu.

mod atlas;
mod background;
mod camera;
mod glyphs;
mod hits;
mod hud;
mod lines;
mod notes;
mod quad;
mod selection;
mod skin;
mod stage;
mod text;
mod xray;

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

pub use atlas::{Atlas, MIP_LEVELS, Tile};
pub use camera::{Camera, DEFAULT_ASPECT, PHIRA_ASPECT, Rect, aspect_name, default_size};
use glam::Vec2;
pub use glyphs::{GLYPH_SHEET_SIDE, GlyphSheet};
pub use quad::{Color, Fill, Quad};
use quad::{Pattern, Placement, Sprite, Style, WHITE, stroke, with_opacity};
pub use selection::{Selection, pick};
use skin::Skin;
pub use stage::{Stage, StageInfo};
pub use text::{BUNDLED_FONT, missing_characters};
use text::{TextStyle, Typesetter};
pub use xray::{NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR};

use crate::assets::{Assets, SkinPack};
use crate::chart::{Chart, NoteKind};

use crate::scene::{Frame, PoseCache, Query};
use crate::time::ChartTime;

/// What is drawn besides lines and notes.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawOptions {
    pub hud: bool,
    pub hit_effects: bool,
    /// Those of extra.json.
    pub shader_effects: bool,
    pub xray: bool,
    /// The X-ray's.
    pub legend: bool,
    pub selection: Option<Selection>,
    /// The only line to draw.
    pub solo: Option<usize>,
    pub hidden_lines: Vec<usize>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            hud: true,
            hit_effects: true,
            shader_effects: true,
            xray: false,
            legend: true,
            selection: None,
            solo: None,
            hidden_lines: Vec::new(),
        }
    }
}

impl DrawOptions {
    #[inline]
    pub fn shows_line(&self, line: usize) -> bool {
        self.solo
            .map_or_else(|| !self.hidden_lines.contains(&line), |solo| solo == line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoCue {
    /// A place in the package's videos.
    pub video: usize,
    /// Into the video.
    pub seconds: f64,
    /// The index of the quad that shows it.
    pub quad: u32,
}

/// Back to front: the backdrop, a quad for each video, the rest of the stage, the HUD, our own overlays, and last a
/// quad that covers the stage with the result of shader effects.
#[derive(Debug, Default)]
pub struct DrawList {
    pub quads: Vec<Quad>,
    pub videos: Vec<VideoCue>,
    /// With the lines that lie among them.
    notes: Range<u32>,
    hit_effects_start: u32,
    pub hud: Range<u32>,
    pub overlay: Range<u32>,
}

impl DrawList {
    /// The quad that covers the stage with the result of shader effects.
    pub fn effect_result(&self) -> Range<u32> {
        self.overlay.end..self.overlay.end + 1
    }

    /// Cuts the quads into sections that each tend to have one kind of fill.
    pub fn section_ends(&self) -> [u32; 8] {
        let (videos_end, all) = (1 + self.videos.len() as u32, self.quads.len() as u32);
        [
            1,
            videos_end,
            self.notes.start,
            self.notes.end,
            self.hit_effects_start,
            self.hud.start,
            self.overlay.end,
            all,
        ]
    }
}

/// Builds a [`DrawList`] for any time. What it keeps between frames only saves work.
pub struct Painter {
    pub list: DrawList,

    pub atlas: Atlas,
    assets: Arc<Assets>,
    skin: Skin,
    typesetter: Typesetter,
    legend: xray::Legend,
    poses: PoseCache,
    words: String,
    taken: Vec<(Vec2, Vec2)>,
}

/// One frame in the making. Each thing that is drawn adds its methods in a file of its own.
struct Canvas<'a> {
    chart: &'a Chart,
    time: f64,
    camera: &'a Camera,
    assets: &'a Assets,
    atlas: &'a Atlas,
    skin: &'a Skin,
    quads: &'a mut Vec<Quad>,
    typesetter: &'a mut Typesetter,
    legend: &'a mut xray::Legend,
    poses: &'a mut PoseCache,
    /// Scratch for text.
    words: &'a mut String,
    /// The centres and half sizes of the X-ray's labels so far.
    taken: &'a mut Vec<(Vec2, Vec2)>,
    poses_left: usize,
}

impl Painter {
    /// `largest_texture` is the adapter's limit.
    pub fn new(assets: Arc<Assets>, pack: Option<&SkinPack>, largest_texture: u32) -> Self {
        let mut painter = Self {
            list: DrawList::default(),

            atlas: Atlas::pack(&[], largest_texture),
            assets: Arc::default(),
            skin: Skin::built_in(),
            typesetter: Typesetter::new(&[]),
            legend: xray::Legend::default(),
            poses: PoseCache::default(),
            words: String::new(),
            taken: Vec::new(),
        };
        painter.load(assets, pack, largest_texture);
        painter
    }

    /// Takes other assets. The glyphs are kept unless the fonts changed, so that a reload does not cost a frame.
    pub fn load(&mut self, assets: Arc<Assets>, pack: Option<&SkinPack>, largest_texture: u32) {
        let pack_pictures = pack.map_or(&[][..], |pack| &pack.pictures);
        self.atlas = Atlas::pack(&[&assets.pictures, pack_pictures].concat(), largest_texture);
        let of_pack = |pack| {
            Skin::of_pack(pack, |picture| {
                self.atlas.sprite(assets.pictures.len() + picture)
            })
        };
        self.skin = pack.map_or_else(Skin::built_in, of_pack);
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
        let query = Query {
            view: stage.camera.view,
            with_hidden: stage.options.xray,
            note_bounds: self.skin.bounds,
            ..Query::at(time)
        };
        frame.evaluate_lines(stage.chart, &query, |line| stage.options.shows_line(line));
    }

    /// Fills `list` with the quads of a frame of the stage's chart.
    pub fn paint(&mut self, stage: &Stage, frame: &Frame) {
        for attempt in 0.. {
            self.fill_list(stage, frame);
            if !self.typesetter.sheet.needs_another_attempt(attempt) {
                break;
            }
        }
    }

    fn fill_list(&mut self, stage: &Stage, frame: &Frame) {
        /// Bounds the work of hit effects and trails, which each need the pose of a line and all its fathers.
        const MAX_PAST_POSES: usize = 250_000;
        let Self {
            list,
            atlas,
            assets,
            skin,
            typesetter,
            legend,
            poses,
            words,
            taken,
        } = self;
        let Stage {
            chart,
            ref camera,
            options,
            ..
        } = *stage;
        let quads = &mut list.quads;
        quads.clear();
        list.videos.clear();
        poses.reset(chart, camera.view.y_scale);
        typesetter.begin_frame(camera.pixels_per_unit());
        let (time, poses_left) = (frame.time, MAX_PAST_POSES);
        let mut canvas = Canvas {
            chart,
            time,
            camera,
            assets,
            atlas,
            skin,
            quads,
            typesetter,
            legend,
            poses,
            words,
            taken,
            poses_left,
        };

        canvas.backdrop(&stage.info);
        canvas.videos(&stage.extra.videos, &mut list.videos);
        list.notes = canvas.lines_and_notes(frame);
        list.hit_effects_start = canvas.quads.len() as u32;
        if options.hit_effects {
            canvas.hit_effects(|line| options.shows_line(line));
        }
        let hud_start = canvas.quads.len() as u32;
        if options.hud {
            canvas.hud(&stage.info);
        }
        let overlay_start = canvas.quads.len() as u32;
        if camera.is_zoomed_out() {
            canvas.stage_border();
        }
        if options.xray {
            canvas.xray(frame, options);
        }
        if let Some(selection) = options.selection {
            canvas.selection(selection);
        }
        (list.hud, list.overlay) = (
            hud_start..overlay_start,
            overlay_start..canvas.quads.len() as u32,
        );
        let whole_stage = background::screen_sprite(2.0 * camera.view.half_stage().as_vec2());
        list.quads
            .push(whole_stage.centred(&Placement::upright(Vec2::ZERO), WHITE));
    }
}

impl Canvas<'_> {
    /// Returns the quads from the first note to the last.
    fn lines_and_notes(&mut self, frame: &Frame) -> Range<u32> {
        const DEPTHS: [(NoteKind, i32); 4] = [
            (NoteKind::Hold, 999),
            (NoteKind::Drag, 1000),
            (NoteKind::Tap, 1000),
            (NoteKind::Flick, 1000),
        ];
        let (chart, mut lines) = (self.chart, frame.lines.iter().peekable());
        let mut first_note = None;
        for (kind, depth) in DEPTHS {
            while let Some(line) =
                lines.next_if(|line| chart.lines[line.index].look.z_order <= depth)
            {
                self.line(line);
            }
            first_note.get_or_insert(self.quads.len() as u32);
            self.notes(frame, kind);
        }
        let notes = first_note.unwrap_or(0)..self.quads.len() as u32;
        lines.for_each(|line| self.line(line));
        notes
    }

    /// Whether the frame can still pay for that line's pose at some other time.
    fn afford_pose(&mut self, line: usize) -> bool {
        let left = self
            .poses_left
            .checked_sub(self.chart.lines[line].depth + 1);
        self.poses_left = left.unwrap_or(self.poses_left);
        left.is_some()
    }

    fn figures(&mut self, text: std::fmt::Arguments, at: &Placement, style: TextStyle) {
        self.words.clear();
        self.words
            .write_fmt(text)
            .expect("writing to a String cannot fail");
        self.typesetter
            .draw_figures(self.quads, self.words, at, style);
    }
}
