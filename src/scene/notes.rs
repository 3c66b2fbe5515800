//! Where a note is, and why it is hidden.

use glam::{DVec2, Vec2};

use super::{FieldOfView, LocalBox, Pose, PoseCache};
use crate::chart::{Chart, Line, Note, STAGE, Search};

/// An alpha, a speed or a distance counts as negative below this.
pub const NEGATIVE: f64 = -0.001;

/// Half the size of the box that a note's picture fits in at scale 1, its outline and a hold's caps included.
pub const NOTE_BOUNDS: DVec2 = DVec2::new(110.0, 50.0);

/// The first rule that applies hides a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    NegativeAlpha,
    VisibleTime,
    Covered,
    Transparent,
}

impl Hidden {
    pub const ALL: [Self; 4] = [
        Self::NegativeAlpha,
        Self::VisibleTime,
        Self::Covered,
        Self::Transparent,
    ];

    pub fn name(self) -> &'static str {
        ["negative-alpha", "visible-time", "covered", "transparent"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteState {
    /// The centre, or a hold's head, in its line's frame.
    pub local: DVec2,
    /// The tail's y in that frame. Equals `local.y` except on a hold.
    pub tail_y: f64,
    /// The head's signed distance, before speed and controls.
    pub distance: f64,
    pub scale: Vec2,
    pub opacity: f32,
    /// Degrees.
    pub skew: f32,
    pub hidden: Option<Hidden>,
}

/// One line at one time: all that placing its notes needs.
#[derive(Clone, Copy, Debug)]
pub struct LineState<'a> {
    pub line: &'a Line,
    pub time: f64,
    pub pose: Pose,
    pub alpha: f64,
    pub floor: f64,
    /// Radians for each unit of `positionX`.
    incline: f64,
    y_scale: f64,
}

impl<'a> LineState<'a> {
    #[inline]
    pub fn new(line: &'a Line, time: f64, pose: Pose, alpha: f64, y_scale: f64) -> Self {
        let incline = line.incline.value(time).to_radians() / (STAGE.x / 2.0);
        Self {
            line,
            time,
            pose,
            alpha,
            floor: line.floor(time),
            incline,
            y_scale,
        }
    }

    /// On the screen that `poses` was made for.
    pub fn of(chart: &'a Chart, index: usize, time: f64, poses: &mut PoseCache) -> Self {
        let line = &chart.lines[index];
        Self::new(
            line,
            time,
            poses.pose(chart, index, time),
            line.alpha_at(time),
            poses.y_scale(),
        )
    }

    /// The whole stage of the screen that it was made for.
    pub fn field_of_view(&self) -> FieldOfView {
        FieldOfView::with_y_scale(self.y_scale)
    }

    /// Whatever the rules but negative alpha decide.
    pub fn ignoring_alpha(self) -> Self {
        Self { alpha: 0.0, ..self }
    }

    /// The head's and the tail's y in the line's frame, and their distances.
    #[inline]
    fn heights(&self, note: &Note) -> ((f64, f64), (f64, f64)) {
        let crate::chart::Distances { head, tail } = note.distances(self.time, self.floor);
        let factor = f64::from(if note.above { note.speed } else { -note.speed }) * self.y_scale;
        let head_y = factor
            * head
            * if note.is_hold() {
                1.0
            } else {
                self.line.controls.y.at(head)
            };
        (
            (
                head_y,
                if note.is_hold() {
                    factor * tail
                } else {
                    head_y
                },
            ),
            (head, tail),
        )
    }

    pub fn place(&self, note: &Note) -> NoteState {
        let (heights, distances) = self.heights(note);
        self.finish(note, heights, distances)
    }

    #[inline]
    fn finish(
        &self,
        note: &Note,
        (y, tail_y): (f64, f64),
        (distance, tail_distance): (f64, f64),
    ) -> NoteState {
        let controls = &self.line.controls;
        let opacity = (note.opacity * controls.alpha.at(distance) as f32).clamp(0.0, 1.0);
        let (mut x, mut size, mut skew) = (f64::from(note.x), 1.0, 0.0);
        if !note.is_hold() {
            (size, skew) = (
                controls.size.at(distance) as f32,
                (x * controls.skew.at(distance)) as f32,
            );
            let lean = if self.incline == 0.0 {
                0.0
            } else {
                (self.incline * x).tan()
            };
            let height = f64::from(if note.above { note.speed } else { -note.speed }) * distance;
            x = x * controls.pos.at(distance) - lean * height;
        }
        // A hold of an official chart is covered by its head; any other note by its tail.
        let cover_distance = if note.length_rate.is_some() {
            distance
        } else {
            tail_distance
        };
        let hidden = if self.alpha < NEGATIVE {
            Some(Hidden::NegativeAlpha)
        } else if note.start - self.time > note.visible_time.into() {
            Some(Hidden::VisibleTime)
        } else if self.line.covers && note.speed != 0.0 && cover_distance < NEGATIVE {
            Some(Hidden::Covered)
        } else {
            (opacity == 0.0).then_some(Hidden::Transparent)
        };
        NoteState {
            local: DVec2::new(x, y),
            tail_y,
            distance,
            scale: Vec2::new(note.size * size, size),
            opacity,
            skew,
            hidden,
        }
    }

    /// Visits, with its slot, each note whose picture may touch the view. `bounds` is as [`NOTE_BOUNDS`].
    /// Returns how many notes it had to look at.
    #[inline]
    pub fn for_each_near(
        &self,
        view: &FieldOfView,
        bounds: DVec2,
        with_hidden: bool,
        mut visit: impl FnMut(usize, &Note, NoteState),
    ) -> usize {
        let LocalBox { centre, half } = self.pose.local_bounds(view.half);
        let (least_size, greatest_size) = self.line.controls.size.range();
        let half_height = half.y + bounds.y * greatest_size.max(-least_size).max(1.0);
        let search = Search {
            time: self.time,
            floor: self.floor,
            reach: (centre.y.abs() + half_height) / self.y_scale,
            y_control: &self.line.controls.y,
            skip_early: !with_hidden,
            skip_covered: !with_hidden && self.line.covers,
        };
        let mut looked_at = 0;
        self.line.search_notes(&search, |slot, note| {
            looked_at += 1;
            let ((head, tail), distances) = self.heights(note);
            if head.min(tail) <= centre.y + half_height && head.max(tail) >= centre.y - half_height
            {
                let state = self.finish(note, (head, tail), distances);
                if (with_hidden || state.hidden.is_none())
                    && state.touches_within(&self.pose, view, bounds, LocalBox { centre, half })
                {
                    visit(slot, note, state);
                }
            }
        });
        looked_at
    }
}

impl NoteState {
    /// Whether this is a hold that its line's cover lets through only because its tail is in front.
    /// The game and Phira cover a hold by its head, without its `yOffset`, and so hide such a hold.
    pub fn is_shown_by_tail(&self, line: &Line, note: &Note, time: f64) -> bool {
        let can_be_covered = line.covers && note.speed != 0.0;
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

    /// The centre and the half size, in the line's frame, of a box around the note. `bounds` is as [`NOTE_BOUNDS`].
    #[inline]
    pub fn local_box(&self, bounds: DVec2) -> LocalBox {
        let half = bounds * self.scale.abs().as_dvec2();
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

    /// Whether that box overlaps the view.
    pub fn touches(&self, pose: &Pose, view: &FieldOfView, bounds: DVec2) -> bool {
        self.touches_within(pose, view, bounds, pose.local_bounds(view.half))
    }

    /// Two boxes overlap unless an axis of one of them separates them.
    #[inline]
    fn touches_within(
        &self,
        pose: &Pose,
        view: &FieldOfView,
        bounds: DVec2,
        view_box: LocalBox,
    ) -> bool {
        let LocalBox { centre, half } = self.local_box(bounds);
        let stage_half = pose.right.abs() * half.x + pose.up().abs() * half.y;
        (centre - view_box.centre)
            .abs()
            .cmple(half + view_box.half)
            .all()
            && pose
                .to_stage(centre)
                .abs()
                .cmple(view.half + stage_half)
                .all()
    }
}
