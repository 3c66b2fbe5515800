//! RPE's controls, which change a note according to its distance from its line.

use super::{Curve, Easing, ValueRange};

/// No note is further from its line than this.
const FAR: f64 = 1e60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlKey {
    pub distance: f64,
    pub value: f64,
    /// The curve that leads from the key before to this one.
    pub curve: Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// There are none if the control is constant, as nearly all are.
    keys: Box<[ControlKey]>,
    /// The distance from which each key is in force, in rising order.
    takeovers: Box<[f64]>,
    range: ValueRange,
}

impl Control {
    /// With fewer than two keys, the control always gives `neutral`.
    pub fn new(mut keys: Vec<ControlKey>, neutral: f64) -> Self {
        if keys.len() < 2 {
            return Self::constant(neutral);
        }
        if keys.iter().all(|key| key.value == keys[0].value) {
            return Self::constant(keys[0].value);
        }
        // Adding 0 turns -0 into 0, which would otherwise sort before it.
        keys.sort_by(|a, b| (a.distance + 0.0).total_cmp(&(b.distance + 0.0)));
        // No curve leads to the first key. Without it, controls that play alike are equal.
        keys[0].curve = Curve::LINEAR;
        Self {
            range: range_over(&keys),
            takeovers: keys.iter().map(|key| key.distance).collect(),
            keys: keys.into(),
        }
    }

    /// Phira does not sort the keys, and runs the first curve on below the first key.
    pub fn in_phira(keys: Vec<ControlKey>) -> Self {
        let first_value = keys.first().map_or(1.0, |key| key.value);
        if keys.iter().all(|key| key.value == first_value) {
            return Self::constant(first_value);
        }
        let mut takeover = f64::NEG_INFINITY;
        let mut takeovers = vec![takeover];
        for key in &keys[1..] {
            takeover = takeover.max(key.distance);
            takeovers.push(takeover);
        }
        let mut range = range_over(&keys);
        include_run_on(&mut range, &keys, -FAR);
        Self {
            keys: keys.into(),
            takeovers: takeovers.into(),
            range,
        }
    }

    pub fn constant(value: f64) -> Self {
        Self {
            keys: Box::default(),
            takeovers: Box::default(),
            range: ValueRange::only(value),
        }
    }

    /// The range of its values over all distances.
    pub fn range(&self) -> ValueRange {
        self.range
    }

    pub fn is_always(&self, value: f64) -> bool {
        self.range == ValueRange::only(value)
    }

    #[inline]
    pub fn at(&self, distance: f64) -> f64 {
        if self.keys.is_empty() {
            self.range.min
        } else {
            self.interpolate(distance)
        }
    }

    fn interpolate(&self, distance: f64) -> f64 {
        let next = self.keys_up_to(distance);
        let lower = &self.keys[next.saturating_sub(1)];
        let Some(higher) = self.keys.get(next) else {
            return lower.value;
        };
        if higher.value == lower.value {
            return lower.value;
        }
        let fraction = (distance - lower.distance) / (higher.distance - lower.distance);
        lower.value + (higher.value - lower.value) * higher.curve.value(fraction)
    }

    /// The number of keys that have taken over at `distance`.
    #[inline]
    fn keys_up_to(&self, distance: f64) -> usize {
        self.takeovers.partition_point(|&from| from <= distance)
    }

    /// A lower bound of the value's magnitude over the distances from `near` to `far`.
    pub fn min_magnitude(&self, near: f64, far: f64) -> f64 {
        /// Over more keys than this, the range of the whole control is the cheaper bound.
        const MAX_KEYS: usize = 8;
        let first = self.keys_up_to(near).saturating_sub(1);
        let after_last = (self.keys_up_to(far) + 1).min(self.keys.len());
        if first < after_last && after_last - first <= MAX_KEYS {
            let mut range = range_over(&self.keys[first..after_last]);
            if self.takeovers[0] == f64::NEG_INFINITY {
                include_run_on(&mut range, &self.keys, near);
            }
            range.min_magnitude()
        } else {
            self.range.min_magnitude()
        }
    }
}

/// Widens `range` by the values that Phira's first curve gives from `distance` up to its first key.
fn include_run_on(range: &mut ValueRange, keys: &[ControlKey], distance: f64) {
    let [first, second] = [keys[0], keys[1]];
    let change = second.value - first.value;
    if distance >= first.distance || change == 0.0 {
        return;
    }
    let mut progress = ValueRange::ANY;
    if second.distance > first.distance {
        let fraction = (distance - first.distance) / (second.distance - first.distance);
        progress = second.curve.range_before_start(fraction);
    }
    range.include(first.value + change * progress.min);
    range.include(first.value + change * progress.max);
}

/// The range of the values from the first key to the last, with any overshoot of their curves.
fn range_over(keys: &[ControlKey]) -> ValueRange {
    let mut range = ValueRange::only(keys[0].value);
    for pair in keys.windows(2) {
        let from = pair[0].value;
        let change = pair[1].value - from;
        let progress = Easing::Whole(pair[1].curve).range();
        range.include(from + change * progress.min);
        range.include(from + change * progress.max);
    }
    range
}

/// A line's five controls, named as RPE names them.
#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    pub alpha: Control,
    pub size: Control,
    pub pos: Control,
    pub y: Control,
    pub skew: Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlKind {
    Alpha,
    Size,
    Pos,
    Y,
    Skew,
}

impl ControlKind {
    pub const ALL: [Self; 5] = [Self::Alpha, Self::Size, Self::Pos, Self::Y, Self::Skew];

    /// The name of a line's list of its keys.
    pub fn list_name(self) -> &'static str {
        match self {
            Self::Alpha => "alphaControl",
            Self::Size => "sizeControl",
            Self::Pos => "posControl",
            Self::Y => "yControl",
            Self::Skew => "skewControl",
        }
    }
}

impl Controls {
    pub fn of_kind(&self, kind: ControlKind) -> &Control {
        match kind {
            ControlKind::Alpha => &self.alpha,
            ControlKind::Size => &self.size,
            ControlKind::Pos => &self.pos,
            ControlKind::Y => &self.y,
            ControlKind::Skew => &self.skew,
        }
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            alpha: Control::constant(1.0),
            size: Control::constant(1.0),
            pos: Control::constant(1.0),
            y: Control::constant(1.0),
            skew: Control::constant(0.0),
        }
    }
}
