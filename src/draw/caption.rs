//! The words above one of two stages.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::Color;
use super::placement::Placement;
use super::stage::StageCaption;
use super::text::TextStyle;

const TEXT_COLOR: Color = [225, 230, 240, 255];
/// The size of an em, as a share of the strip's height.
const EM_PER_HEIGHT: f32 = 0.58;

/// Its quads are in stage units about the centre of the caption's strip.
pub fn draw_stage_caption(canvas: &mut Canvas, caption: &StageCaption) {
    let height = caption.rect.size.y as f32 / canvas.camera.pixels_per_unit();
    let style = TextStyle::new(height * EM_PER_HEIGHT, Vec2::splat(0.5), TEXT_COLOR);
    canvas.draw_text(caption.text, &Placement::STAGE, style);
}
