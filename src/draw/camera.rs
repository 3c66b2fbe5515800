//! Fits the stage into a rectangle of pixels.

use glam::{UVec2, Vec2};

use crate::chart::STAGE;
use crate::report::{limits, short_number};
use crate::scene::FieldOfView;

/// RPE's width ÷ height.
pub const DEFAULT_ASPECT: f64 = STAGE.x / STAGE.y;
/// The width ÷ height that Phira takes when info.yml names none.
pub const PHIRA_ASPECT: f64 = 16.0 / 9.0;
/// The height of a stage in a picture or a video when no size is asked for, in pixels.
pub const DEFAULT_HEIGHT: u32 = 900;

/// The size of a picture or a video when none is asked for. Its width is even, as encoders prefer.
pub fn default_size(aspect: f64) -> UVec2 {
    let half_width = (f64::from(DEFAULT_HEIGHT / 2) * aspect).round() as u32;
    UVec2::new(2 * half_width, DEFAULT_HEIGHT)
}

/// The width ÷ height of a stage that fills a picture of that size, as far as a stage can.
pub fn aspect_filling(size: UVec2) -> f64 {
    let aspect = f64::from(size.x) / f64::from(size.y);
    aspect.clamp(*limits::ASPECTS.start(), *limits::ASPECTS.end())
}

/// A rectangle in pixels, measured from the top left.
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

    pub fn contains(&self, pixel: Vec2) -> bool {
        let offset = pixel - self.corner.as_vec2();
        offset.cmpge(Vec2::ZERO).all() && offset.cmplt(self.size.as_vec2()).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the stage is in the target.
    pub stage: Rect,
    /// Nothing is drawn outside this. It is the stage, or the whole area when zoomed out, and it
    /// always has the same centre as the stage.
    pub clip: Rect,
    pub view: FieldOfView,
}

impl Camera {
    /// Letterboxes a screen of that width ÷ height in `area`. A `zoom` below 1 shrinks it, and
    /// shows what surrounds it.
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
        let mut clip = stage;
        if zoom < 1.0 {
            clip.corner = area.corner;
            clip.size = size + 2 * margin;
            view.half *= clip.size.as_dvec2() / size.as_dvec2();
        }
        Self { stage, clip, view }
    }

    /// Letterboxes the stage in a whole picture of that size.
    pub fn filling(size: UVec2, aspect: f64) -> Self {
        Self::new(Rect::of_size(size), aspect, 1.0)
    }

    /// The size of the stage, in stage units.
    pub fn stage_size(&self) -> Vec2 {
        2.0 * self.view.half_stage().as_vec2()
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.stage.size.x as f32 / STAGE.x as f32
    }

    pub fn is_zoomed_out(&self) -> bool {
        self.clip != self.stage
    }

    /// The stage units in each unit of an overlay. Overlays grow so that they stay readable when
    /// the camera is zoomed out or the window is small.
    pub fn overlay_scale(&self) -> f32 {
        const MIN_PIXELS_PER_UNIT: f32 = 0.8;
        /// Any more, and the overlays would bury the chart in a small window.
        const MAX_GROWTH: f32 = 1.35;
        let zoomed_out_by = (self.view.half / self.view.half_stage()).min_element() as f32;
        let readable = MIN_PIXELS_PER_UNIT / self.pixels_per_unit();
        readable.clamp(zoomed_out_by, MAX_GROWTH * zoomed_out_by)
    }

    /// The point of the stage that is at a pixel of the target.
    pub fn to_stage(&self, pixel: Vec2) -> Vec2 {
        let centre = self.stage.corner.as_vec2() + self.stage.size.as_vec2() / 2.0;
        (pixel - centre) * Vec2::new(1.0, -1.0) / self.pixels_per_unit()
    }
}

/// Gives a name such as `16:9` for a well-known shape, and otherwise a ratio such as `1.85:1`.
pub fn aspect_name(aspect: f64) -> String {
    const TOLERANCE: f64 = 1e-3;
    for (width, height) in [
        (3.0, 2),
        (16.0, 9),
        (4.0, 3),
        (19.5, 9),
        (20.0, 9),
        (16.0, 10),
    ] {
        if (width / f64::from(height) - aspect).abs() < TOLERANCE {
            return format!("{width}:{height}");
        }
    }
    format!("{}:1", short_number(aspect))
}
