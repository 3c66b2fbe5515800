//! Paths on disk.

use std::path::Path;

/// The parent of a bare file name is the empty path, which cannot be opened, so this gives `.`.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
