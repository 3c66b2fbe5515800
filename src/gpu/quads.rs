//! Draws every quad, with one shader and from one instance buffer.

use std::cell::OnceCell;
use std::ops::Range;

use glam::Vec2;
use wgpu::TextureViewDimension::{D2, D2Array};

use super::{Gpu, Pictures, SAMPLER, ScreenTexture, sampled, uniforms};
use crate::draw::{DrawList, Fill, Quad, Rect};

/// The shader is also compiled for each of these groups of fills alone. A software adapter runs every branch for
/// every pixel, so there a run of quads that needs one group draws several times faster.
const FILL_GROUPS: [(&str, u32); 6] = [
    ("HAS_BLURRED", Fill::Blurred.bits_to(Fill::Blurred)),
    ("HAS_PICTURES", Fill::Picture.bits_to(Fill::Picture)),
    ("HAS_SCREEN", Fill::Screen.bits_to(Fill::Screen)),
    ("HAS_NOTES", Fill::Tap.bits_to(Fill::HoldTail)),
    ("HAS_RINGS", Fill::HitRing.bits_to(Fill::HitRing)),
    ("HAS_MARKS", Fill::Glyph.bits_to(Fill::Arrow)),
];

pub struct QuadPipeline {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// For each set of fill groups, compiled when first needed.
    variants: [OnceCell<wgpu::RenderPipeline>; 1 << FILL_GROUPS.len()],
    /// The runs of the uploaded quads, each as its end and its variant.
    runs: Vec<(u32, usize)>,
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
            [
                buffer.as_entire_binding(),
                wgpu::BindingResource::Sampler(&sampler),
            ],
        );
        Self {
            buffer,
            group,
            rect: None,
        }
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
        Self {
            gpu: gpu.clone(),
            format,
            variants: std::array::from_fn(|_| OnceCell::new()),
            runs: Vec::new(),
            camera_layout: gpu.bind_group_layout(&[uniforms(false), SAMPLER]),
            pictures_layout: gpu.bind_group_layout(&[sampled(D2Array), sampled(D2)]),
            screen_layout: gpu.bind_group_layout(&[sampled(D2)]),
            instances: gpu.buffer(1024 * size_of::<Quad>(), wgpu::BufferUsages::VERTEX),
        }
    }

    fn compile(&self, variant: usize) -> wgpu::RenderPipeline {
        let switch = |(place, (name, _)): (usize, &(&str, u32))| {
            format!("const {name} = {};\n", variant >> place & 1 == 1)
        };
        let source = FILL_GROUPS
            .iter()
            .enumerate()
            .map(switch)
            .collect::<String>()
            + &Fill::wgsl_constants()
            + include_str!("../../shaders/quad.wgsl")
            + include_str!("../../shaders/notes.wgsl")
            + include_str!("../../shaders/marks.wgsl");
        let module = self.gpu.shader(wgpu::ShaderSource::Wgsl(source.into()));
        let instance = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Unorm8x4, 5 => Uint32],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..self.format.into()
        };
        self.gpu.pipeline(
            &[
                &self.camera_layout,
                &self.pictures_layout,
                &self.screen_layout,
            ],
            [&module; 2],
            &[Some(instance)],
            target,
        )
    }

    /// A real GPU skips the branches that it does not take, so it draws everything with the whole shader.
    fn plan_runs(&mut self, list: &DrawList) {
        self.runs.clear();
        if !self.gpu.is_software() {
            return self.runs.push((u32::MAX, self.variants.len() - 1));
        }
        let mut start = 0;
        for end in list.section_ends() {
            let fills = list.quads[start as usize..end as usize]
                .iter()
                .fold(0, |fills, quad| fills | quad.style.fill_bit());
            let variant = FILL_GROUPS.iter().rev().fold(0, |variant, (_, group)| {
                variant << 1 | usize::from(fills & group != 0)
            });
            match self.runs.last_mut() {
                Some(last) if last.1 == variant || start == end => last.0 = end,
                _ => self.runs.push((end, variant)),
            }
            start = end;
        }
    }

    pub fn upload(&mut self, list: &DrawList) {
        self.plan_runs(list);
        let (gpu, quads) = (&self.gpu, &list.quads);
        let bytes: &[u8] = bytemuck::cast_slice(quads);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = gpu.buffer(
                (bytes.len() * 3 / 2).next_multiple_of(size_of::<Quad>()),
                wgpu::BufferUsages::VERTEX,
            );
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
    }

    /// Readies a pass for [`Self::draw`].
    pub fn bind(&self, pass: &mut wgpu::RenderPass, viewport: &Viewport, pictures: &Pictures) {
        pass.set_bind_group(0, &viewport.group, &[]);
        pass.set_bind_group(1, &pictures.group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        if let Some(Rect { corner, size }) = viewport.rect {
            pass.set_viewport(
                corner.x as f32,
                corner.y as f32,
                size.x as f32,
                size.y as f32,
                0.0,
                1.0,
            );
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
    }

    /// Returns the number of draw calls.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        mut quads: Range<u32>,
        screen: &ScreenTexture,
    ) -> usize {
        pass.set_bind_group(2, &screen.group, &[]);
        let mut draw_calls = 0;
        for &(end, variant) in &self.runs {
            let run = quads.start..end.min(quads.end);
            if !run.is_empty() {
                (quads.start, draw_calls) = (run.end, draw_calls + 1);
                pass.set_pipeline(self.variants[variant].get_or_init(|| self.compile(variant)));
                pass.draw(0..4, run);
            }
        }
        draw_calls
    }
}
