//! The game's own JSON, versions 1 and 3.

mod chart;
mod line;
mod raw;
mod units;

pub use chart::read;
pub use units::{TICKS_PER_BEAT, UNITS_PER_SECOND, UNITS_PER_X};
