//! A shift that grows or jumps through the song, which means that the tempo is wrong.

use super::sections::Section;

/// The sections' shifts are a drift if they are more than this far apart.
const MAX_SPREAD_MS: i64 = 30;
/// In a steady drift, no section is further than this from a straight line.
const MAX_WOBBLE_MS: f64 = 10.0;

/// Two sections whose shifts are far apart, in the song's order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    pub earlier: Section,
    pub later: Section,
    /// What to multiply the tempo by. It is `None` if the shift jumps, and does not change evenly.
    pub tempo_factor: Option<f64>,
}

impl Drift {
    pub(super) fn among(sections: &[Section]) -> Option<Self> {
        Self::steady(sections).or_else(|| Self::jump(sections))
    }

    fn steady(sections: &[Section]) -> Option<Self> {
        let &[earlier, _, .., later] = sections else {
            return None;
        };
        let seconds_in = |section: &Section| {
            section.span.from + section.span.seconds() / 2.0 - earlier.span.from
        };
        let spread_ms = later.shift_ms - earlier.shift_ms;
        let ms_per_second = spread_ms as f64 / (seconds_in(&later) - seconds_in(&earlier));
        let is_on_line = |section: &Section| {
            let expected = ms_per_second * (seconds_in(section) - seconds_in(&earlier));
            ((section.shift_ms - earlier.shift_ms) as f64 - expected).abs() <= MAX_WOBBLE_MS
        };
        if spread_ms.abs() <= MAX_SPREAD_MS || !sections.iter().all(is_on_line) {
            return None;
        }
        Some(Self {
            earlier,
            later,
            tempo_factor: Some(1.0 / (1.0 + ms_per_second / 1e3)),
        })
    }

    /// One section by itself may have matched another instrument, so each side of a jump needs a
    /// neighbour that bears it out.
    fn jump(sections: &[Section]) -> Option<Self> {
        let mut lowest: Option<Section> = None;
        let mut highest: Option<Section> = None;
        for &[mut low, mut high] in sections.array_windows() {
            if low.shift_ms > high.shift_ms {
                std::mem::swap(&mut low, &mut high);
            }
            if lowest.is_none_or(|known| high.shift_ms < known.shift_ms) {
                lowest = Some(high);
            }
            if highest.is_none_or(|known| low.shift_ms > known.shift_ms) {
                highest = Some(low);
            }
        }
        let mut ends = [lowest?, highest?];
        if ends[1].shift_ms - ends[0].shift_ms <= MAX_SPREAD_MS {
            return None;
        }
        ends.sort_by(|a, b| a.span.from.seconds().total_cmp(&b.span.from.seconds()));
        Some(Self {
            earlier: ends[0],
            later: ends[1],
            tempo_factor: None,
        })
    }
}
