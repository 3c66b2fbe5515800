//! The one loading path. The window and every command take these steps, and stop at the one that
//! they need:
//!
//! ```text
//! Package::open ─▶ Loaded::new ─▶ with_skin ─▶ with_assets ─▶ with_sounds
//! ```
//!
//! Each step keeps what came before, so the window can show a chart while the rest is on its way.

use std::sync::Arc;

use super::assets::load_assets;
use super::cache::Cache;
use super::error::Result;
use super::opened::Package;
use super::sounds::Sounds;
use crate::assets::{Assets, SkinPack};
use crate::chart::Rules;
use crate::report::{Finding, Rule, limits};
use crate::time::{MusicTime, Span};
use crate::{Message, msg};

/// A chart, with as much of its media as has been decoded. Clones share everything.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub package: Arc<Package>,
    /// `None` is the built-in skin.
    pub skin: Option<Arc<SkinPack>>,
    /// What the chart draws with. It is empty until [`Self::with_assets`].
    pub assets: Arc<Assets>,
    /// It is silent until [`Self::with_sounds`].
    pub sounds: Arc<Sounds>,
}

impl Loaded {
    pub fn new(package: impl Into<Arc<Package>>) -> Self {
        let package = package.into();
        log::info!(
            "read {:?} of {:?}: {}, {} lines, {} notes",
            package.chart_name,
            package.source.path,
            package.format.name(),
            package.chart.lines.len(),
            package.chart.note_count(),
        );
        Self {
            package,
            skin: None,
            assets: Arc::default(),
            sounds: Arc::default(),
        }
    }

    /// Takes all the steps at once.
    pub fn whole(package: impl Into<Arc<Package>>) -> Self {
        Self::new(package).with_all_media(&Cache::default())
    }

    /// The same chart and media, played by those rules.
    pub fn under(&self, rules: Rules) -> Result<Self> {
        if self.package.chart.rules == rules {
            return Ok(self.clone());
        }
        Ok(self.with_package(Arc::new(self.package.under(rules)?)))
    }

    /// These media with another reading of the same package.
    pub fn with_package(&self, package: Arc<Package>) -> Self {
        Self {
            package,
            ..self.clone()
        }
    }

    pub fn with_skin(self, skin: Option<Arc<SkinPack>>) -> Self {
        Self { skin, ..self }
    }

    /// Decodes the pictures, shaders, videos and fonts. One that fails gives a finding.
    pub fn with_assets(self, cache: &Cache) -> Self {
        let assets = load_assets(&self.package, cache);
        log::info!("decoded {} pictures", assets.pictures.len());
        Self {
            assets: Arc::new(assets),
            ..self
        }
    }

    /// Decodes the song and the hit sounds. One that fails gives a finding.
    pub fn with_sounds(self, cache: &Cache) -> Self {
        let sounds = Sounds::load(&self.package, cache);
        log::info!("decoded the song {:?}", self.package.music);
        Self {
            sounds: Arc::new(sounds),
            ..self
        }
    }

    /// Takes the last two steps side by side.
    pub fn with_all_media(self, cache: &Cache) -> Self {
        let (with_assets, with_sounds) = rayon::join(
            || self.clone().with_assets(cache),
            || self.clone().with_sounds(cache),
        );
        Self {
            sounds: with_sounds.sounds,
            ..with_assets
        }
    }

    /// The chart seconds from the song's start to the end of playback, but no more than a song's
    /// greatest length.
    pub fn played_span(&self) -> Span {
        let longest_song = MusicTime(limits::SONG_SECONDS as f64);
        let end = self.package.playback_end(self.sounds.song.as_deref());
        let offset = self.package.chart.offset;
        Span::new(
            offset.music_start().seconds(),
            offset.chart_time(end.min(longest_song)).seconds(),
        )
    }

    /// Everything that the steps so far have noticed.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let sounds = &self.sounds;
        let of_chart = self.package.chart_findings.iter();
        of_chart
            .chain(&self.package.findings)
            .chain(&self.assets.findings)
            .chain(&sounds.hit_sounds.findings)
            .chain(&sounds.song_finding)
            .chain(&sounds.song_refusal)
    }

    /// What makes the picture differ from what the author meant, and so is said unasked.
    pub fn picture_warnings(&self) -> Vec<Message> {
        let mut warnings = Vec::from_iter(self.package.choice_notice.clone());
        warnings.extend(first_warnings(&self.package.findings));
        warnings.extend(first_warnings(&self.package.chart_findings));
        warnings.extend(first_warnings(&self.assets.findings));
        warnings
    }

    /// What is missing from the sound. For the lack of a song, see [`Self::why_no_song`].
    pub fn sound_warnings(&self) -> Vec<Message> {
        let mut warnings = first_warnings(&self.sounds.hit_sounds.findings);
        if self.sounds.song.is_some() {
            warnings.extend(first_warnings(self.sounds.song_finding.as_slice()));
        }
        warnings
    }

    /// Why there is no song, unless the chart simply has none.
    pub fn why_no_song(&self) -> Option<Message> {
        if self.sounds.song.is_some() {
            return None;
        }
        let finding = self.sounds.song_finding.as_ref()?;
        Some(finding.message.clone())
    }
}

/// The first few distinct findings about something that is missing from the preview.
fn first_warnings(findings: &[Finding]) -> Vec<Message> {
    const MAX_SAID: usize = 4;
    let mut messages = Vec::new();
    let mut unsaid: usize = 0;
    for finding in findings {
        let is_missing = matches!(finding.rule, Rule::Unsupported | Rule::MissingFile);
        if !is_missing || messages.contains(&finding.message) {
            continue;
        }
        if messages.len() < MAX_SAID {
            messages.push(finding.message.clone());
        } else {
            unsaid += 1;
        }
    }
    if unsaid > 0 {
        messages.push(msg!("more-warnings", count = unsaid));
    }
    messages
}
