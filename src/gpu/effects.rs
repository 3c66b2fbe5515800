//! Runs shader effects over the stage, from one texture to the other and back.

use std::borrow::Cow;

use glam::UVec2;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use super::{Gpu, QuadPipeline, SAMPLER, ScreenTexture, begin_pass, sampled, uniforms};
use crate::assets::Shader;
use crate::media::glsl::MAX_PARAMETERS;
use crate::report::limits;
use crate::{Message, Result};

const VERTEX_WGSL: &str = include_str!("../../shaders/effects/screen.wgsl");

/// The first entry has the stage's size in pixels and the chart time. The parameters follow.
pub type EffectUniforms = [[f32; 4]; MAX_PARAMETERS + 1];

#[derive(Clone)]
pub struct EffectPipeline(wgpu::RenderPipeline);

pub struct EffectChain {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    vertex: wgpu::ShaderModule,
    buffer: wgpu::Buffer,
    /// The two textures that effects take turns to draw to. They are made when first needed.
    targets: Vec<Target>,
    /// The target that has the picture so far.
    current: usize,
    /// How many effects this frame has run, each with its own part of the buffer.
    applied: usize,
}

struct Target {
    texture: ScreenTexture,
    /// An effect reads the texture through this group.
    as_source: wgpu::BindGroup,
}

impl EffectChain {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let screen = sampled(wgpu::TextureViewDimension::D2);
        let buffer_bytes = limits::EFFECTS_AT_ONCE * size_of::<EffectUniforms>();
        Self {
            format,
            layout: gpu.bind_group_layout(&[uniforms(true), screen, SAMPLER]),
            vertex: gpu.shader(wgpu::ShaderSource::Wgsl(VERTEX_WGSL.into())),
            buffer: gpu.buffer(buffer_bytes, wgpu::BufferUsages::UNIFORM),
            targets: Vec::new(),
            current: 0,
            applied: 0,
        }
    }

    /// Builds the pipeline of a shader. A driver may still refuse one that naga accepts.
    pub fn compile(&self, gpu: &Gpu, shader: &Shader) -> Result<EffectPipeline> {
        let source = match shader {
            Shader::BuiltIn(effect) => wgpu::ShaderSource::Wgsl(effect.source().into()),
            Shader::Custom(translated) => {
                wgpu::ShaderSource::Naga(Cow::Owned(translated.module.clone()))
            }
        };
        let validation_scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let internal_scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let pipeline = crate::threads::contain_panic(|| {
            let stages = [&self.vertex, &gpu.shader(source)];
            gpu.pipeline(&[&self.layout], stages, &[], self.format.into())
        });
        let internal_error = pollster::block_on(internal_scope.pop());
        let validation_error = pollster::block_on(validation_scope.pop());
        if let Some(error) = internal_error.or(validation_error) {
            return Err(Message::quoting(error.to_string().replace('\n', " ")));
        }
        pipeline
            .map(EffectPipeline)
            .ok_or_else(|| crate::msg!("file-damaged"))
    }

    /// Starts a frame's chain. The stage is then to be drawn to [`Self::picture`].
    pub fn begin(&mut self, gpu: &Gpu, quads: &QuadPipeline, size: UVec2) {
        if self.targets.is_empty() || self.picture().size != size {
            self.targets = vec![
                self.new_target(gpu, quads, size),
                self.new_target(gpu, quads, size),
            ];
        }
        self.current = 0;
        self.applied = 0;
    }

    fn new_target(&self, gpu: &Gpu, quads: &QuadPipeline, size: UVec2) -> Target {
        let texture = ScreenTexture::new(gpu, quads, size, self.format);
        let sampler = gpu.smooth_sampler();
        let uniforms = wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<EffectUniforms>() as u64),
        };
        let resources = [
            Buffer(uniforms),
            TextureView(&texture.view),
            Sampler(&sampler),
        ];
        let as_source = gpu.bind_group(&self.layout, resources);
        Target { texture, as_source }
    }

    pub fn picture(&self) -> &ScreenTexture {
        &self.targets[self.current].texture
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
        self.applied += 1;

        let source = &self.targets[self.current].as_source;
        self.current = 1 - self.current;
        let mut pass = begin_pass(encoder, &self.picture().view, true);
        pass.set_pipeline(&pipeline.0);
        pass.set_bind_group(0, source, &[offset]);
        pass.draw(0..3, 0..1);
    }
}
