//! The game's own JSON, versions 1 and 3.

mod chart;
mod clock;
mod line;
pub mod raw;
mod units;
mod values;

pub use chart::{offset_seconds, read};
pub use clock::{LineClock, chart_tempo};
pub use units::{TICKS_PER_BEAT, UNITS_PER_SECOND, UNITS_PER_X};
pub use values::{Version, for_each_note, rotations, speed, stage_positions};
