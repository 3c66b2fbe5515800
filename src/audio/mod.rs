//! Mixing, and the clock that the picture follows.

#[cfg(feature = "app")]
mod device;
mod mixer;
mod music;
mod program;
#[cfg(feature = "keep-pitch")]
mod stretch;
mod transport;

#[cfg(feature = "app")]
pub use device::{AudioDevice, Trouble};
pub use mixer::{Mixer, Volumes};
pub use program::Program;
pub use transport::{Cue, FASTEST_RATE, Report, SLOWEST_RATE, Transport};
