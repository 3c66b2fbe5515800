//! RPE Next's `customEasing`: a curve through nodes, with its exact integral.

use glam::DVec2;

use super::bezier::{bezier_parameter_at, bezier_slope, bezier_slope_roots, bezier_value};

/// How the curve leaves a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeMode {
    /// It keeps the node's y until the next node.
    Hold,
    Linear,
    /// A Bézier with the handles that are given.
    Handles,
    /// A Bézier, with this node's handles on the slope of its neighbours.
    Auto,
}

#[derive(Clone, Copy, Debug)]
pub struct CurveNode {
    pub point: DVec2,
    pub mode: NodeMode,
    pub handle_in: Option<DVec2>,
    pub handle_out: Option<DVec2>,
}

/// The curve from one node to the next.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    left: f64,
    width: f64,
    /// The x of its two handles, as shares of its width.
    x_controls: [f64; 2],
    y_points: [f64; 4],
    /// The integral of the curve up to `left`.
    area_before: f64,
}

impl Piece {
    fn parameter_at(&self, x: f64) -> f64 {
        let share = ((x - self.left) / self.width).clamp(0.0, 1.0);
        bezier_parameter_at(self.x_controls, share)
    }

    fn y_at(&self, parameter: f64) -> f64 {
        let [start, first, second, end] = self.y_points;
        let rest = 1.0 - parameter;
        rest * rest * (rest * start + 3.0 * parameter * first)
            + parameter * parameter * (3.0 * rest * second + parameter * end)
    }

    /// The integrand has degree 5 in the parameter, for which Gauss's rule of three points is exact.
    fn area_to(&self, parameter: f64) -> f64 {
        let spread = 0.15_f64.sqrt();
        let mut sum = 0.0;
        for (share, weight) in [(0.5 - spread, 5.0), (0.5, 8.0), (0.5 + spread, 5.0)] {
            let at = share * parameter;
            sum += weight * self.y_at(at) * bezier_slope(self.x_controls, at);
        }
        sum / 18.0 * parameter * self.width
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CustomEasing {
    pieces: Box<[Piece]>,
    /// The x at which the event starts, and that at which it ends.
    domain: [f64; 2],
}

impl CustomEasing {
    /// The nodes must run from (0, 0) to (1, 1) with x rising, and each handle's x must lie between
    /// its node and the neighbour on its side. `domain` must rise within 0 to 1.
    pub fn new(nodes: &[CurveNode], domain: [f64; 2]) -> Self {
        let mut pieces = Vec::with_capacity(nodes.len() - 1);
        let mut area_before = 0.0;
        for index in 0..nodes.len() - 1 {
            let points = bezier_points(nodes, index);
            let left = points[0].x;
            let width = points[3].x - left;
            let piece = Piece {
                left,
                width,
                x_controls: [points[1].x, points[2].x].map(|x| (x - left) / width),
                y_points: points.map(|point| point.y),
                area_before,
            };
            area_before += piece.area_to(1.0);
            pieces.push(piece);
        }
        Self {
            pieces: pieces.into(),
            domain,
        }
    }

    fn x_at(&self, elapsed: f64) -> f64 {
        let [from, to] = self.domain;
        from * (1.0 - elapsed) + to * elapsed
    }

    fn piece_at(&self, x: f64) -> &Piece {
        &self.pieces[self.pieces[1..].partition_point(|piece| piece.left <= x)]
    }

    /// The progress at `elapsed`. It is not rescaled to the domain, so it need not run from 0 to 1.
    pub fn at(&self, elapsed: f64) -> f64 {
        let x = self.x_at(elapsed);
        if x >= 1.0 {
            return 1.0;
        }
        let piece = self.piece_at(x);
        piece.y_at(piece.parameter_at(x))
    }

    /// The integral of [`Self::at`] from 0 to `elapsed`.
    pub fn area(&self, elapsed: f64) -> f64 {
        /// Over less than this, the difference of two areas would lose its digits.
        const MIN_WIDTH: f64 = 1e-7;
        let [from, to] = self.domain;
        if to - from < MIN_WIDTH {
            return elapsed * self.at(elapsed / 2.0);
        }
        let area_to = |x: f64| {
            let piece = self.piece_at(x);
            piece.area_before + piece.area_to(piece.parameter_at(x))
        };
        (area_to(self.x_at(elapsed)) - area_to(from)) / (to - from)
    }

    /// Visits each `elapsed` at which the curve may turn or jump. It is monotonic between them.
    pub fn for_each_turning_point(&self, mut visit: impl FnMut(f64)) {
        let [from, to] = self.domain;
        let mut visit_x = |x: f64| {
            if from < x && x < to {
                visit((x - from) / (to - from));
            }
        };
        for piece in &self.pieces {
            visit_x(piece.left);
            for parameter in bezier_slope_roots(piece.y_points) {
                if 0.0 < parameter && parameter < 1.0 {
                    visit_x(piece.left + piece.width * bezier_value(piece.x_controls, parameter));
                }
            }
        }
    }
}

/// The four points of the Bézier from the node at `index` to the next.
fn bezier_points(nodes: &[CurveNode], index: usize) -> [DVec2; 4] {
    let start = nodes[index].point;
    let mut end = nodes[index + 1].point;
    if nodes[index].mode == NodeMode::Hold {
        end.y = start.y;
    }
    if matches!(nodes[index].mode, NodeMode::Hold | NodeMode::Linear) {
        return [
            start,
            start.lerp(end, 1.0 / 3.0),
            start.lerp(end, 2.0 / 3.0),
            end,
        ];
    }
    let third = (end.x - start.x) / 3.0;
    let first = handle(nodes, index, nodes[index].handle_out, third);
    let second = handle(nodes, index + 1, nodes[index + 1].handle_in, -third);
    [start, first, second, end]
}

/// One that is not given lies `reach` from its node in x, on the slope of the node's neighbours.
fn handle(nodes: &[CurveNode], index: usize, given: Option<DVec2>, reach: f64) -> DVec2 {
    if let Some(given) = given
        && nodes[index].mode != NodeMode::Auto
    {
        return given;
    }
    let before = nodes[index.saturating_sub(1)].point;
    let after = nodes[(index + 1).min(nodes.len() - 1)].point;
    let rise = (after.y - before.y) * (reach / (after.x - before.x));
    nodes[index].point + DVec2::new(reach, rise)
}
