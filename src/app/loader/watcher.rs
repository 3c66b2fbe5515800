//! Reports changes in some folders.
//!
//! It watches folders and not files, since many editors save by writing another file and renaming
//! it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

#[derive(Debug)]
pub enum Change {
    Written(PathBuf),
    /// A file or a folder was made, removed or renamed.
    Replaced(PathBuf),
    /// The system has dropped some events.
    Unknown,
}

pub struct Watcher {
    /// `None` if the system has no watchers left. The reload key still works then.
    system_watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    /// `report` is called on another thread.
    pub fn new(report: impl Fn(Change) + Send + 'static) -> Self {
        let created = notify::recommended_watcher(move |event| match event {
            Ok(event) => changes_in(event).into_iter().for_each(&report),
            Err(error) => log::warn!("watching files failed: {error}"),
        });
        if let Err(error) = &created {
            log::warn!("saves will not be noticed: {error}");
        }
        Self {
            system_watcher: created.ok(),
            folders: BTreeSet::new(),
        }
    }

    /// Watches those folders from now on, and no others.
    pub fn follow(&mut self, wanted: BTreeSet<PathBuf>) {
        self.stop_watching(|folder| !wanted.contains(folder));
        let Some(system_watcher) = &mut self.system_watcher else {
            return;
        };
        for folder in wanted {
            if self.folders.contains(&folder) {
                continue;
            }
            match system_watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => drop(self.folders.insert(folder)),
                Err(error) => log::info!("{folder:?} is not watched: {error}"),
            }
        }
    }

    /// Whether a watched folder is at or under `path`.
    pub fn covers(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| folder.starts_with(path))
    }

    /// A watch dies with its folder, or goes along when that is renamed. After this, the next
    /// [`Self::follow`] watches whatever is at or under `path` by then.
    pub fn forget(&mut self, path: &Path) {
        self.stop_watching(|folder| folder.starts_with(path));
    }

    pub fn forget_all(&mut self) {
        self.stop_watching(|_| true);
    }

    fn stop_watching(&mut self, is_unwanted: impl Fn(&PathBuf) -> bool) {
        for folder in self.folders.extract_if(.., is_unwanted) {
            if let Some(system_watcher) = &mut self.system_watcher {
                // This fails if the folder is gone, which has ended its watch anyway.
                system_watcher.unwatch(&folder).ok();
            }
        }
    }
}

fn changes_in(event: notify::Event) -> Vec<Change> {
    if event.need_rescan() {
        return vec![Change::Unknown];
    }
    let mut changes = Vec::new();
    for path in event.paths {
        match event.kind {
            EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Name(_)) => {
                changes.push(Change::Replaced(path));
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                changes.push(Change::Written(path))
            }
            // Our own reading makes these.
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)) => {}
            // Windows says that a folder was modified whenever any file in it is.
            _ if path.is_dir() => {}
            _ => changes.push(Change::Written(path)),
        }
    }
    changes
}
