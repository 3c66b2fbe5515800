//! The crashes that show only in Phira's own keys and curves.

use super::events::EventReader;
use super::speed::{CrashingEvent, SpeedCrash};
use crate::chart::{Caption, DrawnAs, Look, TrackId, TrackKind};
use crate::format::kind::Format;
use crate::format::rpe::raw::{self, Events};
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;
use crate::{Message, msg};

/// Collects the crashes of one line.
pub struct Crashes {
    pub line: usize,
    pub findings: FindingCollector,
}

impl Crashes {
    fn report(&mut self, message: Message, track: TrackId, origin: u32, span: Span) {
        let line = self.line;
        self.findings.add(Cause::of(&message), || {
            let path = Format::Rpe.event_path(line, track.kind, track.layer, origin);
            let mut finding = Finding::new(Rule::PhiraRefuses, message)
                .on_line(line)
                .during(span.from, span.to.max(span.from))
                .at_path(path);
            if track.kind.is_layered() {
                finding.layer = Some(track.layer);
            }
            finding
        });
    }

    pub fn report_speed_event(&mut self, event: &CrashingEvent) {
        let message = match event.crash {
            SpeedCrash::LateWithoutLength => msg!("phira-crash-late-speed"),
            SpeedCrash::NoDistance => msg!("phira-crash-no-distance"),
            SpeedCrash::UnsharedBezier => msg!("phira-crash-speed-bezier"),
        };
        let track = TrackId::new(TrackKind::Speed, event.layer);
        self.report(message, track, event.origin, event.span);
    }

    /// Before a first event that runs backward, Phira looks past the end of its table of the Bézier.
    /// Lists with a leading key never run their first event's curve early.
    pub fn check_first_beziers(&mut self, reader: EventReader, raw: &raw::Line) {
        for layer in &raw.layers.items {
            for (kind, events) in [
                (TrackKind::X, &layer.x),
                (TrackKind::Y, &layer.y),
                (TrackKind::Rotation, &layer.rotation),
                (TrackKind::Alpha, &layer.alpha),
            ] {
                self.check_first_bezier(reader, events, TrackId::new(kind, layer.index));
            }
        }
        for (kind, events) in [
            (TrackKind::ScaleX, &raw.extended.scale_x),
            (TrackKind::ScaleY, &raw.extended.scale_y),
        ] {
            self.check_first_bezier(reader, events, TrackId::new(kind, 0));
        }
    }

    fn check_first_bezier(&mut self, reader: EventReader, events: &Events, track: TrackId) {
        let Some(first) = events.items.first() else {
            return;
        };
        let span = reader.span_of(first);
        if first.is_bezier() && span.to < span.from && span.to > 0.0 {
            self.report(msg!("phira-crash-first-bezier"), track, first.index, span);
        }
    }

    /// Phira panics when an easing overshoots so far that it types more than the whole text.
    pub fn check_text(&mut self, look: &Look) {
        if look.drawn_as() != DrawnAs::Text {
            return;
        }
        for event in look.text.events() {
            let easing = look.text.easing(event);
            let progress = easing.range();
            let is_typed = event.from.text.is_empty() && exceeds(&event.to, progress.max);
            let is_erased = event.to.text.is_empty() && exceeds(&event.from, 1.0 - progress.min);
            if is_typed || is_erased {
                let message = msg!("phira-text-overshoot", easing = easing.name());
                let track = TrackId::new(TrackKind::Text, 0);
                let span = Span::new(event.start, event.end);
                self.report(message, track, event.origin, span);
            }
        }
    }
}

/// Whether that fraction of the text, in whole characters, is more than all of it.
fn exceeds(caption: &Caption, fraction: f64) -> bool {
    let length = caption.text.chars().count() as f64;
    (fraction * length).round() > length
}
