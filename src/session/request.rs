//! What the session asks the shell to do.

use std::path::PathBuf;

use super::settings::Settings;
use crate::Message;
use crate::audio::{Cue, Soundtrack, Volumes};
use crate::draw::DrawOptions;
use crate::package::{Loaded, Source};
use crate::time::{ChartTime, MusicTime, Span};

pub enum Request {
    /// Open a chart or a skin. [`LoadEvent`](super::LoadEvent)s follow, as they do for the next
    /// two.
    Open(Source),
    /// `None` is the built-in skin.
    UseSkin(Option<PathBuf>),
    Reload,
    /// Free something large, which could take longer than a frame.
    Free(Box<dyn Send>),

    SetSoundtrack(Soundtrack),
    Play {
        cue: Cue,
        volumes: Volumes,
    },

    /// Show a file dialog. [`Input::PathChosen`](super::Input::PathChosen) follows.
    AskForPath {
        kind: PathKind,
        start_in: Option<PathBuf>,
    },
    Copy(String),
    SaveScreenshot(Capture),
    /// [`Input::ExportEnded`](super::Input::ExportEnded) follows, even if it is cancelled.
    ExportClip(ClipJob),
    CancelExport,
    SaveSettings(Settings),
    /// Add it to the recent charts. [`Input::RecentCharts`](super::Input::RecentCharts) follows.
    RememberChart(PathBuf),

    /// Repeat in the terminal what the window shows.
    PrintWarning(Message),
    PrintError(Message),
    ToggleFullscreen,
    LeaveFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
}

/// The stage as others should get to see it, which is without the selection's marks.
pub struct Capture {
    pub loaded: Loaded,
    pub options: DrawOptions,
    /// The screen's width ÷ height.
    pub aspect: f64,
    pub zoom: f64,
    pub time: ChartTime,
    /// The same moment, for the file's name.
    pub position: MusicTime,
}

/// A clip has the standard volumes, whatever the user listens at.
pub struct ClipJob {
    pub loaded: Loaded,
    pub options: DrawOptions,
    /// The screen's width ÷ height.
    pub aspect: f64,
    /// It has the offset on trial, which also times the picture.
    pub soundtrack: Soundtrack,
    pub span: Span<MusicTime>,
}
