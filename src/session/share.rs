//! Ways to pass a moment on: a command line, a screenshot and a clip.

use std::path::{Path, PathBuf};

use super::action::Action;
use super::arrangement::{Arrangement, StageContent};
use super::request::{Capture, ClipJob, Request};
use super::stages::ShownStage;
use super::state::Session;
use crate::draw::{DEFAULT_ASPECT, aspect_name};
use crate::msg;
use crate::package::Source;

/// The command will be pasted in some other folder.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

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
        self.say(msg!("copied", command = &command));
        self.requests.push(Request::Copy(command));
    }

    /// The words that give each stage its rules and its shape.
    fn stage_flags(&self) -> Vec<String> {
        let arrangement = self.view.arrangement;
        let mut flags = Vec::new();
        if arrangement == Arrangement::PHIRA {
            flags.extend(["--rules".to_owned(), "phira".to_owned()]);
        } else if arrangement == Arrangement::BOTH {
            flags.extend(["--rules".to_owned(), "both".to_owned()]);
        }

        let rpe_aspect = self.aspect(StageContent::Rpe);
        let names_rpe_aspect = arrangement.shows(StageContent::Rpe) && rpe_aspect != DEFAULT_ASPECT;
        if names_rpe_aspect {
            flags.extend(["--aspect".to_owned(), aspect_name(rpe_aspect)]);
        }
        // `--aspect` sets Phira's stage too, so then that needs a word even if it was left alone.
        let names_phira_aspect = names_rpe_aspect || self.view.aspects.phira.is_some();
        if arrangement.shows(StageContent::Phira) && names_phira_aspect {
            let phira_aspect = self.aspect(StageContent::Phira);
            flags.extend(["--phira-aspect".to_owned(), aspect_name(phira_aspect)]);
        }
        flags
    }

    /// `None` if no stage has a chart, or if one is still waiting for it.
    fn stages_to_share(&self) -> Option<Vec<ShownStage>> {
        let mut stages = self.stages();
        if stages.is_empty() || self.is_waiting_for_phira() {
            return None;
        }
        for stage in &mut stages {
            stage.options.selection = None;
        }
        Some(stages)
    }

    pub(super) fn save_screenshot(&mut self) {
        let Some(stages) = self.stages_to_share() else {
            return;
        };
        self.requests.push(Request::SaveScreenshot(Capture {
            stages,
            zoom: self.view.zoom,
            position: self.playback.position(),
        }));
    }

    pub(super) fn export_loop(&mut self) {
        let Some(stages) = self.stages_to_share() else {
            return;
        };
        if self.export_progress.is_some() {
            return;
        }
        let Some(span) = self.playback.looping().span() else {
            self.advise(msg!("export-needs-loop"), Action::CycleLoop);
            return;
        };
        // A clip that was made now would lack the song or the pictures.
        let lacks_phira_sound = self.view.arrangement.leading() == StageContent::Phira
            && self.document.phira_soundtrack.is_none();
        if self.document.loading.is_some() || lacks_phira_sound {
            self.say(msg!("export-needs-media"));
            return;
        }
        self.export_progress = Some(0.0);
        self.requests.push(Request::ExportClip(ClipJob {
            stages,
            soundtrack: self.soundtrack(),
            span,
        }));
    }
}
