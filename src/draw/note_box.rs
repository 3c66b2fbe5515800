//! Where the X-ray, the selection and the marks go: around a note, and along a line.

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

    /// Whether a point of the stage is in the box, or within `margin` stage units of it.
    pub fn holds(&self, point: Vec2, margin: f32) -> bool {
        let scale = self.at.right.length();
        let offset = point - self.at.origin;
        let along_axes = Vec2::new(offset.dot(self.at.right), offset.dot(self.at.up)) / scale;
        along_axes
            .abs()
            .cmple(self.size * scale / 2.0 + margin)
            .all()
    }
}

/// The part of a line that crosses the view.
pub struct LineInView {
    /// This is on the middle of that part, and has the overlay's scale.
    pub middle: Placement,
    /// The length along the axis of `middle`.
    pub length: f32,
}

pub fn line_in_view(camera: &Camera, pose: &Pose) -> Option<LineInView> {
    let bounds = pose.local_bounds(camera.view.half);
    if bounds.centre.y.abs() > bounds.half.y {
        return None;
    }
    let scale = camera.overlay_scale();
    let middle = pose.to_stage(DVec2::X * bounds.centre.x).as_vec2();
    Some(LineInView {
        middle: Placement::along(middle, pose.right.as_vec2()).scaled_evenly(scale),
        length: 2.0 * bounds.half.x as f32 / scale,
    })
}
