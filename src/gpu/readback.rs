//! A target with no window, and its pixels back on the CPU.

use std::sync::mpsc;

use glam::UVec2;

use super::Gpu;
use crate::{Message, Result, msg};

pub struct Offscreen {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub size: UVec2,
    buffer: wgpu::Buffer,
}

/// A copy that is on its way. Other targets can be drawn to meanwhile.
pub struct Readback {
    buffer: wgpu::Buffer,
    size: UVec2,
    is_bgra: bool,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<std::result::Result<(), wgpu::BufferAsyncError>>,
}

fn padded_row_bytes(size: UVec2) -> u32 {
    (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Result<Self> {
        let largest = gpu.largest_texture().min(8192);
        if size.max_element() > largest {
            return Err(msg!("size-too-large", largest = largest));
        }
        let texture = gpu.texture(
            size,
            1,
            1,
            format,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        );
        let buffer = gpu.buffer(
            padded_row_bytes(size) as usize * size.y as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        Ok(Self {
            view: texture.create_view(&Default::default()),
            texture,
            size,
            buffer,
        })
    }

    /// Finish the result before this target is read again.
    pub fn start_readback(&self, gpu: &Gpu) -> Readback {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded_row_bytes(self.size)),
            rows_per_image: None,
        };
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &self.buffer,
                layout,
            },
            self.texture.size(),
        );
        let submission = gpu.queue.submit([encoder.finish()]);
        let (sender, mapped) = mpsc::channel();
        self.buffer
            .map_async(wgpu::MapMode::Read, .., move |outcome| {
                drop(sender.send(outcome))
            });
        let is_bgra = self.texture.format() == wgpu::TextureFormat::Bgra8Unorm;
        Readback {
            buffer: self.buffer.clone(),
            size: self.size,
            is_bgra,
            submission,
            mapped,
        }
    }
}

impl Readback {
    pub fn finish(self, gpu: &Gpu) -> Result<image::RgbaImage> {
        gpu.device
            .poll(wgpu::PollType::Wait {
                submission_index: Some(self.submission),
                timeout: None,
            })
            .map_err(Message::quoting)?;
        gpu.take_failure().map_or(Ok(()), Err)?;
        self.mapped
            .recv()
            .map_err(Message::quoting)?
            .map_err(Message::quoting)?;
        let mut pixels = Vec::with_capacity(4 * self.size.element_product() as usize);
        for row in self
            .buffer
            .get_mapped_range(..)
            .map_err(Message::quoting)?
            .chunks(padded_row_bytes(self.size) as usize)
        {
            pixels.extend_from_slice(&row[..4 * self.size.x as usize]);
        }
        self.buffer.unmap();
        if self.is_bgra {
            pixels
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(image::RgbaImage::from_raw(self.size.x, self.size.y, pixels)
            .expect("one row for each row of the texture"))
    }
}
