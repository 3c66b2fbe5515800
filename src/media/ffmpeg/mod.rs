//! Runs the user's ffmpeg.

mod packets;

use std::ffi::OsString;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::thread::JoinHandle;

pub use packets::{Packet, PacketReader};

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
            FfmpegError::NotInstalled => msg!("ffmpeg-missing"),
            FfmpegError::Failed(detail) => msg!("ffmpeg-failed", detail = detail),
        }
    }
}

impl From<io::Error> for FfmpegError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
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
        let mut ffmpeg = Ffmpeg::start(command().arg("-version"))?;
        let mut report = Vec::new();
        ffmpeg.take_output().read_to_end(&mut report)?;
        ffmpeg.finish()?;
        Ok(*KNOWN.get_or_init(|| Self::from_report(&String::from_utf8_lossy(&report))))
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

/// A quiet ffmpeg with no standard input, to which the caller adds arguments.
pub fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]);
    command.stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// A path as an argument that ffmpeg cannot take for an option or a protocol.
pub fn file_argument(path: &Path) -> io::Result<OsString> {
    let mut argument = OsString::from("file:");
    argument.push(std::path::absolute(path)?);
    Ok(argument)
}

/// A running ffmpeg. Dropping it ends the process.
pub struct Ffmpeg {
    child: Child,
    errors: Option<JoinHandle<String>>,
}

impl Ffmpeg {
    pub fn start(command: &mut Command) -> Result<Self, FfmpegError> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => FfmpegError::NotInstalled,
            _ => error.into(),
        })?;
        let stderr = child.stderr.take().expect("standard error is a pipe");
        // A thread drains it, since a full pipe would stall the process.
        let errors = std::thread::spawn(move || first_errors(stderr));
        Ok(Self {
            child,
            errors: Some(errors),
        })
    }

    /// Call this once, and only if the command's standard input is a pipe.
    pub fn take_input(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("standard input is a pipe")
    }

    /// Call this once.
    pub fn take_output(&mut self) -> BufReader<ChildStdout> {
        BufReader::new(self.child.stdout.take().expect("standard output is a pipe"))
    }

    /// Waits for the process to end.
    pub fn finish(&mut self) -> Result<(), FfmpegError> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let errors = self.errors.take().and_then(|thread| thread.join().ok());
        match errors {
            Some(errors) if !errors.is_empty() => Err(FfmpegError::Failed(errors)),
            _ => Err(FfmpegError::Failed(status.to_string())),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Reads to the end, and keeps the first few lines.
fn first_errors(mut stderr: ChildStderr) -> String {
    const MAX_BYTES: u64 = 2000;
    const MAX_LINES: usize = 3;
    let mut beginning = Vec::new();
    (&mut stderr)
        .take(MAX_BYTES)
        .read_to_end(&mut beginning)
        .ok();
    io::copy(&mut stderr, &mut io::sink()).ok();
    let text = String::from_utf8_lossy(&beginning);
    let lines: Vec<&str> = text.lines().take(MAX_LINES).collect();
    lines.join("; ")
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
