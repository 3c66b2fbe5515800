//! Reads a Phira resource pack.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use rayon::prelude::*;

use super::error::{PackageError, Result};
use super::files::{DiskView, Files};
use crate::assets::{HOLD_BODY_WIDTHS, HoldPictures, NotePictures, SkinOptions, SkinPack};
use crate::chart::NoteKind;
use crate::format;
use crate::media::{
    Animation, Budget, Picture, PixelArea, Sound, Trim, built_in_hit_sound, decode_image,
};
use crate::report::limits;

const INFO_NAME: &str = "info.yml";
/// The pictures that are used whole come first, and then the three that are cut into pieces.
const PICTURE_NAMES: [&str; 9] = [
    "click.png",
    "click_mh.png",
    "drag.png",
    "drag_mh.png",
    "flick.png",
    "flick_mh.png",
    "hold.png",
    "hold_mh.png",
    "hit_fx.png",
];

/// Tells a dropped pack from a dropped chart.
pub fn is_skin(path: &Path) -> bool {
    let Ok(files) = open_files(path, &DiskView::default()) else {
        return false;
    };
    files.has(INFO_NAME) && files.has("hit_fx.png") && files.has("click.png")
}

/// Opens a folder or a zip, and notes in `disk` what it uses. An error names the file.
pub fn open_skin(path: &Path, disk: &DiskView) -> Result<SkinPack> {
    read_pack(path, disk).map_err(|cause| cause.in_file(path.display()))
}

/// A pack's files are at its top level, or in its only folder.
fn open_files(path: &Path, disk: &DiskView) -> Result<Files> {
    let files = Files::open(path, disk)?;
    if files.resolve(INFO_NAME).is_some() {
        return Ok(files);
    }
    let mut folders = files.top_level().folders().to_vec();
    folders.retain(|name| !name.starts_with('.'));
    match folders.as_slice() {
        [wrapper] => Ok(files.enter_folder(wrapper)),
        _ => Ok(files),
    }
}

fn read_pack(path: &Path, disk: &DiskView) -> Result<SkinPack> {
    let files = open_files(path, disk)?;
    let options = read_options(&files).map_err(|cause| cause.in_file(INFO_NAME))?;
    let [whole_images @ .., hold_sheet, hold_mh_sheet, hit_sheet] = read_pictures(&files)?;

    let mut pictures = Vec::new();
    for image in whole_images {
        pictures.push(Picture::new(image, Trim::AllMargins));
    }
    let hold = cut_hold(&hold_sheet, options.hold_atlas, "holdAtlas", &mut pictures)?;
    let hold_mh = cut_hold(
        &hold_mh_sheet,
        options.hold_atlas_mh,
        "holdAtlasMH",
        &mut pictures,
    )?;
    let hit_frames = cut_hit_frames(&hit_sheet, options.hit_fx, &mut pictures)?;
    Ok(SkinPack {
        path: path.to_owned(),
        options,
        pictures: pictures.into_iter().map(Arc::new).collect(),
        // These are places in `PICTURE_NAMES`.
        single: NotePictures {
            tap: 0,
            drag: 2,
            flick: 4,
            hold,
        },
        simultaneous: NotePictures {
            tap: 1,
            drag: 3,
            flick: 5,
            hold: hold_mh,
        },
        hit_frames,
        sounds: read_sounds(&files),
    })
}

fn read_options(files: &Files) -> Result<SkinOptions> {
    let bytes = files.read_within(INFO_NAME, limits::INFO_BYTES)?;
    Ok(format::parse_yaml(&bytes)?)
}

/// Gives them in the order of [`PICTURE_NAMES`]. All are measured before any is decoded.
fn read_pictures(files: &Files) -> Result<[RgbaImage; PICTURE_NAMES.len()]> {
    let budget = Budget::of_pixels();
    let mut encoded = Vec::new();
    for name in PICTURE_NAMES {
        let bytes = read_picture_file(files, name, &budget);
        encoded.push(bytes.map_err(|cause| cause.in_file(name))?);
    }
    let decode = |bytes: &Vec<u8>| Ok(decode_image(bytes)?.into_rgba8());
    let decoded: Vec<Result<RgbaImage>> = encoded.par_iter().map(decode).collect();

    let mut images = Vec::new();
    for (outcome, name) in decoded.into_iter().zip(PICTURE_NAMES) {
        images.push(outcome.map_err(|cause| cause.in_file(name))?);
    }
    Ok(images.try_into().expect("there is one image for each name"))
}

fn read_picture_file(files: &Files, name: &str, pixel_budget: &Budget) -> Result<Vec<u8>> {
    let bytes = files.read(name)?;
    pixel_budget.spend(Animation::measure(&bytes)?)?;
    Ok(bytes)
}

fn bad_option(key: &'static str) -> PackageError {
    PackageError::BadSkinOption(key).in_file(INFO_NAME)
}

/// Adds a hold's tail, body and head to `pictures`. `cap_heights` is the value of the option `key`.
fn cut_hold(
    sheet: &RgbaImage,
    cap_heights: Option<[u32; 2]>,
    key: &'static str,
    pictures: &mut Vec<Picture>,
) -> Result<HoldPictures> {
    let Some([tail_height, head_height]) = cap_heights else {
        return Err(bad_option(key));
    };
    if tail_height.saturating_add(head_height) >= sheet.height() {
        return Err(bad_option(key));
    }
    let head_top = sheet.height() - head_height;
    let tail = cut_rows(sheet, 0..tail_height, pictures);
    let head = cut_rows(sheet, head_top..sheet.height(), pictures);
    let widest = cut_rows(sheet, tail_height..head_top, pictures);
    let mut bodies = [widest.expect("the caps leave at least one row"); HOLD_BODY_WIDTHS];
    for number in 1..HOLD_BODY_WIDTHS {
        let narrower = pictures[bodies[number - 1]].narrowed();
        bodies[number] = pictures.len();
        pictures.push(narrower);
    }
    Ok(HoldPictures { tail, bodies, head })
}

/// Adds those rows of the sheet to `pictures` and returns their place there, unless there are none.
fn cut_rows(sheet: &RgbaImage, rows: Range<u32>, pictures: &mut Vec<Picture>) -> Option<usize> {
    if rows.is_empty() {
        return None;
    }
    let columns = 0..sheet.width();
    let image = PixelArea { columns, rows }.copy_from(sheet);
    pictures.push(Picture::new(image, Trim::LeftAndRight));
    Some(pictures.len() - 1)
}

/// Adds the frames of the hit effect to `pictures`, row by row, and returns their places there.
fn cut_hit_frames(
    sheet: &RgbaImage,
    grid: Option<[u32; 2]>,
    pictures: &mut Vec<Picture>,
) -> Result<Range<usize>> {
    /// Phira has the same limit.
    const MAX_FRAMES: u32 = 10_240;
    let Some([columns, rows]) = grid else {
        return Err(bad_option("hitFx"));
    };
    let fits_sheet = columns <= sheet.width() && rows <= sheet.height();
    if !fits_sheet || !(1..=MAX_FRAMES).contains(&columns.saturating_mul(rows)) {
        return Err(bad_option("hitFx"));
    }
    let first = pictures.len();
    let width = sheet.width() / columns;
    let height = sheet.height() / rows;
    for row in 0..rows {
        let top = cell_start(row, rows, sheet.height());
        for column in 0..columns {
            let left = cell_start(column, columns, sheet.width());
            let cell = PixelArea {
                columns: left..left + width,
                rows: top..top + height,
            };
            pictures.push(Picture::new(cell.copy_from(sheet), Trim::AllMargins));
        }
    }
    Ok(first..pictures.len())
}

/// The pixel at which a cell starts, on a side whose length need not be a multiple of the count.
fn cell_start(cell: u32, cell_count: u32, side_pixels: u32) -> u32 {
    (u64::from(cell) * u64::from(side_pixels) / u64::from(cell_count)) as u32
}

/// Gives them in the order of [`NoteKind`]. A hold sounds like a tap.
fn read_sounds(files: &Files) -> [Arc<Sound>; 4] {
    let budget = Budget::of_hit_sounds();
    let tap = read_sound(files, "click", NoteKind::Tap, &budget);
    let drag = read_sound(files, "drag", NoteKind::Drag, &budget);
    let flick = read_sound(files, "flick", NoteKind::Flick, &budget);
    [tap.clone(), drag, tap, flick]
}

/// The built-in sound takes the place of one that is absent or cannot be decoded.
fn read_sound(files: &Files, stem: &str, kind: NoteKind, budget: &Budget) -> Arc<Sound> {
    for extension in ["ogg", "wav", "mp3"] {
        if let Ok(bytes) = files.read(&format!("{stem}.{extension}"))
            && let Ok(sound) = Sound::decode_hit_sound(bytes, budget)
        {
            return Arc::new(sound);
        }
    }
    Arc::new(built_in_hit_sound(kind))
}
