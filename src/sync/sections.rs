//! The shift in each part of the song, and how it drifts.

use super::curve::{MatchCurve, Peak};
use crate::time::{MusicTime, Span};

const MIN_SECTION_MS: i64 = 10_000;
const MIN_SECTION_HITS: usize = 24;
const MAX_SECTIONS: i64 = 24;
/// A section that has a peak this near to the whole chart's shift agrees with it.
const AGREEING_MS: i64 = 12;
/// That peak need only be this clear.
const MIN_AGREEING_CLARITY: f32 = 3.5;
/// A peak anywhere else must be this clear.
const MIN_CLARITY: f32 = 5.0;
/// The sections' shifts are a drift if they are more than this far apart.
const MAX_SPREAD_MS: i64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// From its first hit to its last.
    pub span: Span<MusicTime>,
    pub shift_ms: i64,
}

/// The two sections whose shifts are furthest apart, in the song's order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    pub earlier: Section,
    pub later: Section,
    /// Whether the shift changes evenly, as it does under a wrong tempo, and does not jump.
    pub is_steady: bool,
}

/// The sections that tell a shift. `whole_shift_ms` is that of the whole chart.
pub fn sections(onsets: &[f32], hits: &[i64], whole_shift_ms: i64) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut previous_ms = None;
    for hits in split(hits) {
        let peaks = MatchCurve::around(0, onsets, hits).peaks();
        let Some(shift_ms) = choose_peak(&peaks, whole_shift_ms, previous_ms.unwrap_or(0)) else {
            continue;
        };
        previous_ms = Some(shift_ms);
        let [from, to] = [hits[0], hits[hits.len() - 1]].map(|ms| MusicTime(ms as f64 / 1e3));
        sections.push(Section {
            span: Span::new(from, to),
            shift_ms,
        });
    }
    sections
}

/// Each part is long enough and has enough hits, unless it is the only one.
fn split(hits: &[i64]) -> Vec<&[i64]> {
    let mut parts = Vec::new();
    let (Some(first), Some(last)) = (hits.first(), hits.last()) else {
        return parts;
    };
    let min_ms = MIN_SECTION_MS.max((last - first) / MAX_SECTIONS);
    let mut rest = hits;
    loop {
        let count = rest
            .partition_point(|hit| hit - rest[0] < min_ms)
            .max(MIN_SECTION_HITS);
        if rest.len() < count + MIN_SECTION_HITS {
            parts.push(rest);
            return parts;
        }
        parts.push(&rest[..count]);
        rest = &rest[count..];
    }
}

/// A section has a peak on every subdivision of the beat, and the highest is often not the right
/// one. So it agrees with the whole chart if it can, and otherwise goes on from the section before.
fn choose_peak(peaks: &[Peak], whole_shift_ms: i64, previous_ms: i64) -> Option<i64> {
    let highest = peaks.first()?.height;
    let agreeing = peaks.iter().find(|peak| {
        (peak.shift_ms - whole_shift_ms).abs() <= AGREEING_MS
            && peak.clarity >= MIN_AGREEING_CLARITY
            && peak.height >= highest / 3.0
    });
    let clear = peaks
        .iter()
        .filter(|peak| peak.clarity >= MIN_CLARITY && peak.height >= highest * 0.6);
    let nearest = clear.min_by_key(|peak| (peak.shift_ms - previous_ms).abs());
    Some(agreeing.or(nearest)?.shift_ms)
}

impl Drift {
    pub(super) fn among(sections: &[Section]) -> Option<Self> {
        // One section by itself may have matched another instrument, so each needs a neighbour that
        // bears it out.
        let mut lowest: Option<Section> = None;
        let mut highest: Option<Section> = None;
        let mut greatest_step = 0;
        for &[first, second] in sections.array_windows() {
            let [low, high] = if first.shift_ms <= second.shift_ms {
                [first, second]
            } else {
                [second, first]
            };
            greatest_step = greatest_step.max(high.shift_ms - low.shift_ms);
            if lowest.is_none_or(|known| high.shift_ms < known.shift_ms) {
                lowest = Some(high);
            }
            if highest.is_none_or(|known| low.shift_ms > known.shift_ms) {
                highest = Some(low);
            }
        }
        let mut ends = [lowest?, highest?];
        let spread = ends[1].shift_ms - ends[0].shift_ms;
        if spread <= MAX_SPREAD_MS {
            return None;
        }
        ends.sort_by(|a, b| a.span.from.seconds().total_cmp(&b.span.from.seconds()));
        Some(Self {
            earlier: ends[0],
            later: ends[1],
            is_steady: 2 * greatest_step <= spread,
        })
    }

    /// What to multiply the tempo by, to undo a steady drift.
    pub fn tempo_factor(&self) -> f64 {
        let middle = |section: &Section| section.span.from + section.span.seconds() / 2.0;
        let seconds = middle(&self.later) - middle(&self.earlier);
        seconds / (seconds + (self.later.shift_ms - self.earlier.shift_ms) as f64 / 1e3)
    }
}
