//! Where one note is at one time, and why it is hidden.

use glam::{DVec2, Vec2};

use super::{FieldOfView, LocalBox, NEGATIVE, Pose};
use crate::chart::{Line, Note, Rules};

/// Why a note is hidden. Where several reasons apply, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    /// Phira draws no notes on a line that moves a part of the HUD.
    Attached,
    NegativeAlpha,
    /// Phira takes it for too far away to draw.
    Culled,
    VisibleTime,
    Covered,
    Transparent,
}

impl Hidden {
    /// The reasons that those rules have, in order.
    pub fn under(rules: Rules) -> &'static [Self] {
        match rules {
            Rules::Rpe => &[
                Self::NegativeAlpha,
                Self::VisibleTime,
                Self::Covered,
                Self::Transparent,
            ],
            Rules::Phira => &[
                Self::Attached,
                Self::NegativeAlpha,
                Self::Culled,
                Self::VisibleTime,
                Self::Covered,
                Self::Transparent,
            ],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Attached => "attached",
            Self::Culled => "culled",
            Self::NegativeAlpha => "negative-alpha",
            Self::VisibleTime => "visible-time",
            Self::Covered => "covered",
            Self::Transparent => "transparent",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteState {
    /// The centre, or a hold's head, in its line's coordinates.
    pub local: DVec2,
    /// The tail's y in those coordinates. It equals `local.y`, except on a hold.
    pub tail_y: f64,
    /// The head's signed distance, before speed and controls.
    pub distance: f64,
    pub scale: Vec2,
    pub opacity: f32,
    /// In degrees.
    pub skew: f32,
    /// Phira draws only the caps of a hold whose tail is behind its head.
    pub has_body: bool,
    pub hidden: Option<Hidden>,
}

impl NoteState {
    /// Whether this is a hold that its line's cover lets through only because its tail is in front.
    /// The game and Phira cover a hold by its head, without its `yOffset`, and so hide such a hold.
    pub fn is_shown_by_tail(&self, line: &Line, note: &Note, time: f64) -> bool {
        let can_be_covered = line.covers && note.speed != 0.0 && line.phira.is_none();
        let head_is_behind =
            self.distance < NEGATIVE && self.distance - f64::from(note.y_offset) < NEGATIVE;
        note.is_hold()
            && time < note.start
            && can_be_covered
            && head_is_behind
            && self.hidden.is_none()
    }

    pub fn head(&self, pose: &Pose) -> DVec2 {
        pose.to_stage(self.local)
    }

    pub fn tail(&self, pose: &Pose) -> DVec2 {
        pose.to_stage(DVec2::new(self.local.x, self.tail_y))
    }

    /// A box around the note. `half_size` is half the size of a note at scale 1.
    #[inline]
    pub fn local_box(&self, half_size: DVec2) -> LocalBox {
        let half = half_size * self.scale.abs().as_dvec2();
        let shear = if self.skew == 0.0 {
            0.0
        } else {
            f64::from(self.skew).to_radians().tan().abs() * half.y
        };
        let half_length = (self.tail_y - self.local.y) / 2.0;
        LocalBox {
            centre: self.local + DVec2::new(0.0, half_length),
            half: half + DVec2::new(shear, half_length.abs()),
        }
    }

    /// Whether the note's [`Self::local_box`] overlaps the view.
    pub fn touches(&self, pose: &Pose, view: &FieldOfView, half_size: DVec2) -> bool {
        self.touches_given_box(pose, view, half_size, pose.local_bounds(view.half))
    }

    /// Like [`Self::touches`], for a caller that already has the box around the view.
    #[inline]
    pub(super) fn touches_given_box(
        &self,
        pose: &Pose,
        view: &FieldOfView,
        half_size: DVec2,
        view_box: LocalBox,
    ) -> bool {
        pose.overlaps_view(self.local_box(half_size), view.half, view_box)
    }
}
