//! A package whose chart has been read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::Files;
use crate::Message;
use crate::chart::{Chart, Extra, Rules};
use crate::format::{Format, Info, OffsetTrial, PEC_DELAY_IN_PHIRA_MS};
use crate::media::Sound;
use crate::report::{Finding, limits};
use crate::time::MusicTime;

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

/// A playable chart with the names of its files. [`Loaded`](super::Loaded) decodes those.
#[derive(Debug)]
pub struct Package {
    pub source: Source,
    pub files: Files,
    /// Its offset includes info.yml's.
    pub chart: Chart,
    pub format: Format,
    /// What the info files say, or else the chart's `META`. File names are as they were written.
    pub info: Info,
    /// The chart that the info files name, which may be absent or another one.
    pub(super) named_chart: Option<String>,
    /// Where `files` are in a package that has charts in several folders. It is empty in others.
    pub(super) prefix: String,
    pub chart_name: String,
    /// Whether a chart file was opened by itself, and not as part of a folder or a zip.
    pub is_loose_file: bool,
    /// All the charts of a folder or a zip, as [`Source::chart`] names them.
    pub chart_choices: Vec<String>,
    pub music: Option<String>,
    pub illustration: Option<String>,
    pub extra: Extra,
    pub(super) extra_bytes: Option<Arc<Vec<u8>>>,
    /// The info file that Phira would read with this chart.
    pub info_file: Option<&'static str>,
    /// It is false where the extra.json beside a loose chart may be another chart's.
    pub(super) takes_extra: bool,
    /// The chart's file, which is kept so that it can be read by the other rules.
    pub(super) chart_bytes: Arc<Vec<u8>>,
    /// What the chart's reader noticed. Under Phira's rules, it is why Phira would refuse the file.
    pub chart_findings: Vec<Finding>,
    /// What was noticed about the other files.
    pub findings: Vec<Finding>,
    /// Why there is no song, or that it stands in for the named one.
    pub music_finding: Option<Finding>,
    /// Why there is no illustration, or that it stands in for the named one.
    pub illustration_finding: Option<Finding>,
    /// What to say when several charts made the choice uncertain.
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

    /// The name of the file or the folder that was opened.
    pub fn source_name(&self) -> String {
        match self.source.path.as_deref().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.chart_name.clone(),
        }
    }

    /// When the chart's last note or event ends.
    pub fn chart_end(&self) -> MusicTime {
        self.chart
            .offset
            .music_time(self.chart.end)
            .max(MusicTime::ZERO)
    }

    /// Playback ends with the song, unless notes come after it.
    pub fn playback_end(&self, song: Option<&Sound>) -> MusicTime {
        /// This lets the last hit effect fade.
        const TAIL_SECONDS: f64 = 1.0;
        let after_chart = self.chart_end() + TAIL_SECONDS;
        let Some(song) = song else {
            return after_chart;
        };
        let song_end = MusicTime(song.seconds());
        match self.chart.hits.time_of_combo(self.chart.hits.full_combo()) {
            Some(last_note) if self.chart.offset.music_time(last_note) <= song_end => song_end,
            _ => song_end.max(after_chart),
        }
    }

    /// The chart's offset with `change_ms` added, in the terms of the file as RPE reads it.
    pub fn offset_trial(&self, change_ms: f64) -> OffsetTrial {
        let mut loaded_ms = self.chart.offset.seconds() * 1e3;
        if self.format == Format::Pec && self.chart.rules == Rules::Phira {
            loaded_ms -= PEC_DELAY_IN_PHIRA_MS;
        }
        OffsetTrial {
            loaded_ms,
            info_ms: self.info.offset.unwrap_or(0.0) * 1e3,
            change_ms,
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
            .filter(|aspect| limits::ASPECTS.contains(aspect))
    }
}
