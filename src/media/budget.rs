//! A limit on what several files may take together.

use std::sync::Mutex;

use crate::report::limits::{self, OverLimit};
use crate::threads::locked;

/// An amount that several threads draw on together.
#[derive(Debug)]
pub struct Budget {
    spent: Mutex<usize>,
    limit: usize,
    /// The id of the message that names what is counted.
    unit: &'static str,
}

impl Budget {
    fn new(limit: usize, unit: &'static str) -> Self {
        Self {
            spent: Mutex::new(0),
            limit,
            unit,
        }
    }

    /// The bytes of all the files that are read from one package.
    pub fn of_package_bytes() -> Self {
        Self::new(limits::PACKAGE_BYTES, "limit-package-bytes")
    }

    /// The bytes that are read to find out what a package's files hold.
    pub fn of_search_bytes() -> Self {
        Self::new(limits::SEARCH_BYTES, "limit-search-bytes")
    }

    /// The pixels of all the pictures of one chart or skin.
    pub fn of_pixels() -> Self {
        Self::new(limits::TOTAL_PIXELS, "limit-total-pixels")
    }

    /// The frames of all the hit sounds of one skin.
    pub fn of_hit_sounds() -> Self {
        Self::new(limits::HIT_SOUND_FRAMES, "limit-samples")
    }

    /// The frames of the longest hit sound, at up to 192 kHz.
    pub fn of_one_hit_sound() -> Self {
        Self::new(limits::HIT_SOUND_SECONDS * 192_000, "limit-samples")
    }

    /// An amount that does not fit is refused whole, so a smaller one may still fit after it.
    pub fn spend(&self, amount: usize) -> Result<(), OverLimit> {
        let mut spent = locked(&self.spent);
        let total = spent.saturating_add(amount);
        limits::within(total, self.limit, self.unit)?;
        *spent = total;
        Ok(())
    }
}
