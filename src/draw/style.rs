//! Tells the shader how to fill a quad.

use bytemuck::{Pod, Zeroable};

use super::color::nearest_byte;

/// Declares [`Fill`] together with a WGSL constant for each variant, so that the shader cannot
/// fall out of step with it.
macro_rules! fills {
    ($($(#[$meta:meta])* $name:ident,)*) => {
        /// What a quad shows. Each fill gives its own meaning to the detail in a quad's style.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fill {
            $($(#[$meta])* $name,)*
        }

        impl Fill {
            pub fn wgsl_constants() -> String {
                let mut source = String::new();
                $(source += &format!("const {} = {}u;\n", stringify!($name), Self::$name as u8);)*
                source
            }
        }
    };
}

fills! {
    Solid,
    /// A picture in the atlas. The detail is its layer.
    Picture,
    /// A video frame or the result of effects. The region runs from 0 to 1. A detail of 1 keeps
    /// its alpha.
    Screen,
    /// For this and the other notes, a detail of 1 adds the golden outline.
    Tap,
    Drag,
    Flick,
    HoldHead,
    HoldBody,
    HoldTail,
    /// The built-in hit effect. The detail is its progress, out of 65535.
    HitRing,
    Glyph,
    /// A box with round corners. The detail is their radius.
    Rounded,
    /// The outline of a circle.
    Ring,
    /// The outline of a box. The detail is the [`Pattern`] inside it, or a [`ghost_detail`].
    Ghost,
    /// A broken line, or a badge. The detail is a [`Pattern`].
    Dashes,
    /// An arrow that points up. [`Pattern::Dashed`] gives it two heads and no shaft, and
    /// [`Pattern::Zigzags`] one head and no shaft.
    Arrow,
}

impl Fill {
    /// The set of the fills from `self` through `last`, with the bits of [`Style::fill_bit`].
    pub const fn bits_through(self, last: Self) -> u32 {
        (2 << last as u32) - (1 << self as u32)
    }
}

/// Tells the X-ray's marks apart without their colours. shaders/marks.wgsl has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Empty,
    Slashes,
    Dots,
    Bars,
    Dashed,
    Crosses,
    Rings,
    Zigzags,
}

/// The shape of a ghost's left and right ends. shaders/marks.wgsl has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Square,
    Pointed,
    Round,
}

/// `thinning` runs from 0 to 1, where only a fine outline is left.
pub fn ghost_detail(pattern: Pattern, ends: Ends, thinning: f32) -> u16 {
    pattern as u16 | (ends as u16) << 4 | u16::from(nearest_byte(thinning * 255.0)) << 8
}

/// A [`Fill`], flags and a 16-bit detail. shaders/quad.wgsl unpacks it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Style(u32);

impl Style {
    const FILL_MASK: u32 = 0xff;
    const SEAMLESS_FLAG: u32 = 0x100;
    const OPAQUE_FLAG: u32 = 0x200;
    const DETAIL_SHIFT: u32 = 16;

    pub const fn new(fill: Fill, detail: u16) -> Self {
        Self(fill as u32 | (detail as u32) << Self::DETAIL_SHIFT)
    }

    /// The top and bottom edges are not antialiased, so that the parts of a hold join with no seam.
    pub const fn seamless(self) -> Self {
        Self(self.0 | Self::SEAMLESS_FLAG)
    }

    /// Says that nothing shows through the fill.
    pub const fn opaque(self) -> Self {
        Self(self.0 | Self::OPAQUE_FLAG)
    }

    pub fn is_opaque(self) -> bool {
        self.0 & Self::OPAQUE_FLAG != 0 || self.has_fill(Fill::Solid)
    }

    pub fn has_fill(self, fill: Fill) -> bool {
        self.0 & Self::FILL_MASK == fill as u32
    }

    /// The bit that stands for its fill in a set of fills.
    pub fn fill_bit(self) -> u32 {
        1 << (self.0 & Self::FILL_MASK)
    }
}
