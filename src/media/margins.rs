//! Finds the transparent margins of a picture. Storyboards often save a small thing in the middle
//! of a picture as large as the screen.

use std::ops::{BitAnd, BitOr, Range};

use glam::UVec2;
use image::RgbaImage;

const ALPHA_BITS: u32 = 0xff00_0000;

/// A rectangle of an image's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelArea {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl PixelArea {
    pub fn whole(size: UVec2) -> Self {
        Self {
            columns: 0..size.x,
            rows: 0..size.y,
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.columns.len() as u32, self.rows.len() as u32)
    }

    /// Cuts it across into parts that fit in the processor's cache. Each but the last has an even
    /// number of rows.
    pub fn bands(&self) -> Vec<Self> {
        const BAND_PIXELS: u32 = 128 << 10;
        let height = BAND_PIXELS.div_ceil(self.size().x).next_multiple_of(2);
        let mut bands = Vec::new();
        for top in self.rows.clone().step_by(height as usize) {
            bands.push(Self {
                columns: self.columns.clone(),
                rows: top..self.rows.end.min(top + height),
            });
        }
        bands
    }

    pub fn copy_from(&self, image: &RgbaImage) -> RgbaImage {
        let bytes = 4 * self.columns.start as usize..4 * self.columns.end as usize;
        let mut copy = Vec::with_capacity(bytes.len() * self.rows.len());
        let rows = image.chunks(4 * image.width() as usize);
        for row in rows.skip(self.rows.start as usize).take(self.rows.len()) {
            copy.extend_from_slice(&row[bytes.clone()]);
        }
        RgbaImage::from_raw(self.size().x, self.size().y, copy).expect("each row has been copied")
    }
}

/// The alpha of each pixel among those bytes.
pub fn alphas(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
    let (pixels, _) = bytes.as_chunks::<4>();
    pixels.iter().map(|pixel| pixel[3])
}

/// Taking a pixel as one number lets the compiler look at many at a time.
fn pixel_bits(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let (pixels, _) = bytes.as_chunks::<4>();
    pixels.iter().map(|pixel| u32::from_le_bytes(*pixel))
}

fn is_clear(bytes: &[u8]) -> bool {
    pixel_bits(bytes).fold(0, BitOr::bitor) & ALPHA_BITS == 0
}

pub fn is_solid(bytes: &[u8]) -> bool {
    pixel_bits(bytes).fold(ALPHA_BITS, BitAnd::bitand) == ALPHA_BITS
}

/// The area that holds every pixel that shows. It has a transparent border of one pixel where there
/// is room, so that an enlarged picture still fades out as it would into its margin.
pub fn visible_area(image: &RgbaImage) -> PixelArea {
    let width = image.width() as usize;
    let rows = || image.chunks(4 * width);
    let Some(top) = rows().position(|row| !is_clear(row)) else {
        return PixelArea::whole(UVec2::ONE);
    };
    let bottom = rows().rposition(|row| !is_clear(row)).unwrap_or(top) + 1;

    // The margins only ever narrow, so each row is searched only as far as they reach.
    let mut left_margin = width;
    let mut right_margin = width;
    for row in rows().take(bottom).skip(top) {
        let left = &row[..4 * left_margin];
        if !is_clear(left) {
            left_margin = alphas(left).take_while(|&alpha| alpha == 0).count();
        }
        let right = &row[4 * (width - right_margin)..];
        if !is_clear(right) {
            right_margin = alphas(right).rev().take_while(|&alpha| alpha == 0).count();
        }
    }
    PixelArea {
        columns: with_border(left_margin..width - right_margin, image.width()),
        rows: with_border(top..bottom, image.height()),
    }
}

fn with_border(shown: Range<usize>, side: u32) -> Range<u32> {
    (shown.start as u32).saturating_sub(1)..(shown.end as u32 + 1).min(side)
}
