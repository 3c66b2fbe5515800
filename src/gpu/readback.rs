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
}

/// A copy of a target that is on its way. The target can be drawn to again meanwhile.
pub struct Readback {
    copies: TextureCopies,
    format: wgpu::TextureFormat,
}

/// Textures of one size, with four bytes to a pixel, on their way to the CPU.
pub(super) struct TextureCopies {
    buffer: wgpu::Buffer,
    size: UVec2,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<std::result::Result<(), wgpu::BufferAsyncError>>,
}

/// The pixels of those textures, once they are there.
pub(super) struct CopiedTextures<'a> {
    padded: &'a [u8],
    size: UVec2,
}

fn row_bytes(size: UVec2) -> usize {
    BYTES_PER_PIXEL * size.x as usize
}

fn padded_row_bytes(size: UVec2) -> usize {
    row_bytes(size).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
}

/// Where the texture with that number starts in the buffer.
fn texture_offset(size: UVec2, number: usize) -> usize {
    /// DX12 takes a slower way for a texture that starts anywhere else.
    const ALIGNMENT: usize = 512;
    number * (padded_row_bytes(size) * size.y as usize).next_multiple_of(ALIGNMENT)
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Result<Self> {
        let largest = gpu.largest_texture().min(MAX_SIDE);
        if size.max_element() > largest {
            return Err(msg!("size-too-large", largest = largest));
        }
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_SRC
            | TextureUsages::TEXTURE_BINDING;
        let settings = TextureSettings::plain("offscreen target", size, format, usage);
        let Texture { texture, view } = gpu.texture(&settings);
        Ok(Self {
            texture,
            view,
            size,
        })
    }

    pub fn start_readback(&self, gpu: &Gpu) -> Readback {
        Readback {
            copies: TextureCopies::start(gpu, gpu.encoder("readback"), &[&self.texture]),
            format: self.texture.format(),
        }
    }
}

impl Readback {
    /// Waits for the copy.
    pub fn finish(self, gpu: &Gpu) -> Result<RgbaImage> {
        let size = self.copies.size;
        let pixels = self.copies.read(gpu, |copied| {
            let rows: Vec<&[u8]> = copied.rows(0).collect();
            rows.concat()
        })?;
        let mut picture = RgbaImage::from_raw(size.x, size.y, pixels)
            .expect("the buffer has a row for each row of the texture");
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            for image::Rgba(channels) in picture.pixels_mut() {
                channels.swap(0, 2);
            }
        }
        Ok(picture)
    }
}

impl TextureCopies {
    /// Submits what `encoder` holds, and the copies after it.
    pub fn start(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        textures: &[&wgpu::Texture],
    ) -> Self {
        let size = UVec2::new(textures[0].width(), textures[0].height());
        let bytes = texture_offset(size, textures.len());
        let buffer = gpu.buffer("readback", bytes, BufferUsages::MAP_READ);
        for (number, texture) in textures.iter().enumerate() {
            let destination = wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    offset: texture_offset(size, number) as u64,
                    bytes_per_row: Some(padded_row_bytes(size) as u32),
                    rows_per_image: None,
                },
            };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        }
        let submission = gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        let on_mapped = move |outcome| {
            // Nobody listens if the readback has been dropped.
            sender.send(outcome).ok();
        };
        buffer.map_async(wgpu::MapMode::Read, .., on_mapped);
        Self {
            buffer,
            size,
            submission,
            mapped,
        }
    }

    /// Waits for the copies. It fails if the device has had any error, since the pixels may then be
    /// wrong.
    pub fn read<T>(self, gpu: &Gpu, read: impl FnOnce(CopiedTextures) -> T) -> Result<T> {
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
        let padded = self.buffer.get_mapped_range(..).map_err(readback_failed)?;
        Ok(read(CopiedTextures {
            padded: &padded,
            size: self.size,
        }))
    }
}

impl CopiedTextures<'_> {
    /// The rows of the texture with that number, from the top.
    pub fn rows(&self, number: usize) -> impl ExactSizeIterator<Item = &[u8]> {
        let texture = &self.padded[texture_offset(self.size, number)..];
        let rows = texture.chunks(padded_row_bytes(self.size));
        rows.take(self.size.y as usize)
            .map(|row| &row[..row_bytes(self.size)])
    }
}

fn readback_failed(error: impl std::fmt::Display) -> Message {
    log::warn!("reading a picture back from the GPU failed: {error}");
    Message::quoting(error)
}
