//! Saves screenshots in the user's own folder, and composes the window's stages for them and for
//! clips.

use std::path::PathBuf;

use image::RgbaImage;

use crate::render::{Composition, Side, StageView, Stages};
use crate::session::{Capture, SharedVersions, ShownStage};
use crate::{Result, output};

/// `stages` are one or two, and have no selection.
pub fn composition_of<'a>(
    stages: &'a [ShownStage],
    versions: Option<&'a SharedVersions>,
) -> Composition<'a> {
    let first = &stages[0];
    let composed = match (stages.get(1), versions) {
        (None, None) => Stages::One(side_of(first)),
        (Some(phira), None) => Stages::rpe_beside_phira(side_of(first), side_of(phira)),
        (None, Some(versions)) => Stages::Version {
            side: side_of(first),
            caption: versions.captions[0].clone(),
            age: first.content.age(),
            changes: &versions.changes.all,
        },
        (Some(new), Some(versions)) => Stages::captioned_versions(
            [side_of(first), side_of(new)],
            [0, 1].map(|index| versions.captions[index].clone()),
            &versions.changes.all,
        ),
    };
    Composition {
        second_options: stages.get(1).map(|second| second.options.clone()),
        ..Composition::new(composed, first.options.clone())
    }
}

/// The rightmost stage has the new version.
fn title_of(stages: &[ShownStage]) -> &str {
    stages[stages.len() - 1].loaded.package.title()
}

fn side_of(stage: &ShownStage) -> Side<'_> {
    Side {
        package: &stage.loaded.package,
        offset: stage.offset,
        aspect: stage.aspect,
    }
}

/// `views` have the assets of the capture's stages.
pub fn draw_capture(views: &mut [StageView], capture: &Capture) -> Result<RgbaImage> {
    let first = &capture.stages[0];
    let mut composition = composition_of(&capture.stages, capture.versions.as_ref());
    composition.zoom = capture.zoom;
    composition.capture(views, first.time, composition.default_size())
}

pub fn save_screenshot(picture: &RgbaImage, capture: &Capture) -> Result<PathBuf> {
    let stem = output::suggested_stem(title_of(&capture.stages), capture.position);
    let folder = folder_or_home(dirs::picture_dir());
    let path = output::unused_path(&folder.join(stem + ".png"));
    output::write_picture(&path, picture)?;
    Ok(path)
}

/// One of the user's own folders, or else the home folder.
pub fn folder_or_home(folder: Option<PathBuf>) -> PathBuf {
    match folder {
        Some(folder) if folder.is_dir() => folder,
        _ => dirs::home_dir().unwrap_or_default(),
    }
}
