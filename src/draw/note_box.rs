//! The box that the X-ray and the selection draw around a note.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::camera::Camera;
use super::placement::Placement;
use crate::scene::{FieldOfView, NoteState, Pose};

/// Half the size of the box around a note at scale 1, in stage units.
pub const NOTE_BOX_HALF: DVec2 = DVec2::new(87.5, 13.0);
/// Even a note of no size gets a box that can be seen.
const MIN_HALF: DVec2 = DVec2::splat(8.0);

/// The heights in a line's frame that are in view, with a margin. Holds are cut to these, since a
/// hold can be longer than an `f32` can count.
pub fn heights_in_view(pose: &Pose, view: &FieldOfView) -> Range<f64> {
    const MARGIN: f64 = 64.0;
    let bounds = pose.local_bounds(view.half);
    let lowest = bounds.centre.y - bounds.half.y - MARGIN;
    let highest = bounds.centre.y + bounds.half.y + MARGIN;
    lowest..highest
}

pub struct NoteBox {
    /// The size along the axes of `at`.
    pub size: Vec2,
    pub at: Placement,
}

impl NoteBox {
    /// A box from the note's head to the height `end` in its line's frame, cut to the view.
    pub fn new(camera: &Camera, pose: &Pose, state: &NoteState, end: f64) -> Self {
        let heights = heights_in_view(pose, &camera.view);
        let start = state.local.y.max(heights.start).min(heights.end);
        let end = end.max(heights.start).min(heights.end);
        let mut half = (NOTE_BOX_HALF * state.scale.abs().as_dvec2()).max(MIN_HALF);
        half.y += (end - start).abs() / 2.0;
        let centre = pose.to_stage(DVec2::new(state.local.x, start.midpoint(end)));
        // Outlines and patterns thicken when the camera zooms out, though less than labels grow.
        let weight = camera.overlay_scale().sqrt();
        Self {
            size: 2.0 * half.as_vec2() / weight,
            at: Placement::along(centre.as_vec2(), pose.right.as_vec2() * weight),
        }
    }
}
