//! `negative-alpha`, `accidental-negative-alpha` and `negative-speed`.

use crate::chart::{Signal, TrackKind};
use crate::format::Format;
use crate::package::Package;
use crate::report::{Finding, Rule};
use crate::scene::{NegativeSpan, Quantity};
use crate::{Message, msg};

pub fn finding(package: &Package, stretch: &NegativeSpan) -> Finding {
    let line = &package.chart.lines[stretch.line];
    let value = |time: &f64| {
        if stretch.quantity == Quantity::Alpha {
            line.alpha_at(*time)
        } else {
            line.speed_at(*time)
        }
    };
    let looks = (0..=8).map(|eighth| {
        stretch.from
            + (stretch.to - stretch.from) * (f64::from(eighth) / 8.0).clamp(1e-6, 1.0 - 1e-6)
    });
    let (_, time) = looks
        .map(|time| (value(&time), time))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    let notes = stretch.notes.unwrap_or(0);
    // The layer that pulls the sum down most is the one to edit.
    fn lowest<S: Signal>(layers: &[S], time: f64) -> Option<&S> {
        layers
            .iter()
            .min_by(|a, b| a.at(time).total_cmp(&b.at(time)))
    }
    let (rule, message, culprit) = match stretch.quantity {
        Quantity::Speed => {
            let track = lowest(&line.speed, time).map(|speed| &speed.track);
            let culprit = track.map(|track| {
                (
                    TrackKind::Speed,
                    track.layer,
                    track.events()[track.position(time).unwrap_or(0)].origin,
                )
            });
            (
                Rule::NegativeSpeed,
                negative_speed(package.format, line.speed_at(time), notes),
                culprit,
            )
        }
        Quantity::Alpha => {
            let event = lowest(&line.alpha, time)
                .map(|track| (track, &track.events()[track.position(time).unwrap_or(0)]));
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
                None => (
                    Rule::NegativeAlpha,
                    msg!("negative-alpha", alpha = alpha, notes = notes),
                    culprit,
                ),
            }
        }
    };
    let message = if stretch.notes.is_some() {
        message
    } else {
        let quantity = match stretch.quantity {
            Quantity::Alpha => msg!("stretch-of-alpha"),
            Quantity::Speed => msg!("stretch-of-speed"),
        };
        msg!("stretch-uncounted", quantity = quantity)
    };
    Finding {
        layer: culprit.map(|(_, layer, _)| layer),
        note: stretch.first_note.map(|slot| line.notes()[slot].index),
        path: culprit.map(|(kind, layer, origin)| {
            package.format.event_path(stretch.line, kind, layer, origin)
        }),
        is_harmless: !stretch.matters,
        best_time: Some(stretch.telling_time),
        ..Finding::new(rule, message)
            .on_line(stretch.line)
            .during(stretch.from, stretch.to)
    }
}

/// `speed` is in RPE's unit, and the message gives it in the file's.
fn negative_speed(format: Format, speed: f64, notes: usize) -> Message {
    let advice = match format {
        Format::Rpe => msg!("keep-speed-sum"),
        Format::Pec | Format::Official => {
            msg!(
                "keep-speed-value",
                list = format.track_name(TrackKind::Speed)
            )
        }
    };
    let speed = format.speed_in_file(speed);
    msg!(
        "negative-speed",
        speed = speed,
        notes = notes,
        advice = advice
    )
}
