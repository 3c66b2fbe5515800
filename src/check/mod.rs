//! Findings: what an author would want to know before publishing. docs/checks.md has the rules.

mod line_checker;
mod location;
mod negative_spans;
mod notes;
mod phira;
mod run;
mod tracks;
mod visibility;

pub use location::{line_title, location};
pub use phira::refusals;
pub use run::{CheckReport, check, check_beside};
