//! Finds the note or the line under a click.

use glam::DVec2;

use super::note_box::NOTE_BOX_HALF;
use super::options::Selection;
use crate::chart::Chart;
use crate::scene::Frame;

/// A picture or a text is picked around its position, from this many times as far as a bar is.
const PICTURE_REACH_FACTOR: f64 = 6.0;

/// The front note under `point`, or else the nearest line within `reach` stage units. Notes that
/// only the X-ray shows count too.
pub fn pick(chart: &Chart, frame: &Frame, point: DVec2, reach: f64) -> Option<Selection> {
    if let Some(note) = note_under(chart, frame, point, reach) {
        return Some(note);
    }
    let line = nearest_line(chart, frame, point, reach)?;
    Some(Selection { line, note: None })
}

fn note_under(chart: &Chart, frame: &Frame, point: DVec2, reach: f64) -> Option<Selection> {
    for placed in frame.all_notes().rev() {
        let (line, _) = frame.look_up(chart, placed);
        let bounds = placed.state.local_box(NOTE_BOX_HALF);
        let offset = line.pose.to_local(point) - bounds.centre;
        if offset.abs().cmple(bounds.half + reach / 2.0).all() {
            return Some(Selection {
                line: line.index,
                note: Some(placed.slot as usize),
            });
        }
    }
    None
}

fn nearest_line(chart: &Chart, frame: &Frame, point: DVec2, reach: f64) -> Option<usize> {
    let mut nearest = None;
    let mut best_score = f64::INFINITY;
    for line in frame.lines.iter().rev() {
        let local = line.pose.to_local(point);
        let look = &chart.lines[line.index].look;
        let distance = if look.is_plain() || line.has_notes {
            local.y.abs()
        } else {
            local.length() / PICTURE_REACH_FACTOR
        };
        // Among lines that lie on each other, one that shows at that point wins.
        let half_length = f64::from(look.bar_size(frame.time).x.abs() / 2.0);
        let shows_there = (line.alpha > 0.0 || line.has_notes) && local.x.abs() <= half_length;
        let score = if shows_there {
            distance
        } else {
            distance + reach
        };
        if distance <= reach && score < best_score {
            nearest = Some(line.index);
            best_score = score;
        }
    }
    nearest
}
