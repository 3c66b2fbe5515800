//! Holds. Each is a body with a cap at either end, cut to the view.

use glam::{DVec2, Vec2};

use super::canvas::Canvas;
use super::color::Color;
use super::note_box::heights_in_view;
use super::notes::note_color;
use super::quad::Sprite;
use crate::chart::{Note, NoteKind};
use crate::scene::{Frame, NoteState, Pose};

/// A hold on the stage. Its distances are in stage units from its head, up its picture.
struct Hold<'a> {
    pose: &'a Pose,
    state: &'a NoteState,
    color: Color,
    /// What the sizes of the skin's sprites are multiplied by.
    scale: Vec2,
    /// The distance of the tail. It is negative if the hold runs backward and does not flip.
    length: f64,
    /// This is 1 if the top of the picture is toward the line's front, and otherwise -1.
    direction: f64,
    /// The distance at which the view begins.
    view_start: f64,
    view_end: f64,
}

pub fn draw_holds(canvas: &mut Canvas, frame: &Frame) {
    for placed in &frame.notes[NoteKind::Hold as usize] {
        if placed.state.hidden.is_none() {
            let (line, note) = frame.look_up(canvas.chart, placed);
            draw_hold(canvas, &line.pose, note, &placed.state);
        }
    }
}

fn draw_hold(canvas: &mut Canvas, pose: &Pose, note: &Note, state: &NoteState) {
    let skin = canvas.skin;
    let sprites = &skin.sprites_for(note).hold;
    let hold = Hold::new(canvas, pose, note, state);
    if state.has_body {
        if skin.options.hold_repeat {
            hold.draw_tiled_body(canvas, &sprites.bodies[0]);
        } else {
            let body = hold.narrowest_sharp_body(canvas, &sprites.bodies);
            hold.draw_part(canvas, body, 0.0, hold.length);
        }
    }

    // The caps of a compact hold are centred on its ends. Otherwise they lie beyond them.
    let overlap = if skin.options.hold_compact { 0.5 } else { 0.0 };
    let shows_head = canvas.time < note.start || skin.options.hold_keep_head;
    if shows_head && let Some(head) = &sprites.head {
        let height = hold.height_of(head);
        let end = overlap * height;
        hold.draw_part(canvas, head, end - height, end);
    }
    if let Some(tail) = &sprites.tail {
        let height = hold.height_of(tail);
        let start = hold.length - overlap * height;
        hold.draw_part(canvas, tail, start, start + height);
    }
}

/// This is 1 if the top of the hold's picture is toward the line's front, and otherwise -1.
fn direction_of(canvas: &Canvas, note: &Note, state: &NoteState) -> f64 {
    /// A shorter hold has no direction of its own, so it points the way that it came from.
    const MIN_LENGTH: f64 = 1e-6;
    let rise = state.tail_y - state.local.y;
    let points_to_front = if !canvas.switches.holds_flip {
        note.above == (state.scale.y >= 0.0)
    } else if rise.abs() > MIN_LENGTH {
        rise > 0.0
    } else {
        note.above == (note.speed >= 0.0)
    };
    if points_to_front { 1.0 } else { -1.0 }
}

impl<'a> Hold<'a> {
    fn new(canvas: &Canvas, pose: &'a Pose, note: &Note, state: &'a NoteState) -> Self {
        let head = state.local.y;
        let direction = direction_of(canvas, note, state);
        let heights = heights_in_view(pose, &canvas.camera.view);
        let in_view = if direction > 0.0 {
            heights.start - head..heights.end - head
        } else {
            head - heights.end..head - heights.start
        };
        Self {
            pose,
            state,
            color: note_color(note, state),
            scale: state.scale * canvas.switches.note_scale,
            length: (state.tail_y - head) * direction,
            direction,
            view_start: in_view.start,
            view_end: in_view.end,
        }
    }

    fn height_of(&self, sprite: &Sprite) -> f64 {
        f64::from(sprite.size.y * self.scale.y.abs())
    }

    /// The last of the bodies that has about as many texels to a pixel across the hold as along it,
    /// and at least one.
    fn narrowest_sharp_body<'b>(&self, canvas: &Canvas, bodies: &'b [Sprite]) -> &'b Sprite {
        /// With twice this share, the shader would take a second sample across.
        const MIN_SHARE: f32 = 0.75;
        let widest = &bodies[0];
        // Only a picture has margins, and texels.
        let Some(filled) = &widest.filled else {
            return widest;
        };
        let texels_along = (widest.region.bottom - widest.region.top) / self.length.abs() as f32;
        let texels_per_unit = (MIN_SHARE * texels_along).max(canvas.camera.pixels_per_unit());
        let width = (widest.size.x * filled.half.x * self.scale.x).abs();
        let has_enough =
            |body: &&Sprite| body.region.right - body.region.left >= texels_per_unit * width;
        bodies.iter().rfind(has_enough).unwrap_or(widest)
    }

    /// Stretches a sprite from its bottom at the distance `start` to its top at `end`, and draws
    /// what is in view of that.
    fn draw_part(&self, canvas: &mut Canvas, sprite: &Sprite, start: f64, end: f64) {
        let shown_start = start.max(self.view_start);
        let shown_end = end.min(self.view_end);
        if shown_start >= shown_end {
            return;
        }
        let whole = sprite.region;
        let row_at = |distance: f64| {
            let share = ((distance - start) / (end - start)) as f32;
            whole.bottom + (whole.top - whole.bottom) * share
        };
        let mut shown = *sprite;
        shown.region.bottom = row_at(shown_start);
        shown.region.top = row_at(shown_end);

        let along = self.direction * shown_start.midpoint(shown_end);
        let local_centre = DVec2::new(self.state.local.x, self.state.local.y + along);
        let centre = self.pose.to_stage(local_centre).as_vec2();
        let right = self.pose.right.as_vec2() * sprite.size.x * self.scale.x / 2.0;
        let up = self.pose.up() * self.direction * (shown_end - shown_start) / 2.0;
        canvas.push(shown.quad(centre, right, up.as_vec2(), self.color));
    }

    /// Tiles are counted from the tail, so that they travel with the hold while it is used up.
    fn draw_tiled_body(&self, canvas: &mut Canvas, body: &Sprite) {
        /// A tiny picture could otherwise make thousands of quads.
        const MIN_TILE_HEIGHT: f64 = 16.0;
        let tile_height = self.height_of(body).max(MIN_TILE_HEIGHT);
        let tiles_past_view = ((self.length - self.view_end) / tile_height)
            .floor()
            .max(0.0);
        let first_end = self.length - tiles_past_view * tile_height;
        // A part of a tile may show at each edge of the view.
        let tiles_in_view = ((self.view_end - self.view_start) / tile_height) as u32 + 2;
        for number in 0..tiles_in_view {
            let end = first_end - f64::from(number) * tile_height;
            if end <= 0.0 {
                break;
            }
            // The tile at the head has room for only the top of the picture.
            let share = (end / tile_height).min(1.0) as f32;
            let mut tile = *body;
            tile.region.bottom = body.region.top + (body.region.bottom - body.region.top) * share;
            self.draw_part(canvas, &tile, (end - tile_height).max(0.0), end);
        }
    }
}
