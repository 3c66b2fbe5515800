//! The numbers that decide what counts as being in view.

use glam::DVec2;

/// Half the size of a note as a player sees it, at scale 1.
pub const NOTE_SHAPE: DVec2 = DVec2::new(87.5, 9.0);

/// Half the size of the box that a note's picture fits in at scale 1, with its outline and a hold's
/// caps.
pub const NOTE_BOUNDS: DVec2 = DVec2::new(110.0, 50.0);
