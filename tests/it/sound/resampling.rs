//! A sound above the output's rate neither aliases nor moves.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use phiscope::media::Sound;

use super::{mixer_at_full_volume, playing, song};
use crate::common::{line_with, read, rpe, tap};

const KEPT_HERTZ: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
enum Role {
    Song,
    HitSound,
}

/// The first quarter of a second, with the sound starting at zero.
fn play(sound: &Arc<Sound>, role: Role, output_rate: u32) -> Vec<Vec2> {
    let (notes, song) = match role {
        Role::Song => (vec![], Some(sound.clone())),
        Role::HitSound => (vec![tap(0.0)], None),
    };
    let chart = read(&rpe([line_with(notes)]));
    let by_kind = std::array::from_fn(|_| sound.clone());
    let mut mixer = mixer_at_full_volume(output_rate, &chart, &by_kind, song);
    mixer.set_cue(playing(0.0));
    let mut captured = vec![Vec2::ZERO; output_rate as usize / 4];
    mixer.render(&mut captured);
    captured
}

/// Plays a low tone with one that the output cannot carry. Only the low one may come out, and no
/// more than `max_shift` seconds from its place.
fn assert_only_low_tone(rate: u32, output_rate: u32, high_hertz: f64, max_shift: f64) {
    let tone = |hertz: f64, time: f64| (TAU * hertz * time).sin() / 2.0;
    let sound = song(rate, 0.3, |time| {
        tone(KEPT_HERTZ, time) + tone(high_hertz, time)
    });
    let scale = 20_000.0 / 32_768.0;
    // The first term is 60 dB below either tone.
    let tolerance = (1e-3 + TAU * KEPT_HERTZ * max_shift) * scale / 2.0;
    for role in [Role::Song, Role::HitSound] {
        let captured = play(&sound, role, output_rate);
        // The sudden start rings for a moment.
        for (index, frame) in captured.iter().enumerate().skip(captured.len() / 5) {
            let expected = scale * tone(KEPT_HERTZ, index as f64 / f64::from(output_rate));
            let error = (f64::from(frame.x) - expected).abs();
            assert!(
                error < tolerance,
                "{role:?}, {rate} to {output_rate}: {error} at {index}"
            );
        }
    }
}

#[test]
fn standard_rates_neither_alias_nor_move() {
    assert_only_low_tone(96_000, 48_000, 40_000.0, 0.0);
    let rates = [
        8000, 16_000, 22_050, 44_100, 48_000, 88_200, 96_000, 192_000,
    ];
    for (index, output_rate) in rates.into_iter().enumerate() {
        for &rate in &rates[index + 1..] {
            let between_the_limits = f64::from(rate + output_rate) / 4.0;
            assert_only_low_tone(rate, output_rate, between_the_limits, 0.0);
        }
    }
}

#[test]
fn odd_rates_do_not_alias_and_move_by_at_most_a_frame() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        let rate = random.u32(60_000..200_000);
        assert_only_low_tone(rate, 48_000, 0.47 * f64::from(rate), 1.0 / 48_000.0);
    }
}
