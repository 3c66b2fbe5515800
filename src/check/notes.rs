//! The rules `note-outside-music`, `notes-overlap` and `hit-off-stage`.

use glam::DVec2;

use super::line_checker::{LineChecker, SAME_TIME_SECONDS};
use crate::chart::{Line, Note, NoteKind, STAGE};
use crate::format::Format;
use crate::report::Rule;
use crate::scene::PoseCache;
use crate::time::MusicTime;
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

    pub(super) fn check_overlapping_notes(&mut self) {
        let mut notes: Vec<&Note> = real_notes(self.line)
            .filter(|note| matches!(note.kind, NoteKind::Tap | NoteKind::Hold))
            .collect();
        // The sort is stable, so the notes of each column stay in time order. Adding 0 turns -0
        // into 0, which would otherwise sort before it.
        notes.sort_by(|a, b| {
            let by_x = (a.x + 0.0).total_cmp(&(b.x + 0.0));
            a.above.cmp(&b.above).then(by_x)
        });
        for column in notes.chunk_by(|a, b| a.above == b.above && a.x == b.x) {
            let mut last_to_end = column[0];
            for &note in &column[1..] {
                if overlaps(last_to_end, note) {
                    self.report_overlapping_note(last_to_end, note);
                }
                if note.end >= last_to_end.end {
                    last_to_end = note;
                }
            }
        }
    }

    fn report_overlapping_note(&mut self, earlier: &Note, note: &Note) {
        let format = self.package.format;
        let message = match format {
            Format::Rpe => msg!("notes-overlap", other = earlier.index, x = note.x),
            // These formats do not number their notes as RPE does, and do not use stage units.
            Format::Pec | Format::Official => {
                let place = format.note_path(self.index, earlier);
                msg!("notes-overlap-at", place = place)
            }
        };
        let end = note.end.min(earlier.end).max(note.start);
        let finding = self.about_note(Rule::NotesOverlap, message, note);
        self.add(finding.during(note.start, end));
    }

    pub(super) fn check_hits_off_stage(&mut self, poses: &mut PoseCache) {
        const JUST_BEFORE_SECONDS: f64 = 1e-3;
        for note in real_notes(self.line) {
            let position = self.hit_position(note, note.start, poses);
            if is_on_stage(position) {
                continue;
            }
            // A line often jumps away on the very beat of its last note, and the player hits that
            // note where it was.
            if is_on_stage(self.hit_position(note, note.start - JUST_BEFORE_SECONDS, poses)) {
                continue;
            }
            let rounded = position.round();
            let message = msg!("hit-off-stage", x = rounded.x, y = rounded.y);
            let finding = self.about_note(Rule::HitOffStage, message, note);
            self.add(finding.during(note.start, note.start));
        }
    }

    /// Where on the stage the note would be if it reached its line at `time`.
    fn hit_position(&self, note: &Note, time: f64, poses: &mut PoseCache) -> DVec2 {
        let line_state = self.line_state(time, poses);
        let at_the_line = Note {
            floor: line_state.floor + f64::from(note.y_offset),
            ..note.clone()
        };
        line_state.place(&at_the_line).head(&line_state.pose)
    }
}

fn real_notes(line: &Line) -> impl Iterator<Item = &Note> {
    line.notes().iter().filter(|note| !note.fake)
}

/// A note at the very end of a hold does not overlap it, since that is how holds are chained.
fn overlaps(earlier: &Note, later: &Note) -> bool {
    let starts_during = later.start < earlier.end - SAME_TIME_SECONDS;
    let starts_together = later.start < earlier.start + SAME_TIME_SECONDS;
    starts_during || starts_together
}

fn is_on_stage(position: DVec2) -> bool {
    /// Lines that sit on the very edge are a few rounding errors outside it.
    const TOLERANCE_UNITS: f64 = 1.0;
    !position.abs().cmpgt(STAGE / 2.0 + TOLERANCE_UNITS).any()
}
