//! Fits the stage into a rectangle of pixels.

use glam::{UVec2, Vec2};

use crate::chart::STAGE;
use crate::report::short_number;
use crate::scene::FieldOfView;

pub const DEFAULT_ASPECT: f64 = STAGE.x / STAGE.y;
/// What Phira takes when info.yml names none.
pub const PHIRA_ASPECT: f64 = 16.0 / 9.0;

/// 900 pixels high, and an even number wide.
pub fn default_size(aspect: f64) -> UVec2 {
    UVec2::new(2 * (450.0 * aspect).round() as u32, 900)
}

/// In pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Rect {
    /// The whole of a picture of that size.
    pub fn of_size(size: UVec2) -> Self {
        Self {
            corner: UVec2::ZERO,
            size,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub stage: Rect,
    /// What is drawn is clipped to this: the stage, or all of the area when zoomed out. They share their centre.
    pub clip: Rect,
    pub view: FieldOfView,
}

impl Camera {
    /// Letterboxes a screen of that width ÷ height in `area`. A `zoom` below 1 shrinks it and shows what surrounds it.
    pub fn new(area: Rect, aspect: f64, zoom: f64) -> Self {
        let mut view = FieldOfView::of_aspect(aspect);
        let room = area.size.max(UVec2::ONE);
        let fitted = view.half * (room.as_dvec2() / view.half).min_element() * zoom.min(1.0);
        let size = fitted.round().as_uvec2().clamp(UVec2::ONE, room);
        let margin = (room - size) / 2;
        let stage = Rect {
            corner: area.corner + margin,
            size,
        };
        if zoom >= 1.0 {
            return Self {
                stage,
                clip: stage,
                view,
            };
        }
        let clip = Rect {
            corner: area.corner,
            size: size + 2 * margin,
        };
        view.half *= clip.size.as_dvec2() / size.as_dvec2();
        Self { stage, clip, view }
    }

    pub fn filling(size: UVec2, aspect: f64) -> Self {
        Self::new(Rect::of_size(size), aspect, 1.0)
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.stage.size.x as f32 / STAGE.x as f32
    }

    pub fn is_zoomed_out(&self) -> bool {
        self.clip != self.stage
    }

    /// Stage units for each unit of an overlay, which stays readable when zoomed out or in a small window.
    pub fn overlay_scale(&self) -> f32 {
        const MIN_PIXELS_PER_UNIT: f32 = 0.8;
        let zoom = (self.view.half / self.view.half_stage()).min_element() as f32;
        (MIN_PIXELS_PER_UNIT / self.pixels_per_unit()).clamp(zoom, 1.35 * zoom)
    }

    pub fn to_stage(&self, pixel: Vec2) -> Vec2 {
        let centre = self.stage.corner.as_vec2() + self.stage.size.as_vec2() / 2.0;
        (pixel - centre) * Vec2::new(1.0, -1.0) / self.pixels_per_unit()
    }
}

/// `16:9` for a well-known shape, and otherwise a ratio such as `1.85:1`.
pub fn aspect_name(aspect: f64) -> String {
    for (width, height) in [(3, 2), (16, 9), (4, 3), (20, 9), (16, 10)] {
        if (f64::from(width) / f64::from(height) - aspect).abs() < 1e-3 {
            return format!("{width}:{height}");
        }
    }
    format!("{}:1", short_number(aspect))
}
