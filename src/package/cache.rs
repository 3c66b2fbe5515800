//! Keeps decoded files between reloads, by their content.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::assets::Shader;
use crate::media::{Animation, Clip, Picture, Sound};
use crate::threads::locked;

/// Pass the same cache to each load of a chart, and only what has changed is decoded again.
#[derive(Default)]
pub struct Cache {
    pub(super) textures: DecodedFiles<Animation>,
    pub(super) backdrops: DecodedFiles<Picture>,
    pub(super) shaders: DecodedFiles<Shader>,
    pub(super) clips: DecodedFiles<Clip>,
    pub(super) hit_sounds: DecodedFiles<Sound>,
    pub(super) songs: DecodedFiles<Sound>,
    pub(super) song_lengths: DecodedFiles<f64>,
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

/// The part of the cache for one kind of file. A failure is not remembered.
pub(super) struct DecodedFiles<T> {
    by_key: Mutex<HashMap<u64, Arc<T>>>,
}

impl<T> Default for DecodedFiles<T> {
    fn default() -> Self {
        Self {
            by_key: Mutex::default(),
        }
    }
}

impl<T> DecodedFiles<T> {
    pub fn get_or_decode<E>(
        &self,
        bytes: Vec<u8>,
        decode: impl FnOnce(Vec<u8>) -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        self.get_or_make(content_key(&bytes), || decode(bytes))
    }

    /// `key` stands for all that the result depends on.
    pub fn get_or_make<E>(
        &self,
        key: u64,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        if let Some(known) = locked(&self.by_key).get(&key) {
            return Ok(known.clone());
        }
        // The lock is not held meanwhile, so that files are decoded side by side. If another
        // thread has made the same thing first, its copy is the one that is kept.
        let made = Arc::new(make()?);
        Ok(locked(&self.by_key).entry(key).or_insert(made).clone())
    }

    fn forget_unused(&self) {
        locked(&self.by_key).retain(|_, decoded| Arc::strong_count(decoded) > 1);
    }
}

pub fn content_key(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}
