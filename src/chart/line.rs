//! A judge line: its events, its notes and how it looks.

use glam::Vec2;

use super::{Caption, Controls, Note, NoteIndex, Search, SpeedTrack, Track, sum};

pub const DEFAULT_LINE_COLOR: [f32; 3] = [241.0, 216.0, 148.0];

/// Each of `x`, `y`, `rotation`, `alpha` and `speed` holds the layers that have events of that kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub x: Vec<Track<f32>>,
    pub y: Vec<Track<f32>>,
    /// Degrees, clockwise.
    pub rotation: Vec<Track<f32>>,
    /// 255 is opaque.
    pub alpha: Vec<Track<f32>>,
    pub speed: Vec<SpeedTrack>,
    pub father: Option<usize>,
    /// How many fathers are above it.
    pub depth: usize,
    pub rotates_with_father: bool,
    /// It hides the notes behind it.
    pub covers: bool,
    /// Degrees.
    pub incline: Track<f32>,
    pub controls: Controls,
    pub look: Look,
    pub name: String,
    /// File names that notes refer to by position.
    pub hit_sounds: Vec<String>,
    /// How many times as long as the chart's its beats are. Its times already include this.
    pub bpm_factor: f64,
    /// Sorted by start.
    pub(super) notes: Box<[Note]>,
    pub(super) index: NoteIndex,
    /// When its last note ends.
    pub(super) notes_end: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub scale_x: Track<f32>,
    pub scale_y: Track<f32>,
    /// 0 to 255 for each channel, but not yet clamped.
    pub color: Track<[f32; 3]>,
    pub text: Track<Caption>,
    /// Picks a GIF's frame, 0 to 1.
    pub gif: Track<f32>,
    /// The brush's radius.
    pub paint: Track<f32>,
    pub texture: Option<String>,
    /// The point of the picture or text on the line's position: (0, 0) bottom left, (1, 1) top right.
    pub anchor: Vec2,
    pub z_order: i32,
    pub drives: Option<HudElement>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            scale_x: Track::constant(1.0),
            scale_y: Track::constant(1.0),
            color: Track::constant(DEFAULT_LINE_COLOR),
            text: Track::default(),
            gif: Track::default(),
            paint: Track::default(),
            texture: None,
            anchor: Vec2::splat(0.5),
            z_order: 0,
            drives: None,
        }
    }
}

impl Look {
    #[inline]
    pub fn scale(&self, time: f64) -> Vec2 {
        Vec2::new(
            self.scale_x.value(time) as f32,
            self.scale_y.value(time) as f32,
        )
    }

    #[inline]
    pub fn color(&self, time: f64) -> [f32; 3] {
        self.color
            .value(time)
            .map(|channel| channel.clamp(0.0, 255.0))
    }

    /// Whether it is drawn as the usual bar.
    pub fn is_plain(&self) -> bool {
        self.texture.is_none()
            && self.text.is_empty()
            && self.paint.is_empty()
            && self.drives.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudElement {
    Pause,
    ComboNumber,
    Combo,
    Score,
    Bar,
    Name,
    Level,
}

impl HudElement {
    pub const ALL: [Self; 7] = [
        Self::Pause,
        Self::ComboNumber,
        Self::Combo,
        Self::Score,
        Self::Bar,
        Self::Name,
        Self::Level,
    ];

    /// Its value of `attachUI`.
    pub fn name(self) -> &'static str {
        [
            "pause",
            "combonumber",
            "combo",
            "score",
            "bar",
            "name",
            "level",
        ][self as usize]
    }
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
        }
        self.notes_end = notes.iter().map(|note| note.end).reduce(f64::max);
        self.index = NoteIndex::new(&notes);
        self.notes = notes.into();
    }

    /// Sorted by start. A note's place here is its *slot*.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The slot of the note with that number in the file.
    pub fn slot_of(&self, index: u32) -> Option<usize> {
        self.notes.iter().position(|note| note.index == index)
    }

    #[inline]
    pub fn has_notes_left(&self, time: f64) -> bool {
        self.notes_end.is_some_and(|end| time <= end)
    }

    /// Visits, with its slot, each note that exists at the search's time and may match it.
    #[inline]
    pub fn search_notes(&self, search: &Search, mut visit: impl FnMut(usize, &Note)) {
        self.index.search(search, &mut |slots| {
            for (slot, note) in slots.clone().zip(&self.notes[slots.start..]) {
                if search.time <= note.end {
                    visit(slot, note);
                }
            }
        });
    }

    #[inline]
    pub fn floor(&self, time: f64) -> f64 {
        self.speed
            .iter()
            .fold(0.0, |sum, layer| sum + layer.floor(time))
    }

    #[inline]
    pub fn alpha_at(&self, time: f64) -> f64 {
        sum(&self.alpha, time)
    }

    pub fn speed_at(&self, time: f64) -> f64 {
        sum(&self.speed, time)
    }

    /// Visits the times and the place in the file of every event, track by track.
    pub fn for_each_track(
        &self,
        mut visit: impl FnMut(TrackKind, u32, &mut dyn Iterator<Item = Timing>),
    ) {
        fn timings<V: PartialEq>(track: &Track<V>) -> impl Iterator<Item = Timing> {
            track.events().iter().map(|e| Timing {
                start: e.start,
                end: e.end,
                origin: e.origin,
                changes: e.from != e.to,
            })
        }
        for (kind, track) in self.scalar_tracks() {
            visit(kind, track.layer, &mut timings(track));
        }
        for speed in &self.speed {
            visit(
                TrackKind::Speed,
                speed.track.layer,
                &mut timings(&speed.track),
            );
        }
        visit(TrackKind::Color, 0, &mut timings(&self.look.color));
        visit(TrackKind::Text, 0, &mut timings(&self.look.text));
    }

    /// Every track of single numbers, apart from speed.
    pub fn scalar_tracks(&self) -> impl Iterator<Item = (TrackKind, &Track<f32>)> {
        use TrackKind::*;
        let look = &self.look;
        let layered = [
            (X, &self.x),
            (Y, &self.y),
            (Rotation, &self.rotation),
            (Alpha, &self.alpha),
        ];
        let single = [
            (ScaleX, &look.scale_x),
            (ScaleY, &look.scale_y),
            (Incline, &self.incline),
            (Gif, &look.gif),
            (Paint, &look.paint),
        ];
        layered
            .into_iter()
            .flat_map(|(kind, layers)| layers.iter().map(move |track| (kind, track)))
            .chain(single)
    }
}

/// An event without its values.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub start: f64,
    pub end: f64,
    pub origin: u32,
    pub changes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackKind {
    X,
    Y,
    Rotation,
    Alpha,
    Speed,
    ScaleX,
    ScaleY,
    Incline,
    Color,
    Text,
    Gif,
    Paint,
}

impl TrackKind {
    /// Whether a line has one such track in each layer, or one in all.
    pub fn is_layered(self) -> bool {
        matches!(
            self,
            Self::X | Self::Y | Self::Rotation | Self::Alpha | Self::Speed
        )
    }
}
