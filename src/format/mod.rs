//! Turns bytes into a [`Chart`](crate::chart::Chart). Every quirk of the formats is resolved here,
//! and whatever looks wrong on the way becomes a finding.

mod areas;
mod chart_file;
mod clock;
mod detect;
mod error;
mod extra;
mod fields;
mod info;
mod json;
mod kind;
mod metadata;
mod next;
mod note_faults;
mod official;
mod offset;
mod pec;
mod phira;
mod place;
mod rpe;
mod text;
mod yaml;

pub use chart_file::ChartFile;
pub use detect::{looks_like_chart, read, read_under};
pub use error::{FormatError, JsonError, JsonProblem};
pub use extra::{ExtraFile, misfit_finding, read_extra};
pub use fields::FileField;
pub use info::{Info, NamedFormat, PhiraSwitches};
pub use kind::Format;
pub use metadata::Metadata;
pub use offset::OffsetTrial;
pub use phira::pec::PEC_DELAY_IN_PHIRA_MS;
pub use phira::refusals;
pub use place::{line_beat, rpe_list_path, track_key};
pub use text::decode;
pub use yaml::parse_yaml;
