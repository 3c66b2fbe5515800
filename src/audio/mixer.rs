//! Mixes the song and the hit sounds, to the frame. A device, an export or a test pulls from it alike.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::downsample::Downsampler;
use super::music::Music;
use super::{Cue, Soundtrack};
use crate::media::Sound;
use crate::time::{MusicTime, Span};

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
        for lap in laps_after(*cue, from) {
            if lap.played_before >= to {
                break;
            }
            let first_hit_at = |played: f64| {
                let position = (lap.span.from + (played - lap.played_before))
                    .clamp(lap.span.from, lap.span.to);
                let time = soundtrack.offset.chart_time(position).seconds() - EDGE;
                soundtrack
                    .strikes
                    .partition_point(|strike| strike.time < time)
            };
            for strike in &soundtrack.strikes[first_hit_at(from)..first_hit_at(to)] {
                if voices.len() == MAX_VOICES {
                    voices.remove(0);
                }
                let played =
                    lap.played_before + (soundtrack.offset.music_time(strike.time) - lap.span.from);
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

/// A part of the music that plays without a jump.
struct Lap {
    span: Span<MusicTime>,
    /// The seconds of music between the cue and its start.
    played_before: f64,
}

/// The run from the cue, then each round of its loop that has not ended after `played` seconds.
fn laps_after(cue: Cue, played: f64) -> impl Iterator<Item = Lap> {
    let repeat = cue.repeat.filter(|span| cue.position < span.to);
    let first_end = repeat.map_or(MusicTime(f64::INFINITY), |span| span.to);
    let first = Lap {
        span: Span::new(cue.position, first_end),
        played_before: 0.0,
    };
    let rounds = repeat.into_iter().flat_map(move |span| {
        let run_up = span.to - cue.position;
        let first_round = ((played - run_up) / span.seconds()).floor().max(0.0) as u64;
        (first_round..).map(move |round| Lap {
            span,
            played_before: run_up + round as f64 * span.seconds(),
        })
    });
    std::iter::once(first).chain(rounds)
}
