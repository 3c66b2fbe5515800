//! Checks a PEC chart's commands while they still have the file's values.

use super::commands::Command;
use crate::chart::Tempo;
use crate::format::place::pec_path;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::{Message, msg};

pub struct LineChecker<'a> {
    pub findings: &'a mut FindingCollector,
    pub tempo: &'a Tempo,
    pub line: usize,
}

impl LineChecker<'_> {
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
