//! The export dialog, and what is said of an export.

mod dialog;
mod rows;
mod status;

pub use dialog::show_dialog;
pub use status::{button_row, show_status, status_buttons};
