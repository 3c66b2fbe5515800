//! The names of output files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::report::Argument;
use crate::time::MusicTime;
use crate::{Message, Result, msg, timecode};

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

/// The name, without an extension, of a picture or a clip that starts at `time`. A chart's title is
/// a stranger's text, so the name takes only its letters and digits.
pub fn suggested_stem(title: &str, time: MusicTime) -> String {
    const MAX_TITLE_CHARS: usize = 40;
    let mut name = String::new();
    for character in title.chars().take(MAX_TITLE_CHARS) {
        name.push(if character.is_alphanumeric() {
            character
        } else {
            '_'
        });
    }
    let time = timecode::clock(time).replace(':', "m");
    format!("phiscope-{name}-{time}")
}

/// Refuses a typed name that would lead to another folder, or that Windows cannot store.
pub fn check_file_name(name: &str) -> Result<()> {
    const FORBIDDEN: &str = r#"/\:*?"<>|"#;
    const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
    const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
    /// Most file systems take 255, and a number may have to be added.
    const MAX_BYTES: usize = 240;
    if name.contains(|character: char| FORBIDDEN.contains(character) || character.is_control()) {
        return Err(msg!("name-has-forbidden", characters = FORBIDDEN));
    }
    if name.len() > MAX_BYTES {
        return Err(msg!("name-too-long"));
    }
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let unnumbered = stem.strip_suffix(|character: char| character.is_ascii_digit());
    let is_numbered_device = unnumbered.is_some_and(|start| NUMBERED_DEVICES.contains(&start));
    if is_numbered_device || DEVICES.contains(&stem.as_str()) {
        return Err(msg!("name-of-device"));
    }
    Ok(())
}
