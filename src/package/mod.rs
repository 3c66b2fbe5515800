//! A folder, a zip or a loose file to a chart and its assets.

mod assets;
mod cache;
mod choose_chart;
mod choose_media;
mod files;
mod fonts;
mod locate;
mod named_file;
mod open;
mod search;
mod shaders;
mod side_files;
mod skin;
mod sounds;
mod textures;
mod tour;
mod videos;

use std::path::{Path, PathBuf};

pub use assets::load_assets;
pub use cache::Cache;
pub use files::{DiskView, Files, UsedFiles};
pub use skin::{is_skin, open_skin};
pub use sounds::{HitSounds, load_song};

use crate::chart::{Chart, Extra};
use crate::format::{Format, Info};
use crate::media::Sound;
use crate::report::{Finding, Rule};
use crate::{Message, msg};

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
    /// The chart that the info files name, which may be absent or another one.
    named_chart: Option<String>,
    /// Where `files` are in a package that has charts in several folders. It is empty in others.
    prefix: String,
    pub chart_name: String,
    /// All the charts of a folder or a zip, as [`Source::chart`] names them.
    pub chart_choices: Vec<String>,
    pub music: Option<String>,
    pub illustration: Option<String>,
    pub extra: Extra,
    pub is_bare_utf8: bool,
    /// What the readers noticed.
    pub findings: Vec<Finding>,
    /// Why there is no song, or that it stands in for the named one.
    pub music_finding: Option<Finding>,
    /// Why there is no illustration, or that it stands in for the named one.
    pub illustration_finding: Option<Finding>,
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

    /// The path of one of its files as a user names it, which tells sibling folders apart.
    pub fn path_of(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// The width ÷ height that the info files ask for, if it is a sensible one.
    pub fn aspect_ratio(&self) -> Option<f64> {
        self.info
            .aspect_ratio
            .filter(|aspect| crate::scene::FieldOfView::ASPECTS.contains(aspect))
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
    const MAX_SAID: usize = 4;
    let mut messages: Vec<Message> = Vec::new();
    let mut rest = findings
        .iter()
        .filter(|finding| matches!(finding.rule, Rule::Unsupported | Rule::MissingFile));
    while let Some(finding) = rest.next() {
        if messages.len() == MAX_SAID {
            messages.push(msg!("more-warnings", count = rest.count() + 1));
            break;
        } else if !messages.contains(&finding.message) {
            messages.push(finding.message.clone());
        }
    }
    messages
}
