//! What one folder holds, indexed so that a large folder such as Downloads stays quick.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::content::Content;
use super::names::{fold, is_file_manager_junk, stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
}

/// Sorted names that can also be found by another spelling.
#[derive(Debug, Default)]
struct Names {
    sorted: Vec<String>,
    by_folded_spelling: HashMap<String, usize>,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Where the folder is, with links resolved, unless it is in a zip.
    pub disk_path: Option<PathBuf>,
    files: Names,
    folders: Names,
    files_by_stem: HashMap<String, Vec<usize>>,
    /// What each file holds, once somebody has looked.
    contents: Vec<OnceLock<Content>>,
}

/// A name in a folder.
#[derive(Debug)]
struct Entry {
    name: String,
    kind: EntryKind,
    /// A zip's name in the other encoding that its bytes could be in.
    other_spelling: Option<String>,
}

impl Names {
    fn new(entries: &[Entry], kind: EntryKind) -> Self {
        let mut kept: Vec<&Entry> = entries
            .iter()
            .filter(|entry| entry.kind == kind && !is_file_manager_junk(&entry.name))
            .collect();
        kept.sort_by(|one, other| one.name.cmp(&other.name));
        kept.dedup_by(|one, other| one.name == other.name);

        let mut by_folded_spelling = HashMap::default();
        for (index, entry) in kept.iter().enumerate() {
            by_folded_spelling.entry(fold(&entry.name)).or_insert(index);
        }
        for (index, entry) in kept.iter().enumerate() {
            if let Some(spelling) = &entry.other_spelling {
                by_folded_spelling.entry(fold(spelling)).or_insert(index);
            }
        }
        Self {
            sorted: kept.iter().map(|entry| entry.name.clone()).collect(),
            by_folded_spelling,
        }
    }

    fn find(&self, name: &str) -> Option<&str> {
        let index = match self
            .sorted
            .binary_search_by(|known| known.as_str().cmp(name))
        {
            Ok(index) => index,
            Err(_) => *self.by_folded_spelling.get(&fold(name))?,
        };
        Some(&self.sorted[index])
    }
}

impl Listing {
    fn new(entries: &[Entry]) -> Self {
        let files = Names::new(entries, EntryKind::File);
        let mut files_by_stem = HashMap::<String, Vec<usize>>::default();
        for (index, name) in files.sorted.iter().enumerate() {
            files_by_stem.entry(stem(name)).or_default().push(index);
        }
        Self {
            disk_path: None,
            contents: vec![OnceLock::new(); files.sorted.len()],
            folders: Names::new(entries, EntryKind::Folder),
            files,
            files_by_stem,
        }
    }

    /// A folder that cannot be read is empty.
    pub fn of_disk_folder(real_path: &Path) -> Self {
        let mut entries = Vec::new();
        for entry in real_path.read_dir().into_iter().flatten().flatten() {
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            let Ok(file_type) = entry.file_type() else {
                continue;
            };
            let is_folder = file_type.is_dir() || (file_type.is_symlink() && entry.path().is_dir());
            entries.push(Entry {
                name,
                kind: if is_folder {
                    EntryKind::Folder
                } else {
                    EntryKind::File
                },
                other_spelling: None,
            });
        }
        Self {
            disk_path: Some(real_path.to_owned()),
            ..Self::new(&entries)
        }
    }

    /// The files' names, sorted.
    pub fn files(&self) -> &[String] {
        &self.files.sorted
    }

    /// The folders' names, sorted.
    pub fn folders(&self) -> &[String] {
        &self.folders.sorted
    }

    /// The folder's own spelling of a name that may be in another letter case.
    pub fn find(&self, name: &str, kind: EntryKind) -> Option<&str> {
        match kind {
            EntryKind::File => self.files.find(name),
            EntryKind::Folder => self.folders.find(name),
        }
    }

    /// The indices in [`Self::files`] of the files that share a stem with `name`.
    pub fn files_with_stem_of(&self, name: &str) -> &[usize] {
        self.files_by_stem
            .get(&stem(name))
            .map_or(&[], Vec::as_slice)
    }

    /// Where the content of the file with that index is remembered.
    pub fn content(&self, index: usize) -> &OnceLock<Content> {
        &self.contents[index]
    }
}

/// The key is the folder's path, which is empty or ends with a slash.
pub type Listings = HashMap<String, Arc<Listing>>;

/// Makes the listing of every folder from a flat list of paths, such as a zip has.
#[derive(Default)]
pub struct TreeBuilder {
    entries_by_folder: HashMap<String, Vec<Entry>>,
}

impl TreeBuilder {
    /// Lists a file in its folder, and each of its folders in the one above. `other_parts` is the
    /// path's other spelling, or empty.
    pub fn add_file(&mut self, parts: &[&str], other_parts: &[&str]) {
        let mut folder = String::new();
        for (depth, name) in parts.iter().enumerate() {
            let is_last = depth + 1 == parts.len();
            let entries = self.entries_by_folder.entry(folder.clone()).or_default();
            entries.push(Entry {
                name: (*name).to_owned(),
                kind: if is_last {
                    EntryKind::File
                } else {
                    EntryKind::Folder
                },
                other_spelling: other_parts.get(depth).map(|name| (*name).to_owned()),
            });
            folder = format!("{folder}{name}/");
        }
    }

    pub fn finish(self) -> Listings {
        let mut listings = Listings::default();
        for (folder, entries) in self.entries_by_folder {
            listings.insert(folder, Arc::new(Listing::new(&entries)));
        }
        listings
    }
}
