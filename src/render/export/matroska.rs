//! Interleaves raw pictures and raw sound as a Matroska stream, so that one pipe carries both to
//! ffmpeg on every system, and neither is written to disk.
//!
//! An element is its id, its size and its content. RFC 9559 has the ids.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use glam::{UVec2, Vec2};

use crate::output::{VideoFormat, VideoSettings};

const EBML: u32 = 0x1A45_DFA3;
const DOC_TYPE: u32 = 0x4282;
const SEGMENT: u32 = 0x1853_8067;
const INFO: u32 = 0x1549_A966;
const TIMESTAMP_SCALE: u32 = 0x2A_D7B1;
const TRACKS: u32 = 0x1654_AE6B;
const TRACK_ENTRY: u32 = 0xAE;
const TRACK_NUMBER: u32 = 0xD7;
const TRACK_TYPE: u32 = 0x83;
const CODEC_ID: u32 = 0x86;
const DEFAULT_DURATION: u32 = 0x23_E383;
const VIDEO: u32 = 0xE0;
const PIXEL_WIDTH: u32 = 0xB0;
const PIXEL_HEIGHT: u32 = 0xBA;
const UNCOMPRESSED_FOURCC: u32 = 0x2E_B524;
const COLOUR: u32 = 0x55B0;
const MATRIX_COEFFICIENTS: u32 = 0x55B1;
const CHROMA_SITING_HORZ: u32 = 0x55B7;
const CHROMA_SITING_VERT: u32 = 0x55B8;
const RANGE: u32 = 0x55B9;
const TRANSFER_CHARACTERISTICS: u32 = 0x55BA;
const PRIMARIES: u32 = 0x55BB;
const AUDIO: u32 = 0xE1;
const SAMPLING_FREQUENCY: u32 = 0xB5;
const CHANNELS: u32 = 0x9F;
const BIT_DEPTH: u32 = 0x6264;
const CLUSTER: u32 = 0x1F43_B675;
const TIMESTAMP: u32 = 0xE7;
const SIMPLE_BLOCK: u32 = 0xA3;

/// The bit that marks a size as being eight bytes long.
const EIGHT_BYTE_NUMBER: u64 = 1 << 56;
/// The size of an element that lasts to the end of the stream.
const UNKNOWN_SIZE: u64 = EIGHT_BYTE_NUMBER - 1;
const NANOSECONDS_PER_TICK: u64 = 1000;

/// Each value is both the track's number and Matroska's number for its type.
#[derive(Clone, Copy)]
enum Track {
    Video = 1,
    Audio = 2,
}

/// How a picture's bytes are laid out.
#[derive(Clone, Copy)]
pub enum Pixels {
    /// As [`YuvReadback`](crate::gpu::YuvReadback) gives them.
    Nv12,
    /// With alpha too, a block of the largest size would be more than ffmpeg takes.
    Rgb,
}

impl Pixels {
    pub fn of(format: VideoFormat) -> Self {
        match format {
            VideoFormat::Mp4 | VideoFormat::WebM => Self::Nv12,
            VideoFormat::Gif => Self::Rgb,
        }
    }

    pub fn bytes_per_picture(self, size: UVec2) -> usize {
        let pixels = size.element_product() as usize;
        match self {
            Self::Nv12 => pixels * 3 / 2,
            Self::Rgb => pixels * 3,
        }
    }

    /// The elements that tell ffmpeg of them.
    fn description(self) -> Vec<Vec<u8>> {
        const BT_709: u64 = 1;
        const LIMITED: u64 = 1;
        const ON_THE_LEFT: u64 = 1;
        const HALFWAY: u64 = 2;
        let colour = [
            integer(MATRIX_COEFFICIENTS, BT_709),
            integer(TRANSFER_CHARACTERISTICS, BT_709),
            integer(PRIMARIES, BT_709),
            integer(RANGE, LIMITED),
            integer(CHROMA_SITING_HORZ, ON_THE_LEFT),
            integer(CHROMA_SITING_VERT, HALFWAY),
        ];
        match self {
            Self::Nv12 => vec![
                element(UNCOMPRESSED_FOURCC, b"NV12"),
                parent(COLOUR, &colour),
            ],
            Self::Rgb => vec![element(UNCOMPRESSED_FOURCC, b"RGB\x18")],
        }
    }
}

pub struct MatroskaWriter<W> {
    out: W,
}

impl<W: Write> MatroskaWriter<W> {
    /// The stream has a track of sound only if the video is to have one.
    pub fn new(mut out: W, settings: VideoSettings, sample_rate: u32) -> io::Result<Self> {
        let mut video = vec![
            integer(PIXEL_WIDTH, settings.size.x.into()),
            integer(PIXEL_HEIGHT, settings.size.y.into()),
        ];
        video.extend(Pixels::of(settings.format).description());
        let frame_nanoseconds = (1e9 / settings.frames_per_second).round() as u64;
        let video_track = [
            integer(TRACK_NUMBER, Track::Video as u64),
            integer(TRACK_TYPE, Track::Video as u64),
            element(CODEC_ID, b"V_UNCOMPRESSED"),
            integer(DEFAULT_DURATION, frame_nanoseconds),
            parent(VIDEO, &video),
        ];
        let audio = [
            element(SAMPLING_FREQUENCY, &f64::from(sample_rate).to_be_bytes()),
            integer(CHANNELS, 2),
            integer(BIT_DEPTH, 32),
        ];
        let audio_track = [
            integer(TRACK_NUMBER, Track::Audio as u64),
            integer(TRACK_TYPE, Track::Audio as u64),
            element(CODEC_ID, b"A_PCM/FLOAT/IEEE"),
            parent(AUDIO, &audio),
        ];
        let mut tracks = vec![parent(TRACK_ENTRY, &video_track)];
        if settings.format.has_sound() {
            tracks.push(parent(TRACK_ENTRY, &audio_track));
        }
        out.write_all(&parent(EBML, &[element(DOC_TYPE, b"matroska")]))?;
        out.write_all(&header(SEGMENT, UNKNOWN_SIZE))?;
        out.write_all(&parent(
            INFO,
            &[integer(TIMESTAMP_SCALE, NANOSECONDS_PER_TICK)],
        ))?;
        out.write_all(&parent(TRACKS, &tracks))?;
        Ok(Self { out })
    }

    pub fn write_picture(&mut self, seconds: f64, pixels: &[u8]) -> io::Result<()> {
        write_block(&mut self.out, Track::Video, seconds, pixels)
    }

    pub fn write_sound(&mut self, seconds: f64, samples: &[Vec2]) -> io::Result<()> {
        write_block(
            &mut self.out,
            Track::Audio,
            seconds,
            bytemuck::cast_slice(samples),
        )
    }
}

/// Whether a WebM of ffmpeg's is as long as it says. ffmpeg reads one that is cut short without
/// failing.
pub fn has_whole_segment(path: &Path) -> io::Result<bool> {
    const HEADER_BYTES: usize = 12;
    let mut file = File::open(path)?;
    let mut beginning = [0; 128];
    file.read_exact(&mut beginning)?;
    let Some(start) = memchr::memmem::find(&beginning, &SEGMENT.to_be_bytes()) else {
        return Ok(false);
    };
    let content_bytes = file
        .metadata()?
        .len()
        .saturating_sub((start + HEADER_BYTES) as u64);
    Ok(beginning[start..].starts_with(&header(SEGMENT, content_bytes)))
}

/// Each block has a cluster to itself, which gives its time.
fn write_block(out: &mut impl Write, track: Track, seconds: f64, data: &[u8]) -> io::Result<()> {
    const ONE_BYTE_NUMBER: u8 = 0x80;
    const KEYFRAME: u8 = 0x80;
    let ticks = (seconds * 1e9 / NANOSECONDS_PER_TICK as f64).round() as u64;
    // The two zeros are the block's time within its cluster.
    let block_start = [ONE_BYTE_NUMBER | track as u8, 0, 0, KEYFRAME];
    let mut before_data = integer(TIMESTAMP, ticks);
    before_data.extend(header(
        SIMPLE_BLOCK,
        (block_start.len() + data.len()) as u64,
    ));
    before_data.extend(block_start);
    let mut cluster = header(CLUSTER, (before_data.len() + data.len()) as u64);
    cluster.extend(before_data);
    out.write_all(&cluster)?;
    out.write_all(data)
}

/// The id without its leading zeros, and the size in its eight-byte form.
fn header(id: u32, size: u64) -> Vec<u8> {
    let zero_bytes = id.leading_zeros() as usize / 8;
    let mut bytes = id.to_be_bytes()[zero_bytes..].to_vec();
    bytes.extend((EIGHT_BYTE_NUMBER | size).to_be_bytes());
    bytes
}

fn element(id: u32, content: &[u8]) -> Vec<u8> {
    let mut bytes = header(id, content.len() as u64);
    bytes.extend(content);
    bytes
}

fn integer(id: u32, value: u64) -> Vec<u8> {
    element(id, &value.to_be_bytes())
}

fn parent(id: u32, children: &[Vec<u8>]) -> Vec<u8> {
    element(id, &children.concat())
}
