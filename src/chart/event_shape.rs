//! What RPE Next can put in place of an event's easing.

use std::sync::Arc;

use super::{Axis, CustomEasing, Trajectory};

/// Unlike an easing, its progress need not start at 0 or end at 1.
#[derive(Clone, Debug, PartialEq)]
pub enum EventShape {
    Custom(CustomEasing),
    /// Its event goes from 0 to 1, so that the progress is the value itself.
    Trajectory(Arc<Trajectory>, Axis),
}

impl EventShape {
    /// The progress at `elapsed`, which runs from 0 to 1.
    pub fn at(&self, elapsed: f64) -> f64 {
        match self {
            Self::Custom(easing) => easing.at(elapsed),
            Self::Trajectory(trajectory, axis) => trajectory.value(*axis, elapsed),
        }
    }

    /// Its key in the file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Custom(_) => "customEasing",
            Self::Trajectory(..) => "trajectory",
        }
    }
}

/// A value that an event can take part of the way to another.
pub trait Blend: Clone {
    fn blend(&self, to: &Self, progress: f64) -> Self;
}

impl Blend for f64 {
    fn blend(&self, to: &Self, progress: f64) -> Self {
        self + (to - self) * progress
    }
}

impl Blend for f32 {
    fn blend(&self, to: &Self, progress: f64) -> Self {
        f64::from(*self).blend(&f64::from(*to), progress) as f32
    }
}

impl<const N: usize> Blend for [f32; N] {
    fn blend(&self, to: &Self, progress: f64) -> Self {
        std::array::from_fn(|index| self[index].blend(&to[index], progress))
    }
}
