//! Runs the user's ffmpeg.

mod error;
mod packets;
mod process;
mod version;

pub use error::FfmpegError;
pub use packets::{Packet, PacketReader};
pub use process::{Ffmpeg, command, file_argument};
pub use version::{Version, lacks_encoder};
