//! Shows where the stage ends when the camera is zoomed out.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::Color;
use super::placement::Placement;
use super::quad::Sprite;

const SHADE_COLOR: Color = [0, 0, 0, 90];
/// The shade reaches a little past the view, so that its soft edge is never seen.
const SHADE_OVERSHOOT: f32 = 1.01;
const OUTLINE_COLOR: Color = [255, 255, 255, 150];
/// The outline's thickness, as a share of that of the X-ray's outlines.
const OUTLINE_WEIGHT: f32 = 0.6;
/// An outline is drawn inside its box, so the box is this much larger than the stage.
const OUTLINE_ROOM: f32 = 6.0;

/// Shades what lies off the stage, and outlines the stage.
pub fn draw_stage_border(canvas: &mut Canvas) {
    let camera = canvas.camera;
    let inner = camera.view.half_stage().as_vec2();
    let outer = camera.view.half.as_vec2() * SHADE_OVERSHOOT;
    let middle = inner.midpoint(outer);
    let beside = Sprite::solid(Vec2::new(outer.x - inner.x, 2.0 * outer.y));
    let above_or_below = Sprite::solid(Vec2::new(2.0 * inner.x, outer.y - inner.y));
    for side in [-1.0, 1.0] {
        let at = Placement::upright(Vec2::new(side * middle.x, 0.0));
        canvas.push(beside.centred(&at, SHADE_COLOR));
        let at = Placement::upright(Vec2::new(0.0, side * middle.y));
        canvas.push(above_or_below.centred(&at, SHADE_COLOR));
    }

    let scale = camera.overlay_scale() * OUTLINE_WEIGHT;
    let outline = Sprite::outline(camera.stage_size() / scale + OUTLINE_ROOM);
    canvas.push(outline.centred(&Placement::STAGE.scaled_evenly(scale), OUTLINE_COLOR));
}
