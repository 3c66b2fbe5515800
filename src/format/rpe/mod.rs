//! RPE's JSON.

mod chart;
mod controls;
mod events;
mod fathers;
mod line;
mod line_reader;
mod look;
mod motion;
mod notes;
pub mod raw;
mod record;
mod reporter;

pub use chart::{read, read_metadata, tempo_changes};
pub use events::read_events;
pub use fathers::link_fathers;
pub use look::{attached_element, texture_name};
pub use notes::{HitSoundNames, note_of, rgb};
pub use record::Record;
pub use reporter::Reporter;
