//! Glyph bitmaps, made at about the size at which they are seen and kept in one sheet.

use std::ops::Range;

use cosmic_text::{CacheKey, CacheKeyFlags, FontSystem, SwashCache, SwashContent, fontdb};
use etagere::{AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{Vec2, Vec4};

/// One byte of coverage for each texel.
pub const GLYPH_SHEET_SIDE: usize = 2048;

/// Sizes come in steps of a quarter octave: step 4 is 2 pixels to the em, step 8 is 4.
const STEPS: Range<u8> = 10..37;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    pub face: fontdb::ID,
    pub number: u16,
    pub weight: fontdb::Weight,
}

#[derive(Clone, Copy, Debug)]
pub struct Bitmap {
    pub region: Vec4,
    /// From the pen to the centre, in ems, y up.
    pub centre: Vec2,
    /// In ems.
    pub half: Vec2,
}

pub struct GlyphSheet {
    pub texels: Vec<u8>,
    /// The rows that changed since the GPU last took them.
    pub changed_rows: Option<Range<usize>>,
    packer: AtlasAllocator,
    bitmaps: HashMap<(GlyphId, u8), Option<Bitmap>>,
    rasterizer: SwashCache,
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
            largest_step: STEPS.end - 1,
            has_overflowed: false,
        }
    }
}

impl GlyphSheet {
    pub fn clear(&mut self) {
        self.packer.clear();
        self.bitmaps.clear();
    }

    /// Call after each attempt at a frame, counting from 0. True if its glyphs did not fit and it must be drawn
    /// again: first with an empty sheet, then with smaller bitmaps. So what earlier frames left never shows.
    pub fn needs_another_attempt(&mut self, attempt: u8) -> bool {
        let next_largest = (STEPS.end - 1).saturating_sub(4 * attempt);
        let again = std::mem::take(&mut self.has_overflowed) && STEPS.contains(&next_largest);
        self.largest_step = if again { next_largest } else { STEPS.end - 1 };
        if again {
            self.clear();
        }
        again
    }

    /// The smallest step of at least that many pixels to the em.
    pub fn step_for(&self, pixels: f32) -> u8 {
        ((4.0 * pixels.log2()).ceil() as u8).clamp(STEPS.start, self.largest_step)
    }

    #[inline]
    pub fn bitmap(&mut self, fonts: &mut FontSystem, glyph: GlyphId, step: u8) -> Option<Bitmap> {
        if let Some(&known) = self.bitmaps.get(&(glyph, step)) {
            return known;
        }
        let bitmap = self.rasterize(fonts, glyph, step);
        if !self.has_overflowed {
            self.bitmaps.insert((glyph, step), bitmap);
        }
        bitmap
    }

    fn rasterize(&mut self, fonts: &mut FontSystem, glyph: GlyphId, step: u8) -> Option<Bitmap> {
        if self.has_overflowed {
            return None;
        }
        let pixels = (f32::from(step) / 4.0).exp2();
        let (key, ..) = CacheKey::new(
            glyph.face,
            glyph.number,
            pixels,
            (0.0, 0.0),
            glyph.weight,
            CacheKeyFlags::DISABLE_HINTING,
        );
        let image = self
            .rasterizer
            .get_image_uncached(fonts, key)
            .filter(|image| !image.data.is_empty())?;
        // With an empty texel all round, so that its edge fades out and its neighbours stay apart.
        let (width, height) = (
            image.placement.width as usize + 2,
            image.placement.height as usize + 2,
        );
        let spot = self.packer.allocate(size2(width as i32, height as i32));
        self.has_overflowed = spot.is_none();
        let (left, top) = spot?.rectangle.min.to_usize().to_tuple();

        let channels = if image.content == SwashContent::Mask {
            1
        } else {
            4
        };
        let mut source_rows = image.data.chunks_exact((width - 2) * channels);
        for row in 0..height {
            let target = &mut self.texels[(top + row) * GLYPH_SHEET_SIDE + left..][..width];
            target.fill(0);
            let source = if row == 0 {
                &[]
            } else {
                source_rows.next().unwrap_or_default()
            };
            target[1..]
                .iter_mut()
                .zip(source.chunks_exact(channels))
                .for_each(|(texel, pixel)| *texel = pixel[channels - 1]);
        }
        let changed = self.changed_rows.take().unwrap_or(top..top);
        self.changed_rows = Some(changed.start.min(top)..changed.end.max(top + height));

        let (corner, size) = (
            Vec2::new(left as f32, top as f32),
            Vec2::new(width as f32, height as f32),
        );
        let top_left = Vec2::new(
            image.placement.left as f32 - 1.0,
            image.placement.top as f32 + 1.0,
        );
        let centre = (top_left + size * Vec2::new(0.5, -0.5)) / pixels;
        Some(Bitmap {
            region: Vec4::from((corner, corner + size)),
            centre,
            half: size / 2.0 / pixels,
        })
    }
}
