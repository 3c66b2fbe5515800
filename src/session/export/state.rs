//! How far an export has got.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::choices::{ExportChoices, ExportForm};
use crate::Message;

pub struct ExportState {
    pub is_dialog_open: bool,
    pub form: ExportForm,
    pub status: ExportStatus,
    /// Whether the running or the last export took the dialog's choices.
    pub(super) is_from_dialog: bool,
    /// What the running or the last export could not do as it was asked to.
    pub warning: Option<Message>,
    /// Why ffmpeg could not be run when it was last looked for.
    pub ffmpeg_trouble: Option<Message>,
    /// The user's folder for videos.
    pub usual_folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportStatus {
    Idle,
    Running(ExportProgress),
    /// Nothing has been written, and the user is asked whether to replace that file.
    NameTaken(PathBuf),
    Saved {
        path: PathBuf,
        bytes: u64,
    },
    Failed(Message),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExportProgress {
    /// How much is done, from 0 to 1.
    pub share: f32,
    /// `None` until the pace is known.
    pub time_left: Option<Duration>,
    /// The pace is measured from the first report, since starting up says nothing of it.
    first_report: Option<(Instant, f32)>,
}

/// What the worker says.
pub enum ExportReport {
    /// How much is done, from 0 to 1.
    Progress(f32),
    Warning(Message),
    Ended(ExportOutcome),
}

pub enum ExportOutcome {
    Saved { path: PathBuf, bytes: u64 },
    NameTaken(PathBuf),
    Cancelled,
    Failed(Message),
}

impl ExportState {
    pub(in crate::session) fn new(choices: ExportChoices, usual_folder: PathBuf) -> Self {
        Self {
            is_dialog_open: false,
            form: ExportForm {
                choices,
                ..ExportForm::default()
            },
            status: ExportStatus::Idle,
            is_from_dialog: false,
            warning: None,
            ffmpeg_trouble: None,
            usual_folder,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.status, ExportStatus::Running(_))
    }

    /// Whoever hides the dialog goes on with other work, in which Esc closes panels.
    pub fn escape_cancels(&self) -> bool {
        self.is_dialog_open || !self.is_from_dialog
    }

    /// Where the dialog's clip goes.
    pub fn folder(&self) -> &PathBuf {
        let chosen = self.form.choices.folder.as_ref();
        chosen.unwrap_or(&self.usual_folder)
    }

    /// Forgets how the last export ended.
    pub(super) fn dismiss(&mut self) {
        if !self.is_running() {
            self.status = ExportStatus::Idle;
            self.warning = None;
        }
    }
}

impl ExportProgress {
    pub(super) fn advance(&mut self, share: f32, now: Instant) {
        const MIN_MEASURED: Duration = Duration::from_secs(1);
        self.share = share;
        let (since, first_share) = *self.first_report.get_or_insert((now, share));
        let measured = now - since;
        if measured >= MIN_MEASURED && share > first_share {
            let seconds = measured.as_secs_f32() * (1.0 - share) / (share - first_share);
            self.time_left = Duration::try_from_secs_f32(seconds).ok();
        }
    }
}
