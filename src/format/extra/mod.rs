//! extra.json: shader effects and video backgrounds.

mod misfit;
pub mod raw;
mod reader;
mod tempo;
mod variables;

pub use misfit::misfit_finding;
pub use reader::{ExtraFile, in_file, read_extra};
