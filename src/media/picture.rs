//! Still pictures, with premultiplied alpha and with mipmaps.

use std::io::Cursor;

use glam::{UVec2, Vec2};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};

use super::error::{MediaError, Result, damaged_on_panic};
use crate::report::limits;

/// The red, green, blue and alpha of one pixel.
type Pixel = [u8; 4];

#[derive(Debug)]
pub struct Picture {
    /// Each level is half the size of the one before, rounded up, and the last is one pixel.
    levels: Vec<RgbaImage>,
}

/// Whether a file that starts with these bytes is a picture in a format that we read.
pub fn is_picture(beginning: &[u8]) -> bool {
    image::guess_format(beginning).is_ok_and(|format| format.reading_enabled())
}

pub(super) fn undecodable(error: impl std::fmt::Display) -> MediaError {
    MediaError::PictureUndecodable(error.to_string())
}

pub(super) fn pixel_count(decoder: &impl ImageDecoder) -> usize {
    let (width, height) = decoder.dimensions();
    (width as usize).saturating_mul(height as usize)
}

/// Reads only the header, and refuses a picture that is too large. The content decides the format.
pub(super) fn open_decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    if let Ok(format) = image::guess_format(bytes)
        && !format.reading_enabled()
    {
        let extension = format.extensions_str().first().unwrap_or(&"?");
        return Err(MediaError::PictureFormatNotRead(extension.to_uppercase()));
    }
    let reader = ImageReader::new(Cursor::new(bytes));
    let reader = reader.with_guessed_format().map_err(undecodable)?;
    let decoder = reader.into_decoder().map_err(undecodable)?;

    let pixels = pixel_count(&decoder);
    limits::within(pixels, limits::PICTURE_PIXELS, "limit-pixels")?;
    if pixels == 0 {
        return Err(MediaError::Damaged);
    }
    Ok(decoder)
}

pub fn decode_image(bytes: &[u8]) -> Result<DynamicImage> {
    damaged_on_panic(|| DynamicImage::from_decoder(open_decoder(bytes)?).map_err(undecodable))
}

impl Picture {
    /// The opacity, from 0 to 1, at a point from (0, 0) at the top left to (1, 1).
    pub fn opacity_at(&self, point: Vec2) -> f32 {
        let image = &self.levels[0];
        let size = UVec2::from(image.dimensions());
        let pixel = (point * size.as_vec2()).as_uvec2().min(size - 1);
        f32::from(image.get_pixel(pixel.x, pixel.y)[3]) / 255.0
    }

    pub fn new(mut image: RgbaImage) -> Self {
        premultiply(&mut image);
        let mut levels = Vec::new();
        while image.dimensions() != (1, 1) {
            let half = halve(&image);
            levels.push(image);
            image = half;
        }
        levels.push(image);
        Self { levels }
    }

    /// Makes a small, blurred copy of an illustration, to be stretched behind the stage.
    pub fn backdrop(bytes: &[u8]) -> Result<Self> {
        const SIDE_PIXELS: u32 = 320;
        const BLUR_SIGMA: f32 = 7.0;
        let image = decode_image(bytes)?;
        let small = if image.width().min(image.height()) > SIDE_PIXELS {
            image.thumbnail(SIDE_PIXELS, SIDE_PIXELS)
        } else {
            image.resize(SIDE_PIXELS, SIDE_PIXELS, imageops::FilterType::Triangle)
        };
        Ok(Self::new(imageops::blur(&small.into_rgba8(), BLUR_SIGMA)))
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> Vec2 {
        UVec2::from(self.levels[0].dimensions()).as_vec2()
    }

    /// Level 0 is the picture itself. Past the last level it stays one pixel.
    pub fn level(&self, level: u32) -> &RgbaImage {
        let last = self.levels.len() - 1;
        &self.levels[last.min(level as usize)]
    }
}

fn premultiply(image: &mut RgbaImage) {
    let (pixels, _) = image.as_chunks_mut();
    for [red, green, blue, alpha] in pixels {
        for channel in [red, green, blue] {
            // The shifts divide by 255, and round to the nearest whole number.
            let product = u16::from(*channel) * u16::from(*alpha) + 128;
            *channel = ((product + (product >> 8)) >> 8) as u8;
        }
    }
}

/// Averages each square of four pixels. An odd last row or column is paired with itself.
fn halve(image: &RgbaImage) -> RgbaImage {
    let width = image.width() as usize;
    let last_row = image.height() as usize - 1;
    let mut half = RgbaImage::new(image.width().div_ceil(2), image.height().div_ceil(2));
    let (pixels, _) = image.as_chunks::<4>();
    let (half_pixels, _) = half.as_chunks_mut::<4>();
    for (row, half_row) in half_pixels.chunks_mut(width.div_ceil(2)).enumerate() {
        let upper_row = &pixels[2 * row * width..][..width];
        let lower_row = &pixels[last_row.min(2 * row + 1) * width..][..width];
        let squares = upper_row.chunks(2).zip(lower_row.chunks(2));
        for (pixel, square) in half_row.iter_mut().zip(squares) {
            let (upper, lower) = square;
            let upper_right = upper[upper.len() - 1];
            let lower_right = lower[lower.len() - 1];
            *pixel = average([upper[0], upper_right, lower[0], lower_right]);
        }
    }
    half
}

#[inline]
fn average(corners: [Pixel; 4]) -> Pixel {
    std::array::from_fn(|channel| {
        let sum: u16 = corners.iter().map(|pixel| u16::from(pixel[channel])).sum();
        ((sum + 2) / 4) as u8
    })
}
