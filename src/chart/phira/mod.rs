//! The few parts of Phira's rules that cannot be settled while a file is read.

mod bezier;
mod end_slopes;
mod note_rules;
mod text;

pub use bezier::PhiraBezier;
pub use note_rules::{NotesAtAlpha, PhiraNoteRules};
pub(super) use text::{COUNTER_MARK, write_text};
