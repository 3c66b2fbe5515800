//! The built-in hit sounds, which are a knock, a tick and a swish, and the metronome's ping. Each
//! starts on its first frame.

use std::f32::consts::TAU;

use super::sound::Sound;
use crate::chart::NoteKind;

/// The number of frames a second.
const RATE: u32 = 48_000;
/// Each sound lasts a fifth of a second.
const FRAME_COUNT: u32 = RATE / 5;

/// A sine wave that dies away.
struct Tone {
    hertz: f32,
    /// How many hertz the pitch rises by in a second.
    glide: f32,
    /// The amplitude at the start, from 0 to 1.
    level: f32,
    /// The time that the amplitude takes to fall by a factor of e.
    decay_seconds: f32,
}

/// A sound is three tones and a burst of noise.
struct Timbre {
    tones: [Tone; 3],
    noise_level: f32,
    noise_decay_seconds: f32,
}

const KNOCK: Timbre = Timbre {
    tones: [
        Tone {
            hertz: 880.0,
            glide: -1500.0,
            level: 0.42,
            decay_seconds: 0.022,
        },
        Tone {
            hertz: 1970.0,
            glide: 0.0,
            level: 0.2,
            decay_seconds: 0.012,
        },
        Tone {
            hertz: 330.0,
            glide: 0.0,
            level: 0.2,
            decay_seconds: 0.018,
        },
    ],
    noise_level: 0.2,
    noise_decay_seconds: 0.004,
};

const TICK: Timbre = Timbre {
    tones: [
        Tone {
            hertz: 2640.0,
            glide: 0.0,
            level: 0.24,
            decay_seconds: 0.014,
        },
        Tone {
            hertz: 3960.0,
            glide: 0.0,
            level: 0.14,
            decay_seconds: 0.009,
        },
        Tone {
            hertz: 5280.0,
            glide: 0.0,
            level: 0.06,
            decay_seconds: 0.006,
        },
    ],
    noise_level: 0.1,
    noise_decay_seconds: 0.006,
};

const SWISH: Timbre = Timbre {
    tones: [
        Tone {
            hertz: 1250.0,
            glide: 16000.0,
            level: 0.26,
            decay_seconds: 0.03,
        },
        Tone {
            hertz: 2500.0,
            glide: 26000.0,
            level: 0.1,
            decay_seconds: 0.022,
        },
        Tone {
            hertz: 520.0,
            glide: 0.0,
            level: 0.18,
            decay_seconds: 0.012,
        },
    ],
    noise_level: 0.26,
    noise_decay_seconds: 0.026,
};

const PING: Timbre = Timbre {
    tones: [
        Tone {
            hertz: 1568.0,
            glide: 0.0,
            level: 0.6,
            decay_seconds: 0.024,
        },
        Tone {
            hertz: 3136.0,
            glide: 0.0,
            level: 0.2,
            decay_seconds: 0.012,
        },
        Tone {
            hertz: 4704.0,
            glide: 0.0,
            level: 0.08,
            decay_seconds: 0.006,
        },
    ],
    noise_level: 0.08,
    noise_decay_seconds: 0.001,
};

impl Tone {
    fn at(&self, seconds: f32) -> f32 {
        let amplitude = self.level * (-seconds / self.decay_seconds).exp();
        let mean_hertz = self.hertz + self.glide * seconds / 2.0;
        amplitude * (TAU * seconds * mean_hertz).sin()
    }
}

pub fn built_in_hit_sound(kind: NoteKind) -> Sound {
    synthesise(match kind {
        NoteKind::Tap | NoteKind::Hold => KNOCK,
        NoteKind::Drag => TICK,
        NoteKind::Flick => SWISH,
    })
}

pub fn metronome_click() -> Sound {
    synthesise(PING)
}

fn synthesise(timbre: Timbre) -> Sound {
    let mut random = fastrand::Rng::with_seed(1);
    let mut previous_noise = 0.0;
    let mut frames = Vec::with_capacity(FRAME_COUNT as usize);
    for index in 0..FRAME_COUNT {
        let seconds = index as f32 / RATE as f32;
        let tones: f32 = timbre.tones.iter().map(|tone| tone.at(seconds)).sum();

        // The difference between successive samples of white noise has no rumble.
        let noise = random.f32() - 0.5;
        let noise_fade = (-seconds / timbre.noise_decay_seconds).exp();
        let hiss = (noise - previous_noise) * timbre.noise_level * noise_fade;
        previous_noise = noise;

        let sample = ((tones + hiss) * f32::from(i16::MAX)) as i16;
        frames.push([sample, sample]);
    }
    Sound::new(RATE, frames)
}
