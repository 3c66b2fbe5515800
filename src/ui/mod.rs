//! The panels around the stage, in egui, and the table of keys.
//!
//! Each panel reads the [`Session`](crate::session::Session) and returns actions. It keeps only
//! what nothing else needs, such as half-typed text.

mod findings;
mod frame_times;
mod go_to;
mod help;
mod keys;
mod layout;
mod line_events;
mod line_inspector;
mod line_list;
mod note_inspector;
mod notices;
mod plot;
mod settings;
mod theme;
mod timeline;
mod toolbar;
mod transport;
mod widgets;

pub use frame_times::FrameTime;
pub use keys::{KeyPress, action_for_key};
pub use layout::{BARS_HEIGHT, Panels, PanelsOutput};
pub use theme::new_context;
