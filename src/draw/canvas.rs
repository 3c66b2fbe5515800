//! One frame while it is being painted.

use std::fmt::Write;
use std::sync::Arc;

use super::camera::Camera;
use super::options::DrawOptions;
use super::placement::Placement;
use super::quad::Quad;
use super::skin::Skin;
use super::switches::Switches;
use super::text::{TextStyle, Typesetter};
use super::tile::Tile;
use crate::assets::Assets;
use crate::chart::Chart;
use crate::scene::{Pose, PoseCache};

/// Bounds the work of hit effects, trails and paths, which each need the poses of a line and all
/// its fathers at times other than the frame's.
pub const MAX_EXTRA_POSES: usize = 250_000;

/// What the functions that draw each part of a frame read and add to.
pub struct Canvas<'a> {
    pub chart: &'a Chart,
    /// The chart time, in seconds.
    pub time: f64,
    pub switches: Switches,
    pub camera: &'a Camera,
    pub options: &'a DrawOptions,
    pub assets: &'a Assets,
    /// There is one for each of the assets' pictures.
    pub tiles: &'a [Arc<Tile>],
    pub skin: &'a Skin,
    pub quads: &'a mut Vec<Quad>,
    pub typesetter: &'a mut Typesetter,
    pub poses: &'a mut PoseCache,
    /// Room for text that is made up during the frame.
    pub text_buffer: &'a mut String,
    pub extra_poses_left: usize,
}

impl Canvas<'_> {
    #[inline]
    pub fn push(&mut self, quad: Quad) {
        self.quads.push(quad);
    }

    /// The index that the next quad will have.
    pub fn next_quad(&self) -> u32 {
        self.quads.len() as u32
    }

    /// The line's pose at the frame's time.
    pub fn pose(&mut self, line: usize) -> Pose {
        self.poses.pose(self.chart, line, self.time)
    }

    /// The pose that the line would have at the frame's time if it had no father.
    pub fn own_pose(&self, line: usize) -> Pose {
        Pose::own(&self.chart.lines[line], self.time, self.camera.view.y_scale)
    }

    /// The line's pose at another time, or `None` if that would pass [`MAX_EXTRA_POSES`].
    pub fn extra_pose(&mut self, line: usize, time: f64) -> Option<Pose> {
        let cost = self.chart.lines[line].pose_cost();
        self.extra_poses_left = self.extra_poses_left.checked_sub(cost)?;
        Some(self.poses.pose(self.chart, line, time))
    }

    pub fn draw_text(&mut self, text: &str, at: &Placement, style: TextStyle) {
        self.typesetter.draw(self.quads, text, at, style);
    }

    /// Draws a number that may change in every frame.
    pub fn draw_number(&mut self, number: std::fmt::Arguments, at: &Placement, style: TextStyle) {
        let text = &mut *self.text_buffer;
        text.clear();
        append(text, number);
        self.typesetter.draw_figures(self.quads, text, at, style);
    }
}

/// Formats onto the end of `text`, which allocates nothing once that has grown.
pub fn append(text: &mut String, part: std::fmt::Arguments) {
    text.write_fmt(part).expect("a String takes any text");
}
