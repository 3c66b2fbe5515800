//! extra.json: shader effects and video backgrounds.

mod misfit;
mod raw;
mod reader;
mod tempo;
mod variables;

pub use misfit::misfit_finding;
pub use reader::{ExtraFile, read_extra};
