//! The files of a folder or a zip, by name. No name leads outside, nothing is unpacked and no file stays open.

use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::media::{Budget, SharedBytes};
use crate::{Message, Result, format, limits, locked, msg};

const PART_BYTES: usize = 8 << 20;

#[derive(Debug)]
enum Store {
    /// With links resolved.
    Folder(PathBuf),
    /// With each file's place in the archive.
    Zip(ZipArchive<Cursor<SharedBytes>>, HashMap<String, usize>),
    Memory(HashMap<String, Vec<u8>>),
}

/// What one folder holds, sorted by name.
#[derive(Debug, Default)]
struct Listing {
    files: Vec<String>,
    folders: Vec<String>,
    by_folded_name: HashMap<String, String>,
}

#[derive(Debug)]
pub struct Files {
    store: Store,
    /// The wrapping folders with their slashes, or nothing.
    prefix: String,
    /// By the folder's path with its slash. A folder on disk is listed only when a name leads into it.
    listings: Mutex<HashMap<String, Arc<Listing>>>,
    /// The stem of each part of each name that was looked up, found or not.
    asked_for: Mutex<HashSet<String>>,
    budget: Budget,
}

/// Names that are equal on Windows or macOS fold to the same.
pub fn fold(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// The folded name without its folders and extension.
pub fn stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    fold(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// The parts of a relative path. `None` if it is absolute or climbs out.
fn parts(name: &str) -> Option<Vec<&str>> {
    if name.starts_with(['/', '\\']) {
        return None;
    }
    name.split(['/', '\\'])
        .try_fold(Vec::new(), |mut parts, part| {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                _ => parts.push(part),
            }
            Some(parts)
        })
}

pub fn describe_io(error: std::io::Error) -> Message {
    if error.kind() == std::io::ErrorKind::NotFound {
        msg!("file-not-found")
    } else {
        Message::quoting(error)
    }
}

fn read_at_most(reader: impl Read, length: u64, expected: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(expected.min(length) as usize + 1)
        .map_err(Message::quoting)?;
    reader
        .take(length)
        .read_to_end(&mut bytes)
        .map_err(describe_io)?;
    Ok(bytes)
}

/// Copying a huge chart out of the system's cache takes a third as long as parsing it, so the cores share that too.
fn read_in_parts(path: &Path, size: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; size];
    let read_part = |(number, part): (usize, &mut [u8])| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((number * PART_BYTES) as u64))?;
        file.read_exact(part)
    };
    bytes
        .par_chunks_mut(PART_BYTES)
        .enumerate()
        .try_for_each(read_part)
        .map_err(describe_io)?;
    Ok(bytes)
}

/// Reads a file that the user named.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(describe_io)?;
    let size = file.metadata().map_err(describe_io)?.len();
    limits::within(size as usize, limits::FILE_BYTES, "limit-bytes")?;
    if size as usize > 2 * PART_BYTES {
        return read_in_parts(path, size as usize);
    }
    let bytes = read_at_most(file, limits::FILE_BYTES as u64 + 1, size)?;
    limits::within(bytes.len(), limits::FILE_BYTES, "limit-bytes").map(|()| bytes)
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

impl Listing {
    fn finish(mut self) -> Arc<Self> {
        // What file managers leave behind.
        let is_litter =
            |name: &String| name == "__MACOSX" || name.starts_with("._") || name == ".DS_Store";
        for names in [&mut self.files, &mut self.folders] {
            names.retain(|name| !is_litter(name));
            names.sort();
            names.dedup();
            self.by_folded_name
                .extend(names.iter().rev().map(|name| (fold(name), name.clone())));
        }
        Arc::new(self)
    }
}

impl Files {
    fn new<'a>(store: Store, paths: impl Iterator<Item = &'a str>) -> Self {
        let mut listings = HashMap::<String, Listing>::default();
        for path in paths {
            let mut start = 0;
            for (slash, _) in path.match_indices('/') {
                listings
                    .entry(path[..start].to_owned())
                    .or_default()
                    .folders
                    .push(path[start..slash].to_owned());
                start = slash + 1;
            }
            listings
                .entry(path[..start].to_owned())
                .or_default()
                .files
                .push(path[start..].to_owned());
        }
        let listings = Mutex::new(
            listings
                .into_iter()
                .map(|(folder, listing)| (folder, listing.finish()))
                .collect(),
        );
        Self {
            store,
            prefix: String::new(),
            listings,
            asked_for: Mutex::default(),
            budget: Budget::new(limits::PACKAGE_BYTES, "limit-package-bytes"),
        }
    }

    pub fn folder(path: &Path) -> Result<Self> {
        Ok(Self::new(
            Store::Folder(path.canonicalize().map_err(describe_io)?),
            std::iter::empty(),
        ))
    }

    pub fn in_memory(files: &[(&str, &[u8])]) -> Self {
        let owned = files
            .iter()
            .map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()))
            .collect();
        Self::new(Store::Memory(owned), files.iter().map(|file| file.0))
    }

    pub fn zip(bytes: Vec<u8>) -> Result<Self> {
        const DEEPEST_PATH: usize = 16;
        // Counted before the library builds its table of them.
        limits::within(
            memchr::memmem::find_iter(&bytes, b"PK\x01\x02").count(),
            limits::PACKAGE_FILES,
            "limit-files",
        )?;
        let archive = ZipArchive::new(Cursor::new(SharedBytes(Arc::new(bytes))));
        let archive =
            archive.map_err(|error| msg!("zip-unreadable", detail = error.to_string()))?;
        // Names that are not UTF-8 are decoded together, since one short name says little about its encoding.
        let legacy: Vec<&[u8]> = archive
            .file_names_raw()
            .filter(|name| str::from_utf8(name).is_err())
            .collect();
        let legacy = format::decode(&legacy.join(&0)).into_owned();
        let mut legacy = legacy.split('\0');
        let mut places = HashMap::default();
        for (place, name) in archive.file_names_raw().enumerate() {
            let name = str::from_utf8(name).unwrap_or_else(|_| legacy.next().unwrap_or_default());
            let parts = parts(name).filter(|parts| {
                (1..=DEEPEST_PATH).contains(&parts.len()) && !name.ends_with(['/', '\\'])
            });
            places.extend(parts.map(|parts| (parts.join("/"), place)));
        }
        let paths: Vec<String> = places.keys().cloned().collect();
        Ok(Self::new(
            Store::Zip(archive, places),
            paths.iter().map(String::as_str),
        ))
    }

    /// A folder or a zip.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::folder(path);
        }
        let mark = read_at_most(File::open(path).map_err(describe_io)?, 4, 4)?;
        Self::zip(if is_zip(&mark) {
            read_file(path)?
        } else {
            mark
        })
    }

    fn listing(&self, folder: &str) -> Arc<Listing> {
        let mut listings = locked(&self.listings);
        let list = || {
            let mut listing = Listing::default();
            let entries = self.on_disk(folder).and_then(|path| path.read_dir().ok());
            for entry in entries
                .into_iter()
                .flatten()
                .flatten()
                .take(limits::PACKAGE_FILES)
            {
                let is_folder = entry.file_type().is_ok_and(|kind| {
                    kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())
                });
                if is_folder {
                    &mut listing.folders
                } else {
                    &mut listing.files
                }
                .extend(entry.file_name().into_string());
            }
            listing.finish()
        };
        listings
            .entry(folder.to_owned())
            .or_insert_with(list)
            .clone()
    }

    /// Where a path is on disk, unless a link takes it outside.
    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let Store::Folder(root) = &self.store else {
            return None;
        };
        let joined = path
            .split('/')
            .fold(root.clone(), |joined, part| joined.join(part));
        joined
            .canonicalize()
            .ok()
            .filter(|real| real.starts_with(root))
    }

    /// Where a file of a folder is, with links resolved.
    pub fn real_path(&self, name: &str) -> Option<PathBuf> {
        self.on_disk(&format!("{}{}", self.prefix, self.resolve(name)?))
    }

    /// The folders on disk that names have led into so far.
    pub fn visited_folders(&self) -> Vec<PathBuf> {
        let listings = locked(&self.listings);
        listings
            .keys()
            .filter_map(|folder| self.on_disk(folder))
            .collect()
    }

    /// Whether a change to a file of that name could change what was loaded.
    pub fn depends_on(&self, name: &str) -> bool {
        locked(&self.asked_for).contains(&stem(name))
    }

    /// The names of the files at the top level, sorted.
    pub fn top_level(&self) -> Vec<String> {
        self.listing(&self.prefix).files.clone()
    }

    /// Makes the only folder at the top level the new top level. False if there is no such folder.
    pub fn enter_wrapping_folder(&mut self) -> bool {
        let listing = self.listing(&self.prefix);
        let mut folders = listing.folders.iter().filter(|name| !name.starts_with('.'));
        let (Some(only), None) = (folders.next(), folders.next()) else {
            return false;
        };
        self.prefix += &format!("{only}/");
        true
    }

    /// The package's own spelling of a name that may have other slashes or letter case.
    pub fn resolve(&self, name: &str) -> Option<String> {
        let parts = parts(name)?;
        locked(&self.asked_for).extend(parts.iter().map(|part| stem(part)));
        let mut path = self.prefix.clone();
        for (part, remaining) in parts.iter().zip((0..parts.len()).rev()) {
            let listing = self.listing(&path);
            let names = if remaining == 0 {
                &listing.files
            } else {
                &listing.folders
            };
            let find = |name: &str| {
                names
                    .binary_search_by(|known| known.as_str().cmp(name))
                    .ok()
            };
            path +=
                &names[find(part).or_else(|| find(listing.by_folded_name.get(&fold(part))?))?];
            path.extend((remaining > 0).then_some('/'));
        }
        Some(path.split_off(self.prefix.len())).filter(|name| !name.is_empty())
    }

    /// Calls `read` with a reader of the file and the size that it claims.
    fn with_reader<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut dyn Read, u64) -> Result<T>,
    ) -> Result<T> {
        let missing = || {
            if parts(name).is_some() {
                msg!("file-not-found")
            } else {
                msg!("file-outside")
            }
        };
        let path = format!("{}{}", self.prefix, self.resolve(name).ok_or_else(missing)?);
        match &self.store {
            Store::Folder(_) => {
                let path = self.on_disk(&path).ok_or_else(|| msg!("file-outside"))?;
                // Opening a pipe or a device could block for ever.
                let size = path
                    .metadata()
                    .ok()
                    .filter(|metadata| metadata.is_file())
                    .ok_or_else(missing)?
                    .len();
                read(&mut File::open(path).map_err(describe_io)?, size)
            }
            Store::Zip(archive, places) => {
                let mut archive = archive.clone();
                let entry = archive.by_index(*places.get(&path).ok_or_else(missing)?);
                let mut entry =
                    entry.map_err(|error| msg!("zip-unreadable", detail = error.to_string()))?;
                let size = entry.size();
                read(&mut entry, size)
            }
            Store::Memory(files) => {
                let mut bytes = &files.get(&path).ok_or_else(missing)?[..];
                let size = bytes.len() as u64;
                read(&mut bytes, size)
            }
        }
    }

    /// The whole file, unless it has more than `limit` bytes.
    pub fn read_within(&self, name: &str, limit: usize) -> Result<Vec<u8>> {
        self.with_reader(name, |reader, size| {
            limits::within(size as usize, limit, "limit-bytes")?;
            self.budget.spend(size as usize)?;
            // One byte more than it claims shows a zip that lies, or a file that is being written.
            let bytes = read_at_most(reader, size + 1, size)?;
            if bytes.len() as u64 > size {
                Err(msg!("file-damaged"))
            } else {
                Ok(bytes)
            }
        })
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.read_within(name, limits::FILE_BYTES)
    }

    /// Why a file at the top level cannot be opened, as in a zip with a password.
    pub fn first_unreadable(&self) -> Option<Message> {
        self.top_level()
            .iter()
            .find_map(|name| Some(self.with_reader(name, |_, _| Ok(())).err()?.in_file(name)))
    }

    /// An empty file counts as none.
    pub fn has(&self, name: &str) -> bool {
        !self.beginning(name, 1).is_empty()
    }

    /// Up to `length` bytes from the start. Empty if the file cannot be read.
    pub fn beginning(&self, name: &str, length: usize) -> Vec<u8> {
        let read = |reader: &mut dyn Read, size: u64| {
            self.budget.spend(length.min(size as usize))?;
            read_at_most(reader, length as u64, size)
        };
        self.with_reader(name, read).unwrap_or_default()
    }
}
