//! What the session is told: an action of the user's, or the result of a worker.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::action::{Action, Baseline};
use super::comparison::{Autosave, Compared};
use super::document::{LoadStep, PhiraReady};
use super::export::ExportReport;
use super::findings::FindingsIndex;
use super::last_save::SaveCompared;
use super::recent::RecentChart;
use super::spectrogram::SpectrogramTiles;
use crate::Message;
use crate::audio::{DeviceFeedback, Soundtrack};
use crate::package::{Loaded, Package};

pub enum Input {
    Action(Action),
    /// Time has passed. This comes before each frame and each action.
    Tick(DeviceFeedback),
    /// How long after it is drawn a frame is seen.
    DisplayDelay(Duration),
    Load(LoadEvent),
    Spectrogram(SpectrogramTiles),
    /// Why there is no sound, or `None` once there is sound again.
    SoundDevice(Option<Message>),
    /// The file dialog has closed, with what was chosen in it.
    PathChosen(Option<PathBuf>),
    Export(ExportReport),
    /// Why ffmpeg cannot be run, or `None` if it can.
    FfmpegSought(Option<Message>),
    ScreenshotSaved(PathBuf),
    PictureCopied,
    /// The recent charts as they are stored, which other windows add to.
    RecentCharts(Vec<RecentChart>),
    /// The latest comes first.
    Autosaves(Vec<Autosave>),
    Warning(Message),
    /// A thread has panicked. The message names the log file.
    Bug(Message),
}

/// What the loader delivers, in this order for each load.
pub enum LoadEvent {
    Started(LoadStep),
    Failed(Message),
    /// Another chart has been read. Its pictures and its sound are still to come.
    Opened(Loaded),
    /// The open chart with its pictures: for the first time, after a save, or in another skin.
    Updated {
        loaded: Loaded,
        warnings: Vec<Message>,
    },
    Sound(SoundReady),
    /// This comes once after the pictures, which may be before the sound, and again after the
    /// sound.
    Phira(PhiraReady),
    Checked {
        package: Arc<Package>,
        findings: Arc<FindingsIndex>,
    },
    /// This and the next two may come at any time after the pictures.
    SaveCompared(SaveCompared),
    Compared(Compared),
    CannotCompare {
        baseline: Baseline,
        cause: Message,
    },
}

pub struct SoundReady {
    /// The chart that this is for, which may have been replaced by now.
    pub package: Arc<Package>,
    pub soundtrack: Soundtrack,
    /// The song's loudness over its length, from 0 to 1.
    pub waveform: Arc<Vec<f32>>,
    /// Why there is no song.
    pub song_trouble: Option<Message>,
    pub warnings: Vec<Message>,
}

impl LoadEvent {
    /// The chart that this would put on the screen.
    pub(super) fn package_to_show(&self) -> Option<&Arc<Package>> {
        match self {
            Self::Opened(loaded) | Self::Updated { loaded, .. } => Some(&loaded.package),
            _ => None,
        }
    }
}
