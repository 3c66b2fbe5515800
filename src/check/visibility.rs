//! `note-never-visible` and `hold-appears-by-tail`. Both watch the stage over time.

use super::LineChecker;
use crate::chart::{Note, Signal, bisect};
use crate::format::Format;
use crate::msg;
use crate::report::{Finding, Level, Rule};
use crate::scene::{
    FieldOfView, LineState, NEGATIVE, NOTE_SHAPE, NoteState, PoseCache, SearchBudget, is_seen,
    why_unseen,
};

/// Seconds before the hit at which most notes can be seen. Only the rest need the whole chart searched.
const LIKELY_LEADS: [f64; 8] = [1e-3, 0.05, 0.15, 0.3, 0.6, 1.0, 2.0, 4.0];
const LOOKS_PER_SECOND: f64 = 60.0;
/// A hold that flies past in less than this is not seen on any display.
const SHORTEST_SEEN_SECONDS: f64 = 0.004;
/// So few are quicker to place one by one than to look up.
const FEW_NOTES: usize = 4;
/// Poses that one sweep of all lines may cost. Only charts with thousands of lines or hours of play reach it.
const MAX_POSES: usize = 8_000_000;

fn appears_by_tail(line_state: &LineState, note: &Note, state: &NoteState) -> bool {
    state.is_shown_by_tail(line_state.line, note, line_state.time) && is_seen(line_state, state)
}

impl<'a> LineChecker<'a> {
    pub(super) fn visibility(&mut self, poses: &mut PoseCache) {
        self.never_visible(poses);
        if self.line.covers && self.line.speed.iter().any(Signal::may_be_negative) {
            self.holds_that_appear_by_tail(poses);
        }
    }

    fn line_state(&self, time: f64, poses: &mut PoseCache) -> LineState<'a> {
        LineState::of(&self.package.chart, self.index, time, poses)
    }

    /// The chart time at which the music starts.
    fn first_moment(&self) -> f64 {
        self.package.chart.offset.music_start().seconds()
    }

    /// Times from the start of the music up to `until`, and the step between them.
    fn sweep(&self, until: f64) -> (impl DoubleEndedIterator<Item = f64> + use<>, f64) {
        let first = self.first_moment();
        let affordable = MAX_POSES / self.package.chart.lines.len().max(16) / (self.line.depth + 1);
        let step = ((until - first) / affordable.max(1) as f64).max(1.0 / LOOKS_PER_SECOND);
        (
            (0..((until - first) / step).ceil() as usize)
                .map(move |look| first + look as f64 * step),
            step,
        )
    }

    fn give_up(&mut self, time: f64) {
        self.add_once(
            Finding::new(Rule::CheckIncomplete, msg!("check-too-crowded"))
                .on_line(self.index)
                .during(time, time),
        );
    }

    fn never_visible(&mut self, poses: &mut PoseCache) {
        let notes = self.line.notes();
        let mut is_unseen: Vec<bool> = notes
            .iter()
            .map(|note| {
                let mut is_seen_at = |time| {
                    let line_state = self.line_state(time, poses);
                    is_seen(&line_state, &line_state.place(note))
                };
                !note.fake
                    && !LIKELY_LEADS
                        .iter()
                        .any(|lead| is_seen_at(note.start - lead))
            })
            .collect();

        // A note with no opacity of its own needs no search.
        let is_open =
            |slot: usize, is_unseen: &[bool]| is_unseen[slot] && notes[slot].opacity > 0.0;
        let mut open: Vec<usize> = (0..notes.len())
            .filter(|&slot| is_open(slot, &is_unseen))
            .collect();
        let (times, _) = self.sweep(
            open.last()
                .map_or(f64::NEG_INFINITY, |&slot| notes[slot].start),
        );
        let mut budget = SearchBudget::for_line(&self.package.chart, self.line);
        for time in times {
            while open.pop_if(|slot| !is_unseen[*slot]).is_some() {}
            if open.last().is_none_or(|&slot| notes[slot].start <= time) {
                break;
            } else if budget.is_spent() {
                open.iter()
                    .for_each(|&slot| is_unseen[slot] &= notes[slot].start <= time);
                self.give_up(time);
                break;
            } else if self.line.alpha_at(time) < NEGATIVE {
                continue;
            }
            let line_state = self.line_state(time, poses);
            if open.len() <= FEW_NOTES {
                open.iter().for_each(|&slot| {
                    is_unseen[slot] &= time >= notes[slot].start
                        || !is_seen(&line_state, &line_state.place(&notes[slot]))
                });
            } else {
                budget.spend(line_state.for_each_near(
                    &FieldOfView::default(),
                    NOTE_SHAPE,
                    false,
                    |slot, note, _| is_unseen[slot] &= time >= note.start,
                ));
            }
        }
        for (note, _) in notes
            .iter()
            .zip(is_unseen)
            .filter(|(_, is_unseen)| *is_unseen)
        {
            let line_state = self.line_state(note.start - LIKELY_LEADS[0], poses);
            let format = self.package.format;
            let reason = why_unseen(
                format,
                &line_state,
                self.index,
                note,
                &line_state.place(note),
            );
            let message = match format {
                // The game has no fake notes.
                Format::Official => msg!("note-never-visible-official", reason = reason),
                Format::Rpe | Format::Pec => msg!("note-never-visible", reason = reason),
            };
            let finding = self.about_note(Rule::NoteNeverVisible, message, note);
            self.add(Finding {
                best_time: Some(line_state.time),
                ..finding.during(note.start, note.start)
            });
        }
    }

    fn holds_that_appear_by_tail(&mut self, poses: &mut PoseCache) {
        let notes = self.line.notes();
        let holds: Vec<usize> = (0..notes.len())
            .filter(|&slot| notes[slot].is_hold() && notes[slot].length_rate.is_none())
            .collect();
        let Some(&last) = holds.last() else { return };
        // For each hold, the first and the last time at which it was caught.
        let mut caught: Vec<Option<(f64, f64)>> = vec![None; notes.len()];
        let mut catch = |slot: usize, time: f64| {
            caught[slot] = Some(caught[slot].map_or((time, time), |(a, b): (f64, f64)| {
                (a.min(time), b.max(time))
            }))
        };

        // Going back in time, a look is needed only while the floor is past the head of some hold to come.
        let (times, step) = self.sweep(notes[last].start);
        let (mut to_come, mut lowest_head) = (holds.iter().rev().peekable(), f64::INFINITY);
        let mut budget = SearchBudget::for_line(&self.package.chart, self.line);
        for time in times.rev() {
            if budget.is_spent() {
                self.give_up(time);
                break;
            }
            while let Some(&slot) = to_come.next_if(|&&slot| notes[slot].start > time) {
                lowest_head = lowest_head.min(notes[slot].floor);
            }
            if lowest_head - self.line.floor(time) < NEGATIVE {
                let line_state = self.line_state(time, poses);
                budget.spend(line_state.for_each_near(
                    &FieldOfView::default(),
                    NOTE_SHAPE,
                    false,
                    |slot, note, state| {
                        if appears_by_tail(&line_state, note, &state) {
                            catch(slot, time);
                        }
                    },
                ));
            }
        }
        for slot in holds {
            let note = &notes[slot];
            let mut holds_at = |time| {
                let line_state = self.line_state(time, poses);
                appears_by_tail(&line_state, note, &line_state.place(note))
            };
            let just_before = note.start - LIKELY_LEADS[0];
            let at_last = holds_at(just_before).then_some(just_before);
            let Some((first, last)) = caught[slot].or(at_last.map(|time| (time, time))) else {
                continue;
            };
            let from = if first <= self.first_moment() {
                first
            } else {
                bisect(first - step, first, 1e-5, &mut holds_at)
            };
            let to = if at_last.is_some() {
                note.start
            } else {
                bisect(last, last + step, 1e-5, &mut holds_at)
            };
            if to - from >= SHORTEST_SEEN_SECONDS {
                let best_time = Some(from.midpoint(to))
                    .filter(|&middle| holds_at(middle))
                    .unwrap_or(first);
                self.report_hold(note, (from, to), best_time);
            }
        }
    }

    fn report_hold(&mut self, note: &Note, (from, to): (f64, f64), best_time: f64) {
        let phira_agrees = self.package.info.phira.hold_partial_cover;
        let message = if phira_agrees {
            msg!("hold-appears-by-tail-in-phira-too")
        } else if self.package.format == Format::Pec {
            msg!("hold-appears-by-tail-pec")
        } else {
            msg!("hold-appears-by-tail")
        };
        let finding = Finding {
            best_time: Some(best_time),
            ..self
                .about_note(Rule::HoldAppearsByTail, message, note)
                .during(from, to)
        };
        if !phira_agrees && self.package.format == Format::Rpe {
            let (rule, message) = (Rule::PhiraDiffers, msg!("phira-hides-hold"));
            self.add_once(Finding {
                rule,
                level: Level::Note,
                message,
                ..finding.clone()
            });
        }
        self.add(finding);
    }
}
