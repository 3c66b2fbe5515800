//! Sound, decoded whole so that every seek is exact.
//!
//! A file is first measured into a `Layout`, which gives its length, and then decoded to exactly
//! that length.

mod decode;
mod edits;
mod identify;
mod layout;
mod mp3;
mod mp4;
mod resample;
mod stream;

use std::sync::Arc;

use glam::Vec2;

pub use self::identify::is_sound;
use self::layout::Layout;
use super::Budget;
use crate::Result;
use crate::report::{contained, limits};

/// The left and the right sample of one moment.
type Frame = [i16; 2];

const SILENCE: Frame = [0; 2];

#[derive(Debug)]
pub struct Sound {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<Frame>,
}

/// The length that [`Sound::decode_song`] would give, in a small part of its time.
pub fn sound_seconds(bytes: &Arc<Vec<u8>>) -> Result<f64> {
    contained(|| Ok(measure_song(bytes)?.seconds()))
}

fn measure_song(bytes: &Arc<Vec<u8>>) -> Result<Layout> {
    let layout = Layout::measure(bytes, limits::SONG_SECONDS)?;
    limits::within(layout.cost(), limits::SONG_FRAMES, "limit-samples")?;
    Ok(layout)
}

impl Sound {
    pub fn decode_song(bytes: Vec<u8>) -> Result<Self> {
        contained(|| decode::decode(&measure_song(&Arc::new(bytes))?))
    }

    pub fn decode_hit_sound(bytes: Vec<u8>, budget: &Budget) -> Result<Self> {
        contained(|| {
            let layout = Layout::measure(&Arc::new(bytes), limits::HIT_SOUND_SECONDS)?;
            budget.spend(layout.cost())?;
            decode::decode(&layout)
        })
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }

    /// The sound at a time, from -1 to 1, by cubic interpolation. It is silent outside the sound.
    ///
    /// Reading at a rate below the sound's own aliases, so use [`Self::resampled`] first.
    #[inline]
    pub fn at(&self, seconds: f64) -> Vec2 {
        let position = seconds * f64::from(self.rate);
        let is_inside = -1.0 < position && position < self.frames.len() as f64;
        if !is_inside {
            return Vec2::ZERO;
        }
        let next = (position + 1.0) as usize;
        let share = (position + 1.0 - next as f64) as f32;
        // The position is between b and c.
        let a = self.frame_or_silence(next.wrapping_sub(2));
        let b = self.frame_or_silence(next.wrapping_sub(1));
        let c = self.frame_or_silence(next);
        let d = self.frame_or_silence(next + 1);
        let curve =
            (c - a) + share * ((2.0 * a - 5.0 * b + 4.0 * c - d) + share * (3.0 * (b - c) + d - a));
        (b + 0.5 * share * curve) / 32768.0
    }

    #[inline]
    fn frame_or_silence(&self, index: usize) -> Vec2 {
        match self.frames.get(index) {
            Some(&[left, right]) => Vec2::new(left.into(), right.into()),
            None => Vec2::ZERO,
        }
    }

    /// The loudness, 0 to 1, of each of about `columns` equal parts.
    pub fn waveform(&self, columns: usize) -> Vec<f32> {
        let frames_per_column = self.frames.len().div_ceil(columns).max(1);
        let mut levels: Vec<f32> = self.frames.chunks(frames_per_column).map(rms).collect();
        let loudest = levels.iter().copied().fold(1.0, f32::max);
        for level in &mut levels {
            *level /= loudest;
        }
        levels
    }
}

fn rms(frames: &[Frame]) -> f32 {
    let samples = frames.as_flattened();
    let mut energy = 0;
    for sample in samples {
        energy += u64::from(sample.unsigned_abs()).pow(2);
    }
    (energy as f32 / samples.len() as f32).sqrt()
}
