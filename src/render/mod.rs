//! Draws a chart's frame to a texture. The window, `frame` and `export` all take this one path.
//!
//! A [`Renderer`] has what all stages share, and a [`StageView`] has what belongs to one. To show
//! two charts side by side, make two views of one renderer and give each its own camera. A
//! [`Composition`] does that for pictures and videos.

mod composition;
mod effects;
mod export;
mod from_package;
mod renderer;
mod stage_view;
mod videos;

pub use composition::{Composition, FindMarks, Side, Stages};
pub use export::{Export, ExportEvent};
pub use from_package::{stage_info_of, stage_of};
pub use renderer::Renderer;
pub use stage_view::{Drawn, StageView, Target};
pub use videos::VideoWait;
