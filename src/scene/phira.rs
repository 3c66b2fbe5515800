//! Where Phira's formulas for a note differ from RPE's. docs/phira.md has them in words.

use glam::{DVec2, Vec2};

use super::note_formulas::{Heights, NoteFormulas};
use super::note_state::{Hidden, NoteState};
use super::pose::Pose;
use crate::chart::{Distances, Line, Note, NoteSearch, NotesAtAlpha, PhiraNoteRules};

/// A note counts as behind its line from this many stage units on.
const COVER_DEPTH: f64 = 0.675;
/// Phira draws no note that is further from its line than every corner of this box.
const CULLING_HALF_SIZE: DVec2 = DVec2::new(742.5, 675.0);
/// With an incline of 90°, a note this high above its line is drawn at the line's centre.
const VANISHING_HEIGHT: f64 = 360.0;
/// A control that runs on can put a hold's tail so far away that its head would be lost in rounding.
const FAR: f64 = 1e9;

/// One line of a Phira chart at one time.
#[derive(Clone, Copy)]
pub struct PhiraLine<'a> {
    pub rules: &'a PhiraNoteRules,
    pub line: &'a Line,
    pub time: f64,
    pub pose: &'a Pose,
    pub alpha: f64,
    pub floor: f64,
    pub y_scale: f64,
}

impl NoteFormulas for PhiraLine<'_> {
    #[inline]
    fn max_height_scale(&self) -> f64 {
        if !self.rules.scales_uniformly {
            return 1.0;
        }
        let max_control = self.line.controls.size.range().max_magnitude();
        (self.rules.max_size * max_control).max(1.0)
    }

    #[inline]
    fn widen(&self, search: &mut NoteSearch) {
        // A control stretches a note's travel but not its yOffset, which the floor includes.
        search.slack = 2.0 * self.rules.max_y_offset;
        let min_control = self.line.controls.y.range().min;
        // A negative speed or control turns the cover around.
        if self.rules.min_speed > 0.0 && min_control > 0.0 {
            let min_flow = self.rules.min_speed * min_control * self.y_scale;
            search.cover_depth += COVER_DEPTH / min_flow + self.rules.max_y_offset;
        } else {
            search.cover_depth = f64::INFINITY;
        }
        if self.rules.scales_uniformly {
            let min_control = self.line.controls.size.range().min_magnitude();
            search.min_stretch = (self.rules.min_hold_size * min_control).min(1.0);
        }
    }

    /// Unlike RPE's, the head's distance goes on below 0 once a hold has started.
    #[inline(always)]
    fn heights(&self, note: &Note) -> Heights {
        let distances = Distances {
            head: note.floor - self.floor,
            tail: note.tail_floor - self.floor,
        };
        let offset = f64::from(note.y_offset);
        let control_at = control_distance(note, distances);
        let y_control = self.line.controls.y.at(control_at);
        let mut stretch = y_control;
        let mut head_travel = distances.head - offset;
        if note.is_hold() {
            stretch *= f64::from(self.scale(note, control_at).y);
            if self.time >= note.start {
                head_travel = 0.0;
            }
        }
        let factor = note.signed_speed() * self.y_scale;
        let height = |travel: f64| (factor * (offset + stretch * travel)).clamp(-FAR, FAR);
        Heights {
            head_y: height(head_travel),
            tail_y: height(distances.tail - offset),
            y_control,
            distances,
        }
    }

    #[inline(always)]
    fn place_at(&self, note: &Note, heights: Heights) -> NoteState {
        let controls = &self.line.controls;
        let distances = heights.distances;
        let control_at = control_distance(note, distances);
        let mut opacity = (note.opacity * controls.alpha.at(control_at) as f32).clamp(0.0, 1.0);
        if opacity.is_nan() {
            opacity = 0.0;
        }
        let mut x = f64::from(note.x);
        let mut has_body = true;
        if note.is_hold() {
            // Once the hold has started, its body begins at the line.
            let begins = if self.time >= note.start {
                f64::from(note.y_offset)
            } else {
                distances.head
            };
            has_body = flow(note, heights) * (distances.tail - begins) >= 0.0;
        } else {
            x *= controls.pos.at(control_at) * self.narrowing(note, heights.head_y);
        }
        NoteState {
            local: DVec2::new(x, heights.head_y),
            tail_y: heights.tail_y,
            distance: distances.head,
            scale: self.scale(note, control_at),
            opacity,
            skew: 0.0,
            has_body,
            hidden: self.why_hidden(note, heights, opacity),
        }
    }
}

impl PhiraLine<'_> {
    #[inline]
    fn scale(&self, note: &Note, control_at: f64) -> Vec2 {
        let width = note.size * self.line.controls.size.at(control_at) as f32;
        if self.rules.scales_uniformly {
            Vec2::splat(width)
        } else {
            Vec2::new(width, 1.0)
        }
    }

    /// What the incline multiplies x by, for a note at `y` in its line's coordinates.
    #[inline]
    fn narrowing(&self, note: &Note, y: f64) -> f64 {
        let degrees = f64::from(self.line.incline.before);
        if degrees == 0.0 {
            return 1.0;
        }
        let height = if note.above { y } else { -y } / self.y_scale;
        1.0 - degrees.to_radians().sin() * height / VANISHING_HEIGHT
    }

    /// How far behind its line the note counts as being. `yOffset` has no part in it.
    #[inline]
    pub fn depth_behind(&self, note: &Note, heights: Heights) -> f64 {
        let distances = heights.distances;
        let tested = if self.rules.covers_holds_by_tail {
            distances.tail
        } else {
            distances.head
        };
        -flow(note, heights) * (tested - f64::from(note.y_offset)) * self.y_scale
    }

    #[inline]
    fn why_hidden(&self, note: &Note, heights: Heights, opacity: f32) -> Option<Hidden> {
        let can_be_covered = self.line.covers && self.time < note.start;
        if self.line.look.drives.is_some() {
            Some(Hidden::Attached)
        } else if self.rules.notes_at_alpha(self.alpha) == NotesAtAlpha::Hidden {
            Some(Hidden::NegativeAlpha)
        } else if self.is_culled(note) {
            Some(Hidden::Culled)
        } else if note.start - self.time > self.rules.visible_seconds(note, self.alpha) {
            Some(Hidden::VisibleTime)
        } else if can_be_covered && self.depth_behind(note, heights) >= COVER_DEPTH {
            Some(Hidden::Covered)
        } else if opacity == 0.0 {
            Some(Hidden::Transparent)
        } else {
            None
        }
    }

    #[inline]
    fn is_culled(&self, note: &Note) -> bool {
        if note.fake || note.is_hold() {
            return false;
        }
        let up = self.pose.up();
        let front = if note.above { up } else { -up };
        let furthest_corner = front.abs().dot(CULLING_HALF_SIZE) - front.dot(self.pose.position);
        let distance = self.rules.culling_floor(note, self.time) - self.floor;
        distance > furthest_corner / self.y_scale / f64::from(note.speed)
    }
}

/// How many units the note moves for each unit of its line's floor.
#[inline]
fn flow(note: &Note, heights: Heights) -> f64 {
    f64::from(note.speed) * heights.y_control
}

/// Where a note's controls are read. One that stands still takes each control's last key.
#[inline]
fn control_distance(note: &Note, distances: Distances) -> f64 {
    if note.speed == 0.0 {
        f64::INFINITY
    } else {
        distances.head
    }
}
