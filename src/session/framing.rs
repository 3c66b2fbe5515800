//! Zooms out to show a selection that is off the stage.

use glam::DVec2;

use super::action::Direction;
use super::findings_list::BorrowedZoom;
use super::stages::ShownStage;
use super::state::Session;
use crate::draw::Selection;
use crate::scene::NOTE_SHAPE;

/// What is further out than this many times the stage's edge is too far to be shown at any zoom.
const MAX_REACH: f64 = 19.0;
/// The share of the way from the centre to the view's edge at which the selection may stand.
const MAX_FILL: f64 = 0.9;

impl ShownStage {
    /// How far out the selected line or note is, where the stage's edge is 1. It is `None` if both
    /// are on the stage, or too far out to be shown.
    pub fn reach_of_selection(&self) -> Option<f64> {
        /// Lines that sit on the very edge are a few rounding errors outside it.
        const EDGE: f64 = 1.001;
        let Selection { line, note } = self.options.selection?;
        let line_state = self.line_state(line);
        let pose = line_state.pose;
        let view = self.field_of_view();
        let reach_of = |point: DVec2| (point / view.half).abs().max_element();

        let mut reaches = Vec::new();
        if line_state.line.look.is_plain() {
            // A plain line is long, so any part of it will do.
            reaches.push(pose.position.dot(pose.up()).abs() / view.half.dot(pose.up().abs()));
        } else {
            reaches.push(reach_of(pose.position));
        }
        if let Some(slot) = note {
            let note = &line_state.line.notes()[slot];
            let state = line_state.place(note);
            let hold_shows = note.is_hold() && state.touches(&pose, &view, NOTE_SHAPE);
            if line_state.time <= note.last_moment && !hold_shows {
                reaches.push(reach_of(state.head(&pose)));
            }
        }
        reaches.retain(|reach| (EDGE..MAX_REACH).contains(reach));
        reaches.into_iter().reduce(f64::max)
    }
}

impl Session {
    /// Zooms out until the inspected stage shows its selection. It never zooms in.
    pub(super) fn bring_into_view(&mut self) {
        let stage = self.inspected_stage();
        let Some(reach) = stage.and_then(|stage| stage.reach_of_selection()) else {
            return;
        };
        while self.view.zoom * reach > MAX_FILL {
            let before = self.view.zoom;
            self.view.step_zoom(Direction::Back);
            if self.view.zoom == before {
                break;
            }
        }
    }

    /// Gives back the zoom of the finding before, unless the user has zoomed since. Then it brings
    /// the selection into view if `has_moment`, since otherwise it stands nowhere in particular.
    pub(super) fn frame_finding(&mut self, has_moment: bool) {
        if let Some(borrowed) = self.findings.borrowed_zoom.take()
            && borrowed.after == self.view.zoom
        {
            self.view.zoom = borrowed.before;
        }
        if has_moment {
            let before = self.view.zoom;
            self.bring_into_view();
            let after = self.view.zoom;
            self.findings.borrowed_zoom = Some(BorrowedZoom { before, after });
        }
    }
}
