//! Drags, taps and flicks.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, nearest_byte, with_alpha};
use super::quad::Sprite;
use crate::chart::{Note, NoteKind};
use crate::scene::{Frame, NoteState, Pose};

#[inline]
pub fn note_color(note: &Note, state: &NoteState) -> Color {
    with_alpha(note.tint, nearest_byte(state.opacity * 255.0))
}

/// The unit vector toward a note's right. A note behind the line is turned half round, so that a
/// flick's arrow still points away from the line.
#[inline]
pub fn note_right(pose: &Pose, note: &Note) -> Vec2 {
    let right = pose.right.as_vec2();
    if note.above { right } else { -right }
}

/// Draws all the notes that are not holds.
pub fn draw_notes(canvas: &mut Canvas, frame: &Frame) {
    let single = &canvas.skin.single;
    let simultaneous = &canvas.skin.simultaneous;
    draw_kind(
        canvas,
        frame,
        NoteKind::Drag,
        &single.drag,
        &simultaneous.drag,
    );
    draw_kind(canvas, frame, NoteKind::Tap, &single.tap, &simultaneous.tap);
    draw_kind(
        canvas,
        frame,
        NoteKind::Flick,
        &single.flick,
        &simultaneous.flick,
    );
}

fn draw_kind(
    canvas: &mut Canvas,
    frame: &Frame,
    kind: NoteKind,
    single: &Sprite,
    simultaneous: &Sprite,
) {
    let half_scale = canvas.switches.note_scale / 2.0;
    for placed in &frame.notes[kind as usize] {
        let state = &placed.state;
        if state.hidden.is_some() {
            continue;
        }
        let (line, note) = frame.look_up(canvas.chart, placed);
        let sprite = if note.simultaneous {
            simultaneous
        } else {
            single
        };
        let right = note_right(&line.pose, note);
        let mut up = right.perp();
        if state.skew != 0.0 {
            up -= right * state.skew.to_radians().tan();
        }
        let centre = state.head(&line.pose).as_vec2();
        let half = sprite.size * state.scale * half_scale;
        let color = note_color(note, state);
        canvas.push(sprite.quad(centre, right * half.x, up * half.y, color));
    }
}
