//! MP3 files, which are often several files joined end to end, tags and all.
//!
//! An MP3 is a row of packets, each with a header. Its specification calls them frames, but here a
//! frame is one sample for each side.

use symphonia::core::formats::Track;

use super::edits::Edit;
use crate::media::error::Result;
use crate::report::limits;

/// The rates of MPEG-1 start here. Those of MPEG-2 and 2.5 are lower.
const MIN_MPEG1_RATE: u32 = 32_000;

/// What one decoder cannot change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Format {
    rate: u32,
    is_mono: bool,
}

struct Header {
    format: Format,
    /// The bytes in the packet, with the header's own.
    size: usize,
}

pub fn frames_per_packet(rate: u32) -> usize {
    if rate >= MIN_MPEG1_RATE { 1152 } else { 576 }
}

/// Reads the header of a Layer III packet.
fn read_header(bytes: &[u8]) -> Option<Header> {
    const MPEG1_KILOBITS: [usize; 14] = [
        32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
    ];
    const MPEG2_KILOBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    const SYNC_AND_LAYER: u32 = 0xffe6_0000;
    const SYNCED_LAYER_3: u32 = 0xffe2_0000;

    let word = u32::from_be_bytes(*bytes.first_chunk()?);
    if word & SYNC_AND_LAYER != SYNCED_LAYER_3 {
        return None;
    }
    let version = (word >> 19) & 3;
    let bit_rate_index = ((word >> 12) & 15) as usize;
    let rate_index = ((word >> 10) & 3) as usize;
    let padding = ((word >> 9) & 1) as usize;
    let is_mono = (word >> 6) & 3 == 3;

    let rates = match version {
        3 => [44_100, 48_000, 32_000],
        2 => [22_050, 24_000, 16_000],
        0 => [11_025, 12_000, 8_000],
        _ => return None,
    };
    let rate = *rates.get(rate_index)?;
    let bit_rates = if rate >= MIN_MPEG1_RATE {
        MPEG1_KILOBITS
    } else {
        MPEG2_KILOBITS
    };
    let bytes_per_second = bit_rates.get(bit_rate_index.checked_sub(1)?)? * 1000 / 8;
    Some(Header {
        format: Format { rate, is_mono },
        size: bytes_per_second * frames_per_packet(rate) / rate as usize + padding,
    })
}

/// The size of the ID3v2 tag that `bytes` start with.
fn tag_size(bytes: &[u8]) -> Option<usize> {
    const HEADER_BYTES: usize = 10;
    let [b'I', b'D', b'3', 2..=4, 0, _flags, digits @ ..] = bytes.first_chunk::<HEADER_BYTES>()?
    else {
        return None;
    };
    let mut size = 0;
    for &digit in digits {
        if digit >= 128 {
            return None;
        }
        size = size * 128 + usize::from(digit);
    }
    Some(HEADER_BYTES + size)
}

/// The header of the whole packet that `bytes` start with. Junk can look like a header, so it must
/// continue the format of the packet just before it, or else another like it must follow.
fn read_packet(bytes: &[u8], format_just_before: Option<Format>) -> Option<Header> {
    let header = read_header(bytes)?;
    let after = bytes.get(header.size..)?;
    let is_genuine = format_just_before == Some(header.format)
        || read_header(after).is_some_and(|next| next.format == header.format);
    if is_genuine { Some(header) } else { None }
}

/// Gathers the packets, without tags and junk, into one file for each run of one format.
pub fn split(mut bytes: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut files: Vec<Vec<u8>> = Vec::new();
    let mut file_format = None;
    let mut format_just_before = None;
    while !bytes.is_empty() {
        let Some(header) = read_packet(bytes, format_just_before) else {
            let skipped = match tag_size(bytes) {
                Some(size) if size <= bytes.len() => size,
                _ => 1,
            };
            bytes = &bytes[skipped..];
            format_just_before = None;
            continue;
        };
        let (packet, rest) = bytes.split_at(header.size);
        match files.last_mut() {
            Some(file) if file_format == Some(header.format) => file.extend_from_slice(packet),
            _ => files.push(packet.to_vec()),
        }
        limits::within(files.len(), limits::SOUND_PARTS, "limit-sound-parts")?;
        file_format = Some(header.format);
        format_just_before = file_format;
        bytes = rest;
    }
    Ok(files)
}

/// The frames before the music starts, as a LAME header declares them.
pub fn delay_frames(track: &Track) -> usize {
    track.delay.unwrap_or(0) as usize
}

/// Trims the delay that the file's first header declares. The gap at a join stays, because other
/// players keep it, and a chart that follows them would be out of time after it.
pub fn trim_start(track: &Track, decoded_frames: usize) -> Edit {
    let delay = delay_frames(track);
    Edit::play(delay, decoded_frames, decoded_frames)
}

/// Also trims the declared padding, if the file ends where its header says.
pub fn trim_both_ends(track: &Track, decoded_frames: usize) -> Edit {
    let delay = delay_frames(track);
    let padding = track.padding.unwrap_or(0) as usize;
    let music_frames = decoded_frames.saturating_sub(delay + padding);
    if track.num_frames == Some(music_frames as u64) {
        Edit::play(delay, music_frames, decoded_frames)
    } else {
        trim_start(track, decoded_frames)
    }
}
