//! What the player does with each thing that the loader delivers.

use std::sync::Arc;
use std::time::Instant;

use super::loader::{Show, Update};
use super::player::{Looping, Player};
use crate::draw::{DrawOptions, Selection};
use crate::msg;
use crate::package::Package;

impl Player {
    pub fn receive(&mut self, update: Update) {
        let is_current = |player: &Self, package| {
            player
                .package()
                .is_some_and(|current| Arc::ptr_eq(current, package))
        };
        match update {
            Update::Progress(stage, share) => self.progress = Some((stage, share)),
            Update::Warning(warning) => self.warn(warning),
            Update::Failed(error) => {
                (self.on_error)(&error);
                (self.error, self.progress) = (Some(error), None);
            }
            Update::Show { show, is_new } => self.take_show(show, is_new),
            Update::Sound {
                package,
                program,
                waveform,
                trouble,
            } if is_current(self, &package) => {
                trouble
                    .iter()
                    .filter(|_| trouble != self.song_trouble)
                    .for_each(self.on_warning);
                (self.program, self.waveform, self.song_trouble) = (program, waveform, trouble);
                self.progress = None;
                self.send_program();
            }
            Update::Survey { package, survey } if is_current(self, &package) => {
                self.panels.findings.forget_report();
                self.survey = Some(survey);
            }
            Update::Sound { .. } | Update::Survey { .. } => {}
        }
    }

    fn take_show(&mut self, show: Show, is_new: bool) {
        let (package, old) = (show.package.clone(), self.show.replace(show));
        (self.loads, self.error) = (self.loads + 1, None);
        let is_same_package = old
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(&old.package, &package));
        if is_new {
            self.start_over(&package);
        } else if let Some(old) = old.as_ref().filter(|_| !is_same_package) {
            self.carry_over(&old.package, &package);
        }
        // Freeing a huge chart takes longer than a frame.
        let old_survey = self.survey.take_if(|_| !is_same_package);
        self.loader.discard((old, old_survey));
    }

    fn start_over(&mut self, package: &Package) {
        self.layers = DrawOptions {
            selection: None,
            solo: None,
            hidden_lines: Vec::new(),
            ..self.layers
        };
        (self.looping, self.offset_trial_ms, self.exact_time) = (Looping::Off, 0, None);
        (self.program, self.waveform, self.song_trouble) = Default::default();
        self.send_program();
        let (at, paused) = self.start.take().unwrap_or((None, false));
        self.transport.change(Instant::now(), |cue| {
            (cue.position, cue.is_playing, cue.repeat) = (0.0, !paused, None)
        });
        at.into_iter().for_each(|moment| self.go_to(moment));
        if let Some(path) = &package.source.path {
            self.preferences.remember(path);
            self.save_preferences();
        }
    }

    /// Keeps what still makes sense after a reload.
    fn carry_over(&mut self, old: &Package, new: &Package) {
        let lines = &new.chart.lines;
        let follow = |Selection { line, note }| {
            let (before, after) = (&old.chart.lines[line], lines.get(line)?);
            // The same note by its time and place, or, if it was moved and none was added, by its number.
            let find = |slot: usize| {
                let was = &before.notes()[slot];
                let by_number = after
                    .slot_of(was.index)
                    .filter(|_| before.notes().len() == after.notes().len());
                let is_same = |slot: &usize| {
                    let is = &after.notes()[*slot];
                    (is.start, is.x, is.kind, is.above) == (was.start, was.x, was.kind, was.above)
                };
                by_number
                    .filter(is_same)
                    .or_else(|| (0..after.notes().len()).find(is_same))
                    .or(by_number)
            };
            Some(Selection {
                line,
                note: note.and_then(find),
            })
        };
        self.layers.selection = self.layers.selection.and_then(follow);
        self.layers.solo.take_if(|line| *line >= lines.len());
        // The author has typed the offset on trial into the chart.
        if old.chart.offset != new.chart.offset {
            (self.offset_trial_ms, self.exact_time) = (0, None);
        }
        self.toasts.say(msg!("reloaded"));
    }
}
