//! Decides where each picture goes in the layers of one texture array.

use std::cmp::Reverse;
use std::sync::Arc;

use etagere::{AllocId, AllocatorOptions, AtlasAllocator, size2};
use foldhash::{HashMap, HashSet};
use glam::UVec2;

use super::tile::{ALIGNMENT, Tile};
use crate::media::Picture;

/// This is about 850 MB with mipmaps. Past it, the largest pictures are scaled down.
const MAX_TEXELS: u64 = 160 << 20;
const MAX_LAYERS: usize = 250;
/// A picture with a longer side is scaled down, even if the adapter could take it.
const MAX_PICTURE_SIDE: u32 = 8192;
/// A layer is only larger than this if one picture needs it to be. Smaller layers leave less of the
/// last one empty.
const USUAL_MAX_LAYER_SIDE: u32 = 2048;
/// An atlas is given up for pictures that would fill less than one part in this many of it.
const MAX_SPARSENESS: u64 = 8;

/// Tells a picture from all others, for as long as its tile holds it.
type PictureKey = usize;

fn key_of(picture: &Arc<Picture>) -> PictureKey {
    Arc::as_ptr(picture).addr()
}

struct Placed {
    tile: Arc<Tile>,
    room: AllocId,
}

/// A picture keeps its place for as long as anyone holds its [`Tile`].
pub struct Atlas {
    /// The side of each square layer, in texels.
    pub side: u32,
    layers: Vec<AtlasAllocator>,
    placed: HashMap<PictureKey, Placed>,
    /// A picture with a longer side is scaled down.
    max_picture_side: u32,
    /// Whether pictures have been scaled down only to fit them all in.
    is_crowded: bool,
}

impl Atlas {
    /// `largest_texture` is the longest side that the adapter allows, in texels.
    pub fn pack(pictures: &[Arc<Picture>], largest_texture: u32) -> Self {
        let mut atlas = Self {
            side: 0,
            layers: Vec::new(),
            placed: HashMap::default(),
            max_picture_side: largest_texture.min(MAX_PICTURE_SIDE),
            is_crowded: false,
        };
        loop {
            let tiles = atlas.missing_tiles(pictures);
            atlas.side = layer_side(&tiles, largest_texture);
            if atlas.place_all(tiles).is_some() {
                return atlas;
            }
            atlas.max_picture_side /= 2;
            atlas.is_crowded = true;
        }
    }

    /// Finds room for those of `pictures` that it lacks, and returns their tiles. No other tile
    /// moves. With `None`, the pictures are better packed anew.
    pub fn update(&mut self, pictures: &[Arc<Picture>]) -> Option<Vec<Arc<Tile>>> {
        let wanted: HashSet<PictureKey> = pictures.iter().map(key_of).collect();
        let missing = self.missing_tiles(pictures);
        if missing.is_empty() && wanted.len() == self.placed.len() {
            return Some(Vec::new());
        }
        let has_any = missing.len() < wanted.len();
        if !has_any || self.is_crowded || self.is_far_too_large_for(pictures) {
            return None;
        }
        self.free_unused(&wanted);
        self.place_all(missing)
    }

    /// The tile of each picture, in order. The atlas must have them all.
    pub fn tiles_of(&self, pictures: &[Arc<Picture>]) -> Vec<Arc<Tile>> {
        let tile_of = |picture| self.placed[&key_of(picture)].tile.clone();
        pictures.iter().map(tile_of).collect()
    }

    /// How many layers its texture needs.
    pub fn layer_count(&self) -> u32 {
        // wgpu's GL backend takes one layer for a plain texture, and a multiple of six for a cube
        // map.
        let layers = self.layers.len().max(2) as u32;
        if layers.is_multiple_of(6) {
            layers + 1
        } else {
            layers
        }
    }

    /// An unplaced tile for each distinct picture that has none yet.
    fn missing_tiles(&self, pictures: &[Arc<Picture>]) -> Vec<Tile> {
        let mut seen = HashSet::default();
        let mut tiles = Vec::new();
        for picture in pictures {
            let is_new = seen.insert(key_of(picture));
            if is_new && !self.placed.contains_key(&key_of(picture)) {
                tiles.push(Tile::unplaced(picture, self.max_picture_side));
            }
        }
        tiles
    }

    fn is_far_too_large_for(&self, pictures: &[Arc<Picture>]) -> bool {
        let mut wanted_texels = 0;
        for picture in pictures {
            wanted_texels += texels_of(&Tile::unplaced(picture, self.max_picture_side));
        }
        let placed_texels: u64 = self
            .placed
            .values()
            .map(|placed| texels_of(&placed.tile))
            .sum();
        wanted_texels * MAX_SPARSENESS < placed_texels
    }

    fn free_unused(&mut self, wanted: &HashSet<PictureKey>) {
        let is_unused = |key: &PictureKey, placed: &mut Placed| {
            !wanted.contains(key) && Arc::strong_count(&placed.tile) == 1
        };
        for (_, placed) in self.placed.extract_if(is_unused) {
            self.layers[placed.tile.layer as usize].deallocate(placed.room);
        }
    }

    /// Places all of the tiles or, if there is no room for them, none.
    fn place_all(&mut self, mut tiles: Vec<Tile>) -> Option<Vec<Arc<Tile>>> {
        tiles.sort_by_key(|tile| Reverse(tile.aligned_size().y));
        let mut layers = self.layers.clone();
        let mut rooms = Vec::new();
        for tile in &mut tiles {
            rooms.push(self.find_room(&mut layers, tile)?);
        }
        self.layers = layers;

        let mut added = Vec::new();
        for (tile, room) in tiles.into_iter().zip(rooms) {
            let tile = Arc::new(tile);
            added.push(tile.clone());
            self.placed
                .insert(key_of(&tile.picture), Placed { tile, room });
        }
        Some(added)
    }

    /// Puts the tile in the first of `layers` that has room for it, or else in a new one.
    fn find_room(&self, layers: &mut Vec<AtlasAllocator>, tile: &mut Tile) -> Option<AllocId> {
        let size = tile.aligned_size();
        if size.max_element() > self.side {
            return None;
        }
        for layer in 0..self.max_layers() {
            if layer == layers.len() {
                layers.push(empty_layer(self.side));
            }
            if let Some(allocation) = layers[layer].allocate(size2(size.x as i32, size.y as i32)) {
                let corner = allocation.rectangle.min;
                tile.layer = layer as u32;
                tile.corner = UVec2::new(corner.x as u32, corner.y as u32);
                return Some(allocation.id);
            }
        }
        None
    }

    fn max_layers(&self) -> usize {
        // Once the pictures are this small, making them smaller would save no room.
        if self.max_picture_side <= ALIGNMENT {
            return usize::MAX;
        }
        MAX_LAYERS.min((MAX_TEXELS / u64::from(self.side).pow(2)) as usize)
    }
}

fn texels_of(tile: &Tile) -> u64 {
    tile.aligned_size().element_product().into()
}

fn empty_layer(side: u32) -> AtlasAllocator {
    let options = AllocatorOptions {
        alignment: size2(ALIGNMENT as i32, ALIGNMENT as i32),
        ..Default::default()
    };
    AtlasAllocator::with_options(size2(side as i32, side as i32), &options)
}

/// Chooses a side with which the tiles fill about two layers, since there are at least two.
fn layer_side(tiles: &[Tile], largest_texture: u32) -> u32 {
    const STEP: u32 = 2 * ALIGNMENT;
    let mut area = 0;
    let mut longest_side = 0;
    for tile in tiles {
        area += texels_of(tile);
        longest_side = longest_side.max(tile.aligned_size().max_element());
    }
    let wanted = ((area / 2).isqrt() as u32).min(USUAL_MAX_LAYER_SIDE);
    let side = wanted.max(longest_side).next_multiple_of(STEP);
    side.clamp(STEP, largest_texture)
}
