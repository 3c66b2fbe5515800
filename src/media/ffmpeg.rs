//! Runs the user's ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use crate::{Message, Result, msg};

/// A running ffmpeg. Dropping it ends the process.
pub struct Ffmpeg {
    pub child: Child,
    complaints: Option<JoinHandle<String>>,
}

/// A path as an argument that ffmpeg cannot take for an option or a protocol.
pub fn plain_file(path: &Path) -> Result<OsString> {
    let mut argument = OsString::from("file:");
    argument.push(std::path::absolute(path).map_err(Message::quoting)?);
    Ok(argument)
}

impl Ffmpeg {
    /// Its standard input and output are pipes. `arrange` adds the arguments.
    pub fn start(arrange: impl FnOnce(&mut Command) -> &mut Command) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        arrange(command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]));
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let started = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let mut child = started.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => msg!("ffmpeg-missing"),
            _ => msg!("ffmpeg-failed", detail = error.to_string()),
        })?;
        // Drained on a thread, or a full pipe would stall the process.
        let complaints = child.stderr.take().map(|mut stderr| {
            std::thread::spawn(move || {
                let mut first = Vec::new();
                (&mut stderr)
                    .take(2000)
                    .read_to_end(&mut first)
                    .and_then(|_| io::copy(&mut stderr, &mut io::sink()))
                    .ok();
                String::from_utf8_lossy(&first)
                    .lines()
                    .take(3)
                    .collect::<Vec<_>>()
                    .join("; ")
            })
        });
        Ok(Self { child, complaints })
    }

    /// Waits for it to end. An error has its first complaints.
    pub fn finish(mut self) -> Result<()> {
        drop(self.child.stdout.take());
        let status = self.child.wait().map_err(Message::quoting)?;
        let complaints = self
            .complaints
            .take()
            .and_then(|thread| thread.join().ok())
            .filter(|text| !text.is_empty());
        if status.success() {
            Ok(())
        } else {
            Err(msg!(
                "ffmpeg-failed",
                detail = complaints.unwrap_or(status.to_string())
            ))
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
