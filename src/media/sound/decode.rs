//! Decodes a song or a hit sound.

use std::sync::Arc;

use super::edits;
use super::layout::{Layout, Part};
use super::samples::{Frame, SILENCE, Sound};
use super::stream::{Stream, open_container};
use crate::media::budget::Budget;
use crate::media::error::{MediaError, Result, damaged_on_panic};
use crate::report::limits;

/// The length that [`Sound::decode_song`] would give, in a small part of its time.
pub fn sound_seconds(bytes: &Arc<Vec<u8>>) -> Result<f64> {
    damaged_on_panic(|| Ok(measure_song(bytes)?.seconds()))
}

fn measure_song(bytes: &Arc<Vec<u8>>) -> Result<Layout> {
    let layout = Layout::measure(bytes, limits::SONG_SECONDS)?;
    limits::within(layout.cost(), limits::SONG_FRAMES, "limit-samples")?;
    Ok(layout)
}

impl Sound {
    pub fn decode_song(bytes: Vec<u8>) -> Result<Self> {
        damaged_on_panic(|| decode(&measure_song(&Arc::new(bytes))?))
    }

    pub fn decode_hit_sound(bytes: Vec<u8>, budget: &Budget) -> Result<Self> {
        damaged_on_panic(|| {
            let layout = Layout::measure(&Arc::new(bytes), limits::HIT_SOUND_SECONDS)?;
            budget.spend(layout.cost())?;
            decode(&layout)
        })
    }
}

fn decode(layout: &Layout) -> Result<Sound> {
    let mut frames = Vec::new();
    for part in &layout.parts {
        let mut sound = Sound::new(part.rate, edits::apply(&part.edits, decode_part(part)?));
        if sound.rate != layout.rate {
            sound = sound.resampled(layout.rate);
        }
        if frames.is_empty() {
            frames = sound.frames;
        } else {
            frames.extend(sound.frames);
        }
    }
    Ok(Sound {
        trimmed_seconds: layout.trimmed_seconds,
        ..Sound::new(layout.rate, frames)
    })
}

/// Gives exactly as many frames as were measured.
fn decode_part(part: &Part) -> Result<Vec<Frame>> {
    let mut stream = Stream::new(open_container(&part.bytes)?, part.bytes.len())?;
    let mut frames = Vec::with_capacity(part.decoded_frames);
    let mut samples = Vec::<i16>::new();
    while frames.len() < part.decoded_frames
        && let Some(packet) = stream.next_packet()
    {
        let room = part.decoded_frames - frames.len();
        if let Ok(decoded) = stream.decoder.decode(&packet) {
            let channels = decoded.spec().channels().count().max(1);
            decoded.copy_to_vec_interleaved(&mut samples);
            frames.extend(samples.chunks_exact(channels).take(room).map(to_stereo));
        } else {
            // Silence in a bad packet's place keeps the rest in time.
            let missing = stream.frames_in(&packet).round() as usize;
            frames.resize(frames.len() + missing.min(room), SILENCE);
        }
    }
    if frames.is_empty() {
        return Err(MediaError::Damaged);
    }
    frames.resize(part.decoded_frames, SILENCE);
    Ok(frames)
}

/// Channels past the first two go to both sides.
fn to_stereo(channels: &[i16]) -> Frame {
    match *channels {
        [] => SILENCE,
        [mono] => [mono; 2],
        [left, right] => [left, right],
        [left, right, ref rest @ ..] => {
            let sum: i32 = rest.iter().map(|&sample| i32::from(sample)).sum();
            let shared = (sum / rest.len() as i32) as i16;
            [left.midpoint(shared), right.midpoint(shared)]
        }
    }
}
