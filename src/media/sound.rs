//! Sound, decoded whole so that every seek is exact.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::{Budget, SharedBytes};
use crate::{Message, Result, contained, limits, msg};

#[derive(Debug)]
pub struct Sound {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

pub fn is_sound(beginning: &[u8]) -> bool {
    let has = |at: usize, mark: &[u8]| {
        beginning
            .get(at..)
            .is_some_and(|rest| rest.starts_with(mark))
    };
    // 0xff 0xfe is also the byte order mark of UTF-16, and as a frame it would be the unused Layer I.
    let is_mpeg_frame = matches!(beginning, [0xff, 0xe0..=0xfd, ..]);
    is_mpeg_frame
        || has(0, b"ID3")
        || has(0, b"OggS")
        || has(0, b"fLaC")
        || has(8, b"WAVE")
        || has(4, b"ftypM4A")
}

fn undecodable(error: Error) -> Message {
    msg!("sound-undecodable", detail = error.to_string())
}

fn open(bytes: &Arc<Vec<u8>>) -> Result<Box<dyn FormatReader>> {
    let stream = MediaSourceStream::new(
        Box::new(Cursor::new(SharedBytes(bytes.clone()))),
        Default::default(),
    );
    symphonia::default::get_probe()
        .probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )
        .map_err(undecodable)
}

impl Sound {
    pub fn decode_song(bytes: Vec<u8>) -> Result<Self> {
        contained(|| {
            Self::decode(
                bytes,
                limits::SONG_SECONDS,
                &Budget::new(limits::SONG_FRAMES, "limit-samples"),
            )
        })
    }

    pub fn decode_hit_sound(bytes: Vec<u8>, budget: &Budget) -> Result<Self> {
        contained(|| Self::decode(bytes, limits::HIT_SOUND_SECONDS, budget))
    }

    /// Plays as much of a cut or damaged file as can be read. The delay that an MP3's header declares is trimmed.
    fn decode(bytes: Vec<u8>, most_seconds: usize, budget: &Budget) -> Result<Self> {
        let bytes = Arc::new(bytes);
        let mut reader = open(&bytes)?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or_else(|| msg!("file-damaged"))?;
        let parameters = track
            .codec_params
            .as_ref()
            .and_then(|p| p.audio())
            .ok_or_else(|| msg!("file-damaged"))?;
        let (id, mut rate) = (track.id, parameters.sample_rate.unwrap_or(48_000).max(1));
        let codecs = symphonia::default::get_codecs();
        let mut decoder = codecs
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())
            .map_err(undecodable)?;

        // Adding up the packets takes a small part of the time that decoding them would, and headers can lie.
        let check_length = |frames: usize, rate: u32| {
            limits::within(frames / rate as usize, most_seconds, "limit-seconds")
        };
        let mut counter = open(&bytes)?;
        let mut expected = 0_usize;
        while let Ok(Some(packet)) = counter.next_packet() {
            expected = expected.saturating_add(if packet.track_id == id {
                packet.dur.get() as usize
            } else {
                0
            });
            check_length(expected, rate)?;
        }
        budget.spend(expected)?;

        let (mut frames, mut samples) = (Vec::with_capacity(expected), Vec::<i16>::new());
        while let Ok(Some(packet)) = reader.next_packet() {
            if packet.track_id != id {
                continue;
            }
            let before = frames.len();
            match decoder.decode(&packet) {
                Ok(decoded) => {
                    rate = decoded.spec().rate().max(1);
                    decoded.copy_to_vec_interleaved(&mut samples);
                    frames.extend(
                        samples
                            .chunks_exact(decoded.spec().channels().count().max(1))
                            .map(stereo),
                    );
                }
                // Silence in a bad packet's place keeps the rest in time.
                Err(Error::DecodeError(_) | Error::IoError(_)) => {
                    frames.resize(before + packet.dur.get() as usize, [0; 2])
                }
                Err(_) => break,
            }
            budget.spend(frames.len().saturating_sub(expected.max(before)))?;
            check_length(frames.len(), rate)?;
        }
        if frames.is_empty() {
            Err(msg!("file-damaged"))
        } else {
            Ok(Self { rate, frames })
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }

    /// From -1 to 1, by cubic interpolation. Silent outside the sound.
    #[inline]
    pub fn at(&self, seconds: f64) -> glam::Vec2 {
        let position = seconds * f64::from(self.rate);
        if !(-1.0 < position && position < self.frames.len() as f64) {
            return glam::Vec2::ZERO;
        }
        let after = (position + 1.0) as usize;
        let share = (position + 1.0 - after as f64) as f32;
        let frame = |index: usize| {
            self.frames.get(index).map_or(glam::Vec2::ZERO, |&[l, r]| {
                glam::Vec2::new(l.into(), r.into())
            })
        };
        let [a, b, c, d] = [
            after.wrapping_sub(2),
            after.wrapping_sub(1),
            after,
            after + 1,
        ]
        .map(frame);
        let curve =
            (c - a) + share * ((2.0 * a - 5.0 * b + 4.0 * c - d) + share * (3.0 * (b - c) + d - a));
        (b + 0.5 * share * curve) / 32768.0
    }

    /// The loudness, 0 to 1, of each of about `columns` equal parts.
    pub fn waveform(&self, columns: usize) -> Vec<f32> {
        let loudness = |part: &[[i16; 2]]| {
            let energy: u64 = part
                .as_flattened()
                .iter()
                .map(|&sample| u64::from(sample.unsigned_abs()).pow(2))
                .sum();
            (energy as f32 / (2 * part.len()) as f32).sqrt()
        };
        let levels: Vec<f32> = self
            .frames
            .chunks(self.frames.len().div_ceil(columns).max(1))
            .map(loudness)
            .collect();
        let loudest = levels.iter().copied().fold(1.0, f32::max);
        levels.into_iter().map(|level| level / loudest).collect()
    }
}

/// Past the first two, channels go to both sides.
fn stereo(channels: &[i16]) -> [i16; 2] {
    match *channels {
        [] => [0; 2],
        [mono] => [mono; 2],
        [left, right] => [left, right],
        [left, right, ref rest @ ..] => {
            let shared =
                rest.iter().map(|&sample| i32::from(sample)).sum::<i32>() / rest.len() as i32;
            [left, right].map(|side| i32::from(side).midpoint(shared) as i16)
        }
    }
}
