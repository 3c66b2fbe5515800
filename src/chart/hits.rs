//! The real notes of all lines in time order, which is what autoplay hits.

use rayon::prelude::*;

use super::Line;

/// Holds are scanned in blocks of this many, so that one long hold does not make every frame visit
/// all the holds that started after it.
const HOLDS_PER_BLOCK: usize = 32;

/// The start of one note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub time: f64,
    pub line: u32,
    /// The note's index in [`Line::notes`].
    pub slot: u32,
}

/// The hit that starts a hold, and the time at which the hold ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HoldHit {
    pub hit: Hit,
    pub end: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hits {
    starts: Vec<Hit>,
    /// When each note adds to the combo, in order. A hold does so at its end.
    combo_times: Vec<f64>,
    holds: Vec<HoldHit>,
    /// The latest end in each block of `holds`.
    hold_block_ends: Vec<f64>,
}

impl Hits {
    /// This also marks the notes that start together, fake ones included.
    pub(super) fn collect(lines: &mut [Line]) -> Self {
        let starts = sorted_starts(lines);
        let mut hits = Self::default();
        for together in starts.chunk_by(|a, b| microseconds(a.time) == microseconds(b.time)) {
            for &hit in together {
                let note = &mut lines[hit.line as usize].notes[hit.slot as usize];
                note.simultaneous = together.len() > 1;
                if note.fake {
                    continue;
                }
                hits.starts.push(hit);
                hits.combo_times.push(note.end);
                if note.is_hold() {
                    hits.holds.push(HoldHit { hit, end: note.end });
                }
            }
        }
        hits.combo_times.sort_by(f64::total_cmp);
        for block in hits.holds.chunks(HOLDS_PER_BLOCK) {
            let ends = block.iter().map(|hold| hold.end);
            hits.hold_block_ends
                .push(ends.fold(f64::NEG_INFINITY, f64::max));
        }
        hits
    }

    pub fn all(&self) -> &[Hit] {
        &self.starts
    }

    /// The hits after `from`, up to and including `to`.
    pub fn between(&self, from: f64, to: f64) -> &[Hit] {
        let end = self.starts.partition_point(|hit| hit.time <= to);
        let start = self.starts[..end].partition_point(|hit| hit.time <= from);
        &self.starts[start..end]
    }

    /// The holds that have started by `to` and that end after `from`.
    pub fn holds_during(&self, from: f64, to: f64) -> impl Iterator<Item = HoldHit> {
        let started = self.holds.partition_point(|hold| hold.hit.time <= to);
        self.holds[..started]
            .chunks(HOLDS_PER_BLOCK)
            .zip(&self.hold_block_ends)
            .filter(move |(_, block_end)| **block_end > from)
            .flat_map(|(block, _)| block)
            .copied()
            .filter(move |hold| hold.end > from)
    }

    pub fn combo(&self, time: f64) -> usize {
        self.combo_times.partition_point(|&counted| counted <= time)
    }

    pub fn full_combo(&self) -> usize {
        self.combo_times.len()
    }

    /// When the combo reaches that number, if it ever does.
    pub fn time_of_combo(&self, combo: usize) -> Option<f64> {
        let index = combo.checked_sub(1)?;
        self.combo_times.get(index).copied()
    }

    pub fn score(&self, time: f64) -> u32 {
        const FULL_SCORE: f64 = 1e6;
        (FULL_SCORE * self.combo(time) as f64 / self.full_combo().max(1) as f64).round() as u32
    }
}

/// The start of every note, fake ones included, in time order.
fn sorted_starts(lines: &[Line]) -> Vec<Hit> {
    let mut starts = Vec::with_capacity(lines.iter().map(|line| line.notes.len()).sum());
    for (index, line) in lines.iter().enumerate() {
        for (slot, note) in line.notes.iter().enumerate() {
            starts.push(Hit {
                time: note.start,
                line: index as u32,
                slot: slot as u32,
            });
        }
    }
    starts.par_sort_by(|a, b| a.time.total_cmp(&b.time));
    starts
}

/// Rounds to the nearest microsecond, without the library call that `round` makes.
fn microseconds(seconds: f64) -> i64 {
    (seconds * 1e6 + 0.5_f64.copysign(seconds)) as i64
}
