//! The rules `negative-alpha`, `accidental-negative-alpha` and `negative-speed`.

use crate::chart::{Line, Signal, Track, TrackId, TrackKind};
use crate::format::Format;
use crate::package::Package;
use crate::report::{Cause, Finding, Rule};
use crate::scene::{NegativeSpan, Quantity};
use crate::{Message, msg};

/// The event that pulls the sum down most, which is the one to edit.
struct LowestEvent {
    track: TrackId,
    origin: u32,
    easing_name: &'static str,
}

impl LowestEvent {
    fn find(line: &Line, quantity: Quantity, time: f64) -> Option<Self> {
        match quantity {
            Quantity::Alpha => {
                let track = lowest_layer(&line.alpha, time)?;
                Some(Self::in_track(TrackKind::Alpha, track, time))
            }
            Quantity::Speed => {
                let speed = lowest_layer(&line.speed, time)?;
                Some(Self::in_track(TrackKind::Speed, &speed.track, time))
            }
        }
    }

    fn in_track<V>(kind: TrackKind, track: &Track<V>, time: f64) -> Self {
        // Before any event has started, the value comes from the first.
        let event = &track.events()[track.position(time).unwrap_or(0)];
        Self {
            track: TrackId::new(kind, track.layer),
            origin: event.origin,
            easing_name: track.easing_name(event),
        }
    }
}

fn lowest_layer<S: Signal>(layers: &[S], time: f64) -> Option<&S> {
    layers
        .iter()
        .min_by(|a, b| a.at(time).total_cmp(&b.at(time)))
}

pub fn negative_span_finding(package: &Package, span: &NegativeSpan) -> Finding {
    let line = &package.chart.lines[span.line];
    let time = time_of_lowest_value(line, span);
    let value = span.quantity.value(line, time);
    let event = LowestEvent::find(line, span.quantity, time);
    let mut finding = match span.quantity {
        Quantity::Alpha => negative_alpha(span, value, event.as_ref()),
        Quantity::Speed => negative_speed(span, value, package.format),
    };
    if let Some(LowestEvent { track, origin, .. }) = event {
        let format = package.format;
        finding.layer = Some(track.layer);
        finding.path = Some(format.event_path(span.line, track.kind, track.layer, origin));
    }
    finding.note = span.first_note.map(|slot| line.notes()[slot].index);
    finding.is_harmless = !span.matters;
    finding.best_time = Some(span.best_time);
    finding.cause = Some(Cause::of(&finding.message));
    finding.on_line(span.line).during(span.from, span.to)
}

/// The time at which the value is lowest, among a few samples inside the span.
fn time_of_lowest_value(line: &Line, span: &NegativeSpan) -> f64 {
    const STEPS: u32 = 8;
    let mut lowest = f64::INFINITY;
    let mut time_of_lowest = span.from;
    for step in 0..=STEPS {
        let fraction = (f64::from(step) / f64::from(STEPS)).clamp(1e-6, 1.0 - 1e-6);
        let time = span.from + (span.to - span.from) * fraction;
        let value = span.quantity.value(line, time);
        if value < lowest {
            lowest = value;
            time_of_lowest = time;
        }
    }
    time_of_lowest
}

fn negative_alpha(span: &NegativeSpan, alpha: f64, event: Option<&LowestEvent>) -> Finding {
    let Some(notes) = span.notes else {
        return Finding::new(Rule::NegativeAlpha, msg!("negative-alpha-uncounted"));
    };
    if span.is_accidental
        && notes > 0
        && let Some(event) = event
    {
        let easing = event.easing_name;
        let message = msg!(
            "accidental-negative-alpha",
            easing = easing,
            alpha = alpha,
            notes = notes
        );
        return Finding::new(Rule::AccidentalNegativeAlpha, message);
    }
    let message = msg!("negative-alpha", alpha = alpha, notes = notes);
    Finding::new(Rule::NegativeAlpha, message)
}

/// `speed` is in RPE's unit, and the message gives it in the file's.
fn negative_speed(span: &NegativeSpan, speed: f64, format: Format) -> Finding {
    let Some(notes) = span.notes else {
        return Finding::new(Rule::NegativeSpeed, msg!("negative-speed-uncounted"));
    };
    let speed = format.speed_in_file(speed);
    let advice = speed_advice(format);
    let message = msg!(
        "negative-speed",
        speed = speed,
        notes = notes,
        advice = advice
    );
    Finding::new(Rule::NegativeSpeed, message)
}

fn speed_advice(format: Format) -> Message {
    match format {
        Format::Rpe => msg!("keep-speed-sum"),
        Format::Pec | Format::Official => {
            let list = format.track_name(TrackKind::Speed);
            msg!("keep-speed-value", list = list)
        }
    }
}
