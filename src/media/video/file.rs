//! Where a video's bytes are, and how ffmpeg is let at them and at nothing else.
//!
//! ffmpeg needs a real file in order to seek. We open the file and make it ffmpeg's standard input.
//! ffmpeg may only take it for one of a few containers, none of which leads to another file, and
//! may use no protocol but the one that reads it. So a package cannot make it follow a playlist or
//! reach the network.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use crate::media::error::{MediaError, Result};
use crate::media::ffmpeg::{self, Version};
use crate::report::limits;
use crate::threads::locked;

const CONTAINERS: &str = "mov,matroska,avi,flv,mpegts,mpeg,ogg,gif,asf";

/// The temporary copies that the system will not remove by itself.
static NAMED_COPIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// One of the user's files, as it was when it was looked at.
#[derive(Debug)]
pub struct VideoOnDisk {
    path: PathBuf,
    /// It changes when the file does.
    pub fingerprint: u64,
}

impl VideoOnDisk {
    pub fn new(path: PathBuf) -> Result<Self> {
        // Opening a pipe or a device could block for ever.
        if !path.is_file() {
            return Err(MediaError::VideoNotFound);
        }
        let fingerprint = fingerprint(&path).map_err(unreadable)?;
        Ok(Self { path, fingerprint })
    }
}

fn unreadable(error: io::Error) -> MediaError {
    MediaError::VideoUnreadable(error.to_string())
}

/// Hashes the path, the size, the date and both ends, which is as quick for a file of any size.
fn fingerprint(path: &Path) -> io::Result<u64> {
    const SAMPLE_BYTES: u64 = 64 * 1024;
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    let mut ends = Vec::new();
    for start in [0, metadata.len().saturating_sub(SAMPLE_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        (&mut file).take(SAMPLE_BYTES).read_to_end(&mut ends)?;
    }
    let facts = (path, metadata.len(), metadata.modified().ok(), ends);
    Ok(foldhash::quality::FixedState::default().hash_one(facts))
}

#[derive(Debug)]
enum Storage {
    /// The user's own file.
    Original { fingerprint: u64 },
    /// A copy that the system removes when `_handle` is closed, even if the program is killed.
    #[cfg(any(target_os = "linux", windows))]
    SelfDeleting { _handle: File },
    /// A copy that is listed in [`NAMED_COPIES`].
    Named,
}

#[derive(Debug)]
pub struct VideoFile {
    /// Each ffmpeg gets the file opened anew, so that it has a position of its own.
    path: PathBuf,
    storage: Storage,
    ffmpeg: Version,
}

impl VideoFile {
    pub fn original(video: VideoOnDisk, ffmpeg: Version) -> Self {
        Self {
            path: video.path,
            storage: Storage::Original {
                fingerprint: video.fingerprint,
            },
            ffmpeg,
        }
    }

    pub fn copy_of(bytes: &[u8], ffmpeg: Version) -> Result<Self> {
        Self::write_copy(bytes, ffmpeg).map_err(|error| MediaError::VideoNotCopied {
            folder: std::env::temp_dir(),
            cause: error.to_string(),
        })
    }

    fn write_copy(bytes: &[u8], ffmpeg: Version) -> io::Result<Self> {
        let copy = Self::temporary(ffmpeg)?;
        let mut file = File::options().write(true).open(&copy.path)?;
        file.write_all(bytes)?;
        Ok(copy)
    }

    /// An empty file that has no name in any folder.
    #[cfg(target_os = "linux")]
    fn temporary(ffmpeg: Version) -> io::Result<Self> {
        use std::os::fd::AsRawFd;
        let handle = tempfile::tempfile()?;
        let path = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
        if !path.exists() {
            return Self::named_temporary(ffmpeg);
        }
        Ok(Self {
            path,
            storage: Storage::SelfDeleting { _handle: handle },
            ffmpeg,
        })
    }

    /// An empty file that Windows deletes once it is closed.
    #[cfg(windows)]
    fn temporary(ffmpeg: Version) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
        // An old ffmpeg has to open the file by its name, which that flag forbids.
        if ffmpeg == Version::Before6 {
            return Self::named_temporary(ffmpeg);
        }
        let mut options = File::options();
        options.write(true).create_new(true);
        options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let file = tempfile::Builder::new()
            .prefix("phiscope-")
            .disable_cleanup(true)
            .make(|path| options.open(path))?;
        Ok(Self {
            path: file.path().to_owned(),
            storage: Storage::SelfDeleting {
                _handle: file.into_file(),
            },
            ffmpeg,
        })
    }

    #[cfg(not(any(target_os = "linux", windows)))]
    fn temporary(ffmpeg: Version) -> io::Result<Self> {
        Self::named_temporary(ffmpeg)
    }

    fn named_temporary(ffmpeg: Version) -> io::Result<Self> {
        let file = tempfile::NamedTempFile::with_prefix("phiscope-")?;
        let path = file.into_temp_path().keep()?;
        locked(&NAMED_COPIES).push(path.clone());
        Ok(Self {
            path,
            storage: Storage::Named,
            ffmpeg,
        })
    }

    /// Windows may not let the author replace a file, or rename its folder, while it is open.
    pub fn is_in_the_way_while_open(&self) -> bool {
        cfg!(windows) && matches!(self.storage, Storage::Original { .. })
    }

    /// The frames of a file that has changed would not be those of the video that was loaded.
    pub fn check_unchanged(&self) -> Result<()> {
        let Storage::Original { fingerprint } = self.storage else {
            return Ok(());
        };
        if VideoOnDisk::new(self.path.clone())?.fingerprint != fingerprint {
            return Err(MediaError::VideoChanged);
        }
        Ok(())
    }

    /// An ffmpeg that reads the first video stream and keeps its times. `seek_to` is in seconds on
    /// the container's clock. The caller adds the output.
    pub fn command(&self, seek_to: Option<f64>) -> Result<Command> {
        self.check_unchanged()?;
        let mut command = ffmpeg::command();
        command.stdin(File::open(&self.path).map_err(unreadable)?);
        command.args(["-format_whitelist", CONTAINERS]);
        command.args(["-max_pixels", &limits::PICTURE_PIXELS.to_string()]);
        if let Some(seconds) = seek_to {
            command.args(["-noaccurate_seek", "-seek_timestamp", "1"]);
            command.args(["-ss", &format!("{seconds:.6}")]);
        }
        match self.ffmpeg {
            Version::From6 => {
                command.args(["-protocol_whitelist", "fd", "-i", "fd:"]);
            }
            Version::Before6 if cfg!(unix) => {
                command.args(["-protocol_whitelist", "file", "-i", "file:/dev/stdin"]);
            }
            Version::Before6 => {
                command.args(["-protocol_whitelist", "file", "-i"]);
                command.arg(ffmpeg::file_argument(&self.path).map_err(unreadable)?);
            }
        }
        command.args(["-copyts", "-map", "0:v:0"]);
        Ok(command)
    }

    /// Like [`Self::command`], and asks for each frame once, as RGBA, timed to the millisecond.
    pub fn decoding_command(&self, seek_to: Option<f64>) -> Result<Command> {
        let frame_rate_option = match self.ffmpeg {
            Version::Before6 => "-vsync",
            Version::From6 => "-fps_mode",
        };
        let mut command = self.command(seek_to)?;
        command.args([frame_rate_option, "passthrough"]);
        command.args(["-enc_time_base", "1:1000"]);
        command.args(["-avoid_negative_ts", "disabled"]);
        command.args(["-c:v", "rawvideo", "-pix_fmt", "rgba"]);
        Ok(command)
    }
}

impl Drop for VideoFile {
    fn drop(&mut self) {
        if !matches!(self.storage, Storage::Named) {
            return;
        }
        // A copy that cannot be removed yet stays on the list, to be tried again at the end.
        let removal = std::fs::remove_file(&self.path);
        if removal.is_ok() {
            locked(&NAMED_COPIES).retain(|path| *path != self.path);
        }
    }
}

/// Call this as the program ends, since other threads may hold clips that are never dropped.
pub fn remove_video_copies() {
    // On Windows, an ffmpeg that is being ended holds its file for a moment longer.
    const MAX_TRIES: usize = 20;
    const PAUSE: Duration = Duration::from_millis(50);
    let paths = std::mem::take(&mut *locked(&NAMED_COPIES));
    for path in paths {
        for _ in 0..MAX_TRIES {
            let removal = std::fs::remove_file(&path);
            if removal.is_ok() || !path.exists() {
                break;
            }
            std::thread::sleep(PAUSE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_copy_goes_when_it_is_dropped_or_else_at_the_end() {
        let dropped = VideoFile::named_temporary(Version::Before6).unwrap();
        let held = VideoFile::named_temporary(Version::Before6).unwrap();
        let dropped_path = dropped.path.clone();
        drop(dropped);
        assert!(!dropped_path.exists());
        assert!(held.path.exists());
        remove_video_copies();
        assert!(!held.path.exists());
    }
}
