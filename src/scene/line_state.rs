//! One line at one time, and the rules that place and hide its notes.

use glam::{DVec2, Vec2};

use super::note_formulas::{Heights, NoteFormulas};
use super::phira::PhiraLine;
use super::{FieldOfView, Hidden, NEGATIVE, NOTE_SHAPE, NoteState, Pose, PoseCache};
use crate::chart::{Chart, Distances, Line, Note, NoteSearch, STAGE};

/// Notes are left out as covered only this many stage units behind the line, so that rounding never
/// drops one that shows.
const COVER_MARGIN: f64 = 0.01;

/// All that is needed to place a line's notes at one time.
#[derive(Clone, Copy, Debug)]
pub struct LineState<'a> {
    pub line: &'a Line,
    pub time: f64,
    pub pose: Pose,
    pub alpha: f64,
    pub floor: f64,
    /// In radians for each unit of `positionX`.
    incline: f64,
    /// See [`FieldOfView::y_scale`].
    y_scale: f64,
}

/// Which notes [`LineState::for_each_in_view`] visits.
#[derive(Clone, Copy, Debug)]
pub struct NoteFilter {
    pub view: FieldOfView,
    /// Half the size of a note at scale 1. A note is in view if any of it is.
    pub note_half_size: DVec2,
    /// Whether notes that a rule hides are visited too.
    pub with_hidden: bool,
}

impl NoteFilter {
    /// The notes that a player sees on the 3:2 stage.
    pub fn seen_by_player() -> Self {
        Self {
            view: FieldOfView::default(),
            note_half_size: NOTE_SHAPE,
            with_hidden: false,
        }
    }
}

impl<'a> LineState<'a> {
    #[inline(always)]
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

    /// The state of the line with that index, on the screen that `poses` was made for.
    pub fn of(chart: &'a Chart, index: usize, time: f64, poses: &mut PoseCache) -> Self {
        let time = chart.rules.shown_time(time);
        let line = &chart.lines[index];
        let pose = poses.pose(chart, index, time);
        Self::new(line, time, pose, line.alpha_at(time), poses.y_scale())
    }

    /// The whole stage of the screen that it was made for.
    pub fn field_of_view(&self) -> FieldOfView {
        FieldOfView::with_y_scale(self.y_scale)
    }

    /// The same line with an alpha that hides no notes, which shows what a negative alpha hides.
    pub fn ignoring_alpha(self) -> Self {
        Self { alpha: 0.0, ..self }
    }

    pub fn place(&self, note: &Note) -> NoteState {
        match self.in_phira() {
            Some(phira) => phira.place_at(note, phira.heights(note)),
            None => self.place_at(note, self.heights(note)),
        }
    }

    /// Whether a player would see a note that this line has placed.
    pub fn shows(&self, state: &NoteState) -> bool {
        state.hidden.is_none() && state.touches(&self.pose, &self.field_of_view(), NOTE_SHAPE)
    }

    /// Whether a player would see the note.
    #[inline]
    pub fn shows_note(&self, note: &Note) -> bool {
        self.time <= note.last_moment && self.shows(&self.place(note))
    }

    /// Returns `None` under RPE's rules.
    #[inline(always)]
    pub(super) fn in_phira(&self) -> Option<PhiraLine<'_>> {
        Some(PhiraLine {
            rules: self.line.phira.as_ref()?,
            line: self.line,
            time: self.time,
            pose: &self.pose,
            alpha: self.alpha,
            floor: self.floor,
            y_scale: self.y_scale,
        })
    }

    /// How far the incline moves a note at `x` to the left, for each unit of its height.
    #[inline]
    fn lean_at(&self, x: f64) -> f64 {
        if self.incline == 0.0 {
            0.0
        } else {
            (self.incline * x).tan()
        }
    }

    #[inline]
    fn why_hidden(&self, note: &Note, distances: Distances, opacity: f32) -> Option<Hidden> {
        // A hold of an official chart is covered by its head, and any other note by its tail.
        let cover_distance = if note.length_rate.is_some() {
            distances.head
        } else {
            distances.tail
        };
        if self.alpha < NEGATIVE {
            Some(Hidden::NegativeAlpha)
        } else if note.start - self.time > note.visible_time.into() {
            Some(Hidden::VisibleTime)
        } else if self.line.covers && note.speed != 0.0 && cover_distance < NEGATIVE {
            Some(Hidden::Covered)
        } else if opacity == 0.0 {
            Some(Hidden::Transparent)
        } else {
            None
        }
    }

    /// Visits, with its slot, each note that passes the filter. Returns how many notes it had to
    /// examine to find them.
    #[inline(always)]
    pub fn for_each_in_view(
        &self,
        filter: &NoteFilter,
        visit: impl FnMut(usize, &Note, NoteState),
    ) -> usize {
        // The rules are chosen once for the line, so that the loop over its notes has no branch.
        match self.in_phira() {
            Some(phira) => self.search_view(&phira, filter, visit),
            None => self.search_view(self, filter, visit),
        }
    }

    #[inline(always)]
    fn search_view(
        &self,
        formulas: &impl NoteFormulas,
        filter: &NoteFilter,
        mut visit: impl FnMut(usize, &Note, NoteState),
    ) -> usize {
        let NoteFilter {
            view,
            note_half_size,
            with_hidden,
        } = *filter;
        let view_box = self.pose.local_bounds(view.half);
        // A note whose centre is outside the view can still reach into it.
        let half_height = view_box.half.y + note_half_size.y * formulas.max_height_scale();
        let bottom = view_box.centre.y - half_height;
        let top = view_box.centre.y + half_height;
        let mut search = NoteSearch {
            time: self.time,
            floor: self.floor,
            max_distance: (view_box.centre.y.abs() + half_height) / self.y_scale,
            y_control: &self.line.controls.y,
            min_stretch: 1.0,
            slack: 0.0,
            skip_early: !with_hidden,
            cover_depth: if self.line.covers && !with_hidden {
                COVER_MARGIN
            } else {
                f64::INFINITY
            },
        };
        formulas.widen(&mut search);
        let mut examined = 0;
        self.line.search_notes(&search, |slot, note| {
            examined += 1;
            let heights = formulas.heights(note);
            let Heights { head_y, tail_y, .. } = heights;
            if head_y.min(tail_y) <= top && head_y.max(tail_y) >= bottom {
                let state = formulas.place_at(note, heights);
                let is_wanted = with_hidden || state.hidden.is_none();
                if is_wanted && state.touches_given_box(&self.pose, &view, note_half_size, view_box)
                {
                    visit(slot, note, state);
                }
            }
        });
        examined
    }
}

/// RPE's formulas.
impl NoteFormulas for LineState<'_> {
    #[inline(always)]
    fn heights(&self, note: &Note) -> Heights {
        let distances = note.distances(self.time, self.floor);
        let factor = note.signed_speed() * self.y_scale;
        if note.is_hold() {
            return Heights {
                head_y: factor * distances.head,
                tail_y: factor * distances.tail,
                y_control: 1.0,
                distances,
            };
        }
        let y_control = self.line.controls.y.at(distances.head);
        let y = factor * distances.head * y_control;
        Heights {
            head_y: y,
            tail_y: y,
            y_control,
            distances,
        }
    }

    #[inline(always)]
    fn place_at(&self, note: &Note, heights: Heights) -> NoteState {
        let controls = &self.line.controls;
        let distance = heights.distances.head;
        let opacity = (note.opacity * controls.alpha.at(distance) as f32).clamp(0.0, 1.0);
        let mut x = f64::from(note.x);
        let mut size = 1.0;
        let mut skew = 0.0;
        // A hold follows only the alpha control, and ignores the incline.
        if !note.is_hold() {
            size = controls.size.at(distance) as f32;
            skew = (x * controls.skew.at(distance)) as f32;
            let height = note.signed_speed() * distance;
            x = x * controls.pos.at(distance) - self.lean_at(x) * height;
        }
        NoteState {
            local: DVec2::new(x, heights.head_y),
            tail_y: heights.tail_y,
            distance,
            scale: Vec2::new(note.size * size, size),
            opacity,
            skew,
            has_body: true,
            hidden: self.why_hidden(note, heights.distances, opacity),
        }
    }

    #[inline]
    fn max_height_scale(&self) -> f64 {
        self.line.controls.size.range().max_magnitude().max(1.0)
    }

    #[inline]
    fn widen(&self, _: &mut NoteSearch) {}
}
