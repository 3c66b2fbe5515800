//! Decodes, in parallel, what a chart draws with. A file that is missing or broken gives a finding,
//! never an error.

use std::sync::Arc;

use super::cache::Cache;
use super::choose_media::Role;
use super::error::Result;
use super::fonts::load_fonts;
use super::opened::Package;
use super::shaders::load_shaders;
use super::textures::Textures;
use super::videos::load_videos;
use crate::assets::Assets;
use crate::media::{Picture, sound_seconds};

/// What a chart draws from its song and its illustration.
struct SongAndBackdrop {
    song_seconds: Option<Arc<f64>>,
    /// It is `None` if the chart has no illustration.
    backdrop: Option<Result<Arc<Picture>>>,
}

pub fn load_assets(package: &Package, cache: &Cache) -> Assets {
    let (song_and_backdrop, mut assets) = rayon::join(
        || load_song_and_backdrop(package, cache),
        || load_storyboard(package, cache),
    );
    assets.song_seconds = song_and_backdrop.song_seconds;
    assets.findings.extend(package.illustration_finding.clone());
    if let Some(name) = &package.illustration
        && let Some(outcome) = song_and_backdrop.backdrop
    {
        match outcome {
            Ok(picture) => {
                assets.backdrop = Some(assets.pictures.len());
                assets.pictures.push(picture);
            }
            Err(cause) => assets
                .findings
                .push(Role::Illustration.failure(name, &cause)),
        }
    }
    assets
}

fn load_storyboard(package: &Package, cache: &Cache) -> Assets {
    let textures = Textures::load(package, cache);
    let mut findings = textures.findings;
    Assets {
        pictures: textures.pictures,
        textures: textures.by_line,
        shaders: load_shaders(package, cache, &mut findings),
        clips: load_videos(package, cache, &mut findings),
        fonts: load_fonts(&package.files, &package.chart, &mut findings),
        findings,
        ..Assets::default()
    }
}

fn load_song_and_backdrop(package: &Package, cache: &Cache) -> SongAndBackdrop {
    let illustration = package.illustration.as_deref();
    let (backdrop, song_seconds) = rayon::join(
        || illustration.map(|name| load_backdrop(package, name, cache)),
        || measure_song(package, cache),
    );
    SongAndBackdrop {
        song_seconds,
        backdrop,
    }
}

fn load_backdrop(package: &Package, name: &str, cache: &Cache) -> Result<Arc<Picture>> {
    let bytes = package.files.read(name)?;
    let decode = |bytes: Vec<u8>| Picture::backdrop(&bytes);
    Ok(cache.backdrops.get_or_decode(bytes, decode)?)
}

/// A song that cannot be read is reported when it is decoded.
fn measure_song(package: &Package, cache: &Cache) -> Option<Arc<f64>> {
    let bytes = package.files.read(package.music.as_ref()?).ok()?;
    let measure = |bytes| sound_seconds(&Arc::new(bytes));
    cache.song_lengths.get_or_decode(bytes, measure).ok()
}
