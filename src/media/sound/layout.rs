//! Measures a sound file by adding up its packets, since the length in a header can be wrong.

use std::sync::Arc;

use symphonia::core::formats::well_known::{FORMAT_ID_ISOMP4, FORMAT_ID_MP3, FORMAT_ID_OGG};

use super::edits::{self, Edit};
use super::stream::{Stream, open_container};
use super::{mp3, mp4, resample};
use crate::media::error::{MediaError, Result};
use crate::report::limits;

/// A part of a file that one decoder can play. A chained Ogg has one for each link.
pub struct Part {
    /// These make a file of their own.
    pub bytes: Arc<Vec<u8>>,
    /// The number of frames a second.
    pub rate: u32,
    /// How many frames the packets hold, before the edits.
    pub decoded_frames: usize,
    pub edits: Vec<Edit>,
}

pub struct Layout {
    pub parts: Vec<Part>,
    /// The highest rate of any part, to which the others are resampled.
    pub rate: u32,
    /// What the edits cut from the start of an MP3.
    pub trimmed_seconds: f64,
}

impl Layout {
    pub fn measure(bytes: &Arc<Vec<u8>>, max_seconds: usize) -> Result<Self> {
        let files = split(bytes)?;
        let mut parts = Vec::new();
        let mut seconds_before = 0.0;
        let mut trimmed_seconds = 0.0;
        for (index, file) in files.iter().enumerate() {
            let reader = match open_container(file) {
                Ok(reader) => reader,
                // A download that was cut in the headers of a later link still plays the others.
                Err(_) if index > 0 => continue,
                Err(error) => return Err(error),
            };
            let mut stream = Stream::new(reader, file.len())?;
            let rate = f64::from(stream.rate);
            let check_length = |frames: f64| {
                let seconds = seconds_before + frames / rate;
                limits::within(seconds as usize, max_seconds, "limit-seconds")
            };

            let mut frames = 0.0;
            while let Some(packet) = stream.next_packet() {
                frames += stream.frames_in(&packet);
                check_length(frames)?;
            }
            let decoded_frames = frames.round() as usize;
            let format = stream.reader.format_info().format;
            if format == FORMAT_ID_MP3 && index == 0 {
                trimmed_seconds = mp3::delay_frames(&stream.track) as f64 / rate;
            }
            let edits = match format {
                FORMAT_ID_ISOMP4 => mp4::edits(file, &mut stream, decoded_frames),
                FORMAT_ID_MP3 if files.len() == 1 => {
                    vec![mp3::trim_both_ends(&stream.track, decoded_frames)]
                }
                FORMAT_ID_MP3 if index == 0 => vec![mp3::trim_start(&stream.track, decoded_frames)],
                _ => vec![Edit::Play(0..decoded_frames)],
            };
            check_length(edits::length(&edits) as f64)?;

            seconds_before += frames / rate;
            if edits::length(&edits) > 0 {
                parts.push(Part {
                    bytes: file.clone(),
                    rate: stream.rate,
                    decoded_frames,
                    edits,
                });
            }
        }
        Self::of_parts(parts, trimmed_seconds)
    }

    fn of_parts(parts: Vec<Part>, trimmed_seconds: f64) -> Result<Self> {
        /// No real recordings differ by more, and the resampler's delay grows with the ratio.
        const MAX_RATE_RATIO: u32 = 100;
        let Some(rate) = parts.iter().map(|part| part.rate).max() else {
            return Err(MediaError::Damaged);
        };
        if parts.iter().any(|part| rate / part.rate > MAX_RATE_RATIO) {
            return Err(MediaError::Damaged);
        }
        Ok(Self {
            parts,
            rate,
            trimmed_seconds,
        })
    }

    /// How many frames the decoded sound has.
    fn frames(&self) -> usize {
        let mut total = 0;
        for part in &self.parts {
            total += resample::length(edits::length(&part.edits), part.rate, self.rate);
        }
        total
    }

    pub fn seconds(&self) -> f64 {
        self.frames() as f64 / f64::from(self.rate)
    }

    /// The frames that count against a limit, which include those that are decoded but not played.
    pub fn cost(&self) -> usize {
        let decoded: usize = self.parts.iter().map(|part| part.decoded_frames).sum();
        decoded.max(self.frames())
    }
}

/// Turns a chained or joined file into files that each have one rate and one set of channels.
fn split(bytes: &Arc<Vec<u8>>) -> Result<Vec<Arc<Vec<u8>>>> {
    let files = if bytes.starts_with(b"OggS") {
        split_ogg(bytes)?
    } else {
        match open_container(bytes)?.format_info().format {
            FORMAT_ID_MP3 => mp3::split(bytes)?,
            FORMAT_ID_OGG => split_ogg(bytes)?,
            _ => Vec::new(),
        }
    };
    if files.is_empty() {
        return Ok(vec![bytes.clone()]);
    }
    Ok(files.into_iter().map(Arc::new).collect())
}

/// The links of a chained Ogg, or nothing if it is not chained.
fn split_ogg(bytes: &[u8]) -> Result<Vec<Vec<u8>>> {
    /// The capture pattern and the version. The page's flags follow.
    const PAGE_MARK: &[u8] = b"OggS\0";
    const BEGINS_STREAM: u8 = 0x02;
    let mut links = Vec::new();
    let mut link_start = 0;
    // A link opens with one beginning page for each of its streams, all in a row.
    let mut is_in_opening = true;
    for page in memchr::memmem::find_iter(bytes, PAGE_MARK) {
        let begins_stream = bytes.get(page + PAGE_MARK.len()) == Some(&BEGINS_STREAM);
        if begins_stream && !is_in_opening {
            links.push(bytes[link_start..page].to_vec());
            limits::within(links.len() + 1, limits::SOUND_PARTS, "limit-sound-parts")?;
            link_start = page;
        }
        is_in_opening = begins_stream;
    }
    if !links.is_empty() {
        links.push(bytes[link_start..].to_vec());
    }
    Ok(links)
}
