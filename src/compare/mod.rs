//! Compares two charts by what they play.

mod phira;

pub use phira::{Difference, DifferenceCause, Mark, Measurement, Reason, Scope, marks, measure};
