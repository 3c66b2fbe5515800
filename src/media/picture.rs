//! Pictures, premultiplied and with mipmaps.

use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::codecs::gif::GifDecoder;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops,
};

use crate::report::{contained, limits};
use crate::{Message, Result, msg};

/// In pixels. A tiny picture still takes a whole cell of the atlas.
const MIN_COST: usize = 4096;

#[derive(Debug)]
pub struct Picture {
    /// Each is half the one before, rounded up, down to one pixel.
    levels: Vec<RgbaImage>,
}

/// A still picture, or the frames of a GIF.
#[derive(Debug)]
pub struct Animation {
    pub frames: Vec<Arc<Picture>>,
    /// When each frame ends, in seconds. Empty unless it is a GIF.
    ends: Vec<f64>,
}

pub fn is_picture(beginning: &[u8]) -> bool {
    image::guess_format(beginning).is_ok_and(|format| format.reading_enabled())
}

fn undecodable(error: impl std::fmt::Display) -> Message {
    msg!("picture-undecodable", detail = error.to_string())
}

fn pixel_count((width, height): (u32, u32)) -> Result<usize> {
    let pixels = (width as usize).saturating_mul(height as usize);
    limits::within(pixels, limits::PICTURE_PIXELS, "limit-pixels")?;
    if pixels == 0 {
        return Err(msg!("file-damaged"));
    }
    Ok(pixels)
}

/// Reads only the header. The content decides the format.
fn open_decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    if let Ok(format) = image::guess_format(bytes)
        && !format.reading_enabled()
    {
        let name = format
            .extensions_str()
            .first()
            .unwrap_or(&"?")
            .to_uppercase();
        return Err(msg!("picture-format-not-read", format = name));
    }
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader
        .map_err(undecodable)?
        .into_decoder()
        .map_err(undecodable)?;
    pixel_count(decoder.dimensions())?;
    Ok(decoder)
}

pub fn decode_image(bytes: &[u8]) -> Result<DynamicImage> {
    contained(|| DynamicImage::from_decoder(open_decoder(bytes)?).map_err(undecodable))
}

fn is_gif(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Gif)
}

/// Counts a GIF's frames without decoding them, and stops just past the limit.
fn gif_frame_count(bytes: &[u8]) -> Result<usize> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(undecodable)?;
    let mut count = 0;
    while count <= limits::GIF_FRAMES && decoder.next_frame_info().map_err(undecodable)?.is_some() {
        count += 1;
    }
    Ok(count)
}

impl Picture {
    pub fn new(mut image: RgbaImage) -> Self {
        for [red, green, blue, alpha] in image.as_chunks_mut().0 {
            for channel in [red, green, blue] {
                let product = u16::from(*channel) * u16::from(*alpha) + 128;
                *channel = ((product + (product >> 8)) >> 8) as u8;
            }
        }
        Self {
            levels: std::iter::successors(Some(image), |level| {
                (level.dimensions() != (1, 1)).then(|| halve(level))
            })
            .collect(),
        }
    }

    /// Small and blurred, to be stretched behind the stage.
    pub fn backdrop(bytes: &[u8]) -> Result<Self> {
        const SIDE: u32 = 320;
        const BLUR_SIGMA: f32 = 7.0;
        let image = decode_image(bytes)?;
        let small = match image.width().min(image.height()) > SIDE {
            true => image.thumbnail(SIDE, SIDE),
            false => image.resize(SIDE, SIDE, imageops::FilterType::Triangle),
        };
        Ok(Self::new(imageops::blur(&small.into_rgba8(), BLUR_SIGMA)))
    }

    pub fn size(&self) -> Vec2 {
        UVec2::from(self.levels[0].dimensions()).as_vec2()
    }

    /// Level 0 is the picture itself. Past the last level it stays one pixel.
    pub fn level(&self, level: u32) -> &RgbaImage {
        &self.levels[(level as usize).min(self.levels.len() - 1)]
    }
}

fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut half = RgbaImage::new(image.width().div_ceil(2), image.height().div_ceil(2));
    let pixels = image.as_chunks::<4>().0;
    for (y, row) in half
        .as_chunks_mut::<4>()
        .0
        .chunks_mut(width.div_ceil(2))
        .enumerate()
    {
        let [upper, lower] =
            [2 * y, (2 * y + 1).min(height - 1)].map(|y| &pixels[y * width..][..width]);
        for (pixel, (upper, lower)) in row.iter_mut().zip(upper.chunks(2).zip(lower.chunks(2))) {
            let corners = [
                upper[0],
                upper[upper.len() - 1],
                lower[0],
                lower[lower.len() - 1],
            ];
            *pixel = std::array::from_fn(|i| {
                ((corners
                    .iter()
                    .map(|corner| u16::from(corner[i]))
                    .sum::<u16>()
                    + 2)
                    / 4) as u8
            });
        }
    }
    half
}

impl Animation {
    /// How many pixels the picture counts as, found from its headers alone.
    pub fn measure(bytes: &[u8]) -> Result<usize> {
        contained(|| {
            let pixels = pixel_count(open_decoder(bytes)?.dimensions())?;
            let frames = if is_gif(bytes) {
                gif_frame_count(bytes)?
            } else {
                1
            };
            limits::within(frames, limits::GIF_FRAMES, "limit-gif-frames")?;
            limits::within(frames * pixels, limits::PICTURE_PIXELS, "limit-pixels")?;
            Ok(frames * pixels.max(MIN_COST))
        })
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if is_gif(bytes) {
            Self::measure(bytes)?;
            return contained(|| Self::decode_gif(bytes));
        }
        let picture = Picture::new(decode_image(bytes)?.into_rgba8());
        Ok(Self {
            frames: vec![Arc::new(picture)],
            ends: Vec::new(),
        })
    }

    fn decode_gif(bytes: &[u8]) -> Result<Self> {
        /// A delay of 0 means "as fast as is sensible", which viewers take as this.
        const DEFAULT_DELAY_SECONDS: f64 = 0.1;
        let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
        decoder
            .set_limits(image::Limits::default())
            .map_err(undecodable)?;
        let mut frames = Vec::new();
        let mut ends = Vec::new();
        let mut end = 0.0;
        for frame in decoder.into_frames() {
            let frame = frame.map_err(undecodable)?;
            let delay = std::time::Duration::from(frame.delay()).as_secs_f64();
            end += if delay > 0.0 {
                delay
            } else {
                DEFAULT_DELAY_SECONDS
            };
            ends.push(end);
            frames.push(Arc::new(Picture::new(frame.into_buffer())));
        }
        if frames.is_empty() {
            return Err(msg!("file-damaged"));
        }
        Ok(Self { frames, ends })
    }

    pub fn is_gif(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The frame at `progress` (0 to 1) through the loop if that is given, else the one that plays at `time`.
    pub fn frame_number(&self, time: f64, progress: Option<f64>) -> usize {
        let Some(length) = self.ends.last() else {
            return 0;
        };
        let played = progress.map_or(time.rem_euclid(*length), |progress| progress * length);
        self.ends
            .partition_point(|&end| end <= played)
            .min(self.frames.len() - 1)
    }
}
