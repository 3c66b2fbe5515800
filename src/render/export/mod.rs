//! Writes a video through ffmpeg.

mod commands;
mod frames;
mod job;
mod matroska;
mod pipe;
mod verify;

pub use job::{Export, ExportEvent};
