//! When to read a chart again. It is given the time, so that its tests need no clock.

use std::time::{Duration, Instant};

/// An editor's writes come in a burst, and the chart is read once they pause for this long.
const QUIET: Duration = Duration::from_millis(35);
/// Writes that never pause hold the read back for no longer than this.
const MAX_DELAY: Duration = Duration::from_millis(500);
/// When to look again after a read. A slow or locked save may end without another event.
const RECHECKS_MS: [u64; 8] = [100, 250, 500, 1000, 2000, 4000, 7000, 10_000];
/// A file that cannot be read may still be being written, so its error waits this long.
const ERROR_DELAY: Duration = Duration::from_millis(1000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// A file has changed, so the chart is to be read.
    Reload,
    /// The chart is to be read if the last read failed, or if a file has changed since.
    Recheck,
}

#[derive(Debug, Default)]
pub struct ReloadSchedule {
    burst: Option<Burst>,
    rechecks: Option<Rechecks>,
}

/// Changes that have not been read yet.
#[derive(Debug)]
struct Burst {
    first: Instant,
    latest: Instant,
}

#[derive(Debug)]
struct Rechecks {
    since: Instant,
    done: usize,
}

impl Burst {
    fn due(&self) -> Instant {
        (self.latest + QUIET).min(self.first + MAX_DELAY)
    }
}

impl Rechecks {
    fn due(&self) -> Option<Instant> {
        Some(self.since + Duration::from_millis(*RECHECKS_MS.get(self.done)?))
    }

    /// A slow read can outlast several rechecks, and one is enough to make up for them.
    fn skip_until(&mut self, now: Instant) {
        while self.due().is_some_and(|due| due <= now) {
            self.done += 1;
        }
    }
}

impl ReloadSchedule {
    pub fn note_change(&mut self, now: Instant) {
        let first = self.burst.as_ref().map_or(now, |burst| burst.first);
        self.burst = Some(Burst { first, latest: now });
    }

    /// Call this when the user has a chart read, which takes in all the changes so far.
    pub fn note_read(&mut self, now: Instant) {
        self.burst = None;
        self.start_rechecks(now);
    }

    pub fn start_rechecks(&mut self, now: Instant) {
        self.rechecks = Some(Rechecks {
            since: now,
            done: 0,
        });
    }

    /// `None` if there is nothing to wait for.
    pub fn next_due(&self) -> Option<Instant> {
        match &self.burst {
            Some(burst) => Some(burst.due()),
            None => self.rechecks.as_ref()?.due(),
        }
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Due> {
        if self.next_due()? > now {
            return None;
        }
        if self.burst.is_some() {
            self.note_read(now);
            return Some(Due::Reload);
        }
        self.rechecks.as_mut()?.skip_until(now);
        Some(Due::Recheck)
    }

    /// Whether the files have been left alone for so long that a failure is not a save under way.
    pub fn is_failure_final(&self, now: Instant) -> bool {
        self.rechecks
            .as_ref()
            .is_none_or(|rechecks| now >= rechecks.since + ERROR_DELAY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What falls due at which millisecond, when files change at those milliseconds.
    fn simulate(changes_ms: &[u64]) -> Vec<(u64, Due)> {
        let start = Instant::now();
        let mut schedule = ReloadSchedule::default();
        let mut events = Vec::new();
        for ms in 0..30_000 {
            let now = start + Duration::from_millis(ms);
            if changes_ms.contains(&ms) {
                schedule.note_change(now);
            }
            if let Some(due) = schedule.take_due(now) {
                events.push((ms, due));
            }
        }
        assert_eq!(schedule.next_due(), None, "an idle window must sleep");
        events
    }

    fn times_of(events: &[(u64, Due)], kind: Due) -> Vec<u64> {
        events
            .iter()
            .filter(|(_, due)| *due == kind)
            .map(|(ms, _)| *ms)
            .collect()
    }

    #[test]
    fn a_burst_is_read_once_and_then_looked_at_for_some_seconds() {
        let events = simulate(&[0, 10, 30]);
        assert_eq!(times_of(&events, Due::Reload), [65]);
        assert_eq!(
            times_of(&events, Due::Recheck),
            RECHECKS_MS.map(|ms| ms + 65)
        );
    }

    #[test]
    fn writes_that_never_pause_are_read_by_the_deadline() {
        let changes = Vec::from_iter((0..1100).step_by(20));
        assert_eq!(
            times_of(&simulate(&changes), Due::Reload),
            [500, 1020, 1115]
        );
    }

    #[test]
    fn a_failure_is_final_only_a_while_after_the_read() {
        let start = Instant::now();
        let mut schedule = ReloadSchedule::default();
        schedule.note_read(start);
        assert!(!schedule.is_failure_final(start + Duration::from_millis(700)));
        assert!(schedule.is_failure_final(start + ERROR_DELAY));
    }
}
