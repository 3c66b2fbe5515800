//! What users are told: sentences, findings, and the limits on input. It knows nothing of charts.

mod cause;
mod collector;
mod finding;
mod groups;
mod language;
pub mod limits;
mod message;
mod printing;
mod rule;

pub use cause::Cause;
pub use collector::FindingCollector;
pub use finding::Finding;
pub use groups::{CauseGroup, group_by_cause};
pub use language::Language;
pub use message::{Argument, Message, Result};
pub use printing::{is_control, printable, short_number, shortened, without_negative_zero};
pub use rule::{Level, Rule};
