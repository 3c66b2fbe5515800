//! RPE Next's `trajectory`: a path that gives a line its x, its y and perhaps its rotation.

use std::f64::consts::TAU;

use glam::DVec2;

use super::expression::round_half_up;
use super::{Curve, Expression, Inputs};
use crate::report::limits::clamp_magnitude;

/// The tangent's angle is tabulated at this many steps, so that it never leaps by a whole turn.
const TANGENT_STEPS: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Parametric {
        x: Expression,
        y: Expression,
    },
    Polar {
        radius: Expression,
    },
    /// It is closed, and each side takes the same time.
    Polygon {
        corners: Vec<DVec2>,
    },
}

impl Figure {
    /// Its corners are evenly spread about the origin, anticlockwise from the x axis.
    pub fn polygon(radii: &[f64]) -> Self {
        let mut corners = Vec::with_capacity(radii.len());
        for (index, &radius) in radii.iter().enumerate() {
            corners.push(radius * DVec2::from_angle(TAU * index as f64 / radii.len() as f64));
        }
        Self::Polygon { corners }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Heading {
    /// The path leaves the rotation to the line's events.
    None,
    Given(Expression),
    Tangent,
}

/// A path as its options describe it. A `share` runs from 0 to 1 along it.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub figure: Figure,
    pub heading: Heading,
    /// Whether the parameter is an angle. It is also that of `heading`.
    pub is_polar: bool,
    /// The parameter's first and last value.
    pub range: [f64; 2],
    /// The part of the range that is used, as shares of it.
    pub trim: [f64; 2],
    /// How the parameter is eased for x, and for y.
    pub curves: [Curve; 2],
    pub scale: DVec2,
    /// The unit vector that the x axis is turned to.
    pub turn: DVec2,
    pub shift: DVec2,
}

impl Path {
    fn trimmed(&self, share: f64) -> f64 {
        self.trim[0] + (self.trim[1] - self.trim[0]) * share
    }

    /// The variables of the x axis, which is 0, or of the y axis.
    fn inputs(&self, share: f64, axis: usize) -> Inputs {
        let trimmed = self.trimmed(share);
        let [first, last] = self.range;
        let theta = first + (last - first) * self.curves[axis].value(trimmed);
        Inputs {
            t: if self.is_polar { trimmed } else { theta },
            theta,
            u: share,
        }
    }

    /// In stage units. It need not be finite.
    pub fn point(&self, share: f64) -> DVec2 {
        let inputs = self.inputs(share, 0);
        let point = match &self.figure {
            Figure::Parametric { x, y } => {
                DVec2::new(x.value(&inputs), y.value(&self.inputs(share, 1)))
            }
            Figure::Polar { radius } => radius.value(&inputs) * DVec2::from_angle(inputs.theta),
            Figure::Polygon { corners } => {
                let position = corners.len() as f64 * self.trimmed(share).rem_euclid(1.0);
                let corner = |index: usize| corners[index % corners.len()];
                corner(position as usize).lerp(corner(position as usize + 1), position.fract())
            }
        };
        self.turn.rotate(point * self.scale) + self.shift
    }

    /// The rotation that the path's own expression gives, if it has one. It need not be finite.
    pub fn given_rotation(&self, share: f64) -> Option<f64> {
        match &self.heading {
            Heading::Given(expression) => Some(expression.value(&self.inputs(share, 0))),
            Heading::None | Heading::Tangent => None,
        }
    }

    /// The direction of travel in degrees clockwise, within half a turn of `near`. Where the path
    /// stands still it is `near`.
    fn tangent(&self, share: f64, near: f64) -> f64 {
        for reach in [1e-5, 1e-4, 1e-3, 1e-2] {
            let step = self.point((share + reach).min(1.0)) - self.point((share - reach).max(0.0));
            if step.is_finite() && step.length() > 1e-9 {
                let degrees = -step.to_angle().to_degrees();
                return degrees + 360.0 * round_half_up((near - degrees) / 360.0);
            }
        }
        near
    }

    /// How many operations one position and one rotation take at most.
    pub fn steps(&self) -> usize {
        /// What a point takes besides its expressions.
        const OWN_STEPS: usize = 8;
        let for_point = match &self.figure {
            Figure::Parametric { x, y } => OWN_STEPS + x.steps() + y.steps(),
            Figure::Polar { radius } => OWN_STEPS + radius.steps(),
            Figure::Polygon { .. } => OWN_STEPS,
        };
        match &self.heading {
            Heading::None => for_point,
            Heading::Given(expression) => for_point + expression.steps(),
            Heading::Tangent => 3 * for_point,
        }
    }

    /// How many operations it takes to make a [`Trajectory`] of it.
    pub fn preparing_steps(&self) -> usize {
        match self.heading {
            Heading::Tangent => TANGENT_STEPS * self.steps(),
            Heading::None | Heading::Given(_) => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Rotation,
}

/// The part of a path that one event travels.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    path: Path,
    /// The shares of the path at which the event starts and ends.
    domain: [f64; 2],
    /// For each [`Axis`], what is added at the path's start and at its end.
    offsets: [[f64; 2]; 3],
    /// It is empty unless the heading is the tangent.
    tangents: Box<[f32]>,
}

impl Trajectory {
    /// `domain` must lie within 0 to 1.
    pub fn new(path: Path, domain: [f64; 2], offsets: [[f64; 2]; 3]) -> Self {
        let mut tangents = Vec::new();
        if path.heading == Heading::Tangent {
            let mut previous = 0.0;
            for step in 0..=TANGENT_STEPS {
                previous = path.tangent(step as f64 / TANGENT_STEPS as f64, previous);
                tangents.push(previous as f32);
            }
        }
        Self {
            path,
            domain,
            offsets,
            tangents: tangents.into(),
        }
    }

    pub fn gives(&self, axis: Axis) -> bool {
        axis != Axis::Rotation || self.path.heading != Heading::None
    }

    pub fn steps(&self) -> usize {
        self.path.steps()
    }

    /// It is always finite. At a lone point where the path is not, the path counts as 0.
    pub fn value(&self, axis: Axis, elapsed: f64) -> f64 {
        let share = self.domain[0] + (self.domain[1] - self.domain[0]) * elapsed;
        let on_path = match axis {
            Axis::X => self.path.point(share).x,
            Axis::Y => self.path.point(share).y,
            Axis::Rotation => self.rotation(share),
        };
        let [first, last] = self.offsets[axis as usize];
        let offset = first + (last - first) * share;
        if on_path.is_finite() {
            clamp_magnitude(on_path) + offset
        } else {
            offset
        }
    }

    fn rotation(&self, share: f64) -> f64 {
        let nearest_step = (share * TANGENT_STEPS as f64).round() as usize;
        match self.tangents.get(nearest_step) {
            Some(&near) => self.path.tangent(share, near.into()),
            None => self.path.given_rotation(share).unwrap_or(0.0),
        }
    }
}
