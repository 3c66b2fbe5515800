//! Decides where each picture goes in the layers of one texture array.

use std::sync::Arc;

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use glam::{UVec2, Vec4};

use super::{Fill, Sprite, Style};
use crate::media::Picture;

pub const MIP_LEVELS: u32 = 6;
/// Pictures start on multiples of this, so that no texel of any mip level mixes two of them.
const CELL: u32 = 1 << (MIP_LEVELS - 1);
/// About 850 MB with mipmaps. Past it, the largest pictures are scaled down.
const MAX_TEXELS: u64 = 160 << 20;
const MAX_LAYERS: usize = 250;

#[derive(Clone, Debug)]
pub struct Tile {
    pub picture: Arc<Picture>,
    /// The picture's level that stands for its full size. Above 0 if it was too large.
    pub first_level: u32,
    pub layer: u32,
    pub corner: UVec2,
}

#[derive(Clone, Debug)]
pub struct Atlas {
    pub side: u32,
    pub layers: u32,
    pub tiles: Vec<Tile>,
}

fn texels(picture: &Picture, level: u32) -> UVec2 {
    picture.level(level).dimensions().into()
}

impl Atlas {
    /// `largest_side` is the adapter's limit.
    pub fn pack(pictures: &[Arc<Picture>], largest_side: u32) -> Self {
        let mut cap = largest_side.min(8192);
        loop {
            match Self::pack_within(pictures, cap, largest_side) {
                Some(atlas) => return atlas,
                None => cap /= 2,
            }
        }
    }

    /// Scales down each picture with a side above `cap`. `None` if they still take too much room.
    fn pack_within(pictures: &[Arc<Picture>], cap: u32, largest_side: u32) -> Option<Self> {
        let tile = |picture: &Arc<Picture>| {
            let first_level = (0..)
                .find(|&level| texels(picture, level).max_element() <= cap)
                .unwrap_or(0);
            Tile {
                picture: picture.clone(),
                first_level,
                layer: 0,
                corner: UVec2::ZERO,
            }
        };
        let mut tiles: Vec<Tile> = pictures.iter().map(tile).collect();
        let padded = |tile: &Tile| {
            texels(&tile.picture, tile.first_level).map(|side| side.next_multiple_of(CELL))
        };
        let area: u64 = tiles
            .iter()
            .map(|tile| u64::from(padded(tile).element_product()))
            .sum();
        let longest = tiles
            .iter()
            .map(|tile| padded(tile).max_element())
            .max()
            .unwrap_or(0);
        let side = ((area / 2).isqrt() as u32)
            .min(4096)
            .max(longest)
            .next_multiple_of(2 * CELL)
            .clamp(2 * CELL, largest_side);

        let options = AllocatorOptions {
            alignment: size2(CELL as i32, CELL as i32),
            ..Default::default()
        };
        let mut layers: Vec<AtlasAllocator> = Vec::new();
        let mut tallest_first: Vec<&mut Tile> = tiles.iter_mut().collect();
        tallest_first.sort_by_key(|tile| std::cmp::Reverse(padded(tile).y));
        for tile in tallest_first {
            let size = size2(padded(tile).x as i32, padded(tile).y as i32);
            for layer in 0.. {
                if layer == layers.len() {
                    let is_full = layer >= MAX_LAYERS
                        || (layer as u64 + 1) * u64::from(side).pow(2) > MAX_TEXELS;
                    if is_full && cap > CELL {
                        return None;
                    }
                    layers.push(AtlasAllocator::with_options(
                        size2(side as i32, side as i32),
                        &options,
                    ));
                }
                if let Some(spot) = layers[layer].allocate(size) {
                    (tile.layer, tile.corner) = (
                        layer as u32,
                        UVec2::new(spot.rectangle.min.x as u32, spot.rectangle.min.y as u32),
                    );
                    break;
                }
            }
        }
        // wgpu's GL backend takes one layer for a plain texture, and a multiple of six for a cube.
        let layers = layers.len().max(2) as u32;
        Some(Self {
            side,
            layers: layers + u32::from(layers.is_multiple_of(6)),
            tiles,
        })
    }

    /// One stage unit for each pixel of the picture's file.
    pub fn sprite(&self, picture: usize) -> Sprite {
        let Tile {
            picture,
            first_level,
            layer,
            corner,
        } = &self.tiles[picture];
        let (near, far) = (
            corner.as_vec2(),
            (corner + texels(picture, *first_level)).as_vec2(),
        );
        Sprite {
            style: Style::new(Fill::Picture, *layer as u16),
            region: Vec4::from((near, far)),
            size: picture.size(),
        }
    }
}
