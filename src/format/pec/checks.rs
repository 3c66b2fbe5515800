//! Checks a PEC chart's commands while they still have the file's order and values.

use super::commands::{Command, TempoCommand};
use crate::chart::{Note, Tempo};
use crate::format::place::pec_path;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::{Message, msg};

/// Phira takes `bp` commands in the file's order, and we sort them.
pub fn check_tempo_order(changes: &[TempoCommand], tempo: &Tempo) -> Vec<Finding> {
    let mut findings = FindingCollector::sharing(1);
    for [previous, change] in changes.array_windows() {
        if change.beat < previous.beat {
            let message = unsorted_message("bp", change.row, previous.row);
            findings.add(Cause::of(&message), || {
                Finding::new(Rule::PhiraDiffers, message)
                    .during(tempo.seconds(change.beat), tempo.seconds(previous.beat))
                    .at_path(pec_path(change.row))
            });
        }
    }
    findings.into_findings()
}

fn unsorted_message(command: &str, row: u32, previous_row: u32) -> Message {
    msg!(
        "phira-unsorted-pec",
        command = command,
        row = row,
        previous = previous_row
    )
}

pub struct LineChecker<'a> {
    pub findings: &'a mut FindingCollector,
    pub tempo: &'a Tempo,
    pub line: usize,
}

impl LineChecker<'_> {
    /// Phira takes `cv` commands in the file's order, and we sort them. That shows only in the
    /// notes that are still to come. The times of `notes` are in beats.
    pub fn check_speed_order(&mut self, speeds: &[Command], notes: &[Note]) {
        let mut last_note_end = f64::NEG_INFINITY;
        let mut last_real_note_end = f64::NEG_INFINITY;
        for note in notes {
            last_note_end = last_note_end.max(note.end);
            if !note.fake {
                last_real_note_end = last_real_note_end.max(note.end);
            }
        }
        for [previous, speed] in speeds.array_windows() {
            if speed.start >= previous.start || speed.start >= last_note_end {
                continue;
            }
            let message = unsorted_message("cv", speed.row, previous.row);
            let from = self.tempo.seconds(speed.start);
            let to = self.tempo.seconds(previous.start);
            self.findings.add(Cause::of(&message), || {
                let finding = Finding::new(Rule::PhiraDiffers, message)
                    .on_line(self.line)
                    .during(from, to)
                    .at_path(pec_path(speed.row));
                if speed.start < last_real_note_end {
                    finding.as_warning()
                } else {
                    finding
                }
            });
        }
    }

    /// Reports the commands called `name` that run backward or have no valid easing. `tracks` are
    /// the sorted tracks that they drive, which have the same commands at the same indices.
    pub fn check_gradual_commands(&mut self, name: &'static str, tracks: &[&[Command]]) {
        for (index, command) in tracks[0].iter().enumerate() {
            let Some(easing) = command.easing else {
                continue;
            };
            if command.end < command.start {
                let seconds = self.tempo.seconds(command.start) - self.tempo.seconds(command.end);
                let message = msg!("reversed-command", command = name, seconds = seconds);
                self.report(Rule::ReversedTime, name, command, message);
            }
            let used = command.curve();
            let is_replaced = f64::from(used.number()) != easing;
            if is_replaced && tracks.iter().any(|track| changes_value(track, index)) {
                let message = msg!(
                    "bad-easing-pec",
                    command = name,
                    value = easing,
                    used = used.name()
                );
                self.report(Rule::BadValue, name, command, message);
            }
        }
    }

    fn report(&mut self, rule: Rule, name: &'static str, command: &Command, message: Message) {
        let start = self.tempo.seconds(command.start);
        self.findings.add(Cause::in_list(name, &message), || {
            Finding::new(rule, message)
                .on_line(self.line)
                .during(start, start)
                .at_path(pec_path(command.row))
        });
    }
}

/// A command starts from the previous one's target, and the first from 0.
fn changes_value(track: &[Command], index: usize) -> bool {
    let from = track[..index]
        .last()
        .map_or(0.0, |previous| previous.target);
    from != track[index].target
}
