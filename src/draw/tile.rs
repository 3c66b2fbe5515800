//! One picture in the atlas.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::quad::{Part, Region, Sprite};
use super::style::{Fill, Style};
use crate::media::Picture;

pub const MIP_LEVELS: u32 = 6;
/// Pictures start on multiples of this, so that no texel of any mip level mixes two of them.
pub(super) const ALIGNMENT: u32 = 1 << (MIP_LEVELS - 1);

/// A picture, and its place in the atlas.
#[derive(Debug)]
pub struct Tile {
    pub picture: Arc<Picture>,
    /// The picture's mip level that is the atlas's level 0. It is above 0 for a huge picture.
    pub first_level: u32,
    pub layer: u32,
    /// Its top left corner, in texels.
    pub corner: UVec2,
}

impl Tile {
    /// A tile that has no place yet, halved until neither side is above `max_side`.
    pub(super) fn unplaced(picture: &Arc<Picture>, max_side: u32) -> Self {
        let mut tile = Self {
            picture: picture.clone(),
            first_level: 0,
            layer: 0,
            corner: UVec2::ZERO,
        };
        while tile.size().max_element() > max_side {
            tile.first_level += 1;
        }
        tile
    }

    /// The size in texels.
    pub fn size(&self) -> UVec2 {
        let texels = self.picture.texel_count();
        texels.map(|side| side.div_ceil(1 << self.first_level))
    }

    /// The room that it takes in the atlas.
    pub(super) fn aligned_size(&self) -> UVec2 {
        self.size().map(|side| side.next_multiple_of(ALIGNMENT))
    }

    /// The sprite has one stage unit for each pixel of the picture's file.
    pub(super) fn sprite(&self) -> Sprite {
        let corner = self.corner.as_vec2();
        let extent = self.picture.texel_extent() / (self.first_level as f32).exp2();
        let mut style = Style::new(Fill::Picture, self.layer as u16);
        if self.picture.is_opaque() {
            style = style.opaque();
        }
        Sprite {
            style,
            region: Region::between(corner, corner + extent),
            size: self.picture.size(),
            filled: Some(self.filled_part()),
        }
    }

    /// The part of the picture that is left without its transparent margins.
    fn filled_part(&self) -> Part {
        let whole = self.picture.size();
        let kept = self.picture.kept_size().as_vec2();
        let from_top_left = (2.0 * self.picture.kept_corner().as_vec2() + kept) / whole;
        Part {
            centre: Vec2::new(from_top_left.x - 1.0, 1.0 - from_top_left.y),
            half: kept / whole,
        }
    }
}
