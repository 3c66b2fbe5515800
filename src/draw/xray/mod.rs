//! The X-ray, which draws what the rules hide over what they show.

mod ghosts;
mod label_text;
mod labels;
mod legend;
mod line_marks;
mod marks;
mod overlay;
mod room;
mod tethers;

pub use marks::{Mark, MarkCounts, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR};
pub use overlay::Xray;
