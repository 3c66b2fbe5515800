//! A Phira resource pack, decoded.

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
    /// The folder or the zip, as the user named it.
    pub path: PathBuf,
    pub options: SkinOptions,
    pub pictures: Vec<Arc<Picture>>,
    pub tap: [usize; 2],
    pub drag: [usize; 2],
    pub flick: [usize; 2],
    pub hold: [HoldPictures; 2],
    pub hit_frames: std::ops::Range<usize>,
    /// Indexed by [`NoteKind`].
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
        pack.map_or_else(
            || KINDS.map(|kind| Arc::new(built_in_hit_sound(kind))),
            |pack| pack.sounds.clone(),
        )
    }
}
