//! The playback clock. It runs by the wall clock, and is steered toward the sound whenever sound is reported.

use std::time::Instant;

use crate::time::{MusicTime, Span};

pub const SLOWEST_RATE: f64 = 0.1;
pub const FASTEST_RATE: f64 = 4.0;

/// An order to the mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// Goes up with each order, so that reports about an earlier one can be told apart.
    pub serial: u64,
    pub position: MusicTime,
    pub is_playing: bool,
    pub rate: f64,
    /// On reaching its end, playback goes on from its start.
    pub repeat: Option<Span<MusicTime>>,
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            serial: 0,
            position: MusicTime::ZERO,
            is_playing: false,
            rate: 1.0,
            repeat: None,
        }
    }
}

impl Cue {
    /// The music time after `played` seconds of music. It is negative while sound is on its way to the speakers.
    pub fn position_after(&self, played: f64) -> MusicTime {
        match self.repeat {
            Some(span) if self.position < span.to && self.position + played >= span.to => {
                span.from + (self.position + played - span.to) % span.seconds()
            }
            _ => self.position + played,
        }
    }
}

/// At `heard_at`, the speakers will have played this many seconds of music since the cue.
#[derive(Clone, Copy, Debug)]
pub struct SoundReport {
    pub serial: u64,
    pub played: f64,
    pub heard_at: Instant,
}

/// What the sound device has to say to the clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct DeviceFeedback {
    pub report: Option<SoundReport>,
    /// The device has just opened, and should be cued from where the picture is.
    pub wants_cue: bool,
}

#[derive(Debug)]
pub struct Transport {
    cue: Cue,
    /// Seconds of music since the cue, as of `ticked_at`.
    played: f64,
    ticked_at: Instant,
    /// Seconds that the sound takes beyond what the device admits, as with Bluetooth headphones.
    pub latency: f64,
}

fn seconds_between(earlier: Instant, later: Instant) -> f64 {
    later.saturating_duration_since(earlier).as_secs_f64()
        - earlier.saturating_duration_since(later).as_secs_f64()
}

impl Transport {
    pub fn new(now: Instant) -> Self {
        Self {
            cue: Cue::default(),
            played: 0.0,
            ticked_at: now,
            latency: 0.0,
        }
    }

    /// As of the latest [`Self::tick`].
    pub fn position(&self) -> MusicTime {
        self.cue.position_after(self.played)
    }

    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// Gives a new order from the present position, with whatever `change` alters.
    pub fn change(&mut self, now: Instant, change: impl FnOnce(&mut Cue)) {
        self.cue = Cue {
            serial: self.cue.serial + 1,
            position: self.position(),
            ..self.cue
        };
        change(&mut self.cue);
        self.cue.rate = self.cue.rate.clamp(SLOWEST_RATE, FASTEST_RATE);
        self.cue.repeat = self.cue.repeat.filter(|span| span.seconds() >= 0.01);
        (self.played, self.ticked_at) = (0.0, now);
    }

    /// Moves the clock on to `now`. It never runs backward, and corrects small errors too gently to be seen.
    pub fn tick(&mut self, now: Instant, report: Option<SoundReport>) {
        /// Reports jitter by a few milliseconds. Their mean is followed with this time constant.
        const STEERING_SECONDS: f64 = 0.35;
        /// An error above this is no jitter: the sound has just started or has stalled.
        const JITTER_SECONDS: f64 = 0.03;
        /// A device that has been silent for longer is taken to be gone.
        const FRESH_SECONDS: f64 = 0.5;
        let elapsed = seconds_between(std::mem::replace(&mut self.ticked_at, now), now).max(0.0);
        if !self.cue.is_playing {
            return;
        }
        let mut advance = elapsed;
        if let Some(report) = report.filter(|report| {
            report.serial == self.cue.serial
                && seconds_between(report.heard_at, now) < FRESH_SECONDS
        }) {
            let heard = report.played / self.cue.rate + seconds_between(report.heard_at, now)
                - self.latency;
            let error = heard - (self.played / self.cue.rate + elapsed);
            advance += if error.abs() > JITTER_SECONDS {
                error
            } else {
                error * (elapsed / STEERING_SECONDS).min(1.0)
            };
        }
        self.played += advance.max(0.0) * self.cue.rate;
    }
}
