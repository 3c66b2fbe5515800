//! What RPE Next adds to RPE's format. Each part is read on its own, so that a broken one is only a
//! finding, and the chart plays on without it.

mod custom_easing;
mod expression;
mod tokens;
mod trajectory;

pub use custom_easing::{ReadEasing, read_custom_easing};
pub use trajectory::{PathBudget, read_trajectory};
