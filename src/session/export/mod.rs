//! The export dialog, and the export that is running.

mod choices;
mod perform;
mod plan;
mod state;

pub use choices::{ExportChoices, ExportForm, ExportRange, Preset, VIDEO_SIDES};
pub use plan::ExportPlan;
pub use state::{ExportOutcome, ExportProgress, ExportReport, ExportState, ExportStatus};
