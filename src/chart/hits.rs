//! The chart's real notes across all lines, in time order: what autoplay hits.

use rayon::prelude::*;

use super::Line;

/// Holds are scanned in blocks of this many, so that one long hold does not make every frame visit all.
const HOLD_BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub time: f64,
    pub line: u32,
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
    /// When each note adds to the combo: a hold at its end.
    counted: Vec<f64>,
    /// With their ends.
    holds: Vec<HoldHit>,
    hold_block_ends: Vec<f64>,
}

impl Hits {
    /// Also marks the notes that start together, fakes included.
    pub(super) fn collect(lines: &mut [Line]) -> Self {
        let mut all = Vec::with_capacity(lines.iter().map(|line| line.notes.len()).sum());
        for (line, number) in lines.iter().zip(0..) {
            all.extend(line.notes.iter().zip(0..).map(|(note, slot)| Hit {
                time: note.start,
                line: number,
                slot,
            }));
        }
        all.par_sort_by(|a, b| a.time.total_cmp(&b.time));

        let microsecond = |hit: &Hit| (hit.time * 1e6 + 0.5_f64.copysign(hit.time)) as i64;
        let mut hits = Self::default();
        for together in all.chunk_by(|a, b| microsecond(a) == microsecond(b)) {
            for &hit in together {
                let note = &mut lines[hit.line as usize].notes[hit.slot as usize];
                note.simultaneous = together.len() > 1;
                if !note.fake {
                    hits.starts.push(hit);
                    hits.counted.push(note.end);
                    hits.holds
                        .extend(note.is_hold().then_some(HoldHit { hit, end: note.end }));
                }
            }
        }
        hits.counted.sort_by(f64::total_cmp);
        let last_end = |block: &[HoldHit]| {
            block
                .iter()
                .fold(f64::NEG_INFINITY, |last, hold| last.max(hold.end))
        };
        hits.hold_block_ends = hits.holds.chunks(HOLD_BLOCK).map(last_end).collect();
        hits
    }

    pub fn all(&self) -> &[Hit] {
        &self.starts
    }

    /// Those after `from`, up to and including `to`.
    pub fn between(&self, from: f64, to: f64) -> &[Hit] {
        let until = &self.starts[..self.starts.partition_point(|hit| hit.time <= to)];
        &until[until.partition_point(|hit| hit.time <= from)..]
    }

    /// Holds that have started by `to` and end after `from`, with their ends.
    pub fn holds_during(&self, from: f64, to: f64) -> impl Iterator<Item = HoldHit> {
        let started = &self.holds[..self.holds.partition_point(|hold| hold.hit.time <= to)];
        let blocks = started
            .chunks(HOLD_BLOCK)
            .zip(&self.hold_block_ends)
            .filter(move |(_, end)| **end > from);
        blocks
            .flat_map(|(block, _)| block)
            .copied()
            .filter(move |hold| hold.end > from)
    }

    pub fn combo(&self, time: f64) -> usize {
        self.counted.partition_point(|&counted| counted <= time)
    }

    pub fn full_combo(&self) -> usize {
        self.counted.len()
    }

    pub fn time_of_combo(&self, combo: usize) -> Option<f64> {
        self.counted.get(combo.checked_sub(1)?).copied()
    }

    pub fn score(&self, time: f64) -> u32 {
        (1e6 * self.combo(time) as f64 / self.full_combo().max(1) as f64).round() as u32
    }
}
