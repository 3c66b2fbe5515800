//! extra.json: shader effects and video backgrounds.

mod in_chart;
mod misfit;
pub mod raw;
mod reader;
mod tempo;
mod variables;

pub use in_chart::{
    WrittenEffect, effects_in_paint_events, effects_in_root, read_effects_of_chart,
};
pub use misfit::misfit_finding;
pub use reader::{ExtraFile, in_file, read_extra};
