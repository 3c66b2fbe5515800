//! What is open.

use std::sync::Arc;

use super::input::LoadStep;
use crate::Message;
use crate::audio::Soundtrack;
use crate::chart::Chart;
use crate::package::{Loaded, Package};
use crate::time::MusicTime;

#[derive(Default)]
pub struct Document {
    /// The last chart that could be read, with as much of its media as has arrived.
    pub loaded: Option<Loaded>,
    /// Goes up whenever `loaded` changes, so that the shell knows when to upload its pictures.
    pub revision: u64,
    /// Why the latest load failed.
    pub error: Option<Message>,
    pub loading: Option<LoadStep>,
    pub soundtrack: Soundtrack,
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
