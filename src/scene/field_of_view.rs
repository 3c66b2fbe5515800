//! The shape of the screen, and how much of the stage is in view.

use glam::DVec2;

use crate::chart::STAGE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldOfView {
    /// The stage is always 1350 wide. On a screen that is not 3:2, heights and note distances are
    /// multiplied by this.
    pub y_scale: f64,
    /// Half the size of the region that is in view, which is centred on the origin.
    pub half: DVec2,
}

impl Default for FieldOfView {
    fn default() -> Self {
        Self {
            y_scale: 1.0,
            half: STAGE / 2.0,
        }
    }
}

impl FieldOfView {
    /// The whole stage, on a screen of that width ÷ height.
    pub fn of_aspect(aspect: f64) -> Self {
        Self::with_y_scale(STAGE.x / aspect / STAGE.y)
    }

    pub(super) fn with_y_scale(y_scale: f64) -> Self {
        Self {
            y_scale,
            half: DVec2::new(STAGE.x, STAGE.y * y_scale) / 2.0,
        }
    }

    /// Converts a point on the stage to a chart's units, in which the top of any screen is at 450.
    pub fn to_chart_units(&self, point: DVec2) -> DVec2 {
        DVec2::new(point.x, point.y / self.y_scale)
    }

    pub fn half_stage(&self) -> DVec2 {
        DVec2::new(STAGE.x, STAGE.y * self.y_scale) / 2.0
    }
}
