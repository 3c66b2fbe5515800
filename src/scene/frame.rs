//! Everything that is on the stage at one time.

use glam::DVec2;

use super::{FieldOfView, LineState, NEGATIVE, NOTE_BOUNDS, NoteState, Pose, PoseCache};
use crate::chart::{Chart, Note};
use crate::time::ChartTime;

#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Chart seconds.
    pub time: f64,
    pub view: FieldOfView,
    /// Also give every invisible line, and the notes that a rule hides.
    pub with_hidden: bool,
    /// As [`NOTE_BOUNDS`], for a skin with larger pictures.
    pub note_bounds: DVec2,
}

impl Query {
    /// What shows on the 3:2 stage. `time` may be bare seconds.
    pub fn at(time: impl Into<ChartTime>) -> Self {
        Self {
            time: time.into().seconds(),
            view: FieldOfView::default(),
            with_hidden: false,
            note_bounds: NOTE_BOUNDS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLine {
    pub index: usize,
    pub pose: Pose,
    /// The raw sum, so it can be negative.
    pub alpha: f64,
    /// Whether any of the frame's notes is on this line.
    pub has_notes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedNote {
    /// A place in the frame's `lines`.
    line: u32,
    pub slot: u32,
    pub state: NoteState,
}

/// A pure function of a chart and a [`Query`]. It is reused only so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct Frame {
    pub time: f64,
    /// Back to front. Unless hidden things were asked for, a line that shows nothing may be left out.
    pub lines: Vec<PlacedLine>,
    /// By [`NoteKind`](crate::chart::NoteKind), and so back to front.
    pub notes: [Vec<PlacedNote>; 4],
    poses: PoseCache,
}

impl Frame {
    pub fn new(chart: &Chart, query: &Query) -> Self {
        let mut frame = Self::default();
        frame.evaluate(chart, query);
        frame
    }

    pub fn evaluate(&mut self, chart: &Chart, query: &Query) {
        self.evaluate_lines(chart, query, |_| true);
    }

    /// Leaves out each line, with its notes, that is not `wanted`.
    pub fn evaluate_lines(&mut self, chart: &Chart, query: &Query, wanted: impl Fn(usize) -> bool) {
        let &Query {
            time,
            ref view,
            with_hidden,
            note_bounds,
        } = query;
        self.time = time;
        self.lines.clear();
        self.notes.iter_mut().for_each(Vec::clear);
        self.poses.reset(chart, view.y_scale);
        for index in chart
            .draw_order
            .iter()
            .copied()
            .filter(|&index| wanted(index))
        {
            let line = &chart.lines[index];
            let alpha = line.alpha_at(time);
            let may_show_notes = line.has_notes_left(time) && (with_hidden || alpha >= NEGATIVE);
            // A brush's trail stays when its line fades.
            if !(with_hidden || may_show_notes || alpha > 0.0 || !line.look.paint.is_empty()) {
                continue;
            }
            let pose = self.poses.pose(chart, index, time);
            let mut has_notes = false;
            if may_show_notes {
                let place = self.lines.len() as u32;
                LineState::new(line, time, pose, alpha, view.y_scale).for_each_near(
                    view,
                    note_bounds,
                    with_hidden,
                    |slot, note, state| {
                        self.notes[note.kind as usize].push(PlacedNote {
                            line: place,
                            slot: slot as u32,
                            state,
                        });
                        has_notes = true;
                    },
                );
            }
            self.lines.push(PlacedLine {
                index,
                pose,
                alpha,
                has_notes,
            });
        }
    }

    /// A placed note's line and its fields.
    #[inline]
    pub fn look_up<'a>(&self, chart: &'a Chart, placed: &PlacedNote) -> (&PlacedLine, &'a Note) {
        let line = &self.lines[placed.line as usize];
        (line, &chart.lines[line.index].notes()[placed.slot as usize])
    }

    /// Back to front.
    pub fn all_notes(&self) -> impl DoubleEndedIterator<Item = &PlacedNote> {
        self.notes.iter().flatten()
    }
}
