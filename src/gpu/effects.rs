//! Runs shader effects over the stage, from one texture to the other and back.

use glam::UVec2;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use super::{Gpu, QuadPipeline, SAMPLER, ScreenTexture, begin_pass, sampled, uniforms};
use crate::media::glsl::MAX_PARAMETERS;
use crate::package::Shader;
use crate::{Message, Result};

/// Of more that are active together, the rest are left out.
pub const MOST_EFFECTS_AT_ONCE: usize = 32;

/// The stage's size in pixels and the chart time, then each parameter.
pub type EffectUniforms = [[f32; 4]; MAX_PARAMETERS + 1];

#[derive(Clone)]
pub struct EffectPipeline(wgpu::RenderPipeline);

pub struct EffectChain {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    vertex: wgpu::ShaderModule,
    buffer: wgpu::Buffer,
    /// Each with the group through which an effect reads it. Made when the first effect runs.
    targets: Vec<(ScreenTexture, wgpu::BindGroup)>,
    /// The target that has the picture so far.
    current: usize,
    applied: usize,
}

impl EffectChain {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            layout: gpu.bind_group_layout(&[
                uniforms(true),
                sampled(wgpu::TextureViewDimension::D2),
                SAMPLER,
            ]),
            vertex: gpu.shader(wgpu::ShaderSource::Wgsl(
                include_str!("../../shaders/effects/screen.wgsl").into(),
            )),
            buffer: gpu.buffer(
                MOST_EFFECTS_AT_ONCE * size_of::<EffectUniforms>(),
                wgpu::BufferUsages::UNIFORM,
            ),
            targets: Vec::new(),
            current: 0,
            applied: 0,
        }
    }

    /// A driver may still refuse a shader that naga accepts.
    pub fn compile(&self, gpu: &Gpu, shader: &Shader) -> Result<EffectPipeline> {
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| gpu.device.push_error_scope(filter));
        let source = match shader {
            Shader::BuiltIn(effect) => wgpu::ShaderSource::Wgsl(
                [
                    include_str!("../../shaders/effects/common.wgsl"),
                    effect.wgsl,
                ]
                .concat()
                .into(),
            ),
            Shader::Custom(translated) => {
                wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(translated.module.clone()))
            }
        };
        let pipeline = crate::contained(|| {
            Ok(gpu.pipeline(
                &[&self.layout],
                [&self.vertex, &gpu.shader(source)],
                &[],
                self.format.into(),
            ))
        });
        let errors: Vec<_> = scopes
            .into_iter()
            .rev()
            .filter_map(|scope| pollster::block_on(scope.pop()))
            .collect();
        errors
            .first()
            .map_or(pipeline.map(EffectPipeline), |error| {
                Err(Message::quoting(error.to_string().replace('\n', " ")))
            })
    }

    /// Starts a frame's chain. The stage is then to be drawn to [`Self::picture`].
    pub fn begin(&mut self, gpu: &Gpu, quads: &QuadPipeline, size: UVec2) {
        if self
            .targets
            .first()
            .is_none_or(|(target, _)| target.size != size)
        {
            let sampler = gpu.smooth_sampler();
            let target = |_| {
                let texture = ScreenTexture::new(gpu, quads, size, self.format);
                let slot = wgpu::BufferBinding {
                    buffer: &self.buffer,
                    offset: 0,
                    size: wgpu::BufferSize::new(size_of::<EffectUniforms>() as u64),
                };
                let group = gpu.bind_group(
                    &self.layout,
                    [Buffer(slot), TextureView(&texture.view), Sampler(&sampler)],
                );
                (texture, group)
            };
            self.targets = (0..2).map(target).collect();
        }
        (self.current, self.applied) = (0, 0);
    }

    pub fn picture(&self) -> &ScreenTexture {
        &self.targets[self.current].0
    }

    pub fn apply(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &EffectPipeline,
        uniforms: &EffectUniforms,
    ) {
        let offset = (self.applied * size_of::<EffectUniforms>()) as u32;
        gpu.queue
            .write_buffer(&self.buffer, offset.into(), bytemuck::cast_slice(uniforms));
        let source = &self.targets[self.current].1;
        (self.current, self.applied) = (1 - self.current, self.applied + 1);
        let mut pass = begin_pass(encoder, &self.targets[self.current].0.view, true);
        pass.set_pipeline(&pipeline.0);
        pass.set_bind_group(0, source, &[offset]);
        pass.draw(0..3, 0..1);
    }
}
