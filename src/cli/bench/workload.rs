//! Which frames are timed, and at what size.

use glam::UVec2;

use crate::draw::{Camera, DEFAULT_ASPECT, DrawOptions, Stage, aspect_filling, default_size};
use crate::package::Loaded;
use crate::render::stage_of;
use crate::time::ChartTime;

pub const FRAME_SAMPLES: usize = 600;
pub const FRAMES_PER_SECOND: f64 = 60.0;
/// How many frames are timed from a chosen moment, again and again.
const STRETCH_FRAMES: usize = 10;

pub struct Workload<'a> {
    pub loaded: &'a Loaded,
    /// In pixels. The stage takes its shape, so that all of them are drawn.
    pub size: UVec2,
    /// With `None`, the frames are spread over the chart.
    pub stretch_start: Option<ChartTime>,
}

impl<'a> Workload<'a> {
    pub fn whole_chart(loaded: &'a Loaded) -> Self {
        Self {
            loaded,
            size: default_size(DEFAULT_ASPECT),
            stretch_start: None,
        }
    }

    pub(super) fn stage(&self, options: &'a DrawOptions) -> Stage<'a> {
        let camera = Camera::filling(self.size, aspect_filling(self.size));
        stage_of(&self.loaded.package, camera, options)
    }

    /// The chart time of a sample. Without a stretch, the times are spread evenly up to the last
    /// note, in an order that still covers the whole chart if the measurement is cut short.
    pub(super) fn time_of(&self, number: usize) -> f64 {
        /// It shares no factor with the number of samples, so each time comes up once.
        const STRIDE: usize = 371;
        if let Some(start) = self.stretch_start {
            return start.seconds() + (number % STRETCH_FRAMES) as f64 / FRAMES_PER_SECOND;
        }
        let chart = &self.loaded.package.chart;
        let last_hit = chart.hits.time_of_combo(chart.hits.full_combo());
        let end = last_hit.unwrap_or(chart.end);
        end * ((number * STRIDE % FRAME_SAMPLES) as f64 + 0.5) / FRAME_SAMPLES as f64
    }
}
