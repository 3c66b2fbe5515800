//! Decodes, in parallel, what a chart draws with. A file that is missing or broken gives a finding,
//! never an error.

use std::sync::Arc;

use super::choose_media::Role;
use super::fonts::load_fonts;
use super::shaders::load_shaders;
use super::textures::Textures;
use super::videos::load_videos;
use super::{Cache, Package};
use crate::assets::Assets;
use crate::media::{Picture, sound_seconds};
use crate::report::Finding;

/// What a chart draws from its song and its illustration.
struct Setting {
    backdrop: Result<Option<Arc<Picture>>, Box<Finding>>,
    song_seconds: Option<Arc<f64>>,
}

pub fn load_assets(package: &Package, cache: &Cache) -> Assets {
    let (setting, mut assets) = rayon::join(
        || load_setting(package, cache),
        || load_storyboard(package, cache),
    );
    assets.song_seconds = setting.song_seconds;
    assets.findings.extend(package.illustration_finding.clone());
    match setting.backdrop {
        Ok(Some(picture)) => {
            assets.backdrop = Some(assets.pictures.len());
            assets.pictures.push(picture);
        }
        Ok(None) => {}
        Err(finding) => assets.findings.push(*finding),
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

fn load_setting(package: &Package, cache: &Cache) -> Setting {
    let (backdrop, song_seconds) = rayon::join(
        || load_backdrop(package, cache),
        || measure_song(package, cache),
    );
    Setting {
        backdrop,
        song_seconds,
    }
}

fn load_backdrop(package: &Package, cache: &Cache) -> Result<Option<Arc<Picture>>, Box<Finding>> {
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
