//! Where lines are, after their fathers.

use glam::DVec2;

use crate::chart::{Chart, Line, sum};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    /// Degrees, clockwise.
    pub rotation: f64,
    /// The unit vector along the line.
    pub right: DVec2,
}

/// A box whose sides are parallel to a line's own axes, in that line's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalBox {
    pub centre: DVec2,
    /// Half its width and half its height.
    pub half: DVec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            position: DVec2::ZERO,
            rotation: 0.0,
            right: DVec2::X,
        }
    }
}

impl Pose {
    #[inline]
    fn new(position: DVec2, rotation: f64) -> Self {
        let (sin, cos) = if rotation == 0.0 {
            (0.0, 1.0)
        } else {
            rotation.to_radians().sin_cos()
        };
        Self {
            position,
            rotation,
            right: DVec2::new(cos, -sin),
        }
    }

    /// The line's own events, as if it had no father.
    #[inline]
    pub fn own(line: &Line, time: f64, y_scale: f64) -> Self {
        Self::new(own_position(line, time, y_scale), sum(&line.rotation, time))
    }

    /// The unit vector toward the line's front.
    #[inline]
    pub fn up(&self) -> DVec2 {
        self.right.perp()
    }

    #[inline]
    pub fn to_stage(&self, local: DVec2) -> DVec2 {
        self.position + self.right.rotate(local)
    }

    #[inline]
    pub fn to_local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.position;
        DVec2::new(offset.dot(self.right), offset.dot(self.up()))
    }

    /// The centre and the half size, in the line's frame, of a box around the region `half` about the origin.
    #[inline]
    pub fn local_bounds(&self, half: DVec2) -> LocalBox {
        LocalBox {
            centre: self.to_local(DVec2::ZERO),
            half: DVec2::new(self.right.abs().dot(half), self.up().abs().dot(half)),
        }
    }
}

#[inline]
fn own_position(line: &Line, time: f64, y_scale: f64) -> DVec2 {
    DVec2::new(sum(&line.x, time), sum(&line.y, time) * y_scale)
}

/// Computes poses on demand. Lines that share a father and a time share the work.
#[derive(Debug, Default)]
pub struct PoseCache {
    /// For each line, its latest pose and the time for which that holds.
    known: Vec<(u64, f64, Pose)>,
    /// Tells the poses of this chart and view from earlier ones.
    generation: u64,
    y_scale: f64,
    chain: Vec<usize>,
}

impl PoseCache {
    pub fn new(chart: &Chart, y_scale: f64) -> Self {
        let mut poses = Self::default();
        poses.reset(chart, y_scale);
        poses
    }

    /// As in [`FieldOfView`](super::FieldOfView).
    pub fn y_scale(&self) -> f64 {
        self.y_scale
    }

    /// Forgets every pose.
    pub fn reset(&mut self, chart: &Chart, y_scale: f64) {
        self.known.resize(chart.lines.len(), Default::default());
        (self.generation, self.y_scale) = (self.generation + 1, y_scale);
    }

    #[inline]
    pub fn pose(&mut self, chart: &Chart, index: usize, time: f64) -> Pose {
        let line = &chart.lines[index];
        if line.father.is_none() {
            Pose::own(line, time, self.y_scale)
        } else {
            self.inherited(chart, index, time)
        }
    }

    /// Without recursion: a chain of fathers can be as long as the chart.
    fn inherited(&mut self, chart: &Chart, index: usize, time: f64) -> Pose {
        let mut pose = Pose::default();
        for line in std::iter::successors(Some(index), |&line| chart.lines[line].father) {
            let (generation, known_time, known) = self.known[line];
            if generation == self.generation && known_time == time {
                pose = known;
                break;
            }
            self.chain.push(line);
        }
        while let Some(index) = self.chain.pop() {
            let line = &chart.lines[index];
            let rotation = sum(&line.rotation, time)
                + if line.rotates_with_father {
                    pose.rotation
                } else {
                    0.0
                };
            pose = Pose::new(
                pose.to_stage(own_position(line, time, self.y_scale)),
                rotation,
            );
            self.known[index] = (self.generation, time, pose);
        }
        pose
    }
}
