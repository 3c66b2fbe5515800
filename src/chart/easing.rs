//! How an event's progress is shaped: by a curve, a slice of one, or a cubic Bézier.
//!
//! An easing takes `elapsed`, the fraction of the event's time that has passed, and gives the
//! progress, which is 0 at the event's first value and 1 at its last.

use super::{Curve, ValueRange};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Easing {
    Whole(Curve),
    /// A part of a curve, rescaled so that it rises from 0 to 1.
    Slice {
        curve: Curve,
        /// The curve's `x` at which the slice starts.
        left: f64,
        /// It is negative if the slice runs backward.
        width: f64,
        /// The curve's value at `left`.
        base: f64,
        /// How much the curve's value changes over the slice.
        rise: f64,
    },
    /// The two control points of CSS's `cubic-bezier`.
    Bezier {
        x: [f64; 2],
        y: [f64; 2],
    },
}

impl Easing {
    pub const LINEAR: Self = Self::Whole(Curve::LINEAR);

    /// The part of `curve` between RPE's `easingLeft` and `easingRight`.
    #[inline]
    pub fn between(curve: Curve, left: f64, right: f64) -> Self {
        let left = left.clamp(0.0, 1.0);
        let right = right.clamp(0.0, 1.0);
        if curve == Curve::LINEAR || (left == 0.0 && right == 1.0) {
            return Self::Whole(curve);
        }
        let base = curve.value(left);
        let rise = curve.value(right) - base;
        if rise.abs() < 1e-12 {
            return Self::LINEAR;
        }
        Self::Slice {
            curve,
            left,
            width: right - left,
            base,
            rise,
        }
    }

    /// From RPE's `bezierPoints`.
    pub fn bezier(points: [f64; 4]) -> Self {
        let [x1, y1, x2, y2] = points;
        Self::Bezier {
            x: [x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0)],
            y: [y1, y2],
        }
    }

    /// The progress at `elapsed`, which runs from 0 to 1.
    pub fn at(&self, elapsed: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.value(elapsed),
            Self::Slice {
                curve,
                left,
                width,
                base,
                rise,
            } => (curve.value(left + width * elapsed) - base) / rise,
            Self::Bezier { x, y } => bezier_value(y, bezier_parameter_at(x, elapsed)),
        }
    }

    /// The derivative of [`Self::at`]. Only speed events need it, and they treat a Bézier as
    /// linear.
    pub(super) fn slope(&self, elapsed: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.slope(elapsed),
            Self::Slice {
                curve,
                left,
                width,
                rise,
                ..
            } => curve.slope(left + width * elapsed) * width / rise,
            Self::Bezier { .. } => 1.0,
        }
    }

    /// The integral of [`Self::at`] from 0 to `elapsed`. Only speed events need it, and they treat
    /// a Bézier as linear.
    pub(super) fn area(&self, elapsed: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.area(elapsed),
            Self::Slice {
                curve,
                left,
                width,
                base,
                rise,
            } => {
                // On so thin a slice, the difference of two areas would lose all its digits.
                // Simpson's rule does not.
                if width.abs() < 1e-3 {
                    return elapsed * (4.0 * self.at(elapsed / 2.0) + self.at(elapsed)) / 6.0;
                }
                let under_curve = curve.area(left + width * elapsed) - curve.area(left);
                (under_curve / width - base * elapsed) / rise
            }
            Self::Bezier { .. } => elapsed * elapsed / 2.0,
        }
    }

    /// Visits, in no particular order, each `elapsed` at which the easing changes direction.
    pub fn for_each_turning_point(&self, mut visit: impl FnMut(f64)) {
        match *self {
            Self::Whole(curve) => {
                for &point in curve.turning_points() {
                    visit(point);
                }
            }
            Self::Slice {
                curve, left, width, ..
            } => {
                for point in curve.turning_points() {
                    let elapsed = (point - left) / width;
                    if 0.0 < elapsed && elapsed < 1.0 {
                        visit(elapsed);
                    }
                }
            }
            Self::Bezier { x, y } => {
                for parameter in bezier_slope_roots(y) {
                    if 0.0 < parameter && parameter < 1.0 {
                        visit(bezier_value(x, parameter));
                    }
                }
            }
        }
    }

    /// The range of the progress. Back, Elastic and Béziers can go below 0 and above 1.
    pub fn range(&self) -> ValueRange {
        let mut range = ValueRange { min: 0.0, max: 1.0 };
        self.for_each_turning_point(|elapsed| range.include(self.at(elapsed)));
        range
    }

    pub fn curve(&self) -> Option<Curve> {
        match *self {
            Self::Whole(curve) | Self::Slice { curve, .. } => Some(curve),
            Self::Bezier { .. } => None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.curve().map_or("Bézier", Curve::name)
    }
}

/// One coordinate of a cubic Bézier that runs from 0 to 1, given that of its two control points.
fn bezier_value(controls: [f64; 2], parameter: f64) -> f64 {
    let [first, second] = controls;
    let rest = 1.0 - parameter;
    parameter * (3.0 * rest * (rest * first + parameter * second) + parameter * parameter)
}

/// The derivative of [`bezier_value`].
fn bezier_slope(controls: [f64; 2], parameter: f64) -> f64 {
    let [first, second] = controls;
    let rest = 1.0 - parameter;
    3.0 * (rest * rest * first
        + 2.0 * rest * parameter * (second - first)
        + parameter * parameter * (1.0 - second))
}

/// The parameters at which [`bezier_slope`] is 0. A root that does not exist is not finite.
fn bezier_slope_roots(controls: [f64; 2]) -> [f64; 2] {
    let [first, second] = controls;
    let quadratic = 3.0 * (first - second) + 1.0;
    let linear = 2.0 * (second - 2.0 * first);
    let constant = first;
    // This form of the quadratic formula also holds when the quadratic term is 0.
    let discriminant = linear * linear - 4.0 * quadratic * constant;
    let half_sum = -(linear + discriminant.sqrt().copysign(linear)) / 2.0;
    [half_sum / quadratic, constant / half_sum]
}

/// The parameter at which [`bezier_value`] is `wanted`. It is found by Newton's method, kept inside
/// a shrinking bracket.
fn bezier_parameter_at(controls: [f64; 2], wanted: f64) -> f64 {
    const MAX_STEPS: u32 = 48;
    let mut low = 0.0;
    let mut high = 1.0;
    let mut parameter = wanted;
    for _ in 0..MAX_STEPS {
        let error = bezier_value(controls, parameter) - wanted;
        if error.abs() < 1e-12 {
            break;
        }
        if error < 0.0 {
            low = parameter;
        } else {
            high = parameter;
        }
        let next = parameter - error / bezier_slope(controls, parameter);
        parameter = if low < next && next < high {
            next
        } else {
            (low + high) / 2.0
        };
    }
    parameter
}
