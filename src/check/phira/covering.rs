//! Finds the lines whose `zOrder` puts them in front of a note. Phira draws notes above all lines.

use super::drawn_box::DrawnBox;
use crate::chart::{Chart, HOLD_Z_ORDER};
use crate::compare::{MIN_SEEN_OPACITY, MIN_SEEN_UNITS};
use crate::package::Loaded;
use crate::scene::{Frame, PlacedLine, Query};
use crate::time::Span;

/// The stage is sampled ten times a second, and less often in a long chart.
const MIN_STEP_SECONDS: f64 = 0.1;
const MAX_SAMPLES: f64 = 4000.0;
/// How many lines and notes may be placed or compared in all. Real charts need a small part of it.
const MAX_WORK: usize = 10_000_000;
/// A fainter cover does not change how a note looks.
const MIN_COVER_OPACITY: f32 = 0.1;

pub struct Covering {
    pub line: usize,
    /// The first chart time at which it was seen to cover a note.
    pub time: f64,
}

/// Searches `span`, which is in chart seconds.
pub fn lines_that_cover_notes(loaded: &Loaded, span: Span) -> Vec<Covering> {
    let chart = &loaded.package.chart;
    let mut is_suspect = Vec::with_capacity(chart.lines.len());
    for line in &chart.lines {
        is_suspect.push(line.look.z_order > HOLD_Z_ORDER);
    }
    let step = (span.seconds() / MAX_SAMPLES).max(MIN_STEP_SECONDS);
    let mut coverings = Vec::new();
    let mut frame = Frame::default();
    let mut work = 0;
    let mut time = span.from;
    while time < span.to && work < MAX_WORK && is_suspect.contains(&true) {
        frame.evaluate(chart, &Query::at(time));
        let note_count = frame.all_notes().count();
        work += chart.lines.len() + note_count;
        for line in &frame.lines {
            if !is_suspect[line.index] || work >= MAX_WORK {
                continue;
            }
            let Some(drawn) = DrawnBox::of(loaded, line.index, time, || line.pose) else {
                continue;
            };
            work += note_count;
            if covers_a_note(chart, &frame, line, &drawn) {
                is_suspect[line.index] = false;
                coverings.push(Covering {
                    line: line.index,
                    time,
                });
            }
        }
        time += step;
    }
    coverings
}

fn covers_a_note(chart: &Chart, frame: &Frame, line: &PlacedLine, drawn: &DrawnBox) -> bool {
    // A bar of the usual thickness crosses notes without hiding them.
    if drawn.size.abs().min_element() < MIN_SEEN_UNITS {
        return false;
    }
    let z_order = chart.lines[line.index].look.z_order;
    frame.all_notes().any(|placed| {
        let (own_line, note) = frame.look_up(chart, placed);
        (note.is_hold() || z_order > HOLD_Z_ORDER + 1)
            && placed.state.opacity >= MIN_SEEN_OPACITY
            && drawn.opacity_at(placed.state.head(&own_line.pose)) >= MIN_COVER_OPACITY
    })
}
