//! RPE's JSON.

mod chart;
mod controls;
mod events;
mod fathers;
mod line;
mod line_reader;
mod look;
mod notes;
mod raw;
mod record;
mod reporter;

pub use chart::read;
pub use raw::Root;
