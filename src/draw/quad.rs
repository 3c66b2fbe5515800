//! The one primitive, which is a parallelogram that is filled with a picture or a shape.
//! shaders/quad.wgsl draws it.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::color::Color;
use super::placement::Placement;
use super::style::{Fill, Pattern, Style};

/// Positions and lengths are in stage units.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Quad {
    pub centre: [f32; 2],
    /// From the centre to the middle of the right edge.
    pub right: [f32; 2],
    /// From the centre to the middle of the top edge.
    pub up: [f32; 2],
    /// The left, top, right and bottom of what it shows, in texels or in the shape's own units.
    pub region: [f32; 4],
    pub color: Color,
    pub style: Style,
}

/// The part of a texture or a shape that a quad shows, in texels or in the shape's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Region {
    pub fn between(top_left: Vec2, bottom_right: Vec2) -> Self {
        Self {
            left: top_left.x,
            top: top_left.y,
            right: bottom_right.x,
            bottom: bottom_right.y,
        }
    }

    /// The middle of the region, with `share` of its width and its height.
    pub fn cropped(self, share: Vec2) -> Self {
        let top_left = Vec2::new(self.left, self.top);
        let bottom_right = Vec2::new(self.right, self.bottom);
        let centre = (top_left + bottom_right) / 2.0;
        let half = (bottom_right - top_left) * share / 2.0;
        Self::between(centre - half, centre + half)
    }
}

/// A part of a sprite, in coordinates that run from -1 to 1 across the whole, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub centre: Vec2,
    pub half: Vec2,
}

/// What fills a quad, and its natural size in stage units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub style: Style,
    pub region: Region,
    pub size: Vec2,
    /// The part of a picture that the region fills. The rest is transparent, and is left out of
    /// the quad. Any other fill has `None`.
    pub filled: Option<Part>,
}

impl Sprite {
    /// A shape whose own units are stage units about its centre, with y up.
    pub fn shape(fill: Fill, detail: u16, size: Vec2) -> Self {
        let top_left = Vec2::new(-size.x, size.y) / 2.0;
        Self {
            style: Style::new(fill, detail),
            region: Region::between(top_left, -top_left),
            size,
            filled: None,
        }
    }

    pub fn solid(size: Vec2) -> Self {
        Self::shape(Fill::Solid, 0, size)
    }

    pub fn rounded(size: Vec2, radius: f32) -> Self {
        Self::shape(Fill::Rounded, radius as u16, size)
    }

    pub fn patterned(fill: Fill, pattern: Pattern, size: Vec2) -> Self {
        Self::shape(fill, pattern as u16, size)
    }

    pub fn outline(size: Vec2) -> Self {
        Self::patterned(Fill::Ghost, Pattern::Empty, size)
    }

    /// The whole of a screen texture, which is a video frame or the result of effects.
    pub fn screen(size: Vec2) -> Self {
        Self {
            style: Style::new(Fill::Screen, 0).opaque(),
            region: Region::between(Vec2::ZERO, Vec2::ONE),
            size,
            filled: None,
        }
    }

    /// A screen texture whose alpha counts.
    pub fn translucent_screen(size: Vec2) -> Self {
        Self {
            style: Style::new(Fill::Screen, 1),
            ..Self::screen(size)
        }
    }

    /// Scales it to that width, and keeps its shape.
    pub fn with_width(self, width: f32) -> Self {
        Self {
            size: self.size * (width / self.size.x),
            ..self
        }
    }

    /// The whole sprite has those axes, whatever its natural size is.
    #[inline]
    pub fn quad(&self, mut centre: Vec2, mut right: Vec2, mut up: Vec2, color: Color) -> Quad {
        if let Some(part) = &self.filled {
            centre += right * part.centre.x + up * part.centre.y;
            right *= part.half.x;
            up *= part.half.y;
        }
        let region = &self.region;
        Quad {
            centre: centre.into(),
            right: right.into(),
            up: up.into(),
            region: [region.left, region.top, region.right, region.bottom],
            color,
            style: self.style,
        }
    }

    /// Puts the point `anchor` on the placement's origin. An anchor runs from (0, 0) at the bottom
    /// left to (1, 1) at the top right.
    #[inline]
    pub fn placed(&self, at: &Placement, anchor: Vec2, color: Color) -> Quad {
        let centre = at.point((0.5 - anchor) * self.size);
        let half = self.size / 2.0;
        self.quad(centre, at.right * half.x, at.up * half.y, color)
    }

    pub fn centred(&self, at: &Placement, color: Color) -> Quad {
        self.placed(at, Vec2::splat(0.5), color)
    }
}

/// A straight line with round ends.
pub fn stroke(from: Vec2, to: Vec2, width: f32, color: Color) -> Quad {
    let at = Placement::along(from.midpoint(to), (to - from).normalize_or(Vec2::X));
    let size = Vec2::new(from.distance(to) + width, width);
    // The shader limits the radius to half the width.
    Sprite::rounded(size, f32::INFINITY).centred(&at, color)
}

/// The four sides of a box, drawn inside it. They cost far fewer pixels than one large quad does.
/// `size` and `width` are along the axes of `at`, whose origin is the box's centre.
pub fn box_sides(size: Vec2, at: &Placement, width: f32, color: Color) -> [Quad; 4] {
    let reach = (size - width) / 2.0;
    let upright = Sprite::solid(Vec2::new(width, size.y));
    let level = Sprite::solid(Vec2::new(size.x - 2.0 * width, width));
    [
        upright.centred(&at.moved(Vec2::X * reach.x), color),
        upright.centred(&at.moved(Vec2::NEG_X * reach.x), color),
        level.centred(&at.moved(Vec2::Y * reach.y), color),
        level.centred(&at.moved(Vec2::NEG_Y * reach.y), color),
    ]
}
