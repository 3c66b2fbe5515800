//! Some rows of a picture, premultiplied and compressed.
//!
//! The GPU has the texels while they are drawn. This copy is only for another atlas or device, so
//! it is kept small with LZ4, which is several times quicker to undo than a picture's own format.

use glam::UVec2;
use image::RgbaImage;

use super::margins::is_solid;
use super::mipmap::halve_width;

#[derive(Debug)]
pub struct Band {
    compressed: Box<[u8]>,
    size: UVec2,
    pub is_opaque: bool,
}

impl Band {
    pub fn new(mut image: RgbaImage) -> Self {
        let is_opaque = is_solid(&image);
        if !is_opaque {
            premultiply(&mut image);
        }
        Self::compress(&image, is_opaque)
    }

    fn compress(premultiplied: &RgbaImage, is_opaque: bool) -> Self {
        Self {
            // A copy of the exact size lets the next band use the larger buffer again.
            compressed: lz4_flex::block::compress(premultiplied).as_slice().into(),
            size: premultiplied.dimensions().into(),
            is_opaque,
        }
    }

    pub fn with_half_the_columns(&self) -> Self {
        Self::compress(&halve_width(&self.unpack()), self.is_opaque)
    }

    pub fn unpack(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.size.x, self.size.y);
        lz4_flex::block::decompress_into(&self.compressed, &mut image).expect("we compressed it");
        image
    }
}

fn premultiply(image: &mut RgbaImage) {
    const EVERY_OTHER_BYTE: u32 = 0x00ff_00ff;
    // With a spare byte above each, two channels are multiplied in one number. The shifts divide by
    // 255, and round to the nearest whole number.
    let scaled = |channels: u32, alpha: u32| {
        let products = (channels & EVERY_OTHER_BYTE) * alpha + 0x0080_0080;
        ((products + ((products >> 8) & EVERY_OTHER_BYTE)) >> 8) & EVERY_OTHER_BYTE
    };
    let (pixels, _) = image.as_chunks_mut::<4>();
    for pixel in pixels {
        let bits = u32::from_le_bytes(*pixel);
        let alpha = bits >> 24;
        let green = scaled((bits >> 8) & 0xff, alpha);
        *pixel = (scaled(bits, alpha) | green << 8 | alpha << 24).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_is_multiplied_by_every_alpha_and_rounded() {
        let color = |x: u32| [x, 255 - x, x / 2].map(|channel| channel as u8);
        let image = RgbaImage::from_fn(256, 256, |x, alpha| {
            let [red, green, blue] = color(x);
            [red, green, blue, alpha as u8].into()
        });
        for (x, alpha, texel) in Band::new(image).unpack().enumerate_pixels() {
            let times_alpha =
                |channel| (f64::from(channel) * f64::from(alpha) / 255.0).round() as u8;
            let [red, green, blue] = color(x).map(times_alpha);
            assert_eq!(texel.0, [red, green, blue, alpha as u8]);
        }
    }
}
