//! A folder, a zip or a loose file to a chart and its assets.

mod assets;
mod cache;
mod choose;
mod effects;
mod files;
mod open;
mod shaders;
mod skin;
mod sounds;
mod tour;
mod videos;

use std::path::{Path, PathBuf};

pub use assets::{Assets, Texture};
pub use cache::Cache;
pub use effects::{BUILT_IN_EFFECTS, BuiltInEffect, Shader};
pub use files::Files;
pub use skin::{HoldPictures, SkinOptions, SkinPack};
pub use sounds::{HitSounds, load_song};

use crate::chart::{Chart, Extra};
use crate::finding::{Finding, Rule};
use crate::format::{Format, Info};
use crate::media::Sound;
use crate::{Message, msg};

const EXTRA_NAME: &str = "extra.json";

/// What to open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// A chart file, a folder or a zip. `None` is the built-in tour.
    pub path: Option<PathBuf>,
    /// Which chart, where a package has several.
    pub chart: Option<String>,
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self {
            path: Some(path.as_ref().to_owned()),
            chart: None,
        }
    }
}

/// A playable chart with the names of its files. Pictures and sound are decoded later, and only when needed.
#[derive(Debug)]
pub struct Package {
    pub source: Source,
    pub files: Files,
    /// Its offset includes info.yml's.
    pub chart: Chart,
    pub format: Format,
    /// The info files, then the chart's own `META`. File names are as they were asked for.
    pub info: Info,
    pub chart_name: String,
    /// All the charts of a folder or a zip.
    pub chart_names: Vec<String>,
    pub music: Option<String>,
    pub illustration: Option<String>,
    pub extra: Extra,
    pub is_bare_utf8: bool,
    /// What the readers noticed.
    pub findings: Vec<Finding>,
    /// Said when several charts made a choice uncertain.
    pub choice_notice: Option<Message>,
}

impl Package {
    /// The chart's own name, or else its file's.
    pub fn title(&self) -> &str {
        self.info
            .metadata
            .name
            .as_deref()
            .unwrap_or(&self.chart_name)
    }

    /// The music time at which the chart ends.
    pub fn duration(&self) -> f64 {
        (self.chart.end + self.chart.offset).max(0.0)
    }

    /// The music time at which playback ends: with the song, unless notes come after it.
    pub fn playing_time(&self, song: Option<&Sound>) -> f64 {
        /// Lets the last hit effect fade.
        const TAIL_SECONDS: f64 = 1.0;
        let last_note = self
            .chart
            .hits
            .time_of_combo(self.chart.hits.full_combo())
            .map(|time| time + self.chart.offset);
        match song.map(Sound::seconds) {
            Some(length) if last_note.is_some_and(|last| last <= length) => length,
            length => length.unwrap_or(0.0).max(self.duration() + TAIL_SECONDS),
        }
    }

    /// Whether the chart is made of the file at that path, whose links are resolved.
    pub fn uses_file(&self, real_path: &Path) -> bool {
        let textures = self
            .chart
            .lines
            .iter()
            .flat_map(|line| line.look.texture.iter().chain(&line.hit_sounds));
        let media = [&self.music, &self.illustration]
            .into_iter()
            .flatten()
            .chain(self.extra.videos.iter().map(|video| &video.path));
        let names = textures
            .chain(media)
            .chain([&self.chart_name])
            .chain(&self.chart_names)
            .map(String::as_str);
        names
            .chain(Info::FILE_NAMES)
            .chain([EXTRA_NAME])
            .any(|name| {
                self.files
                    .real_path(name.trim_start_matches('/'))
                    .is_some_and(|path| path == real_path)
            })
    }

    /// The width ÷ height that the info files ask for, if it is a sensible one.
    pub fn aspect_ratio(&self) -> Option<f64> {
        self.info
            .aspect_ratio
            .filter(|aspect| crate::scene::View::ASPECTS.contains(aspect))
    }

    /// What makes the preview differ from what the author meant, and so is said without being asked for.
    pub fn warnings(&self) -> Vec<Message> {
        self.choice_notice
            .iter()
            .cloned()
            .chain(urgent(&self.findings))
            .collect()
    }
}

/// The first few distinct messages among `findings` about what is missing from the preview.
pub fn urgent(findings: &[Finding]) -> Vec<Message> {
    const MOST_SAID: usize = 4;
    let mut messages: Vec<Message> = Vec::new();
    let mut rest = findings
        .iter()
        .filter(|finding| matches!(finding.rule, Rule::Unsupported | Rule::MissingFile));
    while let Some(finding) = rest.next() {
        if messages.len() == MOST_SAID {
            messages.push(msg!("more-warnings", count = rest.count() + 1));
            break;
        } else if !messages.contains(&finding.message) {
            messages.push(finding.message.clone());
        }
    }
    messages
}
