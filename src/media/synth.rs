//! The built-in hit sounds: a knock, a tick and a swish. Each starts on its first frame.

use std::f32::consts::TAU;

use super::Sound;
use crate::chart::NoteKind;

const RATE: u32 = 48_000;

pub fn built_in_hit_sound(kind: NoteKind) -> Sound {
    // Partials as (hertz, glide in hertz a second, level, decay time), and noise as (level, decay time).
    let (partials, (noise_level, noise_decay)) = match kind {
        NoteKind::Tap | NoteKind::Hold => (
            [
                (880.0, -1500.0, 0.42, 0.022),
                (1970.0, 0.0, 0.2, 0.012),
                (330.0, 0.0, 0.2, 0.018),
            ],
            (0.2, 0.004),
        ),
        NoteKind::Drag => (
            [
                (2640.0, 0.0, 0.24, 0.014),
                (3960.0, 0.0, 0.14, 0.009),
                (5280.0, 0.0, 0.06, 0.006),
            ],
            (0.1, 0.006),
        ),
        NoteKind::Flick => (
            [
                (1250.0, 16000.0, 0.26, 0.03),
                (2500.0, 26000.0, 0.1, 0.022),
                (520.0, 0.0, 0.18, 0.012),
            ],
            (0.26, 0.026),
        ),
    };
    let (mut random, mut previous_noise) = (fastrand::Rng::with_seed(1), 0.0);
    let frame = |index: u32| {
        let time = index as f32 / RATE as f32;
        let partial = |&(hertz, glide, level, decay): &(f32, f32, f32, f32)| {
            level * (-time / decay).exp() * (TAU * time * (hertz + glide * time / 2.0)).sin()
        };
        // The difference of white noise has no rumble.
        let noise = random.f32() - 0.5;
        let hiss = (noise - std::mem::replace(&mut previous_noise, noise))
            * noise_level
            * (-time / noise_decay).exp();
        [((partials.iter().map(partial).sum::<f32>() + hiss) * 32767.0) as i16; 2]
    };
    Sound {
        rate: RATE,
        frames: (0..RATE / 5).map(frame).collect(),
    }
}
