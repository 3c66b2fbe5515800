//! The song at any rate, with its loop joined smoothly.

use glam::Vec2;

use super::Cue;
use crate::media::Sound;

/// The song after `played` seconds. Just before a loop's end it fades into what leads up to the loop's start, so
/// the join has no click and no gap.
fn song_at(song: &Sound, cue: &Cue, played: f64) -> Vec2 {
    const JOIN_SECONDS: f64 = 0.006;
    let position = cue.position_after(played);
    let sample = song.at(position.seconds());
    match cue.repeat {
        Some(span) if span.to - JOIN_SECONDS <= position && position < span.to => {
            let lead_in = song.at((position - span.seconds()).seconds());
            lead_in.lerp(sample, ((span.to - position) / JOIN_SECONDS) as f32)
        }
        _ => sample,
    }
}

pub struct Music {
    /// Frames a second.
    output_rate: f64,
    #[cfg(feature = "keep-pitch")]
    stretcher: super::stretch::Stretcher,
}

impl Music {
    pub fn new(output_rate: u32) -> Self {
        Self {
            output_rate: output_rate.into(),
            #[cfg(feature = "keep-pitch")]
            stretcher: super::stretch::Stretcher::new(output_rate),
        }
    }

    /// Fills `out` from `first_frame` frames after the cue. `is_continuation` says that the last call ended there.
    pub fn render(
        &mut self,
        song: &Sound,
        cue: &Cue,
        first_frame: u64,
        is_continuation: bool,
        out: &mut [Vec2],
    ) {
        #[cfg(feature = "keep-pitch")]
        if cue.rate != 1.0 {
            let source = |frame: i64| song_at(song, cue, frame as f64 / self.output_rate);
            return self
                .stretcher
                .render(source, cue.rate, first_frame, is_continuation, out);
        }
        let _ = is_continuation;
        for (sample, frame) in out.iter_mut().zip(first_frame..) {
            *sample = song_at(song, cue, frame as f64 * cue.rate / self.output_rate);
        }
    }
}
