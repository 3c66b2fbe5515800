//! What a frame is drawn with.

use super::camera::Camera;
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
