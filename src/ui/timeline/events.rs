//! One layer's events as a row of blocks. A thin line after a block shows that its last value holds.

use egui::{Color32, Pos2, Rangef, Rect, Ui};

use super::canvas::Canvas;
use crate::chart::{Blend, NEGATIVE, Track, TrackId};
use crate::format::line_beat;
use crate::session::ShownStage;
use crate::tr;
use crate::ui::theme::{ACCENT, FAINT};
use crate::ui::widgets::{faint, number};

/// Names an event of the chart as it is written.
#[derive(Clone, Copy, PartialEq)]
pub struct EventId {
    pub line: usize,
    pub track: TrackId,
    pub origin: u32,
}

pub struct PointedEvent {
    pub id: EventId,
    /// In chart seconds.
    pub start: f64,
    end: f64,
    values: [f64; 2],
    easing: String,
}

impl PointedEvent {
    /// `quantity` is the name of what it changes.
    pub fn describe(&self, ui: &mut Ui, stage: &ShownStage, quantity: String) {
        let EventId {
            line,
            track,
            origin,
        } = self.id;
        let package = &stage.as_written;
        let format = package.format;
        let beat = |time| format.spell_beat(line_beat(&package.chart, Some(line), time));
        let [from, to] = self.values.map(number);
        ui.label(format!("{quantity}   {from} → {to}   {}", self.easing));
        let layer = tr!("layer-numbered", layer = track.layer);
        let beats = tr!(
            "lane-event-beats",
            from = beat(self.start),
            to = beat(self.end)
        );
        ui.label(faint(format!("{layer}   {beats}")));
        ui.label(faint(format.event_path(line, track.kind, track.layer, origin)).small());
    }
}

pub struct EventRow<'a> {
    pub canvas: &'a Canvas,
    pub down: Rangef,
    pub line: usize,
    pub track: TrackId,
    /// The colour of an event that has a negative value.
    pub negative_color: Color32,
    pub selected: Option<EventId>,
    /// The mouse, if it is nearer to this row than to any other.
    pub pointer: Option<Pos2>,
}

impl EventRow<'_> {
    /// Returns the event that the mouse is on. Events that fall on a painted pixel are skipped.
    pub fn paint<V: Blend + Copy + Into<f64>>(&self, track: &Track<V>) -> Option<PointedEvent> {
        const MIN_WIDTH: f32 = 2.0;
        let scale = &self.canvas.scale;
        let events = track.events();
        let in_force_at = |x| track.position(scale.chart_seconds_at(x)).unwrap_or(0);
        let mut bars = self.canvas.bars();
        let mut pointed = None;
        let mut index = in_force_at(scale.across.min);
        while let Some(event) = events.get(index) {
            let left = scale.x_of_chart(event.start);
            if left > scale.across.max {
                break;
            }
            // An event stops early if the next one cuts it off.
            let next = events.get(index + 1);
            let next_start = next.map_or(f64::INFINITY, |next| next.start);
            let right = scale
                .x_of_chart(event.end.min(next_start))
                .max(left + MIN_WIDTH);
            let held_until = scale.x_of_chart(next_start).max(right);
            let block = Rect::from_x_y_ranges(left..=right - 1.0, self.down);
            let values = track.end_values(event).map(Into::into);
            let id = EventId {
                line: self.line,
                track: self.track,
                origin: event.origin,
            };
            let reach = Rangef::new(left - 1.0, held_until);
            let is_pointed = self
                .pointer
                .is_some_and(|pointer| reach.contains(pointer.x));
            let color = if self.selected == Some(id) {
                Color32::WHITE
            } else {
                self.color_of(values)
                    .gamma_multiply(if is_pointed { 1.0 } else { 0.75 })
            };
            bars.add(block.x_range(), self.down, color);
            if held_until > right {
                let held_color = self.color_of([values[1]; 2]);
                bars.add(
                    right..=held_until,
                    Rangef::point(self.down.center() - 0.5),
                    held_color,
                );
            }
            if is_pointed {
                pointed = Some(PointedEvent {
                    id,
                    start: event.start,
                    end: event.end,
                    values,
                    easing: track.easing_name(event).to_string(),
                });
            }
            index = in_force_at(left + MIN_WIDTH).max(index + 1);
        }
        self.canvas.paint(bars);
        pointed
    }

    /// An event that keeps its value recedes.
    fn color_of(&self, [from, to]: [f64; 2]) -> Color32 {
        if from.min(to) < NEGATIVE {
            self.negative_color
        } else if from == to {
            FAINT.gamma_multiply(0.7)
        } else {
            ACCENT
        }
    }
}
