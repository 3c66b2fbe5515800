//! Converts PEC's units to ours. Its canvas is 2048 by 1400, with 0 at the bottom left.

use crate::chart::STAGE;

pub const UNITS_PER_X: f64 = STAGE.x / 2048.0;
pub const UNITS_PER_Y: f64 = STAGE.y / 1400.0;
/// A chart with no offset has this number in its first row.
pub const ZERO_OFFSET_MS: f64 = 175.0;
