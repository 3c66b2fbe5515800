//! Draws a frame's block areas into one translucent picture, layer by layer.

use std::ops::Range;

use glam::UVec2;
use wgpu::BindingResource::TextureView;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::device::Gpu;
use super::layouts::QuadLayouts;
use super::objects::{PipelineSettings, TEXTURE_BINDING, UNIFORM_BINDING};
use super::pass::{PassStart, begin_pass};
use super::textures::{ScreenTexture, TEXTURE_FORMAT};
use crate::draw::{AreaList, AreaQuad};

const CORNERS: Range<u32> = 0..4;
const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<AreaQuad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2,
        1 => Float32x2,
        2 => Float32x2,
        3 => Unorm8x4,
        4 => Unorm8x4,
    ],
};

/// It is made when a stage first has an area in view.
pub struct AreaMasker {
    plain: wgpu::RenderPipeline,
    inverted: wgpu::RenderPipeline,
    tinting: wgpu::RenderPipeline,
    coloring: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    settings: wgpu::Buffer,
    instances: wgpu::Buffer,
    targets: Option<Targets>,
}

struct Targets {
    masks: ScreenTexture,
    tints: ScreenTexture,
    picture: ScreenTexture,
    /// The masks and the tints, for colouring.
    input: wgpu::BindGroup,
}

fn blend_by(operation: BlendOperation) -> BlendComponent {
    BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::One,
        operation,
    }
}

fn target_with(blend: BlendState) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState {
        blend: Some(blend),
        ..TEXTURE_FORMAT.into()
    }
}

fn quad_pipeline(
    gpu: &Gpu,
    label: &str,
    draws_tints: bool,
    blend: BlendState,
) -> wgpu::RenderPipeline {
    let source = format!(
        "const DRAWS_TINTS = {draws_tints};\n{}",
        include_str!("../../shaders/areas.wgsl")
    );
    let module = gpu.shader(label, wgpu::ShaderSource::Wgsl(source.into()));
    gpu.pipeline(PipelineSettings {
        label,
        layouts: &[],
        vertex: &module,
        fragment: &module,
        buffers: &[Some(INSTANCE_LAYOUT)],
        target: target_with(blend),
    })
}

fn instance_buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
    gpu.buffer("area instances", bytes, wgpu::BufferUsages::VERTEX)
}

impl AreaMasker {
    pub fn new(gpu: &Gpu) -> Self {
        let masking = |operation| BlendState {
            color: blend_by(operation),
            alpha: blend_by(BlendOperation::Max),
        };
        let over = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let layout = gpu.bind_group_layout(
            "area masks",
            &[UNIFORM_BINDING, TEXTURE_BINDING, TEXTURE_BINDING],
        );
        let source = include_str!("../../shaders/area_colors.wgsl");
        let module = gpu.shader("area colours", wgpu::ShaderSource::Wgsl(source.into()));
        Self {
            plain: quad_pipeline(gpu, "plain areas", false, masking(BlendOperation::Max)),
            inverted: quad_pipeline(gpu, "inverted areas", false, masking(BlendOperation::Add)),
            tinting: quad_pipeline(gpu, "area tints", true, over),
            coloring: gpu.pipeline(PipelineSettings {
                label: "area colours",
                layouts: &[&layout],
                vertex: &module,
                fragment: &module,
                buffers: &[],
                target: target_with(over),
            }),
            layout,
            settings: gpu.buffer(
                "area settings",
                size_of::<[f32; 4]>(),
                wgpu::BufferUsages::UNIFORM,
            ),
            instances: instance_buffer(gpu, size_of::<AreaQuad>()),
            targets: None,
        }
    }

    /// What the last call of [`Self::draw`] left.
    pub fn picture(&self) -> Option<&ScreenTexture> {
        Some(&self.targets.as_ref()?.picture)
    }

    fn new_targets(&self, gpu: &Gpu, layouts: &QuadLayouts, size: UVec2) -> Targets {
        // Masks have no smooth edges, so they are drawn twice as fine where the adapter allows.
        let is_fine = 2 * size.max_element() <= gpu.largest_texture();
        let mask_size = if is_fine { 2 * size } else { size };
        let texture = |label, size| ScreenTexture::new(gpu, layouts, label, size, TEXTURE_FORMAT);
        let masks = texture("area masks", mask_size);
        let tints = texture("area tints", mask_size);
        let resources = [
            self.settings.as_entire_binding(),
            TextureView(&masks.view),
            TextureView(&tints.view),
        ];
        Targets {
            input: gpu.bind_group("area masks", &self.layout, &resources),
            picture: texture("areas", size),
            masks,
            tints,
        }
    }

    /// `size` is that of the view, in pixels. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        layouts: &QuadLayouts,
        encoder: &mut wgpu::CommandEncoder,
        areas: &AreaList,
        size: UVec2,
    ) -> usize {
        let targets = match self.targets.take() {
            Some(targets) if targets.picture.size == size => targets,
            _ => self.new_targets(gpu, layouts, size),
        };
        let bytes: &[u8] = bytemuck::cast_slice(&areas.quads);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = instance_buffer(gpu, 2 * bytes.len());
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
        let mask_width = targets.masks.size.x as f32;
        let settings = [
            areas.edge_share * mask_width,
            mask_width / size.x as f32,
            0.0,
            0.0,
        ];
        gpu.queue
            .write_buffer(&self.settings, 0, bytemuck::bytes_of(&settings));

        let mut start = PassStart::Transparent;
        for layer in &areas.layers {
            let mut pass = begin_pass(
                encoder,
                "area masks",
                &targets.masks.view,
                PassStart::Transparent,
            );
            self.draw_quads(&mut pass, &self.plain, layer.plain.clone());
            self.draw_quads(&mut pass, &self.inverted, layer.inverted.clone());
            drop(pass);
            let mut pass = begin_pass(
                encoder,
                "area tints",
                &targets.tints.view,
                PassStart::Transparent,
            );
            self.draw_quads(
                &mut pass,
                &self.tinting,
                layer.plain.start..layer.inverted.end,
            );
            drop(pass);
            let mut pass = begin_pass(encoder, "area colours", &targets.picture.view, start);
            pass.set_pipeline(&self.coloring);
            pass.set_bind_group(0, &targets.input, &[]);
            pass.draw(CORNERS, 0..1);
            start = PassStart::Keep;
        }
        self.targets = Some(targets);
        4 * areas.layers.len()
    }

    fn draw_quads(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        quads: Range<u32>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(CORNERS, quads);
    }
}
