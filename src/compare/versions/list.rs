//! Compares two versions part by part, and puts the changes in order.

use rayon::prelude::*;

use super::change::{Change, ChangeKind, Changed};
use super::content::{LineClock, LineContent};
use super::files::{Version, file_changes};
use super::line_match::{LineMatch, Lines};
use super::pair::{Side, VersionPair};
use super::timing::{offset_change, tempo_changes};
use crate::msg;
use crate::package::Package;

pub struct VersionDiff {
    /// First come those that hold throughout, and then the others by time.
    pub changes: Vec<Change>,
    pub lines: LineMatch,
}

pub fn diff(old: &Version, new: &Version) -> VersionDiff {
    let (old_side, new_side) = rayon::join(|| side_of(&old.package), || side_of(&new.package));
    let pair = VersionPair {
        lines: LineMatch::find(&old_side.lines, &new_side.lines),
        old: old_side,
        new: new_side,
    };
    let mut changes = Vec::from_iter(offset_change(&old.package, &new.package));
    changes.extend(file_changes(old, new));
    changes.extend(tempo_changes(&old.package, &new.package));
    if old.package.chart.areas != new.package.chart.areas {
        changes.push(Change::of_package(
            ChangeKind::Changed,
            Changed::File,
            msg!("change-areas"),
        ));
    }
    changes.extend(pair.line_changes());
    changes.extend(pair.note_changes());
    changes.extend(pair.event_changes());
    let start = |change: &Change| {
        change
            .span_in_new
            .map_or(f64::NEG_INFINITY, |span| span.from)
    };
    changes.sort_by(|a, b| {
        let by_place =
            (a.what, a.place().line, a.place().note).cmp(&(b.what, b.place().line, b.place().note));
        start(a).total_cmp(&start(b)).then(by_place)
    });
    VersionDiff {
        changes,
        lines: pair.lines,
    }
}

fn side_of(package: &Package) -> Side<'_> {
    let chart = &package.chart;
    let contents = (0..chart.lines.len())
        .into_par_iter()
        .map(|line| LineContent::of(LineClock { chart, line }, package.format))
        .collect();
    Side {
        chart,
        format: package.format,
        lines: Lines::new(chart, contents),
    }
}
