//! Hit effects. Each is worked out from the time, so they are right after any seek.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Canvas, Placement, Sprite, WHITE, with_opacity};
use crate::chart::{Hit, HoldHit};
use crate::scene::LineState;

const PULSES_PER_SECOND: f64 = 6.0;
/// More than this at once is one bright blot, so only the latest are drawn.
const MAX_EFFECTS: usize = 400;

impl Canvas<'_> {
    pub(super) fn hit_effects(&mut self, is_wanted: impl Fn(usize) -> bool) {
        let (hits, time) = (&self.chart.hits, self.time);
        let since = time - self.skin.options.hit_fx_duration;
        let recent = hits.between(since, time);
        let starts = recent[recent.len().saturating_sub(MAX_EFFECTS)..]
            .iter()
            .map(|&hit| (hit, 0.0));
        let pulses = hits
            .holds_during(since, time)
            .flat_map(|HoldHit { hit, end }| {
                let first = (((since - hit.time) * PULSES_PER_SECOND).floor() + 1.0).max(1.0);
                let numbers = (0..u8::MAX).map(move |later| first + f64::from(later));
                numbers
                    .take_while(move |number| {
                        hit.time + number / PULSES_PER_SECOND <= time.min(end)
                    })
                    .map(move |number| (hit, number))
            });
        for (hit, pulse) in pulses
            .take(MAX_EFFECTS)
            .chain(starts)
            .filter(|(hit, _)| is_wanted(hit.line as usize))
        {
            if self.afford_pose(hit.line as usize) {
                self.hit_effect(hit, pulse);
            }
        }
    }

    fn hit_effect(&mut self, hit: Hit, pulse: f64) {
        const FLIGHT: f32 = 190.0;
        let (index, born) = (hit.line as usize, hit.time + pulse / PULSES_PER_SECOND);
        let (line, options) = (&self.chart.lines[index], &self.skin.options);
        let (note, pose) = (
            &line.notes()[hit.slot as usize],
            self.poses.pose(self.chart, index, born),
        );
        let origin = LineState::new(line, born, pose, 0.0, self.camera.view.y_scale)
            .place(note)
            .head(&pose)
            .as_vec2();
        let progress = ((self.time - born) / options.hit_fx_duration) as f32;

        let color = note
            .hit_tint
            .map_or(self.skin.hit_color, |[red, green, blue]| {
                [red, green, blue, self.skin.hit_color[3]]
            });
        let side = if note.above { 1.0 } else { -1.0 };
        let at = Placement::along(
            origin,
            if options.hit_fx_rotate {
                pose.right.as_vec2() * side
            } else {
                Vec2::X
            },
        );
        let tint = if options.hit_fx_tinted || note.hit_tint.is_some() {
            color
        } else {
            WHITE
        };
        self.quads
            .push(self.skin.hit_sprite(progress).centred(&at, tint));
        if options.hide_particles {
            return;
        }
        let travelled = 1.0 - (1.0 - progress).powi(4);
        let square = Sprite::solid(Vec2::splat(11.0 + 9.0 * travelled - 6.0 * progress));
        let fading = with_opacity(
            color,
            f32::from(color[3]) / 255.0 * (1.0 - progress * progress),
        );
        for bits in scramble([hit.line.into(), note.index.into(), pulse as u64])
            .to_le_bytes()
            .as_chunks::<2>()
            .0
        {
            let [turn, reach] = bits.map(|byte| f32::from(byte) / 256.0);
            let offset = Vec2::from_angle(turn * TAU)
                * FLIGHT
                * (0.8 + 0.25 * reach)
                * travelled
                * options.hit_fx_scale;
            self.quads
                .push(square.centred(&Placement::upright(origin + offset), fading));
        }
    }
}

/// A hash that is the same on every machine and in every release.
fn scramble(parts: [u64; 3]) -> u64 {
    parts
        .into_iter()
        .fold(0x243f_6a88_85a3_08d3, |hash: u64, part| {
            let product = u128::from(hash ^ part) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
}
