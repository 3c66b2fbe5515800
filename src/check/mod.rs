//! Findings: what an author would want to know before publishing. docs/checks.md has the rules.

mod blocked;
mod hands;
mod hit_place;
mod levels;
mod line_checker;
mod location;
mod negative_spans;
mod notes;
mod phira;
mod run;
mod song;
mod tracks;
mod upload;
mod visibility;

pub use location::{line_title, location};
pub use phira::refusals;
pub use run::{CheckReport, check, check_beside};
