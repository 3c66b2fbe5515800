//! What the session does with each thing that the loader delivers.
//!
//! A chart arrives by RPE's rules first, and by Phira's a moment later. While Phira's stage is on
//! show, the first waits for the second, so the window goes from one whole save to the next.

use std::sync::Arc;

use super::action::Baseline;
use super::action::SidePanel;
use super::arrangement::StageContent;
use super::document::{Document, PhiraReady};
use super::input::{LoadEvent, SoundReady};
use super::last_save::LastSave;
use super::recent::absolute;
use super::request::Request;
use super::selection::{follow_line, follow_selection};
use super::state::{Session, Start};
use crate::chart::{Chart, Rules};
use crate::package::{Loaded, Package};
use crate::{Message, msg};

impl Session {
    pub(super) fn receive(&mut self, event: LoadEvent) {
        match event {
            LoadEvent::Phira(phira) => self.receive_phira(phira),
            event if self.must_hold(&event) => self.held_events.push(event),
            event => self.apply(event),
        }
    }

    /// What comes after a held event is held too, so that the order is kept.
    fn must_hold(&self, event: &LoadEvent) -> bool {
        if !self.held_events.is_empty() {
            return true;
        }
        let is_new = |package| !self.document.shows(package);
        self.view.arrangement.uses(Rules::Phira) && event.package_to_show().is_some_and(is_new)
    }

    /// Applies the held events as far as this chart's, and leaves those of a later save held.
    fn receive_phira(&mut self, phira: PhiraReady) {
        let is_awaited = |package: &Arc<Package>| Arc::ptr_eq(package, &phira.beside);
        let awaited = self
            .held_events
            .iter()
            .position(|event| event.package_to_show().is_some_and(is_awaited));
        let mut later_events = Vec::new();
        if let Some(index) = awaited {
            later_events = self.held_events.split_off(index + 1);
            for event in std::mem::take(&mut self.held_events) {
                self.apply(event);
            }
        }
        self.take_phira(phira);
        for event in later_events {
            self.receive(event);
        }
    }

    /// Stops waiting for Phira's chart.
    pub(super) fn release_held_events(&mut self) {
        for event in std::mem::take(&mut self.held_events) {
            self.apply(event);
        }
    }

    fn apply(&mut self, event: LoadEvent) {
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
            LoadEvent::Phira(phira) => self.take_phira(phira),
            LoadEvent::SaveCompared(save) => self.take_save(save),
            LoadEvent::Compared(compared) => self.take_comparison(compared),
            LoadEvent::CannotCompare { baseline, cause } => self.fail_comparison(&baseline, cause),
            LoadEvent::Checked { package, findings } => {
                if self.document.shows(&package) {
                    self.forget_findings();
                    self.findings.receive(findings, &package.chart);
                }
            }
        }
    }

    fn open(&mut self, loaded: Loaded) {
        self.remember_chart();
        self.stop_comparing();
        self.forget_last_save();
        self.last_save = LastSave::default();
        self.autosaves.clear();
        let document = Document {
            loaded: Some(loaded),
            revision: self.document.revision + 1,
            loading: self.document.loading.take(),
            ..Document::default()
        };
        let old_document = std::mem::replace(&mut self.document, document);
        self.requests.push(Request::Free(Box::new(old_document)));
        self.forget_findings();
        self.findings.forget_place();
        self.view.options.selection = None;
        self.view.show_all_lines();
        self.playback.reset();
        self.send_soundtrack();
        self.is_just_opened = true;
    }

    /// This is apart from opening, so that a beat or a combo can be found in Phira's chart.
    pub(super) fn start_if_just_opened(&mut self) {
        if !self.is_just_opened {
            return;
        }
        self.is_just_opened = false;
        let start = self.start.take().unwrap_or_default();
        self.resume(&start);
        if let Some(source) = start.against {
            self.begin_comparison(Baseline::File(source));
            self.view.side_panel = Some(SidePanel::Changes);
        }
        if !start.paused {
            self.playback.play(&self.document);
        }
        if let Some(moment) = start.at {
            self.go_to(moment);
        }
        self.remember_chart();
    }

    /// Takes the chart up as it was left, in all that the command line does not name.
    fn resume(&mut self, start: &Start) {
        let Some(left) = self.as_last_left() else {
            return;
        };
        if start.at.is_none() {
            self.playback.move_to(left.position);
        }
        if let Some(aspects) = left.aspects {
            if !start.names_rpe_aspect {
                self.view.aspects.rpe = aspects.rpe;
            }
            if !start.names_phira_aspect {
                self.view.aspects.phira = aspects.phira;
            }
        }
    }

    /// The skin that the window starts with is there from the first load, so a change is the user's.
    fn remember_new_skin(&mut self, loaded: &Loaded) {
        let (Some(shown), Some(skin)) = (&self.document.loaded, &loaded.skin) else {
            return;
        };
        if shown.skin.as_ref().is_none_or(|old| old.path != skin.path) {
            self.requests
                .push(Request::RememberSkin(absolute(&skin.path)));
        }
    }

    fn refresh(&mut self, loaded: Loaded, warnings: Vec<Message>) {
        self.remember_new_skin(&loaded);
        let package = loaded.package.clone();
        if !self.document.shows(&package) {
            self.forget_changes();
            self.forget_last_save();
            self.last_save.is_pending = true;
        }
        let old = self.document.loaded.replace(loaded);
        self.document.revision += 1;
        if let Some(old) = &old
            && !Arc::ptr_eq(&old.package, &package)
        {
            self.document.error = None;
            self.forget_phira();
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
        self.findings.follow_save(old, new);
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

    fn take_phira(&mut self, phira: PhiraReady) {
        if !self.document.shows(&phira.beside) {
            self.requests.push(Request::Free(Box::new(phira)));
            return;
        }
        let changes_sound = phira.soundtrack.is_some() || phira.package.is_err();
        if changes_sound {
            self.document.phira_soundtrack = phira.soundtrack.clone();
        }
        self.document.phira = Some(phira);
        if changes_sound && self.view.arrangement.leading() == StageContent::Phira {
            self.send_soundtrack();
        }
    }

    fn forget_phira(&mut self) {
        if let Some(old) = self.document.phira.take() {
            self.requests.push(Request::Free(Box::new(old)));
        }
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
