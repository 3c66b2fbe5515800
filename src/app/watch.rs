//! Notices when a chart or one of its files is saved.
//!
//! It watches folders, not files: many editors save by writing another file and renaming it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::package::{Package, Source};
use crate::threads::locked;

#[derive(Default)]
struct Subject {
    /// With links resolved.
    path: PathBuf,
    is_folder: bool,
    package: Weak<Package>,
}

impl Subject {
    /// The folder may be Downloads, and RPE drops its autosaves there too.
    fn depends_on(&self, changed: &Path) -> bool {
        let name = changed.file_name().unwrap_or_default();
        match self.package.upgrade() {
            _ if Some(name) == self.path.file_name() => true,
            _ if self.is_folder && !changed.starts_with(&self.path) => false,
            Some(package) => package
                .files
                .disk()
                .used
                .is_affected_by(changed)
                .unwrap_or(false),
            None => self.is_folder,
        }
    }
}

pub struct Watch {
    /// `None` if the system has no watches left. The reload key still works.
    watcher: Option<RecommendedWatcher>,
    folders: Vec<PathBuf>,
    subject: Arc<Mutex<Subject>>,
}

impl Watch {
    pub fn new(on_change: impl Fn() + Send + 'static) -> Self {
        let subject = Arc::<Mutex<Subject>>::default();
        let shared = subject.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Our own reading also makes events.
            let is_write = match event.kind {
                EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
                EventKind::Modify(ModifyKind::Metadata(_)) => false,
                _ => true,
            };
            if event.need_rescan()
                || (is_write
                    && event
                        .paths
                        .iter()
                        .any(|path| locked(&shared).depends_on(path)))
            {
                on_change();
            }
        });
        Self {
            watcher: watcher.ok(),
            folders: Vec::new(),
            subject,
        }
    }

    /// `package` is `None` before the source has been read.
    pub fn follow(&mut self, source: &Source, package: Option<&Arc<Package>>) {
        let path = source.path.as_ref().and_then(|path| {
            path.canonicalize()
                .or_else(|_| std::path::absolute(path))
                .ok()
        });
        let mut folders = package.map_or(Vec::new(), |package| {
            Vec::from_iter(package.files.disk().used.folders())
        });
        // The folder above tells when a whole package is replaced.
        folders.extend(
            path.iter()
                .flat_map(|path| path.ancestors().take(2))
                .filter(|path| path.is_dir())
                .map(Path::to_owned),
        );
        folders.sort();
        folders.dedup();
        let (path, package) = (
            path.unwrap_or_default(),
            package.map(Arc::downgrade).unwrap_or_default(),
        );
        *locked(&self.subject) = Subject {
            is_folder: path.is_dir(),
            path,
            package,
        };

        let Some(watcher) = &mut self.watcher else {
            return;
        };
        // A watch dies with its folder, so each is asked for again. On Linux that leaves no gap in a live one.
        let is_kept = |old: &PathBuf| cfg!(target_os = "linux") && folders.contains(old);
        self.folders
            .iter()
            .filter(|old| !is_kept(old))
            .for_each(|old| drop(watcher.unwatch(old)));
        folders.retain(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok());
        self.folders = folders;
    }
}
