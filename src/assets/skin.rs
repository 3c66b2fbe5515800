//! A Phira resource pack, decoded.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use crate::chart::NoteKind;
use crate::media::{Picture, Sound, built_in_hit_sound};

/// A pack's info.yml.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SkinOptions {
    pub name: Option<String>,
    /// The numbers of columns and rows in the sheet of hit effects.
    pub hit_fx: Option<[u32; 2]>,
    /// The heights of the tail and the head in a hold's picture, in pixels.
    pub hold_atlas: Option<[u32; 2]>,
    /// Those heights in the picture of a simultaneous hold.
    #[serde(rename = "holdAtlasMH")]
    pub hold_atlas_mh: Option<[u32; 2]>,
    /// How long a hit effect lasts, in seconds.
    pub hit_fx_duration: f64,
    pub hit_fx_scale: f32,
    /// Whether a hit effect is turned as its note is.
    pub hit_fx_rotate: bool,
    /// Whether a hit effect takes `color_perfect`.
    pub hit_fx_tinted: bool,
    pub hide_particles: bool,
    /// Whether a hold's head still shows while it is held.
    pub hold_keep_head: bool,
    /// Whether a hold's body is tiled, where it would otherwise be stretched.
    pub hold_repeat: bool,
    /// Whether a hold's caps are centred on its ends, where they would otherwise lie beyond them.
    pub hold_compact: bool,
    /// The colour of hit effects and plain lines, as AARRGGBB or RRGGBB.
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

/// In how many widths the body of a hold is kept.
pub const HOLD_BODY_WIDTHS: usize = 4;

/// Indices into the pack's `pictures`. A cap of no height is left out.
#[derive(Clone, Copy, Debug)]
pub struct HoldPictures {
    pub tail: Option<usize>,
    /// Each has half as many texels across as the one before. A long hold is narrow for its length,
    /// and takes fewer samples from one of these than from the whole.
    pub bodies: [usize; HOLD_BODY_WIDTHS],
    pub head: Option<usize>,
}

/// For each kind of note, an index into the pack's `pictures`.
#[derive(Clone, Copy, Debug)]
pub struct NotePictures {
    pub tap: usize,
    pub drag: usize,
    pub flick: usize,
    pub hold: HoldPictures,
}

#[derive(Debug)]
pub struct SkinPack {
    /// The folder or the zip, as the user named it.
    pub path: PathBuf,
    pub options: SkinOptions,
    pub pictures: Vec<Arc<Picture>>,
    pub single: NotePictures,
    /// These are for notes that start together with another.
    pub simultaneous: NotePictures,
    /// The frames of the hit effect among `pictures`.
    pub hit_frames: Range<usize>,
    /// The hit sounds, indexed by [`NoteKind`].
    pub sounds: [Arc<Sound>; 4],
}

const KINDS: [NoteKind; 4] = [
    NoteKind::Hold,
    NoteKind::Drag,
    NoteKind::Tap,
    NoteKind::Flick,
];

impl SkinPack {
    /// The hit sounds of a pack, or the built-in ones, indexed by [`NoteKind`].
    pub fn sounds_of(pack: Option<&Self>) -> [Arc<Sound>; 4] {
        match pack {
            Some(pack) => pack.sounds.clone(),
            None => KINDS.map(|kind| Arc::new(built_in_hit_sound(kind))),
        }
    }
}
