//! Highlights the selected line or note.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, with_opacity};
use super::line_box::LineBox;
use super::note_box::NoteBox;
use super::options::Selection;
use super::placement::Placement;
use super::quad::{Quad, Sprite, box_sides, stroke};
use crate::chart::Note;
use crate::scene::{LineState, NoteState, Pose};

pub const HIGHLIGHT_COLOR: Color = [120, 255, 235, 255];

pub fn draw_selection(canvas: &mut Canvas, selection: Selection) {
    let Some(line) = canvas.chart.lines.get(selection.line) else {
        return;
    };
    let pose = canvas.pose(selection.line);
    let mut picture = None;
    if selection.note.is_none() && !line.look.is_plain() {
        picture = LineBox::of(canvas, selection.line, &pose);
    }
    highlight_line(canvas, &pose, selection.note.is_some() || picture.is_some());
    if let Some(picture) = picture {
        outline_picture(canvas, &picture);
    }
    if let Some(slot) = selection.note
        && let Some(note) = line.notes().get(slot)
    {
        draw_path(canvas, selection.line, note);
        if canvas.time <= note.last_moment {
            outline_note(canvas, selection.line, note);
        }
    }
}

/// Draws a box around a line's picture or text, with a dark edge for a bright storyboard.
fn outline_picture(canvas: &mut Canvas, picture: &LineBox) {
    // These are in the overlay's units.
    const MARGIN: f32 = 6.0;
    const WIDTH: f32 = 2.5;
    const EDGE_WIDTH: f32 = 1.5;
    const EDGE_COLOR: Color = [0, 0, 0, 170];
    let scale = canvas.camera.overlay_scale();
    let at = picture.at.scaled_evenly(scale);
    let size = picture.size / scale + 2.0 * MARGIN;
    let edges = 2.0 * EDGE_WIDTH;
    let edge = box_sides(size + edges, &at, WIDTH + edges, EDGE_COLOR);
    canvas.quads.extend(edge);
    canvas
        .quads
        .extend(box_sides(size, &at, WIDTH, HIGHLIGHT_COLOR));
}

/// Draws a band along the line, and a dot on its origin. The band is fainter if a box shows what is
/// selected.
fn highlight_line(canvas: &mut Canvas, pose: &Pose, has_box: bool) {
    const BAND_SIZE: Vec2 = Vec2::new(20_000.0, 20.0);
    const DOT_RADIUS: f32 = 6.0;
    let at = Placement::of(pose).scaled_evenly(canvas.camera.overlay_scale());
    let opacity = if has_box { 0.16 } else { 0.34 };
    canvas.push(Sprite::solid(BAND_SIZE).centred(&at, with_opacity(HIGHLIGHT_COLOR, opacity)));
    let dot = Sprite::rounded(Vec2::splat(2.0 * DOT_RADIUS), DOT_RADIUS);
    canvas.push(dot.centred(&at, HIGHLIGHT_COLOR));
}

/// Draws the way that the note takes to its hit, from now or from some seconds before the hit,
/// whichever is earlier.
fn draw_path(canvas: &mut Canvas, line_index: usize, note: &Note) {
    const MIN_SECONDS: f64 = 4.0;
    const STEPS: u32 = 240;
    /// The path breaks off where it is this many times as far out as the edge of the view.
    const MAX_REACH: f64 = 4.0;
    let line = &canvas.chart.lines[line_index];
    let view = canvas.camera.view;
    let scale = canvas.camera.overlay_scale();
    let earliest = (note.start - MIN_SECONDS).min(canvas.time);
    let start = canvas.chart.rules.shown_time(earliest);
    let mut previous_point = None;
    for step in 0..=STEPS {
        let time = start + (note.start - start) * f64::from(step) / f64::from(STEPS);
        let Some(pose) = canvas.extra_pose(line_index, time) else {
            break;
        };
        let state = LineState::new(line, time, pose, line.alpha_at(time), view.y_scale).place(note);
        let head = state.head(&pose);
        if !head.abs().cmple(view.half * MAX_REACH).all() {
            previous_point = None;
            continue;
        }
        let point = head.as_vec2();
        if let Some(previous) = previous_point {
            canvas.push(path_segment(previous, point, &state, scale));
        }
        previous_point = Some(point);
    }
}

/// The path is bold where the note is shown, and thin and faint where it is hidden.
fn path_segment(from: Vec2, to: Vec2, state: &NoteState, scale: f32) -> Quad {
    const SHOWN_WIDTH: f32 = 4.0;
    const HIDDEN_WIDTH: f32 = 2.0;
    const HIDDEN_OPACITY: f32 = 0.4;
    if state.hidden.is_some() {
        let color = with_opacity(HIGHLIGHT_COLOR, HIDDEN_OPACITY);
        stroke(from, to, HIDDEN_WIDTH * scale, color)
    } else {
        stroke(from, to, SHOWN_WIDTH * scale, HIGHLIGHT_COLOR)
    }
}

fn outline_note(canvas: &mut Canvas, line_index: usize, note: &Note) {
    /// The outline stands this far outside the X-ray's box, so that both can be seen.
    const MARGIN: f32 = 11.0;
    let line_state = LineState::of(canvas.chart, line_index, canvas.time, canvas.poses);
    let state = line_state.place(note);
    let NoteBox { size, at } = NoteBox::new(canvas.camera, &line_state.pose, &state, state.tail_y);
    canvas.push(Sprite::outline(size + 2.0 * MARGIN).centred(&at, HIGHLIGHT_COLOR));
}
