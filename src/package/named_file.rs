//! What is common to the files that lines and notes name: textures and hit sounds.

use foldhash::HashMap;

use super::choose_media::is_same_path;
use super::error::Result;
use super::files::{Files, stem};
use crate::{Message, msg};

/// The distinct files behind some names, of which several may spell one file.
pub struct DistinctFiles<'a> {
    /// One name for each file, in the order of first use.
    pub files: Vec<&'a str>,
    /// For each name, an index in `files`.
    pub index_by_name: HashMap<&'a str, usize>,
}

impl<'a> DistinctFiles<'a> {
    pub fn new(package: &Files, names: impl Iterator<Item = &'a str>) -> Self {
        let mut files = Vec::new();
        let mut index_by_name = HashMap::default();
        let mut index_by_file = HashMap::default();
        for name in names {
            if index_by_name.contains_key(name) {
                continue;
            }
            let file = package.resolve(name).unwrap_or_else(|| name.to_owned());
            let index = *index_by_file.entry(file).or_insert(files.len());
            if index == files.len() {
                files.push(name);
            }
            index_by_name.insert(name, index);
        }
        Self {
            files,
            index_by_name,
        }
    }
}

/// Why Phira refuses a chart that names this file, if it does. Our own limits are not Phira's.
pub fn refusal_by_phira<T>(files: &Files, name: &str, outcome: &Result<T>) -> Option<Message> {
    if let Err(cause) = outcome
        && !cause.is_our_limit()
    {
        return Some(msg!("phira-missing-file", file = name));
    }
    let found = files.resolve(name)?;
    let is_spelled_alike = is_same_path(name, &found) && !name.contains('\\');
    // A name in a zip whose encoding we guessed wrongly is no mistake of the chart's.
    let is_other_encoding = stem(&found) != stem(name);
    if is_spelled_alike || is_other_encoding {
        return None;
    }
    Some(msg!("phira-file-spelling", file = name, found = found))
}
