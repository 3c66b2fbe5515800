//! The events that give a line its values at one time, as the file has them.

use super::stages::ShownStage;
use crate::chart::{Blend, Event, Rules, Signal, Track, TrackKind};
use crate::format::{Format, line_beat};
use crate::report::{short_number, shortened};
use crate::time::ChartTime;
use crate::{Message, msg};

/// One track's event. Its values are in the file's units.
#[derive(Clone, Debug, PartialEq)]
pub struct EventInForce {
    pub kind: TrackKind,
    /// It is `None` where the format or the kind has no layers.
    pub layer: Option<u32>,
    /// Such as `255 → -4`, or one value if the event does not change it.
    pub values: String,
    /// It is `None` if the event does not change its value.
    pub easing: Option<&'static str>,
    /// Its beats, and whether the playhead is before, in or after them.
    pub beats: Message,
    pub start: ChartTime,
    /// Its place in the file.
    pub path: String,
    /// What its track adds to the line's value, in the model's units. A colour or a text adds 0.
    pub share: f64,
    /// It has yet to start, but in Phira its curve already moves the line.
    pub runs_backward: bool,
    /// It stays at 0, and that changes nothing.
    pub is_idle: bool,
}

impl ShownStage {
    /// The event of each of the line's tracks at `time`, which is in chart seconds. Alpha and speed
    /// come first, since they are what hides notes.
    pub fn events_in_force(&self, line: usize, time: f64) -> Vec<EventInForce> {
        const MAX_TEXT_CHARS: usize = 24;
        let written = &self.as_written.chart.lines[line];
        let played = &self.chart().lines[line];
        let finder = Finder {
            stage: self,
            line,
            time,
        };
        let mut events = Vec::new();
        for (kind, track) in written.scalar_tracks() {
            let is_same = |(other_kind, other): &(TrackKind, &Track<f32>)| {
                *other_kind == kind && other.layer == track.layer
            };
            let played = played.scalar_tracks().find(is_same).map(|(_, track)| track);
            let share = played.unwrap_or(track).value(time);
            events.extend(finder.number(kind, track, played, share));
        }
        // Phira merges the layers' speeds, so its track cannot name an event of each.
        for speed in &written.speed {
            events.extend(finder.number(TrackKind::Speed, &speed.track, None, speed.at(time)));
        }
        events.extend(finder.any(
            TrackKind::Color,
            &written.look.color,
            Some(&played.look.color),
            |color| format!("{color:.0?}"),
        ));
        events.extend(finder.any(
            TrackKind::Text,
            &written.look.text,
            Some(&played.look.text),
            |caption| format!("“{}”", shortened(&caption.text, MAX_TEXT_CHARS)),
        ));
        events.sort_by_key(|event| match event.kind {
            TrackKind::Alpha => 0,
            TrackKind::Speed => 1,
            _ => 2,
        });
        events
    }
}

/// Finds and describes one line's events at one time.
struct Finder<'a> {
    stage: &'a ShownStage,
    line: usize,
    time: f64,
}

impl Finder<'_> {
    fn number<V: Blend + Copy + PartialEq + Into<f64>>(
        &self,
        kind: TrackKind,
        track: &Track<V>,
        played: Option<&Track<V>>,
        share: f64,
    ) -> Option<EventInForce> {
        let format = self.stage.as_written.format;
        let spell = |&value: &V| short_number(format.value_in_file(kind, value.into()));
        let mut event = self.any(kind, track, played, spell)?;
        event.share = share;
        let is_nothing_at_0 = event.layer.is_some() || kind == TrackKind::Incline;
        event.is_idle = is_nothing_at_0 && share == 0.0 && event.values == "0";
        Some(event)
    }

    /// `played` is the stage's own version of `track`.
    fn any<V: Blend + PartialEq>(
        &self,
        kind: TrackKind,
        track: &Track<V>,
        played: Option<&Track<V>>,
        spell: impl Fn(&V) -> String,
    ) -> Option<EventInForce> {
        let in_phira = match self.stage.chart().rules {
            Rules::Phira => played,
            Rules::Rpe => None,
        };
        let WrittenEvent {
            event,
            runs_backward,
        } = WrittenEvent::find(track, in_phira, self.time)?;
        let package = &self.stage.as_written;
        let format = package.format;
        let start_beat = line_beat(&package.chart, Some(self.line), event.start);
        let end_beat = line_beat(&package.chart, Some(self.line), event.end);
        let from = format.spell_beat(start_beat);
        let to = format.spell_beat(end_beat);
        let now = self.stage.shown_seconds();
        let beats = if event.start == event.end {
            msg!("event-at", beat = from)
        } else if now < event.start {
            msg!("event-to-come", from = from, to = to)
        } else if now < event.end {
            msg!("event-running", from = from, to = to)
        } else {
            msg!("event-over", from = from, to = to)
        };
        let [first, last] = track.end_values(event);
        let mut values = spell(&first);
        let mut easing = None;
        if event.from != event.to {
            values = format!("{values} → {}", spell(&last));
            easing = Some(track.easing_name(event));
        }
        let mut path = format.event_path(self.line, kind, track.layer, event.origin);
        if let Some(ticks) = format.event_ticks(start_beat, end_beat) {
            path = format!("{path}: {ticks}");
        }
        Some(EventInForce {
            kind,
            layer: (format == Format::Rpe && kind.is_layered()).then_some(track.layer),
            values,
            easing,
            beats,
            start: ChartTime(event.start),
            path,
            share: 0.0,
            runs_backward,
            is_idle: false,
        })
    }
}

struct WrittenEvent<'a, V> {
    event: &'a Event<V>,
    runs_backward: bool,
}

impl<'a, V: PartialEq> WrittenEvent<'a, V> {
    /// `in_phira` is what Phira's rules make of `written`, if they are the ones that play.
    fn find(written: &'a Track<V>, in_phira: Option<&Track<V>>, time: f64) -> Option<Self> {
        if let Some(track) = in_phira
            && let Some(piece) = track.in_force(time).or(track.events().first())
            && let Some(event) = event_from(written, piece.origin)
        {
            return Some(Self {
                event,
                runs_backward: time < event.start && time < piece.end && piece.from != piece.to,
            });
        }
        Some(Self {
            event: written.in_force(time).or(written.events().first())?,
            runs_backward: false,
        })
    }
}

/// The event that the file has at `origin`. In a list that is in order, that is its index too.
fn event_from<V>(track: &Track<V>, origin: u32) -> Option<&Event<V>> {
    let events = track.events();
    let mut candidates = events.get(origin as usize).into_iter().chain(events);
    candidates.find(|event| event.origin == origin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::Package;

    #[test]
    fn a_late_first_event_is_shown_as_written_and_runs_backward_only_in_phira() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/phira-differs.json");
        let rpe = Package::open(&path.into()).unwrap();
        let phira = rpe.under(Rules::Phira).unwrap();
        let written = &rpe.chart.lines[2].rotation[0];
        let played = &phira.chart.lines[2].rotation[0];
        let found = |in_phira, time| {
            let found = WrittenEvent::find(written, in_phira, time).unwrap();
            (found.event.start, found.runs_backward)
        };
        assert_eq!(found(None, 2.0), (4.0, false));
        assert_eq!(found(Some(played), 2.0), (4.0, true));
        assert_eq!(found(Some(played), 4.5), (4.0, false));
        assert_eq!(found(Some(played), 5.5), (5.0, false));
    }
}
