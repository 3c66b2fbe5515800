//! The rules `offset-off` and `tempo-drift`.

use crate::msg;
use crate::package::Loaded;
use crate::report::{Cause, Finding, Rule};
use crate::sync::{PRECISION_MS, SongSync};

/// Phira's review page drafts a rejection when the notes are further than this from the onsets.
const MAX_SHIFT_MS: i64 = 20;

/// `phira` must have been read by Phira's rules.
pub fn check_against_song(phira: &Loaded) -> Option<Finding> {
    let package = &phira.package;
    let chart = &package.chart;
    let sync = SongSync::measure(chart, phira.sounds.song.as_ref()?);
    // With a wrong tempo, no offset is right.
    let mut finding = if let Some(drift) = sync.drift() {
        let [from, to] = [drift.earlier.span.from, drift.later.span.to]
            .map(|time| chart.offset.chart_time(time).seconds());
        Finding::new(Rule::TempoDrift, drift.message(chart)).during(from, to)
    } else if sync.is_confident() && sync.shift_ms.abs() > MAX_SHIFT_MS + PRECISION_MS {
        let message = msg!(
            "offset-off",
            distance = sync.verdict(),
            advice = sync.advice(package)
        );
        Finding::new(Rule::OffsetOff, message)
    } else {
        return None;
    };
    finding.cause = Some(Cause::of(&finding.message));
    Some(finding)
}
