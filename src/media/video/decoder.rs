//! One ffmpeg that gives a video's frames in order, each with its own time.
//!
//! Times are the container's, and never counted from where a seek landed. That is why a seek shows
//! the frame that playing shows.

use std::io::{BufRead, BufReader, Read};
use std::process::ChildStdout;

use super::clip::{Clip, VideoFrame};
use super::index::Seek;
use crate::media::error::{MediaError, Result};
use crate::media::ffmpeg::Ffmpeg;

/// For each frame, ffmpeg writes a row with its time in milliseconds, and then its pixels.
const TIMES_AND_PIXELS: &str = "\
    [f=mkvtimestamp_v2:flush_packets=1:avoid_negative_ts=disabled]pipe:1|\
    [f=rawvideo:flush_packets=1]pipe:1";

pub struct Decoder<'a> {
    clip: &'a Clip,
    ffmpeg: Ffmpeg,
    output: BufReader<ChildStdout>,
}

impl<'a> Decoder<'a> {
    /// Returns the decoder and its first frame, which starts no later than `seconds`.
    pub fn seek(clip: &'a Clip, seconds: f64) -> Result<(Self, VideoFrame)> {
        for seek in clip.index.seeks_to(seconds) {
            let mut decoder = Self::start(clip, Some(seek))?;
            if let Ok(Some(frame)) = decoder.next_frame()
                && frame.start <= seconds
            {
                return Ok((decoder, frame));
            }
        }
        // Taking every frame from the beginning is slow, but cannot miss.
        let mut decoder = Self::start(clip, None)?;
        let mut frame = decoder.next_frame()?.ok_or(MediaError::Damaged)?;
        frame.start = 0.0;
        Ok((decoder, frame))
    }

    fn start(clip: &'a Clip, seek: Option<Seek>) -> Result<Self> {
        let mut filters = Vec::new();
        if let Some(seek) = seek {
            if seek.position.is_some() {
                // This counts keyframes. Frames before the first lack what they are made from.
                filters.push("select='st(0,ld(0)+key)'".to_owned());
            }
            filters.push(format!(
                "select='gte(t,{:.6})'",
                clip.origin + seek.keep_from
            ));
        }
        filters.push(format!("scale={}:{}", clip.size.x, clip.size.y));

        let position = seek.and_then(|seek| seek.position);
        let mut command = clip.file.decoding_command(position)?;
        command.args(["-vf", &filters.join(","), "-f", "tee", TIMES_AND_PIXELS]);
        let mut ffmpeg = Ffmpeg::start(&mut command)?;
        Ok(Self {
            clip,
            output: ffmpeg.take_output(),
            ffmpeg,
        })
    }

    /// Returns `None` after the last frame.
    pub fn next_frame(&mut self) -> Result<Option<VideoFrame>> {
        let Some(milliseconds) = self.read_time()? else {
            self.ffmpeg.finish()?;
            self.clip.file.check_unchanged()?;
            return Ok(None);
        };
        let mut rgba = vec![0; 4 * self.clip.size.element_product() as usize];
        if self.output.read_exact(&mut rgba).is_err() {
            self.ffmpeg.finish()?;
            return Err(MediaError::VideoCutShort);
        }
        Ok(Some(VideoFrame {
            start: milliseconds as f64 / 1e3 - self.clip.origin,
            rgba,
        }))
    }

    fn read_time(&mut self) -> Result<Option<i64>> {
        const MAX_ROW_BYTES: u64 = 100;
        loop {
            let mut row = String::new();
            match (&mut self.output).take(MAX_ROW_BYTES).read_line(&mut row) {
                Ok(0) => return Ok(None),
                Ok(_) if row.starts_with('#') => {}
                _ => {
                    let milliseconds = row.trim().parse().map_err(|_| MediaError::Damaged)?;
                    return Ok(Some(milliseconds));
                }
            }
        }
    }
}
