//! What is remembered between runs: one small JSON file in the platform's config folder.
//!
//! Other windows and other versions of the program share the file. So a save reads it afresh, and
//! changes only what this window changed.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::session::Settings;
use crate::{Result, output};

const MAX_RECENT: usize = 10;
/// The version of the file's format.
const VERSION: u32 = 1;

const FILE_NAME: &str = "preferences.json";
/// A file that is not a JSON object is kept under this name when a new one replaces it.
const DAMAGED_FILE_NAME: &str = "preferences.damaged.json";
const LOCK_FILE_NAME: &str = "preferences.lock";

type Object = Map<String, Value>;

#[derive(Debug, Default)]
pub struct Preferences {
    pub settings: Settings,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// `None` where the platform has no config folder.
    folder: Option<PathBuf>,
    /// The settings as they were at the last load or successful save.
    saved: Settings,
    /// The settings at the last try to save, so that a failure is not repeated at every frame.
    tried: Settings,
    /// How many at the head of `recent` were opened since that try.
    newly_opened: usize,
}

impl Preferences {
    pub fn load() -> Self {
        match dirs::config_dir() {
            Some(config) => Self::load_from(&config.join("phiscope")),
            None => Self::default(),
        }
    }

    /// Each value that is missing or of the wrong type takes its default.
    fn load_from(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(FILE_NAME)).unwrap_or_default();
        let stored = Value::Object(parse(&bytes).unwrap_or_default());
        let mut settings = Settings::default();
        if let Some(music) = stored["volumes"]["music"].as_f64() {
            settings.volumes.music = music as f32;
        }
        if let Some(hits) = stored["volumes"]["hits"].as_f64() {
            settings.volumes.hits = hits as f32;
        }
        if let Some(muted) = stored["muted"].as_bool() {
            settings.muted = muted;
        }
        if let Some(latency) = stored["latency_ms"].as_f64() {
            settings.latency_ms = latency.round() as i32;
        }
        let settings = settings.clamped();
        Self {
            settings,
            recent: recent_in(&stored["recent"]),
            folder: Some(folder.to_owned()),
            saved: settings,
            tried: settings,
            newly_opened: 0,
        }
    }

    pub fn remember(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else {
            return;
        };
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_none() {
            return;
        }
        if !self.recent[..self.newly_opened].contains(&path) {
            self.newly_opened = (self.newly_opened + 1).min(MAX_RECENT);
        }
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    pub fn has_changed(&self) -> bool {
        self.settings != self.tried || self.newly_opened > 0
    }

    pub fn save_if_changed(&mut self) -> Result<()> {
        if !self.has_changed() {
            return Ok(());
        }
        self.tried = self.settings;
        let newly_opened = std::mem::take(&mut self.newly_opened);
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        fs::create_dir_all(folder).map_err(|error| output::cannot_write(folder, error))?;
        let _lock = lock(folder);
        let mut stored = read_for_saving(folder)?;

        let mut recent = self.recent[..newly_opened].to_vec();
        let stored_recent = stored.get("recent").map(recent_in).unwrap_or_default();
        for path in stored_recent.iter().chain(&self.recent) {
            if recent.len() < MAX_RECENT && !recent.contains(path) {
                recent.push(path.clone());
            }
        }
        stored.insert("recent".to_owned(), json!(recent));
        self.recent = recent;
        self.write_settings(&mut stored);

        let text = format!("{:#}\n", Value::Object(stored));
        output::write_bytes(&folder.join(FILE_NAME), text.as_bytes())?;
        self.saved = self.settings;
        Ok(())
    }

    /// Writes the settings that this window changed, and those that `stored` lacks.
    fn write_settings(&self, stored: &mut Object) {
        let saved = &self.saved;
        update(stored, "version", VERSION, VERSION);
        update(stored, "muted", saved.muted, self.settings.muted);
        update(
            stored,
            "latency_ms",
            saved.latency_ms,
            self.settings.latency_ms,
        );
        let mut volumes = match stored.remove("volumes") {
            Some(Value::Object(volumes)) => volumes,
            _ => Object::new(),
        };
        update(
            &mut volumes,
            "music",
            widen(saved.volumes.music),
            widen(self.settings.volumes.music),
        );
        update(
            &mut volumes,
            "hits",
            widen(saved.volumes.hits),
            widen(self.settings.volumes.hits),
        );
        stored.insert("volumes".to_owned(), Value::Object(volumes));
    }
}

fn update<T: PartialEq + Into<Value>>(object: &mut Object, key: &str, saved: T, current: T) {
    if current != saved || !object.contains_key(key) {
        object.insert(key.to_owned(), current.into());
    }
}

/// Rounds, so that 0.6 is not written as 0.6000000238418579.
fn widen(volume: f32) -> f64 {
    (f64::from(volume) * 1e6).round() / 1e6
}

fn parse(bytes: &[u8]) -> Option<Object> {
    serde_json::from_str(&crate::format::decode(bytes)).ok()
}

fn recent_in(list: &Value) -> Vec<PathBuf> {
    let items = list.as_array().into_iter().flatten();
    let paths = items.filter_map(Value::as_str).map(PathBuf::from);
    paths.take(MAX_RECENT).collect()
}

/// A file that is there but cannot be read is an error, since writing would lose what it holds.
fn read_for_saving(folder: &Path) -> Result<Object> {
    let path = folder.join(FILE_NAME);
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Object::new()),
        Err(error) => return Err(output::cannot_write(&path, error)),
    };
    if let Some(stored) = parse(&bytes) {
        return Ok(stored);
    }
    output::write_bytes(&folder.join(DAMAGED_FILE_NAME), &bytes)?;
    Ok(Object::new())
}

/// Keeps other windows from saving until the file is dropped. Without a lock the save goes ahead,
/// since neither a stuck window nor a file system with no locks may freeze this one.
fn lock(folder: &Path) -> Option<File> {
    const MAX_TRIES: u32 = 400;
    const PAUSE: Duration = Duration::from_millis(5);
    let file = File::create(folder.join(LOCK_FILE_NAME)).ok()?;
    for _ in 0..MAX_TRIES {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(_)) => return None,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::Volumes;

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), text).unwrap();
        folder
    }

    fn loaded(text: &str) -> Preferences {
        Preferences::load_from(folder_with(text).path())
    }

    #[test]
    fn version_1_reads_whole() {
        let read = loaded(
            r#"{"version": 1, "volumes": {"music": 0.5, "hits": 0.25}, "muted": true,
                "latency_ms": 180, "recent": ["/a/谱面.pez"]}"#,
        );
        assert_eq!(
            [read.settings.volumes.music, read.settings.volumes.hits],
            [0.5, 0.25]
        );
        assert!(read.settings.muted);
        assert_eq!(read.settings.latency_ms, 180);
        assert_eq!(read.recent, [PathBuf::from("/a/谱面.pez")]);
    }

    #[test]
    fn a_bad_value_keeps_the_rest_and_wild_values_are_clamped() {
        let read = loaded(
            r#"{"version": "one", "volumes": {"music": "loud", "hits": 90}, "muted": 3,
                "latency_ms": 99999, "recent": ["/a", null, "/b"]}"#,
        );
        assert_eq!(read.settings.volumes.music, Volumes::default().music);
        assert_eq!(read.settings.volumes.hits, 1.0);
        assert!(!read.settings.muted);
        assert_eq!(read.settings.latency_ms, 600);
        assert_eq!(read.recent, ["/a", "/b"].map(PathBuf::from));
        assert!(
            loaded(r#"{"volumes": 3, "recent": 3, "muted": true}"#)
                .settings
                .muted
        );
    }

    #[test]
    fn a_damaged_file_gives_the_defaults_and_is_kept_aside() {
        for damaged in ["{\"muted\": tr", "\0\u{1}", "[]"] {
            let folder = folder_with(damaged);
            let mut window = Preferences::load_from(folder.path());
            assert_eq!(window.settings, Settings::default());
            window.settings.muted = true;
            window.save_if_changed().unwrap();
            assert!(Preferences::load_from(folder.path()).settings.muted);
            let kept = fs::read_to_string(folder.path().join(DAMAGED_FILE_NAME));
            assert_eq!(kept.unwrap(), damaged);
        }
    }

    #[test]
    fn unknown_keys_survive_a_save() {
        let folder = folder_with(r#"{"version": 7, "theme": [1], "volumes": {"clicks": 0.1}}"#);
        let mut window = Preferences::load_from(folder.path());
        window.settings.volumes.music = 0.3;
        window.save_if_changed().unwrap();
        let stored = parse(&fs::read(folder.path().join(FILE_NAME)).unwrap()).unwrap();
        assert_eq!(stored["version"], 7);
        assert_eq!(stored["theme"], json!([1]));
        assert_eq!(stored["volumes"]["clicks"], 0.1);
        assert_eq!(stored["volumes"]["music"], 0.3);
    }

    #[test]
    fn two_windows_keep_each_others_settings_and_recent_charts() {
        let folder = tempfile::tempdir().unwrap();
        let [a, b, c] = ["a", "b", "c"].map(|name| folder.path().join(name));
        let mut first = Preferences::load_from(folder.path());
        let mut second = Preferences::load_from(folder.path());
        first.remember(&a);
        first.settings.volumes.music = 0.25;
        first.save_if_changed().unwrap();
        second.remember(&b);
        second.settings.volumes.hits = 0.125;
        second.settings.latency_ms = 200;
        second.save_if_changed().unwrap();
        first.remember(&c);
        first.remember(&c);
        first.settings.muted = true;
        first.save_if_changed().unwrap();

        let third = Preferences::load_from(folder.path());
        assert_eq!(third.recent, [c, b, a]);
        assert_eq!(
            [third.settings.volumes.music, third.settings.volumes.hits],
            [0.25, 0.125]
        );
        assert_eq!(third.settings.latency_ms, 200);
        assert!(third.settings.muted);
    }

    #[test]
    fn a_failed_save_is_told_once_and_its_change_goes_with_the_next() {
        let folder = folder_with(r#"{"muted": false}"#);
        let path = folder.path().join(FILE_NAME);
        let mut window = Preferences::load_from(folder.path());
        fs::remove_file(&path).unwrap();
        fs::create_dir(&path).unwrap();
        window.settings.muted = true;
        assert!(window.save_if_changed().is_err());
        assert!(window.save_if_changed().is_ok());

        fs::remove_dir(&path).unwrap();
        fs::write(&path, r#"{"muted": false}"#).unwrap();
        window.settings.latency_ms = 50;
        window.save_if_changed().unwrap();
        assert!(Preferences::load_from(folder.path()).settings.muted);
    }
}
