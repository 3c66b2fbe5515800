//! Makes pictures, sounds and archives.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use image::{ImageFormat, Rgba, RgbaImage};

pub fn encode(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let (mut bytes, image) = (
        Cursor::new(Vec::new()),
        image::DynamicImage::from(image.clone()),
    );
    if format == ImageFormat::Jpeg {
        image.into_rgb8().into()
    } else {
        image
    }
    .write_to(&mut bytes, format)
    .unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    encode(
        &RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y))),
        ImageFormat::Png,
    )
}

pub fn dot() -> Vec<u8> {
    png(1, 1, |_, _| [255; 4])
}

/// Red, green, blue and yellow quarters, from the top left, which show any flip or turn.
pub fn quarters(width: u32, height: u32) -> RgbaImage {
    let colors = [
        [230, 50, 50, 255],
        [50, 200, 80, 255],
        [60, 90, 240, 255],
        [240, 220, 60, 255],
    ];
    RgbaImage::from_fn(width, height, |x, y| {
        Rgba(colors[(2 * x / width + 2 * (2 * y / height)) as usize])
    })
}

/// A tenth of a second for each colour.
pub fn gif(side: u32, colors: impl IntoIterator<Item = [u8; 4]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let frame = |color| {
        image::Frame::from_parts(
            RgbaImage::from_pixel(side, side, Rgba(color)),
            0,
            0,
            image::Delay::from_numer_denom_ms(100, 1),
        )
    };
    image::codecs::gif::GifEncoder::new_with_speed(&mut bytes, 30)
        .encode_frames(colors.into_iter().map(frame))
        .unwrap();
    bytes
}

/// Mono, 16 bits.
pub fn wav(rate: u32, samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
    let [size, rate, byte_rate, length] =
        [data.len() as u32 + 36, rate, rate * 2, data.len() as u32].map(u32::to_le_bytes);
    [
        b"RIFF",
        &size[..],
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &rate,
        &byte_rate,
        b"\x02\0\x10\0data",
        &length,
        &data,
    ]
    .concat()
}

pub fn silence(seconds: usize) -> Vec<u8> {
    wav(8000, std::iter::repeat_n(0, 8000 * seconds))
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Both have the same length.
pub fn replace_bytes(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty());
    places
        .into_iter()
        .for_each(|at| bytes[at..at + old.len()].copy_from_slice(new));
    bytes
}

/// Returns its standard output. `arguments` are parted by spaces.
pub fn ffmpeg(folder: &Path, arguments: &str) -> Vec<u8> {
    let output = Command::new("ffmpeg")
        .current_dir(folder)
        .args(["-nostdin", "-loglevel", "error"])
        .args(arguments.split_whitespace())
        .output();
    let output = output.expect("the tests need ffmpeg");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

/// Per channel, out of 255.
pub fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter()
        .zip(b)
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / a.len() as f64
}

/// The files of a resource pack in which everything is white.
pub fn plain_skin() -> Vec<(String, Vec<u8>)> {
    let picture = png(4, 8, |_, _| [255; 4]);
    let info = b"hitFx: [1, 1]\nholdAtlas: [1, 1]\nholdAtlasMH: [1, 1]";
    let mut files = vec![
        ("info.yml".to_owned(), info.to_vec()),
        ("hit_fx.png".to_owned(), picture.clone()),
    ];
    for name in ["click", "drag", "flick", "hold"] {
        files.push((format!("{name}.png"), picture.clone()));
        files.push((format!("{name}_mh.png"), picture.clone()));
    }
    files
}
