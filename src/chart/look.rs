//! How a line is drawn: as a bar, a picture, a text or a brush, or as a part of the HUD.

use glam::Vec2;

use super::{Caption, Track};

pub const DEFAULT_LINE_COLOR: [f32; 3] = [241.0, 216.0, 148.0];
/// In RPE, a line whose `zOrder` is above this lies in front of holds. Other notes are one higher.
pub const HOLD_Z_ORDER: i32 = 999;

/// The size of a plain line at scale 1, in stage units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub length: f32,
    pub thickness: f32,
    /// Phira draws a line thicker while its events give it a y scale of exactly 1.
    pub thickness_at_scale_1: f32,
}

const RPE_BAR: Bar = Bar {
    length: 4000.0,
    thickness: 7.5,
    thickness_at_scale_1: 7.5,
};

/// What a line draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawnAs {
    Line,
    Texture,
    /// A picture that follows GIF events.
    Gif,
    Text,
    Paint,
    /// It moves a part of the HUD, and draws nothing of its own.
    Ui,
}

impl DrawnAs {
    /// The name that `state` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Texture => "texture",
            Self::Gif => "gif",
            Self::Text => "text",
            Self::Paint => "paint",
            Self::Ui => "ui",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub bar: Bar,
    pub scale_x: Track<f32>,
    pub scale_y: Track<f32>,
    /// Each channel is meant to run from 0 to 255, but is not yet clamped.
    pub color: Track<[f32; 3]>,
    pub text: Track<Caption>,
    /// The position in a GIF, from 0 to 1.
    pub gif: Track<f32>,
    /// Whether a GIF plays, and does not just show its first frame.
    pub animates_gif: bool,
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
            bar: RPE_BAR,
            animates_gif: true,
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

    /// The length and the thickness of a plain line, with its scale.
    #[inline]
    pub fn bar_size(&self, time: f64) -> Vec2 {
        let scale = self.scale(time);
        let thickness = if scale.y == 1.0 {
            self.bar.thickness_at_scale_1
        } else {
            self.bar.thickness * scale.y
        };
        Vec2::new(self.bar.length * scale.x, thickness)
    }

    /// Whether it is drawn as the usual bar.
    pub fn is_plain(&self) -> bool {
        self.drawn_as() == DrawnAs::Line
    }

    #[inline]
    pub fn drawn_as(&self) -> DrawnAs {
        if self.drives.is_some() {
            DrawnAs::Ui
        } else if !self.text.is_empty() {
            DrawnAs::Text
        } else if self.texture.is_none() && !self.paint.is_empty() {
            DrawnAs::Paint
        } else if self.texture.is_none() {
            DrawnAs::Line
        } else if self.gif.is_empty() {
            DrawnAs::Texture
        } else {
            DrawnAs::Gif
        }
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
