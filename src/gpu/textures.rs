//! The textures that quads are filled from.

use glam::UVec2;
use wgpu::BindingResource::TextureView;
use wgpu::TextureUsages;

use super::device::Gpu;
use super::layouts::QuadLayouts;
use super::objects::{Texture, TextureSettings};
use crate::draw::{GLYPH_SHEET_SIDE, GlyphSheet, Rect};

/// This is not an sRGB format, because the other players blend in gamma space.
pub const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) const UPLOADED: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// A rectangle in one layer and one mip level of a texture.
pub(super) struct Destination {
    pub rect: Rect,
    pub layer: u32,
    pub mip_level: u32,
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
pub(super) fn upload(gpu: &Gpu, texture: &wgpu::Texture, destination: Destination, bytes: &[u8]) {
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

/// One stage's picture atlas and glyph sheet.
pub struct Pictures {
    pub(super) group: wgpu::BindGroup,
    glyphs: Texture,
}

impl Pictures {
    /// The glyph sheet starts empty.
    pub fn new(gpu: &Gpu, layouts: &QuadLayouts, atlas: &wgpu::TextureView) -> Self {
        let glyphs = gpu.texture(&TextureSettings::plain(
            "glyph sheet",
            UVec2::splat(GLYPH_SHEET_SIDE as u32),
            wgpu::TextureFormat::R8Unorm,
            UPLOADED,
        ));
        Self {
            group: pictures_group(gpu, layouts, atlas, &glyphs),
            glyphs,
        }
    }

    /// The glyphs stay.
    pub fn use_atlas(&mut self, gpu: &Gpu, layouts: &QuadLayouts, atlas: &wgpu::TextureView) {
        self.group = pictures_group(gpu, layouts, atlas, &self.glyphs);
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
        upload(gpu, &self.glyphs.texture, destination, bytes);
    }
}

fn pictures_group(
    gpu: &Gpu,
    layouts: &QuadLayouts,
    atlas: &wgpu::TextureView,
    glyphs: &Texture,
) -> wgpu::BindGroup {
    let views = [TextureView(atlas), TextureView(&glyphs.view)];
    gpu.bind_group("pictures", &layouts.pictures, &views)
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
