//! Turns text into quads.

mod glyphs;
mod missing;
mod shaper;
mod typesetter;

pub use glyphs::{GLYPH_SHEET_SIDE, GlyphSheet, nearest_bitmap_size};
pub use missing::missing_characters;
pub use shaper::BUNDLED_FONT;
pub use typesetter::{TextStyle, Typesetter, figures_width};
