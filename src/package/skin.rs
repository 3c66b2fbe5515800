//! Reads a Phira resource pack.

use std::path::Path;
use std::sync::Arc;

use image::{RgbaImage, imageops};
use rayon::prelude::*;

use super::{DiskView, Files};
use crate::assets::{HoldPictures, SkinOptions, SkinPack};
use crate::chart::NoteKind;
use crate::media::{Animation, Budget, Picture, Sound, built_in_hit_sound, decode_image};
use crate::report::limits;
use crate::{Result, format, msg};

const PICTURE_NAMES: [&str; 9] = [
    "click", "click_mh", "drag", "drag_mh", "flick", "flick_mh", "hold", "hold_mh", "hit_fx",
];
fn open_files(path: &Path, disk: &DiskView) -> Result<Files> {
    let files = Files::open(path, disk)?;
    if files.resolve("info.yml").is_some() {
        return Ok(files);
    }
    let top_level = files.top_level();
    let mut folders = top_level
        .folders()
        .iter()
        .filter(|name| !name.starts_with('.'));
    match (folders.next(), folders.next()) {
        (Some(wrapper), None) => Ok(files.enter_folder(wrapper)),
        _ => Ok(files),
    }
}

/// Tells a dropped pack from a dropped chart.
pub fn is_skin(path: &Path) -> bool {
    let Ok(files) = open_files(path, &DiskView::default()) else {
        return false;
    };
    ["info.yml", "hit_fx.png", "click.png"]
        .iter()
        .all(|name| files.has(name))
}

/// Opens a folder or a zip, and notes in `disk` what it uses. An error names the file.
pub fn open_skin(path: &Path, disk: &DiskView) -> Result<SkinPack> {
    open_files(path, disk)
        .and_then(|files| read_pack(&files, path))
        .map_err(|cause| cause.in_file(path))
}

fn read_pack(files: &Files, path: &Path) -> Result<SkinPack> {
    let options = files
        .read_within("info.yml", limits::INFO_BYTES)
        .and_then(|bytes| Ok(format::parse_yaml::<SkinOptions>(&bytes)?));
    let options = options.map_err(|cause| cause.in_file("info.yml"))?;
    let mut images = read_pictures(files)?;
    let sheets = images.split_off(6);
    let hold = [
        cut_hold(&sheets[0], options.hold_atlas, "holdAtlas", &mut images)?,
        cut_hold(
            &sheets[1],
            options.hold_atlas_mh,
            "holdAtlasMH",
            &mut images,
        )?,
    ];
    let first_frame = images.len();
    cut_frames(&sheets[2], options.hit_fx, &mut images)?;
    let hit_frames = first_frame..images.len();
    let pictures = images
        .into_par_iter()
        .map(|image| Arc::new(Picture::new(image)))
        .collect();
    Ok(SkinPack {
        path: path.to_owned(),
        options,
        pictures,
        tap: [0, 1],
        drag: [2, 3],
        flick: [4, 5],
        hold,
        hit_frames,
        sounds: read_sounds(files),
    })
}

/// In the order of [`PICTURE_NAMES`]. Of several faults, the first in that order is reported.
fn read_pictures(files: &Files) -> Result<Vec<RgbaImage>> {
    let budget = Budget::of_pixels();
    let mut encoded = Vec::new();
    for stem in PICTURE_NAMES {
        let name = format!("{stem}.png");
        let read = || {
            let bytes = files.read(&name)?;
            budget.spend(Animation::measure(&bytes)?)?;
            Result::Ok(bytes)
        };
        let bytes = read().map_err(|cause| cause.in_file(&name))?;
        encoded.push((name, bytes));
    }
    let decode = |(name, bytes): &(String, Vec<u8>)| match decode_image(bytes) {
        Ok(image) => Ok(image.into_rgba8()),
        Err(cause) => Err(cause.in_file(name)),
    };
    let decoded: Vec<_> = encoded.par_iter().map(decode).collect();
    decoded.into_iter().collect()
}

fn bad_option(key: &str) -> crate::Message {
    msg!("skin-bad-option", key = key).in_file("info.yml")
}

fn cut_hold(
    sheet: &RgbaImage,
    caps: Option<[u32; 2]>,
    key: &str,
    images: &mut Vec<RgbaImage>,
) -> Result<HoldPictures> {
    let [tail, head] = caps
        .filter(|[tail, head]| tail.saturating_add(*head) < sheet.height())
        .ok_or_else(|| bad_option(key))?;
    let mut cut = |top, height| {
        images.push(imageops::crop_imm(sheet, 0, top, sheet.width(), height).to_image());
        images.len() - 1
    };
    Ok(HoldPictures {
        tail: (tail > 0).then(|| cut(0, tail)),
        body: cut(tail, sheet.height() - tail - head),
        head: (head > 0).then(|| cut(sheet.height() - head, head)),
    })
}

fn cut_frames(
    sheet: &RgbaImage,
    grid: Option<[u32; 2]>,
    images: &mut Vec<RgbaImage>,
) -> Result<()> {
    const MAX_FRAMES: u32 = 10_240;
    let fits = |[columns, rows]: &[u32; 2]| {
        (1..=MAX_FRAMES).contains(&columns.saturating_mul(*rows))
            && *columns <= sheet.width()
            && *rows <= sheet.height()
    };
    let [columns, rows] = grid.filter(fits).ok_or_else(|| bad_option("hitFx"))?;
    let edge = |cell: u32, cells: u32, length: u32| {
        (u64::from(cell) * u64::from(length) / u64::from(cells)) as u32
    };
    images.extend((0..columns * rows).map(|frame| {
        let (left, top) = (
            edge(frame % columns, columns, sheet.width()),
            edge(frame / columns, rows, sheet.height()),
        );
        imageops::crop_imm(
            sheet,
            left,
            top,
            sheet.width() / columns,
            sheet.height() / rows,
        )
        .to_image()
    }));
    Ok(())
}

/// A sound that is absent or cannot be decoded is the built-in one.
fn read_sounds(files: &Files) -> [Arc<Sound>; 4] {
    let budget = Budget::of_hit_sounds();
    let read = |stem: &str, kind| {
        let decode = |extension| {
            Sound::decode_hit_sound(files.read(&format!("{stem}.{extension}")).ok()?, &budget).ok()
        };
        Arc::new(
            ["ogg", "wav", "mp3"]
                .into_iter()
                .find_map(decode)
                .unwrap_or_else(|| built_in_hit_sound(kind)),
        )
    };
    let click = read("click", NoteKind::Tap);
    [
        click.clone(),
        read("drag", NoteKind::Drag),
        click,
        read("flick", NoteKind::Flick),
    ]
}
