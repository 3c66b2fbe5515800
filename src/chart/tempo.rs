//! Beats to seconds and back.

#[derive(Clone, Debug, PartialEq)]
pub struct Tempo {
    /// Sorted, and never empty. The first also reaches back before its own beat.
    changes: Vec<Change>,
}

/// The tempo from one beat on, as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TempoChange {
    pub beat: f64,
    pub bpm: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Change {
    beat: f64,
    seconds: f64,
    seconds_per_beat: f64,
}

impl Tempo {
    /// Anything slower would overflow the arithmetic, so it counts as a tempo of 0.
    pub const MIN_BPM: f64 = 1e-9;

    /// From changes in any order. `None` if there is none, or one is not above 0.
    pub fn new(mut entries: Vec<TempoChange>) -> Option<Self> {
        if entries.is_empty() || !entries.iter().all(|entry| entry.bpm >= Self::MIN_BPM) {
            return None;
        }
        entries.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        let mut changes: Vec<Change> = Vec::with_capacity(entries.len());
        for TempoChange { beat, bpm } in entries {
            let seconds = changes.last().map_or(0.0, |last| last.seconds_at(beat));
            changes.push(Change {
                beat,
                seconds,
                seconds_per_beat: 60.0 / bpm,
            });
        }
        let mut tempo = Self { changes };
        let origin = tempo.seconds(0.0);
        tempo
            .changes
            .iter_mut()
            .for_each(|change| change.seconds -= origin);
        Some(tempo)
    }

    /// One tempo throughout. Returns `None` if it is not above 0.
    pub fn constant(bpm: f64) -> Option<Self> {
        Self::new(vec![TempoChange { beat: 0.0, bpm }])
    }

    #[inline]
    fn last_change(&self, has_come: impl Fn(&Change) -> bool) -> &Change {
        &self.changes[self.changes[1..].partition_point(has_come)]
    }

    #[inline]
    pub fn seconds(&self, beat: f64) -> f64 {
        self.last_change(|change| change.beat <= beat)
            .seconds_at(beat)
    }

    pub fn beat(&self, seconds: f64) -> f64 {
        let change = self.last_change(|change| change.seconds <= seconds);
        change.beat + (seconds - change.seconds) / change.seconds_per_beat
    }

    pub fn bpm(&self, seconds: f64) -> f64 {
        60.0 / self
            .last_change(|change| change.seconds <= seconds)
            .seconds_per_beat
    }
}

impl Change {
    fn seconds_at(&self, beat: f64) -> f64 {
        self.seconds + (beat - self.beat) * self.seconds_per_beat
    }
}
