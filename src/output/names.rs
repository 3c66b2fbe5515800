//! The names of output files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::report::Argument;
use crate::{Message, Result, msg};

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Message {
    msg!("cannot-write", file = path, cause = cause.to_string())
}

/// The format that goes with the extension of `path`, in any letter case.
pub fn format_by_extension<T: Copy>(path: &Path, formats: &[(&str, T)]) -> Result<T> {
    let extension = path.extension().unwrap_or_default();
    for (known, format) in formats {
        if extension.eq_ignore_ascii_case(known) {
            return Ok(*format);
        }
    }
    let extensions = Argument::list(formats.iter().map(|(known, _)| format!(".{known}")));
    let cause = msg!("unknown-extension", extensions = extensions);
    Err(cannot_write(path, cause))
}

/// Returns `path` if it is free, or the first free one of `name-2.ext`, `name-3.ext` and so on.
pub fn unused_path(path: &Path) -> PathBuf {
    let mut candidate = path.to_owned();
    let mut number = 1;
    while candidate.symlink_metadata().is_ok() {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        candidate = path
            .with_file_name(name)
            .with_added_extension(extension_of(path));
    }
    candidate
}

pub fn extension_of(path: &Path) -> &OsStr {
    path.extension().unwrap_or_default()
}
