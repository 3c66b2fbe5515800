//! Reads and writes the preferences' file.
//!
//! Other windows and other versions of the program share it. So a save reads it afresh, and
//! changes only what this window changed.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::json::{Choices, Object, read_recent, write_recent, write_version};
use crate::session::{MAX_RECENT, RecentChart};
use crate::{Result, output};

const FILE_NAME: &str = "preferences.json";
/// A file that is not a JSON object is kept under this name when a new one replaces it.
const DAMAGED_FILE_NAME: &str = "preferences.damaged.json";
const LOCK_FILE_NAME: &str = "preferences.lock";

#[derive(Debug, Default)]
pub struct Preferences {
    pub choices: Choices,
    /// The latest first.
    pub recent: Vec<RecentChart>,
    /// `None` where the platform has no config folder.
    folder: Option<PathBuf>,
    /// The choices as they were at the last load or successful save.
    saved: Choices,
    /// The choices at the last try to save, so that a failure is not repeated at every frame.
    tried: Choices,
    /// The charts that this window has opened or left since that try, with the latest first.
    newly_used: Vec<RecentChart>,
}

impl Preferences {
    pub fn load() -> Self {
        match dirs::config_dir() {
            Some(config) => Self::load_from(&config.join("phiscope")),
            None => Self::default(),
        }
    }

    fn load_from(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(FILE_NAME)).unwrap_or_default();
        let stored = Value::Object(parse(&bytes).unwrap_or_default());
        let choices = Choices::read(&stored);
        Self {
            recent: read_recent(&stored),
            folder: Some(folder.to_owned()),
            saved: choices.clone(),
            tried: choices.clone(),
            choices,
            newly_used: Vec::new(),
        }
    }

    pub fn remember(&mut self, chart: RecentChart) {
        chart.clone().put_first(&mut self.newly_used);
        chart.put_first(&mut self.recent);
    }

    pub fn has_changed(&self) -> bool {
        self.choices != self.tried || !self.newly_used.is_empty()
    }

    pub fn save_if_changed(&mut self) -> Result<()> {
        if !self.has_changed() {
            return Ok(());
        }
        self.tried = self.choices.clone();
        let mut recent = std::mem::take(&mut self.newly_used);
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        fs::create_dir_all(folder).map_err(|error| output::cannot_write(folder, error))?;
        let _lock = lock(folder);
        let mut stored = read_for_saving(folder)?;

        let stored_recent = read_recent(&Value::Object(stored.clone()));
        for chart in stored_recent.iter().chain(&self.recent) {
            let is_listed = recent.iter().any(|known| known.path == chart.path);
            if recent.len() < MAX_RECENT && !is_listed {
                recent.push(chart.clone());
            }
        }
        write_recent(&mut stored, &recent);
        self.recent = recent;
        write_version(&mut stored);
        write_changes(&mut stored, &self.saved.to_json(), &self.choices.to_json());

        let text = format!("{:#}\n", Value::Object(stored));
        output::write_bytes(&folder.join(FILE_NAME), text.as_bytes())?;
        self.saved = self.choices.clone();
        Ok(())
    }
}

/// Writes the values of `current` that differ from `saved`, and those that `stored` lacks.
fn write_changes(stored: &mut Object, saved: &Value, current: &Value) {
    for (key, value) in current.as_object().into_iter().flatten() {
        match stored.get_mut(key) {
            Some(Value::Object(inner)) if value.is_object() => {
                write_changes(inner, &saved[key], value);
            }
            Some(_) if *value == saved[key] => {}
            _ => {
                stored.insert(key.clone(), value.clone());
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Option<Object> {
    serde_json::from_str(&crate::format::decode(bytes)).ok()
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
    use crate::app::preferences::WindowSize;
    use crate::audio::Volumes;
    use crate::output::Encoder;
    use crate::report::Language;
    use crate::session::{Aspects, ExportChoices, Folds, PanelLayout, Preset, Settings, SidePanel};
    use crate::time::MusicTime;
    use serde_json::json;

    fn chart(path: &str, seconds: f64) -> RecentChart {
        RecentChart {
            path: path.into(),
            chart: Some("in.json".to_owned()),
            title: Some(format!("曲 {path}")),
            position: MusicTime(seconds),
            aspects: Some(Aspects {
                rpe: None,
                phira: Some(2.0),
            }),
        }
    }

    fn path_alone(path: &str) -> RecentChart {
        RecentChart {
            path: path.into(),
            ..RecentChart::default()
        }
    }

    fn stored_in(folder: &Path) -> Value {
        serde_json::from_slice(&fs::read(folder.join(FILE_NAME)).unwrap()).unwrap()
    }

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), text).unwrap();
        folder
    }

    fn loaded(text: &str) -> Preferences {
        Preferences::load_from(folder_with(text).path())
    }

    #[test]
    fn version_1_reads_whole_and_a_save_keeps_its_keys_as_they_were() {
        let folder = folder_with(
            r#"{"version": 1, "volumes": {"music": 0.5, "hits": 0.25}, "muted": true,
                "latency_ms": 180, "recent": ["/a/谱面.pez", "/b"]}"#,
        );
        let mut read = Preferences::load_from(folder.path());
        let settings = Settings {
            volumes: Volumes {
                music: 0.5,
                hits: 0.25,
            },
            muted: true,
            latency_ms: 180,
        };
        assert_eq!(
            read.choices,
            Choices {
                settings,
                ..Choices::default()
            }
        );
        assert_eq!(read.recent, ["/a/谱面.pez", "/b"].map(path_alone));

        read.remember(chart("/b", 3.0));
        read.save_if_changed().unwrap();
        let stored = stored_in(folder.path());
        assert_eq!(stored["version"], 2);
        assert_eq!(stored["volumes"], json!({"music": 0.5, "hits": 0.25}));
        assert_eq!(stored["muted"], true);
        assert_eq!(stored["latency_ms"], 180);
        assert_eq!(stored["recent"], json!(["/b", "/a/谱面.pez"]));
    }

    #[test]
    fn all_that_is_saved_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Preferences::load_from(folder.path());
        window.choices = Choices {
            settings: Settings::default(),
            language: Some(Language::Chinese),
            skin: Some("/skins/a.zip".into()),
            window: WindowSize {
                restored: Some([1000, 600]),
                is_maximized: true,
            },
            panels: PanelLayout {
                side_panel: Some(SidePanel::Findings),
                side_width: 410.0,
                shows_legend: false,
                folds: Folds {
                    timeline: true,
                    lanes: [false, true, false],
                },
            },
            export: ExportChoices {
                video: Preset::ChatGif.video(Encoder::Nvenc),
                fills_frame: false,
                volumes: Volumes {
                    music: 0.3,
                    hits: 0.0,
                },
                folder: Some("/clips".into()),
            },
        };
        window.remember(chart("/a", 81.25));
        window.save_if_changed().unwrap();
        let next = Preferences::load_from(folder.path());
        assert_eq!(next.choices, window.choices);
        assert_eq!(next.recent, [chart("/a", 81.25)]);

        window.choices = Choices::default();
        window.save_if_changed().unwrap();
        assert_eq!(
            Preferences::load_from(folder.path()).choices,
            Choices::default()
        );
    }

    #[test]
    fn wild_values_of_version_2_take_their_defaults_or_are_clamped() {
        let read = loaded(
            r#"{"language": "tlh", "skin": 3, "window": {"size": [-1, "tall"], "maximized": 1},
                "panels": {"side": [], "side_width": 1e300, "legend": "no"}, "recent": ["/a", "/b"],
                "export": {"format": "avi", "size": [0, 9], "fps": 0, "quality": 99, "encoder": 1,
                           "fills_frame": 0, "volumes": 2, "folder": []},
                "charts": {"/a": {"title": 1, "position": -9, "aspects": {"rpe": 0, "phira": "x"}},
                           "/b": 7}}"#,
        );
        let mut expected = Choices::default();
        expected.panels.side_width = 640.0;
        assert_eq!(read.choices, expected);
        let first = RecentChart {
            aspects: Some(Aspects::default()),
            ..path_alone("/a")
        };
        assert_eq!(read.recent, [first, path_alone("/b")]);
    }

    #[test]
    fn a_bad_value_keeps_the_rest_and_wild_values_are_clamped() {
        let read = loaded(
            r#"{"version": "one", "volumes": {"music": "loud", "hits": 90}, "muted": 3,
                "latency_ms": 99999, "recent": ["/a", null, "/b"]}"#,
        );
        assert_eq!(
            read.choices.settings.volumes.music,
            Volumes::default().music
        );
        assert_eq!(read.choices.settings.volumes.hits, 1.0);
        assert!(!read.choices.settings.muted);
        assert_eq!(read.choices.settings.latency_ms, 600);
        assert_eq!(read.recent, ["/a", "/b"].map(path_alone));
        assert!(
            loaded(r#"{"volumes": 3, "recent": 3, "muted": true}"#)
                .choices
                .settings
                .muted
        );
    }

    #[test]
    fn a_damaged_file_gives_the_defaults_and_is_kept_aside() {
        for damaged in ["{\"muted\": tr", "\0\u{1}", "[]"] {
            let folder = folder_with(damaged);
            let mut window = Preferences::load_from(folder.path());
            assert_eq!(window.choices.settings, Settings::default());
            window.choices.settings.muted = true;
            window.save_if_changed().unwrap();
            assert!(Preferences::load_from(folder.path()).choices.settings.muted);
            let kept = fs::read_to_string(folder.path().join(DAMAGED_FILE_NAME));
            assert_eq!(kept.unwrap(), damaged);
        }
    }

    #[test]
    fn unknown_keys_survive_a_save() {
        let folder = folder_with(r#"{"version": 7, "theme": [1], "volumes": {"clicks": 0.1}}"#);
        let mut window = Preferences::load_from(folder.path());
        window.choices.settings.volumes.music = 0.3;
        window.save_if_changed().unwrap();
        let stored = stored_in(folder.path());
        assert_eq!(stored["version"], 7);
        assert_eq!(stored["theme"], json!([1]));
        assert_eq!(stored["volumes"]["clicks"], 0.1);
        assert_eq!(stored["volumes"]["music"], 0.3);
    }

    #[test]
    fn two_windows_keep_each_others_settings_and_recent_charts() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Preferences::load_from(folder.path());
        let mut second = Preferences::load_from(folder.path());
        first.remember(chart("/a", 1.0));
        first.choices.language = Some(Language::Chinese);
        first.choices.settings.volumes.music = 0.25;
        first.save_if_changed().unwrap();
        second.remember(chart("/b", 2.0));
        second.remember(chart("/a", 5.0));
        second.choices.panels.side_width = 500.0;
        second.choices.settings.volumes.hits = 0.125;
        second.choices.settings.latency_ms = 200;
        second.save_if_changed().unwrap();
        first.remember(chart("/c", 0.0));
        first.remember(chart("/c", 3.0));
        first.choices.panels.shows_legend = false;
        first.choices.settings.muted = true;
        first.save_if_changed().unwrap();

        let third = Preferences::load_from(folder.path());
        assert_eq!(
            third.recent,
            [chart("/c", 3.0), chart("/a", 5.0), chart("/b", 2.0)]
        );
        assert_eq!(third.choices.language, Some(Language::Chinese));
        assert_eq!(third.choices.panels.side_width, 500.0);
        assert!(!third.choices.panels.shows_legend);
        assert_eq!(
            [
                third.choices.settings.volumes.music,
                third.choices.settings.volumes.hits
            ],
            [0.25, 0.125]
        );
        assert_eq!(third.choices.settings.latency_ms, 200);
        assert!(third.choices.settings.muted);
    }

    #[test]
    fn a_failed_save_is_told_once_and_its_change_goes_with_the_next() {
        let folder = folder_with(r#"{"muted": false}"#);
        let path = folder.path().join(FILE_NAME);
        let mut window = Preferences::load_from(folder.path());
        fs::remove_file(&path).unwrap();
        fs::create_dir(&path).unwrap();
        window.choices.settings.muted = true;
        assert!(window.save_if_changed().is_err());
        assert!(window.save_if_changed().is_ok());

        fs::remove_dir(&path).unwrap();
        fs::write(&path, r#"{"muted": false}"#).unwrap();
        window.choices.settings.latency_ms = 50;
        window.save_if_changed().unwrap();
        assert!(Preferences::load_from(folder.path()).choices.settings.muted);
    }
}
