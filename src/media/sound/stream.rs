//! The audio track of a file, opened with symphonia.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecId, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::{identify, mp3};
use crate::media::SharedBytes;
use crate::media::error::{MediaError, Result};
use crate::report::limits;

pub struct Stream {
    pub reader: Box<dyn FormatReader>,
    pub decoder: Box<dyn AudioDecoder>,
    pub track: Track,
    /// The number of frames a second.
    pub rate: u32,
    is_mp3: bool,
    /// An MP4's tables can list the same bytes without end, so reading stops at the file's size.
    bytes_left: usize,
}

fn undecodable(error: &Error) -> MediaError {
    MediaError::SoundUndecodable(error.to_string())
}

fn why_no_decoder(error: &Error, codec: AudioCodecId) -> MediaError {
    if let Error::Unsupported(_) = error
        && let Some(name) = identify::codec_name(codec)
    {
        return MediaError::SoundFormatNotRead(name);
    }
    undecodable(error)
}

/// Reads the headers of the container.
pub fn open_container(bytes: &Arc<Vec<u8>>) -> Result<Box<dyn FormatReader>> {
    // This comes first because the probe can find what looks like an MP3 frame in any file.
    if let Some(name) = identify::unsupported_format(bytes) {
        return Err(MediaError::SoundFormatNotRead(name));
    }
    let source = Box::new(Cursor::new(SharedBytes(bytes.clone())));
    symphonia::default::get_probe()
        .probe(
            &Default::default(),
            MediaSourceStream::new(source, Default::default()),
            Default::default(),
            Default::default(),
        )
        .map_err(|error| undecodable(&error))
}

impl Stream {
    /// `reader` is what [`open_container`] gave for a file of `file_size` bytes.
    pub fn new(reader: Box<dyn FormatReader>, file_size: usize) -> Result<Self> {
        let Some(track) = reader.default_track(TrackType::Audio).cloned() else {
            return Err(MediaError::NoSoundTrack);
        };
        let Some(parameters) = track.codec_params.as_ref().and_then(|any| any.audio()) else {
            return Err(MediaError::NoSoundTrack);
        };
        let is_mp3 = parameters.codec == CODEC_ID_MP3;
        // The library would cut an MP3 at the length that its first header gives or suggests.
        let mut options = AudioDecoderOptions::default();
        options.gapless = !is_mp3;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &options)
            .map_err(|error| why_no_decoder(&error, parameters.codec))?;
        let Some(rate @ 1..) = decoder.codec_params().sample_rate else {
            return Err(MediaError::Damaged);
        };
        limits::within(rate as usize, limits::SAMPLE_RATE, "limit-sample-rate")?;
        Ok(Self {
            reader,
            decoder,
            track,
            rate,
            is_mp3,
            bytes_left: file_size,
        })
    }

    /// The track's next packet, for as far as a cut or damaged file can be read.
    pub fn next_packet(&mut self) -> Option<Packet> {
        loop {
            let packet = self.reader.next_packet().ok()??;
            self.bytes_left = self.bytes_left.checked_sub(packet.data.len().max(1))?;
            if packet.track_id == self.track.id {
                return Some(packet);
            }
        }
    }

    /// How many frames a packet decodes to. It is a fraction if the track's clock is not its rate.
    pub fn frames_in(&self, packet: &Packet) -> f64 {
        if self.is_mp3 {
            mp3::frames_per_packet(self.rate) as f64
        } else {
            packet.dur.get() as f64 * self.frames_per_tick()
        }
    }

    /// A tick is the unit of the track's timestamps.
    pub fn frames_per_tick(&self) -> f64 {
        match self.track.time_base {
            Some(base) => {
                f64::from(self.rate) * f64::from(base.numer.get()) / f64::from(base.denom.get())
            }
            None => 1.0,
        }
    }
}
