//! Notes and holds.

use glam::{DVec2, Vec2, Vec4};

use super::{Canvas, Color, Sprite};
use crate::chart::{Note, NoteKind};
use crate::scene::{FieldOfView, Frame, LocalBox, NoteState, Pose};

#[inline]
fn note_color(note: &Note, state: &NoteState) -> Color {
    let [red, green, blue] = note.tint;
    [red, green, blue, (state.opacity * 255.0 + 0.5) as u8]
}

/// Limits heights in a line's frame to a little beyond the view. A hold can be longer than an f32 can count.
pub fn height_limits(pose: &Pose, view: &FieldOfView) -> (f64, f64) {
    const MARGIN: f64 = 64.0;
    let LocalBox { centre, half } = pose.local_bounds(view.half);
    (centre.y - half.y - MARGIN, centre.y + half.y + MARGIN)
}

impl Canvas<'_> {
    pub(super) fn notes(&mut self, frame: &Frame, kind: NoteKind) {
        for placed in frame.notes[kind as usize]
            .iter()
            .filter(|placed| placed.state.hidden.is_none())
        {
            let ((line, note), state) = (frame.look_up(self.chart, placed), &placed.state);
            if kind == NoteKind::Hold {
                self.hold(&line.pose, note, state);
                continue;
            }
            let sprite = &self.skin.notes[kind as usize - 1][usize::from(note.simultaneous)];
            // A note behind the line is turned half round, so that a flick's arrow still points away from it.
            let right = line.pose.right.as_vec2() * if note.above { 1.0 } else { -1.0 };
            let up = if state.skew == 0.0 {
                right.perp()
            } else {
                right.perp() - right * state.skew.to_radians().tan()
            };
            let half = sprite.size * state.scale / 2.0;
            self.quads.push(sprite.quad(
                state.head(&line.pose).as_vec2(),
                right * half.x,
                up * half.y,
                note_color(note, state),
            ));
        }
    }

    fn hold(&mut self, pose: &Pose, note: &Note, state: &NoteState) {
        /// A tiled body of a tiny picture could otherwise make thousands of quads.
        const SHORTEST_TILE: f64 = 16.0;
        let (sprites, options) = (
            &self.skin.holds[usize::from(note.simultaneous)],
            &self.skin.options,
        );
        let (head, length) = (state.local.y, (state.tail_y - state.local.y).abs());
        let natural = if note.above == (note.speed >= 0.0) {
            1.0
        } else {
            -1.0
        };
        let direction = if length > 1e-6 {
            (state.tail_y - head).signum()
        } else {
            natural
        };
        let (low, high) = height_limits(pose, &self.camera.view);
        // Everything below is measured from the head toward the tail.
        let (near, far) = if direction > 0.0 {
            (low - head, high - head)
        } else {
            (head - high, head - low)
        };
        let color = note_color(note, state);

        let mut part = |sprite: &Sprite, from: f64, to: f64| {
            let (first, last) = (from.max(near), to.min(far));
            if first < last {
                let row = |at: f64| {
                    sprite.region.w
                        + (sprite.region.y - sprite.region.w) * ((at - from) / (to - from)) as f32
                };
                let sprite = Sprite {
                    region: Vec4::new(sprite.region.x, row(last), sprite.region.z, row(first)),
                    ..*sprite
                };
                let centre = pose.to_stage(DVec2::new(
                    state.local.x,
                    head + direction * first.midpoint(last),
                ));
                let right = pose.right.as_vec2() * sprite.size.x * state.scale.x / 2.0;
                let up: Vec2 = (pose.up() * direction * (last - first) / 2.0).as_vec2();
                self.quads
                    .push(sprite.quad(centre.as_vec2(), right, up, color));
            }
        };
        if options.hold_repeat {
            // Tiles are counted from the tail, so that they travel with the hold while it is used up.
            let tile = f64::from(sprites.body.size.y).max(SHORTEST_TILE);
            let top = length - ((length - far) / tile).floor().max(0.0) * tile;
            for top in (0..((far - near) / tile) as u32 + 2)
                .map(|count| top - f64::from(count) * tile)
                .take_while(|&top| top > 0.0)
            {
                let shown = (top / tile).min(1.0) as f32;
                let region = sprites.body.region.with_w(
                    sprites.body.region.y + (sprites.body.region.w - sprites.body.region.y) * shown,
                );
                part(
                    &Sprite {
                        region,
                        ..sprites.body
                    },
                    (top - tile).max(0.0),
                    top,
                );
            }
        } else {
            part(&sprites.body, 0.0, length);
        }
        let inset = |cap: &Sprite| {
            if options.hold_compact {
                f64::from(cap.size.y) / 2.0
            } else {
                0.0
            }
        };
        if let Some(cap) = sprites
            .head
            .filter(|_| self.time < note.start || options.hold_keep_head)
        {
            part(&cap, inset(&cap) - f64::from(cap.size.y), inset(&cap));
        }
        if let Some(cap) = sprites.tail {
            part(
                &cap,
                length - inset(&cap),
                length - inset(&cap) + f64::from(cap.size.y),
            );
        }
    }
}
