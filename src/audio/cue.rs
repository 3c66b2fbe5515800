//! What the playback clock tells the mixer to play.

use crate::time::{MusicTime, Span};

/// An order to the mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// It goes up with each order, so that reports about an earlier one can be told apart.
    pub serial: u64,
    pub position: MusicTime,
    pub is_playing: bool,
    /// The seconds of music that play in one second.
    pub rate: f64,
    /// On reaching its end, playback goes on from its start.
    pub repeat: Option<Span<MusicTime>>,
    /// While it plays, each beat clicks.
    pub has_metronome: bool,
    /// Although it is paused, a moment of the song sounds from `position` on.
    pub has_grain: bool,
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            serial: 0,
            position: MusicTime::ZERO,
            is_playing: false,
            rate: 1.0,
            repeat: None,
            has_metronome: false,
            has_grain: false,
        }
    }
}

impl Cue {
    /// The music time after `played` seconds of music. `played` is negative while the first sound
    /// is still on its way to the speakers.
    pub fn position_after(&self, played: f64) -> MusicTime {
        let position = self.position + played;
        match self.loop_ahead() {
            Some(span) if position >= span.to => span.from + (position - span.to) % span.seconds(),
            _ => position,
        }
    }

    /// The span that is repeated, unless playback starts after its end and so never meets it.
    pub(super) fn loop_ahead(&self) -> Option<Span<MusicTime>> {
        self.repeat.filter(|span| self.position < span.to)
    }
}
