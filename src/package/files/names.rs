//! File names as Windows and macOS compare them.

use unicode_normalization::UnicodeNormalization;

/// Names that are equal on Windows or macOS fold to the same string.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// The folded name without its folders and its extension.
pub fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match name.rsplit_once('.') {
        Some((stem, _extension)) => fold(stem),
        None => fold(name),
    }
}

/// The folders and the name in a relative path, or `None` if it is absolute or climbs out.
pub fn split_path(path: &str) -> Option<Vec<&str>> {
    if path.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts)
}

/// Whether a file manager left this file or folder behind.
pub fn is_file_manager_junk(name: &str) -> bool {
    name == "__MACOSX" || name == ".DS_Store" || name.starts_with("._")
}
