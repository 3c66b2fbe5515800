//! Starts an ffmpeg, and collects its complaints.

use std::ffi::OsString;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::JoinHandle;
use std::time::Duration;

use super::error::FfmpegError;
use crate::threads;

/// An ffmpeg that sits beside our own program comes before the one on the PATH.
fn program() -> std::path::PathBuf {
    let name = format!("ffmpeg{}", std::env::consts::EXE_SUFFIX);
    match std::env::current_exe().map(|own| own.with_file_name(&name)) {
        Ok(beside) if beside.is_file() => beside,
        _ => name.into(),
    }
}

/// A quiet ffmpeg with no standard input, to which the caller adds arguments.
pub fn command() -> Command {
    let mut command = Command::new(program());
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
    /// The command line is kept for the log.
    command_line: String,
    errors: Option<JoinHandle<String>>,
}

impl Ffmpeg {
    pub fn start(command: &mut Command) -> Result<Self, FfmpegError> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let command_line = format!("{command:?}");
        log::info!("running {command_line}");
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => {
                log::warn!("{command_line} did not start: {error}");
                if error.kind() == io::ErrorKind::NotFound {
                    return Err(FfmpegError::NotInstalled);
                }
                return Err(error.into());
            }
        };
        let stderr = child.stderr.take().expect("standard error is a pipe");
        // A thread drains it, since a full pipe would stall the process.
        let errors = threads::spawn("ffmpeg errors", move || first_errors(stderr));
        Ok(Self {
            child,
            command_line,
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

    /// Waits for the process to end, and ends it itself as soon as `should_stop` says so. It
    /// returns `None` then.
    pub fn finish_unless(
        &mut self,
        should_stop: impl Fn() -> bool,
    ) -> Option<Result<(), FfmpegError>> {
        const PAUSE: Duration = Duration::from_millis(10);
        while matches!(self.child.try_wait(), Ok(None)) {
            if should_stop() {
                self.child.kill().ok();
                return None;
            }
            std::thread::sleep(PAUSE);
        }
        Some(self.finish())
    }

    /// Waits for the process to end.
    pub fn finish(&mut self) -> Result<(), FfmpegError> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut errors = match self.errors.take() {
            Some(thread) => thread.join().unwrap_or_default(),
            None => String::new(),
        };
        log::warn!("{} failed ({status}): {errors}", self.command_line);
        if errors.is_empty() {
            errors = status.to_string();
        }
        Err(FfmpegError::Failed(errors))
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
