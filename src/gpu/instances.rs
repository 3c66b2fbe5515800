//! One stage's quads, on the GPU.

use super::device::Gpu;
use super::variants::Variant;
use crate::draw::{DrawList, Quad};

const FIRST_CAPACITY: usize = 1024;

/// The fields of a [`Quad`], as `Instance` in shaders/quad.wgsl takes them.
pub const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2,
        1 => Float32x2,
        2 => Float32x2,
        3 => Float32x4,
        4 => Unorm8x4,
        5 => Uint32,
    ],
};

/// Neighbouring quads that one variant of the shader draws. A run starts where the last one ends.
pub struct Run {
    pub end: u32,
    pub variant: Variant,
}

pub struct InstanceBuffer {
    pub(super) buffer: wgpu::Buffer,
    pub(super) runs: Vec<Run>,
}

fn buffer_for(gpu: &Gpu, quad_count: usize) -> wgpu::Buffer {
    let bytes = quad_count * size_of::<Quad>();
    gpu.buffer("quad instances", bytes, wgpu::BufferUsages::VERTEX)
}

impl InstanceBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            buffer: buffer_for(gpu, FIRST_CAPACITY),
            runs: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        self.runs.clear();
        if gpu.is_software() {
            self.split_into_runs(list);
        } else {
            self.runs.push(Run {
                end: list.quads.len() as u32,
                variant: Variant::WHOLE,
            });
        }
        let bytes: &[u8] = bytemuck::cast_slice(&list.quads);
        if bytes.len() as u64 > self.buffer.size() {
            // The spare room saves a new buffer in each frame while the count is rising.
            self.buffer = buffer_for(gpu, list.quads.len() * 3 / 2);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    fn split_into_runs(&mut self, list: &DrawList) {
        let mut start = 0;
        for end in list.section_ends() {
            if start == end {
                continue;
            }
            let variant = Variant::for_quads(&list.quads[start as usize..end as usize]);
            match self.runs.last_mut() {
                Some(last) if last.variant == variant => last.end = end,
                _ => self.runs.push(Run { end, variant }),
            }
            start = end;
        }
    }
}
