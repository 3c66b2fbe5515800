//! An atlas on the GPU. Mipmaps are made on the way there, and are kept nowhere else.

use std::borrow::Cow;
use std::sync::Arc;

use glam::UVec2;

use super::device::Gpu;
use super::objects::{Texture, TextureSettings};
use super::textures::{Destination, TEXTURE_FORMAT, UPLOADED, upload};
use crate::draw::{Atlas, MIP_LEVELS, Rect, Tile};
use crate::media::{Picture, halve};

/// wgpu keeps a copy of each upload until the GPU has taken it, and this bounds those copies.
const MAX_PENDING_BYTES: usize = 8 << 20;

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
        let mut pending_bytes = 0;
        for tile in tiles {
            if pending_bytes > MAX_PENDING_BYTES {
                // The GPU takes each batch while the next is made ready.
                gpu.wait_until_idle();
                gpu.queue.submit([]);
                pending_bytes = 0;
            }
            self.upload_tile(gpu, tile);
            pending_bytes += 4 * tile.size().element_product() as usize;
        }
        self.upload_count += tiles.len();
    }

    fn upload_tile(&self, gpu: &Gpu, tile: &Tile) {
        let mut image = Cow::Borrowed(tile.picture.texels());
        for _ in 0..tile.first_level {
            image = Cow::Owned(halve(&image));
        }
        for mip_level in 0..MIP_LEVELS {
            if mip_level > 0 {
                image = Cow::Owned(halve(&image));
            }
            let destination = Destination {
                rect: Rect {
                    corner: tile.corner >> mip_level,
                    size: image.dimensions().into(),
                },
                layer: tile.layer,
                mip_level,
            };
            upload(gpu, &self.layers.texture, destination, &image);
        }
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
