//! A zip in memory, with its names decoded.

use std::io::{Cursor, Read};
use std::sync::Arc;

use foldhash::HashMap;
use zip::{CompressionMethod, ZipArchive};

use super::listing::{Listing, Listings, TreeBuilder};
use super::names::split_path;
use crate::format;
use crate::media::SharedBytes;
use crate::package::error::{PackageError, Result};
use crate::report::limits;
use crate::threads::contain_panic;

type Zip = ZipArchive<Cursor<SharedBytes>>;

#[derive(Debug)]
pub struct Archive {
    zip: Zip,
    /// Each file's index in the zip, by its path with forward slashes.
    indices: HashMap<String, usize>,
    listings: Listings,
}

/// An entry's path as we read it, and as it reads in the other encoding that it could be in.
struct DecodedPath {
    path: String,
    other_spelling: Option<String>,
}

fn unreadable(error: zip::result::ZipError) -> PackageError {
    PackageError::ZipUnreadable(error.to_string())
}

impl Archive {
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        // The entries are counted before the library builds its table of them.
        let entry_count = memchr::memmem::find_iter(&bytes, b"PK\x01\x02").count();
        limits::within(entry_count, limits::PACKAGE_FILES, "limit-files")?;
        let zip = Zip::new(Cursor::new(SharedBytes(Arc::new(bytes)))).map_err(unreadable)?;

        let mut indices = HashMap::default();
        let mut tree = TreeBuilder::default();
        for (index, decoded) in decode_paths(&zip)?.iter().enumerate() {
            let Some(parts) = split_path(&decoded.path) else {
                continue;
            };
            let is_folder = decoded.path.ends_with(['/', '\\']);
            if is_folder || parts.is_empty() || parts.len() > limits::PATH_DEPTH {
                continue;
            }
            let other_parts = decoded.other_spelling.as_deref().and_then(split_path);
            tree.add_file(&parts, &other_parts.unwrap_or_default());
            indices.insert(parts.join("/"), index);
        }
        let listings = tree.finish();
        Ok(Self {
            zip,
            indices,
            listings,
        })
    }

    pub fn listing(&self, folder: &str) -> Arc<Listing> {
        self.listings.get(folder).cloned().unwrap_or_default()
    }

    fn index(&self, path: &str) -> Result<usize> {
        self.indices
            .get(path)
            .copied()
            .ok_or(PackageError::NotFound)
    }

    /// The size in bytes that the zip claims for a file.
    pub fn size(&self, path: &str) -> Result<u64> {
        let entry = self.zip.by_index_data(self.index(path)?);
        Ok(entry.map_err(unreadable)?.size())
    }

    /// Whether a whole block of the file must be unpacked to get at its first byte.
    pub fn is_slow_to_start(&self, path: &str) -> bool {
        let Ok(index) = self.index(path) else {
            return false;
        };
        let entry = self.zip.by_index_data(index);
        entry.is_ok_and(|entry| entry.compression() == CompressionMethod::Bzip2)
    }

    pub fn with_reader<T>(
        &self,
        path: &str,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        // A copy shares the bytes and the table of entries, so threads can read side by side.
        let mut zip = self.zip.clone();
        let mut entry = zip.by_index(self.index(path)?).map_err(unreadable)?;
        contain_panic(|| read(&mut entry)).unwrap_or(Err(PackageError::Damaged))
    }
}

/// A zip marks only some of its UTF-8 names as such. The unmarked names are decoded together,
/// since one short name says little about its encoding. Even so, some GBK names are also valid
/// UTF-8, so an unmarked name can be found by either reading.
fn decode_paths(zip: &Zip) -> Result<Vec<DecodedPath>> {
    let mut entries = Vec::new();
    let mut unmarked = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(unreadable)?;
        if is_in_doubt(&entry) {
            unmarked.extend(entry.name_raw());
            unmarked.push(0);
        }
        entries.push(entry);
    }
    let unmarked = format::decode(&unmarked);
    let mut unmarked = unmarked.split('\0');

    let mut paths = Vec::new();
    for entry in &entries {
        let as_utf8 = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if !is_in_doubt(entry) {
            paths.push(DecodedPath {
                path: as_utf8,
                other_spelling: None,
            });
            continue;
        }
        let path = unmarked.next().unwrap_or_default().to_owned();
        let other_spelling = if path == as_utf8 {
            let (as_gbk, ..) = encoding_rs::GBK.decode(entry.name_raw());
            as_gbk.into_owned()
        } else {
            as_utf8
        };
        paths.push(DecodedPath {
            path,
            other_spelling: Some(other_spelling),
        });
    }
    Ok(paths)
}

/// Whether the encoding of an entry's name has to be guessed.
fn is_in_doubt(entry: &zip::read::ZipFileEntry) -> bool {
    const UTF8_FLAG: u16 = 1 << 11;
    let name = entry.name_raw();
    let is_marked = entry.flags().as_u16() & UTF8_FLAG != 0 && str::from_utf8(name).is_ok();
    !is_marked && !name.is_ascii() && !name.contains(&0)
}
