//! The bounds of a value that varies.

/// The least and the greatest value that something takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRange {
    pub min: f64,
    pub max: f64,
}

impl ValueRange {
    pub const ANY: Self = Self {
        min: f64::NEG_INFINITY,
        max: f64::INFINITY,
    };

    /// The range of a value that never changes.
    pub fn only(value: f64) -> Self {
        Self {
            min: value,
            max: value,
        }
    }

    /// Widens the range, if need be, so that it contains `value`.
    pub fn include(&mut self, value: f64) {
        self.min = self.min.min(value);
        self.max = self.max.max(value);
    }

    /// The least distance from 0 of any value in the range.
    pub fn min_magnitude(self) -> f64 {
        self.min.max(-self.max).max(0.0)
    }

    /// The greatest distance from 0 of any value in the range.
    #[inline]
    pub fn max_magnitude(self) -> f64 {
        self.max.max(-self.min)
    }
}
