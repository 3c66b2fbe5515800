//! The one pipeline that draws every quad, from one instance buffer.

use std::ops::Range;

use glam::Vec2;
use wgpu::TextureViewDimension::{D2, D2Array};

use super::{Gpu, Pictures, SAMPLER, ScreenTexture, sampled, uniforms};
use crate::draw::{Fill, Quad, Rect};

pub struct QuadPipeline {
    pipeline: wgpu::RenderPipeline,
    camera_layout: wgpu::BindGroupLayout,
    pub(super) pictures_layout: wgpu::BindGroupLayout,
    pub(super) screen_layout: wgpu::BindGroupLayout,
    instances: wgpu::Buffer,
}

/// Maps a region of the stage, about its origin, to a rectangle of a target.
pub struct Viewport {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    rect: Option<Rect>,
}

impl Viewport {
    pub fn new(gpu: &Gpu, pipeline: &QuadPipeline) -> Self {
        let buffer = gpu.buffer(size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM);
        let sampler = gpu.smooth_sampler();
        let group = gpu.bind_group(
            &pipeline.camera_layout,
            [buffer.as_entire_binding(), wgpu::BindingResource::Sampler(&sampler)],
        );
        Self { buffer, group, rect: None }
    }

    /// `half` is half the region's size, in stage units.
    pub fn aim(&mut self, gpu: &Gpu, rect: Rect, half: Vec2) {
        self.rect = Some(rect);
        gpu.queue.write_buffer(
            &self.buffer,
            0,
            bytemuck::bytes_of(&[half.x, half.y, 2.0 * half.x / rect.size.x as f32, 0.0]),
        );
    }
}

impl QuadPipeline {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let source = Fill::wgsl_constants()
            + include_str!("../../shaders/quad.wgsl")
            + include_str!("../../shaders/notes.wgsl")
            + include_str!("../../shaders/marks.wgsl");
        let module = gpu.shader(wgpu::ShaderSource::Wgsl(source.into()));
        let camera_layout = gpu.bind_group_layout(&[uniforms(false), SAMPLER]);
        let pictures_layout = gpu.bind_group_layout(&[sampled(D2Array), sampled(D2)]);
        let screen_layout = gpu.bind_group_layout(&[sampled(D2)]);
        let instance = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Unorm8x4, 5 => Uint32],
        };
        let target =
            wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() };
        let pipeline =
            gpu.pipeline(&[&camera_layout, &pictures_layout, &screen_layout], [&module; 2], &[Some(instance)], target);
        let instances = gpu.buffer(1024 * size_of::<Quad>(), wgpu::BufferUsages::VERTEX);
        Self { pipeline, camera_layout, pictures_layout, screen_layout, instances }
    }

    pub fn upload(&mut self, gpu: &Gpu, quads: &[Quad]) {
        let bytes: &[u8] = bytemuck::cast_slice(quads);
        if bytes.len() as u64 > self.instances.size() {
            self.instances =
                gpu.buffer((bytes.len() * 3 / 2).next_multiple_of(size_of::<Quad>()), wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
    }

    /// Readies a pass for [`Self::draw`].
    pub fn bind(&self, pass: &mut wgpu::RenderPass, viewport: &Viewport, pictures: &Pictures) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &viewport.group, &[]);
        pass.set_bind_group(1, &pictures.group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        if let Some(Rect { corner, size }) = viewport.rect {
            pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
    }

    /// Returns the number of draw calls: none for no quads, else one.
    pub fn draw(pass: &mut wgpu::RenderPass, quads: Range<u32>, screen: &ScreenTexture) -> usize {
        if quads.is_empty() {
            return 0;
        }
        pass.set_bind_group(2, &screen.group, &[]);
        pass.draw(0..4, quads);
        1
    }
}
