//! The colours of quads.

use crate::chart::Rgb;

/// Red, green, blue and alpha. The alpha is not premultiplied.
pub type Color = [u8; 4];

pub const WHITE: Color = [255; 4];

/// The alpha, from 0 to 255.
pub fn alpha_of([.., alpha]: Color) -> u8 {
    alpha
}

#[inline]
pub fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Color {
    [red, green, blue, alpha]
}

/// Replaces the alpha with an opacity from 0 to 1.
pub fn with_opacity([red, green, blue, _]: Color, opacity: f32) -> Color {
    [red, green, blue, nearest_byte(opacity * 255.0)]
}

/// Multiplies the opacity by `factor`.
pub fn faded(color: Color, factor: f32) -> Color {
    with_opacity(color, f32::from(alpha_of(color)) / 255.0 * factor)
}

/// A `dim` of 0 leaves the colour as it is, and 1 makes it black.
pub fn dimmed([red, green, blue, alpha]: Color, dim: f32) -> Color {
    let brightness = 1.0 - dim.clamp(0.0, 1.0);
    let rgb = [red, green, blue].map(|channel| nearest_byte(f32::from(channel) * brightness));
    with_alpha(rgb, alpha)
}

/// This is quicker than `round`, and the cast clamps the value.
#[inline]
pub fn nearest_byte(value: f32) -> u8 {
    (value + 0.5) as u8
}
