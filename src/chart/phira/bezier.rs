//! A Bézier easing as Phira solves it.

use crate::chart::bezier::{bezier_slope, bezier_value};

/// Phira starts its search from a table of this many equal steps of the parameter.
const TABLE_STEPS: f64 = 20.0;
const MIN_NEWTON_SLOPE: f64 = 1e-3;
const FLAT_SLOPE: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhiraBezier {
    /// As `bezierPoints` has them. They are not clamped.
    pub(in crate::chart) points: [f32; 4],
    /// The `x` at which the part that plays begins. It ends at 1.
    pub(in crate::chart) left: f64,
}

impl PhiraBezier {
    pub(in crate::chart) fn x_controls(&self) -> [f64; 2] {
        [self.points[0], self.points[2]].map(f64::from)
    }

    pub(in crate::chart) fn y_controls(&self) -> [f64; 2] {
        [self.points[1], self.points[3]].map(f64::from)
    }

    pub(in crate::chart) fn at(&self, elapsed: f64) -> f64 {
        let x = self.left + (1.0 - self.left) * elapsed;
        bezier_value(self.y_controls(), self.parameter_at(x))
    }

    /// The integral from 0 to `elapsed`, by the three-point rule of Gauss and Legendre.
    pub(in crate::chart) fn area(&self, elapsed: f64) -> f64 {
        let middle = elapsed / 2.0;
        let reach = middle * 0.6_f64.sqrt();
        let outer = self.at(middle - reach) + self.at(middle + reach);
        middle * (5.0 * outer + 8.0 * self.at(middle)) / 9.0
    }

    fn parameter_at(&self, x: f64) -> f64 {
        if x == 0.0 || x == 1.0 {
            return x;
        }
        let controls = self.x_controls();
        let step = (x * TABLE_STEPS).floor().clamp(0.0, TABLE_STEPS - 1.0);
        let mut low = step / TABLE_STEPS;
        let mut high = (step + 1.0) / TABLE_STEPS;
        let x_at_low = bezier_value(controls, low);
        let share = (x - x_at_low) / (bezier_value(controls, high) - x_at_low);
        let mut parameter = (step + share) / TABLE_STEPS;
        let first_slope = bezier_slope(controls, parameter);
        if first_slope >= MIN_NEWTON_SLOPE {
            for _ in 0..4 {
                let slope = bezier_slope(controls, parameter);
                if slope <= FLAT_SLOPE {
                    break;
                }
                parameter -= (bezier_value(controls, parameter) - x) / slope;
            }
        } else if first_slope > FLAT_SLOPE {
            for _ in 0..10 {
                parameter = low.midpoint(high);
                if bezier_value(controls, parameter) > x {
                    high = parameter;
                } else {
                    low = parameter;
                }
            }
        }
        parameter
    }
}
