//! The playback clock. It runs by the wall clock, and is steered toward the sound whenever the
//! device reports what is being heard.

use std::time::Instant;

use super::cue::Cue;
use crate::time::MusicTime;

pub const MIN_RATE: f64 = 0.1;
pub const MAX_RATE: f64 = 4.0;
/// A shorter loop is taken as no loop.
const MIN_LOOP_SECONDS: f64 = 0.01;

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
    /// The seconds of music since the cue, as of `ticked_at`.
    played: f64,
    ticked_at: Instant,
    /// The seconds that sound takes beyond the device's own figure, as it does over Bluetooth.
    pub latency: f64,
}

/// The result is negative if `to` comes before `from`.
fn seconds_between(from: Instant, to: Instant) -> f64 {
    match to.checked_duration_since(from) {
        Some(duration) => duration.as_secs_f64(),
        None => -from.duration_since(to).as_secs_f64(),
    }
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

    /// Where playback stood at the latest [`Self::tick`].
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
            has_grain: false,
            ..self.cue
        };
        change(&mut self.cue);
        self.cue.rate = self.cue.rate.clamp(MIN_RATE, MAX_RATE);
        self.cue.repeat = self
            .cue
            .repeat
            .filter(|span| span.seconds() >= MIN_LOOP_SECONDS);
        self.played = 0.0;
        self.ticked_at = now;
    }

    /// Moves the clock on to `now`. It never runs backward, and it corrects small errors too gently
    /// to be seen.
    pub fn tick(&mut self, now: Instant, report: Option<SoundReport>) {
        let elapsed = now.saturating_duration_since(self.ticked_at).as_secs_f64();
        self.ticked_at = now;
        if !self.cue.is_playing {
            return;
        }
        let mut advance = elapsed;
        if let Some(report) = report
            && self.is_current(report, now)
        {
            advance += self.correction(report, now, elapsed);
        }
        self.played += advance.max(0.0) * self.cue.rate;
    }

    fn is_current(&self, report: SoundReport, now: Instant) -> bool {
        /// A device that has reported nothing for longer is taken to be gone.
        const MAX_AGE_SECONDS: f64 = 0.5;
        report.serial == self.cue.serial && seconds_between(report.heard_at, now) < MAX_AGE_SECONDS
    }

    /// The seconds of wall time to add to a tick of `elapsed` seconds, to come nearer to the sound.
    fn correction(&self, report: SoundReport, now: Instant, elapsed: f64) -> f64 {
        /// Reports jitter by a few milliseconds. Their mean is followed with this time constant.
        const STEERING_SECONDS: f64 = 0.35;
        /// A larger error means that the sound has just started, or has stalled.
        const MAX_JITTER_SECONDS: f64 = 0.03;
        let report_age = seconds_between(report.heard_at, now);
        let heard = report.played / self.cue.rate + report_age - self.latency;
        let shown = self.played / self.cue.rate + elapsed;
        let error = heard - shown;
        if error.abs() > MAX_JITTER_SECONDS {
            error
        } else {
            error * (elapsed / STEERING_SECONDS).min(1.0)
        }
    }
}
