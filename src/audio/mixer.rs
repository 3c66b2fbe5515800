//! Mixes the song and the hit sounds, to the frame. A device, an export or a test pulls from it alike.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::downsample::Downsampler;
use super::music::Music;
use super::{Cue, Soundtrack};
use crate::media::Sound;

/// Beyond this many hit sounds at once, the oldest are cut off.
const MAX_VOICES: usize = 48;
const CEILING: f32 = 0.98;

/// From 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub music: f32,
    pub hits: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            music: 0.75,
            hits: 0.6,
        }
    }
}

struct Voice {
    sound: Arc<Sound>,
    gain: f32,
    /// Into the sound. Negative until it starts.
    seconds: f64,
}

pub struct Mixer {
    /// Frames a second.
    output_rate: f64,
    soundtrack: Soundtrack,
    pub volumes: Volumes,
    cue: Cue,
    frames_since_cue: u64,
    music: Music,
    /// The music goes on from where it was, with no cue or new song in between.
    is_continuation: bool,
    voices: Vec<Voice>,
    last_music: Vec2,
    /// The step in the music at the latest jump. It is added back and dies away, so that the jump does not click.
    step: Vec2,
    /// What the limiter divides by.
    overload: f32,
}

impl Mixer {
    pub fn new(output_rate: u32) -> Self {
        Self {
            output_rate: output_rate.into(),
            soundtrack: Soundtrack::default(),
            volumes: Volumes::default(),
            cue: Cue::default(),
            frames_since_cue: 0,
            music: Music::new(output_rate),
            is_continuation: false,
            voices: Vec::with_capacity(MAX_VOICES),
            last_music: Vec2::ZERO,
            step: Vec2::ZERO,
            overload: 1.0,
        }
    }

    /// Playback goes on where it is. Resampling the sounds above the output's rate takes time.
    pub fn set_soundtrack(&mut self, soundtrack: Soundtrack) {
        self.swap_program(Downsampler::new(self.output_rate as u32).apply(soundtrack));
    }

    /// Takes a soundtrack that is already downsampled. It returns the old one, so that a device's
    /// callback need not free it.
    pub(super) fn swap_program(&mut self, soundtrack: Soundtrack) -> Soundtrack {
        self.is_continuation &= self.soundtrack.song.as_ref().map(Arc::as_ptr)
            == soundtrack.song.as_ref().map(Arc::as_ptr);
        std::mem::replace(&mut self.soundtrack, soundtrack)
    }

    pub fn set_cue(&mut self, cue: Cue) {
        (self.cue, self.frames_since_cue, self.is_continuation) = (cue, 0, false);
        self.voices.retain(|voice| voice.seconds > 0.0);
    }

    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// Seconds of music between the cue and the next frame to be rendered.
    pub fn played(&self) -> f64 {
        self.frames_since_cue as f64 * self.cue.rate / self.output_rate
    }

    /// Left and right, from -1 to 1.
    pub fn render(&mut self, out: &mut [Vec2]) {
        match self
            .soundtrack
            .song
            .as_ref()
            .filter(|_| self.cue.is_playing)
        {
            Some(song) => self.music.render(
                song,
                &self.cue,
                self.frames_since_cue,
                self.is_continuation,
                out,
            ),
            None => out.fill(Vec2::ZERO),
        }
        self.smooth_and_scale_music(out);
        if self.cue.is_playing {
            let from = self.played();
            self.frames_since_cue += out.len() as u64;
            self.start_voices(from, self.played());
        }
        self.add_voices(out);
        self.limit(out);
    }

    fn smooth_and_scale_music(&mut self, out: &mut [Vec2]) {
        const STEP_SECONDS: f64 = 0.0015;
        let decay = (-1.0 / (STEP_SECONDS * self.output_rate)).exp() as f32;
        for sample in out {
            *sample *= self.volumes.music;
            if !std::mem::replace(&mut self.is_continuation, true) {
                self.step = self.last_music - *sample;
            }
            *sample += self.step;
            self.last_music = *sample;
            self.step = if self.step.length_squared() < 1e-12 {
                Vec2::ZERO
            } else {
                self.step * decay
            };
        }
    }

    /// For the hits from `from` up to `to` seconds of music after the cue.
    fn start_voices(&mut self, from: f64, to: f64) {
        /// Every edge is moved back by this, so that a hit exactly on a cue or a loop's start sounds, and just once.
        const EDGE: f64 = 1e-6;
        let Self {
            cue,
            soundtrack,
            voices,
            ..
        } = self;
        let lap = cue.repeat.filter(|&(_, end)| cue.position < end);
        // The stretches of the music that this covers, each as (its start, its end, when it begins after the cue).
        let first = (cue.position, lap.map_or(f64::INFINITY, |(_, end)| end), 0.0);
        let laps = lap.into_iter().flat_map(|(start, end)| {
            let first_lap = ((from - (end - cue.position)) / (end - start))
                .floor()
                .max(0.0) as u64;
            (first_lap..)
                .map(move |lap| (start, end, lap as f64 * (end - start)))
                .map(|(start, end, after)| (start, end, after + end - cue.position))
        });
        for (start, end, after) in [first]
            .into_iter()
            .chain(laps)
            .take_while(|&(_, _, after)| after < to)
        {
            let place = |played: f64| {
                let chart_time =
                    (start + (played - after)).clamp(start, end) - soundtrack.offset - EDGE;
                soundtrack
                    .strikes
                    .partition_point(|strike| strike.time < chart_time)
            };
            for strike in &soundtrack.strikes[place(from)..place(to)] {
                if voices.len() == MAX_VOICES {
                    voices.remove(0);
                }
                let played = after + strike.time + soundtrack.offset - start;
                voices.push(Voice {
                    sound: strike.sound.clone(),
                    gain: strike.gain,
                    seconds: (from - played) / cue.rate,
                });
            }
        }
    }

    fn add_voices(&mut self, out: &mut [Vec2]) {
        for voice in &mut self.voices {
            for sample in out.iter_mut() {
                *sample += voice.sound.at(voice.seconds) * voice.gain * self.volumes.hits;
                voice.seconds += 1.0 / self.output_rate;
            }
        }
        self.voices
            .retain(|voice| voice.seconds < voice.sound.seconds());
    }

    /// Turns everything down at once when it would clip, and back up slowly.
    fn limit(&mut self, out: &mut [Vec2]) {
        const RELEASE_SECONDS: f64 = 0.08;
        let release = (-1.0 / (RELEASE_SECONDS * self.output_rate)).exp() as f32;
        for sample in out {
            self.overload = (self.overload * release)
                .max(sample.abs().max_element() / CEILING)
                .max(1.0);
            *sample /= self.overload;
        }
    }
}
