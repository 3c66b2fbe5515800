//! What notes and hits look like. The built-in shapes and a pack's pictures take the same form.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::color::Color;
use super::quad::{Region, Sprite};
use super::style::{Fill, Style};
use super::tile::Tile;
use crate::assets::{HOLD_BODY_WIDTHS, NotePictures, SkinOptions, SkinPack};
use crate::chart::{Note, Rgb};
use crate::scene::NOTE_BOUNDS;

/// The width of a note at scale 1, in stage units.
pub const NOTE_WIDTH: f32 = 175.0;
/// The width of a hit effect at scale 1, in stage units.
const HIT_WIDTH: f32 = 245.0;

/// The outline of a built-in note. The value is the detail of its style.
#[derive(Clone, Copy)]
enum Outline {
    Plain = 0,
    Golden = 1,
}

#[derive(Clone, Copy, Debug)]
pub struct HoldSprites {
    pub head: Option<Sprite>,
    /// Each has half as many texels across as the one before, if it is a picture.
    pub bodies: [Sprite; HOLD_BODY_WIDTHS],
    pub tail: Option<Sprite>,
}

/// One look for each kind of note.
#[derive(Clone, Copy, Debug)]
pub struct NoteSprites {
    pub drag: Sprite,
    pub tap: Sprite,
    pub flick: Sprite,
    pub hold: HoldSprites,
}

impl NoteSprites {
    /// shaders/notes.wgsl draws these. Each sprite has room around its note for the golden glow.
    fn built_in(outline: Outline) -> Self {
        const WIDTH: f32 = NOTE_WIDTH + 22.0;
        const CAP_HEIGHT: f32 = 19.0;
        let note = |fill, height| Sprite::shape(fill, outline as u16, Vec2::new(WIDTH, height));
        let hold_part = |fill, bottom: f32, top: f32| Sprite {
            style: Style::new(fill, outline as u16).seamless(),
            region: Region {
                left: -WIDTH / 2.0,
                top,
                right: WIDTH / 2.0,
                bottom,
            },
            size: Vec2::new(WIDTH, top - bottom),
            filled: None,
        };
        Self {
            drag: note(Fill::Drag, 31.0),
            tap: note(Fill::Tap, 37.0),
            flick: note(Fill::Flick, 66.0),
            hold: HoldSprites {
                head: Some(hold_part(Fill::HoldHead, -CAP_HEIGHT, 0.0)),
                bodies: [hold_part(Fill::HoldBody, 0.0, 1.0); HOLD_BODY_WIDTHS],
                tail: Some(hold_part(Fill::HoldTail, 0.0, CAP_HEIGHT)),
            },
        }
    }

    fn of_pictures(pictures: &NotePictures, tiles: &[Arc<Tile>], width: f32) -> Self {
        let note = |picture: usize| tiles[picture].sprite().with_width(width);
        let hold_part = |picture: usize| {
            let mut part = note(picture);
            part.style = part.style.seamless();
            part
        };
        Self {
            drag: note(pictures.drag),
            tap: note(pictures.tap),
            flick: note(pictures.flick),
            hold: HoldSprites {
                head: pictures.hold.head.map(hold_part),
                bodies: pictures.hold.bodies.map(hold_part),
                tail: pictures.hold.tail.map(hold_part),
            },
        }
    }

    /// Half the size of a box that holds any of these notes.
    fn bounds(&self) -> DVec2 {
        let mut half = Vec2::ZERO;
        for note in [self.drag, self.tap, self.flick] {
            half = half.max(note.size / 2.0);
        }
        // The whole height of a cap may lie beyond the end of its hold.
        for cap in [self.hold.head, self.hold.tail].iter().flatten() {
            half = half.max(Vec2::new(cap.size.x / 2.0, cap.size.y));
        }
        half.as_dvec2()
    }
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub single: NoteSprites,
    /// These are for notes that start together with another.
    pub simultaneous: NoteSprites,
    /// This is empty for the built-in ring, which the shader draws at any progress.
    hit_frames: Vec<Sprite>,
    pub hit_color: Color,
    /// This replaces the usual colour of a plain line that has no colour events.
    pub line_color: Option<Rgb>,
    pub options: SkinOptions,
    /// Half the size of a box that holds any note. It is at least [`NOTE_BOUNDS`].
    pub bounds: DVec2,
}

impl Skin {
    pub fn built_in() -> Self {
        Self {
            single: NoteSprites::built_in(Outline::Plain),
            simultaneous: NoteSprites::built_in(Outline::Golden),
            hit_frames: Vec::new(),
            hit_color: [255, 236, 160, 205],
            line_color: None,
            options: SkinOptions {
                hit_fx_duration: 0.465,
                ..SkinOptions::default()
            },
            bounds: NOTE_BOUNDS,
        }
    }

    /// `tiles` has the place of each of the pack's pictures in the atlas.
    pub fn of_pack(pack: &SkinPack, tiles: &[Arc<Tile>]) -> Self {
        // The pictures for simultaneous notes have a glow around them, so all of them are drawn
        // wider by as much as the tap's picture is.
        let single_pixels = tiles[pack.single.tap].sprite().size.x;
        let simultaneous_pixels = tiles[pack.simultaneous.tap].sprite().size.x;
        let glow_width = NOTE_WIDTH * simultaneous_pixels / single_pixels;
        let single = NoteSprites::of_pictures(&pack.single, tiles, NOTE_WIDTH);
        let simultaneous = NoteSprites::of_pictures(&pack.simultaneous, tiles, glow_width);

        let options = SkinOptions {
            hit_fx_duration: usable_hit_seconds(pack.options.hit_fx_duration),
            ..pack.options.clone()
        };
        let mut hit_frames = Vec::new();
        for tile in &tiles[pack.hit_frames.clone()] {
            hit_frames.push(tile.sprite().with_width(HIT_WIDTH * options.hit_fx_scale));
        }
        let [alpha, red, green, blue] = options.color_perfect.to_be_bytes();
        // A colour that is written as RRGGBB is opaque.
        let alpha = if alpha == 0 { 255 } else { alpha };
        Self {
            single,
            simultaneous,
            hit_frames,
            hit_color: [red, green, blue, alpha],
            line_color: Some([red, green, blue]),
            options,
            bounds: NOTE_BOUNDS.max(single.bounds()).max(simultaneous.bounds()),
        }
    }

    pub fn sprites_for(&self, note: &Note) -> &NoteSprites {
        if note.simultaneous {
            &self.simultaneous
        } else {
            &self.single
        }
    }

    /// `progress` runs from 0 to 1.
    pub fn hit_sprite(&self, progress: f32) -> Sprite {
        let count = self.hit_frames.len();
        if count == 0 {
            let detail = (progress * f32::from(u16::MAX)) as u16;
            return Sprite::shape(Fill::HitRing, detail, Vec2::splat(HIT_WIDTH));
        }
        let frame = (progress * count as f32) as usize;
        self.hit_frames[frame.min(count - 1)]
    }
}

fn usable_hit_seconds(asked_for: f64) -> f64 {
    const MAX_SECONDS: f64 = 10.0;
    if asked_for > 0.0 {
        asked_for.min(MAX_SECONDS)
    } else {
        SkinOptions::default().hit_fx_duration
    }
}
