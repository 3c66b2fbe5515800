//! What a line holds, in a form that is equal however the file spells it, and at any tempo.

use std::hash::{BuildHasher, Hash};

use crate::chart::{Chart, Easing, Event, Line, Note, NoteKind, Rgb, SpeedTrack, Track, TrackKind};
use crate::format::{Format, line_beat};

/// Every usual fraction of a beat is a whole number of these.
const TICKS_PER_BEAT: f64 = 403_200.0;

/// A beat as a whole number. It is the same after a trip through seconds at any tempo.
pub type Ticks = i64;

pub fn ticks_of(beat: f64) -> Ticks {
    /// No fraction that a file could hold lies this far past a tick, so none falls between two.
    const ROUNDING_POINT: f64 = 0.2863;
    (beat * TICKS_PER_BEAT - ROUNDING_POINT).ceil() as Ticks
}

pub fn beat_of(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_BEAT
}

/// Converts between one line's beats and its chart's seconds.
#[derive(Clone, Copy)]
pub struct LineClock<'a> {
    pub chart: &'a Chart,
    pub line: usize,
}

impl LineClock<'_> {
    pub fn beat(self, time: f64) -> f64 {
        line_beat(self.chart, Some(self.line), time)
    }

    pub fn seconds(self, beat: f64) -> f64 {
        self.chart.tempo.seconds(beat) * self.chart.lines[self.line].bpm_factor
    }

    pub fn ticks(self, time: f64) -> Ticks {
        ticks_of(self.beat(time))
    }
}

pub fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// In thousandths, since an editor may save a number with other last digits.
pub fn rounded(value: impl Into<f64>) -> i64 {
    (value.into() * 1e3).round() as i64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventKey {
    pub start: Ticks,
    pub end: Ticks,
    /// A hash of its two values and its easing.
    shape: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NoteKey {
    pub start: Ticks,
    pub x: i64,
    /// A hash of its [`NoteTraits`].
    pub traits: u64,
}

/// All about a note but its beat and its x. The numbers are [`rounded`].
#[derive(PartialEq, Hash)]
pub struct NoteTraits<'a> {
    pub kind: NoteKind,
    /// In thousandths of a beat.
    pub length: i64,
    pub above: bool,
    pub fake: bool,
    pub speed: i64,
    pub size: i64,
    pub alpha: i64,
    pub y_offset: i64,
    pub visible_time: i64,
    pub tint: Rgb,
    pub hit_tint: Option<Rgb>,
    pub hit_sound: Option<&'a str>,
}

impl<'a> NoteTraits<'a> {
    pub fn of(note: &Note, clock: LineClock<'a>, format: Format) -> Self {
        let line = &clock.chart.lines[clock.line];
        let start = clock.beat(note.start);
        let mut visible_time = f64::from(note.visible_time.min(Note::ALWAYS_VISIBLE));
        // A PEC chart gives it in beats.
        if format == Format::Pec && note.visible_time < Note::ALWAYS_VISIBLE {
            visible_time = start - clock.beat(note.start - visible_time);
        }
        Self {
            kind: note.kind,
            length: if note.is_hold() {
                rounded(beat_of(
                    clock.ticks(note.end).saturating_sub(ticks_of(start)),
                ))
            } else {
                0
            },
            above: note.above,
            fake: note.fake,
            speed: rounded(format.note_speed(note)),
            size: rounded(note.size),
            alpha: rounded(note.opacity * 255.0),
            y_offset: rounded(note.y_offset),
            visible_time: rounded(visible_time),
            tint: note.tint,
            hit_tint: note.hit_tint,
            hit_sound: note
                .hit_sound
                .map(|index| line.hit_sounds[usize::from(index)].as_str()),
        }
    }
}

/// One list of events.
#[derive(PartialEq, Hash)]
pub struct TrackContent {
    pub kind: TrackKind,
    /// In the order of the track's events.
    pub events: Vec<EventKey>,
    /// A hash of the value before the first event.
    pub before: u64,
}

pub struct LineContent {
    /// Only those that have events.
    pub tracks: Vec<TrackContent>,
    /// In the order of the line's notes.
    pub notes: Vec<NoteKey>,
    /// It is equal for lines that hold the same. The father has no part in it.
    pub fingerprint: u64,
}

impl LineContent {
    pub fn of(clock: LineClock, format: Format) -> Self {
        let line = &clock.chart.lines[clock.line];
        let tracks = tracks_of(line, clock);
        let mut notes = Vec::with_capacity(line.notes().len());
        let mut sum_of_notes: u64 = 0;
        for note in line.notes() {
            let key = NoteKey {
                start: clock.ticks(note.start),
                x: rounded(note.x),
                traits: hash_of(NoteTraits::of(note, clock, format)),
            };
            // A sum does not depend on the order of the notes of one beat.
            sum_of_notes = sum_of_notes.wrapping_add(hash_of(key));
            notes.push(key);
        }
        let look = &line.look;
        let properties = (&line.name, &look.texture, look.z_order, line.covers);
        Self {
            fingerprint: hash_of((&tracks, sum_of_notes, properties)),
            tracks,
            notes,
        }
    }

    /// A hash of each note and each event.
    pub fn features(&self) -> impl Iterator<Item = u64> {
        let events = self.tracks.iter().flat_map(|track| {
            track
                .events
                .iter()
                .map(|event| hash_of((track.kind, event)))
        });
        self.notes.iter().map(hash_of).chain(events)
    }
}

fn tracks_of(line: &Line, clock: LineClock) -> Vec<TrackContent> {
    let mut tracks = Vec::new();
    for (kind, track) in line.scalar_tracks() {
        tracks.push(track_content(kind, track, clock, |&value| {
            hash_of(rounded(value))
        }));
    }
    for speed in &line.speed {
        tracks.push(speed_content(speed, clock));
    }
    let look = &line.look;
    tracks.push(track_content(
        TrackKind::Color,
        &look.color,
        clock,
        |color| hash_of(color.map(rounded)),
    ));
    tracks.push(track_content(
        TrackKind::Text,
        &look.text,
        clock,
        |caption| hash_of((&caption.text, &caption.font, caption.is_counter())),
    ));
    tracks.retain(|track| !track.events.is_empty());
    tracks
}

fn track_content<V>(
    kind: TrackKind,
    track: &Track<V>,
    clock: LineClock,
    hash_value: impl Fn(&V) -> u64,
) -> TrackContent {
    let mut events = Vec::with_capacity(track.events().len());
    for event in track.events() {
        let values = (hash_value(&event.from), hash_value(&event.to));
        events.push(event_key(
            event,
            clock,
            hash_of((values, easing_hash(track, event))),
        ));
    }
    TrackContent {
        kind,
        events,
        before: hash_value(&track.before),
    }
}

/// What a speed event's easing means depends on the chart's version.
fn speed_content(speed: &SpeedTrack, clock: LineClock) -> TrackContent {
    let track = &speed.track;
    let mut events = Vec::with_capacity(track.events().len());
    for event in track.events() {
        let mut easing = None;
        if speed.is_eased(event) {
            easing = Some((speed.era, easing_hash(track, event)));
        }
        let shape = hash_of((rounded(event.from), rounded(event.to), easing));
        events.push(event_key(event, clock, shape));
    }
    TrackContent {
        kind: TrackKind::Speed,
        events,
        before: hash_of(rounded(track.before)),
    }
}

fn event_key<V>(event: &Event<V>, clock: LineClock, shape: u64) -> EventKey {
    EventKey {
        start: clock.ticks(event.start),
        end: clock.ticks(event.end),
        shape,
    }
}

fn easing_hash<V>(track: &Track<V>, event: &Event<V>) -> u64 {
    const SHAPE_SAMPLES: usize = 32;
    if let Some(shape) = track.shape(event) {
        let sample = |step: usize| shape.at(step as f64 / (SHAPE_SAMPLES - 1) as f64).to_bits();
        return hash_of(std::array::from_fn::<_, SHAPE_SAMPLES, _>(sample));
    }
    let easing = track.easing(event);
    match easing {
        Easing::Whole(curve) => curve.number().into(),
        _ => hash_of([0.21, 0.47, 0.83].map(|elapsed| easing.at(elapsed).to_bits())),
    }
}
