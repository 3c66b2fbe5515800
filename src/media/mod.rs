//! Decodes pictures, sound and video, and translates GLSL. It opens no device.

mod animation;
mod band;
mod budget;
mod error;
pub mod ffmpeg;
pub mod glsl;
mod margins;
mod mipmap;
mod picture;
mod shared_bytes;
mod sound;
pub mod spectrogram;
mod synth;
mod video;

pub use animation::Animation;
pub use budget::Budget;
pub use error::MediaError;
pub use margins::PixelArea;
pub use mipmap::halve;
pub use picture::{Picture, Trim, decode_image, is_picture};
pub use shared_bytes::SharedBytes;
pub use sound::{Sound, is_mp4, is_sound, sound_seconds};
pub use synth::{built_in_hit_sound, metronome_click};
pub use video::{Clip, FrameLookup, VideoFrame, VideoOnDisk, VideoPlayer, remove_video_copies};
