//! Where lines are, once their fathers have moved them.

use glam::DVec2;

use crate::chart::{Chart, Line, sum};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    /// In degrees, clockwise.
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
        // Most lines are not rotated, and a sine and a cosine are slow.
        if rotation == 0.0 {
            return Self {
                position,
                rotation,
                right: DVec2::X,
            };
        }
        let (sin, cos) = rotation.to_radians().sin_cos();
        Self {
            position,
            rotation,
            right: DVec2::new(cos, -sin),
        }
    }

    /// The pose that the line's own events give, as if it had no father.
    #[inline]
    pub fn own(line: &Line, time: f64, y_scale: f64) -> Self {
        Self::new(own_position(line, time, y_scale), sum(&line.rotation, time))
    }

    /// The pose of a line whose father has this pose.
    #[inline]
    fn of_child(&self, child: &Line, time: f64, y_scale: f64) -> Self {
        let mut rotation = sum(&child.rotation, time);
        if child.rotates_with_father {
            rotation += self.rotation;
        }
        Self::new(self.to_stage(own_position(child, time, y_scale)), rotation)
    }

    /// Phira's curves can give an infinity or NaN. It then draws neither the line nor its notes.
    #[inline]
    pub fn is_finite(&self) -> bool {
        (self.position.x + self.position.y + self.rotation).is_finite()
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

    /// A box around the region of the stage that reaches `half` from the origin each way.
    #[inline]
    pub fn local_bounds(&self, half: DVec2) -> LocalBox {
        LocalBox {
            centre: self.to_local(DVec2::ZERO),
            half: DVec2::new(self.right.abs().dot(half), self.up().abs().dot(half)),
        }
    }

    /// Whether a box on this line overlaps the view that reaches `view_half` from the origin.
    /// `view_box` must be the [`Self::local_bounds`] of that view.
    #[inline]
    pub fn overlaps_view(&self, shape: LocalBox, view_half: DVec2, view_box: LocalBox) -> bool {
        // Two boxes overlap unless an axis of one of them separates them. The line's axes are tried
        // first, and then the stage's.
        let apart_on_line = (shape.centre - view_box.centre).abs();
        if !apart_on_line.cmple(shape.half + view_box.half).all() {
            return false;
        }
        let half_on_stage = self.right.abs() * shape.half.x + self.up().abs() * shape.half.y;
        let apart_on_stage = self.to_stage(shape.centre).abs();
        apart_on_stage.cmple(view_half + half_on_stage).all()
    }
}

#[inline]
fn own_position(line: &Line, time: f64, y_scale: f64) -> DVec2 {
    DVec2::new(sum(&line.x, time), sum(&line.y, time) * y_scale)
}

/// Computes poses on demand. Lines that share a father and a time share the work.
#[derive(Debug, Default)]
pub struct PoseCache {
    /// The latest pose of each line.
    cached: Vec<CachedPose>,
    /// It grows with each reset, which tells the poses of this chart and view from earlier ones.
    generation: u64,
    y_scale: f64,
    /// The lines that wait for their fathers' poses. It is kept only to reuse its memory.
    pending: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct CachedPose {
    generation: u64,
    time: f64,
    pose: Pose,
}

impl PoseCache {
    pub fn new(chart: &Chart, y_scale: f64) -> Self {
        let mut poses = Self::default();
        poses.reset(chart, y_scale);
        poses
    }

    /// See [`FieldOfView::y_scale`](super::FieldOfView::y_scale).
    pub fn y_scale(&self) -> f64 {
        self.y_scale
    }

    /// Forgets every pose.
    pub fn reset(&mut self, chart: &Chart, y_scale: f64) {
        self.cached.resize(chart.lines.len(), CachedPose::default());
        self.generation += 1;
        self.y_scale = y_scale;
    }

    #[inline(always)]
    pub fn pose(&mut self, chart: &Chart, index: usize, time: f64) -> Pose {
        let line = &chart.lines[index];
        if line.father.is_none() {
            Pose::own(line, time, self.y_scale)
        } else {
            self.inherited(chart, index, time)
        }
    }

    /// This does not recurse, since a chain of fathers can be as long as the chart.
    fn inherited(&mut self, chart: &Chart, index: usize, time: f64) -> Pose {
        // Climb to the nearest line whose pose is known, and then work back down.
        let mut pose = Pose::default();
        let mut next = Some(index);
        while let Some(index) = next {
            let cached = &self.cached[index];
            if cached.generation == self.generation && cached.time == time {
                pose = cached.pose;
                break;
            }
            self.pending.push(index);
            next = chart.lines[index].father;
        }
        while let Some(index) = self.pending.pop() {
            pose = pose.of_child(&chart.lines[index], time, self.y_scale);
            self.cached[index] = CachedPose {
                generation: self.generation,
                time,
                pose,
            };
        }
        pose
    }
}
