//! Still pictures, with premultiplied alpha and without their transparent margins.

use std::io::Cursor;
use std::sync::OnceLock;

use glam::{UVec2, Vec2};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};
use rayon::prelude::*;

use super::band::Band;
use super::error::{MediaError, Result, damaged_on_panic};
use super::margins::{PixelArea, alphas, visible_area};
use crate::report::limits;

/// It keeps only the part of its file that has something to show.
#[derive(Debug)]
pub struct Picture {
    bands: Vec<Band>,
    /// The alpha of each texel. Few pictures are ever asked for it.
    alphas: OnceLock<Vec<u8>>,
    /// What is left after trimming.
    kept: PixelArea,
    /// The size of the whole picture.
    size: UVec2,
    /// How many of the file's columns each texel stands for.
    texel_width: u32,
    is_opaque: bool,
}

/// Which of a picture's transparent margins are cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trim {
    AllMargins,
    /// For a picture that is cut across when it is drawn, as the parts of a hold are.
    LeftAndRight,
    Nothing,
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
    pub fn new(image: RgbaImage, trim: Trim) -> Self {
        let size = UVec2::from(image.dimensions());
        let kept = match trim {
            Trim::AllMargins => visible_area(&image),
            Trim::LeftAndRight => PixelArea {
                rows: 0..size.y,
                ..visible_area(&image)
            },
            Trim::Nothing => PixelArea::whole(size),
        };
        let mut bands = Vec::new();
        for area in kept.bands() {
            bands.push(Band::new(area.copy_from(&image)));
        }
        Self {
            is_opaque: bands.iter().all(|band| band.is_opaque),
            bands,
            alphas: OnceLock::new(),
            kept,
            size,
            texel_width: 1,
        }
    }

    /// The same picture with half as many texels across, for drawing it far narrower than it is.
    pub fn narrowed(&self) -> Self {
        Self {
            bands: self
                .bands
                .par_iter()
                .map(Band::with_half_the_columns)
                .collect(),
            alphas: OnceLock::new(),
            kept: self.kept.clone(),
            texel_width: 2 * self.texel_width,
            ..*self
        }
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
        let blurred = imageops::blur(&small.into_rgba8(), BLUR_SIGMA);
        Ok(Self::new(blurred, Trim::Nothing))
    }

    /// The width and the height of the whole picture, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// The size of what is left after trimming, in pixels.
    pub fn kept_size(&self) -> UVec2 {
        self.kept.size()
    }

    /// That size in texels. The picture may end within its last column of them.
    pub fn texel_extent(&self) -> Vec2 {
        self.kept_size().as_vec2() / Vec2::new(self.texel_width as f32, 1.0)
    }

    /// How many columns and rows of texels it has.
    pub fn texel_count(&self) -> UVec2 {
        let size = self.kept_size();
        size.with_x(size.x.div_ceil(self.texel_width))
    }

    /// Where the top left of what is left is in the whole picture.
    pub fn kept_corner(&self) -> UVec2 {
        UVec2::new(self.kept.columns.start, self.kept.rows.start)
    }

    /// Unpacks what is left after trimming, from the top. Each band but the last has an even number
    /// of rows.
    pub fn bands(&self) -> impl Iterator<Item = RgbaImage> {
        self.bands.iter().map(Band::unpack)
    }

    /// Whether nothing shows through any pixel of it.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// The opacity, from 0 to 1, at a point from (0, 0) at the top left to (1, 1).
    pub fn opacity_at(&self, point: Vec2) -> f32 {
        let pixel = (point * self.size()).as_uvec2().min(self.size - 1);
        if !self.kept.columns.contains(&pixel.x) || !self.kept.rows.contains(&pixel.y) {
            return 0.0;
        }
        if self.is_opaque {
            return 1.0;
        }
        let alphas = self.alphas.get_or_init(|| self.unpack_alphas());
        let texel = (pixel - self.kept_corner()) / UVec2::new(self.texel_width, 1);
        f32::from(alphas[(texel.y * self.texel_count().x + texel.x) as usize]) / 255.0
    }

    fn unpack_alphas(&self) -> Vec<u8> {
        let mut all = Vec::new();
        for band in self.bands() {
            all.extend(alphas(&band));
        }
        all
    }
}
