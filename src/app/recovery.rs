//! When to try the GPU again after it was lost. It is given the time, so its tests need no clock.

use std::time::{Duration, Instant};

/// A driver that has just been reset needs a moment, and each further failure doubles the wait.
const FIRST_DELAY: Duration = Duration::from_millis(250);
/// The waits add up to about half a minute, which is enough for a driver to be updated.
const MAX_FAILURES: u32 = 7;
/// Sleep and remote desktops lose the GPU now and then, so an older failure is forgotten.
const FORGET_AFTER: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub struct GpuRecovery {
    /// The failures that have followed each other closely.
    failures: u32,
    latest_failure: Option<Instant>,
}

impl GpuRecovery {
    /// Notes that the GPU was lost or could not be opened again. Returns when to try next, or
    /// `None` if it is time to give up.
    pub fn note_failure(&mut self, now: Instant) -> Option<Instant> {
        if self
            .latest_failure
            .is_some_and(|latest| now - latest > FORGET_AFTER)
        {
            self.failures = 0;
        }
        self.latest_failure = Some(now);
        self.failures += 1;
        if self.failures > MAX_FAILURES {
            return None;
        }
        Some(now + FIRST_DELAY * 2_u32.pow(self.failures - 1))
    }

    /// Whether the trouble keeps coming back, so that another backend is worth a try.
    pub fn is_recurring(&self) -> bool {
        self.failures > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_waits_double_until_it_gives_up() {
        let mut recovery = GpuRecovery::default();
        let mut now = Instant::now();
        let mut waits_ms = Vec::new();
        while let Some(next) = recovery.note_failure(now) {
            waits_ms.push((next - now).as_millis());
            now = next;
        }
        assert_eq!(waits_ms, [250, 500, 1000, 2000, 4000, 8000, 16_000]);
        assert!(recovery.is_recurring());
    }

    #[test]
    fn a_loss_now_and_then_never_adds_up() {
        let mut recovery = GpuRecovery::default();
        let mut now = Instant::now();
        for _ in 0..20 {
            assert_eq!(recovery.note_failure(now), Some(now + FIRST_DELAY));
            assert!(!recovery.is_recurring());
            now += Duration::from_secs(600);
        }
    }
}
