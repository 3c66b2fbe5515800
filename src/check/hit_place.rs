//! Where on the stage a note is hit.

use glam::DVec2;

use crate::chart::{Note, STAGE};
use crate::scene::{LineState, Pose};

/// Lines that sit on the very edge are a few rounding errors outside it.
const TOLERANCE_UNITS: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub struct HitPlace {
    pub point: DVec2,
    pose: Pose,
}

impl HitPlace {
    /// Where the note would be if it reached its line at the time of `line_state`.
    pub fn new(line_state: &LineState, note: &Note) -> Self {
        let at_the_line = Note {
            floor: line_state.floor + f64::from(note.y_offset),
            ..note.clone()
        };
        Self {
            point: line_state.place(&at_the_line).head(&line_state.pose),
            pose: line_state.pose,
        }
    }

    pub fn is_on_stage(&self) -> bool {
        !self.point.abs().cmpgt(STAGE / 2.0 + TOLERANCE_UNITS).any()
    }

    /// The unit vector along which a touch counts.
    pub fn perpendicular(&self) -> DVec2 {
        self.pose.up()
    }

    /// A touch counts anywhere along the perpendicular to the line through the note.
    pub fn can_be_touched(&self) -> bool {
        let stage = self.pose.local_bounds(STAGE / 2.0);
        let along_line = self.pose.to_local(self.point).x;
        (along_line - stage.centre.x).abs() <= stage.half.x + TOLERANCE_UNITS
    }
}
