//! Changes of the offset and of the tempo.

use super::change::{Change, ChangeKind, Changed, Place};
use super::content::{rounded, ticks_of};
use crate::chart::Chart;
use crate::msg;
use crate::package::Package;
use crate::time::Span;

pub fn offset_change(old: &Package, new: &Package) -> Option<Change> {
    let [old_ms, new_ms] = [old, new].map(|package| package.chart.offset.seconds() * 1e3);
    if rounded(old_ms) == rounded(new_ms) {
        return None;
    }
    let message = msg!("change-offset", old = old_ms, new = new_ms);
    Some(Change::of_package(
        ChangeKind::Changed,
        Changed::Offset,
        message,
    ))
}

/// There is one for each stretch of beats that has another tempo.
pub fn tempo_changes(old: &Package, new: &Package) -> Vec<Change> {
    let charts = [&old.chart, &new.chart];
    let mut cuts = vec![0.0];
    let mut end: f64 = 0.0;
    for chart in charts {
        cuts.extend(chart.tempo.change_beats().filter(|&beat| beat > 0.0));
        end = end.max(chart.tempo.beat(chart.end));
    }
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by_key(|beat| ticks_of(*beat));
    cuts.push(end.max(cuts[cuts.len() - 1] + 1.0));

    let mut stretches: Vec<Span> = Vec::new();
    for &[from, to] in cuts.array_windows() {
        let [old_bpm, new_bpm] = charts.map(|chart| chart.tempo.bpm_at_beat(from.midpoint(to)));
        // A tempo that went through 32 bits is still the same.
        if (old_bpm - new_bpm).abs() <= 1e-7 * old_bpm {
            continue;
        }
        match stretches.last_mut() {
            Some(last) if last.to == from => last.to = to,
            _ => stretches.push(Span::new(from, to)),
        }
    }
    stretches
        .into_iter()
        .map(|beats| tempo_change(old, new, beats))
        .collect()
}

fn tempo_change(old: &Package, new: &Package, beats: Span) -> Change {
    /// Two spellings of the beat at which the stretch starts are closer than this.
    const MARGIN_BEATS: f64 = 1e-6;
    let place = |chart: &Chart| Place {
        span: Some(Span::new(
            chart.tempo.seconds(beats.from),
            chart.tempo.seconds(beats.to),
        )),
        ..Place::default()
    };
    let [old_bpm, new_bpm] =
        [old, new].map(|package| package.chart.tempo.bpm_at_beat(beats.from + MARGIN_BEATS));
    let beat = new.format.spell_beat(beats.from);
    // A tempo has more decimals than a message's numbers keep.
    let spell = |bpm: f64| (bpm as f32).to_string();
    Change {
        kind: ChangeKind::Changed,
        what: Changed::Tempo,
        message: msg!(
            "change-tempo",
            beat = beat,
            old = spell(old_bpm),
            new = spell(new_bpm)
        ),
        old: Some(place(&old.chart)),
        new: Some(place(&new.chart)),
        line_in_new: None,
        beats: Some(beats),
        span_in_new: place(&new.chart).span,
    }
}
