//! The rule `note-never-visible`.

use super::sweep::JUST_BEFORE_SECONDS;
use crate::chart::Note;
use crate::check::line_checker::LineChecker;
use crate::format::Format;
use crate::msg;
use crate::report::Rule;
use crate::scene::{LineState, NEGATIVE, NoteFilter, PoseCache, SearchBudget, why_unseen};

/// Most notes can be seen at one of these many seconds before their hit. Only the others need a
/// search through the whole chart.
const LIKELY_SECONDS_BEFORE: [f64; 8] = [JUST_BEFORE_SECONDS, 0.05, 0.15, 0.3, 0.6, 1.0, 2.0, 4.0];
/// Up to this many notes are always quicker to place one by one than to look up in the line's
/// index.
const FEW_NOTES: usize = 4;

impl LineChecker<'_> {
    /// Reports the notes that never show, and then those of the rest that are hard to read.
    pub(in crate::check) fn check_visibility_of_notes(&mut self, poses: &mut PoseCache) {
        let notes = self.line.notes();
        let mut is_unseen = Vec::with_capacity(notes.len());
        for note in notes {
            is_unseen.push(!note.fake && !self.is_seen_at_a_likely_time(note, poses));
        }
        self.search_for_unseen_notes(&mut is_unseen, poses);
        for (slot, note) in notes.iter().enumerate() {
            if is_unseen[slot] {
                self.report_never_visible(note, poses);
            }
        }
        self.check_hard_to_read_notes(&is_unseen, poses);
    }

    fn is_seen_at_a_likely_time(&self, note: &Note, poses: &mut PoseCache) -> bool {
        for seconds in LIKELY_SECONDS_BEFORE {
            let line_state = self.line_state(note.start - seconds, poses);
            if line_state.shows_note(note) {
                return true;
            }
        }
        false
    }

    /// Sweeps the chart, and clears `is_unseen` at the slot of each note that shows before its hit.
    fn search_for_unseen_notes(&mut self, is_unseen: &mut [bool], poses: &mut PoseCache) {
        let notes = self.line.notes();
        // A note with no opacity of its own needs no search.
        let slots: Vec<usize> = (0..notes.len())
            .filter(|&slot| is_unseen[slot] && notes[slot].opacity > 0.0)
            .collect();
        let mut wanted = &slots[..];
        let Some(&last) = wanted.last() else {
            return;
        };
        let mut budget = SearchBudget::for_line(&self.package.chart, self.line);
        // How many notes the latest search of the index examined.
        let mut search_cost = 0;
        for time in self.sweep_until(notes[last].start).times() {
            let is_settled = |slot: usize| !is_unseen[slot] || notes[slot].start <= time;
            while let [first, rest @ ..] = wanted
                && is_settled(*first)
            {
                wanted = rest;
            }
            while let [rest @ .., last] = wanted
                && is_settled(*last)
            {
                wanted = rest;
            }
            if wanted.is_empty() {
                return;
            }
            if budget.is_spent() {
                // The notes that are still to come might yet show, so they are not reported.
                for &slot in wanted {
                    is_unseen[slot] = false;
                }
                self.report_sweep_stopped(time);
                return;
            }
            if self.line.alpha_at(time) < NEGATIVE {
                continue;
            }
            let line_state = self.line_state(time, poses);
            if wanted.len() <= FEW_NOTES {
                mark_seen_among(wanted, &line_state, is_unseen);
            } else if wanted.len() <= search_cost {
                mark_seen_among(wanted, &line_state, is_unseen);
                budget.spend(wanted.len());
            } else {
                search_cost = mark_all_seen(&line_state, is_unseen);
                budget.spend(search_cost);
            }
        }
    }

    fn report_never_visible(&mut self, note: &Note, poses: &mut PoseCache) {
        let format = self.package.format;
        let line_state = self.line_state(note.start - JUST_BEFORE_SECONDS, poses);
        let state = line_state.place(note);
        let reason = why_unseen(format, &line_state, self.index, note, &state);
        let message = match format {
            // The game has no fake notes.
            Format::Official => msg!("note-never-visible-official", reason = reason),
            Format::Rpe | Format::Pec => msg!("note-never-visible", reason = reason),
        };
        let mut finding = self.about_note(Rule::NoteNeverVisible, message, note);
        finding.best_time = Some(line_state.time);
        self.add(finding.during(note.start, note.start));
    }
}

/// Clears `is_unseen` for each of those slots whose note shows. They must all be still to be hit.
fn mark_seen_among(slots: &[usize], line_state: &LineState, is_unseen: &mut [bool]) {
    for &slot in slots {
        let note = &line_state.line.notes()[slot];
        if is_unseen[slot] && line_state.shows_note(note) {
            is_unseen[slot] = false;
        }
    }
}

/// Does the same for all the line's notes. Returns how many it had to examine.
fn mark_all_seen(line_state: &LineState, is_unseen: &mut [bool]) -> usize {
    line_state.for_each_in_view(&NoteFilter::seen_by_player(), |slot, note, _| {
        if line_state.time < note.start {
            is_unseen[slot] = false;
        }
    })
}
