//! The song at any rate, with its loop joined smoothly.

use glam::Vec2;

use super::cue::Cue;
use super::stretch::Stretcher;
use crate::media::Sound;
use crate::time::MusicTime;

#[derive(Clone, Copy)]
pub struct TimedSong<'a> {
    pub sound: &'a Sound,
    /// The music time of the sound's first frame, in seconds.
    pub delay: f64,
}

/// Two songs are equal if they are the very same sound, at the same time.
impl PartialEq for TimedSong<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.sound, other.sound) && self.delay == other.delay
    }
}

impl TimedSong<'_> {
    fn at(&self, position: MusicTime) -> Vec2 {
        self.sound.at(position.seconds() - self.delay)
    }
}

/// The song after `played` seconds. Just before a loop's end it fades into what leads up to the
/// loop's start, so the join has no click and no gap.
fn song_at(song: TimedSong, cue: &Cue, played: f64) -> Vec2 {
    const JOIN_SECONDS: f64 = 0.006;
    let position = cue.position_after(played);
    let sample = song.at(position);
    match cue.repeat {
        Some(span) if span.to - JOIN_SECONDS <= position && position < span.to => {
            let lead_in = song.at(position - span.seconds());
            lead_in.lerp(sample, ((span.to - position) / JOIN_SECONDS) as f32)
        }
        _ => sample,
    }
}

/// The song at its own speed, `seconds` into a grain that starts at `start`. It comes in quickly,
/// so that an attack at its start is heard as one.
fn grain_at(song: TimedSong, start: MusicTime, seconds: f64) -> Vec2 {
    const LENGTH_SECONDS: f64 = 0.1;
    const FADE_IN_SECONDS: f64 = 0.001;
    const FADE_OUT_SECONDS: f64 = 0.03;
    if seconds >= LENGTH_SECONDS {
        return Vec2::ZERO;
    }
    let fade_in = seconds / FADE_IN_SECONDS;
    let fade_out = (LENGTH_SECONDS - seconds) / FADE_OUT_SECONDS;
    song.at(start + seconds) * fade_in.min(fade_out).min(1.0) as f32
}

pub struct Music {
    /// The output's number of frames a second.
    output_rate: f64,
    stretcher: Stretcher,
}

impl Music {
    pub fn new(output_rate: u32) -> Self {
        Self {
            output_rate: output_rate.into(),
            stretcher: Stretcher::new(output_rate),
        }
    }

    /// Fills `out` from `first_frame` frames after the cue. `is_continuation` says that the last
    /// call ended there. A paused cue gives a grain.
    pub fn render(
        &mut self,
        song: TimedSong,
        cue: &Cue,
        first_frame: u64,
        is_continuation: bool,
        out: &mut [Vec2],
    ) {
        if !cue.is_playing {
            for (sample, frame) in out.iter_mut().zip(first_frame..) {
                *sample = grain_at(song, cue.position, frame as f64 / self.output_rate);
            }
            return;
        }
        let source = |frame: i64| song_at(song, cue, frame as f64 / self.output_rate);
        let first_frame = first_frame as i64;
        if cue.rate == 1.0 {
            for (sample, frame) in out.iter_mut().zip(first_frame..) {
                *sample = source(frame);
            }
            return;
        }
        if !is_continuation {
            self.stretcher.restart();
        }
        self.stretcher.render(&source, cue.rate, first_frame, out);
    }
}
