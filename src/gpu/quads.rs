//! Draws every quad, with one shader and from one instance buffer.

use std::ops::Range;
use std::sync::OnceLock;

use glam::UVec2;

use super::device::Gpu;
use super::instances::{INSTANCE_LAYOUT, InstanceBuffer};
use super::layouts::QuadLayouts;
use super::objects::PipelineSettings;
use super::textures::{Pictures, ScreenTexture, TEXTURE_FORMAT};
use super::variants::Variant;
use super::viewport::Viewport;

const CORNERS: Range<u32> = 0..4;

/// It holds nothing of any one stage, so all of them share it.
pub struct QuadPipeline {
    pub layouts: QuadLayouts,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// Each variant is compiled when it is first needed.
    variants: [OnceLock<wgpu::RenderPipeline>; Variant::COUNT],
    /// This is bound while no quad reads a screen texture, since something has to be.
    blank: ScreenTexture,
}

impl QuadPipeline {
    /// It draws to textures of that format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let layouts = QuadLayouts::new(gpu);
        Self {
            blank: ScreenTexture::new(gpu, &layouts, "blank screen", UVec2::ONE, TEXTURE_FORMAT),
            layouts,
            gpu: gpu.clone(),
            format,
            variants: [const { OnceLock::new() }; Variant::COUNT],
        }
    }

    fn variant(&self, variant: Variant) -> &wgpu::RenderPipeline {
        self.variants[variant.index()].get_or_init(|| self.compile(variant))
    }

    fn compile(&self, variant: Variant) -> wgpu::RenderPipeline {
        let label = format!("quads, variant {}", variant.index());
        let source = wgpu::ShaderSource::Wgsl(variant.wgsl().into());
        let module = self.gpu.shader(&label, source);
        let layouts = &self.layouts;
        self.gpu.pipeline(PipelineSettings {
            label: &label,
            layouts: &[&layouts.viewport, &layouts.pictures, &layouts.screen],
            vertex: &module,
            fragment: &module,
            buffers: &[Some(INSTANCE_LAYOUT)],
            target: wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..self.format.into()
            },
        })
    }
}

/// A render pass that draws ranges of one stage's quads.
pub struct QuadPass<'a> {
    pass: wgpu::RenderPass<'a>,
    pipeline: &'a QuadPipeline,
    instances: &'a InstanceBuffer,
    draw_calls: usize,
}

impl<'a> QuadPass<'a> {
    pub fn new(
        mut pass: wgpu::RenderPass<'a>,
        pipeline: &'a QuadPipeline,
        instances: &'a InstanceBuffer,
        pictures: &Pictures,
        viewport: &Viewport,
    ) -> Self {
        viewport.bind(&mut pass);
        pass.set_bind_group(1, &pictures.group, &[]);
        pass.set_vertex_buffer(0, instances.buffer.slice(..));
        Self {
            pass,
            pipeline,
            instances,
            draw_calls: 0,
        }
    }

    pub fn draw(&mut self, quads: Range<u32>) {
        self.draw_with_screen(quads, &self.pipeline.blank);
    }

    /// Quads with the fill `Screen` show `screen`.
    pub fn draw_with_screen(&mut self, quads: Range<u32>, screen: &ScreenTexture) {
        self.pass.set_bind_group(2, &screen.group, &[]);
        let mut start = quads.start;
        for run in &self.instances.runs {
            let end = run.end.min(quads.end);
            if start < end {
                self.pass.set_pipeline(self.pipeline.variant(run.variant));
                self.pass.draw(CORNERS, start..end);
                self.draw_calls += 1;
                start = end;
            }
        }
    }

    /// Ends the pass, and returns the number of its draw calls.
    pub fn finish(self) -> usize {
        self.draw_calls
    }
}
