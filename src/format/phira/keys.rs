//! Turns Phira's keys, which it never sorts, into a sorted track.
//!
//! The key in force is the one before the first later key that is still to come. So a key takes
//! over at the latest time of all the keys up to it, and lasts until the time of the next.

use crate::chart::{Caption, Curve, Easing, NewEvent, Track, TrackBuilder};

/// At the very first moment a list's first key is in force, even if later ones are due. The pieces
/// start this many seconds after it.
pub const FIRST_MOMENT_SECONDS: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Key<V> {
    pub time: f64,
    pub value: V,
    /// How the value goes on to the next key's. With `None` it holds.
    pub easing: Option<Easing>,
    /// Where the file has it.
    pub origin: u32,
}

impl<V> Key<V> {
    pub fn holding(time: f64, value: V, origin: u32) -> Self {
        Self {
            time,
            value,
            easing: None,
            origin,
        }
    }

    pub fn eased(time: f64, value: V, easing: Easing, origin: u32) -> Self {
        Self {
            time,
            value,
            easing: Some(easing),
            origin,
        }
    }

    /// The progress toward a key at `next_time`. It runs on outside the two keys.
    fn progress(&self, next_time: f64, time: f64) -> f64 {
        match &self.easing {
            Some(easing) => easing.at((time - self.time) / (next_time - self.time)),
            None => 0.0,
        }
    }
}

/// An `easingType` that Phira does not know is linear.
pub fn curve_numbered(number: f64) -> Curve {
    if number > Curve::COUNT.into() {
        return Curve::LINEAR;
    }
    Curve::numbered(number).in_phira()
}

/// A value that keys can have.
pub trait KeyValue: Clone + PartialEq {
    fn toward(&self, next: &Self, progress: f64) -> Self;

    /// A value that looks the same but is not equal.
    fn nudged(&self) -> Self {
        self.clone()
    }
}

impl KeyValue for f32 {
    #[inline]
    fn toward(&self, next: &Self, progress: f64) -> Self {
        (f64::from(*self) + f64::from(next - self) * progress) as f32
    }

    fn nudged(&self) -> Self {
        self.next_up()
    }
}

impl<const N: usize> KeyValue for [f32; N] {
    fn toward(&self, next: &Self, progress: f64) -> Self {
        std::array::from_fn(|index| self[index].toward(&next[index], progress))
    }
}

impl KeyValue for Caption {
    fn toward(&self, next: &Self, progress: f64) -> Self {
        self.toward_in_phira(next, progress)
    }
}

/// Takes keys in the file's order.
pub struct KeyedTrack<V> {
    pieces: TrackBuilder<V>,
    /// The track stands still up to this time.
    first_time: f64,
    /// The value at `first_time`, once there are two keys.
    first_value: Option<V>,
    latest_key: Option<Key<V>>,
    /// When the latest key takes over.
    takeover: f64,
    /// The value that the pieces so far end with.
    held: Option<V>,
}

impl<V: KeyValue> KeyedTrack<V> {
    /// A track that stands still up to chart time 0.
    pub fn with_capacity(pieces: usize) -> Self {
        Self::starting_at(0.0, pieces)
    }

    pub fn starting_at(first_time: f64, pieces: usize) -> Self {
        Self {
            pieces: TrackBuilder::with_capacity(pieces),
            first_time,
            first_value: None,
            latest_key: None,
            takeover: first_time,
            held: None,
        }
    }

    pub fn latest_key(&self) -> Option<&Key<V>> {
        self.latest_key.as_ref()
    }

    #[inline]
    pub fn push(&mut self, next: Key<V>) {
        if let Some(key) = self.latest_key.take() {
            if self.first_value.is_none() {
                let progress = key.progress(next.time, self.first_time);
                self.first_value = Some(key.value.toward(&next.value, progress));
            }
            if next.time > self.takeover {
                self.add_piece(key, &next);
                self.takeover = next.time;
            }
        }
        self.latest_key = Some(next);
    }

    #[inline]
    fn add_piece(&mut self, key: Key<V>, next: &Key<V>) {
        let length = next.time - key.time;
        // Before a first key of no length, the progress is the same infinity or NaN throughout.
        let easing = if length == 0.0 { None } else { key.easing };
        let Some(mut easing) = easing else {
            let progress = key.progress(next.time, self.takeover);
            self.hold(key.value.toward(&next.value, progress), key.origin);
            return;
        };
        let mut to = next.value.clone();
        if self.takeover != key.time {
            easing = easing.starting_from((self.takeover - key.time) / length);
        }
        // A track does not work out the progress between equal values, but Phira does, and 0 times
        // NaN is NaN.
        if key.value == to && !easing.at(0.0).is_finite() {
            to = to.nudged();
        }
        self.held = Some(to.clone());
        self.pieces.push(NewEvent {
            start: self.piece_start().min(next.time),
            end: next.time,
            from: key.value,
            to,
            easing,
            origin: key.origin,
        });
    }

    #[inline]
    fn hold(&mut self, value: V, origin: u32) {
        if self.held.as_ref() == Some(&value) {
            return;
        }
        self.held = Some(value.clone());
        self.pieces.push(NewEvent {
            start: self.piece_start(),
            end: self.piece_start(),
            from: value.clone(),
            to: value,
            easing: Easing::LINEAR,
            origin,
        });
    }

    #[inline]
    fn piece_start(&self) -> f64 {
        self.takeover.max(self.first_time + FIRST_MOMENT_SECONDS)
    }

    /// Returns `None` if there was no key.
    pub fn finish(mut self, layer: u32) -> Option<Track<V>> {
        let last = self.latest_key.take()?;
        self.hold(last.value.clone(), last.origin);
        let before = self.first_value.unwrap_or(last.value);
        Some(self.pieces.finish_with(layer, before))
    }
}
