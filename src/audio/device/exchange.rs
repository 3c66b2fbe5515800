//! What the window, the device's threads and its callback hand each other.

use std::sync::Mutex;
use std::time::Instant;

use crate::audio::{Cue, Retired, SoundReport, Soundtrack, Volumes};
use crate::threads::locked;

#[derive(Default)]
pub struct Exchange {
    pub cue: Cue,
    pub cued_at: Option<Instant>,
    pub volumes: Volumes,
    /// Its sounds are already downsampled for the device.
    pub soundtrack: Soundtrack,
    pub soundtrack_is_new: bool,
    /// The callback leaves its old soundtrack here, for another thread to free.
    pub retired: Option<Retired>,
    pub report: Option<SoundReport>,
    /// A device has just opened, so the window should cue it from where the picture is.
    pub wants_cue: bool,
}

impl Exchange {
    /// Leaves a soundtrack for the callback, and frees the one that it last let go of.
    pub fn hand_over(exchange: &Mutex<Self>, soundtrack: Soundtrack) {
        let mut exchange = locked(exchange);
        let replaced = std::mem::replace(&mut exchange.soundtrack, soundtrack);
        let retired = exchange.retired.take();
        exchange.soundtrack_is_new = true;
        // Freeing a song takes a while, so the lock goes first.
        drop(exchange);
        drop(replaced);
        drop(retired);
    }
}

/// A message to the thread that owns the device.
pub enum Signal {
    Cued { is_playing: bool },
    StreamError(cpal::Error),
    Quit,
}
