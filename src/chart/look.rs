//! How a line is drawn: as a bar, a picture, a text or a brush, or as a part of the HUD.

use glam::Vec2;

use super::{Caption, Track};

pub const DEFAULT_LINE_COLOR: [f32; 3] = [241.0, 216.0, 148.0];

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub scale_x: Track<f32>,
    pub scale_y: Track<f32>,
    /// Each channel is meant to run from 0 to 255, but is not yet clamped.
    pub color: Track<[f32; 3]>,
    pub text: Track<Caption>,
    /// The position in a GIF, from 0 to 1.
    pub gif: Track<f32>,
    /// The radius of the brush.
    pub paint: Track<f32>,
    pub texture: Option<String>,
    /// The point of the picture or text that lies at the line's position. (0, 0) is the bottom left
    /// corner, and (1, 1) is the top right.
    pub anchor: Vec2,
    pub z_order: i32,
    /// The part of the HUD that follows this line, from `attachUI`.
    pub drives: Option<HudElement>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            scale_x: Track::constant(1.0),
            scale_y: Track::constant(1.0),
            color: Track::constant(DEFAULT_LINE_COLOR),
            text: Track::default(),
            gif: Track::default(),
            paint: Track::default(),
            texture: None,
            anchor: Vec2::splat(0.5),
            z_order: 0,
            drives: None,
        }
    }
}

impl Look {
    #[inline]
    pub fn scale(&self, time: f64) -> Vec2 {
        Vec2::new(
            self.scale_x.value(time) as f32,
            self.scale_y.value(time) as f32,
        )
    }

    #[inline]
    pub fn color(&self, time: f64) -> [f32; 3] {
        self.color
            .value(time)
            .map(|channel| channel.clamp(0.0, 255.0))
    }

    /// Whether it is drawn as the usual bar.
    pub fn is_plain(&self) -> bool {
        self.texture.is_none()
            && self.text.is_empty()
            && self.paint.is_empty()
            && self.drives.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudElement {
    Pause,
    ComboNumber,
    Combo,
    Score,
    Bar,
    Name,
    Level,
}

impl HudElement {
    pub const ALL: [Self; 7] = [
        Self::Pause,
        Self::ComboNumber,
        Self::Combo,
        Self::Score,
        Self::Bar,
        Self::Name,
        Self::Level,
    ];

    /// Its value of `attachUI`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pause => "pause",
            Self::ComboNumber => "combonumber",
            Self::Combo => "combo",
            Self::Score => "score",
            Self::Bar => "bar",
            Self::Name => "name",
            Self::Level => "level",
        }
    }
}
