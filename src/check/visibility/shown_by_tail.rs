//! The rule `hold-appears-by-tail`.

use super::sweep::{JUST_BEFORE_SECONDS, Sweep};
use crate::chart::{Note, Signal, bisect};
use crate::check::line_checker::LineChecker;
use crate::format::Format;
use crate::msg;
use crate::report::{Level, Rule};
use crate::scene::{LineState, NEGATIVE, NoteFilter, NoteState, PoseCache, SearchBudget};
use crate::time::Span;

/// A hold that flies past in less than this is not seen on any display.
const MIN_SEEN_SECONDS: f64 = 0.004;
/// One that is there for less than this is a flash, and only worth a note.
const MIN_NOTICED_SECONDS: f64 = 0.05;
/// How exactly the start and the end of an appearance are found.
const PRECISION_SECONDS: f64 = 1e-5;

/// The time for which a hold is shown by its tail.
struct Appearance {
    span: Span,
    /// A time at which it is sure to be seen so.
    best_time: f64,
}

impl LineChecker<'_> {
    pub(in crate::check) fn check_holds_shown_by_tail(&mut self, poses: &mut PoseCache) {
        if !self.line.covers || !self.line.speed.iter().any(Signal::may_be_negative) {
            return;
        }
        let notes = self.line.notes();
        // A hold of an official chart is covered by its head, so it never shows by its tail.
        let holds: Vec<usize> = (0..notes.len())
            .filter(|&slot| notes[slot].is_hold() && notes[slot].length_rate.is_none())
            .collect();
        let Some(&last) = holds.last() else {
            return;
        };
        let sweep = self.sweep_until(notes[last].start);
        let sightings = self.find_sightings(&holds, sweep, poses);
        for slot in holds {
            let hold = &notes[slot];
            if let Some(appearance) = self.measure_appearance(hold, sightings[slot], sweep, poses) {
                self.report_hold(hold, appearance);
            }
        }
    }

    /// For each slot, the first and the last sample at which its hold is shown by its tail.
    fn find_sightings(
        &mut self,
        holds: &[usize],
        sweep: Sweep,
        poses: &mut PoseCache,
    ) -> Vec<Option<Span>> {
        let notes = self.line.notes();
        let filter = NoteFilter::seen_by_player();
        let mut sightings: Vec<Option<Span>> = vec![None; notes.len()];
        let mut budget = SearchBudget::for_line(&self.package.chart, self.line);
        // A sample is needed only while the floor is past the head of some hold to come. The sweep
        // goes back in time, so that the lowest of those heads is easy to keep.
        let mut started = holds;
        let mut lowest_head = f64::INFINITY;
        for time in sweep.times().rev() {
            if budget.is_spent() {
                self.report_sweep_stopped(time);
                break;
            }
            while let Some((&slot, earlier)) = started.split_last()
                && notes[slot].start > time
            {
                lowest_head = lowest_head.min(notes[slot].floor);
                started = earlier;
            }
            if lowest_head - self.line.floor(time) >= NEGATIVE {
                continue;
            }
            let line_state = self.line_state(time, poses);
            let examined = line_state.for_each_in_view(&filter, |slot, note, state| {
                if is_seen_by_tail(&line_state, note, &state) {
                    let last = sightings[slot].map_or(time, |later| later.to);
                    sightings[slot] = Some(Span::new(time, last));
                }
            });
            budget.spend(examined);
        }
        sightings
    }

    /// Finds the exact ends of what the sweep saw. Returns `None` if no player would see it.
    fn measure_appearance(
        &self,
        hold: &Note,
        sighting: Option<Span>,
        sweep: Sweep,
        poses: &mut PoseCache,
    ) -> Option<Appearance> {
        let mut shows_at = |time| {
            let line_state = self.line_state(time, poses);
            is_seen_by_tail(&line_state, hold, &line_state.place(hold))
        };
        let just_before = hold.start - JUST_BEFORE_SECONDS;
        let lasts_until_hit = shows_at(just_before);
        if sighting.is_none() && !lasts_until_hit {
            return None;
        }
        let sampled = sighting.unwrap_or(Span::new(just_before, just_before));
        let from = if sampled.from <= sweep.start {
            sampled.from
        } else {
            let before = sampled.from - sweep.step;
            bisect(before, sampled.from, PRECISION_SECONDS, &mut shows_at)
        };
        let to = if lasts_until_hit {
            hold.start
        } else {
            let after = sampled.to + sweep.step;
            bisect(sampled.to, after, PRECISION_SECONDS, &mut shows_at)
        };
        if to - from < MIN_SEEN_SECONDS {
            return None;
        }
        // The hold may come and go between the two ends.
        let middle = from.midpoint(to);
        let best_time = if shows_at(middle) {
            middle
        } else {
            sampled.from
        };
        Some(Appearance {
            span: Span::new(from, to),
            best_time,
        })
    }

    fn report_hold(&mut self, hold: &Note, appearance: Appearance) {
        let format = self.package.format;
        let phira_agrees = self.package.info.phira.hold_partial_cover;
        let message = if phira_agrees {
            msg!("hold-appears-by-tail-in-phira-too")
        } else if format == Format::Pec {
            msg!("hold-appears-by-tail-pec")
        } else {
            msg!("hold-appears-by-tail")
        };
        let mut finding = self
            .about_note(Rule::HoldAppearsByTail, message, hold)
            .during(appearance.span.from, appearance.span.to);
        finding.best_time = Some(appearance.best_time);
        if appearance.span.seconds() < MIN_NOTICED_SECONDS {
            finding.level = Level::Note;
        }
        self.add(finding);
    }
}

fn is_seen_by_tail(line_state: &LineState, note: &Note, state: &NoteState) -> bool {
    state.is_shown_by_tail(line_state.line, note, line_state.time) && line_state.shows(state)
}
