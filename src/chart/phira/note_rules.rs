//! The switches by which Phira places and hides one line's notes.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::chart::note::Note;
use crate::chart::tempo::Tempo;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhiraNoteRules {
    /// A hold is covered by its tail, and not by its head. It is info.yml's `holdPartialCover`.
    pub covers_holds_by_tail: bool,
    /// A note's size also sets its height. It is info.yml's `noteUniformScale`.
    pub scales_uniformly: bool,
    /// In a PEC chart a negative alpha is a code, and some codes count beats by this tempo.
    alpha_code_tempo: Option<Arc<Tempo>>,
    /// Sorted by side, by speed and then by start.
    backward_notes: Box<[BackwardNote]>,
    /// The greatest magnitude of any note's `y_offset`.
    pub(crate) max_y_offset: f64,
    /// The greatest magnitude of any note's `size`.
    pub(crate) max_size: f64,
    /// The least magnitude of any hold's `size`, or 1 if that is less.
    pub(crate) min_hold_size: f64,
    /// The least speed of any note that moves, or 1 if that is less.
    pub(crate) min_speed: f64,
}

/// What a line's alpha does to its notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotesAtAlpha {
    Shown,
    Hidden,
    /// Each is hidden until this many beats before its start.
    ShownFor {
        beats: f64,
    },
}

/// A real tap, flick or drag whose own speed is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
struct BackwardNote {
    above: bool,
    speed: f32,
    start: f64,
    /// The greatest culling floor of this note and of the later ones of its side and speed.
    max_floor: f64,
}

impl BackwardNote {
    fn compare_groups(&self, above: bool, speed: f32) -> Ordering {
        self.above.cmp(&above).then(self.speed.total_cmp(&speed))
    }
}

impl PhiraNoteRules {
    /// Makes a negative alpha one of PEC's codes.
    pub fn with_alpha_codes(self, tempo: Arc<Tempo>) -> Self {
        Self {
            alpha_code_tempo: Some(tempo),
            ..self
        }
    }

    /// Works out what depends on all the line's notes, which must have their floors and be sorted.
    pub(in crate::chart) fn measure(&mut self, notes: &[Note]) {
        self.max_y_offset = 0.0;
        self.max_size = 0.0;
        self.min_hold_size = 1.0;
        self.min_speed = 1.0;
        let mut backward = Vec::new();
        for note in notes {
            self.max_y_offset = self.max_y_offset.max(note.y_offset.abs().into());
            self.max_size = self.max_size.max(note.size.abs().into());
            if note.speed != 0.0 {
                self.min_speed = self.min_speed.min(note.speed.into());
            }
            if note.is_hold() {
                self.min_hold_size = self.min_hold_size.min(note.size.abs().into());
            } else if !note.fake && note.speed < 0.0 {
                backward.push(BackwardNote {
                    above: note.above,
                    speed: note.speed,
                    start: note.start,
                    max_floor: own_culling_floor(note),
                });
            }
        }
        backward.sort_by(|a, b| a.compare_groups(b.above, b.speed));
        for index in (1..backward.len()).rev() {
            let later = backward[index];
            let earlier = &mut backward[index - 1];
            if earlier.compare_groups(later.above, later.speed).is_eq() {
                earlier.max_floor = earlier.max_floor.max(later.max_floor);
            }
        }
        self.backward_notes = backward.into();
    }

    #[inline]
    pub fn notes_at_alpha(&self, alpha: f64) -> NotesAtAlpha {
        // An alpha that is not a number hides no notes.
        if alpha >= 0.0 || alpha.is_nan() {
            return NotesAtAlpha::Shown;
        }
        if self.alpha_code_tempo.is_none() {
            return NotesAtAlpha::Hidden;
        }
        match (-alpha / 255.0).floor() {
            1.0 => NotesAtAlpha::Hidden,
            code @ 100.0..=999.0 => NotesAtAlpha::ShownFor {
                beats: (code - 100.0) / 10.0,
            },
            _ => NotesAtAlpha::Shown,
        }
    }

    /// How many seconds before its start the note shows, under a line of that alpha.
    #[inline]
    pub fn visible_seconds(&self, note: &Note, alpha: f64) -> f64 {
        if let Some(tempo) = &self.alpha_code_tempo
            && let NotesAtAlpha::ShownFor { beats } = self.notes_at_alpha(alpha)
        {
            return note.start - tempo.seconds(tempo.beat(note.start) - beats);
        }
        note.visible_time.into()
    }

    /// The floor by which Phira decides that a real tap, flick or drag is too far away to draw.
    /// Notes of negative speed go together, by the furthest of those still to be hit.
    #[inline]
    pub fn culling_floor(&self, note: &Note, time: f64) -> f64 {
        let own = own_culling_floor(note);
        if note.speed >= 0.0 {
            return own;
        }
        let next = self.backward_notes.partition_point(|other| {
            match other.compare_groups(note.above, note.speed) {
                Ordering::Equal => other.start <= time,
                order => order.is_lt(),
            }
        });
        match self.backward_notes.get(next) {
            Some(other) if other.compare_groups(note.above, note.speed).is_eq() => other.max_floor,
            _ => own,
        }
    }
}

fn own_culling_floor(note: &Note) -> f64 {
    note.floor + f64::from(note.speed - 1.0) * f64::from(note.y_offset)
}
