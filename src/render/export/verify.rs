//! Proves that a video is whole, since ffmpeg's exit status does not cover every failure to write.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::matroska::has_whole_segment;
use crate::media::ffmpeg::{self, FfmpegError, PacketReader};
use crate::output::{VideoFormat, VideoSettings};
use crate::{Result, msg};

/// Reads every packet back.
pub fn verify(path: &Path, settings: VideoSettings, frame_count: u64) -> Result<()> {
    const VIDEO_STREAM: usize = 0;
    /// In seconds. The length of the sound is given to the millisecond.
    const ROUNDING: f64 = 0.002;
    let mut command = ffmpeg::command();
    command.args(["-xerror", "-i"]);
    command.arg(ffmpeg::file_argument(path).map_err(FfmpegError::from)?);
    command.args(["-map", "0:v:0", "-map", "0:a:0?", "-c", "copy"]);
    let mut packets = PacketReader::start(&mut command)?;
    let mut frames_read = 0;
    let mut sound_end = 0.0;
    for packet in &mut packets {
        if packet.stream == VIDEO_STREAM {
            frames_read += 1;
        } else {
            sound_end = packet.decoded_at + packet.duration;
        }
    }
    let is_readable = packets.finish().is_ok();

    let seconds = frame_count as f64 / settings.frames_per_second;
    let has_all_sound = sound_end >= seconds - ROUNDING;
    let has_its_end = match settings.format {
        VideoFormat::Mp4 => has_all_sound,
        VideoFormat::WebM => has_all_sound && has_whole_segment(path).unwrap_or(false),
        VideoFormat::Gif => has_gif_trailer(path).unwrap_or(false),
    };
    if is_readable && frames_read == frame_count && has_its_end {
        Ok(())
    } else {
        Err(msg!("export-incomplete"))
    }
}

fn has_gif_trailer(path: &Path) -> io::Result<bool> {
    /// The end of the last frame's data, and the end of the file.
    const ENDING: [u8; 2] = [0, b';'];
    let mut file = File::open(path)?;
    file.seek(SeekFrom::End(-(ENDING.len() as i64)))?;
    let mut ending = [0; ENDING.len()];
    file.read_exact(&mut ending)?;
    Ok(ending == ENDING)
}
