//! The three bind groups of shaders/quad.wgsl.

use super::device::Gpu;
use super::objects::{SAMPLER_BINDING, TEXTURE_ARRAY_BINDING, TEXTURE_BINDING, UNIFORM_BINDING};

pub struct QuadLayouts {
    /// Group 0 has the camera and the sampler.
    pub(super) viewport: wgpu::BindGroupLayout,
    /// Group 1 has the atlas and the glyph sheet.
    pub(super) pictures: wgpu::BindGroupLayout,
    /// Group 2 has a video frame or the result of effects.
    pub(super) screen: wgpu::BindGroupLayout,
}

impl QuadLayouts {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            viewport: gpu.bind_group_layout("viewport", &[UNIFORM_BINDING, SAMPLER_BINDING]),
            pictures: gpu.bind_group_layout("pictures", &[TEXTURE_ARRAY_BINDING, TEXTURE_BINDING]),
            screen: gpu.bind_group_layout("screen texture", &[TEXTURE_BINDING]),
        }
    }
}
