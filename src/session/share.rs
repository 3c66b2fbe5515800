//! Ways to pass a moment on: a command line, a screenshot and a clip.

use std::path::{Path, PathBuf};

use super::action::Action;
use super::request::{Capture, ClipJob, Request};
use super::state::Session;
use crate::draw::{DEFAULT_ASPECT, DrawOptions, aspect_name};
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
        if self.aspect() != DEFAULT_ASPECT {
            flags.extend(["--aspect".to_owned(), aspect_name(self.aspect())]);
        }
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
        let time = package.chart.offset.music_time(self.chart_time());
        let command = self.command_writer.reopen(&source, time, &flags);
        self.say(msg!("copied", command = &command));
        self.requests.push(Request::Copy(command));
    }

    fn options_to_share(&self) -> DrawOptions {
        DrawOptions {
            selection: None,
            ..self.view.options.clone()
        }
    }

    pub(super) fn save_screenshot(&mut self) {
        let Some(loaded) = self.document.loaded.clone() else {
            return;
        };
        self.requests.push(Request::SaveScreenshot(Capture {
            loaded,
            options: self.options_to_share(),
            aspect: self.aspect(),
            zoom: self.view.zoom,
            time: self.chart_time(),
            position: self.playback.position(),
        }));
    }

    pub(super) fn export_loop(&mut self) {
        let Some(loaded) = self.document.loaded.clone() else {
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
        if self.document.loading.is_some() {
            self.say(msg!("export-needs-media"));
            return;
        }
        self.export_progress = Some(0.0);
        self.requests.push(Request::ExportClip(ClipJob {
            loaded,
            options: self.options_to_share(),
            aspect: self.aspect(),
            soundtrack: self.document.soundtrack.clone(),
            span,
        }));
    }
}
