//! A target with no window, and the way to get its pixels back to the CPU.

use std::sync::mpsc;

use glam::UVec2;
use image::RgbaImage;
use wgpu::{BufferUsages, TextureUsages};

use super::device::Gpu;
use super::objects::{Texture, TextureSettings};
use crate::{Message, Result, msg};

/// The longest side of a picture, in pixels, even if the adapter allows more.
const MAX_SIDE: u32 = 8192;
const BYTES_PER_PIXEL: usize = 4;

pub struct Offscreen {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub size: UVec2,
    buffer: wgpu::Buffer,
}

/// A copy of a target that is on its way. Other targets can be drawn to meanwhile.
pub struct Readback {
    buffer: wgpu::Buffer,
    size: UVec2,
    format: wgpu::TextureFormat,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<std::result::Result<(), wgpu::BufferAsyncError>>,
}

fn row_bytes(size: UVec2) -> usize {
    BYTES_PER_PIXEL * size.x as usize
}

fn padded_row_bytes(size: UVec2) -> usize {
    row_bytes(size).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Result<Self> {
        let largest = gpu.largest_texture().min(MAX_SIDE);
        if size.max_element() > largest {
            return Err(msg!("size-too-large", largest = largest));
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let settings = TextureSettings::plain("offscreen target", size, format, usage);
        let Texture { texture, view } = gpu.texture(&settings);
        let bytes = padded_row_bytes(size) * size.y as usize;
        Ok(Self {
            texture,
            view,
            size,
            buffer: gpu.buffer("readback", bytes, BufferUsages::MAP_READ),
        })
    }

    /// The result must be finished before this target is read again.
    pub fn start_readback(&self, gpu: &Gpu) -> Readback {
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &self.buffer,
            layout: wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(padded_row_bytes(self.size) as u32),
                rows_per_image: None,
            },
        };
        let source = self.texture.as_image_copy();
        let mut encoder = gpu.encoder("readback");
        encoder.copy_texture_to_buffer(source, destination, self.texture.size());
        let submission = gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        let on_mapped = move |outcome| {
            // Nobody listens if the readback has been dropped.
            sender.send(outcome).ok();
        };
        self.buffer.map_async(wgpu::MapMode::Read, .., on_mapped);
        Readback {
            buffer: self.buffer.clone(),
            size: self.size,
            format: self.texture.format(),
            submission,
            mapped,
        }
    }
}

impl Readback {
    /// Waits for the copy. It fails if the device has had any error, since the picture may then be
    /// wrong.
    pub fn finish(self, gpu: &Gpu) -> Result<RgbaImage> {
        let until_copied = wgpu::PollType::Wait {
            submission_index: Some(self.submission),
            timeout: None,
        };
        gpu.device.poll(until_copied).map_err(readback_failed)?;
        if let Some(failure) = gpu.take_failure() {
            return Err(failure);
        }
        let mapping = self.mapped.recv().map_err(readback_failed)?;
        mapping.map_err(readback_failed)?;

        let mut pixels = Vec::with_capacity(row_bytes(self.size) * self.size.y as usize);
        let padded = self.buffer.get_mapped_range(..).map_err(readback_failed)?;
        for row in padded.chunks(padded_row_bytes(self.size)) {
            pixels.extend_from_slice(&row[..row_bytes(self.size)]);
        }
        drop(padded);
        self.buffer.unmap();

        let mut picture = RgbaImage::from_raw(self.size.x, self.size.y, pixels)
            .expect("the buffer has a row for each row of the texture");
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            for image::Rgba(channels) in picture.pixels_mut() {
                channels.swap(0, 2);
            }
        }
        Ok(picture)
    }
}

fn readback_failed(error: impl std::fmt::Display) -> Message {
    log::warn!("reading a picture back from the GPU failed: {error}");
    Message::quoting(error)
}
