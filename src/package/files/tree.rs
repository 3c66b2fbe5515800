//! The files of a folder or a zip, by name. No name leads outside, nothing is unpacked, and no
//! file stays open.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::archive::Archive;
use super::content::Content;
use super::disk::{self, read_at_most};
use super::listing::{EntryKind, Listing, Listings, TreeBuilder};
use super::names::{split_path, stem};
use super::used::UsedFiles;
use crate::media::Budget;
use crate::package::error::{PackageError, Result};
use crate::report::limits;
use crate::threads::locked;

/// What one load has seen of the disk. Loads may share one, so that a folder is listed only once,
/// but a reload needs a new one.
#[derive(Clone, Debug, Default)]
pub struct DiskView {
    pub used: Arc<UsedFiles>,
    /// The key is the folder's path, with its links resolved.
    listings: Arc<Mutex<HashMap<PathBuf, Arc<Listing>>>>,
}

#[derive(Debug)]
enum Store {
    /// The folder's path, with its links resolved.
    Folder(PathBuf),
    Zip(Archive),
    Memory {
        files: HashMap<String, Vec<u8>>,
        listings: Listings,
    },
}

/// A package's files, seen from one of its folders. Clones share the limits.
#[derive(Clone, Debug)]
pub struct Files {
    shared: Arc<Shared>,
    /// The folder that names start from: empty, or a path that ends with a slash.
    root: String,
    /// The folders and the inner zips that were entered to get here, each followed by a slash.
    full_path: String,
    disk: DiskView,
    /// How many bytes the files that are claimed may have together.
    read_budget: Arc<Budget>,
    /// How many bytes may be read to find out what files hold.
    search_budget: Arc<Budget>,
}

#[derive(Debug)]
struct Shared {
    store: Store,
    listings: Mutex<Listings>,
    /// For each path in the store that was claimed, its size in bytes or why it cannot be read.
    claims: Mutex<HashMap<String, Result<u64>>>,
}

impl DiskView {
    /// Reads a file that the user named.
    pub fn read_file(&self, path: &Path) -> Result<Vec<u8>> {
        self.used.add_named_path(path);
        disk::read_file(path)
    }

    fn listing(&self, real_path: PathBuf) -> Arc<Listing> {
        let mut listings = locked(&self.listings);
        let entry = listings.entry(real_path);
        entry
            .or_insert_with_key(|path| Arc::new(Listing::of_disk_folder(path)))
            .clone()
    }
}

impl Shared {
    fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            store,
            listings: Mutex::default(),
            claims: Mutex::default(),
        })
    }
}

impl Files {
    fn new(store: Store, disk: &DiskView) -> Self {
        Self {
            shared: Shared::new(store),
            root: String::new(),
            full_path: String::new(),
            disk: disk.clone(),
            read_budget: Arc::new(Budget::of_package_bytes()),
            search_budget: Arc::new(Budget::of_search_bytes()),
        }
    }

    pub fn folder(path: &Path, disk: &DiskView) -> Result<Self> {
        disk.used.add_named_path(path);
        let real_path = path.canonicalize()?;
        Ok(Self::new(Store::Folder(real_path), disk))
    }

    pub fn zip(bytes: Vec<u8>, disk: &DiskView) -> Result<Self> {
        Ok(Self::new(Store::Zip(Archive::new(bytes)?), disk))
    }

    /// Opens a folder or a zip that the user named.
    pub fn open(path: &Path, disk: &DiskView) -> Result<Self> {
        if path.is_dir() {
            return Self::folder(path, disk);
        }
        disk.used.add_named_path(path);
        match disk::content_of(path)? {
            Content::Zip => Self::zip(disk::read_file(path)?, disk),
            Content::OtherArchive(format) => Err(PackageError::OtherArchive(format)),
            _ => Err(PackageError::NotAZip),
        }
    }

    /// Makes a package of the files with those paths and contents.
    pub fn in_memory(named_bytes: &[(&str, &[u8])]) -> Self {
        let mut files = HashMap::default();
        let mut tree = TreeBuilder::default();
        for &(path, bytes) in named_bytes {
            files.insert(path.to_owned(), bytes.to_vec());
            tree.add_file(&Vec::from_iter(path.split('/')), &[]);
        }
        let listings = tree.finish();
        Self::new(Store::Memory { files, listings }, &DiskView::default())
    }

    /// The same files, seen from one of the top level's folders.
    pub fn enter_folder(&self, name: &str) -> Self {
        if let Some(folder) = &self.top_level().disk_path {
            self.disk.used.add_name(folder, name);
        }
        Self {
            root: format!("{}{name}/", self.root),
            full_path: format!("{}{name}/", self.full_path),
            ..self.clone()
        }
    }

    /// The files of a zip that lies among these.
    pub fn enter_zip(&self, name: &str) -> Result<Self> {
        let archive = Archive::new(self.read(name)?)?;
        Ok(Self {
            shared: Shared::new(Store::Zip(archive)),
            root: String::new(),
            full_path: format!("{}{name}/", self.full_path),
            ..self.clone()
        })
    }

    /// The whole path from what the user opened to the top level. It ends in a slash, or is empty.
    pub fn full_path(&self) -> &str {
        &self.full_path
    }

    pub fn disk(&self) -> &DiskView {
        &self.disk
    }

    pub fn top_level(&self) -> Arc<Listing> {
        self.listing(&self.root)
    }

    /// A folder on disk is listed only when a name leads into it.
    fn listing(&self, folder: &str) -> Arc<Listing> {
        if let Some(known) = locked(&self.shared.listings).get(folder) {
            return known.clone();
        }
        let listing = match &self.shared.store {
            Store::Zip(archive) => archive.listing(folder),
            Store::Memory { listings, .. } => listings.get(folder).cloned().unwrap_or_default(),
            Store::Folder(_) => match self.disk_path(folder) {
                Some(real_path) => self.disk.listing(real_path),
                None => Arc::default(),
            },
        };
        locked(&self.shared.listings).insert(folder.to_owned(), listing.clone());
        listing
    }

    /// Where a path in the store is on disk, unless a link takes it outside.
    fn disk_path(&self, path: &str) -> Option<PathBuf> {
        let Store::Folder(folder) = &self.shared.store else {
            return None;
        };
        let mut joined = folder.clone();
        joined.extend(path.split_terminator('/'));
        joined
            .canonicalize()
            .ok()
            .filter(|real_path| real_path.starts_with(folder))
    }

    /// The path in the store of a name that may have other slashes or another letter case.
    /// Each step of the search is noted among the used files.
    fn find(&self, name: &str) -> Result<String> {
        let parts = split_path(name).ok_or(PackageError::OutsidePackage)?;
        limits::within(parts.len(), limits::PATH_DEPTH, "limit-path-depth")?;
        let mut path = self.root.clone();
        for (depth, part) in parts.iter().enumerate() {
            let is_last = depth + 1 == parts.len();
            let kind = if is_last {
                EntryKind::File
            } else {
                EntryKind::Folder
            };
            let listing = self.listing(&path);
            if let Some(folder) = &listing.disk_path {
                self.disk.used.add_name(folder, part);
            }
            path += listing.find(part, kind).ok_or(PackageError::NotFound)?;
            if is_last {
                return Ok(path);
            }
            path.push('/');
        }
        Err(PackageError::NotFound)
    }

    /// The package's own spelling of a name that may have other slashes or another letter case.
    pub fn resolve(&self, name: &str) -> Option<String> {
        let mut path = self.find(name).ok()?;
        Some(path.split_off(self.root.len()))
    }

    /// Where a file of a folder is on disk, with links resolved.
    pub fn real_path(&self, name: &str) -> Option<PathBuf> {
        self.disk_path(&self.find(name).ok()?)
    }

    /// Whether there is a file of that name. An empty one counts as none.
    pub fn has(&self, name: &str) -> bool {
        match self.find(name) {
            Ok(path) => self.size(&path).is_ok_and(|size| size > 0),
            Err(_) => false,
        }
    }

    /// Notes that a file with that content would be taken if it appeared at the top level.
    pub fn want(&self, content: Content, with_stem_of: Option<&str>) {
        if let Some(folder) = &self.top_level().disk_path {
            let used = &self.disk.used;
            for accepted in content.with_fallback() {
                used.add_wanted(folder, accepted, with_stem_of.map(stem));
            }
        }
    }

    /// The size in bytes that a file claims to have.
    fn size(&self, path: &str) -> Result<u64> {
        match &self.shared.store {
            Store::Zip(archive) => archive.size(path),
            Store::Memory { files, .. } => Ok(files[path].len() as u64),
            Store::Folder(_) => Ok(self.plain_disk_file(path)?.size),
        }
    }

    fn plain_disk_file(&self, path: &str) -> Result<DiskFile> {
        let real_path = self.disk_path(path).ok_or(PackageError::OutsidePackage)?;
        let metadata = real_path.metadata()?;
        // Opening a pipe or a device could block for ever.
        if !metadata.is_file() {
            return Err(PackageError::NotFound);
        }
        Ok(DiskFile {
            real_path,
            size: metadata.len(),
        })
    }

    /// Adds a file to the used files and counts it against the package's limit, once. Claiming
    /// files in a fixed order, before threads read them, makes the same ones fall past the limit.
    pub fn claim(&self, name: &str) -> Result<u64> {
        let path = self.find(name)?;
        let mut claims = locked(&self.shared.claims);
        claims
            .entry(path)
            .or_insert_with_key(|path| self.first_claim(path))
            .clone()
    }

    fn first_claim(&self, path: &str) -> Result<u64> {
        if let Some(real_path) = self.disk_path(path) {
            self.disk.used.add_file(&real_path);
        }
        let size = self.size(path)?;
        limits::within(size as usize, limits::FILE_BYTES, "limit-bytes")?;
        self.read_budget.spend(size as usize)?;
        Ok(size)
    }

    /// Reads up to `max_bytes` from the start of the file at a path in the store.
    fn read_start(&self, path: &str, max_bytes: u64, expected_bytes: u64) -> Result<Vec<u8>> {
        let read = |reader: &mut dyn Read| Ok(read_at_most(reader, max_bytes, expected_bytes)?);
        match &self.shared.store {
            Store::Zip(archive) => archive.with_reader(path, read),
            Store::Memory { files, .. } => read(&mut files[path].as_slice()),
            Store::Folder(_) => {
                let real_path = self.plain_disk_file(path)?.real_path;
                let outcome = match File::open(&real_path) {
                    Ok(mut file) => read(&mut file),
                    Err(error) => Err(error.into()),
                };
                if outcome.is_err() {
                    self.disk.used.add_unreadable(&real_path);
                }
                outcome
            }
        }
    }

    /// The whole file, unless it has more than `max_bytes`.
    pub fn read_within(&self, name: &str, max_bytes: usize) -> Result<Vec<u8>> {
        let size = self.claim(name)?;
        limits::within(size as usize, max_bytes, "limit-bytes")?;
        // One byte more than it claims shows a zip that lies, or a file that is being written.
        let bytes = self.read_start(&self.find(name)?, size + 1, size)?;
        if bytes.len() as u64 > size {
            return Err(PackageError::Damaged);
        }
        Ok(bytes)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.read_within(name, limits::FILE_BYTES)
    }

    /// What the file with that index in [`Self::top_level`] holds. This does not count as using it.
    pub fn content(&self, index: usize) -> Result<Content> {
        /// What it costs to start on a file whose first block has to be unpacked whole.
        const SLOW_START_BYTES: usize = 256 << 10;
        let listing = self.top_level();
        if let Some(known) = listing.content(index).get() {
            return Ok(*known);
        }
        let path = format!("{}{}", self.root, listing.files()[index]);
        let content = Content::detect(|length| {
            if let Store::Zip(archive) = &self.shared.store
                && archive.is_slow_to_start(&path)
            {
                self.search_budget.spend(SLOW_START_BYTES)?;
            }
            self.search_budget
                .spend(length.min(self.size(&path)? as usize))?;
            self.read_start(&path, length as u64, 0)
        })?;
        Ok(*listing.content(index).get_or_init(|| content))
    }
}

struct DiskFile {
    real_path: PathBuf,
    size: u64,
}
