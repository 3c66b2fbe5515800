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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// From its first hit to its last.
    pub span: Span<MusicTime>,
    pub shift_ms: i64,
}

/// The sections that tell a shift, or none if most do not. `whole_shift_ms` is that of the whole chart.
pub fn sections(onsets: &[f32], hits: &[i64], whole_shift_ms: i64) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut previous_ms = None;
    let parts = split(hits);
    for hits in &parts {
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
    // A few parts of any song match by chance.
    if 2 * sections.len() < parts.len() {
        sections.clear();
    }
    without_strays(&sections)
}

/// Leaves out each section that is far from two neighbours that agree. Its notes follow another
/// instrument than the loudest.
fn without_strays(sections: &[Section]) -> Vec<Section> {
    let agree = |a: &Section, b: &Section| (a.shift_ms - b.shift_ms).abs() <= 2 * AGREEING_MS;
    let mut kept = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        let is_stray = match sections.get(index.wrapping_sub(1)..index + 2) {
            Some([before, _, after]) => {
                agree(before, after) && !agree(before, section) && !agree(section, after)
            }
            _ => false,
        };
        if !is_stray {
            kept.push(*section);
        }
    }
    kept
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
            && peak.height >= highest / 5.0
    });
    let clear = peaks
        .iter()
        .filter(|peak| peak.clarity >= MIN_CLARITY && peak.height >= highest * 0.6);
    let nearest = clear.min_by_key(|peak| (peak.shift_ms - previous_ms).abs());
    Some(agreeing.or(nearest)?.shift_ms)
}
