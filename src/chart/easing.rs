//! How an event's progress is shaped: by a curve, a slice of one, or a cubic Bézier.
//!
//! An easing takes `elapsed`, the fraction of the event's time that has passed, and gives the
//! progress, which is 0 at the event's first value and 1 at its last.

use super::bezier::{bezier_parameter_at, bezier_slope_roots, bezier_value};
use super::phira::PhiraBezier;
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
    PhiraBezier(PhiraBezier),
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
        if (curve.value(right) - curve.value(left)).abs() < 1e-12 {
            return Self::LINEAR;
        }
        Self::slice(curve, left, right)
    }

    /// Phira ignores bounds that are not in order, and divides by a rise of 0.
    #[inline]
    pub fn between_in_phira(curve: Curve, left: f64, right: f64) -> Self {
        let left = left.clamp(0.0, 1.0);
        let right = right.clamp(0.0, 1.0);
        if curve == Curve::LINEAR || left >= right || (left == 0.0 && right == 1.0) {
            return Self::Whole(curve);
        }
        Self::slice(curve, left, right)
    }

    fn slice(curve: Curve, left: f64, right: f64) -> Self {
        let base = curve.value(left);
        Self::Slice {
            curve,
            left,
            width: right - left,
            base,
            rise: curve.value(right) - base,
        }
    }

    pub fn bezier_in_phira(points: [f32; 4]) -> Self {
        Self::PhiraBezier(PhiraBezier { points, left: 0.0 })
    }

    /// The rest of one of Phira's easings from `elapsed` on, which may be below 0 or above 1. The
    /// progress is not rescaled, so it no longer starts at 0.
    pub fn starting_from(mut self, elapsed: f64) -> Self {
        match &mut self {
            Self::Whole(curve) => {
                return Self::Slice {
                    curve: *curve,
                    left: elapsed,
                    width: 1.0 - elapsed,
                    base: 0.0,
                    rise: 1.0,
                };
            }
            Self::Slice { left, width, .. } => {
                *left += *width * elapsed;
                *width *= 1.0 - elapsed;
            }
            Self::PhiraBezier(bezier) => bezier.left += (1.0 - bezier.left) * elapsed,
            Self::Bezier { .. } => unreachable!("only RPE's reader makes this kind"),
        }
        self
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
            Self::PhiraBezier(bezier) => bezier.at(elapsed),
        }
    }

    /// The derivative of [`Self::at`]. Only speed events need it, and in RPE they treat a
    /// Bézier as linear.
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
            Self::PhiraBezier(bezier) => {
                const STEP: f64 = 1e-6;
                (bezier.at(elapsed + STEP) - bezier.at(elapsed)) / STEP
            }
        }
    }

    /// The integral of [`Self::at`] from 0 to `elapsed`. Only speed events need it, and in RPE they
    /// treat a Bézier as linear.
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
            Self::PhiraBezier(bezier) => bezier.area(elapsed),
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
            Self::Bezier { x, y } => for_each_bezier_turn(x, y, visit),
            Self::PhiraBezier(bezier) => {
                for_each_bezier_turn(bezier.x_controls(), bezier.y_controls(), |x| {
                    let elapsed = (x - bezier.left) / (1.0 - bezier.left);
                    if 0.0 < elapsed && elapsed < 1.0 {
                        visit(elapsed);
                    }
                });
            }
        }
    }

    /// The range of the progress. Back, Elastic and Béziers can go below 0 and above 1.
    pub fn range(&self) -> ValueRange {
        let mut range = ValueRange { min: 0.0, max: 1.0 };
        if !matches!(self, Self::Whole(_)) {
            // Phira runs a first event's curve backward, before its start.
            range.include(self.at(0.0));
        }
        self.for_each_turning_point(|elapsed| range.include(self.at(elapsed)));
        range
    }

    pub fn curve(&self) -> Option<Curve> {
        match *self {
            Self::Whole(curve) | Self::Slice { curve, .. } => Some(curve),
            Self::Bezier { .. } | Self::PhiraBezier(_) => None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.curve().map_or("Bézier", Curve::name)
    }
}

/// Visits each x at which a Bézier's y changes direction.
fn for_each_bezier_turn(x: [f64; 2], y: [f64; 2], mut visit: impl FnMut(f64)) {
    for parameter in bezier_slope_roots([0.0, y[0], y[1], 1.0]) {
        if 0.0 < parameter && parameter < 1.0 {
            visit(bezier_value(x, parameter));
        }
    }
}
