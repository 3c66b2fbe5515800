//! Turns lists of events into keys, in the file's order.

use super::beziers::SharedBeziers;
use crate::chart::{Easing, Tempo, Track};
use crate::format::json::Number;
use crate::format::phira::keys::{Key, KeyValue, KeyedTrack, curve_numbered};
use crate::format::rpe::raw::{Event, Events, Layer};
use crate::time::Span;

#[derive(Clone, Copy)]
pub struct EventReader<'a> {
    pub tempo: &'a Tempo,
    pub beziers: &'a SharedBeziers,
}

pub fn number(raw: &Number) -> f32 {
    raw.or(0.0) as f32
}

/// The event's easing, were it no Bézier.
#[inline]
pub fn bounded_curve<V>(event: &Event<V>) -> Easing {
    let curve = curve_numbered(event.easing.or(1.0));
    Easing::between_in_phira(curve, event.left.or(0.0), event.right.or(1.0))
}

impl EventReader<'_> {
    /// `bpmfactor` is ignored.
    #[inline]
    pub fn span_of<V>(&self, event: &Event<V>) -> Span {
        Span::new(
            self.tempo.seconds(event.start.value),
            self.tempo.seconds(event.end.value),
        )
    }

    #[inline]
    fn easing_of<V>(&self, event: &Event<V>) -> Easing {
        if event.is_bezier() {
            Easing::bezier_in_phira(self.beziers.in_place_of(&event.bezier_points))
        } else {
            bounded_curve(event)
        }
    }

    /// `leading` is held from time 0, unless the first event starts at beat 0. Without it the first
    /// event's curve runs backward. Returns `None` if that leaves no key.
    pub fn read_track<Raw, V: KeyValue>(
        &self,
        events: &Events<Raw>,
        layer: u32,
        leading: Option<V>,
        value_of: impl Fn(&Raw) -> V,
    ) -> Option<Track<V>> {
        let mut track = KeyedTrack::with_capacity(events.items.len());
        let first = events.items.first();
        if let Some(value) = leading
            && first.is_some_and(|event| event.start.value != 0.0)
        {
            track.push(Key::holding(0.0, value, 0));
        }
        for event in &events.items {
            let span = self.span_of(event);
            let easing = self.easing_of(event);
            let origin = event.index;
            track.push(Key::eased(span.from, value_of(&event.from), easing, origin));
            track.push(Key::holding(span.to, value_of(&event.to), origin));
        }
        track.finish(layer)
    }

    pub fn read_numbers(&self, events: &Events) -> Option<Track<f32>> {
        self.read_track(events, 0, None, number)
    }

    /// If the first layer that has the list has `[]` and another has it too, the sum is `fallback`.
    pub fn read_layers(
        &self,
        layers: &[Layer],
        list_of: fn(&Layer) -> &Events,
        fallback: f32,
    ) -> Vec<Track<f32>> {
        let mut with_list = layers.iter().filter(|layer| list_of(layer).form.is_given());
        if let Some(first) = with_list.next()
            && list_of(first).items.is_empty()
            && with_list.next().is_some()
        {
            let mut track = KeyedTrack::with_capacity(1);
            track.push(Key::holding(0.0, fallback, 0));
            return Vec::from_iter(track.finish(first.index));
        }
        let mut tracks = Vec::new();
        for layer in layers {
            tracks.extend(self.read_track(list_of(layer), layer.index, None, number));
        }
        tracks.shrink_to_fit();
        tracks
    }
}
