//! The X-ray: what the rules hide, drawn over what they show.

mod labels;
mod legend;

use glam::{DVec2, Vec2};
pub use legend::Legend;

use super::notes::height_limits;
use super::{Canvas, Color, DrawOptions, Fill, Pattern, Placement, Quad, Sprite, with_opacity};
use crate::chart::Note;
use crate::scene::{FieldOfView, Frame, Hidden, LocalBox, NEGATIVE, NoteState, PlacedLine, Pose};

pub const NEGATIVE_ALPHA_COLOR: Color = [255, 110, 220, 255];
pub const NEGATIVE_SPEED_COLOR: Color = [255, 150, 50, 255];
const FORWARD_COLOR: Color = [110, 235, 160, 255];
const NEUTRAL_COLOR: Color = [200, 208, 224, 255];
const REVERSED_HOLD_COLOR: Color = [255, 84, 84, 255];
const PANEL_COLOR: Color = [10, 12, 18, 238];

/// Half the size of a ghost at scale 1.
pub const GHOST_HALF: DVec2 = DVec2::new(87.5, 13.0);

/// Everything that the legend can explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Ghost(Hidden),
    ReversedHold,
    Fake,
    NegativeLine,
    TransparentLine,
    Front,
    Forward,
    Backward,
}

impl Mark {
    const ALL: [Self; 11] = [
        Self::Ghost(Hidden::NegativeAlpha),
        Self::Ghost(Hidden::VisibleTime),
        Self::Ghost(Hidden::Covered),
        Self::Ghost(Hidden::Transparent),
        Self::Front,
        Self::Forward,
        Self::Backward,
        Self::NegativeLine,
        Self::TransparentLine,
        Self::ReversedHold,
        Self::Fake,
    ];

    /// Its look at that size, centred and upright.
    fn quad(self, size: Vec2, at: &Placement) -> Quad {
        let (fill, pattern, color) = match self {
            Self::Ghost(Hidden::NegativeAlpha) => {
                (Fill::Ghost, Pattern::Slashes, NEGATIVE_ALPHA_COLOR)
            }
            Self::Ghost(Hidden::VisibleTime) => (Fill::Ghost, Pattern::Dots, [90, 220, 255, 255]),
            Self::Ghost(Hidden::Covered) => (Fill::Ghost, Pattern::Bars, [255, 196, 92, 255]),
            Self::Ghost(Hidden::Transparent) => {
                (Fill::Ghost, Pattern::Dashed, [190, 175, 255, 255])
            }
            Self::ReversedHold => (Fill::Ghost, Pattern::Crosses, REVERSED_HOLD_COLOR),
            Self::Fake => (Fill::Dashes, Pattern::Crosses, super::WHITE),
            Self::NegativeLine => (Fill::Dashes, Pattern::Slashes, NEGATIVE_ALPHA_COLOR),
            Self::TransparentLine => (
                Fill::Dashes,
                Pattern::Dots,
                with_opacity(NEUTRAL_COLOR, 0.75),
            ),
            Self::Front => (Fill::Dashes, Pattern::Bars, NEUTRAL_COLOR),
            Self::Forward => (Fill::Arrow, Pattern::Empty, FORWARD_COLOR),
            Self::Backward => (Fill::Arrow, Pattern::Dashed, NEGATIVE_SPEED_COLOR),
        };
        // Notes in front of a line come down toward it.
        let at = if self == Self::Forward {
            at.scaled(Vec2::NEG_ONE)
        } else {
            *at
        };
        Sprite::shape(fill, pattern as u16, size).centred(&at, color)
    }
}

/// How often each [`Mark`] is on screen.
#[derive(Default)]
struct Census([usize; Mark::ALL.len()]);

/// A box around a note between two heights in its line's frame, cut to the view. `scale` is the overlay's.
pub fn note_box(
    pose: &Pose,
    view: &FieldOfView,
    state: &NoteState,
    (from, to): (f64, f64),
    scale: f32,
) -> (Vec2, Placement) {
    let (low, high) = height_limits(pose, view);
    let [from, to] = [from, to].map(|height| height.max(low).min(high));
    let half = (GHOST_HALF * state.scale.abs().as_dvec2()).max(DVec2::splat(8.0))
        + DVec2::Y * (to - from).abs() / 2.0;
    let centre = pose
        .to_stage(DVec2::new(state.local.x, from.midpoint(to)))
        .as_vec2();
    // Outlines and patterns thicken when zoomed out, though less than labels do.
    let weight = scale.sqrt();
    (
        2.0 * half.as_vec2() / weight,
        Placement::along(centre, pose.right.as_vec2() * weight),
    )
}

impl Canvas<'_> {
    pub(super) fn xray(&mut self, frame: &Frame, options: &DrawOptions) {
        let mut census = Census::default();
        for line in &frame.lines {
            self.invisible_line(line, &mut census);
        }
        for placed in frame.all_notes() {
            let (line, note) = frame.look_up(self.chart, placed);
            self.note_marks(line, note, &placed.state, &mut census);
        }
        self.line_labels(frame, options, &mut census);
        if options.legend {
            self.legend(&census);
        }
    }

    fn mark(&mut self, mark: Mark, size: Vec2, at: &Placement, census: &mut Census) {
        self.quads.push(mark.quad(size, at));
        census
            .0
            .iter_mut()
            .zip(Mark::ALL)
            .filter(|(_, known)| *known == mark)
            .for_each(|(count, _)| *count += 1);
    }

    /// The middle and the length of the part of a line that is in view, if any is.
    fn span_in_view(&self, pose: &Pose) -> Option<(Placement, f32)> {
        let LocalBox { centre, half } = pose.local_bounds(self.camera.view.half);
        let at = Placement::along(
            pose.to_stage(DVec2::X * centre.x).as_vec2(),
            pose.right.as_vec2(),
        );
        (centre.y.abs() <= half.y).then_some((at, 2.0 * half.x as f32))
    }

    fn invisible_line(&mut self, line: &PlacedLine, census: &mut Census) {
        let Some((at, length)) = self.span_in_view(&line.pose).filter(|_| line.alpha < 0.5) else {
            return;
        };
        // Most charts park dozens of unused lines and pictures. Those would bury the ones that matter.
        let source = &self.chart.lines[line.index];
        if !line.has_notes && !source.look.is_plain() && source.notes().is_empty() {
            return;
        }
        let scale = self.camera.overlay_scale();
        let (mark, thickness) = if line.alpha < NEGATIVE {
            (Mark::NegativeLine, 7.0)
        } else {
            (Mark::TransparentLine, 4.0)
        };
        self.mark(
            mark,
            Vec2::new(length / scale, thickness),
            &at.scaled(Vec2::splat(scale)),
            census,
        );
        if let Some(quad) = self.quads.last_mut().filter(|_| !line.has_notes) {
            quad.color[3] /= 3;
        }
    }

    fn note_marks(
        &mut self,
        line: &PlacedLine,
        note: &Note,
        state: &NoteState,
        census: &mut Census,
    ) {
        let (view, scale) = (self.camera.view, self.camera.overlay_scale());
        let (head, tail) = (state.local.y, state.tail_y);
        if let Some(reason) = state.hidden {
            let (size, at) = note_box(&line.pose, &view, state, (head, tail), scale);
            self.mark(Mark::Ghost(reason), size, &at, census);
        } else if state.is_shown_by_tail(&self.chart.lines[line.index], note, self.time) {
            let behind_until = if head * tail > 0.0 { tail } else { 0.0 };
            let (size, at) = note_box(&line.pose, &view, state, (head, behind_until), scale);
            self.mark(Mark::ReversedHold, size, &at, census);
        }
        if note.fake {
            let (size, at) = note_box(&line.pose, &view, state, (head, head), scale);
            self.mark(
                Mark::Fake,
                Vec2::splat(20.0),
                &at.moved(Vec2::X * (size.x / 2.0 - 16.0).max(0.0)),
                census,
            );
        }
    }
}
