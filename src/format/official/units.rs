//! Converts the game's units to ours.

use crate::chart::STAGE;

/// At speed 1, a note moves by 0.6 of the stage's height each second.
pub const UNITS_PER_SECOND: f64 = 0.6 * STAGE.y;
/// The stage units in one unit of a note's `positionX`.
pub const UNITS_PER_X: f64 = 0.05625 * STAGE.x;
pub const TICKS_PER_BEAT: f64 = 32.0;
