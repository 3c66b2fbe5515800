//! Mixing, and the clock that the picture follows.

#[cfg(feature = "app")]
mod device;
mod downsample;
mod mixer;
mod music;
mod policy;
mod soundtrack;
#[cfg(feature = "keep-pitch")]
mod stretch;
mod transport;

#[cfg(feature = "app")]
pub use device::{AudioDevice, Trouble};
pub use mixer::{Mixer, Volumes};
pub use policy::{DeviceEvent, DevicePolicy, DeviceStep};
pub use soundtrack::Soundtrack;
pub use transport::{Cue, DeviceFeedback, FASTEST_RATE, SLOWEST_RATE, SoundReport, Transport};
