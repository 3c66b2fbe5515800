//! The textures that quads are filled from.

use std::sync::Arc;

use glam::{UVec2, UVec3};
use wgpu::BindingResource::TextureView;
use wgpu::TextureUsages;

use super::{Gpu, QuadPipeline, TEXTURE_FORMAT};
use crate::draw::{Atlas, GLYPH_SHEET_SIDE, GlyphSheet, MIP_LEVELS};

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

fn upload(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    mip_level: u32,
    corner: UVec3,
    size: UVec2,
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d {
        x: corner.x,
        y: corner.y,
        z: corner.z,
    };
    let target = wgpu::TexelCopyTextureInfo {
        texture,
        mip_level,
        origin,
        aspect: wgpu::TextureAspect::All,
    };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(bytes.len() as u32 / size.y),
        rows_per_image: None,
    };
    gpu.queue.write_texture(
        target,
        bytes,
        layout,
        wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
    );
}

/// The picture atlas and the glyph sheet.
pub struct Pictures {
    pub(super) group: wgpu::BindGroup,
    glyphs: wgpu::Texture,
    uploaded: Atlas,
}

impl Pictures {
    pub fn new(gpu: &Gpu, pipeline: &QuadPipeline, atlas: &Atlas) -> Self {
        /// Uploads wait in memory until a submission.
        const BYTES_PER_SUBMISSION: usize = 64 << 20;
        let layers = gpu.texture(
            UVec2::splat(atlas.side),
            atlas.layers,
            MIP_LEVELS,
            TEXTURE_FORMAT,
            UPLOADED,
        );
        let mut waiting = 0;
        for tile in &atlas.tiles {
            for level in 0..MIP_LEVELS {
                let image = tile.picture.level(tile.first_level + level);
                upload(
                    gpu,
                    &layers,
                    level,
                    (tile.corner >> level).extend(tile.layer),
                    image.dimensions().into(),
                    image,
                );
                waiting += image.len();
            }
            if waiting > BYTES_PER_SUBMISSION {
                gpu.queue.submit([]);
                gpu.wait_until_idle();
                waiting = 0;
            }
        }
        let glyphs = gpu.texture(
            UVec2::splat(GLYPH_SHEET_SIDE as u32),
            1,
            1,
            wgpu::TextureFormat::R8Unorm,
            UPLOADED,
        );
        let views = [&layers, &glyphs].map(|texture| texture.create_view(&Default::default()));
        Self {
            group: gpu.bind_group(&pipeline.pictures_layout, views.each_ref().map(TextureView)),
            glyphs,
            uploaded: atlas.clone(),
        }
    }

    /// Whether the same pictures are already on the GPU. Packing them gives the same places every time.
    pub fn holds(&self, atlas: &Atlas) -> bool {
        let pictures = |atlas: &Atlas| {
            atlas
                .tiles
                .iter()
                .map(|tile| Arc::as_ptr(&tile.picture))
                .collect::<Vec<_>>()
        };
        pictures(&self.uploaded) == pictures(atlas)
    }

    pub fn update_glyphs(&self, gpu: &Gpu, sheet: &mut GlyphSheet) {
        if let Some(rows) = sheet.changed_rows.take() {
            let bytes = &sheet.texels[rows.start * GLYPH_SHEET_SIDE..rows.end * GLYPH_SHEET_SIDE];
            let size = UVec2::new(GLYPH_SHEET_SIDE as u32, rows.len() as u32);
            upload(
                gpu,
                &self.glyphs,
                0,
                UVec3::Y * rows.start as u32,
                size,
                bytes,
            );
        }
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
        pipeline: &QuadPipeline,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Self {
        let texture = gpu.texture(
            size,
            1,
            1,
            format,
            UPLOADED | TextureUsages::RENDER_ATTACHMENT,
        );
        let view = texture.create_view(&Default::default());
        Self {
            group: gpu.bind_group(&pipeline.screen_layout, [TextureView(&view)]),
            texture,
            view,
            size,
        }
    }

    pub fn write(&self, gpu: &Gpu, rgba: &[u8]) {
        upload(gpu, &self.texture, 0, UVec3::ZERO, self.size, rgba);
    }
}
