//! Where something is drawn.

use glam::Vec2;

use crate::scene::Pose;

/// An origin on the stage, and axes that carry rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub origin: Vec2,
    pub right: Vec2,
    pub up: Vec2,
}

impl Placement {
    /// The middle of the stage, with no rotation or scale.
    pub const STAGE: Self = Self {
        origin: Vec2::ZERO,
        right: Vec2::X,
        up: Vec2::Y,
    };

    pub fn upright(origin: Vec2) -> Self {
        Self::along(origin, Vec2::X)
    }

    /// The length of `right` is the scale.
    #[inline]
    pub fn along(origin: Vec2, right: Vec2) -> Self {
        Self {
            origin,
            right,
            up: right.perp(),
        }
    }

    #[inline]
    pub fn of(pose: &Pose) -> Self {
        Self::along(pose.position.as_vec2(), pose.right.as_vec2())
    }

    #[inline]
    pub fn scaled(self, scale: Vec2) -> Self {
        Self {
            right: self.right * scale.x,
            up: self.up * scale.y,
            ..self
        }
    }

    pub fn scaled_evenly(self, scale: f32) -> Self {
        self.scaled(Vec2::splat(scale))
    }

    /// The point on the stage that is at `local` along these axes.
    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.origin + self.right * local.x + self.up * local.y
    }

    /// The same axes, with their origin at `local`.
    pub fn moved(self, local: Vec2) -> Self {
        Self {
            origin: self.point(local),
            ..self
        }
    }
}
