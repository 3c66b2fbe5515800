//! Finds out which ffmpeg is installed, and what it can encode.

use std::io::Read;
use std::sync::OnceLock;

use super::error::FfmpegError;
use super::process::{Ffmpeg, command};

/// What ffmpeg prints for that option.
fn ask(option: &str) -> Result<String, FfmpegError> {
    let mut ffmpeg = Ffmpeg::start(command().arg(option))?;
    let mut report = Vec::new();
    ffmpeg.take_output().read_to_end(&mut report)?;
    ffmpeg.finish()?;
    Ok(String::from_utf8_lossy(&report).into_owned())
}

/// Whether ffmpeg's list of encoders leaves that one out.
pub fn lacks_encoder(name: &str) -> bool {
    ask("-encoders").is_ok_and(|list| !list.split_whitespace().any(|word| word == name))
}

/// Which options the installed ffmpeg takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Before6,
    /// It has the `fd:` protocol, and `-fps_mode` in place of `-vsync`.
    From6,
}

impl Version {
    /// Asks ffmpeg once. A failure is not remembered, so the user can install it and reload.
    pub fn installed() -> Result<Self, FfmpegError> {
        static KNOWN: OnceLock<Version> = OnceLock::new();
        if let Some(version) = KNOWN.get() {
            return Ok(*version);
        }
        let report = ask("-version")?;
        log::info!("found {}", report.lines().next().unwrap_or("ffmpeg"));
        Ok(*KNOWN.get_or_init(|| Self::from_report(&report)))
    }

    /// Goes by libavformat's number, since a nightly build of ffmpeg has none of its own.
    fn from_report(report: &str) -> Self {
        const LIBAVFORMAT_OF_6: u32 = 60;
        let major = report.lines().find_map(|row| {
            let (major, _) = row.strip_prefix("libavformat")?.split_once('.')?;
            major.trim().parse::<u32>().ok()
        });
        match major {
            Some(major) if major < LIBAVFORMAT_OF_6 => Self::Before6,
            _ => Self::From6,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn the_version_is_that_of_libavformat() {
        let old = "ffmpeg version 5.1.9\nlibavutil      57. 28.100\nlibavformat    59. 27.100\n";
        let nightly = "ffmpeg version N-1-gabc\r\nlibavformat    60.  3.100 / 60.  3.100\r\n";
        assert_eq!(Version::from_report(old), Version::Before6);
        assert_eq!(Version::from_report(nightly), Version::From6);
    }
}
