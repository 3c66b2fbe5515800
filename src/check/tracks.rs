//! The rules `reversed-time` and `events-overlap` for events.

use super::line_checker::{LineChecker, SAME_TIME_SECONDS};
use crate::chart::{EventTiming, JOINED_FROM_X, TrackId, TrackKind};
use crate::format::Format;
use crate::msg;
use crate::report::Rule;
use crate::time::Span;

/// Overlaps that run into each other, which make one finding.
struct Overlap {
    /// Where the file has the first event that cuts another off.
    origin: u32,
    span: Span,
    /// How many events take part.
    events: usize,
}

impl LineChecker<'_> {
    pub(super) fn check_tracks(&mut self) {
        self.line.for_each_track(|track, events| {
            // In the other formats one event moves both x and y, and it is checked with x.
            if track.kind != TrackKind::Y || self.package.format == Format::Rpe {
                self.check_track(track, events);
            }
        });
    }

    fn check_track(&mut self, track: TrackId, events: &mut dyn Iterator<Item = EventTiming>) {
        let mut latest_end = f64::NEG_INFINITY;
        let mut previous: Option<EventTiming> = None;
        let mut overlap: Option<Overlap> = None;
        for event in events {
            if event.end < event.start - SAME_TIME_SECONDS {
                self.report_reversed_event(track, event);
            }
            if let Some(previous) = previous {
                // An event of no length only touches one that starts with it.
                let only_touches = event.end <= event.start && previous.start == event.start;
                if event.start < latest_end - SAME_TIME_SECONDS && !only_touches {
                    overlap = Some(self.extend_overlap(track, overlap, event, latest_end));
                }
            }
            latest_end = latest_end.max(event.end);
            previous = Some(event);
        }
        if let Some(overlap) = overlap {
            self.report_overlap(track, overlap);
        }
    }

    /// Adds an event that starts before `latest_end` to the current overlap. If there is a gap
    /// between the two, this reports the current overlap and returns a new one.
    fn extend_overlap(
        &mut self,
        track: TrackId,
        current: Option<Overlap>,
        event: EventTiming,
        latest_end: f64,
    ) -> Overlap {
        let end = latest_end.min(event.end.max(event.start));
        if let Some(mut overlap) = current {
            if event.start <= overlap.span.to + SAME_TIME_SECONDS {
                overlap.span.to = overlap.span.to.max(end);
                overlap.events += 1;
                return overlap;
            }
            self.report_overlap(track, overlap);
        }
        Overlap {
            origin: event.origin,
            span: Span::new(event.start, end),
            events: 2,
        }
    }

    fn report_reversed_event(&mut self, track: TrackId, event: EventTiming) {
        let message = msg!("reversed-event", seconds = event.start - event.end);
        let finding = self.about_event(Rule::ReversedTime, message, track, event.origin);
        self.add(finding.during(event.start, event.start));
    }

    fn report_overlap(&mut self, track: TrackId, overlap: Overlap) {
        let Overlap {
            origin,
            span,
            events,
        } = overlap;
        let is_rpe = self.package.format == Format::Rpe;
        let list = self.package.format.track_name(track.kind);
        let message = if origin >= JOINED_FROM_X {
            msg!("trajectory-cuts-event", list = list)
        } else if is_rpe && track.kind.is_layered() {
            msg!("events-overlap", list = list, count = events)
        } else {
            msg!("events-overlap-no-layers", list = list, count = events)
        };
        let finding = self.about_event(Rule::EventsOverlap, message, track, origin);
        self.add_in_list(track.kind, finding.during(span.from, span.to));
    }
}
