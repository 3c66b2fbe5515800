//! Ways to pass a moment on: a command line and a picture.

use super::action::Baseline;
use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::recent::absolute;
use super::request::{Capture, Request, SharedVersions};
use super::stages::ShownStage;
use super::state::Session;
use crate::chart::Rules;
use crate::draw::{DEFAULT_ASPECT, aspect_name};
use crate::msg;
use crate::package::Source;

impl Session {
    /// Copies the command that reopens this moment.
    pub(super) fn copy_command(&mut self) {
        let Some(loaded) = &self.document.loaded else {
            self.requests.push(Request::Copy("phiscope".to_owned()));
            return;
        };
        let options = &self.view.options;
        let mut flags = Vec::new();
        if options.xray {
            flags.push("--xray".to_owned());
        }
        if !options.hud {
            flags.push("--no-hud".to_owned());
        }
        if !options.shader_effects {
            flags.push("--no-effects".to_owned());
        }
        flags.extend(self.stage_flags());
        flags.extend(self.version_flags());
        if let Some(skin) = &loaded.skin {
            let path = absolute(&skin.path);
            flags.extend(["--skin".to_owned(), path.to_string_lossy().into_owned()]);
        }
        let package = &loaded.package;
        let source = Source {
            path: package.source.path.as_deref().map(absolute),
            chart: package.source.chart.clone(),
        };
        // The command has no offset on trial, so it names the time at which the chart looks the
        // same.
        let chart = self.leading_chart().unwrap_or(&package.chart);
        let time = chart.offset.music_time(self.chart_time());
        let command = self.command_writer.reopen(&source, time, &flags);
        match self.shown_comparison().map(|shown| &shown.baseline) {
            Some(Baseline::First | Baseline::Previous) => {
                self.say(msg!("copied-without-old", command = &command));
            }
            Some(Baseline::File(_)) | None => self.say(msg!("copied", command = &command)),
        }
        self.requests.push(Request::Copy(command));
    }

    /// The words that give each stage its rules and its shape.
    fn stage_flags(&self) -> Vec<String> {
        let arrangement = self.view.arrangement;
        let mut flags = Vec::new();
        if arrangement.rules() == Some(Rules::Phira) {
            flags.extend(["--rules".to_owned(), "phira".to_owned()]);
        } else if arrangement == Arrangement::BOTH {
            flags.extend(["--rules".to_owned(), "both".to_owned()]);
        }

        let rpe_aspect = self.aspect(StageContent::Rpe);
        let names_rpe_aspect = arrangement.uses(Rules::Rpe) && rpe_aspect != DEFAULT_ASPECT;
        if names_rpe_aspect {
            flags.extend(["--aspect".to_owned(), aspect_name(rpe_aspect)]);
        }
        // `--aspect` sets Phira's stage too, so then that needs a word even if it was left alone.
        let names_phira_aspect = names_rpe_aspect || self.view.aspects.phira.is_some();
        if arrangement.uses(Rules::Phira) && names_phira_aspect {
            let phira_aspect = self.aspect(StageContent::Phira);
            flags.extend(["--phira-aspect".to_owned(), aspect_name(phira_aspect)]);
        }
        flags
    }

    /// The words that name the old version, if it is a file, and say which versions are shown.
    fn version_flags(&self) -> Vec<String> {
        let baseline = self.shown_comparison().map(|shown| &shown.baseline);
        let Some(Baseline::File(Source {
            path: Some(path), ..
        })) = baseline
        else {
            return Vec::new();
        };
        let path = absolute(path).to_string_lossy().into_owned();
        let mut flags = vec!["--against".to_owned(), path];
        match self.view.arrangement.versions() {
            VersionsShown::Old => flags.extend(["--only".to_owned(), "old".to_owned()]),
            VersionsShown::New => flags.extend(["--only".to_owned(), "new".to_owned()]),
            VersionsShown::Both => {}
        }
        flags
    }

    pub(super) fn versions_to_share(&self, stages: &[ShownStage]) -> Option<SharedVersions> {
        let mut captions = Vec::new();
        for stage in stages {
            captions.push(self.version_title(stage.content.age())?.to_string());
        }
        Some(SharedVersions {
            changes: self.changes()?.clone(),
            captions,
        })
    }

    pub(super) fn stages_without_selection(&self) -> Vec<ShownStage> {
        let mut stages = self.stages();
        for stage in &mut stages {
            stage.options.selection = None;
        }
        stages
    }

    /// `None` if no stage has a chart, or if one is still waiting for it or for its marks.
    fn capture(&mut self) -> Option<Capture> {
        if self.shown_comparison().is_some() && self.changes().is_none() {
            self.say(msg!("changes-pending"));
            return None;
        }
        let stages = self.stages_without_selection();
        if stages.is_empty() || self.is_waiting_for_phira() {
            return None;
        }
        Some(Capture {
            versions: self.versions_to_share(&stages),
            stages,
            zoom: self.view.zoom,
            position: self.playback.position(),
        })
    }

    pub(super) fn save_screenshot(&mut self) {
        if let Some(capture) = self.capture() {
            self.requests.push(Request::SaveScreenshot(capture));
        }
    }

    pub(super) fn copy_picture(&mut self) {
        if let Some(capture) = self.capture() {
            self.requests.push(Request::CopyPicture(capture));
        }
    }
}
