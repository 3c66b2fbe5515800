//! Why ffmpeg did not do its work.

use std::{fmt, io};

use crate::{Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub enum FfmpegError {
    NotInstalled,
    /// It could not start, or it ended with an error. The text is its own or the system's.
    Failed(String),
}

impl From<FfmpegError> for Message {
    fn from(error: FfmpegError) -> Self {
        match error {
            FfmpegError::NotInstalled => msg!("ffmpeg-missing", system = std::env::consts::OS),
            FfmpegError::Failed(detail) => msg!("ffmpeg-failed", detail = detail),
        }
    }
}

impl From<io::Error> for FfmpegError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl fmt::Display for FfmpegError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

impl std::error::Error for FfmpegError {}
