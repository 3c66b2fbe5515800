//! Why a line or a note is not as one would expect at the playhead, and which events to edit.

use super::events_in_force::EventInForce;
use super::stages::ShownStage;
use crate::chart::{Line, Note, TrackKind};
use crate::draw::Selection;
use crate::format::Format;
use crate::scene::{Hidden, LineState, NEGATIVE, NOTE_SHAPE, NoteFilter, PoseCache};
use crate::time::Span;
use crate::{Message, msg};

/// More would push the advice out of sight. The other events are still in the inspector's list.
const MAX_CULPRITS: usize = 3;

/// What the inspector leads with.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub headline: Message,
    /// The quantity that is negative, if that is the cause.
    pub negative: Option<TrackKind>,
    /// The events to edit, with the one that matters most first.
    pub culprits: Vec<EventInForce>,
    pub advice: Option<Message>,
}

/// The notes of one line that would be on the stage, but that are hidden for one reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HiddenNotes {
    /// The one that is hit first.
    pub first: Selection,
    pub reason: Hidden,
    pub count: usize,
}

impl Diagnosis {
    fn plain(headline: Message) -> Self {
        Self {
            headline,
            negative: None,
            culprits: Vec::new(),
            advice: None,
        }
    }
}

/// A few words for a reason.
pub fn reason_title(reason: Hidden) -> Message {
    match reason {
        Hidden::Attached => msg!("hidden-by-attachment"),
        Hidden::NegativeAlpha => msg!("hidden-by-alpha"),
        Hidden::Culled => msg!("hidden-by-distance"),
        Hidden::VisibleTime => msg!("hidden-by-visible-time"),
        Hidden::Covered => msg!("hidden-by-cover"),
        Hidden::Transparent => msg!("hidden-by-opacity"),
    }
}

impl ShownStage {
    pub fn line_state(&self, line: usize) -> LineState<'_> {
        let mut poses = PoseCache::new(self.chart(), self.field_of_view().y_scale);
        LineState::of(self.chart(), line, self.time.seconds(), &mut poses)
    }

    /// It is empty if the line is drawn, and its notes flow toward it.
    pub fn diagnose_line(&self, index: usize) -> Vec<Diagnosis> {
        let line = &self.chart().lines[index];
        let time = self.shown_seconds();
        let alpha = line.alpha_at(time);
        let mut diagnoses = Vec::new();
        if line.hides_notes(alpha) {
            diagnoses.push(self.negative_alpha(index, msg!("line-hidden-by-alpha")));
        }
        if line.speed_at(time) < NEGATIVE {
            diagnoses.push(self.negative_speed(index, time, msg!("line-flows-backward")));
        }
        if alpha <= 0.0 && !line.hides_notes(alpha) {
            let mut events = self.events_in_force(index, time);
            events.retain(|event| event.kind == TrackKind::Alpha && !event.is_idle);
            events.truncate(MAX_CULPRITS);
            diagnoses.push(Diagnosis {
                culprits: events,
                ..Diagnosis::plain(msg!("line-transparent"))
            });
        }
        diagnoses
    }

    /// It is `None` if the note is gone, or if no rule acts on it.
    pub fn diagnose_note(&self, index: usize, slot: usize) -> Option<Diagnosis> {
        let line_state = self.line_state(index);
        let LineState { line, time, .. } = line_state;
        let note = &line.notes()[slot];
        if time > note.last_moment {
            return None;
        }
        let state = line_state.place(note);
        let headline = match state.hidden {
            Some(reason) => reason_title(reason),
            None if state.is_shown_by_tail(line, note, time) => msg!("rule-hold-appears-by-tail"),
            None => return None,
        };
        Some(match state.hidden {
            Some(Hidden::NegativeAlpha) => self.negative_alpha(index, headline),
            Some(Hidden::Covered) | None => match reversal_before_end(line, note, time) {
                Some(reversal) => self.negative_speed(index, reversal, headline),
                None => Diagnosis::plain(headline),
            },
            Some(_) => Diagnosis::plain(headline),
        })
    }

    /// Those that a negative alpha hides come first, since that is the least expected reason.
    pub fn hidden_notes(&self) -> Vec<HiddenNotes> {
        let chart = self.chart();
        let time = self.shown_seconds();
        let filter = NoteFilter {
            view: self.field_of_view(),
            note_half_size: NOTE_SHAPE,
            with_hidden: true,
        };
        let mut poses = PoseCache::new(chart, filter.view.y_scale);
        let mut all = Vec::new();
        for (index, line) in chart.lines.iter().enumerate() {
            if line.has_notes_left(time) {
                let line_state = LineState::of(chart, index, time, &mut poses);
                all.extend(hidden_on_line(&line_state, index, &filter));
            }
        }
        all.sort_by_key(|notes| notes.reason != Hidden::NegativeAlpha);
        all
    }

    fn negative_alpha(&self, line: usize, headline: Message) -> Diagnosis {
        Diagnosis {
            headline,
            negative: Some(TrackKind::Alpha),
            culprits: self.lowest_events(line, TrackKind::Alpha, self.shown_seconds()),
            advice: Some(msg!("advice-alpha")),
        }
    }

    /// The line's speed is negative at `time`.
    fn negative_speed(&self, line: usize, time: f64, headline: Message) -> Diagnosis {
        let advice = match self.as_written.format {
            Format::Rpe => msg!("keep-speed-sum"),
            other => msg!(
                "keep-speed-value",
                list = other.track_name(TrackKind::Speed)
            ),
        };
        Diagnosis {
            headline,
            negative: Some(TrackKind::Speed),
            culprits: self.lowest_events(line, TrackKind::Speed, time),
            advice: Some(advice),
        }
    }

    /// The event of the lowest layer, and those of the other layers that are negative.
    fn lowest_events(&self, line: usize, kind: TrackKind, time: f64) -> Vec<EventInForce> {
        let mut events = self.events_in_force(line, time);
        events.retain(|event| event.kind == kind);
        events.sort_by(|a, b| a.share.total_cmp(&b.share));
        let negative = events.iter().filter(|event| event.share < 0.0).count();
        events.truncate(negative.clamp(1, MAX_CULPRITS));
        events
    }
}

fn hidden_on_line(line_state: &LineState, line: usize, filter: &NoteFilter) -> Vec<HiddenNotes> {
    let mut found: Vec<HiddenNotes> = Vec::new();
    line_state.for_each_in_view(filter, |slot, _, state| {
        let Some(reason) = state.hidden else {
            return;
        };
        if let Some(notes) = found.iter_mut().find(|notes| notes.reason == reason) {
            notes.count += 1;
            notes.first.note = notes.first.note.min(Some(slot));
        } else {
            let note = Some(slot);
            found.push(HiddenNotes {
                first: Selection { line, note },
                reason,
                count: 1,
            });
        }
    });
    found
}

/// A time in the first speed event that runs the line backward between now and the note's end,
/// which is what puts a note behind its line.
fn reversal_before_end(line: &Line, note: &Note, now: f64) -> Option<f64> {
    /// In each layer. This runs in every frame.
    const MAX_EVENTS: usize = 2_000;
    let mut earliest: Option<f64> = None;
    for layer in &line.speed {
        let events = layer.track.events();
        let first = layer.track.position(now).unwrap_or(0);
        for (index, event) in events.iter().enumerate().skip(first).take(MAX_EVENTS) {
            let next_start = events.get(index + 1).map_or(note.end, |next| next.start);
            let span = Span::new(event.start.max(now), next_start.min(note.end));
            if span.from >= note.end {
                break;
            }
            if event.from.min(event.to) >= 0.0 {
                continue;
            }
            let mut samples = [0.0, 0.5, 0.999]
                .map(|part| span.from + part * span.seconds())
                .into_iter();
            if let Some(time) = samples.find(|&time| line.speed_at(time) < NEGATIVE) {
                earliest = Some(earliest.map_or(time, |earlier| earlier.min(time)));
                break;
            }
        }
    }
    earliest
}
