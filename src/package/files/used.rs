//! The one list of what a load used, or looked for, on disk.
//!
//! An output may not replace a file on this list, and the window reloads when one changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};

use super::content::Content;
use super::names::{fold, stem};
use crate::threads::locked;

/// All paths have their links resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Use {
    /// A file that the load depends on.
    File(PathBuf),
    /// A name that was looked up in a folder, whether or not it was there.
    Name { folder: PathBuf, folded: String },
    /// Any file with this content that would be taken if it appeared, perhaps only with one stem.
    Wanted {
        folder: PathBuf,
        content: Content,
        stem: Option<String>,
    },
}

#[derive(Debug, Default)]
pub struct UsedFiles {
    uses: Mutex<HashSet<Use>>,
    /// How each file was when the load first met it.
    states: Mutex<HashMap<PathBuf, FileState>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FileState {
    Absent,
    /// It could not be read, as while another program has it locked.
    Unreadable,
    Present {
        size: u64,
        modified: Option<SystemTime>,
    },
}

impl FileState {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(metadata) => Self::Present {
                size: metadata.len(),
                modified: metadata.modified().ok(),
            },
            Err(_) => Self::Absent,
        }
    }
}

impl UsedFiles {
    pub(super) fn add_file(&self, real_path: &Path) {
        locked(&self.uses).insert(Use::File(real_path.to_owned()));
        let mut states = locked(&self.states);
        states
            .entry(real_path.to_owned())
            .or_insert_with(|| FileState::of(real_path));
    }

    pub(super) fn add_unreadable(&self, real_path: &Path) {
        locked(&self.states).insert(real_path.to_owned(), FileState::Unreadable);
    }

    /// Whether a file has changed since the load met it, or can be read now and could not then.
    /// This finds what the system's events miss.
    pub fn has_changed(&self) -> bool {
        let states = locked(&self.states).clone();
        states.iter().any(|(path, state)| match state {
            FileState::Unreadable => super::disk::content_of(path).is_ok(),
            _ => FileState::of(path) != *state,
        })
    }

    pub(super) fn add_name(&self, folder: &Path, name: &str) {
        locked(&self.uses).insert(Use::Name {
            folder: folder.to_owned(),
            folded: fold(name),
        });
    }

    pub(super) fn add_wanted(&self, folder: &Path, content: Content, stem: Option<String>) {
        locked(&self.uses).insert(Use::Wanted {
            folder: folder.to_owned(),
            content,
            stem,
        });
    }

    /// Adds a file or a folder that the user named, which need not exist.
    pub(super) fn add_named_path(&self, path: &Path) {
        if let Ok(real_path) = path.canonicalize() {
            self.add_name_of(&real_path);
            if !real_path.is_dir() {
                self.add_file(&real_path);
            }
        }
        if let Ok(absolute) = std::path::absolute(path) {
            self.add_name_of(&absolute);
        }
    }

    /// Adds the first name on the way to `path` that lies in a folder which exists.
    fn add_name_of(&self, path: &Path) {
        for ancestor in path.ancestors() {
            if let Some(parent) = ancestor.parent()
                && let Some(name) = ancestor.file_name()
                && let Ok(folder) = parent.canonicalize()
            {
                self.add_name(&folder, &name.to_string_lossy());
                return;
            }
        }
    }

    /// Whether `path` leads to a file that the load depends on.
    pub fn contains(&self, path: &Path) -> bool {
        match path.canonicalize() {
            Ok(real_path) => locked(&self.uses).contains(&Use::File(real_path)),
            Err(_) => false,
        }
    }

    /// The folders in which a change could matter.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        for entry in locked(&self.uses).iter() {
            let folder = match entry {
                Use::File(path) => crate::paths::folder_of(path),
                Use::Name { folder, .. } | Use::Wanted { folder, .. } => folder,
            };
            if !folders.contains(folder) {
                folders.insert(folder.to_owned());
            }
        }
        folders
    }

    /// Whether the load could end differently now that `changed`, in one of [`Self::folders`],
    /// was written, made or removed. An error means that the file cannot be read yet.
    pub fn is_affected_by(&self, changed: &Path) -> std::io::Result<bool> {
        let Some(name) = changed.file_name() else {
            return Ok(false);
        };
        let folder = crate::paths::folder_of(changed);
        let name = name.to_string_lossy();
        let uses = locked(&self.uses);
        let looked_up = Use::Name {
            folder: folder.to_owned(),
            folded: fold(&name),
        };
        if uses.contains(&looked_up) || uses.contains(&Use::File(changed.to_owned())) {
            return Ok(true);
        }
        let mut wanted = Vec::new();
        for content in [
            Content::Chart,
            Content::Sound,
            Content::Mp4Sound,
            Content::Picture,
            Content::Zip,
        ] {
            for stem in [None, Some(stem(&name))] {
                if uses.contains(&Use::Wanted {
                    folder: folder.to_owned(),
                    content,
                    stem,
                }) {
                    wanted.push(content);
                }
            }
        }
        drop(uses);
        wanted.retain(|content| !content.is_editor_by_product(&name));
        if wanted.is_empty() || !changed.is_file() {
            return Ok(false);
        }
        Ok(wanted.contains(&super::disk::content_of(changed)?))
    }
}
