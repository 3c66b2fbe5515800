//! `negative-alpha`, `accidental-negative-alpha` and `negative-speed`.

use crate::chart::{Signal, TrackKind};
use crate::finding::{Finding, Rule};
use crate::msg;
use crate::package::Package;
use crate::scene::{Quantity, Stretch};

pub fn finding(package: &Package, stretch: &Stretch) -> Finding {
    let line = &package.chart.lines[stretch.line];
    let (time, notes) = (stretch.from.midpoint(stretch.to), stretch.notes);
    // The layer that pulls the sum down most is the one to edit.
    fn lowest<S: Signal>(layers: &[S], time: f64) -> Option<&S> {
        layers.iter().min_by(|a, b| a.at(time).total_cmp(&b.at(time)))
    }
    let (rule, message, culprit) = match stretch.quantity {
        Quantity::Speed => {
            let track = lowest(&line.speed, time).map(|speed| &speed.track);
            let culprit = track
                .map(|track| (TrackKind::Speed, track.layer, track.events()[track.position(time).unwrap_or(0)].origin));
            (Rule::NegativeSpeed, msg!("negative-speed", speed = line.speed_at(time), notes = notes), culprit)
        }
        Quantity::Alpha => {
            let event =
                lowest(&line.alpha, time).map(|track| (track, &track.events()[track.position(time).unwrap_or(0)]));
            let culprit = event.map(|(track, event)| (TrackKind::Alpha, track.layer, event.origin));
            let alpha = line.alpha_at(time);
            match event.filter(|_| stretch.is_accidental && notes > 0) {
                Some((track, event)) => {
                    let message = msg!(
                        "accidental-negative-alpha",
                        easing = track.easing(event).name(),
                        alpha = alpha,
                        notes = notes
                    );
                    (Rule::AccidentalNegativeAlpha, message, culprit)
                }
                None => (Rule::NegativeAlpha, msg!("negative-alpha", alpha = alpha, notes = notes), culprit),
            }
        }
    };
    Finding {
        layer: culprit.map(|(_, layer, _)| layer),
        note: stretch.first_note.map(|slot| line.notes()[slot].index),
        path: culprit.map(|(kind, layer, origin)| package.format.event_path(stretch.line, kind, layer, origin)),
        is_harmless: !stretch.matters,
        best_time: Some(stretch.telling_time),
        ..Finding::new(rule, message).on_line(stretch.line).during(stretch.from, stretch.to)
    }
}
