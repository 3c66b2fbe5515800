//! What the session asks the shell to do.

use std::path::PathBuf;
use std::sync::Arc;

use super::action::{Baseline, IfTaken};
use super::change_list::ChangeList;
use super::export::ExportChoices;
use super::recent::RecentChart;
use super::settings::Settings;
use super::spectrogram::SpectrogramJob;
use super::stages::ShownStage;
use crate::Message;
use crate::audio::{Cue, Soundtrack, Volumes};
use crate::output::VideoSettings;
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
    /// [`Input::Export`](super::Input::Export)s follow. The last says how it ended, even if it is
    /// cancelled.
    ExportClip(Box<ClipJob>),
    CancelExport,
    /// [`Input::FfmpegSought`](super::Input::FfmpegSought) follows.
    FindFfmpeg,
    /// Show that file in the system's file manager.
    ShowInFolder(PathBuf),
    RememberExport(ExportChoices),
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
    ExportFolder,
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

pub struct ClipJob {
    /// There are one or two, from left to right. Each is timed by its own offset.
    pub stages: Vec<ShownStage>,
    pub versions: Option<SharedVersions>,
    /// It has the offset on trial.
    pub soundtrack: Soundtrack,
    pub volumes: Volumes,
    pub span: Span<MusicTime>,
    /// They are fitted to the format. `None` is an MP4 of the size that suits the stages.
    pub video: Option<VideoSettings>,
    pub path: PathBuf,
    pub if_taken: IfTaken,
}
