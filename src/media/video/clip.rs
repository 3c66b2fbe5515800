//! A video that has been measured, and is ready to be played.

use glam::{DVec2, UVec2};

use super::file::{VideoFile, VideoOnDisk};
use super::index::Index;
use crate::media::error::{MediaError, Result};
use crate::media::ffmpeg::{PacketReader, Version};

/// Frames are scaled down to this many pixels, which fits the texture limit of any adapter.
const MAX_SIDE: f64 = 2048.0;

#[derive(Debug)]
pub struct Clip {
    pub(super) file: VideoFile,
    pub(super) index: Index,
    /// When the first frame is shown, in seconds on the container's clock.
    pub(super) origin: f64,
    /// The size of the decoded frames, in pixels.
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
        let mut command = file.decoding_command(None)?;
        let mut frames = PacketReader::start(command.args(["-frames:v", "1"]))?;

        let first_frame = frames.next();
        frames.finish()?;
        let first_frame = first_frame.ok_or(MediaError::Damaged)?;
        let dimensions = frames.dimensions.ok_or(MediaError::Damaged)?;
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
