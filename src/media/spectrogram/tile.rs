//! One piece of the picture, and how bright each of its points is.

use std::ops::RangeInclusive;

use super::bands::{Bands, ROWS};
use crate::media::Sound;
use crate::time::Span;

/// How wide a tile is.
pub const COLUMNS: usize = 256;
const FINEST_COLUMN_SECONDS: f64 = 1e-3;
/// Columns of this level last some hours.
const MAX_LEVEL: u8 = 24;

/// The sound is measured at least this often, so that no attack is missed.
const MAX_STEP_SECONDS: f64 = 4e-3;
/// A column that would need more measurements than this is only sampled.
const MAX_STEPS_PER_COLUMN: usize = 4;
/// An attack is a rise above a band's mean over about this long.
const MEMORY_SECONDS: f64 = 0.03;

/// Names a tile. Its times are seconds from the sound's first frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileKey {
    /// Each level's columns last twice as long as those of the one before.
    pub level: u8,
    pub index: u32,
}

pub struct Tile {
    pub key: TileKey,
    /// [`ROWS`] rows of [`COLUMNS`] points. The first row has the highest pitch.
    pub brightness: Vec<u8>,
}

fn column_seconds(level: u8) -> f64 {
    FINEST_COLUMN_SECONDS * 2_f64.powi(level.into())
}

impl TileKey {
    /// The finest level at which no more than `max_columns` columns last that many seconds.
    pub fn level_for(seconds: f64, max_columns: f64) -> u8 {
        let level = (seconds / max_columns / FINEST_COLUMN_SECONDS)
            .log2()
            .ceil();
        (level as u8).min(MAX_LEVEL)
    }

    /// The tiles of that level that have a part of `span`.
    pub fn covering(span: Span, level: u8) -> impl Iterator<Item = Self> {
        let tile_seconds = column_seconds(level) * COLUMNS as f64;
        let first = (span.from / tile_seconds) as u32;
        let end = (span.to / tile_seconds).ceil() as u32;
        (first..end).map(move |index| Self { level, index })
    }

    pub fn span(self) -> Span {
        let tile_seconds = column_seconds(self.level) * COLUMNS as f64;
        let from = f64::from(self.index) * tile_seconds;
        Span::new(from, from + tile_seconds)
    }
}

/// Each tile takes some milliseconds, whatever its level.
pub fn analyse(sound: &Sound, keys: &[TileKey]) -> Vec<Tile> {
    let mut analyser = Analyser {
        sound,
        bands: Bands::new(sound.rate),
        loud_power: loud_power(sound),
        recent: [0.0; ROWS],
    };
    keys.iter().map(|&key| analyser.tile(key)).collect()
}

/// The mean squared sample in a loud part, so that a quiet recording is as bright as any other.
fn loud_power(sound: &Sound) -> f32 {
    const PROBES: usize = 64;
    const PROBE_FRAMES: usize = 2048;
    /// If every probe finds silence, what lies between them is not made glaring.
    const MIN_POWER: f32 = 1e5;
    let mut loudest = MIN_POWER;
    let part_frames = (sound.frames.len() / PROBES).max(PROBE_FRAMES);
    for part in sound.frames.chunks(part_frames) {
        let mut energy = 0.0;
        for &[left, right] in part.iter().take(PROBE_FRAMES) {
            energy += f32::from(left).midpoint(f32::from(right)).powi(2);
        }
        loudest = loudest.max(energy / PROBE_FRAMES as f32);
    }
    loudest
}

struct Analyser<'a> {
    sound: &'a Sound,
    bands: Bands,
    loud_power: f32,
    /// Each band's mean power of late, as a share of `loud_power`.
    recent: [f32; ROWS],
}

impl Analyser<'_> {
    fn tile(&mut self, key: TileKey) -> Tile {
        let column_seconds = column_seconds(key.level);
        let steps = (column_seconds / MAX_STEP_SECONDS).round() as usize;
        let steps = steps.clamp(1, MAX_STEPS_PER_COLUMN);
        let step_seconds = column_seconds / steps as f64;
        let time_of_step = |step: f64| key.span().from + (step + 0.5) * step_seconds;

        // What went before is measured too, so that the tile joins its neighbour with no seam.
        let lead_in = (5.0 * MEMORY_SECONDS / step_seconds).ceil() as i32;
        self.recent = [0.0; ROWS];
        for step in -lead_in..0 {
            self.step(time_of_step(step.into()), step_seconds);
        }

        let mut brightness = vec![0; ROWS * COLUMNS];
        for step in 0..COLUMNS * steps {
            let column = step / steps;
            let values = self.step(time_of_step(step as f64), step_seconds);
            for (row, value) in values.into_iter().rev().enumerate() {
                let point = &mut brightness[row * COLUMNS + column];
                *point = (*point).max((value * 255.0) as u8);
            }
        }
        Tile { key, brightness }
    }

    /// The brightness of each band from 0 to 1, `step_seconds` after the step before.
    fn step(&mut self, seconds: f64, step_seconds: f64) -> [f32; ROWS] {
        /// The powers that go from black to the brightest, in decibels from `loud_power`.
        const DECIBELS: RangeInclusive<f32> = -48.0..=-8.0;
        /// A sound that does not change gets no brighter than this.
        const STEADY_BRIGHTNESS: f32 = 0.6;
        /// A rise of this many decibels gives a sound its full brightness.
        const FULL_RISE: f32 = 7.0;
        /// A rise is averaged over this many rows to each side, since noise makes each one flicker.
        const NEIGHBOURS: usize = 6;
        let floor = 10_f32.powf(DECIBELS.start() / 10.0);
        let remembered = (-step_seconds / MEMORY_SECONDS).exp() as f32;

        let mut levels = [0.0; ROWS];
        let mut rises = [0.0; ROWS];
        let powers = self.bands.powers_at(self.sound, seconds);
        for (row, power) in powers.into_iter().enumerate() {
            let power = power / self.loud_power;
            let recent = &mut self.recent[row];
            let above_floor = 10.0 * (power / floor).max(1.0).log10();
            levels[row] = (above_floor / (DECIBELS.end() - DECIBELS.start())).min(1.0);
            rises[row] = 10.0 * ((power + floor) / (*recent + floor)).log10() * remembered;
            *recent = power + (*recent - power) * remembered;
        }

        std::array::from_fn(|row| {
            let near = &rises[row.saturating_sub(NEIGHBOURS)..ROWS.min(row + NEIGHBOURS + 1)];
            let rise = near.iter().sum::<f32>() / near.len() as f32;
            let attack = (rise / FULL_RISE).clamp(0.0, 1.0);
            levels[row] * (STEADY_BRIGHTNESS + (1.0 - STEADY_BRIGHTNESS) * attack)
        })
    }
}
