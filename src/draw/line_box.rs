//! The box around what a line draws: its bar, its picture or its text.

use glam::{DVec2, Vec2};

use super::canvas::Canvas;
use super::lines::MIN_VISIBLE_ALPHA;
use super::placement::Placement;
use crate::chart::DrawnAs;
use crate::scene::Pose;

/// A box is cut off this many stage units outside the view, since it can be too large for an `f32`.
const VIEW_MARGIN: f64 = 64.0;

pub struct LineBox {
    /// In stage units.
    pub size: Vec2,
    /// Its origin is the box's centre.
    pub at: Placement,
    /// Whether the line is opaque enough to be drawn.
    pub is_drawn: bool,
}

impl LineBox {
    /// Returns `None` for a line that has no shape of its own, or whose box is out of view.
    pub fn of(canvas: &mut Canvas, index: usize, pose: &Pose) -> Option<Self> {
        let line = &canvas.chart.lines[index];
        let look = &line.look;
        let time = canvas.time;
        let mut drop = 0.0;
        let size = match look.drawn_as() {
            DrawnAs::Ui | DrawnAs::Paint => return None,
            DrawnAs::Line => look.bar_size(time),
            DrawnAs::Text => {
                let font = look
                    .text
                    .in_force(time)
                    .and_then(|event| event.from.font.as_deref());
                let text = look.text.text(time, canvas.text_buffer);
                drop = canvas.switches.text_drop * look.scale(time).y;
                canvas.typesetter.size(text, font) * canvas.switches.text_size * look.scale(time)
            }
            DrawnAs::Texture | DrawnAs::Gif => {
                canvas.assets.picture_size(index)? * look.scale(time)
            }
        };
        let centre = ((0.5 - look.anchor) * size - Vec2::Y * drop).as_dvec2();
        let half = size.abs().as_dvec2() / 2.0;
        let view = pose.local_bounds(canvas.camera.view.half);
        let min = (centre - half).max(view.centre - view.half - VIEW_MARGIN);
        let max = (centre + half).min(view.centre + view.half + VIEW_MARGIN);
        if !size.is_finite() || !min.cmple(max).all() {
            return None;
        }
        let middle = pose.to_stage(DVec2::midpoint(min, max));
        Some(Self {
            size: (max - min).as_vec2(),
            at: Placement::along(middle.as_vec2(), pose.right.as_vec2()),
            is_drawn: line.alpha_at(time) >= MIN_VISIBLE_ALPHA,
        })
    }
}
