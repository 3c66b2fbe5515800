//! What symphonia leaves out of MP4: where the music starts and ends.

use symphonia::core::meta::RawValue;

use super::edits::Edit;
use super::mp4_boxes::{children, find, take_number};
use super::stream::Stream;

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
