//! The textures that quads are filled from.

use std::borrow::Cow;
use std::sync::Arc;

use glam::UVec2;
use wgpu::BindingResource::TextureView;
use wgpu::TextureUsages;

use super::device::Gpu;
use super::layouts::QuadLayouts;
use super::objects::{Texture, TextureSettings};
use crate::draw::{Atlas, GLYPH_SHEET_SIDE, GlyphSheet, MIP_LEVELS, Rect};
use crate::media::halve;

/// This is not an sRGB format, because the other players blend in gamma space.
pub const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// A rectangle in one layer and one mip level of a texture.
struct Destination {
    rect: Rect,
    layer: u32,
    mip_level: u32,
}

impl Destination {
    fn in_plain_texture(rect: Rect) -> Self {
        Self {
            rect,
            layer: 0,
            mip_level: 0,
        }
    }
}

/// `bytes` has the rows from the top, with no padding between them.
fn upload(gpu: &Gpu, texture: &wgpu::Texture, destination: Destination, bytes: &[u8]) {
    let Rect { corner, size } = destination.rect;
    let target = wgpu::TexelCopyTextureInfo {
        texture,
        mip_level: destination.mip_level,
        origin: wgpu::Origin3d {
            x: corner.x,
            y: corner.y,
            z: destination.layer,
        },
        aspect: wgpu::TextureAspect::All,
    };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(bytes.len() as u32 / size.y),
        rows_per_image: None,
    };
    let extent = wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    gpu.queue.write_texture(target, bytes, layout, extent);
}

fn upload_atlas(gpu: &Gpu, atlas: &Atlas) -> Texture {
    /// wgpu keeps a copy of each upload until the next submission, and this bounds those copies.
    const MAX_PENDING_BYTES: usize = 64 << 20;
    let layers = gpu.texture(&TextureSettings {
        label: "picture atlas",
        size: UVec2::splat(atlas.side),
        layers: atlas.layers,
        mip_levels: MIP_LEVELS,
        format: TEXTURE_FORMAT,
        usage: UPLOADED,
    });
    let mut pending_bytes = 0;
    for tile in &atlas.tiles {
        let mut image = Cow::Borrowed(tile.picture.texels());
        for _ in 0..tile.first_level {
            image = Cow::Owned(halve(&image));
        }
        for mip_level in 0..MIP_LEVELS {
            let destination = Destination {
                rect: Rect {
                    corner: tile.corner >> mip_level,
                    size: image.dimensions().into(),
                },
                layer: tile.layer,
                mip_level,
            };
            upload(gpu, &layers.texture, destination, &image);
            pending_bytes += image.len();
            image = Cow::Owned(halve(&image));
        }
        if pending_bytes > MAX_PENDING_BYTES {
            gpu.queue.submit([]);
            gpu.wait_until_idle();
            pending_bytes = 0;
        }
    }
    layers
}

/// An atlas on the GPU. Stages that have the same pictures share one.
pub struct AtlasTexture {
    layers: Texture,
    uploaded: Atlas,
}

impl AtlasTexture {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        Self {
            layers: upload_atlas(gpu, atlas),
            uploaded: atlas.clone(),
        }
    }

    /// Whether this is that atlas. The same pictures are always packed into the same places, so
    /// only the pictures are compared.
    pub fn holds(&self, atlas: &Atlas) -> bool {
        let uploaded = &self.uploaded.tiles;
        let mut pairs = uploaded.iter().zip(&atlas.tiles);
        uploaded.len() == atlas.tiles.len()
            && pairs.all(|(old, new)| Arc::ptr_eq(&old.picture, &new.picture))
    }
}

/// One stage's picture atlas and glyph sheet.
pub struct Pictures {
    pub(super) group: wgpu::BindGroup,
    glyphs: wgpu::Texture,
    pub atlas: Arc<AtlasTexture>,
}

impl Pictures {
    /// The glyph sheet starts empty.
    pub fn new(gpu: &Gpu, layouts: &QuadLayouts, atlas: Arc<AtlasTexture>) -> Self {
        let glyphs = gpu.texture(&TextureSettings::plain(
            "glyph sheet",
            UVec2::splat(GLYPH_SHEET_SIDE as u32),
            wgpu::TextureFormat::R8Unorm,
            UPLOADED,
        ));
        let views = [TextureView(&atlas.layers.view), TextureView(&glyphs.view)];
        Self {
            group: gpu.bind_group("pictures", &layouts.pictures, &views),
            glyphs: glyphs.texture,
            atlas,
        }
    }

    /// Uploads the rows of the sheet that have changed since the last call.
    pub fn update_glyphs(&self, gpu: &Gpu, sheet: &mut GlyphSheet) {
        let Some(rows) = sheet.changed_rows.take() else {
            return;
        };
        let bytes = &sheet.texels[rows.start * GLYPH_SHEET_SIDE..rows.end * GLYPH_SHEET_SIDE];
        let destination = Destination::in_plain_texture(Rect {
            corner: UVec2::new(0, rows.start as u32),
            size: UVec2::new(GLYPH_SHEET_SIDE as u32, rows.len() as u32),
        });
        upload(gpu, &self.glyphs, destination, bytes);
    }
}

/// A texture that fills a whole quad: a video frame, or a step in a chain of effects.
pub struct ScreenTexture {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub(super) group: wgpu::BindGroup,
    pub size: UVec2,
}

impl ScreenTexture {
    pub fn new(
        gpu: &Gpu,
        layouts: &QuadLayouts,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Self {
        let usage = UPLOADED | TextureUsages::RENDER_ATTACHMENT;
        let Texture { texture, view } =
            gpu.texture(&TextureSettings::plain(label, size, format, usage));
        Self {
            group: gpu.bind_group(label, &layouts.screen, &[TextureView(&view)]),
            texture,
            view,
            size,
        }
    }

    pub fn write(&self, gpu: &Gpu, rgba: &[u8]) {
        let whole = Destination::in_plain_texture(Rect::of_size(self.size));
        upload(gpu, &self.texture, whole, rgba);
    }
}
