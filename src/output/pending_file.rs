//! Writes a file under a temporary name, and gives it its own only once it is whole.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::names::{cannot_write, extension_of, unused_path};
use crate::{Result, msg};

/// Dropped before [`Self::finish`], it leaves nothing behind and an existing file untouched.
pub struct PendingFile {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl PendingFile {
    pub fn new(target: &Path) -> Result<Self> {
        // Renaming over a device or a folder would replace it.
        if target.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(cannot_write(target, msg!("not-a-plain-file")));
        }
        let folder = crate::paths::folder_of(target);
        // It is created as any file is, so that it gets the usual permissions.
        let created = tempfile::Builder::new()
            .prefix(".phiscope-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path));
        match created {
            Ok(temporary) => Ok(Self {
                temporary,
                target: target.to_owned(),
            }),
            // The error's own words would name the temporary file.
            Err(error) if folder.is_dir() => {
                let detail = error.kind().to_string();
                Err(cannot_write(
                    target,
                    msg!("folder-takes-no-files", detail = detail),
                ))
            }
            Err(_) => Err(cannot_write(target, msg!("no-such-folder"))),
        }
    }

    pub(super) fn with_content(target: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::new(target)?;
        let written = file.temporary.as_file_mut().write_all(bytes);
        written.map_err(|error| cannot_write(target, error))?;
        Ok(file)
    }

    /// The name that it is going to have.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Where another program can write the content.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    fn sync(&self) -> Result<()> {
        let synced = self.temporary.as_file().sync_all();
        synced.map_err(|error| cannot_write(&self.target, error))
    }

    /// Gives the file its name. If that fails, as when a player holds the target open, the file is
    /// kept under another, which the error gives.
    pub fn finish(self) -> Result<()> {
        self.sync()?;
        let Err(failure) = self.temporary.persist(&self.target) else {
            return Ok(());
        };
        let kept = keep_beside(failure.file, &self.target);
        Err(msg!(
            "kept-under-another-name",
            file = self.target.as_path(),
            cause = failure.error.to_string(),
            kept = kept.as_path()
        ))
    }

    /// Like [`Self::finish`], but it replaces nothing. It returns the name that was free.
    pub fn finish_beside(self) -> Result<PathBuf> {
        self.sync()?;
        Ok(keep_beside(self.temporary, &self.target))
    }
}

/// Returns where the file now is.
fn keep_beside(mut file: NamedTempFile, target: &Path) -> PathBuf {
    // The target's name may be what the system refused, so a plain one is tried too.
    let plain = target
        .with_file_name("phiscope")
        .with_added_extension(extension_of(target));
    for name in [target, &plain] {
        let path = unused_path(name);
        match file.persist_noclobber(&path) {
            Ok(_) => return path,
            Err(failure) => file = failure.file,
        }
    }
    file.disable_cleanup(true);
    file.path().to_owned()
}

/// Replaces a file that can be written again at no cost, so a failure leaves nothing behind.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = PendingFile::with_content(path, bytes)?;
    file.sync()?;
    match file.temporary.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) => Err(cannot_write(path, failure.error)),
    }
}
