//! Starts an export, and follows it to its end.

use std::path::PathBuf;
use std::time::Duration;

use super::choices::ExportRange;
use super::state::{ExportOutcome, ExportProgress, ExportReport, ExportStatus};
use crate::audio::Volumes;
use crate::draw::aspect_filling;
use crate::msg;
use crate::session::action::{Action, ExportAction, IfTaken};
use crate::session::request::{ClipJob, PathKind, Request};
use crate::session::state::Session;
use crate::session::toasts::{Link, Toast};
use crate::time::{MusicTime, Span};

const TIME_TO_DECIDE: Duration = Duration::from_secs(4);

impl Session {
    pub(in crate::session) fn perform_export(&mut self, action: ExportAction) {
        match action {
            ExportAction::OpenDialog => self.open_export_dialog(),
            ExportAction::CloseDialog => self.close_export_dialog(),
            ExportAction::Edit(form) => {
                self.export.form = form;
                self.export.dismiss();
            }
            ExportAction::AskForFolder => self.ask_for_path(PathKind::ExportFolder),
            ExportAction::FindFfmpeg => self.requests.push(Request::FindFfmpeg),
            ExportAction::Start(if_taken) => self.export_as_chosen(if_taken),
            ExportAction::LoopAtOnce => self.export_loop(),
            ExportAction::Cancel => self.requests.push(Request::CancelExport),
            ExportAction::ShowInFolder => {
                if let ExportStatus::Saved { path, .. } = &self.export.status {
                    self.requests.push(Request::ShowInFolder(path.clone()));
                }
            }
            ExportAction::Dismiss => self.export.dismiss(),
        }
    }

    fn open_export_dialog(&mut self) {
        if self.document.loaded.is_none() || self.export.is_dialog_open {
            return;
        }
        self.export.is_dialog_open = true;
        self.export.dismiss();
        // Typed times stay, unless there is a loop, which is most likely what is wanted.
        let range = &mut self.export.form.range;
        if self.playback.looping().span().is_some() {
            *range = ExportRange::Loop;
        } else if *range == ExportRange::Loop {
            *range = ExportRange::Whole;
        }
        self.requests.push(Request::FindFfmpeg);
    }

    /// An export that is running goes on.
    fn close_export_dialog(&mut self) {
        self.export.is_dialog_open = false;
        self.export.dismiss();
        self.remember_export_choices();
    }

    fn remember_export_choices(&mut self) {
        let choices = self.export.form.choices.clone();
        self.requests.push(Request::RememberExport(choices));
    }

    pub(in crate::session) fn take_export_folder(&mut self, folder: PathBuf) {
        self.export.form.choices.folder = Some(folder);
        self.export.dismiss();
    }

    fn export_as_chosen(&mut self, mut if_taken: IfTaken) {
        let Ok(plan) = self.export_plan() else {
            return;
        };
        // Only the very file that the user was asked about may be replaced.
        let was_asked = self.export.status == ExportStatus::NameTaken(plan.path.clone());
        if if_taken == IfTaken::Replace && !was_asked {
            if_taken = IfTaken::Ask;
        }
        if self.export.form.name.trim().is_empty() {
            if_taken = IfTaken::KeepBoth;
        }
        let choices = &self.export.form.choices;
        let mut job = ClipJob {
            video: Some(plan.video),
            volumes: choices.volumes,
            if_taken,
            ..self.clip_job(plan.span, plan.path)
        };
        if let [stage] = &mut job.stages[..]
            && choices.fills_frame
        {
            stage.aspect = aspect_filling(plan.video.size);
        }
        self.remember_export_choices();
        self.start_export(job);
    }

    /// It takes none of the dialog's choices. Without a loop, the dialog asks what to export.
    fn export_loop(&mut self) {
        let Some(span) = self.playback.looping().span() else {
            return self.open_export_dialog();
        };
        if let Err(trouble) = self.check_ready_to_export() {
            return self.say(trouble);
        }
        let name = format!("{}.mp4", self.suggested_clip_stem(span.from));
        let job = self.clip_job(span, self.export.usual_folder.join(name));
        self.start_export(job);
    }

    fn clip_job(&self, span: Span<MusicTime>, path: PathBuf) -> ClipJob {
        let stages = self.stages_without_selection();
        ClipJob {
            versions: self.versions_to_share(&stages),
            stages,
            soundtrack: self.soundtrack(),
            volumes: Volumes::default(),
            span,
            video: None,
            path,
            if_taken: IfTaken::KeepBoth,
        }
    }

    fn start_export(&mut self, job: ClipJob) {
        if self.export.is_running() {
            return;
        }
        self.export.warning = None;
        self.export.is_from_dialog = job.video.is_some();
        self.export.status = ExportStatus::Running(ExportProgress::default());
        self.requests.push(Request::ExportClip(Box::new(job)));
    }

    pub(in crate::session) fn receive_export_report(&mut self, report: ExportReport) {
        match report {
            ExportReport::Progress(share) => {
                if let ExportStatus::Running(progress) = &mut self.export.status {
                    progress.advance(share, self.now);
                }
            }
            ExportReport::Warning(warning) => {
                self.export.warning = Some(warning.clone());
                self.requests.push(Request::PrintWarning(warning));
            }
            ExportReport::Ended(outcome) => self.end_export(outcome),
        }
    }

    fn end_export(&mut self, outcome: ExportOutcome) {
        self.export.status = match outcome {
            ExportOutcome::Saved { path, bytes } => ExportStatus::Saved { path, bytes },
            ExportOutcome::NameTaken(path) => ExportStatus::NameTaken(path),
            ExportOutcome::Cancelled => {
                self.export.warning = None;
                self.say(msg!("export-stopped"));
                ExportStatus::Idle
            }
            ExportOutcome::Failed(cause) => {
                self.requests.push(Request::PrintWarning(cause.clone()));
                ExportStatus::Failed(cause)
            }
        };
    }

    /// While an export runs, it takes a second try, for as long as the warning shows.
    pub(in crate::session) fn quit(&mut self) {
        let link = Link {
            action: Action::Quit,
            label: msg!("export-quit-anyway"),
        };
        let mut toasts = self.toasts.all().iter();
        let has_warned = toasts.any(|toast| toast.link.as_ref() == Some(&link));
        if has_warned || !self.export.is_running() {
            self.requests.push(Request::Quit);
            return;
        }
        let mut toast = Toast::new(&msg!("export-would-be-lost"), self.now);
        toast.expires += TIME_TO_DECIDE;
        toast.is_warning = true;
        toast.link = Some(link);
        self.toasts.add(toast);
    }

    /// What Esc does to the export. It is `None` if that shows nothing.
    pub(in crate::session) fn export_escape(&self) -> Option<ExportAction> {
        match (&self.export.status, self.export.is_dialog_open) {
            (ExportStatus::Running(_), _) if self.export.escape_cancels() => {
                Some(ExportAction::Cancel)
            }
            (ExportStatus::Running(_), _) => None,
            (ExportStatus::NameTaken(_), _) => Some(ExportAction::Dismiss),
            (_, true) => Some(ExportAction::CloseDialog),
            (ExportStatus::Idle, false) => None,
            (_, false) => Some(ExportAction::Dismiss),
        }
    }
}
