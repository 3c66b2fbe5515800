//! Decodes, in parallel, what a chart draws with. A file that is missing or broken gives a finding, never an error.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::choose_media::Role;
use super::fonts::{Font, load_fonts};
use super::textures::{Texture, Textures};
use super::{Cache, Package, Shader};
use crate::finding::Finding;
use crate::media::{Clip, Picture, sound_seconds};
use crate::{Message, Result};

/// The default has nothing, and suits any chart whose assets are still on their way.
#[derive(Debug, Default)]
pub struct Assets {
    pub pictures: Vec<Arc<Picture>>,
    /// A place in `pictures`.
    pub backdrop: Option<usize>,
    /// For each line.
    pub textures: Vec<Option<Texture>>,
    /// For each effect.
    pub shaders: Vec<Option<Arc<Shader>>>,
    /// For each video.
    pub clips: Vec<Option<Arc<Clip>>>,
    pub fonts: Vec<Font>,
    /// The song's length, which the HUD's bar follows. Measuring it needs no decoding.
    pub song_seconds: Option<Arc<f64>>,
    pub findings: Vec<Finding>,
}

/// Loads each distinct name once, in parallel.
pub(super) fn load_each<'a, T: Send>(
    names: impl Iterator<Item = &'a str>,
    load: impl Fn(usize, &str) -> Result<T> + Sync,
) -> HashMap<&'a str, Result<T>> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(|(number, name)| (name, load(number, name)))
        .collect()
}

impl Assets {
    pub fn load(package: &Package, cache: &Cache) -> Self {
        let ((backdrop, song_seconds), mut assets) = rayon::join(
            || {
                rayon::join(
                    || load_backdrop(package, cache),
                    || measure_song(package, cache),
                )
            },
            || Self::load_storyboard(package, cache),
        );
        assets.song_seconds = song_seconds;
        assets.findings.extend(package.illustration_finding.clone());
        match backdrop {
            Ok(Some(picture)) => {
                assets.backdrop = Some(assets.pictures.len());
                assets.pictures.push(picture);
            }
            Ok(None) => {}
            Err(finding) => assets.findings.push(*finding),
        }
        assets
    }

    fn load_storyboard(package: &Package, cache: &Cache) -> Self {
        let textures = Textures::load(package, cache);
        let mut assets = Self {
            pictures: textures.pictures,
            textures: textures.by_line,
            findings: textures.findings,
            ..Self::default()
        };
        assets.load_shaders(package, cache);
        assets.load_videos(package, cache);
        assets.fonts = load_fonts(&package.files, &package.chart, &mut assets.findings);
        assets
    }

    /// Each entry's file, with one finding for each file that failed.
    pub(super) fn keep_loaded<'a, T>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, String)> + Clone,
        load: impl Fn(usize, &str) -> Result<Arc<T>> + Sync,
        describe: impl Fn(&str, Message) -> Finding,
    ) -> Vec<Option<Arc<T>>>
    where
        T: Send + Sync,
    {
        let mut loaded = load_each(entries.clone().map(|(name, _)| name), load);
        let keep = |(name, path): (&str, String)| match loaded.get(name)? {
            Ok(item) => Some(item.clone()),
            Err(cause) => {
                self.findings
                    .push(describe(name, cause.clone()).at_path(path));
                loaded.remove(name)?.ok()
            }
        };
        entries.map(keep).collect()
    }
}

fn load_backdrop(
    package: &Package,
    cache: &Cache,
) -> std::result::Result<Option<Arc<Picture>>, Box<Finding>> {
    let Some(name) = &package.illustration else {
        return Ok(None);
    };
    let decode = |bytes: Vec<u8>| Picture::backdrop(&bytes);
    let bytes = package.files.read(name);
    match bytes.and_then(|bytes| cache.backdrops.get_or_decode(bytes, decode)) {
        Ok(picture) => Ok(Some(picture)),
        Err(cause) => Err(Box::new(Role::Illustration.failure(name, cause))),
    }
}

/// A song that cannot be read is reported when it is decoded.
fn measure_song(package: &Package, cache: &Cache) -> Option<Arc<f64>> {
    let bytes = package.files.read(package.music.as_ref()?).ok()?;
    let measure = |bytes| sound_seconds(&Arc::new(bytes));
    cache.song_lengths.get_or_decode(bytes, measure).ok()
}
