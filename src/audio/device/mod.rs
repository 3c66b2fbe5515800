//! Plays the mixer through the system's sound device.

mod exchange;
mod feeder;
mod handle;
mod output;
mod thread;

pub use handle::AudioDevice;
