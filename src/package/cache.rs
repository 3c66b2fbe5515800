//! Keeps decoded files between reloads, by their content.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::Result;
use crate::assets::Shader;
use crate::media::{Animation, Clip, Picture, Sound};

/// Starts empty. Pass the same one to each load of a chart, and only what changed is decoded again.
#[derive(Default)]
pub struct Cache {
    pub(super) textures: Shelf<Animation>,
    pub(super) backdrops: Shelf<Picture>,
    pub(super) shaders: Shelf<Shader>,
    pub(super) clips: Shelf<Clip>,
    pub(super) hit_sounds: Shelf<Sound>,
    pub(super) songs: Shelf<Sound>,
    pub(super) song_lengths: Shelf<f64>,
}

pub(super) struct Shelf<T>(Mutex<HashMap<u64, Arc<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    fn items(&self) -> std::sync::MutexGuard<'_, HashMap<u64, Arc<T>>> {
        crate::threads::locked(&self.0)
    }

    pub fn get_or_decode(
        &self,
        bytes: Vec<u8>,
        decode: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Arc<T>> {
        self.get_or_make(content_key(&bytes), || decode(bytes))
    }

    /// `key` stands for all that the result depends on.
    pub fn get_or_make(&self, key: u64, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(known) = self.items().get(&key) {
            return Ok(known.clone());
        }
        let made = Arc::new(make()?);
        Ok(self.items().entry(key).or_insert(made).clone())
    }

    fn forget_unused(&self) {
        self.items().retain(|_, item| Arc::strong_count(item) > 1);
    }
}

impl Cache {
    /// Frees what no loaded chart refers to any more.
    pub fn forget_unused(&self) {
        self.textures.forget_unused();
        self.backdrops.forget_unused();
        self.shaders.forget_unused();
        self.clips.forget_unused();
        self.hit_sounds.forget_unused();
        self.songs.forget_unused();
        self.song_lengths.forget_unused();
    }
}

pub fn content_key(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}
