//! The tiles of the song's spectrogram that are at hand, and those to ask for next.

use std::sync::{Arc, Weak};

use crate::media::Sound;
use crate::media::spectrogram::{Tile, TileKey, analyse};
use crate::time::Span;

/// The view has between half this many columns and this many, unless it is at the finest level.
const MAX_COLUMNS_IN_VIEW: f64 = 2048.0;
/// They take two megabytes.
const MAX_TILES: usize = 128;
/// A job is this short, so that little work is wasted when the view moves on.
const TILES_PER_JOB: usize = 3;

/// Work for another thread.
pub struct SpectrogramJob {
    song: Arc<Sound>,
    keys: Vec<TileKey>,
}

pub struct SpectrogramTiles {
    /// The song that they are of, which may have been replaced by now.
    song: Weak<Sound>,
    tiles: Vec<Tile>,
}

#[derive(Default)]
pub struct Spectrogram {
    /// It is weak, so that a song is never freed here, on the main thread.
    song: Weak<Sound>,
    /// The oldest comes first.
    tiles: Vec<Arc<Tile>>,
    /// The tiles that the view needs.
    in_view: Vec<TileKey>,
    has_running_job: bool,
}

impl SpectrogramJob {
    pub fn run(self) -> SpectrogramTiles {
        SpectrogramTiles {
            song: Arc::downgrade(&self.song),
            tiles: analyse(&self.song, &self.keys),
        }
    }
}

impl Spectrogram {
    pub fn tiles(&self) -> &[Arc<Tile>] {
        &self.tiles
    }

    /// The tiles to draw, from back to front. Those of other levels stand in for one that has yet
    /// to arrive.
    pub fn tiles_in_view(&self) -> Vec<&Arc<Tile>> {
        let mut shown = Vec::new();
        for &key in &self.in_view {
            if self.find(key).is_none() {
                shown.extend(self.stand_ins(key));
            }
        }
        shown.sort_by_key(|tile| (std::cmp::Reverse(tile.key.level), tile.key.index));
        shown.dedup_by_key(|tile| tile.key);
        shown.extend(self.in_view.iter().filter_map(|&key| self.find(key)));
        shown
    }

    fn find(&self, key: TileKey) -> Option<&Arc<Tile>> {
        self.tiles.iter().find(|tile| tile.key == key)
    }

    fn stand_ins(&self, key: TileKey) -> impl Iterator<Item = &Arc<Tile>> {
        let missing = key.span();
        self.tiles.iter().filter(move |tile| {
            let span = tile.key.span();
            span.from < missing.to && missing.from < span.to
        })
    }

    /// Forgets the tiles if they are of another song.
    pub(super) fn set_song(&mut self, song: Option<&Arc<Sound>>) {
        let song = song.map_or_else(Weak::new, Arc::downgrade);
        if !song.ptr_eq(&self.song) {
            self.song = song;
            self.tiles.clear();
            self.in_view.clear();
        }
    }

    /// Returns what has to be worked out next to show `view`, which is in the song's own seconds.
    /// The page after it is prepared too, so that it is there when playback turns to it.
    pub(super) fn look_at(&mut self, view: Span) -> Option<SpectrogramJob> {
        let song = self.song.upgrade()?;
        let level = TileKey::level_for(view.seconds(), MAX_COLUMNS_IN_VIEW);
        let keys_up_to =
            |end: f64| TileKey::covering(Span::new(view.from, end.min(song.seconds())), level);
        self.in_view.clear();
        self.in_view.extend(keys_up_to(view.to));
        if self.has_running_job {
            return None;
        }
        let wanted = keys_up_to(view.to + view.seconds());
        let missing = wanted.filter(|&key| self.find(key).is_none());
        let keys: Vec<TileKey> = missing.take(TILES_PER_JOB).collect();
        if keys.is_empty() {
            return None;
        }
        self.has_running_job = true;
        Some(SpectrogramJob { song, keys })
    }

    pub(super) fn receive(&mut self, result: SpectrogramTiles) {
        self.has_running_job = false;
        if !result.song.ptr_eq(&self.song) {
            return;
        }
        self.tiles.extend(result.tiles.into_iter().map(Arc::new));
        while self.tiles.len() > MAX_TILES {
            let is_out_of_view = |tile: &Arc<Tile>| !self.in_view.contains(&tile.key);
            let oldest = self.tiles.iter().position(is_out_of_view).unwrap_or(0);
            self.tiles.remove(oldest);
        }
    }
}
