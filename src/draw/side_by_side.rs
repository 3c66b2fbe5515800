//! Shares a rectangle of pixels between two stages.

use glam::UVec2;

use super::camera::{Camera, DEFAULT_HEIGHT, Rect};

/// The stages are stacked only if that makes their area at least this many times as large.
const MIN_STACKING_GAIN: f64 = 1.3;
/// In a tiny area, the gap and each caption take no more than one part in this many.
const MIN_PARTS_PER_SPACE: u32 = 8;
/// In pixels. A rounding error must not add or take a pixel.
const TOLERANCE: f64 = 1e-6;

/// The room around two stages, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing {
    pub gap: u32,
    /// The height of the strip above each stage.
    pub caption_height: u32,
}

impl Spacing {
    /// This goes with [`side_by_side_size`].
    const DEFAULT: Self = Self {
        gap: 16,
        caption_height: 48,
    };

    /// The spacing for a whole picture of that size, which grows with the picture.
    pub fn for_picture(size: UVec2, aspects: [f64; 2]) -> Self {
        let default_size = side_by_side_size(aspects);
        let growth = size.as_dvec2() / default_size.as_dvec2();
        let scale = growth.element_product().sqrt();
        Self {
            gap: (f64::from(Self::DEFAULT.gap) * scale).round() as u32,
            caption_height: (f64::from(Self::DEFAULT.caption_height) * scale).round() as u32,
        }
    }

    fn limited_to(self, size: UVec2) -> Self {
        Self {
            gap: self.gap.min(size.min_element() / MIN_PARTS_PER_SPACE),
            caption_height: self.caption_height.min(size.y / MIN_PARTS_PER_SPACE),
        }
    }
}

/// The place of one of two stages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub camera: Camera,
    /// The strip above the stage, which is as wide as the stage is when it is not zoomed out.
    pub caption: Rect,
}

/// The size of a picture or a video that holds two stages of the default height. Its sides are
/// even, as encoders prefer.
pub fn side_by_side_size(aspects: [f64; 2]) -> UVec2 {
    let [first, second] = aspects;
    let stages_width = (f64::from(DEFAULT_HEIGHT) * (first + second) - TOLERANCE).ceil() as u32;
    UVec2::new(
        (stages_width + Spacing::DEFAULT.gap).next_multiple_of(2),
        DEFAULT_HEIGHT + Spacing::DEFAULT.caption_height,
    )
}

/// Centres two stages in `area`, each with its own width ÷ height. They stand left and right with
/// equal heights, or above and below with equal widths if that makes them clearly larger. `zoom` is
/// as in [`Camera::new`].
pub fn side_by_side(area: Rect, aspects: [f64; 2], zoom: f64, spacing: Spacing) -> [Pane; 2] {
    let spacing = spacing.limited_to(area.size);
    let in_row = in_row(area.size, aspects, spacing);
    let stacked = stacked(area.size, aspects, spacing);
    let places = if pixels_in(stacked) > MIN_STACKING_GAIN * pixels_in(in_row) {
        stacked
    } else {
        in_row
    };
    std::array::from_fn(|side| {
        // A stage is at least one pixel large, and that pixel must be in the area.
        let last_pixel = area.size.saturating_sub(UVec2::ONE);
        let stage = Rect {
            corner: area.corner + places[side].corner.min(last_pixel),
            size: places[side].size,
        };
        Pane {
            camera: Camera::new(stage, aspects[side], zoom),
            caption: Rect {
                corner: stage.corner - UVec2::new(0, spacing.caption_height),
                size: stage.size.with_y(spacing.caption_height),
            },
        }
    })
}

fn pixels_in([first, second]: [Rect; 2]) -> f64 {
    first.size.as_dvec2().element_product() + second.size.as_dvec2().element_product()
}

/// Gives two lengths in the ratio of `shares` that fit in `room` together, and the common length
/// across them, which is at most `room_across`. A share is a length ÷ the length across.
fn divide(room: u32, room_across: u32, shares: [f64; 2]) -> ([u32; 2], u32) {
    let [first_share, second_share] = shares;
    let largest_across = f64::from(room) / (first_share + second_share);
    let across = room_across.min((largest_across + TOLERANCE) as u32);
    let first = ((f64::from(across) * first_share).round() as u32).min(room);
    let second = ((f64::from(across) * second_share).round() as u32).min(room - first);
    ([first, second], across)
}

/// The stages' rectangles, measured from the corner of an area of that size.
fn in_row(size: UVec2, aspects: [f64; 2], spacing: Spacing) -> [Rect; 2] {
    let room = size - UVec2::new(spacing.gap, spacing.caption_height);
    let ([left_width, right_width], height) = divide(room.x, room.y, aspects);
    let margin = (room - UVec2::new(left_width + right_width, height)) / 2;
    let left = Rect {
        corner: margin + UVec2::new(0, spacing.caption_height),
        size: UVec2::new(left_width, height),
    };
    let right = Rect {
        corner: left.corner + UVec2::new(left_width + spacing.gap, 0),
        size: UVec2::new(right_width, height),
    };
    [left, right]
}

/// The stages' rectangles, measured from the corner of an area of that size.
fn stacked(size: UVec2, aspects: [f64; 2], spacing: Spacing) -> [Rect; 2] {
    let room = size - UVec2::new(0, spacing.gap + 2 * spacing.caption_height);
    let ([upper_height, lower_height], width) = divide(room.y, room.x, aspects.map(f64::recip));
    let margin = (room - UVec2::new(width, upper_height + lower_height)) / 2;
    let upper = Rect {
        corner: margin + UVec2::new(0, spacing.caption_height),
        size: UVec2::new(width, upper_height),
    };
    let lower = Rect {
        corner: upper.corner + UVec2::new(0, upper_height + spacing.gap + spacing.caption_height),
        size: UVec2::new(width, lower_height),
    };
    [upper, lower]
}
