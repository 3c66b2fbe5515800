//! A judge line, with its events and its notes.
//!
//! A line's *floor* is how far its notes have travelled since chart time 0, in stage units. The
//! official format calls this `floorPosition`.

use super::index::NoteIndex;
use super::slots::SlotsByNumber;
use super::units::NEGATIVE;
use super::{
    Controls, Look, Note, NoteSearch, NotesAtAlpha, PhiraNoteRules, SpeedTrack, Track, TrackId,
    TrackKind, UNITS_PER_SPEED, sum,
};

/// Each of `x`, `y`, `rotation`, `alpha` and `speed` holds the layers that have events of that
/// kind. The line's value is their sum.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub x: Vec<Track<f32>>,
    pub y: Vec<Track<f32>>,
    /// In degrees, clockwise.
    pub rotation: Vec<Track<f32>>,
    /// 255 is opaque.
    pub alpha: Vec<Track<f32>>,
    pub speed: Vec<SpeedTrack>,
    pub father: Option<usize>,
    /// How many fathers are above it.
    pub depth: usize,
    /// What its trajectories and its fathers' add to the work of a pose, in ordinary poses.
    pub trajectory_cost: usize,
    pub rotates_with_father: bool,
    /// Whether it hides the notes behind it.
    pub covers: bool,
    /// In degrees.
    pub incline: Track<f32>,
    pub controls: Controls,
    pub look: Look,
    pub name: String,
    /// File names, which notes refer to by their index here.
    pub hit_sounds: Vec<String>,
    /// One of its beats lasts this many of the chart's. Its times already include the factor.
    pub bpm_factor: f64,
    /// It is `None` under RPE's rules.
    pub phira: Option<PhiraNoteRules>,
    /// Sorted by start.
    pub(super) notes: Box<[Note]>,
    pub(super) index: NoteIndex,
    slots_by_number: SlotsByNumber,
    /// When its last note ends.
    pub(super) notes_end: Option<f64>,
    /// The last time at which any of its notes exists.
    last_note_moment: Option<f64>,
}

/// An event without its values, so that tracks of any type can be walked alike.
#[derive(Clone, Copy, Debug)]
pub struct EventTiming {
    pub start: f64,
    pub end: f64,
    /// Where the file has it: the index in its list, or the row of a PEC file.
    pub origin: u32,
    pub changes_value: bool,
}

impl Line {
    /// A covering line with no events.
    pub fn plain() -> Self {
        Self {
            covers: true,
            bpm_factor: 1.0,
            ..Self::default()
        }
    }

    /// Gives the line its notes. Its speed must be complete, since their floors are computed here.
    pub fn set_notes(&mut self, mut notes: Vec<Note>) {
        if !notes.is_sorted_by(|a, b| a.start <= b.start) {
            notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        }
        for note in &mut notes {
            let offset = f64::from(note.y_offset);
            note.floor = self.floor(note.start) + offset;
            note.tail_floor = if note.is_hold() {
                self.floor(note.end) + offset
            } else {
                note.floor
            };
            note.last_moment = self.last_moment_of(note);
            note.end = note.end.max(note.start);
        }
        self.notes_end = notes.iter().map(|note| note.end).reduce(f64::max);
        self.last_note_moment = notes.iter().map(|note| note.last_moment).reduce(f64::max);
        if let Some(rules) = &mut self.phira {
            rules.measure(&notes);
        }
        self.index = NoteIndex::new(&notes);
        self.slots_by_number = SlotsByNumber::default();
        self.notes = notes.into();
    }

    /// Phira drops a note at its very end, and a hold even if that is before its start.
    fn last_moment_of(&self, note: &Note) -> f64 {
        if self.phira.is_none() {
            note.end
        } else if note.fake && !note.is_hold() && !self.covers {
            f64::INFINITY
        } else {
            note.end.next_down()
        }
    }

    /// The work of finding its pose, in poses of an ordinary line with no father.
    pub fn pose_cost(&self) -> usize {
        self.depth + 1 + self.trajectory_cost
    }

    /// Whether the line hides all its notes while it has that alpha.
    #[inline]
    pub fn hides_notes(&self, alpha: f64) -> bool {
        match &self.phira {
            Some(rules) => rules.notes_at_alpha(alpha) == NotesAtAlpha::Hidden,
            None => alpha < NEGATIVE,
        }
    }

    /// The notes, sorted by start. A note's index here is called its *slot*, to tell it from
    /// [`Note::index`], which is its number in the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The slot of the note with that number in the file.
    pub fn slot_of(&self, index: u32) -> Option<usize> {
        self.slots_by_number.find(&self.notes, index)
    }

    /// The slot of a note that another reading of the same file has at `slot`.
    #[inline]
    pub fn slot_like(&self, slot: usize, note: &Note) -> usize {
        if self.notes[slot].index == note.index {
            return slot;
        }
        self.slot_of(note.index).unwrap_or(slot)
    }

    #[inline]
    pub fn has_notes_left(&self, time: f64) -> bool {
        self.last_note_moment.is_some_and(|last| time <= last)
    }

    /// Visits, with its slot, each note that exists at the search's time and may match it.
    #[inline]
    pub fn search_notes(&self, search: &NoteSearch, mut visit: impl FnMut(usize, &Note)) {
        self.index.search(search, &mut |slots| {
            let from_first_slot = &self.notes[slots.start..];
            for (slot, note) in slots.zip(from_first_slot) {
                if search.time <= note.last_moment {
                    visit(slot, note);
                }
            }
        });
    }

    #[inline]
    pub fn floor(&self, time: f64) -> f64 {
        let mut floor = 0.0;
        for layer in &self.speed {
            floor += layer.floor(time);
        }
        floor
    }

    /// The stage units that its notes travel in a second at speed 1.
    pub fn floor_unit(&self) -> f64 {
        self.speed
            .first()
            .map_or(UNITS_PER_SPEED, |layer| layer.units_per_speed)
    }

    #[inline]
    pub fn alpha_at(&self, time: f64) -> f64 {
        sum(&self.alpha, time)
    }

    pub fn speed_at(&self, time: f64) -> f64 {
        sum(&self.speed, time)
    }

    /// Visits every track, with the timing of each of its events.
    pub fn for_each_track(
        &self,
        mut visit: impl FnMut(TrackId, &mut dyn Iterator<Item = EventTiming>),
    ) {
        for (kind, track) in self.scalar_tracks() {
            visit(TrackId::new(kind, track.layer), &mut timings(track));
        }
        for speed in &self.speed {
            let id = TrackId::new(TrackKind::Speed, speed.track.layer);
            visit(id, &mut timings(&speed.track));
        }
        let look = &self.look;
        visit(TrackId::new(TrackKind::Color, 0), &mut timings(&look.color));
        visit(TrackId::new(TrackKind::Text, 0), &mut timings(&look.text));
    }

    /// Every track of single numbers, apart from speed, with its kind.
    pub fn scalar_tracks(&self) -> impl Iterator<Item = (TrackKind, &Track<f32>)> {
        let layered = [
            (TrackKind::X, &self.x),
            (TrackKind::Y, &self.y),
            (TrackKind::Rotation, &self.rotation),
            (TrackKind::Alpha, &self.alpha),
        ];
        let single = [
            (TrackKind::ScaleX, &self.look.scale_x),
            (TrackKind::ScaleY, &self.look.scale_y),
            (TrackKind::Incline, &self.incline),
            (TrackKind::Gif, &self.look.gif),
            (TrackKind::Paint, &self.look.paint),
        ];
        layered
            .into_iter()
            .flat_map(|(kind, layers)| layers.iter().map(move |track| (kind, track)))
            .chain(single)
    }
}

fn timings<V: PartialEq>(track: &Track<V>) -> impl Iterator<Item = EventTiming> {
    track.events().iter().map(|event| EventTiming {
        start: event.start,
        end: event.end,
        origin: event.origin,
        changes_value: event.from != event.to,
    })
}
