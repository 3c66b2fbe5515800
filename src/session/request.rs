//! What the session asks the shell to do.

use std::path::PathBuf;
use std::sync::Arc;

use super::action::Baseline;
use super::change_list::ChangeList;
use super::recent::RecentChart;
use super::settings::Settings;
use super::spectrogram::SpectrogramJob;
use super::stages::ShownStage;
use crate::Message;
use crate::audio::{Cue, Soundtrack, Volumes};
use crate::package::Source;
use crate::report::Language;
use crate::time::{MusicTime, Span};

pub enum Request {
    /// Open a chart or a skin. [`LoadEvent`](super::LoadEvent)s follow, as they do for the next
    /// two.
    Open(Source),
    /// `None` is the built-in skin, and forgets the one that was remembered.
    UseSkin(Option<PathBuf>),
    Reload,
    /// Compare the chart with that version, now and after each save. `None` stops that.
    CompareWith(Option<Baseline>),
    /// [`Input::Autosaves`](super::Input::Autosaves) follows.
    ListAutosaves,
    /// Free something large, which could take longer than a frame.
    Free(Box<dyn Send>),

    /// Run it on another thread. [`Input::Spectrogram`](super::Input::Spectrogram) follows.
    AnalyseSong(SpectrogramJob),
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
    /// [`Input::PictureCopied`](super::Input::PictureCopied) follows.
    CopyPicture(Capture),
    /// [`Input::ExportEnded`](super::Input::ExportEnded) follows, even if it is cancelled.
    ExportClip(ClipJob),
    CancelExport,
    SaveSettings(Settings),
    /// Add it to the recent charts. [`Input::RecentCharts`](super::Input::RecentCharts) follows.
    RememberChart(RecentChart),
    /// The user has chosen that skin, and it could be read.
    RememberSkin(PathBuf),
    /// Speak that language from now on, also in the next run. `None` follows the system.
    UseLanguage(Option<Language>),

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
    /// A file to compare the chart with.
    OldVersion,
    Skin,
}

/// What a picture or a clip says of two versions.
pub struct SharedVersions {
    pub changes: Arc<ChangeList>,
    /// There is one for each stage.
    pub captions: Vec<String>,
}

/// The stages as others should get to see them, which is without the selection's marks.
pub struct Capture {
    /// There are one or two, from left to right.
    pub stages: Vec<ShownStage>,
    pub versions: Option<SharedVersions>,
    pub zoom: f64,
    /// The moment, for the file's name.
    pub position: MusicTime,
}

/// A clip has the standard volumes, whatever the user listens at.
pub struct ClipJob {
    /// There are one or two, from left to right. Each is timed by its own offset.
    pub stages: Vec<ShownStage>,
    pub versions: Option<SharedVersions>,
    /// It has the offset on trial.
    pub soundtrack: Soundtrack,
    pub span: Span<MusicTime>,
}
