//! Block areas: rectangles that swallow touches while they are active.

use std::f64::consts::PI;

use glam::DVec2;

use super::{AnchoredTrack, Track};
use crate::time::Span;

/// How long an area is ready before it becomes active, unless its file says otherwise.
pub const READY_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AreaState {
    Disabled,
    /// It holds the share of the ready time that has passed.
    Ready(f64),
    Active,
}

impl AreaState {
    /// The name that `state` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
            Self::Ready(_) => "ready",
            Self::Active => "active",
        }
    }

    /// How active it looks, from 0 to 1. A ready area blinks three times.
    pub fn mix(self) -> f64 {
        match self {
            Self::Disabled => 0.0,
            Self::Ready(share) => (1.0 + (6.0 * PI * share).cos()) / 2.0,
            Self::Active => 1.0,
        }
    }

    /// The state of an area that is not active, and next becomes so in `wait` seconds.
    pub(super) fn waiting(wait: f64, ready_seconds: f64) -> Self {
        if wait <= ready_seconds {
            Self::Ready(1.0 - wait / ready_seconds)
        } else {
            Self::Disabled
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActiveInterval {
    pub span: Span,
    pub ready_seconds: f64,
}

/// When an area exists and is active. Each span includes its start and not its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub exists: Span,
    /// They are sorted and apart, and lie within `exists`.
    intervals: Vec<ActiveInterval>,
}

impl Schedule {
    pub fn new(exists: Span, mut given: Vec<ActiveInterval>) -> Self {
        for interval in &mut given {
            let Span { from, to } = interval.span;
            interval.span = Span::new(from.max(exists.from), to.min(exists.to));
        }
        // One of no length is never active, but it still has its ready time.
        given.retain(|interval| interval.span.from <= interval.span.to);
        given.sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
        let mut intervals: Vec<ActiveInterval> = Vec::new();
        for next in given {
            match intervals.last_mut() {
                Some(last) if next.span.from <= last.span.to => {
                    last.span.to = last.span.to.max(next.span.to);
                }
                _ => intervals.push(next),
            }
        }
        Self { exists, intervals }
    }

    /// The interval that is running at `time`, or else the next one.
    pub fn interval_at(&self, time: f64) -> Option<&ActiveInterval> {
        let ended = self
            .intervals
            .partition_point(|interval| interval.span.to <= time);
        self.intervals.get(ended)
    }

    /// The area must exist at `time`.
    #[inline]
    pub fn state(&self, time: f64) -> AreaState {
        match self.interval_at(time) {
            None => AreaState::Disabled,
            Some(interval) if interval.span.from <= time => AreaState::Active,
            Some(next) => AreaState::waiting(next.span.from - time, next.ready_seconds),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// Its place in `blockAreaList`.
    pub index: u32,
    pub name: String,
    /// Each layer is masked on its own, and a higher one lies in front.
    pub layer: u8,
    /// An inverted area flips what the others of its layer cover.
    pub is_inverted: bool,
    pub schedule: Schedule,
    /// The rectangle before any event moves it.
    pub centre: DVec2,
    pub size: DVec2,
    /// Before their first events they give `centre`.
    pub move_x: Track<f32>,
    pub move_y: Track<f32>,
    pub scale_x: AnchoredTrack,
    pub scale_y: AnchoredTrack,
    /// In degrees, clockwise.
    pub rotation: AnchoredTrack,
    /// On a screen that is not 3:2, the game stretches every point before it turns any. Next
    /// stretches only the result.
    pub is_stretched_first: bool,
}

/// A rectangle on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub centre: DVec2,
    /// Neither side is negative.
    pub size: DVec2,
    /// In degrees, clockwise.
    pub rotation: f64,
    /// The unit vector along its width.
    pub right: DVec2,
}

impl Area {
    /// `y_scale` is how much the screen stretches heights.
    #[inline]
    pub fn rectangle(&self, time: f64, y_scale: f64) -> Rectangle {
        let stretch = DVec2::new(1.0, y_scale);
        let (first, last) = if self.is_stretched_first {
            (stretch, DVec2::ONE)
        } else {
            (DVec2::ONE, stretch)
        };
        let mut centre = self.centre * first;
        let scale_x = self.scale_x.apply(time, &mut centre, first);
        let scale_y = self.scale_y.apply(time, &mut centre, first);
        let rotation = self.rotation.apply(time, &mut centre, first);
        let moved = DVec2::new(self.move_x.value(time), self.move_y.value(time)) - self.centre;
        Rectangle {
            centre: centre * last + moved * stretch,
            size: (self.size * DVec2::new(scale_x, scale_y) * stretch).abs(),
            rotation,
            right: if rotation == 0.0 {
                DVec2::X
            } else {
                DVec2::from_angle(-rotation.to_radians())
            },
        }
    }
}

/// A chart's areas, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Areas {
    all: Vec<Area>,
    /// When each exists. They are kept apart, so that a frame reads no area that is absent.
    spans: Vec<Span>,
}

impl Areas {
    pub fn new(all: Vec<Area>) -> Self {
        let spans = all.iter().map(|area| area.schedule.exists).collect();
        Self { all, spans }
    }

    pub fn all(&self) -> &[Area] {
        &self.all
    }

    #[inline]
    pub fn existing(&self, time: f64) -> impl Iterator<Item = &Area> {
        let pairs = self.spans.iter().zip(&self.all);
        pairs.filter_map(move |(span, area)| (span.from <= time && time < span.to).then_some(area))
    }
}
