//! Reads a chart file as Phira 0.8.2 does. The result is an ordinary chart, in which all of Phira's
//! quirks are settled but for the switches in [`PhiraNoteRules`](crate::chart::PhiraNoteRules).
//!
//! Its findings are the reasons why Phira would refuse the file. The chart is built all the same.

mod floor;
pub mod keys;
mod look;
pub mod official;
pub mod pec;
pub mod refusals;
pub mod rpe;
