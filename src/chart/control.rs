//! Controls: keys over a note's distance from its line.

use super::{Curve, Easing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlKey {
    pub distance: f64,
    pub value: f64,
    /// Shapes the run from the key before to this one.
    pub curve: Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// Sorted. Empty if the control is constant, as nearly all are.
    keys: Box<[ControlKey]>,
    /// The least and the greatest value.
    range: (f64, f64),
}

impl Control {
    pub fn new(mut keys: Vec<ControlKey>, neutral: f64) -> Self {
        if keys.len() < 2 || keys.iter().all(|key| key.value == keys[0].value) {
            return Self::constant(if keys.len() < 2 {
                neutral
            } else {
                keys[0].value
            });
        }
        keys.sort_by(|a, b| (a.distance + 0.0).total_cmp(&(b.distance + 0.0)));
        Self {
            range: range_over(&keys),
            keys: keys.into(),
        }
    }

    pub fn constant(value: f64) -> Self {
        Self {
            keys: Box::default(),
            range: (value, value),
        }
    }

    pub fn range(&self) -> (f64, f64) {
        self.range
    }

    pub fn is_always(&self, value: f64) -> bool {
        self.range == (value, value)
    }

    #[inline]
    pub fn at(&self, distance: f64) -> f64 {
        if self.keys.is_empty() {
            self.range.0
        } else {
            self.between_keys(distance)
        }
    }

    fn between_keys(&self, distance: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.distance <= distance);
        let lower = &self.keys[next.saturating_sub(1)];
        match self.keys.get(next) {
            Some(higher) if higher.value != lower.value => {
                let share = (distance - lower.distance) / (higher.distance - lower.distance);
                lower.value + (higher.value - lower.value) * higher.curve.value(share)
            }
            _ => lower.value,
        }
    }

    /// A lower bound of the value's magnitude over distances from `near` to `far`.
    pub fn least_magnitude(&self, near: f64, far: f64) -> f64 {
        /// Over more keys than this, the whole control's range is the cheaper bound.
        const FEW_KEYS: usize = 8;
        let first = self
            .keys
            .partition_point(|key| key.distance <= near)
            .saturating_sub(1);
        let after_last =
            (self.keys.partition_point(|key| key.distance <= far) + 1).min(self.keys.len());
        let keys = self
            .keys
            .get(first..after_last)
            .filter(|keys| (1..=FEW_KEYS).contains(&keys.len()));
        let (least, greatest) = keys.map_or(self.range, range_over);
        least.max(-greatest).max(0.0)
    }
}

fn range_over(keys: &[ControlKey]) -> (f64, f64) {
    keys.windows(2)
        .fold((keys[0].value, keys[0].value), |(least, greatest), pair| {
            let (low, high) = Easing::Whole(pair[1].curve).range();
            let [a, b] = [low, high].map(|g| pair[0].value + (pair[1].value - pair[0].value) * g);
            (least.min(a).min(b), greatest.max(a).max(b))
        })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    pub alpha: Control,
    pub size: Control,
    pub pos: Control,
    pub y: Control,
    pub skew: Control,
}

impl Default for Controls {
    fn default() -> Self {
        let one = || Control::constant(1.0);
        Self {
            alpha: one(),
            size: one(),
            pos: one(),
            y: one(),
            skew: Control::constant(0.0),
        }
    }
}
