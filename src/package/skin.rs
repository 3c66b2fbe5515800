//! Phira resource packs.

use std::path::Path;
use std::sync::Arc;

use image::{RgbaImage, imageops};
use rayon::prelude::*;
use serde::Deserialize;

use super::{DiskView, Files};
use crate::chart::NoteKind;
use crate::media::{Animation, Budget, Picture, Sound, built_in_hit_sound, decode_image};
use crate::{Result, format, limits, msg};

/// A pack's info.yml.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SkinOptions {
    pub name: Option<String>,
    /// Columns and rows of the hit-effect sheet.
    pub hit_fx: Option<[u32; 2]>,
    /// The heights of the tail and the head, in pixels.
    pub hold_atlas: Option<[u32; 2]>,
    #[serde(rename = "holdAtlasMH")]
    pub hold_atlas_mh: Option<[u32; 2]>,
    pub hit_fx_duration: f64,
    pub hit_fx_scale: f32,
    pub hit_fx_rotate: bool,
    pub hit_fx_tinted: bool,
    pub hide_particles: bool,
    pub hold_keep_head: bool,
    pub hold_repeat: bool,
    pub hold_compact: bool,
    /// AARRGGBB, or RRGGBB.
    pub color_perfect: u32,
}

impl Default for SkinOptions {
    fn default() -> Self {
        Self {
            name: None,
            hit_fx: None,
            hold_atlas: None,
            hold_atlas_mh: None,
            hit_fx_duration: 0.5,
            hit_fx_scale: 1.0,
            hit_fx_rotate: false,
            hit_fx_tinted: true,
            hide_particles: false,
            hold_keep_head: false,
            hold_repeat: false,
            hold_compact: false,
            color_perfect: 0xe1ff_ec9f,
        }
    }
}

/// Places in the pack's `pictures`. A cap of no height is left out.
#[derive(Clone, Copy, Debug)]
pub struct HoldPictures {
    pub tail: Option<usize>,
    pub body: usize,
    pub head: Option<usize>,
}

/// Each pair is the usual picture, then the one for simultaneous notes.
#[derive(Debug)]
pub struct SkinPack {
    pub options: SkinOptions,
    pub pictures: Vec<Arc<Picture>>,
    pub tap: [usize; 2],
    pub drag: [usize; 2],
    pub flick: [usize; 2],
    pub hold: [HoldPictures; 2],
    pub hit_frames: std::ops::Range<usize>,
    /// Indexed by [`NoteKind`].
    sounds: [Arc<Sound>; 4],
}

const PICTURE_NAMES: [&str; 9] = [
    "click", "click_mh", "drag", "drag_mh", "flick", "flick_mh", "hold", "hold_mh", "hit_fx",
];
const KINDS: [NoteKind; 4] = [
    NoteKind::Hold,
    NoteKind::Drag,
    NoteKind::Tap,
    NoteKind::Flick,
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

impl SkinPack {
    /// Tells a dropped pack from a dropped chart.
    pub fn is_at(path: &Path) -> bool {
        let Ok(files) = open_files(path, &DiskView::default()) else {
            return false;
        };
        ["info.yml", "hit_fx.png", "click.png"]
            .iter()
            .all(|name| files.has(name))
    }

    /// Opens a folder or a zip, and notes in `disk` what it uses. An error names the file.
    pub fn open(path: &Path, disk: &DiskView) -> Result<Self> {
        open_files(path, disk)
            .and_then(|files| Self::read(&files))
            .map_err(|cause| cause.in_file(path))
    }

    /// The hit sounds of a pack, or the built-in ones, indexed by [`NoteKind`].
    pub fn sounds_of(pack: Option<&Self>) -> [Arc<Sound>; 4] {
        pack.map_or_else(
            || KINDS.map(|kind| Arc::new(built_in_hit_sound(kind))),
            |pack| pack.sounds.clone(),
        )
    }

    fn read(files: &Files) -> Result<Self> {
        let options = files
            .read_within("info.yml", limits::INFO_BYTES)
            .and_then(|bytes| format::parse_yaml::<SkinOptions>(&bytes));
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
        Ok(Self {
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
    const MOST_FRAMES: u32 = 10_240;
    let fits = |[columns, rows]: &[u32; 2]| {
        (1..=MOST_FRAMES).contains(&columns.saturating_mul(*rows))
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
