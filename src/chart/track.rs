//! One list of events, sorted and in seconds.

use super::buckets::Buckets;
use super::{Blend, Curve, CustomEasing, Easing, EventShape};

#[derive(Clone, Debug, PartialEq)]
pub struct Event<V> {
    pub start: f64,
    /// It may lie before `start`. The event then gives `to` from its start on.
    pub end: f64,
    pub from: V,
    pub to: V,
    /// Where the file has it: the index in its list, or the row of a PEC file.
    pub origin: u32,
    /// A curve's code, or [`FIRST_STORED_EASING`] plus an index into the track's `easings`, or
    /// [`FIRST_SHAPE`] plus one into its `shapes`.
    /// Storing only a number keeps a scalar event at 32 bytes.
    easing: u32,
}

const LINEAR_EASING: u32 = Curve::LINEAR.code() as u32;
const FIRST_STORED_EASING: u32 = u8::MAX as u32 + 1;
const FIRST_SHAPE: u32 = 1 << 31;
/// Added to the `origin` of a trajectory that stands in a track of y or rotation, since the file
/// has it among the x events.
pub const JOINED_FROM_X: u32 = 1 << 31;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track<V> {
    events: Box<[Event<V>]>,
    buckets: Buckets,
    /// The easings that are not simply a whole curve.
    easings: Box<[Easing]>,
    shapes: Box<[EventShape]>,
    /// The value before the first event.
    pub before: V,
    /// Which entry of `eventLayers` it came from.
    pub layer: u32,
}

/// An event as a reader hands it to a [`TrackBuilder`]. The fields are those of [`Event`].
pub struct NewEvent<V> {
    pub start: f64,
    pub end: f64,
    pub from: V,
    pub to: V,
    pub easing: Easing,
    pub origin: u32,
}

/// When the first event's starting value also applies before that event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReachBack {
    Always,
    /// Only if the event starts at or before chart time 0.
    IfStartedByZero,
    Never,
}

pub struct TrackBuilder<V> {
    events: Vec<Event<V>>,
    easings: Vec<Easing>,
    shapes: Vec<EventShape>,
}

impl<V: Clone> TrackBuilder<V> {
    pub fn with_capacity(events: usize) -> Self {
        Self {
            events: Vec::with_capacity(events),
            easings: Vec::new(),
            shapes: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, event: NewEvent<V>) {
        let easing = match event.easing {
            Easing::Whole(curve) => curve.code().into(),
            Easing::Slice { .. } | Easing::Bezier { .. } | Easing::PhiraBezier(_) => {
                self.easings.push(event.easing);
                FIRST_STORED_EASING + self.easings.len() as u32 - 1
            }
        };
        self.events.push(Event {
            // Adding 0 turns -0 into 0, which would otherwise sort before it.
            start: event.start + 0.0,
            end: event.end,
            from: event.from,
            to: event.to,
            origin: event.origin,
            easing,
        });
    }

    /// Adds an event that follows `shape` in place of its easing.
    pub fn push_shaped(&mut self, event: NewEvent<V>, shape: EventShape) {
        self.push(event);
        let last = self.events.len() - 1;
        self.events[last].easing = FIRST_SHAPE + self.shapes.len() as u32;
        self.shapes.push(shape);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Before its first event the track gives `default`, unless that event reaches back.
    pub fn finish(mut self, layer: u32, default: V, reach_back: ReachBack) -> Track<V>
    where
        V: Blend,
    {
        // Trajectories are pushed last, so only their origins tell which wins a tie.
        if !self.shapes.is_empty() {
            self.events.sort_by_key(|event| event.origin);
        }
        if !self.events.is_sorted_by(|a, b| a.start <= b.start) {
            self.events.sort_by(|a, b| a.start.total_cmp(&b.start));
        }
        let mut track = self.finish_with(layer, default);
        if let Some(first) = track.events.first()
            && (reach_back == ReachBack::Always
                || (reach_back == ReachBack::IfStartedByZero && first.start <= 0.0))
        {
            track.before = match track.shape(first) {
                Some(shape) => first.from.blend(&first.to, shape.at(0.0)),
                None => first.from.clone(),
            };
        }
        track
    }

    /// The events must have been pushed in the order of their starts.
    pub fn finish_with(self, layer: u32, before: V) -> Track<V> {
        Track {
            buckets: Buckets::new(&self.events, |event| event.start),
            events: self.events.into(),
            easings: self.easings.into(),
            shapes: self.shapes.into(),
            before,
            layer,
        }
    }
}

impl<V> Event<V> {
    /// The fraction of the event that has passed, if `time` is before its end.
    #[inline]
    pub fn elapsed(&self, time: f64) -> Option<f64> {
        if time < self.end {
            Some((time - self.start) / (self.end - self.start))
        } else {
            None
        }
    }
}

impl<V> Track<V> {
    pub fn constant(value: V) -> Self {
        Self {
            events: Box::default(),
            buckets: Buckets::default(),
            easings: Box::default(),
            shapes: Box::default(),
            before: value,
            layer: 0,
        }
    }

    /// Gives each of Phira's Béziers the points that `replace` returns for its own.
    pub fn replace_beziers(&mut self, replace: impl Fn([f32; 4]) -> [f32; 4]) {
        for easing in &mut self.easings {
            if let Easing::PhiraBezier(bezier) = easing {
                bezier.points = replace(bezier.points);
            }
        }
    }

    pub fn events(&self) -> &[Event<V>] {
        &self.events
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The index of the event in force, which is the last that starts at or before `time`.
    #[inline(always)]
    pub fn position(&self, time: f64) -> Option<usize> {
        let candidates = self.buckets.around(time, self.events.len());
        let earlier = candidates.start;
        let started = self.events[candidates].partition_point(|event| event.start <= time);
        (earlier + started).checked_sub(1)
    }

    /// The last event that starts at or before `time`.
    #[inline(always)]
    pub fn in_force(&self, time: f64) -> Option<&Event<V>> {
        self.position(time).map(|position| &self.events[position])
    }

    /// It is linear for an event that has a [`Self::shape`].
    pub fn easing(&self, event: &Event<V>) -> Easing {
        match event.easing {
            FIRST_SHAPE.. => Easing::LINEAR,
            FIRST_STORED_EASING.. => self.easings[(event.easing - FIRST_STORED_EASING) as usize],
            code => Easing::Whole(Curve::from_code(code as u8)),
        }
    }

    #[inline]
    pub fn shape(&self, event: &Event<V>) -> Option<&EventShape> {
        let index = event.easing.checked_sub(FIRST_SHAPE)?;
        Some(&self.shapes[index as usize])
    }

    #[inline]
    pub fn custom_easing(&self, event: &Event<V>) -> Option<&CustomEasing> {
        match self.shape(event)? {
            EventShape::Custom(easing) => Some(easing),
            EventShape::Trajectory(..) => None,
        }
    }

    /// The name of the event's easing or shape.
    pub fn easing_name(&self, event: &Event<V>) -> &'static str {
        match self.shape(event) {
            Some(shape) => shape.name(),
            None => self.easing(event).name(),
        }
    }

    /// The values with which the event starts and ends. With a shape they are not `from` and `to`.
    pub fn end_values(&self, event: &Event<V>) -> [V; 2]
    where
        V: Blend,
    {
        match self.shape(event) {
            Some(shape) => [0.0, 1.0].map(|elapsed| event.from.blend(&event.to, shape.at(elapsed))),
            None => [event.from.clone(), event.to.clone()],
        }
    }

    /// The eased progress of the event in force. It is `None` once the event simply gives `to`.
    #[inline]
    pub fn progress(&self, event: &Event<V>, time: f64) -> Option<f64> {
        if let Some(shape) = self.shape(event) {
            return Some(shape.at(event.elapsed(time).unwrap_or(1.0)));
        }
        let elapsed = event.elapsed(time)?;
        if event.easing == LINEAR_EASING {
            return Some(elapsed);
        }
        Some(self.easing(event).at(elapsed))
    }
}

impl Track<f32> {
    #[inline(always)]
    pub fn value(&self, time: f64) -> f64 {
        let Some(event) = self.in_force(time) else {
            return self.before.into();
        };
        self.value_of(event, time)
    }

    /// `event` must be the one in force.
    #[inline(always)]
    pub fn value_of(&self, event: &Event<f32>, time: f64) -> f64 {
        let from = f64::from(event.from);
        let to = f64::from(event.to);
        if from == to {
            return to;
        }
        self.progress(event, time)
            .map_or(to, |progress| from + (to - from) * progress)
    }
}

impl<const N: usize> Track<[f32; N]> {
    pub fn value(&self, time: f64) -> [f32; N] {
        let Some(event) = self.in_force(time) else {
            return self.before;
        };
        let Some(progress) = self.progress(event, time) else {
            return event.to;
        };
        event.from.blend(&event.to, progress)
    }
}
