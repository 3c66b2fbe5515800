//! What symphonia leaves out of MP4: where the music starts and ends, and whether it is a video.
//!
//! An MP4 is a tree of boxes. The specification is ISO/IEC 14496-12.

use symphonia::core::meta::RawValue;

use super::edits::Edit;
use super::stream::Stream;

struct Mp4Box<'a> {
    kind: [u8; 4],
    /// As much of the content as there is, since only a file's beginning may have been read.
    body: &'a [u8],
}

/// Takes a big-endian number of `size` bytes off the front.
fn take_number(bytes: &mut &[u8], size: usize) -> Option<u64> {
    let mut number = 0;
    for &byte in bytes.split_off(..size)? {
        number = (number << 8) | u64::from(byte);
    }
    Some(number)
}

fn take_box<'a>(bytes: &mut &'a [u8]) -> Option<Mp4Box<'a>> {
    let size = take_number(bytes, 4)?;
    let kind = bytes.split_off(..4)?.try_into().ok()?;
    let body_size = match size {
        // The box runs to the end of the file.
        0 => u64::MAX,
        // The size follows in 64 bits.
        1 => take_number(bytes, 8)?.checked_sub(16)?,
        _ => size.checked_sub(8)?,
    };
    let body = bytes.split_off(..body_size.min(bytes.len() as u64) as usize)?;
    Some(Mp4Box { kind, body })
}

/// The bodies of the boxes of one kind that are directly inside `parent`.
fn children<'a>(mut parent: &'a [u8], kind: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    std::iter::from_fn(move || take_box(&mut parent))
        .filter(move |child| child.kind == *kind)
        .map(|child| child.body)
}

/// The body of the first box on a path of kinds.
fn find<'a>(mut parent: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    for kind in path {
        parent = children(parent, kind).next()?;
    }
    Some(parent)
}

/// Takes a box's version and flags, and returns the size in bytes of its times.
fn take_time_size(body: &mut &[u8]) -> Option<usize> {
    let version = take_number(body, 4)? >> 24;
    Some(if version == 1 { 8 } else { 4 })
}

/// The field after a header's two dates, which is the timescale in `mvhd` and the id in `tkhd`.
fn field_after_dates(mut header: &[u8]) -> Option<u64> {
    let time_size = take_time_size(&mut header)?;
    header.split_off(..2 * time_size)?;
    take_number(&mut header, 4)
}

/// Whether a file is an MP4 of any brand, unless its `beginning` shows a video or a picture.
pub fn is_audio(beginning: &[u8]) -> bool {
    const AUDIO_BRANDS: [&[u8; 4]; 3] = [b"M4A ", b"M4B ", b"F4A "];
    const VISUAL_BRANDS: [&[u8; 4]; 10] = [
        b"avc1", b"av01", b"hvc1", b"M4V ", b"avif", b"avis", b"heic", b"mif1", b"msf1", b"crx ",
    ];
    let Some(Mp4Box { kind, body }) = take_box(&mut &*beginning) else {
        return false;
    };
    if &kind != b"ftyp" {
        return false;
    }
    let (brands, _) = body.as_chunks::<4>();

    let movie = find(beginning, &[b"moov"]).unwrap_or_default();
    for track in children(movie, b"trak") {
        let handler = find(track, &[b"mdia", b"hdlr"]).unwrap_or_default();
        if handler.get(8..12) == Some(b"vide") {
            return false;
        }
    }
    if brands
        .first()
        .is_some_and(|main| AUDIO_BRANDS.contains(&main))
    {
        return true;
    }
    // The list of tracks is often at the file's end, and then only these hints are left.
    let has_visual_brand = brands.iter().any(|brand| VISUAL_BRANDS.contains(&brand));
    !has_visual_brand && !find(beginning, &[b"mdat"]).is_some_and(looks_like_video)
}

fn looks_like_video(samples: &[u8]) -> bool {
    /// A picture of MPEG-4 Part 2, and the signatures of two encoders. Sound may come before them.
    const MARKS: [&[u8]; 3] = [b"\0\0\x01\xb6", b"x264 - core", b"x265 (build"];
    // H.264 and H.265 open with a small 32-bit length, and VP9 with its sync code.
    matches!(samples, [0, 0..16, ..] | [_, 0x49, 0x83, 0x42, ..])
        || MARKS
            .iter()
            .any(|mark| memchr::memmem::find(samples, mark).is_some())
}

/// What to play of the `decoded_frames` of a stream. An AAC encoder puts up to 50 ms before the
/// music, and says so in the track's edit list or in iTunes's tag.
pub fn edits(file: &[u8], stream: &mut Stream, decoded_frames: usize) -> Vec<Edit> {
    let listed = edit_list(file, stream, decoded_frames).unwrap_or_default();
    // A file that has both describes the same delay twice.
    let list_moves_nothing = match listed.as_slice() {
        [] => true,
        [Edit::Play(range)] => range.start == 0,
        _ => false,
    };
    if list_moves_nothing && let Some(edit) = itunes_trim(stream, decoded_frames) {
        return vec![edit];
    }
    if listed.is_empty() {
        return vec![Edit::Play(0..decoded_frames)];
    }
    listed
}

fn edit_list(file: &[u8], stream: &Stream, decoded_frames: usize) -> Option<Vec<Edit>> {
    let movie = find(file, &[b"moov"])?;
    let movie_timescale = field_after_dates(find(movie, &[b"mvhd"])?)?;
    if movie_timescale == 0 {
        return None;
    }
    let frames_per_movie_tick = f64::from(stream.rate) / movie_timescale as f64;
    let track = children(movie, b"trak").find(|track| {
        find(track, &[b"tkhd"]).and_then(field_after_dates) == Some(stream.track.id.into())
    })?;

    let mut list = find(track, &[b"edts", b"elst"])?;
    let time_size = take_time_size(&mut list)?;
    let minus_one = u64::MAX >> (64 - 8 * time_size);
    let count = take_number(&mut list, 4)?;
    let mut edits = Vec::new();
    for index in 0..count {
        let duration = take_number(&mut list, time_size)?;
        let media_time = take_number(&mut list, time_size)?;
        let _speed = take_number(&mut list, 4)?;
        let length = (duration as f64 * frames_per_movie_tick).round() as usize;
        let start = (media_time as f64 * stream.frames_per_tick()).round() as usize;
        if media_time == minus_one {
            edits.push(Edit::Silence(length));
        } else if duration == 0 && index + 1 == count {
            // A file that is written in fragments does not know its length yet.
            edits.push(Edit::play(start, decoded_frames, decoded_frames));
        } else {
            edits.push(Edit::play(start, length, decoded_frames));
        }
    }
    Some(edits)
}

/// iTunSMPB is a row of hexadecimal numbers: zero, the delay, the padding and the music's length.
fn itunes_trim(stream: &mut Stream, decoded_frames: usize) -> Option<Edit> {
    let frames_per_tick = stream.frames_per_tick();
    let mut metadata = stream.reader.metadata();
    let tags = &metadata.skip_to_latest()?.media.tags;
    let tag = tags.iter().find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
    let RawValue::String(text) = &tag.raw.value else {
        return None;
    };
    let frames_in_field = |index: usize| {
        let ticks = u64::from_str_radix(text.split_whitespace().nth(index)?, 16).ok()?;
        Some((ticks as f64 * frames_per_tick).round() as usize)
    };
    let delay = frames_in_field(1)?;
    let length = match frames_in_field(3)? {
        0 => decoded_frames,
        length => length,
    };
    Some(Edit::play(delay, length, decoded_frames))
}
