//! Other versions of a package's chart, such as RPE's autosaves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::content_key;
use super::error::Result;
use super::files::{Content, DiskView};
use super::opened::{Package, Source};
use crate::paths::folder_of;

impl Package {
    /// Opens another version of this chart. An autosave beside it has no files of its own, so it
    /// plays with this package's.
    pub fn open_version(&self, source: &Source, disk: &DiskView) -> Result<Self> {
        let Some(path) = source
            .path
            .as_ref()
            .filter(|path| self.has_autosave_at(path))
        else {
            return Self::open_under(source, self.chart.rules, disk);
        };
        let read = |bytes| self.read_again(Arc::new(bytes), self.chart.rules, self.info.phira);
        let outcome = disk.read_file(path).and_then(read);
        let mut version = outcome.map_err(|cause| cause.in_file(path.display()))?;
        version.source = source.clone();
        version.chart_name = file_name(path);
        Ok(version)
    }

    /// RPE's autosaves in the chart's folder as it is now, the latest first. A zip has none.
    pub fn autosaves(&self) -> Vec<PathBuf> {
        let entries = self
            .chart_folder()
            .and_then(|folder| folder.read_dir().ok());
        let mut found = Vec::new();
        for entry in entries.into_iter().flatten().flatten() {
            let path = entry.path();
            let is_json = path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("json"));
            if is_json
                && is_autosave(&path)
                && file_name(&path) != self.chart_name
                && let Ok(metadata) = entry.metadata()
                && metadata.is_file()
            {
                found.push((metadata.modified().ok(), path));
            }
        }
        found.sort();
        found.into_iter().rev().map(|(_, path)| path).collect()
    }

    /// Whether that is an autosave in the same folder as this package's chart.
    pub fn has_autosave_at(&self, path: &Path) -> bool {
        let Some(own_folder) = self.chart_folder() else {
            return false;
        };
        is_autosave(path)
            && path.is_file()
            && folder_of(path)
                .canonicalize()
                .is_ok_and(|folder| folder == own_folder)
    }

    fn chart_folder(&self) -> Option<PathBuf> {
        let chart_path = self.files.real_path(&self.chart_name)?;
        folder_of(&chart_path).canonicalize().ok()
    }

    /// A number that changes when the file's content does. Returns `None` if it cannot be read.
    pub fn digest_of(&self, name: &str) -> Option<u64> {
        /// A larger file is a video, and is known by its size alone.
        const MAX_READ_BYTES: u64 = 64 << 20;
        let size = self.files.claim(name).ok()?;
        if size > MAX_READ_BYTES {
            return Some(size);
        }
        Some(content_key(&self.files.read(name).ok()?))
    }
}

/// Whether RPE would give an autosave that name.
pub fn is_autosave(path: &Path) -> bool {
    Content::Chart.is_editor_by_product(&file_name(path))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
