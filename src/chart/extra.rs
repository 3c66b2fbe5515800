//! Shader effects and video backgrounds, timed in chart seconds.

use super::Track;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    /// Each acts on the picture that the one before it leaves.
    pub effects: Vec<Effect>,
    pub videos: Vec<Video>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub start: f64,
    /// The effect is no longer active at this time.
    pub end: f64,
    /// A built-in name, or `/path` in the package.
    pub shader: String,
    /// Whether it also acts on the HUD.
    pub global: bool,
    pub variables: Vec<Variable>,
    /// Its index in the file's list.
    pub origin: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// Padded with zeros. A colour runs from 0 to 1.
    pub track: Track<[f32; 4]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Video {
    pub path: String,
    pub start: f64,
    pub fit: VideoFit,
    /// The opacity, from 0 to 1, is in the first component.
    pub alpha: Track<[f32; 4]>,
    /// The brightness is 1 minus the first component.
    pub dim: Track<[f32; 4]>,
    /// A line whose position, rotation and colour it follows.
    pub line: Option<usize>,
    /// Its index in the file's list.
    pub origin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFit {
    /// It fills the stage, and what is left over is cropped.
    Cover,
    /// The whole frame is visible.
    Inside,
    /// It takes the shape of the stage.
    Stretch,
}
