//! A line's texture, which is a still picture or a GIF.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat};

use super::error::{MediaError, Result, damaged_on_panic};
use super::picture::{Picture, Trim, decode_image, open_decoder, pixel_count, undecodable};
use crate::report::limits;

/// A tiny frame still takes a whole cell of the atlas, so it counts as this many pixels.
const MIN_FRAME_PIXELS: usize = 4096;

/// A still picture, or the frames of a GIF.
#[derive(Debug)]
pub struct Animation {
    pub frames: Vec<Arc<Picture>>,
    /// When each frame ends, in seconds. It is empty for a still picture.
    ends: Vec<f64>,
    /// Whether the file gives any frame a delay above 0.
    pub has_delays: bool,
}

impl Animation {
    /// How many pixels the picture counts as, found from its headers alone.
    pub fn measure(bytes: &[u8]) -> Result<usize> {
        damaged_on_panic(|| {
            let pixels = pixel_count(&open_decoder(bytes)?);
            let frames = count_frames(bytes)?;
            limits::within(frames, limits::GIF_FRAMES, "limit-gif-frames")?;
            limits::within(frames * pixels, limits::PICTURE_PIXELS, "limit-pixels")?;
            Ok(frames * pixels.max(MIN_FRAME_PIXELS))
        })
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if is_gif(bytes) {
            Self::measure(bytes)?;
            return damaged_on_panic(|| Self::decode_gif(bytes));
        }
        let picture = Picture::new(decode_image(bytes)?.into_rgba8(), Trim::AllMargins);
        Ok(Self {
            frames: vec![Arc::new(picture)],
            ends: Vec::new(),
            has_delays: false,
        })
    }

    fn decode_gif(bytes: &[u8]) -> Result<Self> {
        /// A delay of 0 means "as fast as is sensible", which viewers take as this.
        const DEFAULT_DELAY: Duration = Duration::from_millis(100);
        let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
        let memory_limits = image::Limits::default();
        decoder.set_limits(memory_limits).map_err(undecodable)?;

        let mut frames = Vec::new();
        let mut ends = Vec::new();
        let mut end = 0.0;
        let mut has_delays = false;
        for frame in decoder.into_frames() {
            let frame = frame.map_err(undecodable)?;
            let mut delay = Duration::from(frame.delay());
            if delay.is_zero() {
                delay = DEFAULT_DELAY;
            } else {
                has_delays = true;
            }
            end += delay.as_secs_f64();
            ends.push(end);
            let picture = Picture::new(frame.into_buffer(), Trim::AllMargins);
            frames.push(Arc::new(picture));
        }
        if frames.is_empty() {
            return Err(MediaError::Damaged);
        }
        Ok(Self {
            frames,
            ends,
            has_delays,
        })
    }

    pub fn is_gif(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The index of the frame to show. `progress`, from 0 to 1, picks a place in the loop. Without
    /// it, the GIF plays by itself and has been playing for `time` seconds.
    pub fn frame_number(&self, time: f64, progress: Option<f64>) -> usize {
        let Some(&loop_seconds) = self.ends.last() else {
            return 0;
        };
        let played = match progress {
            Some(progress) => progress * loop_seconds,
            None => time.rem_euclid(loop_seconds),
        };
        let frames_ended = self.ends.partition_point(|&end| end <= played);
        frames_ended.min(self.frames.len() - 1)
    }
}

fn is_gif(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Gif)
}

/// Counts the frames without decoding them, and stops just past the limit.
fn count_frames(bytes: &[u8]) -> Result<usize> {
    if !is_gif(bytes) {
        return Ok(1);
    }
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(undecodable)?;
    let mut count = 0;
    while count <= limits::GIF_FRAMES {
        match decoder.next_frame_info().map_err(undecodable)? {
            Some(_) => count += 1,
            None => break,
        }
    }
    Ok(count)
}
