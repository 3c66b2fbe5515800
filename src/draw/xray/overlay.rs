//! Draws the X-ray of a frame.

use glam::Vec2;

use super::labels::Labels;
use super::legend::Legend;
use super::marks::{Mark, MarkCounts, has_negative_alpha};
use crate::chart::Note;
use crate::draw::canvas::Canvas;
use crate::draw::lines::MIN_VISIBLE_ALPHA;
use crate::draw::note_box::{LineInView, NoteBox, line_in_view};
use crate::scene::{Frame, NoteState, PlacedLine};

/// What it keeps between frames only saves allocations.
#[derive(Default)]
pub struct Xray {
    labels: Labels,
    legend: Legend,
}

impl Xray {
    pub fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        let marks = &mut MarkCounts::default();
        for line in &frame.lines {
            if line.alpha < MIN_VISIBLE_ALPHA {
                mark_invisible_line(canvas, marks, line);
            }
        }
        for placed in frame.all_notes() {
            let (line, note) = frame.look_up(canvas.chart, placed);
            mark_note(canvas, marks, line, note, &placed.state);
        }
        mark_fronts(canvas, marks, frame);

        self.labels.begin_frame();
        if canvas.options.legend {
            self.legend.update(canvas);
            self.labels.keep_clear(self.legend.largest_area(canvas));
        }
        self.labels.draw(canvas, marks, frame);
        if canvas.options.legend {
            self.legend.draw(canvas, marks);
        }
    }
}

fn mark_invisible_line(canvas: &mut Canvas, marks: &mut MarkCounts, line: &PlacedLine) {
    const NEGATIVE_THICKNESS: f32 = 7.0;
    const TRANSPARENT_THICKNESS: f32 = 4.0;
    // Most charts park dozens of unused pictures, which would bury the lines that matter.
    let source = &canvas.chart.lines[line.index];
    if !line.has_notes && !source.look.is_plain() && source.notes().is_empty() {
        return;
    }
    let Some(LineInView { middle, length }) = line_in_view(canvas.camera, &line.pose) else {
        return;
    };
    if has_negative_alpha(canvas, line) {
        let size = Vec2::new(length, NEGATIVE_THICKNESS);
        marks.draw(canvas, Mark::NegativeLine, size, &middle);
    } else {
        let size = Vec2::new(length, TRANSPARENT_THICKNESS);
        marks.draw(canvas, Mark::TransparentLine, size, &middle);
    }
    // A line with no notes in view matters less, so its mark is fainter.
    if !line.has_notes
        && let Some(quad) = canvas.quads.last_mut()
    {
        let [.., alpha] = &mut quad.color;
        *alpha /= 3;
    }
}

fn mark_note(
    canvas: &mut Canvas,
    marks: &mut MarkCounts,
    line: &PlacedLine,
    note: &Note,
    state: &NoteState,
) {
    const BADGE_SIZE: Vec2 = Vec2::splat(20.0);
    /// How far the middle of a fake note's badge is from the note's right end.
    const BADGE_INSET: f32 = 16.0;
    let camera = canvas.camera;
    let head = state.local.y;
    let tail = state.tail_y;
    if let Some(reason) = state.hidden {
        let NoteBox { size, at } = NoteBox::new(camera, &line.pose, state, tail);
        marks.draw(canvas, Mark::Ghost(reason), size, &at);
    } else if !state.has_body {
        let NoteBox { size, at } = NoteBox::new(camera, &line.pose, state, tail);
        marks.draw(canvas, Mark::MissingBody, size, &at);
    } else if state.is_shown_by_tail(&canvas.chart.lines[line.index], note, canvas.time) {
        // The mark ends at the line if the hold crosses it.
        let end = if head * tail > 0.0 { tail } else { 0.0 };
        let NoteBox { size, at } = NoteBox::new(camera, &line.pose, state, end);
        marks.draw(canvas, Mark::ReversedHold, size, &at);
    }
    if note.fake {
        let NoteBox { size, at } = NoteBox::new(camera, &line.pose, state, head);
        let near_right_end = at.moved(Vec2::X * (size.x / 2.0 - BADGE_INSET).max(0.0));
        marks.draw(canvas, Mark::Fake, BADGE_SIZE, &near_right_end);
    }
}

/// Draws a row of small triangles along the front of each line that has notes in view.
fn mark_fronts(canvas: &mut Canvas, marks: &mut MarkCounts, frame: &Frame) {
    const MAX_LINES: usize = 200;
    const HEIGHT: f32 = 11.0;
    const DISTANCE_FROM_LINE: f32 = 9.0;
    let lines_with_notes = frame.lines.iter().filter(|line| line.has_notes);
    for line in lines_with_notes.take(MAX_LINES) {
        if let Some(LineInView { middle, length }) = line_in_view(canvas.camera, &line.pose) {
            let at = middle.moved(Vec2::Y * DISTANCE_FROM_LINE);
            marks.draw(canvas, Mark::Front, Vec2::new(length, HEIGHT), &at);
        }
    }
}
