//! A note as the file describes it, with its times in seconds.

use super::Rgb;

/// The kinds are listed in drawing order, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoteKind {
    Hold,
    Drag,
    Tap,
    Flick,
}

impl NoteKind {
    /// From RPE's and PEC's numbering.
    pub fn numbered(number: f64) -> Option<Self> {
        match number {
            1.0 => Some(Self::Tap),
            2.0 => Some(Self::Hold),
            3.0 => Some(Self::Flick),
            4.0 => Some(Self::Drag),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Drag => "drag",
            Self::Tap => "tap",
            Self::Flick => "flick",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub start: f64,
    /// It equals `start`, except on a hold.
    pub end: f64,
    /// The last time at which it exists. It is set when the note joins its line.
    pub last_moment: f64,
    /// The line's floor at `start`, plus `y_offset`. It is set when the note joins its line.
    pub floor: f64,
    /// The line's floor at `end`, plus `y_offset`.
    pub tail_floor: f64,
    /// A hold of an official chart is this many stage units long for each second that remains,
    /// whatever its line does.
    pub length_rate: Option<f32>,
    pub x: f32,
    pub y_offset: f32,
    pub speed: f32,
    pub size: f32,
    /// It runs from 0 to 1.
    pub opacity: f32,
    /// It shows from this many seconds before `start`.
    pub visible_time: f32,
    /// Its number among its line's notes, in file order.
    pub index: u32,
    /// Where the file has it: the index in its list, or the row of a PEC file.
    pub origin: u32,
    /// An index into the line's `hit_sounds`.
    pub hit_sound: Option<u16>,
    /// Whether the file names that sound by a key which Phira does not read.
    pub is_sound_unknown_to_phira: bool,
    pub tint: Rgb,
    pub hit_tint: Option<Rgb>,
    pub kind: NoteKind,
    pub above: bool,
    pub fake: bool,
    /// Whether another note starts in the same microsecond.
    pub simultaneous: bool,
}

/// A note's signed distances from its line, before speed and controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distances {
    pub head: f64,
    pub tail: f64,
}

impl Note {
    pub const ALWAYS_VISIBLE: f32 = 999_999.0;

    /// A note with RPE's defaults. Only a hold takes `end`, and never ends before it starts.
    pub fn new(kind: NoteKind, start: f64, end: f64, index: u32) -> Self {
        Self {
            start,
            end: if kind == NoteKind::Hold {
                end.max(start)
            } else {
                start
            },
            last_moment: start,
            floor: 0.0,
            tail_floor: 0.0,
            length_rate: None,
            x: 0.0,
            y_offset: 0.0,
            speed: 1.0,
            size: 1.0,
            opacity: 1.0,
            visible_time: Self::ALWAYS_VISIBLE,
            index,
            origin: index,
            hit_sound: None,
            is_sound_unknown_to_phira: false,
            tint: [255; 3],
            hit_tint: None,
            kind,
            above: true,
            fake: false,
            simultaneous: false,
        }
    }

    pub fn is_hold(&self) -> bool {
        self.kind == NoteKind::Hold
    }

    /// Its own speed, negated if it is below its line.
    #[inline]
    pub fn signed_speed(&self) -> f64 {
        f64::from(if self.above { self.speed } else { -self.speed })
    }

    #[inline]
    pub fn distances(&self, time: f64, line_floor: f64) -> Distances {
        // A hold that has started rests on the line.
        let head = if self.is_hold() && time >= self.start {
            self.y_offset.into()
        } else {
            self.floor - line_floor
        };
        let tail = match self.length_rate {
            Some(rate) => head + f64::from(rate) * (self.end - self.start.max(time)),
            None => self.tail_floor - line_floor,
        };
        Distances { head, tail }
    }
}
