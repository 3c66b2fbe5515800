//! The one primitive: a parallelogram, filled with a picture or a shape. shaders/quad.wgsl draws it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

/// Not premultiplied.
pub type Color = [u8; 4];

pub const WHITE: Color = [255; 4];

pub fn with_opacity([red, green, blue, ..]: Color, opacity: f32) -> Color {
    [red, green, blue, (opacity * 255.0 + 0.5) as u8]
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Quad {
    /// Stage units.
    pub centre: [f32; 2],
    /// From the centre to the middle of the right edge.
    pub right: [f32; 2],
    /// From the centre to the middle of the top edge.
    pub up: [f32; 2],
    /// Left, top, right and bottom, in texels or in the shape's own units.
    pub region: [f32; 4],
    pub color: Color,
    pub style: Style,
}

macro_rules! fills {
    ($($(#[$meta:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fill {
            $($(#[$meta])* $name,)*
        }

        impl Fill {
            /// The bits of the fills from `self` up to and including `last`.
            pub const fn bits_through(self, last: Self) -> u32 {
                (2 << last as u32) - (1 << self as u32)
            }

            /// A WGSL constant for each, so that the shader cannot fall out of step.
            pub fn wgsl_constants() -> String {
                [$(format!("const {} = {}u;\n", stringify!($name), Self::$name as u8)),*].concat()
            }
        }
    };
}

fills! {
    Solid,
    /// The detail is the atlas layer.
    Picture,
    /// A picture that needs no mipmaps, which makes it much cheaper for a software adapter.
    Blurred,
    /// A video frame or the result of effects. The region runs from 0 to 1.
    Screen,
    /// For this and the other notes, a detail of 1 adds the golden outline.
    Tap,
    Drag,
    Flick,
    HoldHead,
    HoldBody,
    HoldTail,
    /// The detail is its progress, out of 65535.
    HitRing,
    Glyph,
    /// The detail is the corners' radius.
    Rounded,
    /// An outline. The detail is a [`Pattern`].
    Ghost,
    /// The detail is a [`Pattern`].
    Dashes,
    Arrow,
}

/// Tells reasons apart without their colours. The shader knows them by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Empty,
    Slashes,
    Dots,
    Bars,
    Dashed,
    Crosses,
}

/// A [`Fill`] in the low byte, then flags, then a 16-bit detail.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Style(u32);

impl Style {
    pub const fn new(fill: Fill, detail: u16) -> Self {
        Self(fill as u32 | (detail as u32) << 16)
    }

    /// The top and bottom edges are not antialiased, so that parts of a hold join without a seam.
    pub const fn butted(self) -> Self {
        Self(self.0 | 1 << 8)
    }

    pub const fn with_fill(self, fill: Fill) -> Self {
        Self(self.0 & !0xff | fill as u32)
    }

    /// The bit that stands for its fill in a set of fills.
    pub fn fill_bit(self) -> u32 {
        1 << (self.0 & 0xff)
    }
}

/// What fills a quad, and its natural size in stage units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub style: Style,
    pub region: Vec4,
    pub size: Vec2,
}

impl Sprite {
    /// A shape whose own units are stage units about its centre, y up.
    pub fn shape(fill: Fill, detail: u16, size: Vec2) -> Self {
        Self {
            style: Style::new(fill, detail),
            region: Vec4::new(-size.x, size.y, size.x, -size.y) / 2.0,
            size,
        }
    }

    pub fn solid(size: Vec2) -> Self {
        Self::shape(Fill::Solid, 0, size)
    }

    pub fn rounded(size: Vec2, radius: f32) -> Self {
        Self::shape(Fill::Rounded, radius as u16, size)
    }

    pub fn with_width(self, width: f32) -> Self {
        Self {
            size: self.size * (width / self.size.x),
            ..self
        }
    }

    #[inline]
    pub fn quad(&self, centre: Vec2, right: Vec2, up: Vec2, color: Color) -> Quad {
        Quad {
            centre: centre.into(),
            right: right.into(),
            up: up.into(),
            region: self.region.into(),
            color,
            style: self.style,
        }
    }

    /// With the point `anchor`, from (0, 0) at the bottom left to (1, 1), on the placement's origin.
    #[inline]
    pub fn placed(&self, at: &Placement, anchor: Vec2, color: Color) -> Quad {
        let half = self.size / 2.0;
        self.quad(
            at.point((0.5 - anchor) * self.size),
            at.right * half.x,
            at.up * half.y,
            color,
        )
    }

    pub fn centred(&self, at: &Placement, color: Color) -> Quad {
        self.placed(at, Vec2::splat(0.5), color)
    }
}

/// An origin, and axes that carry rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub origin: Vec2,
    pub right: Vec2,
    pub up: Vec2,
}

impl Placement {
    pub fn upright(origin: Vec2) -> Self {
        Self::along(origin, Vec2::X)
    }

    #[inline]
    pub fn along(origin: Vec2, right: Vec2) -> Self {
        Self {
            origin,
            right,
            up: right.perp(),
        }
    }

    #[inline]
    pub fn of(pose: &crate::scene::Pose) -> Self {
        Self::along(pose.position.as_vec2(), pose.right.as_vec2())
    }

    #[inline]
    pub fn scaled(self, scale: Vec2) -> Self {
        Self {
            right: self.right * scale.x,
            up: self.up * scale.y,
            ..self
        }
    }

    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.origin + self.right * local.x + self.up * local.y
    }

    pub fn moved(self, local: Vec2) -> Self {
        Self {
            origin: self.point(local),
            ..self
        }
    }
}

/// A line with round ends.
pub fn stroke(from: Vec2, to: Vec2, width: f32, color: Color) -> Quad {
    let at = Placement::along(from.midpoint(to), (to - from).normalize_or(Vec2::X));
    Sprite::rounded(Vec2::new(from.distance(to) + width, width), f32::INFINITY).centred(&at, color)
}
