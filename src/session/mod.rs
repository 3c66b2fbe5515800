//! The model of the window: what is open, where playback stands, and how it is shown.
//!
//! ```text
//! keys, panels ─▶ Action ─▶ Session::update(input, now) ─▶ Request ─▶ the shell does it, and
//!                                    ▲                                its result is the next input
//! ```
//!
//! It knows no window, thread, device or disk, and never reads a clock, so tests drive it directly.

mod action;
mod arrangement;
mod arrivals;
mod aspects;
mod change_list;
mod change_navigation;
mod comparing;
mod comparison;
mod diagnosis;
mod document;
mod events_in_force;
mod export;
mod findings;
mod findings_filter;
mod findings_list;
mod framing;
mod input;
mod last_save;
mod navigation;
mod perform;
mod playback;
mod recent;
mod remembering;
mod request;
mod review;
mod review_text;
mod save_notice;
mod selecting;
mod selection;
mod settings;
mod share;
mod spectrogram;
mod stages;
mod staging;
mod state;
mod steps;
mod timeline;
mod timeline_view;
mod toasts;
mod update;
mod view;

pub use action::{
    Action, Baseline, Direction, ExportAction, IfTaken, ReviewAction, SidePanel, TimelineAction,
};
pub use arrangement::{Arrangement, StageContent, VersionsShown};
pub use aspects::{Aspects, PHONE_ASPECTS, TABLET_ASPECTS, is_same_aspect, package_aspect};
pub use change_list::{ChangeGroup, ChangeList};
pub use comparison::{Autosave, Compared, Comparison, OldVersion, Visit};
pub use diagnosis::{Diagnosis, HiddenNotes, reason_title};
pub use document::{Document, LoadStep, PhiraReady};
pub use events_in_force::EventInForce;
pub use export::{
    ExportChoices, ExportForm, ExportOutcome, ExportPlan, ExportProgress, ExportRange,
    ExportReport, ExportState, ExportStatus, Preset, VIDEO_SIDES,
};
pub use findings::{FindingsIndex, Stop};
pub use findings_filter::FindingsFilter;
pub use findings_list::{CauseId, FindingsList, ListedCause};
pub use input::{Input, LoadEvent, SoundReady};
pub use last_save::SaveCompared;
pub use playback::{Loop, MAX_OFFSET_TRIAL_MS, Playback, RATES};
pub use recent::{MAX_RECENT, RecentChart};
pub use request::{Capture, ClipJob, PathKind, Request, SharedVersions};
pub use settings::{LATENCIES_MS, Settings};
pub use spectrogram::{Spectrogram, SpectrogramJob, SpectrogramTiles};
pub use stages::{Marks, ShownStage};
pub use state::{Session, Start};
pub use timeline_view::{Folds, Lane, TimelineView};
pub use toasts::{Toast, Toasts};
pub use view::{PanelLayout, SIDE_WIDTHS, View};
