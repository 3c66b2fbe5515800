//! What a label says, and how it looks: a line's number, the way that it flows, and any negative
//! alpha or speed.

use glam::Vec2;

use super::line_marks::MarkedLine;
use super::marks::{Mark, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR, NEUTRAL_COLOR, PANEL_COLOR};
use super::room::Area;
use crate::draw::camera::Camera;
use crate::draw::canvas::{Canvas, append};
use crate::draw::color::{Color, WHITE, faded};
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::draw::sharp_text::SharpText;

// These sizes are in the overlay's units.
const TEXT_SIZE: f32 = 18.0;
const SMALL_TEXT_SIZE: f32 = 15.5;
/// How far the tip of a label sticks out toward a line that is out of view.
pub const TIP_LENGTH: f32 = 12.0;

// These are in ems.
const HEIGHT: f32 = 1.4;
const PADDING: f32 = 0.3;
const ICON_WIDTH: f32 = 1.2;

/// The words of one label, in three parts that each have a colour of their own.
#[derive(Default)]
pub struct LabelText {
    whole: String,
    alpha_start: usize,
    speed_start: usize,
    number_color: Color,
    icon: Option<Mark>,
    is_small: bool,
    /// It recedes, as the label of an idle line does.
    is_faint: bool,
}

impl LabelText {
    /// `is_small` is for a stage with many labels.
    pub fn set_line(&mut self, marked: &MarkedLine, is_small: bool) {
        /// This bounds the width of a label.
        const MAX_SHOWN: f64 = 99_999.0;
        self.set_tag(marked.line.index, WHITE);
        self.icon = marked.flow();
        self.is_faint = marked.is_idle();
        self.is_small = is_small || marked.is_idle();
        if marked.count > 1 {
            append(&mut self.whole, format_args!(" … ×{}", marked.count));
        }
        self.alpha_start = self.whole.len();
        if marked.has_negative_alpha() {
            let magnitude = (-marked.line.alpha).ceil().min(MAX_SHOWN);
            append(&mut self.whole, format_args!("  α −{magnitude:.0}"));
        }
        self.speed_start = self.whole.len();
        if self.icon == Some(Mark::Backward) {
            let magnitude = (-marked.speed).min(MAX_SHOWN);
            append(&mut self.whole, format_args!("  v −{magnitude:.1}"));
        }
    }

    /// Only the number of a line, to stand beside one of its ghosts.
    pub fn set_tag(&mut self, line: usize, color: Color) {
        /// In bytes. With this much room, no label allocates.
        const LONGEST: usize = 64;
        self.whole.clear();
        self.whole.reserve(LONGEST);
        append(&mut self.whole, format_args!("{line}"));
        self.alpha_start = self.whole.len();
        self.speed_start = self.whole.len();
        self.number_color = color;
        self.icon = None;
        self.is_small = true;
        self.is_faint = false;
    }

    fn text(&self, camera: &Camera) -> SharpText {
        let size = if self.is_small {
            SMALL_TEXT_SIZE
        } else {
            TEXT_SIZE
        };
        SharpText::near(camera, size)
    }

    /// In stage units.
    pub fn half_size(&self, camera: &Camera) -> Vec2 {
        let text = self.text(camera);
        let icon_width = if self.icon.is_some() { ICON_WIDTH } else { 0.0 };
        let width = text.figures_width(&self.whole) + (icon_width + 2.0 * PADDING) * text.size;
        Vec2::new(width, HEIGHT * text.size) / 2.0
    }

    /// The icon turns to lie along `right`, though the label stays upright.
    pub fn draw(&self, canvas: &mut Canvas, area: Area, right: Vec2) {
        const FAINT_OPACITY: f32 = 0.55;
        const FAINT_PANEL_OPACITY: f32 = 0.85;
        const CORNER_RADIUS: f32 = 6.0;
        let text = self.text(canvas.camera);
        let scale = canvas.camera.overlay_scale();
        let (opacity, panel_opacity) = if self.is_faint {
            (FAINT_OPACITY, FAINT_PANEL_OPACITY)
        } else {
            (1.0, 1.0)
        };
        let at = Placement::upright(area.centre).scaled_evenly(scale);
        let panel = Sprite::rounded(2.0 * area.half / scale, CORNER_RADIUS);
        canvas.push(panel.centred(&at, faded(PANEL_COLOR, panel_opacity)));
        let mut pen = area.centre + Vec2::X * (PADDING * text.size - area.half.x);
        if let Some(icon) = self.icon {
            let side = if icon == Mark::Still { 0.5 } else { 1.15 };
            let centre = pen + Vec2::X * (ICON_WIDTH - PADDING) * text.size / 2.0;
            let at = Placement::along(centre, right * scale);
            canvas.push(icon.quad(Vec2::splat(side * text.size / scale), &at, 1.0));
            pen.x += ICON_WIDTH * text.size;
        }
        for (part, color) in [
            (&self.whole[..self.alpha_start], self.number_color),
            (
                &self.whole[self.alpha_start..self.speed_start],
                NEGATIVE_ALPHA_COLOR,
            ),
            (&self.whole[self.speed_start..], NEGATIVE_SPEED_COLOR),
        ] {
            pen = text.draw_figures(canvas, part, pen, faded(color, opacity));
        }
    }
}

/// A character that is first seen in playback must not cost that frame an allocation.
pub fn prepare_characters(canvas: &mut Canvas) {
    for size in [TEXT_SIZE, SMALL_TEXT_SIZE] {
        SharpText::near(canvas.camera, size).prepare(canvas, "0123456789 .…×−αv");
    }
}

/// Frames a label, and gives it a tip in that direction, where its line is.
pub fn draw_tip(canvas: &mut Canvas, area: Area, direction: Vec2, scale: f32) {
    const FRAME_WEIGHT: f32 = 0.6;
    const TIP_WIDTH: f32 = 18.0;
    let weight = scale * FRAME_WEIGHT;
    let at = Placement::upright(area.centre).scaled_evenly(weight);
    canvas.push(Sprite::outline(2.0 * area.half / weight + 2.0).centred(&at, NEUTRAL_COLOR));
    let distance = area.reach_along(direction) + TIP_LENGTH * scale / 2.0;
    let at = Placement::along(
        area.centre + direction * distance,
        -direction.perp() * scale,
    );
    canvas.push(Mark::OffStage.quad(Vec2::new(TIP_WIDTH, TIP_LENGTH), &at, 1.0));
}
