//! The rules `note-outside-music`, `empty-hold` and `hit-off-stage`.

use super::hit_place::HitPlace;
use super::line_checker::{LineChecker, SAME_TIME_SECONDS};
use crate::chart::{Line, Note};
use crate::report::{Level, Rule};
use crate::scene::PoseCache;
use crate::time::{MusicTime, Span};
use crate::{msg, timecode};

impl LineChecker<'_> {
    pub(super) fn check_notes_outside_music(&mut self, song_end: Option<MusicTime>) {
        /// Offsets are whole milliseconds.
        const TOLERANCE_SECONDS: f64 = 1e-3;
        let offset = self.package.chart.offset;
        for note in real_notes(self.line) {
            let start = offset.music_time(note.start);
            if start < MusicTime::ZERO - TOLERANCE_SECONDS {
                let message = msg!("note-before-music", seconds = MusicTime::ZERO - start);
                self.add(self.about_note(Rule::NoteOutsideMusic, message, note));
            } else if let Some(end) = song_end
                && offset.music_time(note.end) > end + TOLERANCE_SECONDS
            {
                let message = msg!("note-after-music", end = timecode::clock(end));
                self.add(self.about_note(Rule::NoteOutsideMusic, message, note));
            }
        }
    }

    pub(super) fn check_empty_holds(&mut self) {
        for note in real_notes(self.line) {
            if note.is_hold() && note.end - note.start < SAME_TIME_SECONDS {
                self.add(self.about_note(Rule::EmptyHold, msg!("empty-hold"), note));
            }
        }
    }

    pub(super) fn check_hits_off_stage(&mut self, poses: &mut PoseCache) {
        const JUST_BEFORE_SECONDS: f64 = 1e-3;
        for note in real_notes(self.line) {
            let at_hit = HitPlace::new(&self.line_state(note.start, poses), note);
            if at_hit.is_on_stage() {
                continue;
            }
            // A line often jumps away on the very beat of its last note, and the player hits that
            // note where it was.
            let before = HitPlace::new(
                &self.line_state(note.start - JUST_BEFORE_SECONDS, poses),
                note,
            );
            if before.is_on_stage() {
                continue;
            }
            let [x, y] = at_hit.point.round().to_array();
            let mut finding = if at_hit.can_be_touched() || before.can_be_touched() {
                let message = msg!("hit-beyond-edge", x = x, y = y);
                self.about_note(Rule::HitOffStage, message, note)
                    .at_level(Level::Note)
            } else {
                self.about_note(
                    Rule::HitOffStage,
                    msg!("hit-untouchable", x = x, y = y),
                    note,
                )
            };
            finding.span = Some(Span::new(note.start, note.start));
            self.add(finding);
        }
    }
}

fn real_notes(line: &Line) -> impl Iterator<Item = &Note> {
    line.notes().iter().filter(|note| !note.fake)
}
