//! A decoded sound, and how it is read at any time.

use std::sync::OnceLock;

use glam::Vec2;

/// The left and the right sample of one moment.
pub type Frame = [i16; 2];

pub const SILENCE: Frame = [0; 2];

#[derive(Debug)]
pub struct Sound {
    /// The number of frames a second.
    pub rate: u32,
    pub frames: Vec<Frame>,
    /// The delay that an MP3's header declares, which was cut from the start of `frames`. Phira
    /// cuts nothing, so it plays the sound this much later.
    pub trimmed_seconds: f64,
    /// They are kept with the sound, which a reload does not decode again.
    pub(super) onsets: OnceLock<Vec<f32>>,
}

impl Sound {
    pub fn new(rate: u32, frames: Vec<Frame>) -> Self {
        Self {
            rate,
            frames,
            trimmed_seconds: 0.0,
            onsets: OnceLock::new(),
        }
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
        // The curve is a Catmull-Rom spline, and the position lies between `from` and `to`.
        let before = self.frame_or_silence(next.wrapping_sub(2));
        let from = self.frame_or_silence(next.wrapping_sub(1));
        let to = self.frame_or_silence(next);
        let after = self.frame_or_silence(next + 1);
        let linear = to - before;
        let quadratic = 2.0 * before - 5.0 * from + 4.0 * to - after;
        let cubic = 3.0 * (from - to) + after - before;
        let curve = linear + share * (quadratic + share * cubic);
        (from + 0.5 * share * curve) / 32768.0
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
        let mut levels: Vec<f32> = self
            .frames
            .chunks(frames_per_column)
            .map(root_mean_square)
            .collect();
        let loudest = levels.iter().copied().fold(1.0, f32::max);
        for level in &mut levels {
            *level /= loudest;
        }
        levels
    }
}

fn root_mean_square(frames: &[Frame]) -> f32 {
    let samples = frames.as_flattened();
    let mut energy = 0;
    for sample in samples {
        energy += u64::from(sample.unsigned_abs()).pow(2);
    }
    (energy as f32 / samples.len() as f32).sqrt()
}
