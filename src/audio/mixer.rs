//! Mixes the song, the hit sounds and the metronome, exactly to the frame. The sound device, an
//! export and a test all pull from it in the same way.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::cue::Cue;
use super::downsample::Downsampler;
use super::metronome::click_times;
use super::music::Music;
use super::soundtrack::Soundtrack;
use crate::media::{Sound, metronome_click};
use crate::time::{MusicTime, Span};

/// Beyond this many hit sounds at once, the oldest are cut off.
const MAX_VOICES: usize = 48;
/// With this margin, a hit or a beat exactly on a cue or on a loop's start sounds, and only once.
const MARGIN_SECONDS: f64 = 1e-6;

/// Each volume is from 0 to 1.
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

/// A hit sound or a click that is playing, or is about to.
struct Voice {
    sound: Arc<Sound>,
    gain: f32,
    /// How far it has played. It is negative until the sound starts.
    seconds: f64,
}

type VoiceSounds = [Option<Arc<Sound>>; MAX_VOICES];

/// What a mixer has let go of. Dropping it may free sounds, which a device's callback must not do.
pub struct Retired {
    _soundtrack: Soundtrack,
    _earlier_sounds: VoiceSounds,
}

pub struct Mixer {
    /// The output's number of frames a second.
    output_rate: f64,
    soundtrack: Soundtrack,
    /// The sounds of the voices that were playing when the soundtrack came. Holding them means
    /// that a voice frees nothing when it ends.
    earlier_sounds: VoiceSounds,
    pub volumes: Volumes,
    cue: Cue,
    frames_since_cue: u64,
    music: Music,
    /// The music goes on from where it was, with no cue or new song in between.
    is_continuation: bool,
    voices: Vec<Voice>,
    click: Arc<Sound>,
    /// The latest frame of music, without the hit sounds.
    last_music: Vec2,
    /// What is left of the step in the music at the latest jump. It is added back and dies away,
    /// so that the jump does not click.
    step: Vec2,
    /// The limiter divides the output by this. It is 1 while nothing would clip.
    overload: f32,
}

impl Mixer {
    pub fn new(output_rate: u32) -> Self {
        Self {
            output_rate: output_rate.into(),
            soundtrack: Soundtrack::default(),
            earlier_sounds: [const { None }; MAX_VOICES],
            volumes: Volumes::default(),
            cue: Cue::default(),
            frames_since_cue: 0,
            music: Music::new(output_rate),
            is_continuation: false,
            voices: Vec::with_capacity(MAX_VOICES),
            click: Arc::new(metronome_click()),
            last_music: Vec2::ZERO,
            step: Vec2::ZERO,
            overload: 1.0,
        }
    }

    /// Playback goes on where it is. Resampling the sounds above the output's rate takes time.
    pub fn set_soundtrack(&mut self, soundtrack: Soundtrack) {
        self.swap_soundtrack(Downsampler::new(self.output_rate as u32).apply(soundtrack));
    }

    /// Takes a soundtrack that is already downsampled. It returns the old one, so that a device's
    /// callback need not free it.
    pub(super) fn swap_soundtrack(&mut self, soundtrack: Soundtrack) -> Retired {
        if soundtrack.timed_song() != self.soundtrack.timed_song() {
            self.is_continuation = false;
        }
        let playing = std::array::from_fn(|index| Some(self.voices.get(index)?.sound.clone()));
        Retired {
            _soundtrack: std::mem::replace(&mut self.soundtrack, soundtrack),
            _earlier_sounds: std::mem::replace(&mut self.earlier_sounds, playing),
        }
    }

    /// Hit sounds that have started play on to their ends.
    pub fn set_cue(&mut self, cue: Cue) {
        self.cue = cue;
        self.frames_since_cue = 0;
        self.is_continuation = false;
        self.voices.retain(|voice| voice.seconds > 0.0);
    }

    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// The seconds of music between the cue and the next frame to be rendered.
    pub fn played(&self) -> f64 {
        if !self.cue.is_playing {
            return 0.0;
        }
        self.frames_since_cue as f64 * self.cue.rate / self.output_rate
    }

    /// Fills `out` with the next frames. Each has a left and a right sample, from -1 to 1.
    pub fn render(&mut self, out: &mut [Vec2]) {
        if let Some(song) = self.soundtrack.timed_song()
            && (self.cue.is_playing || self.cue.has_grain)
        {
            let first_frame = self.frames_since_cue;
            self.music
                .render(song, &self.cue, first_frame, self.is_continuation, out);
        } else {
            out.fill(Vec2::ZERO);
        }
        self.smooth_and_scale_music(out);
        let from = self.played();
        self.frames_since_cue += out.len() as u64;
        if self.cue.is_playing {
            self.start_voices(Span::new(from, self.played()));
        }
        self.add_voices(out);
        self.limit(out);
    }

    /// What to multiply by in each frame, so that a value falls by a factor of e in `seconds`.
    fn decay_per_frame(&self, seconds: f64) -> f32 {
        (-1.0 / (seconds * self.output_rate)).exp() as f32
    }

    fn smooth_and_scale_music(&mut self, out: &mut [Vec2]) {
        const STEP_SECONDS: f64 = 0.0015;
        /// A smaller step is dropped, because arithmetic on tiny floats is slow.
        const MIN_STEP_SQUARED: f32 = 1e-12;
        let decay = self.decay_per_frame(STEP_SECONDS);
        for frame in out {
            *frame *= self.volumes.music;
            if !self.is_continuation {
                self.is_continuation = true;
                self.step = self.last_music - *frame;
            }
            *frame += self.step;
            self.last_music = *frame;
            if self.step.length_squared() < MIN_STEP_SQUARED {
                self.step = Vec2::ZERO;
            } else {
                self.step *= decay;
            }
        }
    }

    /// Starts a voice for each hit and click in `buffer`, which is in seconds of music since the cue.
    fn start_voices(&mut self, buffer: Span) {
        let Some(repeat) = self.cue.loop_ahead() else {
            let endless = Span::new(self.cue.position, MusicTime(f64::INFINITY));
            self.start_voices_of_pass(Pass::first(endless), buffer);
            return;
        };
        let lead_in = Span::new(self.cue.position, repeat.to);
        self.start_voices_of_pass(Pass::first(lead_in), buffer);

        let rounds_ended = (buffer.from - lead_in.seconds()) / repeat.seconds();
        let first_round = rounds_ended.floor().max(0.0) as u64;
        for round in first_round.. {
            let pass = Pass {
                span: repeat,
                played_before: lead_in.seconds() + round as f64 * repeat.seconds(),
            };
            if pass.played_before >= buffer.to {
                break;
            }
            self.start_voices_of_pass(pass, buffer);
        }
    }

    fn start_voices_of_pass(&mut self, pass: Pass, buffer: Span) {
        let soundtrack = &self.soundtrack;
        let chart_seconds_after = |played| {
            let time = soundtrack.offset.chart_time(pass.position_after(played));
            time.seconds() - MARGIN_SECONDS
        };
        let span = Span::new(
            chart_seconds_after(buffer.from),
            chart_seconds_after(buffer.to),
        );
        let mut start_voice = |time: f64, sound: &Arc<Sound>, gain: f32| {
            if self.voices.len() == MAX_VOICES {
                self.voices.remove(0);
            }
            let position = soundtrack.offset.music_time(time);
            let played_at_start = pass.played_before + (position - pass.span.from);
            let delay = soundtrack.delay_of(sound);
            self.voices.push(Voice {
                sound: sound.clone(),
                gain,
                seconds: (buffer.from - played_at_start) / self.cue.rate - delay,
            });
        };

        let first = soundtrack.hits.partition_point(|hit| hit.time < span.from);
        let end = soundtrack.hits.partition_point(|hit| hit.time < span.to);
        for hit in &soundtrack.hits[first..end] {
            start_voice(hit.time, &hit.sound, hit.gain);
        }
        if self.cue.has_metronome
            && let Some(tempo) = &soundtrack.tempo
        {
            for time in click_times(tempo, span) {
                start_voice(time, &self.click, 1.0);
            }
        }
    }

    fn add_voices(&mut self, out: &mut [Vec2]) {
        for voice in &mut self.voices {
            // The metronome is still heard when the hits are turned down to listen to the song.
            let volume = if Arc::ptr_eq(&voice.sound, &self.click) {
                self.volumes.hits.max(self.volumes.music)
            } else {
                self.volumes.hits
            };
            for frame in out.iter_mut() {
                *frame += voice.sound.at(voice.seconds) * voice.gain * volume;
                voice.seconds += 1.0 / self.output_rate;
            }
        }
        self.voices
            .retain(|voice| voice.seconds < voice.sound.seconds());
    }

    /// Turns everything down at once when it would clip, and back up slowly.
    fn limit(&mut self, out: &mut [Vec2]) {
        const MAX_LEVEL: f32 = 0.98;
        const RELEASE_SECONDS: f64 = 0.08;
        let release = self.decay_per_frame(RELEASE_SECONDS);
        for frame in out {
            let needed = frame.abs().max_element() / MAX_LEVEL;
            self.overload = (self.overload * release).max(needed).max(1.0);
            *frame /= self.overload;
        }
    }
}

/// A part of the music that plays without a jump: the run from the cue, or one round of a loop.
#[derive(Clone, Copy)]
struct Pass {
    span: Span<MusicTime>,
    /// The seconds of music between the cue and its start.
    played_before: f64,
}

impl Pass {
    fn first(span: Span<MusicTime>) -> Self {
        Self {
            span,
            played_before: 0.0,
        }
    }

    /// The music time `played` seconds of music after the cue, kept within this pass.
    fn position_after(self, played: f64) -> MusicTime {
        let position = self.span.from + (played - self.played_before);
        position.clamp(self.span.from, self.span.to)
    }
}
