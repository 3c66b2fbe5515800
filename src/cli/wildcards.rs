//! Expands `*` and `?` in paths, which the shells of Windows leave to each program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

pub fn is_pattern(path: &Path) -> bool {
    path.to_string_lossy().contains(['*', '?']) && !path.exists()
}

/// A path that exists, or that matches nothing, stays as it is.
pub fn expand_wildcards(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for path in paths {
        let matches = match path.to_str() {
            Some(pattern) if is_pattern(&path) => matches_of(pattern),
            _ => Vec::new(),
        };
        if matches.is_empty() {
            expanded.push(path);
        }
        expanded.extend(matches);
    }
    expanded
}

/// Brackets stand for themselves, since names such as `[IN] song.pez` are common.
fn matches_of(pattern: &str) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    match glob::glob_with(&pattern.replace('[', "[[]"), options) {
        Ok(paths) => paths.flatten().collect(),
        Err(_) => Vec::new(),
    }
}
