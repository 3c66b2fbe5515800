//! Translates a chart's GLSL ES 1.00 fragment shader for wgpu.

mod constants;
mod error;
mod growth;
mod ir;
mod loops;
mod out_arguments;
mod rewrite;
mod translate;
mod trip_count;
mod words;

pub use error::{Limit, MAX_PARAMETERS, ShaderError};
pub use loops::LoopLength;
pub use rewrite::Parameter;
pub use translate::{Translated, translate};
