//! Writes a video through ffmpeg.

mod encoder;
mod job;
mod matroska;

pub use encoder::VideoFormat;
pub use job::Export;
