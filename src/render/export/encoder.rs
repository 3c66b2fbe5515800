//! Has ffmpeg encode a video, and proves that the result is whole.

use std::path::Path;
use std::process::Stdio;

use glam::UVec2;

use crate::media::ffmpeg::{self, Ffmpeg, FfmpegError, PacketReader};
use crate::{Result, msg, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    /// H.264 and AAC.
    Mp4,
}

impl VideoFormat {
    pub fn of(path: &Path) -> Result<Self> {
        output::format_by_extension(path, &[("mp4", Self::Mp4)])
    }
}

/// What the finished video is to be.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub format: VideoFormat,
    pub size: UVec2,
    pub frames_per_second: f64,
    pub frame_count: u64,
}

impl Encoding {
    /// Starts an ffmpeg that takes a Matroska stream on its standard input.
    pub fn start(&self, path: &Path) -> std::result::Result<Ffmpeg, FfmpegError> {
        let mut command = ffmpeg::command();
        command.stdin(Stdio::piped());
        // Without `-xerror`, ffmpeg reports success when the disk fills as it finishes the file.
        command.args(["-xerror", "-f", "matroska", "-i", "pipe:0"]);
        command.args(["-map_metadata", "-1"]);
        command.args(["-r", &self.frames_per_second.to_string()]);
        command.args(["-vf", "scale=out_color_matrix=bt709"]);
        for tag in ["-colorspace", "-color_primaries", "-color_trc"] {
            command.args([tag, "bt709"]);
        }
        match self.format {
            VideoFormat::Mp4 => {
                // Players want 4:2:0, which needs even sides. Any other size is kept, in 4:4:4.
                let has_even_sides = self.size % 2 == UVec2::ZERO;
                let pixel_format = if has_even_sides { "yuv420p" } else { "yuv444p" };
                command.args(["-pix_fmt", pixel_format]);
                command.args(["-c:v", "libx264", "-preset", "veryfast", "-crf", "18"]);
                command.args(["-c:a", "aac", "-b:a", "192k"]);
                command.args(["-movflags", "+faststart", "-f", "mp4"]);
            }
        }
        command.arg("-y").arg(ffmpeg::file_argument(path)?);
        Ffmpeg::start(&mut command)
    }

    /// Reads every packet back, since ffmpeg's exit status does not cover every failure to write.
    pub fn verify(&self, path: &Path) -> Result<()> {
        const VIDEO_STREAM: usize = 0;
        /// In seconds. An MP4 gives the length of its sound to the millisecond.
        const ROUNDING: f64 = 0.002;
        let mut command = ffmpeg::command();
        command.args(["-xerror", "-i"]);
        command.arg(ffmpeg::file_argument(path).map_err(FfmpegError::from)?);
        command.args(["-map", "0:v:0", "-map", "0:a:0", "-c", "copy"]);
        let mut packets = PacketReader::start(&mut command)?;
        let mut frame_count = 0;
        let mut sound_end = 0.0;
        for packet in &mut packets {
            if packet.stream == VIDEO_STREAM {
                frame_count += 1;
            } else {
                sound_end = packet.decoded_at + packet.duration;
            }
        }
        let is_readable = packets.finish().is_ok();
        let seconds = self.frame_count as f64 / self.frames_per_second;
        if is_readable && frame_count == self.frame_count && sound_end >= seconds - ROUNDING {
            Ok(())
        } else {
            Err(msg!("export-incomplete"))
        }
    }
}
