//! Decodes pictures, sound and video, and translates GLSL. It opens no device.

pub mod ffmpeg;
pub mod glsl;
mod picture;
mod sound;
mod synth;
mod video;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use picture::{Animation, Picture, decode_image, is_picture};
pub use sound::{Sound, is_sound, sound_seconds};
pub use synth::built_in_hit_sound;
pub use video::{Clip, FrameLookup, VideoFrame, VideoOnDisk, VideoPlayer, remove_video_copies};

use crate::Result;
use crate::report::limits;

/// Lets several cursors read one buffer.
#[derive(Clone, Debug)]
pub struct SharedBytes(pub std::sync::Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// An amount that parallel decoders draw on together.
#[derive(Debug)]
pub struct Budget {
    spent: AtomicUsize,
    limit: usize,
    what: &'static str,
}

impl Budget {
    /// `what` is the id of the message that names the unit.
    pub fn new(limit: usize, what: &'static str) -> Self {
        Self {
            spent: AtomicUsize::new(0),
            limit,
            what,
        }
    }

    pub fn of_pixels() -> Self {
        Self::new(limits::TOTAL_PIXELS, "limit-total-pixels")
    }

    pub fn of_hit_sounds() -> Self {
        Self::new(limits::HIT_SOUND_FRAMES, "limit-samples")
    }

    /// The longest hit sound, at up to 192 kHz.
    pub fn of_one_hit_sound() -> Self {
        Self::new(limits::HIT_SOUND_SECONDS * 192_000, "limit-samples")
    }

    pub fn spend(&self, amount: usize) -> Result<()> {
        let add = |spent: usize| spent.checked_add(amount).filter(|&sum| sum <= self.limit);
        let outcome = self
            .spent
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        outcome
            .map(drop)
            .map_err(|_| limits::exceeded(self.limit, self.what))
    }
}
