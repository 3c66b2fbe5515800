//! The key to the X-ray's marks in a picture or a video. It is a strip along the bottom edge, and
//! lists only the marks that the frame has.

use glam::Vec2;

use super::label_text::draw_tip;
use super::marks::{Mark, MarkCounts, NEUTRAL_COLOR, PANEL_COLOR};
use super::room::Area;
use crate::draw::canvas::{Canvas, append};
use crate::draw::color::{WHITE, with_opacity};
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::draw::sharp_text::SharpText;
use crate::draw::style::Ends;
use crate::report::Language;

/// In the overlay's units.
const TEXT_SIZE: f32 = 15.5;
// These are in ems.
const ROW_HEIGHT: f32 = 1.4;
const GAP: f32 = 0.35;
const GAP_BETWEEN_ENTRIES: f32 = 1.1;
/// Notes that pass under the legend must still be seen.
const PANEL_OPACITY: f32 = 0.7;

struct Name {
    text: String,
    /// In ems.
    width: f32,
}

/// A mark's place in the strip, in ems to the right of and below its top left corner.
struct Entry {
    mark: Mark,
    /// The middle of its left edge.
    start: Vec2,
}

/// It keeps its words so that a frame allocates nothing.
#[derive(Default)]
pub struct Legend {
    language: Option<Language>,
    /// There is one for each of [`Mark::ALL`].
    names: Vec<Name>,
    entries: Vec<Entry>,
    figures: String,
}

impl Legend {
    /// What the legend covers if it lists those marks.
    pub fn area(&mut self, canvas: &mut Canvas, counts: &MarkCounts) -> Area {
        self.update_names(canvas);
        let text = SharpText::near(canvas.camera, TEXT_SIZE);
        let half_view = canvas.camera.view.half.as_vec2();
        let max_width = 2.0 * half_view.x / text.size;
        self.entries.clear();
        self.entries.reserve(Mark::ALL.len());
        let mut pen = Vec2::new(GAP, ROW_HEIGHT / 2.0);
        let mut size = Vec2::ZERO;
        for mark in counts.present() {
            self.set_figures(mark, counts);
            let words = self.names[mark.index()].width;
            let figures = text.figures_width(&self.figures) / text.size;
            let width = sample_size(mark).x + GAP + words + figures;
            if pen.x + width + GAP > max_width && !self.entries.is_empty() {
                pen = Vec2::new(GAP, pen.y + ROW_HEIGHT);
            }
            self.entries.push(Entry { mark, start: pen });
            size = size.max(pen + Vec2::new(width + GAP, ROW_HEIGHT / 2.0));
            pen.x += width + GAP_BETWEEN_ENTRIES;
        }
        let half = size * text.size / 2.0;
        Area {
            centre: half - half_view,
            half,
        }
    }

    fn update_names(&mut self, canvas: &mut Canvas) {
        let language = Some(Language::current());
        if language == self.language {
            return;
        }
        self.language = language;
        self.names.clear();
        for mark in Mark::ALL {
            let text = mark.name();
            let width = canvas.typesetter.width(&text);
            // A mark that is first seen in playback must not cost that frame an allocation.
            SharpText::near(canvas.camera, TEXT_SIZE).prepare(canvas, &text);
            self.names.push(Name { text, width });
        }
    }

    fn set_figures(&mut self, mark: Mark, counts: &MarkCounts) {
        /// In bytes. With this much room, no count allocates.
        const LONGEST: usize = 16;
        self.figures.clear();
        self.figures.reserve(LONGEST);
        if mark.is_counted() {
            append(&mut self.figures, format_args!("  ×{}", counts.of(mark)));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, counts: &MarkCounts) {
        let area = self.area(canvas, counts);
        if self.entries.is_empty() {
            return;
        }
        let panel_color = with_opacity(PANEL_COLOR, PANEL_OPACITY);
        let panel = Sprite::solid(2.0 * area.half);
        canvas.push(panel.centred(&Placement::upright(area.centre), panel_color));

        let text = SharpText::near(canvas.camera, TEXT_SIZE);
        for number in 0..self.entries.len() {
            let Entry { mark, start } = self.entries[number];
            let mut pen = area.centre + (start * text.size - area.half) * Vec2::new(1.0, -1.0);
            let sample = sample_size(mark) * text.size;
            draw_sample(canvas, mark, pen + Vec2::X * sample.x / 2.0, sample);
            pen.x += sample.x + GAP * text.size;
            let name = &self.names[mark.index()];
            text.draw(canvas, &name.text, pen, WHITE);
            pen.x += name.width * text.size;
            self.set_figures(mark, counts);
            text.draw_figures(canvas, &self.figures, pen, NEUTRAL_COLOR);
        }
    }
}

/// In ems.
fn sample_size(mark: Mark) -> Vec2 {
    match mark {
        Mark::Ghost(_) | Mark::ReversedHold | Mark::MissingBody => Vec2::new(2.4, 1.1),
        Mark::Forward | Mark::Backward | Mark::Fake => Vec2::splat(1.1),
        Mark::Still => Vec2::splat(0.55),
        Mark::Front => Vec2::new(0.9, 0.6),
        Mark::OffStage => Vec2::new(1.9, 0.9),
        Mark::NegativeLine => Vec2::new(2.4, 0.4),
        Mark::TransparentLine => Vec2::new(2.0, 0.25),
    }
}

/// `size` is in stage units.
fn draw_sample(canvas: &mut Canvas, mark: Mark, centre: Vec2, size: Vec2) {
    /// Patterns are a little finer than on the stage, so that a small sample holds enough of them.
    const FINENESS: f32 = 0.8;
    let scale = canvas.camera.overlay_scale() * FINENESS;
    let at = Placement::upright(centre).scaled_evenly(scale);
    match mark {
        Mark::Ghost(_) => {
            let sprite = mark.note_sprite(size / scale, Ends::Pointed, 0.0);
            canvas.push(sprite.centred(&at, mark.color()));
        }
        Mark::OffStage => {
            let label = Area {
                centre: centre + Vec2::X * size.x / 6.0,
                half: size / Vec2::new(3.0, 2.0),
            };
            draw_tip(canvas, label, Vec2::NEG_X, scale);
        }
        _ => canvas.push(mark.quad(size / scale, &at, 1.0)),
    }
}
