//! Makes the next smaller level of a premultiplied picture.

use image::RgbaImage;

/// The red, green, blue and alpha of one pixel.
type Pixel = [u8; 4];

/// Averages each square of four pixels. An odd last row or column is paired with itself.
pub fn halve(image: &RgbaImage) -> RgbaImage {
    let width = image.width() as usize;
    let last_row = image.height() as usize - 1;
    let mut half = RgbaImage::new(image.width().div_ceil(2), image.height().div_ceil(2));
    let (pixels, _) = image.as_chunks::<4>();
    let (half_pixels, _) = half.as_chunks_mut::<4>();
    for (row, half_row) in half_pixels.chunks_mut(width.div_ceil(2)).enumerate() {
        let upper_row = &pixels[2 * row * width..][..width];
        let lower_row = &pixels[last_row.min(2 * row + 1) * width..][..width];
        halve_rows(upper_row, lower_row, half_row);
    }
    half
}

/// Averages each pair of pixels that lie side by side.
pub fn halve_width(image: &RgbaImage) -> RgbaImage {
    let mut half = RgbaImage::new(image.width().div_ceil(2), image.height());
    let half_width = half.width() as usize;
    let (pixels, _) = image.as_chunks::<4>();
    let (half_pixels, _) = half.as_chunks_mut::<4>();
    let rows = pixels.chunks(image.width() as usize);
    for (row, half_row) in rows.zip(half_pixels.chunks_mut(half_width)) {
        halve_rows(row, row, half_row);
    }
    half
}

fn halve_rows(upper_row: &[Pixel], lower_row: &[Pixel], half_row: &mut [Pixel]) {
    let (upper_pairs, upper_rest) = upper_row.as_chunks::<2>();
    let (lower_pairs, lower_rest) = lower_row.as_chunks::<2>();
    let squares = upper_pairs.iter().zip(lower_pairs);
    for (pixel, (upper, lower)) in half_row.iter_mut().zip(squares) {
        *pixel = average([upper[0], upper[1], lower[0], lower[1]]);
    }
    if let ([upper], [lower]) = (upper_rest, lower_rest) {
        half_row[upper_pairs.len()] = average([*upper, *upper, *lower, *lower]);
    }
}

/// With a spare byte above each, two channels are added up in one number.
#[inline]
fn average(corners: [Pixel; 4]) -> Pixel {
    const EVERY_OTHER_BYTE: u32 = 0x00ff_00ff;
    const ROUNDING: u32 = 0x0002_0002;
    let mut red_and_blue = ROUNDING;
    let mut green_and_alpha = ROUNDING;
    for corner in corners {
        let bits = u32::from_le_bytes(corner);
        red_and_blue += bits & EVERY_OTHER_BYTE;
        green_and_alpha += (bits >> 8) & EVERY_OTHER_BYTE;
    }
    let quarter = |sums: u32| (sums >> 2) & EVERY_OTHER_BYTE;
    (quarter(red_and_blue) | quarter(green_and_alpha) << 8).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_is_the_rounded_mean_of_four() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let mut image = RgbaImage::new(random.u32(1..40), random.u32(1..8));
            random.fill(&mut image);
            let half = halve(&image);
            assert_eq!(half.width(), image.width().div_ceil(2));
            assert_eq!(half.height(), image.height().div_ceil(2));
            for (x, y, pixel) in half.enumerate_pixels() {
                for channel in 0..4 {
                    let mut sum = 0;
                    for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                        let column = (2 * x + right).min(image.width() - 1);
                        let row = (2 * y + down).min(image.height() - 1);
                        sum += u32::from(image.get_pixel(column, row)[channel]);
                    }
                    assert_eq!(u32::from(pixel[channel]), (sum + 2) / 4);
                }
            }
        }
    }
}
