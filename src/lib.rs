//! phiscope previews Phigros fan charts, and explains them.
//!
//! **A frame is a pure function of a chart and a time.** Nothing carries over from the frame
//! before, so playing, scrubbing, reloading, screenshots and export are one code path.
//!
//! ```text
//! bytes ─ package ─ format ─▶ Chart ─ scene ─▶ Frame ─ draw ─▶ quads ─ gpu ─▶ window, PNG or video
//!                               └─ check ─▶ findings
//! ```
//!
//! ```
//! use phiscope::scene::{Frame, Query};
//!
//! let json = r#"{"BPMList": [{"bpm": 120, "startTime": [0, 0, 1]}], "judgeLineList": [{
//!     "eventLayers": [{"speedEvents": [{"start": 2, "end": 2}]}],
//!     "notes": [{"startTime": [2, 0, 1]}]}]}"#;
//! let chart = phiscope::format::read(json.as_bytes())?.chart;
//! let frame = Frame::new(&chart, &Query::at(0.0));
//! // One second before its hit, at speed 2, the note is 240 units above its line.
//! assert_eq!(frame.all_notes().next().map(|note| note.state.local.y), Some(240.0));
//! # Ok::<(), phiscope::Message>(())
//! ```
//!
//! docs/architecture.md describes each module. The `app` feature adds the GPU, the window and the
//! commands.

#[cfg(feature = "app")]
pub mod app;
pub mod assets;
pub mod audio;
pub mod chart;
pub mod check;
#[cfg(feature = "app")]
pub mod cli;
pub mod compare;
pub mod draw;
pub mod format;
#[cfg(feature = "app")]
pub mod gpu;
#[cfg(feature = "app")]
mod interrupt;
#[cfg(feature = "app")]
pub mod logging;
pub mod media;
pub mod output;
pub mod package;
mod paths;
#[cfg(feature = "app")]
pub mod render;
pub mod reopen_command;
pub mod report;
pub mod scene;
pub mod session;
pub mod sync;
pub mod threads;
pub mod time;
pub mod timecode;
#[cfg(feature = "app")]
pub mod ui;

pub use report::{Message, Result};
