//! Chooses the lines that the X-ray marks, and draws their dashes and their fronts.
//!
//! A line with notes in view is marked along its whole length. An invisible line without any is
//! idle, and is only a stub on each side of its number.

use glam::{DVec2, Vec2};

use super::marks::{Mark, MarkCounts, has_negative_alpha};
use super::room::Area;
use crate::draw::canvas::Canvas;
use crate::draw::lines::MIN_VISIBLE_ALPHA;
use crate::draw::note_box::{LineInView, line_in_view};
use crate::draw::placement::Placement;
use crate::scene::{Frame, NEGATIVE, PlacedLine};

/// This bounds the work of a frame.
const MAX_LINES: usize = 300;
/// With more busy lines in view than this, their marks fade and their fronts shorten.
const FEW_LINES: usize = 6;

#[derive(Clone, Copy)]
pub struct MarkedLine {
    pub line: PlacedLine,
    /// Idle lines that lie on each other share a mark. This counts them, and is otherwise 1.
    pub count: u32,
    /// Idle lines that share a mark have the same key. Other lines have none.
    idle_key: Option<[i64; 4]>,
    pub speed: f64,
    /// How it is drawn if it is invisible.
    pub dashes: Option<Mark>,
    pub is_in_view: bool,
    /// Where its label is, once that has found room.
    pub label: Option<Area>,
}

impl MarkedLine {
    pub fn is_idle(&self) -> bool {
        !self.line.has_notes
    }

    pub fn has_negative_alpha(&self) -> bool {
        self.dashes == Some(Mark::NegativeLine)
    }

    /// The icon for the way that its notes flow.
    pub fn flow(&self) -> Option<Mark> {
        if self.is_idle() {
            None
        } else if self.speed < NEGATIVE {
            Some(Mark::Backward)
        } else if self.speed > -NEGATIVE {
            Some(Mark::Forward)
        } else {
            Some(Mark::Still)
        }
    }

    /// The point of the line that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        let pose = &self.line.pose;
        let along = pose.to_local(point.as_dvec2()).x;
        pose.to_stage(DVec2::X * along).as_vec2()
    }

    /// A line of a lower rank gets its room first.
    fn rank(&self) -> (bool, bool) {
        let is_negative = self.has_negative_alpha() || self.flow() == Some(Mark::Backward);
        (self.is_idle(), !is_negative)
    }
}

/// The line's turn, its distance from the middle and its alpha, rounded.
fn idle_key(line: &PlacedLine, dashes: Option<Mark>) -> [i64; 4] {
    let mut turn = line.pose.rotation.round().rem_euclid(360.0);
    let mut height = line.pose.to_local(DVec2::ZERO).y;
    // A line that is turned half round lies on the same points.
    if turn >= 180.0 {
        turn -= 180.0;
        height = -height;
    }
    let alpha = line.alpha.min(0.0).floor();
    let is_negative = i64::from(dashes == Some(Mark::NegativeLine));
    [
        turn as i64,
        height.round() as i64,
        alpha as i64,
        is_negative,
    ]
}

#[derive(Default)]
pub struct LineMarks {
    /// The most telling come first.
    pub lines: Vec<MarkedLine>,
}

impl LineMarks {
    pub fn find(&mut self, canvas: &Canvas, frame: &Frame) {
        self.lines.clear();
        self.lines.reserve(frame.lines.len());
        for line in &frame.lines {
            self.lines.extend(mark_for(canvas, line));
        }
        self.lines
            .sort_unstable_by_key(|marked| (marked.idle_key, marked.line.index));
        self.lines.dedup_by(|later, first| {
            let is_shared = first.is_idle() && first.idle_key == later.idle_key;
            first.count += u32::from(is_shared);
            is_shared
        });
        self.lines
            .sort_unstable_by_key(|marked| (marked.rank(), marked.line.index));
        self.lines.truncate(MAX_LINES);
    }

    /// How many of the lines have notes in view.
    pub fn busy_count(&self) -> usize {
        self.lines.iter().filter(|line| !line.is_idle()).count()
    }

    pub fn count(&self, counts: &mut MarkCounts) {
        for marked in &self.lines {
            if let Some(dashes) = marked.dashes
                && marked.is_in_view
            {
                counts.add(dashes, marked.count);
            }
            if let Some(flow) = marked.flow() {
                counts.add(flow, 1);
                let side = if marked.is_in_view {
                    Mark::Front
                } else {
                    Mark::OffStage
                };
                counts.add(side, 1);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        const MIN_OPACITY: f32 = 0.22;
        let busy_count = self.busy_count();
        let share = FEW_LINES as f32 / busy_count as f32;
        let opacity = share.sqrt().clamp(MIN_OPACITY, 1.0);
        for marked in self.lines.iter().rev() {
            let Some(label) = marked.label else {
                continue;
            };
            let Some(whole) = line_in_view(canvas.camera, &marked.line.pose) else {
                continue;
            };
            let by_label = Placement {
                origin: marked.nearest_point(label.centre),
                ..whole.middle
            };
            let label_length =
                2.0 * label.reach_along(by_label.right.normalize()) / canvas.camera.overlay_scale();
            if marked.is_idle() {
                draw_stub(canvas, marked, &by_label, label_length);
                continue;
            }
            if let Some(dashes) = marked.dashes {
                let size = Vec2::new(whole.length, thickness_of(dashes));
                canvas.push(dashes.quad(size, &whole.middle, opacity));
            }
            draw_front(canvas, &whole, &by_label, busy_count > FEW_LINES);
        }
    }
}

fn mark_for(canvas: &Canvas, line: &PlacedLine) -> Option<MarkedLine> {
    let source = &canvas.chart.lines[line.index];
    let is_invisible = line.alpha < MIN_VISIBLE_ALPHA;
    // Most charts park dozens of unused pictures, which would bury the lines that matter.
    let is_decoration = !source.look.is_plain() && source.notes().is_empty();
    if !line.has_notes && (!is_invisible || is_decoration) {
        return None;
    }
    let is_in_view = line_in_view(canvas.camera, &line.pose).is_some();
    if !line.has_notes && !is_in_view {
        return None;
    }
    let dashes = if has_negative_alpha(canvas, line) {
        Some(Mark::NegativeLine)
    } else if is_invisible {
        Some(Mark::TransparentLine)
    } else {
        None
    };
    Some(MarkedLine {
        line: *line,
        count: 1,
        idle_key: (!line.has_notes).then(|| idle_key(line, dashes)),
        speed: source.speed_at(canvas.time),
        dashes,
        is_in_view,
        label: None,
    })
}

/// In the overlay's units.
fn thickness_of(dashes: Mark) -> f32 {
    if dashes == Mark::NegativeLine {
        7.0
    } else {
        4.0
    }
}

/// `at` is where the label is on the line, and `label_length` is how much of the line that covers.
fn draw_stub(canvas: &mut Canvas, marked: &MarkedLine, at: &Placement, label_length: f32) {
    const LENGTH: f32 = 44.0;
    const OPACITY: f32 = 0.42;
    let Some(dashes) = marked.dashes else {
        return;
    };
    let size = Vec2::new(LENGTH, thickness_of(dashes) * 0.75);
    for side in [-1.0, 1.0] {
        let beside = at.moved(Vec2::X * side * (label_length + LENGTH) / 2.0);
        canvas.push(dashes.quad(size, &beside, OPACITY));
    }
}

/// Draws small triangles along the front of a line. Among many lines, each has only those that are
/// next to its label.
fn draw_front(canvas: &mut Canvas, whole: &LineInView, by_label: &Placement, is_short: bool) {
    const HEIGHT: f32 = 11.0;
    const DISTANCE_FROM_LINE: f32 = 9.0;
    /// This holds three triangles.
    const SHORT_LENGTH: f32 = 200.0;
    const SHORT_OPACITY: f32 = 0.6;
    let (middle, length, opacity) = if is_short {
        (by_label, SHORT_LENGTH, SHORT_OPACITY)
    } else {
        (&whole.middle, whole.length, 1.0)
    };
    let at = middle.moved(Vec2::Y * DISTANCE_FROM_LINE);
    canvas.push(Mark::Front.quad(Vec2::new(length, HEIGHT), &at, opacity));
}
