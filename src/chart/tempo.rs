//! Converts beats to seconds and back.

#[derive(Clone, Debug, PartialEq)]
pub struct Tempo {
    /// They are sorted by takeover, and there is at least one. The first also applies before its own beat.
    sections: Vec<Section>,
}

/// The tempo from one beat on, as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TempoChange {
    pub beat: f64,
    pub bpm: f64,
}

/// A part of the chart with one tempo.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Section {
    start_beat: f64,
    /// The beat from which it applies. It is later than `start_beat` only in a list out of order.
    takeover_beat: f64,
    start_seconds: f64,
    seconds_per_beat: f64,
}

impl Section {
    fn seconds_at(&self, beat: f64) -> f64 {
        self.start_seconds + (beat - self.start_beat) * self.seconds_per_beat
    }
}

impl Tempo {
    /// Anything slower would overflow the arithmetic, so it counts as a tempo of 0.
    pub const MIN_BPM: f64 = 1e-9;

    /// The changes may be in any order. Returns `None` if there is none, or if one is not above 0.
    pub fn new(mut changes: Vec<TempoChange>) -> Option<Self> {
        changes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        let mut tempo = Self::in_file_order(&changes)?;
        // The first change need not be at beat 0, but beat 0 must be at 0 seconds.
        let shift = tempo.seconds(0.0);
        for section in &mut tempo.sections {
            section.start_seconds -= shift;
        }
        Some(tempo)
    }

    /// Phira's tempo: the first change is at 0 seconds whatever its beat, and each later one
    /// follows from the one before it, even backward.
    pub fn in_file_order(changes: &[TempoChange]) -> Option<Self> {
        if changes.is_empty() || !changes.iter().all(|change| change.bpm >= Self::MIN_BPM) {
            return None;
        }
        let mut sections: Vec<Section> = Vec::with_capacity(changes.len());
        for change in changes {
            let mut section = Section {
                start_beat: change.beat,
                takeover_beat: f64::NEG_INFINITY,
                start_seconds: 0.0,
                seconds_per_beat: 60.0 / change.bpm,
            };
            if let Some(previous) = sections.last() {
                section.takeover_beat = previous.takeover_beat.max(change.beat);
                section.start_seconds = previous.seconds_at(change.beat);
            }
            sections.push(section);
        }
        Some(Self { sections })
    }

    /// One tempo throughout. Returns `None` if it is not above 0.
    pub fn constant(bpm: f64) -> Option<Self> {
        Self::new(vec![TempoChange { beat: 0.0, bpm }])
    }

    #[inline]
    pub fn seconds(&self, beat: f64) -> f64 {
        self.section_at_beat(beat).seconds_at(beat)
    }

    pub fn beat(&self, seconds: f64) -> f64 {
        let section = self.section_at_seconds(seconds);
        section.start_beat + (seconds - section.start_seconds) / section.seconds_per_beat
    }

    /// The beats at which a tempo starts, but for the first one.
    pub fn change_beats(&self) -> impl Iterator<Item = f64> {
        self.sections[1..].iter().map(|section| section.start_beat)
    }

    pub fn bpm_at_beat(&self, beat: f64) -> f64 {
        60.0 / self.section_at_beat(beat).seconds_per_beat
    }

    pub fn bpm(&self, seconds: f64) -> f64 {
        60.0 / self.section_at_seconds(seconds).seconds_per_beat
    }

    #[inline]
    fn section_at_beat(&self, beat: f64) -> &Section {
        let index = self.sections[1..].partition_point(|section| section.takeover_beat <= beat);
        &self.sections[index]
    }

    fn section_at_seconds(&self, seconds: f64) -> &Section {
        let index = self.sections[1..].partition_point(|section| section.start_seconds <= seconds);
        &self.sections[index]
    }
}
