//! Maps a region of the stage, about its origin, to a rectangle of a target.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::device::Gpu;
use super::layouts::QuadLayouts;
use crate::draw::Rect;

/// This is `Camera` in shaders/quad.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CameraUniforms {
    half_size: [f32; 2],
    units_per_pixel: f32,
    padding: f32,
}

pub struct Viewport {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    rect: Rect,
}

impl Viewport {
    /// Call [`Self::set`] before drawing through it.
    pub fn new(gpu: &Gpu, layouts: &QuadLayouts, label: &str) -> Self {
        let bytes = size_of::<CameraUniforms>();
        let buffer = gpu.buffer(label, bytes, wgpu::BufferUsages::UNIFORM);
        let sampler = gpu.linear_sampler("quad sampler");
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        Self {
            group: gpu.bind_group(label, &layouts.viewport, &resources),
            buffer,
            rect: Rect::default(),
        }
    }

    /// `half_size` is half the size of the region that fills `rect`, in stage units.
    pub fn set(&mut self, gpu: &Gpu, rect: Rect, half_size: Vec2) {
        self.rect = rect;
        let uniforms = CameraUniforms {
            half_size: half_size.to_array(),
            units_per_pixel: 2.0 * half_size.x / rect.size.x as f32,
            padding: 0.0,
        };
        let bytes = bytemuck::bytes_of(&uniforms);
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    /// From now on the pass touches no pixel outside the rectangle.
    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass) {
        let Rect { corner, size } = self.rect;
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        let corner = corner.as_vec2();
        let size = size.as_vec2();
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    }
}
