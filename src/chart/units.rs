//! The units of positions and colours.

use glam::DVec2;

/// The size of the stage, in stage units. The origin is at its centre, and y points up.
pub const STAGE: DVec2 = DVec2::new(1350.0, 900.0);

pub type Rgb = [u8; 3];

/// An alpha, a speed or a distance counts as negative below this.
pub const NEGATIVE: f64 = -0.001;
