//! Figures that describe a chart at a glance.

use super::{Chart, NoteKind, ValueRange};

/// The second in which the most real notes are hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DensestSecond {
    /// The chart time of its first note.
    pub from: f64,
    pub notes: usize,
}

impl Chart {
    /// The number of real notes of that kind.
    pub fn count_of(&self, kind: NoteKind) -> usize {
        let notes = self.lines.iter().flat_map(|line| line.notes());
        notes.filter(|note| note.kind == kind && !note.fake).count()
    }

    /// The slowest and the fastest tempo between beat 0 and the chart's end.
    pub fn bpm_range(&self) -> ValueRange {
        let mut range = ValueRange::only(self.tempo.bpm_at_beat(0.0));
        let played = 0.0..self.tempo.beat(self.end);
        for beat in self
            .tempo
            .change_beats()
            .filter(|beat| played.contains(beat))
        {
            range.include(self.tempo.bpm_at_beat(beat));
        }
        range
    }

    /// The earliest, if several are as dense. Returns `None` if there is no real note.
    pub fn densest_second(&self) -> Option<DensestSecond> {
        /// A note that comes exactly a second later belongs to the next second.
        const SECOND: f64 = 1.0 - 1e-6;
        let hits = self.hits.all();
        let mut densest: Option<DensestSecond> = None;
        for (index, hit) in hits.iter().enumerate() {
            let notes = hits[index..].partition_point(|later| later.time - hit.time < SECOND);
            if densest.is_none_or(|known| notes > known.notes) {
                densest = Some(DensestSecond {
                    from: hit.time,
                    notes,
                });
            }
        }
        densest
    }
}
