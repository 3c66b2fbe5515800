//! The panels around the stage, in egui, and the table of keys.
//!
//! Each panel reads the [`Session`](crate::session::Session) and returns actions. It keeps only
//! what nothing else needs, such as half-typed text.

mod active_effects;
mod area_list;
mod bottom_bar;
mod changes;
mod compare_menu;
mod described;
mod diagnosis_card;
mod export;
mod export_menu;
mod file_fields;
mod finding_places;
mod findings;
mod frame_times;
mod go_to;
mod help;
mod hidden_notes;
mod icons;
mod inspector;
mod keys;
mod layout;
mod legend;
mod line_events;
mod line_inspector;
mod line_list;
mod marks;
mod menus;
mod note_inspector;
mod notices;
mod offset_panel;
mod offset_plot;
mod open_menu;
mod plot;
mod refusal;
mod segmented;
mod settings;
mod stage_area;
mod stage_controls;
mod theme;
mod timeline;
mod toasts;
mod toolbar;
mod transport;
mod transport_menus;
mod version_bar;
mod view_menu;
mod widgets;

pub use frame_times::FrameTime;
pub use keys::{KeyPress, action_for_key};
pub use layout::{Panels, PanelsOutput};
pub use stage_area::{HoveredMark, PlacedStage, StageFacts};
pub use theme::new_context;
