//! One list of events, sorted and in seconds.

use super::buckets::Buckets;
use super::{Curve, Easing};

#[derive(Clone, Debug, PartialEq)]
pub struct Event<V> {
    pub start: f64,
    /// May lie before `start`; the event then gives `to` from its start on.
    pub end: f64,
    pub from: V,
    pub to: V,
    /// Where the file has it: the index in its list, or the row of a PEC file.
    pub origin: u32,
    /// A curve's number, or past those a place in the track's `easings`. This keeps a scalar event at 32 bytes.
    easing: u32,
}

const FIRST_CUSTOM_EASING: u32 = Curve::COUNT as u32 + 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track<V> {
    events: Box<[Event<V>]>,
    buckets: Buckets,
    easings: Box<[Easing]>,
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
}

pub struct TrackBuilder<V> {
    events: Vec<Event<V>>,
    easings: Vec<Easing>,
}

impl<V: Clone> TrackBuilder<V> {
    pub fn with_capacity(events: usize) -> Self {
        Self {
            events: Vec::with_capacity(events),
            easings: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, event: NewEvent<V>) {
        let NewEvent {
            start,
            end,
            from,
            to,
            easing,
            origin,
        } = event;
        let easing = match easing {
            Easing::Whole(curve) => curve.number().into(),
            custom => {
                self.easings.push(custom);
                FIRST_CUSTOM_EASING + self.easings.len() as u32 - 1
            }
        };
        // Adding 0 turns -0 into 0, which would otherwise sort before it.
        self.events.push(Event {
            start: start + 0.0,
            end,
            from,
            to,
            origin,
            easing,
        });
    }

    /// Before its first event the track gives `default`, unless that event reaches back.
    pub fn finish(mut self, layer: u32, default: V, reach_back: ReachBack) -> Track<V> {
        if !self.events.is_sorted_by(|a, b| a.start <= b.start) {
            self.events.sort_by(|a, b| a.start.total_cmp(&b.start));
        }
        let before = self
            .events
            .first()
            .filter(|first| reach_back == ReachBack::Always || first.start <= 0.0)
            .map_or(default, |e| e.from.clone());
        Track {
            buckets: Buckets::new(&self.events, |event| event.start),
            events: self.events.into(),
            easings: self.easings.into(),
            before,
            layer,
        }
    }
}

impl<V> Event<V> {
    /// The share of the event that has passed, if `time` is before its end.
    #[inline]
    pub fn elapsed(&self, time: f64) -> Option<f64> {
        (time < self.end).then(|| (time - self.start) / (self.end - self.start))
    }
}

impl<V> Track<V> {
    pub fn constant(value: V) -> Self {
        Self {
            events: Box::default(),
            buckets: Buckets::default(),
            easings: Box::default(),
            before: value,
            layer: 0,
        }
    }

    pub fn events(&self) -> &[Event<V>] {
        &self.events
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The place of the event in force: the last that starts at or before `time`.
    #[inline(always)]
    pub fn position(&self, time: f64) -> Option<usize> {
        let near = self.buckets.around(time, self.events.len());
        (near.start + self.events[near].partition_point(|event| event.start <= time)).checked_sub(1)
    }

    #[inline(always)]
    pub fn in_force(&self, time: f64) -> Option<&Event<V>> {
        self.position(time).map(|position| &self.events[position])
    }

    pub fn easing(&self, event: &Event<V>) -> Easing {
        match event.easing.checked_sub(FIRST_CUSTOM_EASING) {
            Some(custom) => self.easings[custom as usize],
            None => Easing::Whole(Curve::from_valid(event.easing as u8)),
        }
    }

    /// The eased progress of the event in force, if `time` is before its end.
    #[inline]
    pub fn progress(&self, event: &Event<V>, time: f64) -> Option<f64> {
        let elapsed = event.elapsed(time)?;
        Some(if event.easing == 1 {
            elapsed
        } else {
            self.easing(event).at(elapsed)
        })
    }

    /// Each event with the time at which it stops changing: its end, or the next one's start.
    pub fn spans(&self) -> impl Iterator<Item = (&Event<V>, f64)> {
        let next_starts = self
            .events
            .iter()
            .skip(1)
            .map(|next| next.start)
            .chain([f64::INFINITY]);
        self.events
            .iter()
            .zip(next_starts)
            .map(|(event, next)| (event, event.end.clamp(event.start, next)))
    }
}

impl Track<f32> {
    #[inline(always)]
    pub fn value(&self, time: f64) -> f64 {
        let Some(event) = self.in_force(time) else {
            return self.before.into();
        };
        let (from, to) = (f64::from(event.from), f64::from(event.to));
        if from == to {
            to
        } else {
            self.progress(event, time)
                .map_or(to, |g| from + (to - from) * g)
        }
    }
}

impl<const N: usize> Track<[f32; N]> {
    pub fn value(&self, time: f64) -> [f32; N] {
        let Some(event) = self.in_force(time) else {
            return self.before;
        };
        let blend = |g: f64| {
            std::array::from_fn(|i| event.from[i] + (event.to[i] - event.from[i]) * g as f32)
        };
        self.progress(event, time).map_or(event.to, blend)
    }
}

/// A value over time that can be cut into monotonic pieces, so that its zero crossings can be found exactly.
pub trait Signal {
    fn at(&self, time: f64) -> f64;
    fn layer(&self) -> u32;
    /// False only if the value is never below 0.
    fn may_be_negative(&self) -> bool;
    /// Adds times between which the value is monotonic.
    fn add_cuts(&self, cuts: &mut Vec<f64>);
}

impl<V: Copy + Into<f64>> Track<V> {
    pub(super) fn eases_below_zero(&self) -> bool {
        self.before.into() < 0.0
            || self.events.iter().any(|event| {
                let (from, to) = (event.from.into(), event.to.into());
                let (least, greatest) = if from == to {
                    (0.0, 1.0)
                } else {
                    self.easing(event).range()
                };
                (from + (to - from) * least).min(from + (to - from) * greatest) < 0.0
            })
    }

    pub(super) fn add_easing_cuts(&self, cuts: &mut Vec<f64>) {
        for (event, until) in self.spans() {
            cuts.extend([event.start, until]);
            if event.from.into() != event.to.into() {
                self.easing(event)
                    .for_each_turn(|u| cuts.push(event.start + (event.end - event.start) * u));
            }
        }
    }
}

impl Signal for Track<f32> {
    #[inline]
    fn at(&self, time: f64) -> f64 {
        self.value(time)
    }

    fn layer(&self) -> u32 {
        self.layer
    }

    fn may_be_negative(&self) -> bool {
        self.eases_below_zero()
    }

    fn add_cuts(&self, cuts: &mut Vec<f64>) {
        self.add_easing_cuts(cuts);
    }
}

/// The sum of a quantity's layers.
#[inline]
pub fn sum<S: Signal>(layers: &[S], time: f64) -> f64 {
    layers.iter().fold(0.0, |sum, layer| sum + layer.at(time))
}
