//! What the window, the device's threads and its callback hand each other.

use std::time::Instant;

use crate::Message;
use crate::audio::{Cue, SoundReport, Soundtrack, Volumes};

#[derive(Default)]
pub struct Exchange {
    pub cue: Cue,
    pub cued_at: Option<Instant>,
    pub volumes: Volumes,
    /// Its sounds are already downsampled for the device.
    pub soundtrack: Soundtrack,
    pub soundtrack_is_new: bool,
    /// The callback leaves its old soundtrack here, for another thread to free.
    pub retired: Option<Soundtrack>,
    pub report: Option<SoundReport>,
    /// A device has just opened, so the window should cue it from where the picture is.
    pub wants_cue: bool,
}

/// A message to the thread that owns the device.
pub enum Signal {
    Cued { is_playing: bool },
    Lost(Message),
    Quit,
}
