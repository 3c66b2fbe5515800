//! Writes a frame as a picture, tagged as ours.

use std::io::{self, Read, Write};
use std::path::Path;

use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError, ImageResult, RgbImage, RgbaImage};

use super::names::{cannot_write, format_by_extension};
use super::pending_file::PendingFile;
use crate::{Message, Result};

/// The keyword and the text of a chunk in each PNG.
const PNG_TAG: [&str; 2] = ["Software", "phiscope"];
/// The Exif data of each JPEG and WebP. It is a little-endian TIFF header, and a directory with one
/// entry: Software (0x0131), which is nine ASCII bytes at offset 26. Its length is even.
const EXIF_TAG: &[u8] = b"II*\0\x08\0\0\0\
    \x01\0\x31\x01\x02\0\x09\0\0\0\x1a\0\0\0\0\0\0\0\
    phiscope\0\0";
/// A comment in each GIF: two bytes that announce it, its length, its text and its end.
const GIF_TAG: &[u8] = b"!\xFE\x08phiscope\0";
/// The scale is from 1 to 100.
const JPEG_QUALITY: u8 = 92;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    /// It is written without loss.
    WebP,
}

impl PictureFormat {
    pub fn of(path: &Path) -> Result<Self> {
        let formats = [
            ("png", Self::Png),
            ("jpg", Self::Jpeg),
            ("jpeg", Self::Jpeg),
            ("webp", Self::WebP),
        ];
        format_by_extension(path, &formats)
    }
}

/// Whether a file that begins so is one of our frames. One that is saved beside a chart is not its
/// illustration.
pub fn is_own_picture(beginning: &[u8]) -> bool {
    let has = |tag: &[u8]| memchr::memmem::find(beginning, tag).is_some();
    has(PNG_TAG.join("\0").as_bytes()) || has(EXIF_TAG) || has(GIF_TAG)
}

/// Copies a GIF, and puts our tag after its header and its colours.
pub fn copy_gif_with_tag(mut source: impl Read, mut target: impl Write) -> io::Result<()> {
    const HEADER_BYTES: usize = 13;
    const FLAGS_AT: usize = 10;
    const HAS_COLORS: u8 = 0x80;
    const COLOR_BITS: u8 = 0x07;
    let mut header = [0; HEADER_BYTES];
    source.read_exact(&mut header)?;
    target.write_all(&header)?;
    let flags = header[FLAGS_AT];
    if flags & HAS_COLORS != 0 {
        let color_count = 2 << (flags & COLOR_BITS);
        io::copy(&mut source.by_ref().take(3 * color_count), &mut target)?;
    }
    target.write_all(GIF_TAG)?;
    io::copy(&mut source, &mut target)?;
    Ok(())
}

/// Writes the format that the extension stands for.
pub fn write_picture(path: &Path, picture: &RgbaImage) -> Result<()> {
    let encoded = match PictureFormat::of(path)? {
        PictureFormat::Png => encode_png(picture).map_err(Message::quoting),
        PictureFormat::Jpeg => encode_jpeg(picture).map_err(Message::quoting),
        PictureFormat::WebP => encode_webp(picture).map_err(Message::quoting),
    };
    let bytes = encoded.map_err(|cause| cannot_write(path, cause))?;
    PendingFile::with_content(path, &bytes)?.finish()
}

fn encode_png(picture: &RgbaImage) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let [keyword, text] = PNG_TAG;
    encoder.add_text_chunk(keyword.to_owned(), text.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(bytes)
}

fn encode_jpeg(picture: &RgbaImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    encode_with_exif(
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY),
        picture,
    )?;
    Ok(bytes)
}

fn encode_webp(picture: &RgbaImage) -> ImageResult<Vec<u8>> {
    /// The RIFF header and the VP8X chunk.
    const HEADER_BYTES: usize = 30;
    const EXIF_CHUNK_BYTES: usize = 8 + EXIF_TAG.len();
    let mut bytes = Vec::new();
    encode_with_exif(WebPEncoder::new_lossless(&mut bytes), picture)?;
    // The encoder puts the Exif chunk last, where `is_own_picture` would not see it. WebP allows
    // metadata in any order, so it is moved ahead of the pixels.
    bytes[HEADER_BYTES..].rotate_right(EXIF_CHUNK_BYTES);
    Ok(bytes)
}

fn encode_with_exif(mut encoder: impl ImageEncoder, picture: &RgbaImage) -> ImageResult<()> {
    encoder
        .set_exif_metadata(EXIF_TAG.to_vec())
        .map_err(ImageError::Unsupported)?;
    let opaque: RgbImage = picture.convert();
    encoder.write_image(
        &opaque,
        opaque.width(),
        opaque.height(),
        ExtendedColorType::Rgb8,
    )
}
