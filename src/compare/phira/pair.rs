//! One line, or one note, under both rules at one time.

use crate::chart::{Chart, Note};
use crate::format::Format;
use crate::package::Package;
use crate::scene::{LineState, NoteState, PoseCache};

/// The two readings of one file. They have the same lines and notes.
pub struct ChartPair<'a> {
    pub rpe: &'a Chart,
    pub phira: &'a Chart,
    pub format: Format,
    /// Whether info.yml has `useRpe170Speed`.
    pub eases_speed: bool,
    rpe_poses: PoseCache,
    phira_poses: PoseCache,
}

/// A line itself, or one of its notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Line,
    /// It holds the note's slot under RPE's rules.
    Note(usize),
}

pub struct LinePair<'a> {
    pub index: usize,
    pub rpe: LineState<'a>,
    pub phira: LineState<'a>,
}

/// A note under one of the rules.
pub struct NoteView<'a> {
    pub note: &'a Note,
    pub state: NoteState,
    /// Whether it exists, is not hidden and has a place. It may be off the stage.
    pub is_drawn: bool,
}

pub struct NotePair<'a> {
    pub rpe: NoteView<'a>,
    pub phira: NoteView<'a>,
}

impl<'a> ChartPair<'a> {
    pub fn new(rpe: &'a Package, phira: &'a Package) -> Self {
        Self {
            rpe: &rpe.chart,
            phira: &phira.chart,
            format: rpe.format,
            eases_speed: phira.info.phira.eases_speed,
            rpe_poses: PoseCache::new(&rpe.chart, 1.0),
            phira_poses: PoseCache::new(&phira.chart, 1.0),
        }
    }

    /// Whether the line or its notes may show under either rules. This is much cheaper than its
    /// pose.
    #[inline]
    pub fn may_show_anything(&self, index: usize, time: f64) -> bool {
        let may_show = |chart: &Chart| {
            let line = &chart.lines[index];
            let time = chart.rules.shown_time(time);
            line.has_notes_left(time) || line.alpha_at(time) > 0.0
        };
        may_show(self.rpe) || may_show(self.phira)
    }

    #[inline]
    pub fn line_at(&mut self, index: usize, time: f64) -> LinePair<'a> {
        LinePair {
            index,
            rpe: LineState::of(self.rpe, index, time, &mut self.rpe_poses),
            phira: LineState::of(self.phira, index, time, &mut self.phira_poses),
        }
    }
}

impl<'a> LinePair<'a> {
    /// `slot` is the note's under RPE's rules.
    #[inline]
    pub fn note(&self, slot: usize) -> NotePair<'a> {
        let note = &self.rpe.line.notes()[slot];
        self.note_given(slot, self.rpe.place(note))
    }

    /// Like [`Self::note`], for a caller that has already placed the note by RPE's rules.
    #[inline]
    pub fn note_given(&self, slot: usize, rpe_state: NoteState) -> NotePair<'a> {
        let rpe_note = &self.rpe.line.notes()[slot];
        let phira_line = self.phira.line;
        let phira_note = &phira_line.notes()[phira_line.slot_like(slot, rpe_note)];
        NotePair {
            rpe: NoteView::new(&self.rpe, rpe_note, rpe_state),
            phira: NoteView::new(&self.phira, phira_note, self.phira.place(phira_note)),
        }
    }
}

impl<'a> NoteView<'a> {
    #[inline]
    fn new(line: &LineState, note: &'a Note, state: NoteState) -> Self {
        let has_place = line.pose.is_finite() && state.local.is_finite();
        Self {
            note,
            state,
            is_drawn: line.time <= note.last_moment && state.hidden.is_none() && has_place,
        }
    }
}
