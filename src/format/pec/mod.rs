//! PhiEditer's text format. It becomes layer 0 of the same model.

mod chart;
mod checks;
mod commands;
mod line;
mod parse;
mod units;

pub use chart::read;
pub use commands::{Command, Commands, LineCommands};
pub use parse::{looks_like_pec, parse};
pub use units::{UNITS_PER_X, UNITS_PER_Y, ZERO_OFFSET_MS};
