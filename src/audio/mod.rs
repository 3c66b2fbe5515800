//! Mixing, and the clock that the picture follows.

mod cue;
#[cfg(feature = "app")]
mod device;
mod downsample;
mod metronome;
mod mixer;
mod music;
mod policy;
mod soundtrack;
mod stretch;
mod transport;

pub use cue::Cue;
#[cfg(feature = "app")]
pub use device::{AudioDevice, Callback, Exchange, StreamTrouble};
pub use mixer::{Mixer, Retired, Volumes};
pub use policy::{DeviceEvent, DevicePolicy, DeviceStep};
pub use soundtrack::Soundtrack;
pub use transport::{DeviceFeedback, MAX_RATE, MIN_RATE, SoundReport, Transport};
