//! What the session does with each thing that the loader delivers.

use std::sync::Arc;

use super::document::Document;
use super::input::{LoadEvent, SoundReady};
use super::request::Request;
use super::selection::{follow_line, follow_selection};
use super::state::Session;
use crate::chart::Chart;
use crate::package::Loaded;
use crate::{Message, msg};

impl Session {
    pub(super) fn receive(&mut self, event: LoadEvent) {
        match event {
            LoadEvent::Started(step) => self.document.loading = Some(step),
            LoadEvent::Failed(error) => {
                if self.document.error.as_ref() != Some(&error) {
                    self.requests.push(Request::PrintError(error.clone()));
                }
                self.document.error = Some(error);
                self.document.loading = None;
            }
            LoadEvent::Opened(loaded) => self.open(loaded),
            LoadEvent::Updated { loaded, warnings } => self.refresh(loaded, warnings),
            LoadEvent::Sound(sound) => self.take_sound(sound),
            LoadEvent::Checked { package, findings } => {
                if self.document.shows(&package) {
                    self.forget_findings();
                    self.findings.index = Some(findings);
                    self.findings.refresh(Some(&package.chart));
                }
            }
        }
    }

    fn open(&mut self, loaded: Loaded) {
        if let Some(path) = &loaded.package.source.path {
            self.requests.push(Request::RememberChart(path.clone()));
        }
        let document = Document {
            loaded: Some(loaded),
            revision: self.document.revision + 1,
            loading: self.document.loading.take(),
            ..Document::default()
        };
        let old_document = std::mem::replace(&mut self.document, document);
        self.requests.push(Request::Free(Box::new(old_document)));
        self.forget_findings();
        self.view.options.selection = None;
        self.view.show_all_lines();
        self.playback.reset();
        self.send_soundtrack();

        let start = self.start.take().unwrap_or_default();
        if !start.paused {
            self.playback.play(&self.document);
        }
        if let Some(moment) = start.at {
            self.go_to(moment);
        }
    }

    fn refresh(&mut self, loaded: Loaded, warnings: Vec<Message>) {
        let package = loaded.package.clone();
        let old = self.document.loaded.replace(loaded);
        self.document.revision += 1;
        if let Some(old) = &old
            && !Arc::ptr_eq(&old.package, &package)
        {
            self.document.error = None;
            self.carry_over(&old.package.chart, &package.chart);
        }
        self.requests.push(Request::Free(Box::new(old)));
        let said_before = std::mem::replace(&mut self.document.picture_warnings, warnings.clone());
        self.warn_of_new(warnings, &said_before);
    }

    /// Keeps what still makes sense after a reload.
    fn carry_over(&mut self, old: &Chart, new: &Chart) {
        let options = &mut self.view.options;
        if let Some(selection) = options.selection {
            options.selection = follow_selection(selection, old, new);
        }
        options.solo = options.solo.and_then(|line| follow_line(line, old, new));
        let hidden_before = std::mem::take(&mut options.hidden_lines);
        for line in hidden_before {
            options.hidden_lines.extend(follow_line(line, old, new));
        }
        // The author has typed the offset on trial into the chart.
        if old.offset != new.offset {
            self.playback.set_offset_trial(0);
        }
        self.forget_findings();
        self.say(msg!("reloaded"));
    }

    fn take_sound(&mut self, sound: SoundReady) {
        if !self.document.shows(&sound.package) {
            return;
        }
        // The bar under the stage shows this for as long as it lasts, so it needs no toast.
        if let Some(trouble) = &sound.song_trouble
            && sound.song_trouble != self.document.song_trouble
        {
            self.requests.push(Request::PrintWarning(trouble.clone()));
        }
        let document = &mut self.document;
        document.song_trouble = sound.song_trouble;
        document.soundtrack = sound.soundtrack;
        document.waveform = sound.waveform;
        document.loading = None;
        let said_before = std::mem::replace(&mut document.sound_warnings, sound.warnings.clone());
        self.warn_of_new(sound.warnings, &said_before);
        self.send_soundtrack();
    }

    fn warn_of_new(&mut self, warnings: Vec<Message>, said_before: &[Message]) {
        for warning in warnings {
            if !said_before.contains(&warning) {
                self.warn(warning);
            }
        }
    }

    fn forget_findings(&mut self) {
        if let Some(old) = self.findings.clear() {
            self.requests.push(Request::Free(Box::new(old)));
        }
    }
}
