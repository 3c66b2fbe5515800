//! An atlas on the GPU. Mipmaps are made on the way there, and are kept nowhere else.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;

use super::device::Gpu;
use super::objects::{Texture, TextureSettings};
use super::textures::{Destination, TEXTURE_FORMAT, UPLOADED, upload};
use crate::draw::{Atlas, MIP_LEVELS, Rect, Tile};
use crate::media::{Picture, halve};

/// wgpu keeps a copy of each upload until the GPU has taken it, and this bounds those copies.
const MAX_PENDING_BYTES: usize = 4 << 20;

/// Stages that have pictures in common share one.
pub struct AtlasTexture {
    pub atlas: Atlas,
    layers: Texture,
    /// How many pictures have been sent to it in all.
    pub upload_count: usize,
}

impl AtlasTexture {
    pub fn new(gpu: &Gpu, pictures: &[Arc<Picture>]) -> Self {
        let atlas = Atlas::pack(pictures, gpu.largest_texture());
        let tiles = atlas.tiles_of(pictures);
        let mut texture = Self {
            layers: empty_layers(gpu, &atlas),
            atlas,
            upload_count: 0,
        };
        texture.upload_tiles(gpu, &tiles);
        texture
    }

    /// Uploads those of `pictures` that it lacks, and returns true, unless they are better off in
    /// an atlas of their own. Afterward [`Self::view`] may be another.
    pub fn take_in(&mut self, gpu: &Gpu, pictures: &[Arc<Picture>]) -> bool {
        let Some(added) = self.atlas.update(pictures) else {
            return false;
        };
        if self.atlas.layer_count() > self.layers.texture.depth_or_array_layers() {
            self.grow(gpu);
        }
        self.upload_tiles(gpu, &added);
        true
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.layers.view
    }

    /// Moves to a texture with more layers. The pictures never leave the GPU.
    fn grow(&mut self, gpu: &Gpu) {
        let old = std::mem::replace(&mut self.layers, empty_layers(gpu, &self.atlas)).texture;
        let mut encoder = gpu.encoder("growing the atlas");
        for mip_level in 0..MIP_LEVELS {
            let source = wgpu::TexelCopyTextureInfo {
                mip_level,
                ..old.as_image_copy()
            };
            let destination = wgpu::TexelCopyTextureInfo {
                mip_level,
                ..self.layers.texture.as_image_copy()
            };
            let size = old.size().mip_level_size(mip_level, old.dimension());
            encoder.copy_texture_to_texture(source, destination, size);
        }
        gpu.queue.submit([encoder.finish()]);
    }

    fn upload_tiles(&mut self, gpu: &Gpu, tiles: &[Arc<Tile>]) {
        let mut uploader = Uploader {
            gpu,
            texture: &self.layers.texture,
            pending_bytes: 0,
        };
        for tile in tiles {
            uploader.upload_tile(tile);
        }
        self.upload_count += tiles.len();
    }
}

struct Uploader<'a> {
    gpu: &'a Gpu,
    texture: &'a wgpu::Texture,
    /// What has been uploaded since the last submission.
    pending_bytes: usize,
}

impl Uploader<'_> {
    /// The full size is never in memory all at once.
    fn upload_tile(&mut self, tile: &Tile) {
        let half_size = tile.picture.texel_count().map(|side| side.div_ceil(2));
        let mut half = Vec::with_capacity(4 * half_size.element_product() as usize);
        let mut top = 0;
        for band in tile.picture.bands() {
            self.upload_rows(tile, 0, top, &band);
            half.extend_from_slice(&halve(&band));
            top += band.height();
        }
        let mut image = RgbaImage::from_raw(half_size.x, half_size.y, half)
            .expect("the halves of the bands make up the half of the picture");
        self.upload_rows(tile, 1, 0, &image);
        for halvings in 2..tile.first_level + MIP_LEVELS {
            image = halve(&image);
            self.upload_rows(tile, halvings, 0, &image);
        }
    }

    /// `rows` belong to the picture after that many halvings, and start at its row `top`.
    fn upload_rows(&mut self, tile: &Tile, halvings: u32, top: u32, rows: &RgbaImage) {
        // The atlas lacks the largest levels of a huge picture.
        let Some(mip_level) = halvings.checked_sub(tile.first_level) else {
            return;
        };
        if self.pending_bytes > MAX_PENDING_BYTES {
            // The GPU takes each batch while the next is made ready.
            self.gpu.wait_until_idle();
            self.gpu.queue.submit([]);
            self.pending_bytes = 0;
        }
        let destination = Destination {
            rect: Rect {
                corner: (tile.corner >> mip_level) + UVec2::new(0, top),
                size: rows.dimensions().into(),
            },
            layer: tile.layer,
            mip_level,
        };
        upload(self.gpu, self.texture, destination, rows);
        self.pending_bytes += rows.len();
    }
}

fn empty_layers(gpu: &Gpu, atlas: &Atlas) -> Texture {
    gpu.texture(&TextureSettings {
        label: "picture atlas",
        size: UVec2::splat(atlas.side),
        layers: atlas.layer_count(),
        mip_levels: MIP_LEVELS,
        format: TEXTURE_FORMAT,
        usage: UPLOADED | wgpu::TextureUsages::COPY_SRC,
    })
}
