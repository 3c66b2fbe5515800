//! Pictures, premultiplied and with mipmaps.

use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::codecs::gif::GifDecoder;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops,
};

use super::Budget;
use crate::{Message, Result, contained, limits, msg};

/// In pixels. A tiny picture still takes a whole cell of the atlas.
const LEAST_COST: usize = 4096;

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
        Err(msg!("file-damaged"))
    } else {
        Ok(pixels)
    }
}

/// The content decides the format.
pub fn decode_image(bytes: &[u8], budget: &Budget) -> Result<DynamicImage> {
    contained(|| {
        let reader = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()
            .map_err(undecodable)?;
        let decoder = reader.into_decoder().map_err(undecodable)?;
        budget.spend(pixel_count(decoder.dimensions())?.max(LEAST_COST))?;
        DynamicImage::from_decoder(decoder).map_err(undecodable)
    })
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
        let image = decode_image(bytes, &Budget::of_pixels())?;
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
    pub fn decode(bytes: &[u8], budget: &Budget) -> Result<Self> {
        if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Gif) {
            return contained(|| Self::decode_gif(bytes, budget));
        }
        Ok(Self {
            frames: vec![Arc::new(Picture::new(
                decode_image(bytes, budget)?.into_rgba8(),
            ))],
            ends: Vec::new(),
        })
    }

    fn decode_gif(bytes: &[u8], budget: &Budget) -> Result<Self> {
        let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
        decoder
            .set_limits(image::Limits::default())
            .map_err(undecodable)?;
        let pixels = pixel_count(decoder.dimensions())?;
        let mut animation = Self {
            frames: Vec::new(),
            ends: Vec::new(),
        };
        for (frame, count) in decoder.into_frames().zip(1..) {
            limits::within(count, limits::GIF_FRAMES, "limit-gif-frames")?;
            limits::within(count * pixels, limits::PICTURE_PIXELS, "limit-pixels")?;
            budget.spend(pixels.max(LEAST_COST))?;
            let frame = frame.map_err(undecodable)?;
            // A delay of 0 means "as fast as is sensible", which viewers take as a tenth of a second.
            let delay = Some(std::time::Duration::from(frame.delay()).as_secs_f64())
                .filter(|&delay| delay > 0.0);
            animation
                .ends
                .push(animation.ends.last().unwrap_or(&0.0) + delay.unwrap_or(0.1));
            animation
                .frames
                .push(Arc::new(Picture::new(frame.into_buffer())));
        }
        if animation.frames.is_empty() {
            Err(msg!("file-damaged"))
        } else {
            Ok(animation)
        }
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
