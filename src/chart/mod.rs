//! The model, in seconds and stage units. It knows nothing of files, formats or the GPU.

mod buckets;
mod control;
mod curve;
mod easing;
mod extra;
mod hits;
mod index;
mod line;
mod note;
mod speed;
mod tempo;
mod text;
mod track;

pub use control::{Control, ControlKey, Controls};
pub use curve::Curve;
pub use easing::Easing;
pub use extra::{Effect, Extra, ValueKind, ValueLength, Variable, Video, VideoFit};
pub use hits::{Hit, Hits, HoldHit};
use index::NoteIndex;
pub use index::Search;
pub use line::{DEFAULT_LINE_COLOR, HudElement, Line, Look, Timing, TrackKind};
pub use note::{Distances, Note, NoteKind};
use rayon::prelude::*;
pub use speed::{SpeedEra, SpeedTrack, UNITS_PER_SPEED};
pub use tempo::{Tempo, TempoChange};
pub use text::Caption;
pub use track::{Event, NewEvent, ReachBack, Signal, Track, TrackBuilder, sum};

use crate::time::Offset;

/// The origin is at the centre, and y points up.
pub const STAGE: glam::DVec2 = glam::DVec2::new(1350.0, 900.0);

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub lines: Vec<Line>,
    pub tempo: Tempo,
    pub offset: Offset,
    pub hits: Hits,
    /// Line numbers from back to front.
    pub draw_order: Vec<usize>,
    /// The line that drives each [`HudElement`].
    pub hud_lines: [Option<usize>; 7],
    /// The chart time after which nothing more happens.
    pub end: f64,
    note_count: usize,
}

impl Chart {
    /// Fathers must exist and form no cycle, and each line's `depth` must be set.
    pub(crate) fn new(mut lines: Vec<Line>, tempo: Tempo, offset_seconds: f64) -> Self {
        let hits = Hits::collect(&mut lines);
        let mut draw_order: Vec<usize> = (0..lines.len()).collect();
        draw_order.sort_by_key(|&line| lines[line].look.z_order);
        let hud_lines = HudElement::ALL.map(|element| {
            lines
                .iter()
                .rposition(|line| line.look.drives == Some(element))
        });
        let note_count = lines.iter().map(|line| line.notes().len()).sum();
        Self {
            end: end_of(&lines),
            note_count,
            lines,
            tempo,
            offset: Offset::from_seconds(offset_seconds),
            hits,
            draw_order,
            hud_lines,
        }
    }

    /// Fakes included.
    pub fn note_count(&self) -> usize {
        self.note_count
    }
}

/// Editors close a track with an event that lasts for years, so only events that end soon after the notes count.
fn end_of(lines: &[Line]) -> f64 {
    const CHANGE_GRACE_SECONDS: f64 = 600.0;
    const REST_GRACE_SECONDS: f64 = 30.0;
    let notes_end = lines
        .iter()
        .filter_map(|line| line.notes_end)
        .fold(0.0, f64::max);
    let events_end = |line: &Line| {
        let mut end = notes_end;
        line.for_each_track(|_, _, events| {
            for event in events {
                let grace = if event.changes {
                    CHANGE_GRACE_SECONDS
                } else {
                    REST_GRACE_SECONDS
                };
                let last = if event.end <= notes_end + grace {
                    event.end
                } else {
                    event.start
                };
                if last > end && last <= notes_end + CHANGE_GRACE_SECONDS {
                    end = last;
                }
            }
        });
        end
    };
    lines
        .par_iter()
        .with_min_len(16)
        .map(events_end)
        .reduce(|| notes_end, f64::max)
}

/// The point between `low` and `high` at which `test` changes its answer, to within `tolerance`.
pub fn bisect(
    mut low: f64,
    mut high: f64,
    tolerance: f64,
    mut test: impl FnMut(f64) -> bool,
) -> f64 {
    let at_low = test(low);
    loop {
        let middle = low.midpoint(high);
        if high - low <= tolerance || middle <= low || middle >= high {
            return high;
        }
        (low, high) = if test(middle) == at_low {
            (middle, high)
        } else {
            (low, middle)
        };
    }
}
