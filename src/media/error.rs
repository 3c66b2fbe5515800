//! Why a picture, a sound or a video cannot be decoded.

use std::fmt;
use std::path::PathBuf;

use super::ffmpeg::FfmpegError;
use crate::report::limits::OverLimit;
use crate::threads::contain_panic;
use crate::{Message, msg};

pub type Result<T> = std::result::Result<T, MediaError>;

#[derive(Clone, Debug, PartialEq)]
pub enum MediaError {
    OverLimit(OverLimit),
    /// The file makes so little sense that there is nothing more to say.
    Damaged,
    /// The picture decoder refused the file, in these words.
    PictureUndecodable(String),
    /// The file is a picture in the format of this name, for which we have no decoder.
    PictureFormatNotRead(String),
    /// The sound decoder refused the file, in these words.
    SoundUndecodable(String),
    /// The file is a sound in the format of this name, which neither we nor Phira decode.
    SoundFormatNotRead(&'static str),
    NoSoundTrack,
    VideoNotFound,
    /// The system would not read the video's file, in these words.
    VideoUnreadable(String),
    /// The video's file is no longer the one that was loaded.
    VideoChanged,
    /// A video from a zip could not be written to the temporary folder.
    VideoNotCopied {
        folder: PathBuf,
        cause: String,
    },
    /// ffmpeg ended in the middle of a frame, without reporting an error.
    VideoCutShort,
    Ffmpeg(FfmpegError),
}

impl MediaError {
    /// Whether the file may be valid, and is only more than we can take. Phira may still play it.
    pub fn is_our_limit(&self) -> bool {
        matches!(self, Self::OverLimit(_) | Self::PictureFormatNotRead(_))
    }
}

/// Runs a library's decoder on a stranger's file. A panic there means that the file is damaged.
pub fn damaged_on_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    contain_panic(decode).unwrap_or(Err(MediaError::Damaged))
}

impl From<OverLimit> for MediaError {
    fn from(limit: OverLimit) -> Self {
        Self::OverLimit(limit)
    }
}

impl From<FfmpegError> for MediaError {
    fn from(error: FfmpegError) -> Self {
        Self::Ffmpeg(error)
    }
}

impl From<MediaError> for Message {
    fn from(error: MediaError) -> Self {
        match error {
            MediaError::OverLimit(limit) => limit.into(),
            MediaError::Damaged => msg!("file-damaged"),
            MediaError::PictureUndecodable(detail) => msg!("picture-undecodable", detail = detail),
            MediaError::PictureFormatNotRead(format) => {
                msg!("picture-format-not-read", format = format)
            }
            MediaError::SoundUndecodable(detail) => msg!("sound-undecodable", detail = detail),
            MediaError::SoundFormatNotRead(codec) => msg!("sound-unsupported-codec", codec = codec),
            MediaError::NoSoundTrack => msg!("sound-no-track"),
            MediaError::VideoNotFound => msg!("file-not-found"),
            MediaError::VideoUnreadable(words) => Message::quoting(words),
            MediaError::VideoChanged => msg!("video-changed"),
            MediaError::VideoNotCopied { folder, cause } => {
                msg!("video-not-copied", folder = folder.as_path(), cause = cause)
            }
            MediaError::VideoCutShort => msg!("ffmpeg-stopped"),
            MediaError::Ffmpeg(error) => error.into(),
        }
    }
}

impl fmt::Display for MediaError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

impl std::error::Error for MediaError {}
