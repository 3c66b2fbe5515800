//! Interleaves raw pictures and raw sound as a Matroska stream, so that one pipe carries both to
//! ffmpeg on every system, and neither is written to disk.
//!
//! An element is its id, its size and its content. RFC 9559 has the ids.

use std::io::{self, Write};

use glam::{UVec2, Vec2};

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
const AUDIO: u32 = 0xE1;
const SAMPLING_FREQUENCY: u32 = 0xB5;
const CHANNELS: u32 = 0x9F;
const BIT_DEPTH: u32 = 0x6264;
const CLUSTER: u32 = 0x1F43_B675;
const TIMESTAMP: u32 = 0xE7;
const SIMPLE_BLOCK: u32 = 0xA3;

/// The size of an element that lasts to the end of the stream.
const UNKNOWN_SIZE: u64 = (1 << 56) - 1;
const NANOSECONDS_PER_TICK: u64 = 1000;

/// Each value is both the track's number and Matroska's number for its type.
#[derive(Clone, Copy)]
enum Track {
    Video = 1,
    Audio = 2,
}

pub struct MatroskaWriter<W> {
    out: W,
    /// Room for one picture.
    rgb: Vec<[u8; 3]>,
}

impl<W: Write> MatroskaWriter<W> {
    pub fn new(
        mut out: W,
        size: UVec2,
        frames_per_second: f64,
        sample_rate: u32,
    ) -> io::Result<Self> {
        let video = [
            integer(PIXEL_WIDTH, size.x.into()),
            integer(PIXEL_HEIGHT, size.y.into()),
            element(UNCOMPRESSED_FOURCC, b"RGB\x18"),
        ];
        let video_track = [
            integer(TRACK_NUMBER, Track::Video as u64),
            integer(TRACK_TYPE, Track::Video as u64),
            element(CODEC_ID, b"V_UNCOMPRESSED"),
            integer(DEFAULT_DURATION, (1e9 / frames_per_second).round() as u64),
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
        let tracks = [
            parent(TRACK_ENTRY, &video_track),
            parent(TRACK_ENTRY, &audio_track),
        ];
        out.write_all(&parent(EBML, &[element(DOC_TYPE, b"matroska")]))?;
        out.write_all(&header(SEGMENT, UNKNOWN_SIZE))?;
        out.write_all(&parent(
            INFO,
            &[integer(TIMESTAMP_SCALE, NANOSECONDS_PER_TICK)],
        ))?;
        out.write_all(&parent(TRACKS, &tracks))?;
        let rgb = vec![[0; 3]; size.element_product() as usize];
        Ok(Self { out, rgb })
    }

    /// Alpha is left out. With it, a block of the largest size would be more than ffmpeg takes.
    pub fn write_picture(&mut self, seconds: f64, rgba: &[u8]) -> io::Result<()> {
        for (rgb, [red, green, blue, _]) in self.rgb.iter_mut().zip(rgba.as_chunks::<4>().0) {
            *rgb = [*red, *green, *blue];
        }
        write_block(
            &mut self.out,
            Track::Video,
            seconds,
            self.rgb.as_flattened(),
        )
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
    const EIGHT_BYTE_NUMBER: u64 = 1 << 56;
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
