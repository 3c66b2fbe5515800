//! Hit effects. Each is worked out from the time, so they are right after any seek.

use std::f32::consts::TAU;

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, WHITE, alpha_of, faded, with_alpha};
use super::notes::note_right;
use super::placement::Placement;
use super::quad::Sprite;
use crate::chart::{Hit, HoldHit};
use crate::scene::LineState;

/// More effects than this are one bright blot. It limits hits and the pulses of holds separately.
const MAX_EFFECTS: usize = 400;
const MAX_PULSES_PER_HOLD: u32 = 255;

pub fn draw_hit_effects(canvas: &mut Canvas) {
    let since = canvas.time - canvas.skin.options.hit_fx_duration;
    draw_hold_pulses(canvas, since);
    let recent = canvas.chart.hits.between(since, canvas.time);
    let latest = &recent[recent.len().saturating_sub(MAX_EFFECTS)..];
    for hit in latest {
        draw_effect(canvas, *hit, 0.0);
    }
}

fn pulse_time(canvas: &Canvas, hit: Hit, pulse: f64) -> f64 {
    hit.time + pulse / canvas.switches.pulses_per_second
}

/// Draws the pulses that have begun after the chart time `since`.
fn draw_hold_pulses(canvas: &mut Canvas, since: f64) {
    let mut count = 0;
    for HoldHit { hit, end } in canvas.chart.hits.holds_during(since, canvas.time) {
        let pulses_over = (since - hit.time) * canvas.switches.pulses_per_second;
        let first_pulse = (pulses_over.floor() + 1.0).max(1.0);
        for later in 0..MAX_PULSES_PER_HOLD {
            let pulse = first_pulse + f64::from(later);
            if pulse_time(canvas, hit, pulse) > canvas.time.min(end) {
                break;
            }
            draw_effect(canvas, hit, pulse);
            count += 1;
            if count == MAX_EFFECTS {
                return;
            }
        }
    }
}

/// `pulse` is a whole number, which is 0 for the hit itself and counts a hold's repeats from 1.
fn draw_effect(canvas: &mut Canvas, hit: Hit, pulse: f64) {
    let line_index = hit.line as usize;
    if !canvas.options.shows_line(line_index) {
        return;
    }
    // An effect stays where its note was when it began, wherever the line has gone since.
    let began = pulse_time(canvas, hit, pulse);
    let Some(pose) = canvas.extra_pose(line_index, began) else {
        return;
    };
    let line = &canvas.chart.lines[line_index];
    let note = &line.notes()[hit.slot as usize];
    let line_state = LineState::new(line, began, pose, 0.0, canvas.camera.view.y_scale);
    let mut state = line_state.place(note);
    if !canvas.switches.hits_follow_pos_control {
        state.local.x = note.x.into();
    }
    let origin = state.head(&pose).as_vec2();

    let skin = canvas.skin;
    let progress = ((canvas.time - began) / skin.options.hit_fx_duration) as f32;
    let color = match note.hit_tint {
        Some(tint) => with_alpha(tint, alpha_of(skin.hit_color)),
        None => skin.hit_color,
    };
    let at = if skin.options.hit_fx_rotate {
        Placement::along(origin, note_right(&pose, note))
    } else {
        Placement::upright(origin)
    };
    let is_tinted = skin.options.hit_fx_tinted || note.hit_tint.is_some();
    let tint = if is_tinted { color } else { WHITE };
    canvas.push(skin.hit_sprite(progress).centred(&at, tint));

    if !skin.options.hide_particles {
        let seed = stable_hash([hit.line.into(), note.index.into(), pulse as u64]);
        draw_particles(canvas, origin, progress, color, seed);
    }
}

/// Draws four squares that fly out from `origin`. Each takes its course from two bytes of `seed`.
fn draw_particles(canvas: &mut Canvas, origin: Vec2, progress: f32, color: Color, seed: u64) {
    /// About how far a particle flies, in stage units.
    const FLIGHT: f32 = 190.0;
    /// The share of its flight that a particle skips, so that the four do not start as one blot.
    const HEAD_START: f32 = 0.25;
    // A particle starts fast and slows down. It swells on the way out, and then shrinks.
    let travelled = 1.0 - (1.0 - HEAD_START) * (1.0 - progress).powi(4);
    let square = Sprite::solid(Vec2::splat(6.0 + 12.0 * travelled - 6.0 * progress));
    let color = faded(color, 1.0 - progress * progress);
    let scale = canvas.skin.options.hit_fx_scale;
    let bytes = seed.to_le_bytes();
    let (pairs, _) = bytes.as_chunks::<2>();
    for pair in pairs {
        let [turn, reach] = pair.map(|byte| f32::from(byte) / 256.0);
        let destination = Vec2::from_angle(turn * TAU) * FLIGHT * (0.8 + 0.25 * reach);
        let at = Placement::upright(origin + destination * travelled * scale);
        canvas.push(square.centred(&at, color));
    }
}

/// A hash that is the same on every machine and in every release.
fn stable_hash(parts: [u64; 3]) -> u64 {
    const DIGITS_OF_PI: u64 = 0x243f_6a88_85a3_08d3;
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
    let mut hash = DIGITS_OF_PI;
    for part in parts {
        let product = u128::from(hash ^ part) * GOLDEN_RATIO;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}
