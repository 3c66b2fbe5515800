//! Marker lines, with which a chart for classic RPE writes a block area.

use super::Line;
use super::area::{AreaState, READY_SECONDS};

/// What a speed event says by starting at exactly 1, 2, 3 or 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Code {
    Appears,
    Enables,
    Disables,
    Disappears,
}

/// A line that stands for the rectangle which its picture would cover.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub line: usize,
    pub is_inverted: bool,
    /// Each with its chart time, in order. With none, the line's alpha gives the state.
    codes: Vec<(f64, Code)>,
}

impl Marker {
    /// Returns `None` unless the name of the line's texture makes it a marker.
    pub(super) fn of(index: usize, line: &Line) -> Option<Self> {
        let file_name = line.look.texture.as_deref()?.rsplit(['/', '\\']).next()?;
        let is_inverted = file_name.eq_ignore_ascii_case("isSubtract1.png");
        if !is_inverted && !file_name.eq_ignore_ascii_case("isSubtract0.png") {
            return None;
        }
        let mut codes = Vec::new();
        for event in line.speed.iter().flat_map(|layer| layer.track.events()) {
            let code = match event.from {
                1.0 => Code::Appears,
                2.0 => Code::Enables,
                3.0 => Code::Disables,
                4.0 => Code::Disappears,
                _ => continue,
            };
            codes.push((event.start, code));
        }
        codes.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(Self {
            line: index,
            is_inverted,
            codes,
        })
    }

    /// Returns `None` while the area is absent. `line` must be its own.
    pub fn state(&self, line: &Line, time: f64) -> Option<AreaState> {
        if self.codes.is_empty() {
            return match line.alpha_at(time) {
                ..=0.0 => None,
                ..=128.0 => Some(AreaState::Disabled),
                _ => Some(AreaState::Active),
            };
        }
        let started = self.codes.partition_point(|(start, _)| *start <= time);
        let (_, code) = self.codes[started.checked_sub(1)?];
        match (code, self.codes.get(started)) {
            (Code::Appears, Some(&(start, Code::Enables))) => {
                Some(AreaState::waiting(start - time, READY_SECONDS))
            }
            (Code::Appears | Code::Disables, _) => Some(AreaState::Disabled),
            (Code::Enables, _) => Some(AreaState::Active),
            (Code::Disappears, _) => None,
        }
    }
}
