//! What is remembered between runs: one small JSON file in the platform's config folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::audio::Volumes;
use crate::{Result, output};

pub const LATENCIES_MS: std::ops::RangeInclusive<i32> = -200..=600;
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Of this file's format.
    version: u32,
    pub volumes: Volumes,
    pub muted: bool,
    pub latency_ms: i32,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// As last read or written.
    #[serde(skip)]
    saved: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 1,
            volumes: Volumes::default(),
            muted: false,
            latency_ms: 0,
            recent: Vec::new(),
            saved: String::new(),
        }
    }
}

fn folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("phiscope"))
}

const FILE_NAME: &str = "preferences.json";

impl Preferences {
    pub fn load() -> Self {
        Self::parse(
            &folder()
                .and_then(|folder| std::fs::read(folder.join(FILE_NAME)).ok())
                .unwrap_or_default(),
        )
    }

    /// A missing or damaged file gives the defaults.
    fn parse(bytes: &[u8]) -> Self {
        let mut preferences: Self =
            serde_json::from_str(&crate::format::decode(bytes)).unwrap_or_default();
        for volume in [
            &mut preferences.volumes.music,
            &mut preferences.volumes.hits,
        ] {
            *volume = volume.clamp(0.0, 1.0);
        }
        preferences.latency_ms = preferences
            .latency_ms
            .clamp(*LATENCIES_MS.start(), *LATENCIES_MS.end());
        preferences.recent.truncate(MOST_RECENT);
        Self {
            saved: preferences.text(),
            ..preferences
        }
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("only paths that are Unicode are remembered")
    }

    pub fn remember(&mut self, path: &Path) {
        if let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub fn save_if_changed(&mut self) -> Result<()> {
        let text = self.text();
        let Some(folder) =
            folder().filter(|_| std::mem::replace(&mut self.saved, text.clone()) != text)
        else {
            return Ok(());
        };
        std::fs::create_dir_all(&folder).map_err(|error| output::cannot_write(&folder, error))?;
        output::write_bytes(&folder.join(FILE_NAME), text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_reads_whole() {
        let stored = r#"{"version":1,"volumes":{"music":0.5,"hits":0.25},"muted":true,"latency_ms":180,"recent":["/a/谱面.pez"]}"#;
        let read = Preferences::parse(stored.as_bytes());
        assert_eq!(
            (read.volumes, read.muted, read.latency_ms),
            (
                Volumes {
                    music: 0.5,
                    hits: 0.25
                },
                true,
                180
            )
        );
        assert_eq!(read.recent, [PathBuf::from("/a/谱面.pez")]);
    }

    #[test]
    fn damage_gives_defaults_and_wild_values_are_clamped() {
        for damaged in [
            &b"{\"muted\": tr"[..],
            b"\xff\x00\x01",
            b"",
            b"{\"volumes\": 3}",
        ] {
            assert_eq!(
                Preferences::parse(damaged).text(),
                Preferences::default().text()
            );
        }
        let wild = Preferences::parse(br#"{"volumes":{"music":90},"latency_ms":99999}"#);
        assert_eq!((wild.volumes.music, wild.latency_ms), (1.0, 600));
    }
}
