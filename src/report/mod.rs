//! What users are told: sentences, findings, and the limits on input. It knows nothing of charts.

mod finding;
pub mod limits;
mod message;

pub use finding::{Cause, Finding, FindingCollector, Level, Rule};
pub use message::{
    Argument, Language, Message, Result, is_control, printable, short_number, shortened,
};
