//! Measures how closely marks stand, so that a crowd of them can be thinned.
//!
//! The measure changes smoothly as the marks move, so nothing flickers in playback.

use glam::{UVec2, Vec2};

use super::camera::Camera;
use super::note_box::NoteBox;

/// The view is cut into this many cells, each about as large as a note is wide.
const CELLS: UVec2 = UVec2::new(8, 6);
const CORNERS_PER_ROW: usize = CELLS.x as usize + 1;
const CORNERS: usize = CORNERS_PER_ROW * (CELLS.y as usize + 1);
/// A long box is measured at no more than this many points.
const MAX_POINTS: u32 = 10;

/// How many boxes lie about each corner of the cells.
#[derive(Clone, Copy)]
pub struct Crowding {
    counts: [f32; CORNERS],
    total: u32,
    half_view: Vec2,
}

/// How a mark is drawn among its neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emphasis {
    /// From 0 for the whole mark to 1 for a fine outline alone.
    pub thinning: f32,
    pub opacity: f32,
}

impl Emphasis {
    pub const FULL: Self = Self {
        thinning: 0.0,
        opacity: 1.0,
    };

    /// For a mark where `count` marks lie close together, itself included.
    fn among(count: f32) -> Self {
        const ROOMY: f32 = 2.5;
        const CROWDED: f32 = 5.0;
        const MIN_OPACITY: f32 = 0.18;
        Self {
            thinning: ((count - ROOMY) / (CROWDED - ROOMY)).clamp(0.0, 1.0),
            opacity: (CROWDED / count).sqrt().clamp(MIN_OPACITY, 1.0),
        }
    }

    pub fn is_outline(self) -> bool {
        self.thinning >= 1.0
    }
}

impl Crowding {
    pub fn new(camera: &Camera) -> Self {
        Self {
            counts: [0.0; CORNERS],
            total: 0,
            half_view: camera.view.half.as_vec2(),
        }
    }

    pub fn add(&mut self, shape: &NoteBox) {
        self.total += 1;
        let points = self.point_count(shape);
        // A long box fills its cells, so it hides more than a short one does.
        let weight = if points > 1 { 2.0 } else { 1.0 };
        for number in 0..points {
            for (corner, share) in self.corners_about(point_on(shape, number, points)) {
                self.counts[corner] += weight * share;
            }
        }
    }

    /// `shape` is one of those that were added.
    pub fn emphasis(&self, shape: &NoteBox) -> Emphasis {
        Emphasis::among(self.count_about(shape))
    }

    /// Like [`Self::emphasis`], but many marks all thin even if they stand apart. This is for marks
    /// that lie on notes which have to be seen too.
    pub fn modest_emphasis(&self, shape: &NoteBox) -> Emphasis {
        /// This many marks anywhere in the view count as one neighbour.
        const MARKS_PER_NEIGHBOUR: f32 = 5.0;
        let overall = self.total as f32 / MARKS_PER_NEIGHBOUR;
        Emphasis::among(self.count_about(shape).max(overall))
    }

    fn count_about(&self, shape: &NoteBox) -> f32 {
        let points = self.point_count(shape);
        let mut sum = 0.0;
        for number in 0..points {
            for (corner, share) in self.corners_about(point_on(shape, number, points)) {
                sum += self.counts[corner] * share;
            }
        }
        sum / points as f32
    }

    /// There is about one point for each cell that the box runs through.
    fn point_count(&self, shape: &NoteBox) -> u32 {
        let cell = 2.0 * self.half_view / CELLS.as_vec2();
        let cells = (shape.at.up * shape.size.y / cell).length();
        (cells.round() as u32).clamp(1, MAX_POINTS)
    }

    /// The corners of the cell that a point is in, each with its share of the point.
    fn corners_about(&self, point: Vec2) -> [(usize, f32); 4] {
        let across_view = (point / self.half_view + 1.0) / 2.0;
        // Unlike `clamp`, `max` and `min` leave no NaN.
        let [x, y] = across_view.to_array().map(|share| share.max(0.0));
        let place = Vec2::new(x, y).min(Vec2::ONE) * CELLS.as_vec2();
        let cell = place.as_uvec2().min(CELLS - 1);
        let far = place - cell.as_vec2();
        let near = 1.0 - far;
        let first = cell.y as usize * CORNERS_PER_ROW + cell.x as usize;
        [
            (first, near.x * near.y),
            (first + 1, far.x * near.y),
            (first + CORNERS_PER_ROW, near.x * far.y),
            (first + CORNERS_PER_ROW + 1, far.x * far.y),
        ]
    }
}

/// One of `count` points that are spread evenly up the middle of the box.
fn point_on(shape: &NoteBox, number: u32, count: u32) -> Vec2 {
    let share = (number as f32 + 0.5) / count as f32 - 0.5;
    shape.at.point(Vec2::Y * shape.size.y * share)
}
