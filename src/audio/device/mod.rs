//! Plays the mixer through the system's sound device.

mod callback;
mod exchange;
mod feeder;
mod handle;
mod output;
mod thread;
mod trouble;

pub use callback::Callback;
pub use exchange::Exchange;
pub use handle::AudioDevice;
pub use trouble::StreamTrouble;
