//! Measures where one file plays visibly differently under RPE's rules and under Phira's.
//!
//! Both are evaluated at 3:2 and at the same chart time. `visible` tells whether something differs,
//! `runs` and `sweep` for how long, and `line_cause` and `note_cause` why.

mod cause;
mod line_cause;
mod marks;
mod note_cause;
mod pair;
mod runs;
mod sweep;
mod track_cause;
mod visible;

pub use cause::{DifferenceCause, Reason};
pub use marks::{Mark, marks};
pub use sweep::{Difference, Measurement, Scope, measure};
pub use visible::{MIN_SEEN_OPACITY, MIN_SEEN_UNITS};
