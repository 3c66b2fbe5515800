//! The X-ray, which draws what the rules hide over what they show.

mod labels;
mod legend;
mod marks;
mod overlay;

pub use marks::{NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR};
pub use overlay::Xray;
