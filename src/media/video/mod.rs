//! Video backgrounds, decoded by ffmpeg on a thread of their own.
//!
//! A video's time counts from its first frame, and each frame is shown until the next begins.

mod decoder;
mod file;
mod index;
mod player;

use glam::{DVec2, UVec2};

pub use file::{VideoOnDisk, remove_video_copies};
pub use player::{FrameLookup, VideoPlayer};

use super::ffmpeg::{PacketReader, Version};
use crate::{Result, msg};
use file::VideoFile;
use index::Index;

/// In pixels. It fits the smallest texture limit of any adapter.
const MAX_SIDE: f64 = 2048.0;

#[derive(Debug)]
pub struct Clip {
    file: VideoFile,
    index: Index,
    /// When the first frame is shown, in seconds on the container's clock.
    origin: f64,
    /// As decoded, in pixels.
    pub size: UVec2,
    pub seconds: f64,
}

#[derive(Debug)]
pub struct VideoFrame {
    /// When it is first shown, in seconds into the video.
    pub start: f64,
    pub rgba: Vec<u8>,
}

impl Clip {
    /// Plays the file from where it is.
    pub fn from_disk(video: VideoOnDisk, ffmpeg: Version) -> Result<Self> {
        Self::probe(VideoFile::original(video, ffmpeg))
    }

    /// Plays from one temporary copy, which goes with the clip.
    pub fn from_bytes(bytes: &[u8], ffmpeg: Version) -> Result<Self> {
        Self::probe(VideoFile::copy_of(bytes, ffmpeg)?)
    }

    /// One ffmpeg decodes the first frame, while another lists the packets.
    fn probe(file: VideoFile) -> Result<Self> {
        let mut packets = PacketReader::start(file.command(None)?.args(["-c", "copy"]))?;
        let mut command = file.command(None)?;
        decoder::output_raw_frames(&mut command, file.ffmpeg);
        let mut frames = PacketReader::start(command.args(["-frames:v", "1"]))?;

        let first_frame = frames.next();
        frames.finish()?;
        let (Some(first_frame), Some(dimensions)) = (first_frame, frames.dimensions) else {
            return Err(msg!("file-damaged"));
        };
        let origin = first_frame.decoded_at;
        let index = Index::new(&mut packets, origin)?;
        packets.finish()?;

        let shown = dimensions * DVec2::new(frames.pixel_aspect.unwrap_or(1.0), 1.0);
        let scale = (MAX_SIDE / shown.max_element()).min(1.0);
        Ok(Self {
            file,
            origin,
            size: (shown * scale).round().as_uvec2().max(UVec2::ONE),
            seconds: index.seconds,
            index,
        })
    }
}
