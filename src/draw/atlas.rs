//! Decides where each picture goes in the layers of one texture array.

use std::cmp::Reverse;
use std::sync::Arc;

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use glam::{UVec2, Vec2};

use super::quad::{Part, Region, Sprite};
use super::style::{Fill, Style};
use crate::media::Picture;

pub const MIP_LEVELS: u32 = 6;
/// Pictures start on multiples of this, so that no texel of any mip level mixes two of them.
const ALIGNMENT: u32 = 1 << (MIP_LEVELS - 1);
/// This is about 850 MB with mipmaps. Past it, the largest pictures are scaled down.
const MAX_TEXELS: u64 = 160 << 20;
const MAX_LAYERS: usize = 250;
/// A picture with a longer side is scaled down, even if the adapter could take it.
const MAX_PICTURE_SIDE: u32 = 8192;
/// A layer is only larger than this if one picture needs it to be.
const USUAL_MAX_LAYER_SIDE: u32 = 4096;

/// A picture, and its place in the atlas.
#[derive(Clone, Debug)]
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
    fn unplaced(picture: &Arc<Picture>, max_side: u32) -> Self {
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
        let texels = UVec2::from(self.picture.texels().dimensions());
        texels.map(|side| side.div_ceil(1 << self.first_level))
    }

    fn aligned_size(&self) -> UVec2 {
        self.size().map(|side| side.next_multiple_of(ALIGNMENT))
    }

    /// The sprite has one stage unit for each pixel of the picture's file.
    pub(super) fn sprite(&self) -> Sprite {
        let far_corner = self.corner + self.size();
        let mut style = Style::new(Fill::Picture, self.layer as u16);
        if self.picture.is_opaque() {
            style = style.opaque();
        }
        Sprite {
            style,
            region: Region::between(self.corner.as_vec2(), far_corner.as_vec2()),
            size: self.picture.size(),
            filled: self.filled_part(),
        }
    }

    /// The part of the picture that is left without its transparent margins.
    fn filled_part(&self) -> Part {
        let whole = self.picture.size();
        let kept = UVec2::from(self.picture.texels().dimensions()).as_vec2();
        let from_top_left = (2.0 * self.picture.corner().as_vec2() + kept) / whole;
        Part {
            centre: Vec2::new(from_top_left.x - 1.0, 1.0 - from_top_left.y),
            half: kept / whole,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Atlas {
    /// The side of each square layer, in texels.
    pub side: u32,
    pub layers: u32,
    /// There is one for each picture, in the order in which they were given.
    pub tiles: Vec<Tile>,
}

impl Atlas {
    /// `largest_texture` is the longest side that the adapter allows, in texels.
    pub fn pack(pictures: &[Arc<Picture>], largest_texture: u32) -> Self {
        let mut max_picture_side = largest_texture.min(MAX_PICTURE_SIDE);
        loop {
            let mut tiles = Vec::new();
            for picture in pictures {
                tiles.push(Tile::unplaced(picture, max_picture_side));
            }
            let side = layer_side(&tiles, largest_texture);
            // Once the pictures are this small, making them smaller would save no room.
            let max_layers = if max_picture_side <= ALIGNMENT {
                usize::MAX
            } else {
                MAX_LAYERS.min((MAX_TEXELS / u64::from(side).pow(2)) as usize)
            };
            if let Some(used_layers) = place_tiles(&mut tiles, side, max_layers) {
                return Self {
                    side,
                    layers: layers_to_allocate(used_layers),
                    tiles,
                };
            }
            max_picture_side /= 2;
        }
    }
}

/// Chooses a side with which the tiles fill about two layers, since there are at least two.
fn layer_side(tiles: &[Tile], largest_texture: u32) -> u32 {
    const STEP: u32 = 2 * ALIGNMENT;
    let mut area: u64 = 0;
    let mut longest_side = 0;
    for tile in tiles {
        let size = tile.aligned_size();
        area += u64::from(size.element_product());
        longest_side = longest_side.max(size.max_element());
    }
    let wanted = ((area / 2).isqrt() as u32).min(USUAL_MAX_LAYER_SIDE);
    let side = wanted.max(longest_side).next_multiple_of(STEP);
    side.clamp(STEP, largest_texture)
}

/// Puts each tile in the first layer that has room for it. Returns the number of layers, or `None`
/// if more than `max_layers` would be needed.
fn place_tiles(tiles: &mut [Tile], side: u32, max_layers: usize) -> Option<usize> {
    let layer_size = size2(side as i32, side as i32);
    let options = AllocatorOptions {
        alignment: size2(ALIGNMENT as i32, ALIGNMENT as i32),
        ..Default::default()
    };
    let mut layers: Vec<AtlasAllocator> = Vec::new();
    let mut tallest_first: Vec<&mut Tile> = tiles.iter_mut().collect();
    tallest_first.sort_by_key(|tile| Reverse(tile.aligned_size().y));
    for tile in tallest_first {
        let size = tile.aligned_size();
        for layer in 0.. {
            if layer == max_layers {
                return None;
            }
            if layer == layers.len() {
                layers.push(AtlasAllocator::with_options(layer_size, &options));
            }
            if let Some(allocation) = layers[layer].allocate(size2(size.x as i32, size.y as i32)) {
                let corner = allocation.rectangle.min;
                tile.layer = layer as u32;
                tile.corner = UVec2::new(corner.x as u32, corner.y as u32);
                break;
            }
        }
    }
    Some(layers.len())
}

/// wgpu's GL backend takes one layer for a plain texture, and a multiple of six for a cube map.
fn layers_to_allocate(used_layers: usize) -> u32 {
    let layers = used_layers.max(2) as u32;
    if layers.is_multiple_of(6) {
        layers + 1
    } else {
        layers
    }
}
