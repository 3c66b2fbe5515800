//! Video backgrounds, decoded by ffmpeg on a thread of their own.
//!
//! A video's time counts from its first frame, and each frame is shown until the next begins.

mod clip;
mod decoder;
mod file;
mod index;
mod player;

pub use clip::{Clip, VideoFrame};
pub use file::{VideoOnDisk, remove_video_copies};
pub use player::{FrameLookup, VideoPlayer};
