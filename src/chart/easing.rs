//! How an event's progress is shaped: a curve, a slice of one, or a cubic Bézier.

use super::Curve;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Easing {
    Whole(Curve),
    /// The curve from `left` over `width`, rescaled so that it rises from 0 to 1. `width` may be negative.
    Slice {
        curve: Curve,
        left: f64,
        width: f64,
        base: f64,
        rise: f64,
    },
    /// The control points of CSS's `cubic-bezier`.
    Bezier {
        x: [f64; 2],
        y: [f64; 2],
    },
}

impl Easing {
    pub const LINEAR: Self = Self::Whole(Curve::LINEAR);

    #[inline]
    pub fn between(curve: Curve, left: f64, right: f64) -> Self {
        let (left, right) = (left.clamp(0.0, 1.0), right.clamp(0.0, 1.0));
        if curve == Curve::LINEAR || (left, right) == (0.0, 1.0) {
            return Self::Whole(curve);
        }
        let base = curve.value(left);
        let rise = curve.value(right) - base;
        if rise.abs() < 1e-12 {
            Self::LINEAR
        } else {
            Self::Slice {
                curve,
                left,
                width: right - left,
                base,
                rise,
            }
        }
    }

    pub fn bezier([x1, y1, x2, y2]: [f64; 4]) -> Self {
        Self::Bezier {
            x: [x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0)],
            y: [y1, y2],
        }
    }

    /// The eased progress at `u`, which runs from 0 to 1.
    pub fn at(&self, u: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.value(u),
            Self::Slice {
                curve,
                left,
                width,
                base,
                rise,
            } => (curve.value(left + width * u) - base) / rise,
            Self::Bezier { x, y } => cubic(y, parameter_at(x, u)),
        }
    }

    /// The derivative of [`Self::at`]. Only speed events need it, and they have no Bézier.
    pub(super) fn slope(&self, u: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.slope(u),
            Self::Slice {
                curve,
                left,
                width,
                rise,
                ..
            } => curve.slope(left + width * u) * width / rise,
            Self::Bezier { .. } => 1.0,
        }
    }

    /// The integral of [`Self::at`] from 0 to `u`, likewise for speed events.
    pub(super) fn area(&self, u: f64) -> f64 {
        match *self {
            Self::Whole(curve) => curve.area(u),
            // The difference of two areas would lose all its digits on so thin a slice.
            Self::Slice { width, .. } if width.abs() < 1e-3 => {
                u * (4.0 * self.at(u / 2.0) + self.at(u)) / 6.0
            }
            Self::Slice {
                curve,
                left,
                width,
                base,
                rise,
            } => ((curve.area(left + width * u) - curve.area(left)) / width - base * u) / rise,
            Self::Bezier { .. } => u * u / 2.0,
        }
    }

    /// Visits, in no order, each `u` at which the easing changes direction.
    pub fn for_each_turn(&self, visit: impl FnMut(f64)) {
        let inside = |u: &f64| 0.0 < *u && *u < 1.0;
        match *self {
            Self::Whole(curve) => curve.turns().iter().copied().for_each(visit),
            Self::Slice {
                curve, left, width, ..
            } => {
                curve
                    .turns()
                    .iter()
                    .map(|x| (x - left) / width)
                    .filter(inside)
                    .for_each(visit);
            }
            Self::Bezier { x, y: [y1, y2] } => {
                // The roots of dy/dt, in the form that also holds when `a` is 0.
                let (a, b, c) = (3.0 * (y1 - y2) + 1.0, 2.0 * (y2 - 2.0 * y1), y1);
                let q = -(b + (b * b - 4.0 * a * c).sqrt().copysign(b)) / 2.0;
                [q / a, c / q]
                    .into_iter()
                    .filter(inside)
                    .map(|t| cubic(x, t))
                    .for_each(visit);
            }
        }
    }

    /// The least and the greatest progress. Back, Elastic and Béziers leave 0..1.
    pub fn range(&self) -> (f64, f64) {
        let (mut least, mut greatest) = (0.0_f64, 1.0_f64);
        self.for_each_turn(|u| {
            (least, greatest) = (least.min(self.at(u)), greatest.max(self.at(u)))
        });
        (least, greatest)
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

fn cubic([first, second]: [f64; 2], t: f64) -> f64 {
    let rest = 1.0 - t;
    t * (3.0 * rest * (rest * first + t * second) + t * t)
}

/// Solves `cubic(x, t) = u` by Newton's method, kept inside a shrinking bracket.
fn parameter_at(x: [f64; 2], u: f64) -> f64 {
    let (mut low, mut high, mut t) = (0.0, 1.0, u);
    for _ in 0..48 {
        let error = cubic(x, t) - u;
        if error.abs() < 1e-12 {
            break;
        }
        (low, high) = if error < 0.0 { (t, high) } else { (low, t) };
        let rest = 1.0 - t;
        let slope =
            3.0 * (rest * rest * x[0] + 2.0 * rest * t * (x[1] - x[0]) + t * t * (1.0 - x[1]));
        let next = t - error / slope;
        t = if low < next && next < high {
            next
        } else {
            (low + high) / 2.0
        };
    }
    t
}
