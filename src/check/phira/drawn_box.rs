//! The rectangle that a line's bar, picture or text takes up.

use glam::{DVec2, Vec2};

use crate::chart::{DrawnAs, Look, STAGE};
use crate::compare::MIN_SEEN_OPACITY;
use crate::media::Picture;
use crate::package::Loaded;
use crate::scene::Pose;

/// The size of an average character at scale 1. Text is only estimated, since that needs no font.
const CHARACTER_SIZE: Vec2 = Vec2::new(36.0, 52.0);

/// What a line draws at one time, in its own coordinates.
#[derive(Clone, Copy)]
pub struct DrawnBox<'a> {
    pub pose: Pose,
    /// It is negative along an axis that the scale mirrors.
    pub size: DVec2,
    pub anchor: DVec2,
    opacity: f32,
    picture: Option<&'a Picture>,
}

/// Two opposite corners, in a line's coordinates.
pub struct Corners {
    pub min: DVec2,
    pub max: DVec2,
}

impl<'a> DrawnBox<'a> {
    /// Returns `None` if the line is too faint to see, or draws no bar, picture or text. `pose` is
    /// called only otherwise.
    pub fn of(
        loaded: &'a Loaded,
        index: usize,
        time: f64,
        pose: impl FnOnce() -> Pose,
    ) -> Option<Self> {
        let line = &loaded.package.chart.lines[index];
        let opacity = (line.alpha_at(time) / 255.0).min(1.0) as f32;
        if opacity < MIN_SEEN_OPACITY {
            return None;
        }
        let look = &line.look;
        let mut picture = None;
        let size = match look.drawn_as() {
            DrawnAs::Line => look.bar_size(time),
            DrawnAs::Text => text_size(look, time) * look.scale(time),
            DrawnAs::Texture | DrawnAs::Gif => {
                picture = loaded.assets.first_picture(index);
                picture?.size() * look.scale(time)
            }
            DrawnAs::Paint | DrawnAs::Ui => return None,
        };
        if size.x == 0.0 || size.y == 0.0 {
            return None;
        }
        Some(Self {
            pose: pose(),
            size: size.as_dvec2(),
            anchor: look.anchor.as_dvec2(),
            opacity,
            picture,
        })
    }

    /// The same box as Phira places it.
    pub fn centred(self) -> Self {
        Self {
            anchor: DVec2::splat(0.5),
            ..self
        }
    }

    /// The part that lies within the box around the stage, if any does.
    pub fn part_on_stage(&self) -> Option<Corners> {
        let stage = self.pose.local_bounds(STAGE / 2.0);
        let centre = (0.5 - self.anchor) * self.size;
        let half = self.size.abs() / 2.0;
        let min = (centre - half).max(stage.centre - stage.half);
        let max = (centre + half).min(stage.centre + stage.half);
        if min.cmplt(max).all() {
            Some(Corners { min, max })
        } else {
            None
        }
    }

    /// How much it hides of what lies behind that point of the stage, from 0 to 1.
    pub fn opacity_at(&self, point: DVec2) -> f32 {
        // This runs from (0, 0) at the bottom left corner to (1, 1).
        let fraction = (self.pose.to_local(point) / self.size + self.anchor).as_vec2();
        if fraction != fraction.clamp(Vec2::ZERO, Vec2::ONE) {
            return 0.0;
        }
        match self.picture {
            Some(picture) => self.opacity * picture.opacity_at(fraction.with_y(1.0 - fraction.y)),
            None => self.opacity,
        }
    }
}

fn text_size(look: &Look, time: f64) -> Vec2 {
    let mut scratch = String::new();
    let mut characters = Vec2::ZERO;
    for row in look.text.text(time, &mut scratch).lines() {
        characters.x = characters.x.max(row.trim().chars().count() as f32);
        characters.y += 1.0;
    }
    characters * CHARACTER_SIZE
}
