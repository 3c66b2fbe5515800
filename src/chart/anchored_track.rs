//! An area's scale or rotation, whose events also move its centre about their anchors.
//!
//! The centre depends on every earlier event. Their steps are composed while loading, so that a
//! frame costs the same however many there were.

use glam::{DMat2, DVec2};

use super::Track;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnchoredKind {
    ScaleX,
    ScaleY,
    Rotation,
}

/// What one event does to the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pivot {
    pub anchor: DVec2,
    /// The value that its step starts from.
    pub first: f64,
    /// The value that its step ends at, once a later event is in force.
    pub last: f64,
}

/// It takes a point to `linear * point + anchors * stretch`, where `stretch` is what the screen
/// multiplies the anchors by.
#[derive(Clone, Copy, Debug, PartialEq)]
struct History {
    linear: DMat2,
    anchors: DMat2,
}

impl History {
    fn then(self, step: DMat2, anchor: DVec2) -> Self {
        Self {
            linear: step * self.linear,
            anchors: step * self.anchors + (DMat2::IDENTITY - step) * DMat2::from_diagonal(anchor),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AnchoredTrack {
    kind: AnchoredKind,
    track: Track<f32>,
    /// For each event, its pivot and what the events before it did.
    steps: Box<[(Pivot, History)]>,
}

impl AnchoredKind {
    /// The value that leaves an area as it is.
    pub fn neutral(self) -> f32 {
        if self == Self::Rotation { 0.0 } else { 1.0 }
    }

    #[inline]
    fn step(self, from: f64, to: f64) -> DMat2 {
        let factor = if from == 0.0 { 1.0 } else { to / from };
        match self {
            Self::ScaleX => DMat2::from_diagonal(DVec2::new(factor, 1.0)),
            Self::ScaleY => DMat2::from_diagonal(DVec2::new(1.0, factor)),
            Self::Rotation => DMat2::from_angle((from - to).to_radians()),
        }
    }
}

impl AnchoredTrack {
    /// `pivot_of` is given an event's origin. Neighbours of one origin are parts of one event.
    pub fn new(kind: AnchoredKind, track: Track<f32>, pivot_of: impl Fn(u32) -> Pivot) -> Self {
        let mut steps = Vec::with_capacity(track.events().len());
        let mut history = History {
            linear: DMat2::IDENTITY,
            anchors: DMat2::ZERO,
        };
        let mut previous: Option<Pivot> = None;
        for parts in track.events().chunk_by(|a, b| a.origin == b.origin) {
            let pivot = pivot_of(parts[0].origin);
            if let Some(Pivot {
                anchor,
                first,
                last,
            }) = previous
            {
                history = history
                    .then(kind.step(first, last), anchor)
                    .then(kind.step(last, pivot.first), anchor);
            }
            steps.extend(std::iter::repeat_n((pivot, history), parts.len()));
            previous = Some(pivot);
        }
        Self {
            kind,
            track,
            steps: steps.into(),
        }
    }

    /// Moves `centre` as the events up to `time` have, and returns the value at that time.
    #[inline]
    pub fn apply(&self, time: f64, centre: &mut DVec2, stretch: DVec2) -> f64 {
        let Some(position) = self.track.position(time) else {
            return self.track.before.into();
        };
        let value = self.track.value_of(&self.track.events()[position], time);
        let (pivot, history) = &self.steps[position];
        *centre = history.linear * *centre + history.anchors * stretch;
        if value != pivot.first {
            let anchor = pivot.anchor * stretch;
            *centre = anchor + self.kind.step(pivot.first, value) * (*centre - anchor);
        }
        value
    }
}
