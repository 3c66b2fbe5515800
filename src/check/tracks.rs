//! `reversed-time` and `events-overlap` for events, and the order that Phira depends on.

use super::LineChecker;
use crate::chart::{Timing, TrackKind};
use crate::format::Format;
use crate::msg;
use crate::report::Rule;

/// Two spellings of one beat can differ by a rounding error.
pub const SAME_TIME_SECONDS: f64 = 1e-6;

impl LineChecker<'_> {
    pub(super) fn tracks(&mut self) {
        self.line.for_each_track(|kind, layer, events| {
            // One event of the other formats moves both x and y.
            if kind != TrackKind::Y || self.package.format == Format::Rpe {
                self.track((kind, layer), events);
            }
        });
    }

    fn track(&mut self, track: (TrackKind, u32), events: &mut dyn Iterator<Item = Timing>) {
        let key = self.package.format.track_name(track.0);
        let (mut busy_until, mut previous) = (f64::NEG_INFINITY, None::<Timing>);
        // Overlaps that run into each other are one finding: (the first event, from, to, how many).
        let mut overlap: Option<(u32, f64, f64, usize)> = None;
        for event in events {
            if event.end < event.start - SAME_TIME_SECONDS {
                let message = msg!("reversed-event", seconds = event.start - event.end);
                self.add(
                    self.about_event(Rule::ReversedTime, message, track, event.origin)
                        .during(event.start, event.start),
                );
            }
            // An event of no length only touches one that starts with it.
            let only_touches =
                event.end <= event.start && previous.is_some_and(|p| p.start == event.start);
            if event.start < busy_until - SAME_TIME_SECONDS && !only_touches {
                let until = busy_until.min(event.end.max(event.start));
                match &mut overlap {
                    Some((_, _, to, count)) if event.start <= *to + SAME_TIME_SECONDS => {
                        (*to, *count) = (to.max(until), *count + 1)
                    }
                    _ => self.report_overlap(
                        track,
                        overlap.replace((event.origin, event.start, until, 1)),
                    ),
                }
            }
            if self.package.format == Format::Rpe
                && previous.is_some_and(|previous| previous.origin > event.origin)
            {
                let message = msg!("phira-unsorted", list = key);
                self.add_once_in_list(
                    track.0,
                    self.about_event(Rule::PhiraDiffers, message, track, event.origin)
                        .during(event.start, event.start),
                );
            }
            (busy_until, previous) = (busy_until.max(event.end), Some(event));
        }
        self.report_overlap(track, overlap);
    }

    fn report_overlap(&mut self, track: (TrackKind, u32), overlap: Option<(u32, f64, f64, usize)>) {
        let Some((origin, from, to, count)) = overlap else {
            return;
        };
        let key = self.package.format.track_name(track.0);
        let count = count + 1;
        let message = if self.package.format == Format::Rpe && track.0.is_layered() {
            msg!("events-overlap", list = key, count = count)
        } else {
            msg!("events-overlap-no-layers", list = key, count = count)
        };
        self.add_in_list(
            track.0,
            self.about_event(Rule::EventsOverlap, message, track, origin)
                .during(from, to),
        );
        if self.package.format == Format::Rpe {
            self.add_once_in_list(
                track.0,
                self.about_event(
                    Rule::PhiraDiffers,
                    msg!("phira-overlap", list = key),
                    track,
                    origin,
                )
                .during(from, to),
            );
        }
    }
}
