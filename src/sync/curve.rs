//! How well some hits match the song's onsets, at each shift.

/// Shifts are searched up to this far each way.
pub const MAX_SHIFT_MS: i64 = 300;
/// A peak is the highest point within this many milliseconds.
const PEAK_REACH_MS: usize = 20;

/// For each millisecond of shift, the mean strength of the onsets at the shifted hits.
pub struct MatchCurve {
    first_shift_ms: i64,
    /// Their median has been taken off.
    heights: Vec<f32>,
    /// How much the heights vary where there is no peak.
    noise: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub shift_ms: i64,
    pub height: f32,
    /// How many times as high as the noise it is.
    pub clarity: f32,
}

impl MatchCurve {
    /// Covers [`MAX_SHIFT_MS`] each way from `centre_ms`. Hits are in milliseconds of the song.
    pub fn around(centre_ms: i64, onsets: &[f32], hits: &[i64]) -> Self {
        let reach = MAX_SHIFT_MS + PEAK_REACH_MS as i64;
        let first_shift_ms = centre_ms - reach;
        let mut heights = vec![0.0; 2 * reach as usize + 1];
        for hit in hits {
            let first = hit + first_shift_ms;
            let before_song = (-first).max(0) as usize;
            let heard = onsets.get(first.max(0) as usize..).unwrap_or_default();
            for (height, onset) in heights.iter_mut().skip(before_song).zip(heard) {
                *height += onset;
            }
        }
        let usual = median(heights.clone());
        for height in &mut heights {
            *height = (*height - usual) / hits.len().max(1) as f32;
        }
        // This multiple of the median deviation is the standard deviation of normal noise.
        let noise = 1.48 * median(heights.iter().map(|height| height.abs()).collect());
        Self {
            first_shift_ms,
            heights,
            noise,
        }
    }

    /// The heights from -[`MAX_SHIFT_MS`] to [`MAX_SHIFT_MS`].
    pub fn heights(&self) -> &[f32] {
        &self.heights[PEAK_REACH_MS..self.heights.len() - PEAK_REACH_MS]
    }

    /// The highest comes first.
    pub fn peaks(&self) -> Vec<Peak> {
        let mut peaks = Vec::new();
        for (start, around) in self.heights.windows(2 * PEAK_REACH_MS + 1).enumerate() {
            let (before, rest) = around.split_at(PEAK_REACH_MS);
            let height = rest[0];
            let is_highest = before.iter().all(|&other| other < height)
                && rest.iter().all(|&other| other <= height);
            if is_highest && height > 0.0 {
                peaks.push(Peak {
                    shift_ms: self.first_shift_ms + (start + PEAK_REACH_MS) as i64,
                    height,
                    clarity: height / self.noise.max(f32::MIN_POSITIVE),
                });
            }
        }
        peaks.sort_by(|a, b| b.height.total_cmp(&a.height));
        peaks
    }
}

/// `values` must not be empty.
pub fn median(mut values: Vec<f32>) -> f32 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}
