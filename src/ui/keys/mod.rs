//! The keys. The help, the tooltips and the messages take their names from the one table.
//!
//! The keys are physical ones, so they work under any layout and input method.

mod names;
mod press;
mod table;

pub use names::{key_name, related_key_names};
pub use press::{KeyPress, action_for_key};
pub use table::{Group, HELP_ROWS, HelpRow, help_row_of};
