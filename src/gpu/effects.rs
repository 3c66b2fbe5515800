//! Runs shader effects over a stage, from one texture to the other and back.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use super::device::{Gpu, on_one_line};
use super::layouts::QuadLayouts;
use super::objects::{DYNAMIC_UNIFORM_BINDING, PipelineSettings, SAMPLER_BINDING, TEXTURE_BINDING};
use super::pass::{PassStart, begin_pass};
use super::textures::ScreenTexture;
use crate::media::glsl::MAX_PARAMETERS;
use crate::report::limits;
use crate::threads::contain_panic;
use crate::{Message, Result, msg};

const VERTEX_WGSL: &str = include_str!("../../shaders/effects/screen.wgsl");
/// The vertex shader makes one triangle that covers the whole target.
const TRIANGLE: Range<u32> = 0..3;

/// What an effect's shader is given. shaders/effects/common.wgsl has the same layout.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct EffectUniforms {
    /// The size of the stage, in pixels.
    size: [f32; 2],
    /// The chart time, in seconds.
    time: f32,
    padding: f32,
    /// The value of each parameter.
    pub values: [[f32; 4]; MAX_PARAMETERS],
}

impl EffectUniforms {
    pub fn new(size: UVec2, time: f64) -> Self {
        Self {
            size: size.as_vec2().to_array(),
            time: time as f32,
            ..Self::zeroed()
        }
    }
}

#[derive(Clone)]
pub struct EffectPipeline(wgpu::RenderPipeline);

/// Builds the pipelines of effects. Any stage's [`EffectChain`] can run them.
pub struct EffectCompiler {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    vertex: wgpu::ShaderModule,
}

impl EffectCompiler {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let bindings = [DYNAMIC_UNIFORM_BINDING, TEXTURE_BINDING, SAMPLER_BINDING];
        let vertex_source = wgpu::ShaderSource::Wgsl(VERTEX_WGSL.into());
        Self {
            format,
            layout: gpu.bind_group_layout("effect input", &bindings),
            vertex: gpu.shader("effect vertices", vertex_source),
        }
    }

    /// `source` is the fragment shader. A driver may refuse one that naga accepts.
    pub fn compile(
        &self,
        gpu: &Gpu,
        name: &str,
        source: wgpu::ShaderSource,
    ) -> Result<EffectPipeline> {
        let label = format!("effect {name}");
        let validation_scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let internal_scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let pipeline = contain_panic(|| {
            gpu.pipeline(PipelineSettings {
                label: &label,
                layouts: &[&self.layout],
                vertex: &self.vertex,
                fragment: &gpu.shader(&label, source),
                buffers: &[],
                target: self.format.into(),
            })
        });
        let internal_error = pollster::block_on(internal_scope.pop());
        let validation_error = pollster::block_on(validation_scope.pop());
        if let Some(error) = internal_error.or(validation_error) {
            let detail = on_one_line(&error);
            log::warn!("GPU error in the {label}: {detail}");
            return Err(Message::quoting(detail));
        }
        match pipeline {
            Some(pipeline) => Ok(EffectPipeline(pipeline)),
            None => Err(msg!("file-damaged")),
        }
    }
}

struct EffectTarget {
    texture: ScreenTexture,
    /// An effect reads the texture, and its own uniforms, through this group.
    input: wgpu::BindGroup,
}

/// The textures and the uniforms with which one stage runs its effects.
pub struct EffectChain {
    /// Each effect of a frame has its own part of this buffer.
    uniforms: wgpu::Buffer,
    /// This has the picture so far.
    front: EffectTarget,
    /// The next effect draws to this, and then the two change places.
    back: EffectTarget,
    /// How many effects have run in this frame.
    applied: usize,
}

impl EffectChain {
    /// `size` is that of the stage, in pixels.
    pub fn new(gpu: &Gpu, compiler: &EffectCompiler, layouts: &QuadLayouts, size: UVec2) -> Self {
        let bytes = limits::EFFECTS_AT_ONCE * size_of::<EffectUniforms>();
        let uniforms = gpu.buffer("effect uniforms", bytes, wgpu::BufferUsages::UNIFORM);
        let sampler = gpu.linear_sampler("effect sampler");
        let new_target = |label| {
            let texture = ScreenTexture::new(gpu, layouts, label, size, compiler.format);
            let resources = [
                Buffer(wgpu::BufferBinding {
                    buffer: &uniforms,
                    offset: 0,
                    size: wgpu::BufferSize::new(size_of::<EffectUniforms>() as u64),
                }),
                TextureView(&texture.view),
                Sampler(&sampler),
            ];
            let input = gpu.bind_group(label, &compiler.layout, &resources);
            EffectTarget { texture, input }
        };
        Self {
            front: new_target("effect target A"),
            back: new_target("effect target B"),
            uniforms,
            applied: 0,
        }
    }

    /// The stage is then to be drawn to [`Self::picture`].
    pub fn begin_frame(&mut self) {
        self.applied = 0;
    }

    /// The picture so far.
    pub fn picture(&self) -> &ScreenTexture {
        &self.front.texture
    }

    /// Runs one effect on the picture. A frame may run up to [`limits::EFFECTS_AT_ONCE`].
    pub fn apply(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &EffectPipeline,
        uniforms: &EffectUniforms,
    ) {
        let offset = (self.applied * size_of::<EffectUniforms>()) as u32;
        let bytes = bytemuck::bytes_of(uniforms);
        gpu.queue.write_buffer(&self.uniforms, offset.into(), bytes);
        self.applied += 1;

        let mut pass = begin_pass(encoder, "effect", &self.back.texture.view, PassStart::Clear);
        pass.set_pipeline(&pipeline.0);
        pass.set_bind_group(0, &self.front.input, &[offset]);
        pass.draw(TRIANGLE, 0..1);
        std::mem::swap(&mut self.front, &mut self.back);
    }
}
