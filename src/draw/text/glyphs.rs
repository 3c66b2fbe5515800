//! Glyph bitmaps, which are made at about the size at which they are seen and kept in one sheet.

use std::ops::Range;

use cosmic_text::{
    CacheKey, CacheKeyFlags, FontSystem, SwashCache, SwashContent, SwashImage, fontdb,
};
use etagere::{AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{UVec2, Vec2};

use crate::draw::quad::Region;

/// The sheet is square, with one byte of coverage for each texel.
pub const GLYPH_SHEET_SIDE: usize = 2048;
/// Each bitmap has this many empty texels on every side, so that its edge fades out and its
/// neighbours stay apart.
const BORDER: usize = 1;

/// One of the sizes at which bitmaps are made. Step 4 is 2 pixels to the em, and step 8 is 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SizeStep(u8);

const STEPS_PER_DOUBLING: u8 = 4;
/// This is about 6 pixels to the em.
const MIN_STEP: u8 = 10;
/// This is 512 pixels to the em.
const MAX_STEP: u8 = 36;

impl SizeStep {
    fn pixels_per_em(self) -> f32 {
        (f32::from(self.0) / f32::from(STEPS_PER_DOUBLING)).exp2()
    }
}

/// The nearest size, in pixels to the em, at which a texel of a bitmap covers just one pixel.
pub fn nearest_bitmap_size(pixels_per_em: f32) -> f32 {
    /// A rounding error must not take the size up to the next step.
    const JUST_UNDER: f32 = 0.9999;
    let step = (f32::from(STEPS_PER_DOUBLING) * pixels_per_em.log2()).round() as u8;
    SizeStep(step).pixels_per_em() * JUST_UNDER
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    pub face: fontdb::ID,
    pub number: u16,
    pub weight: fontdb::Weight,
}

impl GlyphId {
    /// Every font keeps the number 0 for the box that stands for a character which it lacks.
    pub fn is_missing(self) -> bool {
        self.number == 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BitmapKey {
    glyph: GlyphId,
    step: SizeStep,
}

#[derive(Clone, Copy, Debug)]
pub struct Bitmap {
    /// Where it is in the sheet.
    pub region: Region,
    /// From the pen to the centre, in ems, with y up.
    pub centre: Vec2,
    /// Half the size, in ems.
    pub half: Vec2,
}

pub struct GlyphSheet {
    pub texels: Vec<u8>,
    /// The rows that have changed since the GPU last took them.
    pub changed_rows: Option<Range<usize>>,
    packer: AtlasAllocator,
    /// A glyph with no ink, such as a space, has `None`.
    bitmaps: HashMap<BitmapKey, Option<Bitmap>>,
    rasterizer: SwashCache,
    /// This is below [`MAX_STEP`] only while a frame is being retried.
    largest_step: u8,
    has_overflowed: bool,
}

impl Default for GlyphSheet {
    fn default() -> Self {
        Self {
            texels: vec![0; GLYPH_SHEET_SIDE * GLYPH_SHEET_SIDE],
            changed_rows: None,
            packer: AtlasAllocator::new(size2(GLYPH_SHEET_SIDE as i32, GLYPH_SHEET_SIDE as i32)),
            bitmaps: HashMap::default(),
            rasterizer: SwashCache::new(),
            largest_step: MAX_STEP,
            has_overflowed: false,
        }
    }
}

impl GlyphSheet {
    /// After this many retries, the bitmaps cannot be halved again.
    pub const MAX_RETRIES: u8 = 1 + (MAX_STEP - MIN_STEP) / STEPS_PER_DOUBLING;

    fn clear(&mut self) {
        self.packer.clear();
        self.bitmaps.clear();
    }

    pub fn begin_frame(&mut self) {
        self.largest_step = MAX_STEP;
        self.has_overflowed = false;
    }

    /// Whether a glyph has found no room, so that the frame has to be painted again.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Empties the sheet for another try at a frame. Retry 0 keeps the full sizes, so that what
    /// earlier frames left never changes the picture. Each later one halves the largest size.
    pub fn start_over(&mut self, retry: u8) {
        self.clear();
        self.largest_step = MAX_STEP - retry * STEPS_PER_DOUBLING;
        self.has_overflowed = false;
    }

    /// The smallest step that has at least that many pixels to the em, or else the largest.
    pub fn step_for(&self, pixels_per_em: f32) -> SizeStep {
        let step = (f32::from(STEPS_PER_DOUBLING) * pixels_per_em.log2()).ceil() as u8;
        SizeStep(step.clamp(MIN_STEP, self.largest_step))
    }

    /// Returns `None` for a glyph that has no ink, or finds no room.
    #[inline]
    pub fn bitmap(
        &mut self,
        fonts: &mut FontSystem,
        glyph: GlyphId,
        step: SizeStep,
    ) -> Option<Bitmap> {
        let key = BitmapKey { glyph, step };
        match self.bitmaps.get(&key) {
            Some(known) => *known,
            None => self.add_bitmap(fonts, key),
        }
    }

    fn add_bitmap(&mut self, fonts: &mut FontSystem, key: BitmapKey) -> Option<Bitmap> {
        if self.has_overflowed {
            return None;
        }
        let Some(image) = self.rasterize(fonts, key) else {
            self.bitmaps.insert(key, None);
            return None;
        };
        let ink = image.placement;
        let size = UVec2::new(ink.width, ink.height) + 2 * BORDER as u32;
        let Some(allocation) = self.packer.allocate(size2(size.x as i32, size.y as i32)) else {
            self.has_overflowed = true;
            return None;
        };
        let corner = UVec2::from(allocation.rectangle.min.to_u32().to_array());
        self.copy_image(&image, corner, size);

        let corner = corner.as_vec2();
        let size = size.as_vec2();
        let pixels_per_em = key.step.pixels_per_em();
        let top_left = Vec2::new(
            ink.left as f32 - BORDER as f32,
            ink.top as f32 + BORDER as f32,
        );
        let bitmap = Bitmap {
            region: Region::between(corner, corner + size),
            centre: (top_left + size * Vec2::new(0.5, -0.5)) / pixels_per_em,
            half: size / 2.0 / pixels_per_em,
        };
        self.bitmaps.insert(key, Some(bitmap));
        Some(bitmap)
    }

    /// Returns `None` for a glyph that has no ink.
    fn rasterize(&mut self, fonts: &mut FontSystem, key: BitmapKey) -> Option<SwashImage> {
        let (cache_key, ..) = CacheKey::new(
            key.glyph.face,
            key.glyph.number,
            key.step.pixels_per_em(),
            (0.0, 0.0),
            key.glyph.weight,
            CacheKeyFlags::DISABLE_HINTING,
        );
        let image = self.rasterizer.get_image_uncached(fonts, cache_key)?;
        if image.data.is_empty() {
            return None;
        }
        Some(image)
    }

    /// Writes the image's coverage, with its border, to the rectangle of that corner and size.
    fn copy_image(&mut self, image: &SwashImage, corner: UVec2, size: UVec2) {
        let left = corner.x as usize;
        let rows = corner.y as usize..(corner.y + size.y) as usize;
        for row in rows.clone() {
            let start = row * GLYPH_SHEET_SIDE + left;
            self.texels[start..start + size.x as usize].fill(0);
        }
        // A coloured glyph keeps only its alpha, which is the last of its channels.
        let channels = match image.content {
            SwashContent::Mask => 1,
            SwashContent::SubpixelMask | SwashContent::Color => 4,
        };
        let source_rows = image
            .data
            .chunks_exact(image.placement.width as usize * channels);
        for (row, source) in (rows.start + BORDER..rows.end).zip(source_rows) {
            let target = &mut self.texels[row * GLYPH_SHEET_SIDE + left + BORDER..];
            for (texel, pixel) in target.iter_mut().zip(source.chunks_exact(channels)) {
                *texel = pixel[channels - 1];
            }
        }
        self.changed_rows = Some(match &self.changed_rows {
            Some(earlier) => earlier.start.min(rows.start)..earlier.end.max(rows.end),
            None => rows,
        });
    }
}
