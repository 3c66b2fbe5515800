//! What notes and hits look like: the built-in shapes, or a pack's pictures, in one form.

use glam::{DVec2, Vec2, Vec4};

use super::{Color, Fill, Sprite, Style};
use crate::assets::{SkinOptions, SkinPack};
use crate::chart::Rgb;
use crate::scene::NOTE_BOUNDS;

pub const NOTE_WIDTH: f32 = 175.0;
const HIT_WIDTH: f32 = 245.0;

#[derive(Clone, Copy, Debug)]
pub struct HoldSprites {
    pub head: Option<Sprite>,
    pub body: Sprite,
    pub tail: Option<Sprite>,
}

/// Each pair is the usual look, then the one for simultaneous notes.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Drag, tap and flick.
    pub notes: [[Sprite; 2]; 3],
    pub holds: [HoldSprites; 2],
    /// Empty for the built-in ring, which is drawn at any progress.
    hit_frames: Vec<Sprite>,
    pub hit_color: Color,
    /// For plain lines with no colour events, in place of the usual one.
    pub line_color: Option<Rgb>,
    pub options: SkinOptions,
    /// Half the size of a box that holds any note, as [`NOTE_BOUNDS`].
    pub bounds: DVec2,
}

impl Skin {
    pub fn built_in() -> Self {
        // The margin around each note has room for its golden glow.
        let width = NOTE_WIDTH + 28.0;
        let note = |fill, height| {
            [0, 1].map(|golden| Sprite::shape(fill, golden, Vec2::new(width, height)))
        };
        let part = |fill, golden, top: f32, bottom: f32| Sprite {
            style: Style::new(fill, golden).butted(),
            region: Vec4::new(-width / 2.0, top, width / 2.0, bottom),
            size: Vec2::new(width, top - bottom),
        };
        let hold = |golden| HoldSprites {
            head: Some(part(Fill::HoldHead, golden, 0.0, -26.0)),
            body: part(Fill::HoldBody, golden, 1.0, 0.0),
            tail: Some(part(Fill::HoldTail, golden, 26.0, 0.0)),
        };
        Self {
            notes: [
                note(Fill::Drag, 42.0),
                note(Fill::Tap, 50.0),
                note(Fill::Flick, 76.0),
            ],
            holds: [hold(0), hold(1)],
            hit_frames: Vec::new(),
            hit_color: [255, 236, 160, 255],
            line_color: None,
            options: SkinOptions {
                hit_fx_duration: 0.465,
                ..SkinOptions::default()
            },
            bounds: NOTE_BOUNDS,
        }
    }

    /// `sprite` gives each of the pack's pictures.
    pub fn of_pack(pack: &SkinPack, sprite: impl Fn(usize) -> Sprite) -> Self {
        // The simultaneous pictures have a glow around them, and are wider by as much as the tap's is.
        let widths = [
            NOTE_WIDTH,
            NOTE_WIDTH * sprite(pack.tap[1]).size.x / sprite(pack.tap[0]).size.x,
        ];
        let note = |pictures: [usize; 2]| {
            [0, 1].map(|golden| sprite(pictures[golden]).with_width(widths[golden]))
        };
        let holds = [0, 1].map(|golden| {
            let part = |picture| {
                let part = sprite(picture).with_width(widths[golden]);
                Sprite {
                    style: part.style.butted(),
                    ..part
                }
            };
            let pictures = pack.hold[golden];
            HoldSprites {
                head: pictures.head.map(part),
                body: part(pictures.body),
                tail: pictures.tail.map(part),
            }
        });
        let notes = [note(pack.drag), note(pack.tap), note(pack.flick)];
        let caps = holds
            .iter()
            .flat_map(|hold| [hold.head, hold.tail])
            .flatten()
            .map(|cap| cap.size * Vec2::new(0.5, 1.0));
        let bounds = notes
            .as_flattened()
            .iter()
            .map(|note| note.size / 2.0)
            .chain(caps)
            .fold(Vec2::ZERO, Vec2::max);

        let mut options = pack.options.clone();
        options.hit_fx_duration = if options.hit_fx_duration > 0.0 {
            options.hit_fx_duration.min(10.0)
        } else {
            0.5
        };
        let [alpha, red, green, blue] = options.color_perfect.to_be_bytes();
        Self {
            notes,
            holds,
            hit_frames: pack
                .hit_frames
                .clone()
                .map(|frame| sprite(frame).with_width(HIT_WIDTH * options.hit_fx_scale))
                .collect(),
            hit_color: [red, green, blue, if alpha == 0 { 255 } else { alpha }],
            line_color: Some([red, green, blue]),
            options,
            bounds: bounds.as_dvec2().max(NOTE_BOUNDS),
        }
    }

    /// `progress` runs from 0 to 1.
    pub fn hit_sprite(&self, progress: f32) -> Sprite {
        let ring = || {
            Sprite::shape(
                Fill::HitRing,
                (progress * 65535.0) as u16,
                Vec2::splat(HIT_WIDTH),
            )
        };
        let frame = (progress * self.hit_frames.len() as f32) as usize;
        self.hit_frames
            .get(frame)
            .or(self.hit_frames.last())
            .copied()
            .unwrap_or_else(ring)
    }
}
