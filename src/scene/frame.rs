//! Everything that is on the stage at one time.

use glam::DVec2;

use super::{FieldOfView, LineState, NOTE_BOUNDS, NoteFilter, NoteState, Pose, PoseCache};
use crate::chart::{Chart, Note};
use crate::time::ChartTime;

#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// In chart seconds.
    pub time: f64,
    pub view: FieldOfView,
    /// Whether to include every invisible line, and the notes that a rule hides.
    pub with_hidden: bool,
    /// This is [`NOTE_BOUNDS`], unless the skin has larger pictures.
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

    #[inline]
    fn note_filter(&self) -> NoteFilter {
        NoteFilter {
            view: self.view,
            note_half_size: self.note_bounds,
            with_hidden: self.with_hidden,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLine {
    pub index: usize,
    pub pose: Pose,
    /// The sum of the layers, which can be negative.
    pub alpha: f64,
    /// Whether any of the frame's notes is on this line.
    pub has_notes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedNote {
    /// An index into the frame's `lines`.
    line: u32,
    /// The note's index in [`Line::notes`](crate::chart::Line::notes).
    pub slot: u32,
    pub state: NoteState,
}

/// A frame is a pure function of a chart and a [`Query`]. It is reused only so that a steady frame
/// allocates nothing.
#[derive(Debug, Default)]
pub struct Frame {
    /// The chart time that it shows. Under Phira's rules it is never below 0.
    pub time: f64,
    /// The lines from back to front. Unless hidden things were asked for, a line that shows nothing
    /// may be left out.
    pub lines: Vec<PlacedLine>,
    /// One list for each [`NoteKind`](crate::chart::NoteKind), which orders them back to front.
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

    /// Like [`Self::evaluate`], but only for the lines whose indices are wanted.
    pub fn evaluate_lines(
        &mut self,
        chart: &Chart,
        query: &Query,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        self.time = chart.rules.shown_time(query.time);
        self.lines.clear();
        for notes in &mut self.notes {
            notes.clear();
        }
        self.poses.reset(chart, query.view.y_scale);
        for &index in &chart.draw_order {
            if is_wanted(index) {
                self.add_line(chart, index, query);
            }
        }
    }

    #[inline(always)]
    fn add_line(&mut self, chart: &Chart, index: usize, query: &Query) {
        let time = self.time;
        let with_hidden = query.with_hidden;
        let line = &chart.lines[index];
        let alpha = line.alpha_at(time);
        let may_show_notes = line.has_notes_left(time) && (with_hidden || !line.hides_notes(alpha));
        // A brush's trail stays when its line fades.
        let may_show_itself = alpha > 0.0 || !line.look.paint.is_empty();
        if !(with_hidden || may_show_notes || may_show_itself) {
            return;
        }
        let pose = self.poses.pose(chart, index, time);
        if !pose.is_finite() {
            return;
        }
        let mut has_notes = false;
        if may_show_notes {
            let line_state = LineState::new(line, time, pose, alpha, query.view.y_scale);
            let placed_line = self.lines.len() as u32;
            line_state.for_each_in_view(&query.note_filter(), |slot, note, state| {
                self.notes[note.kind as usize].push(PlacedNote {
                    line: placed_line,
                    slot: slot as u32,
                    state,
                });
                has_notes = true;
            });
        }
        self.lines.push(PlacedLine {
            index,
            pose,
            alpha: if alpha.is_nan() { 0.0 } else { alpha },
            has_notes,
        });
    }

    /// The line that a placed note is on, and the note as the chart has it.
    #[inline]
    pub fn look_up<'a>(&self, chart: &'a Chart, placed: &PlacedNote) -> (&PlacedLine, &'a Note) {
        let line = &self.lines[placed.line as usize];
        (line, &chart.lines[line.index].notes()[placed.slot as usize])
    }

    /// The notes from back to front.
    pub fn all_notes(&self) -> impl DoubleEndedIterator<Item = &PlacedNote> {
        self.notes.iter().flatten()
    }
}
