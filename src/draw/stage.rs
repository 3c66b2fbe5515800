//! What a frame is drawn with.

use super::camera::{Camera, Rect};
use super::options::DrawOptions;
use crate::chart::{Chart, Extra};

/// A chart as it is shown on one stage. With a frame of that chart, it decides the picture.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub chart: &'a Chart,
    /// The chart's shader effects and videos.
    pub extra: &'a Extra,
    pub info: StageInfo<'a>,
    pub camera: Camera,
    pub options: &'a DrawOptions,
    /// What to outline, because it differs on another stage.
    pub marks: &'a [Marked],
    pub caption: Option<StageCaption<'a>>,
}

/// A line, or one of its notes. One that the stage's chart lacks is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    pub line: usize,
    /// The note's [`index`](crate::chart::Note::index), which is not its slot.
    pub note: Option<u32>,
}

impl Marked {
    pub fn line(line: usize) -> Self {
        Self { line, note: None }
    }

    pub fn note(line: usize, index: u32) -> Self {
        Self {
            line,
            note: Some(index),
        }
    }
}

/// Words that stand outside the stage, to tell it from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageCaption<'a> {
    pub text: &'a str,
    /// Where they are centred in the target.
    pub rect: Rect,
}

/// What the HUD and the backdrop need besides the chart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StageInfo<'a> {
    pub title: &'a str,
    /// The difficulty, such as `IN Lv.15`. It may be empty.
    pub level: &'a str,
    /// How much darker the illustration is made, from 0 to 1. `None` is the usual amount.
    pub background_dim: Option<f64>,
}
