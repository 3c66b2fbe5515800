//! What is open.

use std::sync::Arc;

use super::arrangement::StageContent;
use super::comparison::OldVersion;
use crate::audio::Soundtrack;
use crate::chart::{Chart, Rules};
use crate::compare::Age;
use crate::package::{Loaded, Package};
use crate::report::Finding;
use crate::time::MusicTime;
use crate::{Message, Result, msg};

#[derive(Default)]
pub struct Document {
    /// The last chart that could be read, by RPE's rules and with as much of its media as has
    /// arrived.
    pub loaded: Option<Loaded>,
    /// The same save by Phira's rules. It is `None` until that has been read.
    pub phira: Option<PhiraReady>,
    /// The version that it is compared with, once that has been read.
    pub old: Option<OldVersion>,
    /// Goes up with each new `loaded` or `old`, so that the shell knows when to upload pictures.
    pub revision: u64,
    /// Why the latest load failed.
    pub error: Option<Message>,
    pub loading: Option<LoadStep>,
    pub soundtrack: Soundtrack,
    /// What Phira plays. Like `soundtrack`, it lasts through a save until the next one is made.
    pub(super) phira_soundtrack: Option<Soundtrack>,
    /// The song's loudness over its length, from 0 to 1.
    pub waveform: Arc<Vec<f32>>,
    /// Why there is no song.
    pub song_trouble: Option<Message>,
    /// The warnings of the latest load, so that the next save does not repeat them.
    pub(super) picture_warnings: Vec<Message>,
    pub(super) sound_warnings: Vec<Message>,
}

impl Document {
    pub fn package(&self) -> Option<&Arc<Package>> {
        Some(&self.loaded.as_ref()?.package)
    }

    pub fn chart(&self) -> Option<&Chart> {
        Some(&self.package()?.chart)
    }

    /// `None` while that chart is still being read, or if it cannot be.
    pub fn package_for(&self, content: StageContent) -> Option<&Arc<Package>> {
        match content {
            StageContent::Rpe => self.package(),
            StageContent::Phira => self.phira.as_ref()?.package.as_ref().ok(),
            StageContent::OldRpe => Some(&self.old.as_ref()?.loaded.package),
            StageContent::OldPhira => self.old.as_ref()?.phira.as_ref().ok(),
        }
    }

    /// That version by RPE's rules, which keep its notes and events as the file has them.
    pub fn as_written(&self, age: Age) -> Option<&Arc<Package>> {
        self.package_for(StageContent::of(age, Rules::Rpe))
    }

    /// The clock needs some chart to go by, so RPE's stands in for one that is not there.
    pub fn package_or_rpe(&self, content: StageContent) -> Option<&Arc<Package>> {
        self.package_for(content).or(self.package())
    }

    /// That chart, with the media that have arrived.
    pub fn loaded_for(&self, content: StageContent) -> Option<Loaded> {
        let package = self.package_for(content)?.clone();
        let new = self.loaded.as_ref()?;
        Some(match content.age() {
            Age::New => new.with_package(package),
            Age::Old => {
                let old = self.old.as_ref()?.loaded.with_package(package);
                old.with_skin(new.skin.clone())
            }
        })
    }

    /// Whether `package` is the very load that is on screen.
    pub fn shows(&self, package: &Arc<Package>) -> bool {
        self.package()
            .is_some_and(|shown| Arc::ptr_eq(shown, package))
    }

    pub fn is_tour(&self) -> bool {
        self.package()
            .is_some_and(|package| package.source.path.is_none())
    }

    /// Where playback ends.
    pub fn end(&self) -> MusicTime {
        match self.package() {
            Some(package) => package.playback_end(self.soundtrack.song.as_deref()),
            None => MusicTime::ZERO,
        }
    }

    /// The song may still be on its way, and it decides where playback ends.
    pub fn is_end_known(&self) -> bool {
        self.loading.is_none()
    }
}

/// What the loader is busy with while a chart opens. A reload shows no progress.
#[derive(Clone, Debug, PartialEq)]
pub enum LoadStep {
    Chart { file_name: String },
    Pictures,
    Sound,
}

/// The chart by Phira's rules.
#[derive(Clone)]
pub struct PhiraReady {
    /// The load by RPE's rules that this belongs to, which may have been replaced by now.
    pub beside: Arc<Package>,
    pub package: Result<Arc<Package>>,
    /// Why Phira would refuse the chart, as far as the media so far can tell.
    pub refusals: Vec<Finding>,
    /// `None` until the sound has been decoded.
    pub soundtrack: Option<Soundtrack>,
}

impl LoadStep {
    pub fn description(&self) -> Message {
        match self {
            Self::Chart { file_name } => msg!("loading-chart", file = file_name),
            Self::Pictures => msg!("loading-pictures"),
            Self::Sound => msg!("loading-sound"),
        }
    }

    /// Roughly how much of the work lies before this step, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self {
            Self::Chart { .. } => 0.1,
            Self::Pictures => 0.4,
            Self::Sound => 0.7,
        }
    }
}
