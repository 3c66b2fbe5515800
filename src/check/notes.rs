//! `note-outside-music`, `notes-overlap` and `hit-off-stage`.

use super::LineChecker;
use super::tracks::SAME_TIME_SECONDS;
use crate::chart::{Note, NoteKind, STAGE};
use crate::format::Format;
use crate::report::Rule;
use crate::scene::{LineState, PoseCache};
use crate::time::MusicTime;
use crate::{msg, timecode};

impl<'a> LineChecker<'a> {
    pub(super) fn real_notes(&self) -> impl Iterator<Item = &'a Note> + use<'a> {
        self.line.notes().iter().filter(|note| !note.fake)
    }

    pub(super) fn notes_outside_music(&mut self, song_end: Option<MusicTime>) {
        /// Offsets are whole milliseconds.
        const SLACK_SECONDS: f64 = 1e-3;
        let offset = self.package.chart.offset;
        for note in self.real_notes() {
            let start = offset.music_time(note.start);
            let message = if start < MusicTime::ZERO - SLACK_SECONDS {
                msg!("note-before-music", seconds = MusicTime::ZERO - start)
            } else if let Some(end) = song_end
                && offset.music_time(note.end) > end + SLACK_SECONDS
            {
                msg!("note-after-music", end = timecode::clock(end))
            } else {
                continue;
            };
            self.add(self.about_note(Rule::NoteOutsideMusic, message, note));
        }
    }

    pub(super) fn overlapping_notes(&mut self) {
        let mut notes: Vec<&Note> = self
            .real_notes()
            .filter(|note| matches!(note.kind, NoteKind::Tap | NoteKind::Hold))
            .collect();
        notes.sort_by(|a, b| {
            a.above
                .cmp(&b.above)
                .then((a.x + 0.0).total_cmp(&(b.x + 0.0)))
        });
        for column in notes.chunk_by(|a, b| (a.above, a.x) == (b.above, b.x)) {
            let mut longest = column[0];
            for &note in &column[1..] {
                // A note at the very end of a hold is how holds are chained.
                if note.start < longest.end - SAME_TIME_SECONDS
                    || note.start < longest.start + SAME_TIME_SECONDS
                {
                    let message = match self.package.format {
                        Format::Rpe => msg!("notes-overlap", other = longest.index, x = note.x),
                        // These files neither number their notes so nor use stage units.
                        format => msg!(
                            "notes-overlap-at",
                            place = format.note_path(self.index, longest)
                        ),
                    };
                    let finding = self.about_note(Rule::NotesOverlap, message, note);
                    self.add(finding.during(note.start, note.end.min(longest.end).max(note.start)));
                }
                if note.end >= longest.end {
                    longest = note;
                }
            }
        }
    }

    pub(super) fn hits_off_stage(&mut self, poses: &mut PoseCache) {
        /// Lines that sit on the very edge are a few rounding errors outside it.
        const SLACK_UNITS: f64 = 1.0;
        for note in self.real_notes() {
            let mut outside_at = |time| {
                let line_state = LineState::of(&self.package.chart, self.index, time, poses);
                let at_the_line = Note {
                    floor: line_state.floor + f64::from(note.y_offset),
                    ..note.clone()
                };
                Some(line_state.place(&at_the_line).head(&line_state.pose))
                    .filter(|at| at.abs().cmpgt(STAGE / 2.0 + SLACK_UNITS).any())
            };
            // A line often jumps away on the very beat of its last note, which the player hits where it was.
            if let Some(at) =
                outside_at(note.start).filter(|_| outside_at(note.start - 1e-3).is_some())
            {
                let finding = self.about_note(
                    Rule::HitOffStage,
                    msg!("hit-off-stage", x = at.x.round(), y = at.y.round()),
                    note,
                );
                self.add(finding.during(note.start, note.start));
            }
        }
    }
}
