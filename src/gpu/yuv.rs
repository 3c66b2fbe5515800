//! Converts a picture to YUV before it is read back, which leaves three eighths of its bytes.

use glam::UVec2;
use wgpu::{BindingResource, ShaderSource, TextureUsages};

use super::device::Gpu;
use super::objects::{PipelineSettings, TEXTURE_BINDING, Texture, TextureSettings};
use super::readback::{Offscreen, TextureCopies};
use crate::Result;

const LABEL: &str = "conversion to YUV";
const PLANE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// How many pixels of the picture one texel of each plane stands for.
const BLOCK: UVec2 = UVec2::new(4, 2);
const PLANE_COUNT: usize = 3;

/// Runs shaders/yuv.wgsl on one target, whose sides must be even.
pub struct YuvConverter {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
    width: usize,
    /// The luma of the even rows, that of the odd rows, and the chroma.
    planes: [Texture; PLANE_COUNT],
}

/// A converted picture that is on its way. Its source can be drawn to again meanwhile.
pub struct YuvReadback {
    copies: TextureCopies,
    width: usize,
}

impl YuvConverter {
    pub fn new(gpu: &Gpu, source: &Offscreen) -> Self {
        let layout = gpu.bind_group_layout(LABEL, &[TEXTURE_BINDING]);
        let vertex = include_str!("../../shaders/effects/screen.wgsl");
        let fragment = include_str!("../../shaders/yuv.wgsl");
        let settings = PipelineSettings {
            label: LABEL,
            layouts: &[&layout],
            vertex: &gpu.shader(LABEL, ShaderSource::Wgsl(vertex.into())),
            fragment: &gpu.shader(LABEL, ShaderSource::Wgsl(fragment.into())),
            buffers: &[],
            target: PLANE_FORMAT.into(),
        };
        let plane_size = (source.size + BLOCK - 1) / BLOCK;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let plane = TextureSettings::plain(LABEL, plane_size, PLANE_FORMAT, usage);
        let picture = BindingResource::TextureView(&source.view);
        Self {
            pipeline: gpu.pipeline_with_targets(settings, PLANE_COUNT),
            picture: gpu.bind_group(LABEL, &layout, &[picture]),
            width: source.size.x as usize,
            planes: std::array::from_fn(|_| gpu.texture(&plane)),
        }
    }

    /// Converts what has been drawn to the source so far.
    pub fn start_readback(&self, gpu: &Gpu) -> YuvReadback {
        let attachments = self.planes.each_ref().map(|plane| {
            Some(wgpu::RenderPassColorAttachment {
                view: &plane.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })
        });
        let mut encoder = gpu.encoder(LABEL);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &attachments,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        let textures = self.planes.each_ref().map(|plane| &plane.texture);
        YuvReadback {
            copies: TextureCopies::start(gpu, encoder, &textures),
            width: self.width,
        }
    }
}

impl YuvReadback {
    /// Waits for the picture, and gives it as NV12: every row of luma, and then half as many rows
    /// in which Cb and Cr alternate.
    pub fn finish(self, gpu: &Gpu) -> Result<Vec<u8>> {
        let width = self.width;
        self.copies.read(gpu, |planes| {
            let mut bytes = Vec::with_capacity(PLANE_COUNT * planes.rows(0).len() * width);
            for (upper, lower) in planes.rows(0).zip(planes.rows(1)) {
                bytes.extend_from_slice(&upper[..width]);
                bytes.extend_from_slice(&lower[..width]);
            }
            for chroma in planes.rows(2) {
                bytes.extend_from_slice(&chroma[..width]);
            }
            bytes
        })
    }
}
