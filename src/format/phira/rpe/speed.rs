//! Phira's two ways from speed events to a floor, with and without `useRpe170Speed`.

use super::beziers::{Points, SharedBeziers};
use super::events::{EventReader, bounded_curve, number};
use crate::chart::{Curve, Easing, SpeedEra, SpeedTrack, Track, sum};
use crate::format::phira::floor::{FloorKeys, Run, UNITS_PER_SPEED};
use crate::format::phira::keys::{FIRST_MOMENT_SECONDS, Key, KeyedTrack};
use crate::format::rpe::raw;
use crate::time::Span;

/// Phira reads the speed at a piece's end this many seconds early.
const EARLY_SECONDS: f64 = 1e-4;
/// With `useRpe170Speed`, a piece that is no longer than this is dropped.
const MIN_PIECE_SECONDS: f64 = 1e-5;
/// An eased piece whose mean speed is smaller than this becomes a ramp.
const MIN_EASED_MEAN: f64 = 3.7e-5;

/// One layer's speed events, in the file's order.
pub struct SpeedLayer {
    layer: u32,
    events: Vec<SpeedEvent>,
}

struct SpeedEvent {
    span: Span,
    from: f32,
    to: f32,
    easing_number: f64,
    curve: Easing,
    bezier: Option<Points>,
    origin: u32,
}

/// Why Phira panics on a speed event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedCrash {
    /// It has no length, is the first of its list, and starts after the floor does.
    LateWithoutLength,
    /// It is eased, and its distance sums to 0.
    NoDistance,
    /// No other kind of event shares its Bézier.
    UnsharedBezier,
}

pub struct CrashingEvent {
    pub crash: SpeedCrash,
    pub layer: u32,
    pub origin: u32,
    pub span: Span,
}

/// A line's floor, which plays on as best it can where Phira would crash.
#[derive(Default)]
pub struct Floor {
    pub layers: Vec<SpeedTrack>,
    pub crashes: Vec<CrashingEvent>,
}

impl SpeedEvent {
    fn crashing(&self, crash: SpeedCrash, layer: u32) -> CrashingEvent {
        CrashingEvent {
            crash,
            layer,
            origin: self.origin,
            span: self.span,
        }
    }
}

/// The layers that have speed events.
pub fn read_speed_layers(reader: EventReader, layers: &[raw::Layer]) -> Vec<SpeedLayer> {
    let mut speed_layers = Vec::new();
    for layer in layers {
        let mut events = Vec::with_capacity(layer.speed.items.len());
        for event in &layer.speed.items {
            events.push(SpeedEvent {
                span: reader.span_of(event),
                from: number(&event.from),
                to: number(&event.to),
                easing_number: event.easing.or(1.0),
                curve: bounded_curve(event),
                bezier: event.is_bezier().then_some(event.bezier_points.values),
                origin: event.index,
            });
        }
        if !events.is_empty() {
            speed_layers.push(SpeedLayer {
                layer: layer.index,
                events,
            });
        }
    }
    speed_layers
}

/// Without the switch, every event is linear, and the layers make one floor that stops at `end`.
pub fn linear_floor(layers: &[SpeedLayer], end: f64) -> Floor {
    let mut floor = Floor::default();
    let Some(first_layer) = layers.first() else {
        return floor;
    };
    let mut cuts = vec![end];
    for event in layers.iter().flat_map(|layer| &layer.events) {
        cuts.extend([event.span.from, event.span.to]);
    }
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let first_cut = cuts[0];
    let mut speeds = Vec::with_capacity(layers.len());
    for layer in layers {
        speeds.extend(speed_track(layer, first_cut, &mut floor.crashes));
    }
    let speed_at = |time: f64| sum(&speeds, time.max(first_cut + FIRST_MOMENT_SECONDS));
    let mut keys = FloorKeys::new(SpeedEra::Linear);
    let ramp_over = |span: Span| {
        let origin = speeds[0].in_force(span.to - EARLY_SECONDS);
        let origin = origin.map_or(0, |event| event.origin);
        let last = speed_at(span.to - EARLY_SECONDS);
        Run::ramp(speed_at(span.from), last, span.seconds(), origin)
    };
    for &[from, to] in cuts.array_windows() {
        let whole = ramp_over(Span::new(from, to));
        if (whole.from < 0.0) == (whole.to < 0.0) {
            keys.push(from, whole);
        } else {
            let zero = from + whole.seconds * whole.from / (whole.from - whole.to);
            keys.push(from, ramp_over(Span::new(from, zero)));
            keys.push(zero, ramp_over(Span::new(zero, to)));
        }
    }
    floor.layers = Vec::from_iter(keys.finish(end, first_layer.layer, UNITS_PER_SPEED));
    floor
}

/// One layer's speed from `first_cut` on. Of the keys at that time, the last is the first to count.
fn speed_track(
    layer: &SpeedLayer,
    first_cut: f64,
    crashes: &mut Vec<CrashingEvent>,
) -> Option<Track<f32>> {
    let mut keys = Vec::with_capacity(2 * layer.events.len());
    for event in &layer.events {
        let SpeedEvent { span, origin, .. } = *event;
        keys.push(Key::eased(span.from, event.from, Easing::LINEAR, origin));
        keys.push(Key::holding(span.to, event.to, origin));
    }
    let first_kept = keys.iter().rposition(|key| key.time == first_cut);
    let first_event = &layer.events[0];
    if first_kept.is_none() && first_event.span.seconds() == 0.0 {
        crashes.push(first_event.crashing(SpeedCrash::LateWithoutLength, layer.layer));
        keys[0].easing = None;
    }
    let mut track = KeyedTrack::starting_at(first_cut, layer.events.len());
    for key in keys.drain(first_kept.unwrap_or(0)..) {
        track.push(key);
    }
    track.finish(layer.layer)
}

/// With the switch, each layer has a floor of its own, and easings count.
pub fn eased_floor(
    layers: Vec<SpeedLayer>,
    end: f64,
    era: SpeedEra,
    beziers: &SharedBeziers,
) -> Floor {
    let mut floor = Floor::default();
    for mut layer in layers {
        layer
            .events
            .sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
        let mut builder = EasedFloor {
            keys: FloorKeys::new(era),
            era,
            layer: layer.layer,
            beziers,
            crashes: &mut floor.crashes,
        };
        let mut time = 0.0;
        let mut gap = Run::steady(0.0, 0.0, layer.events[0].origin);
        for event in &layer.events {
            let start = event.span.from.max(time);
            gap.seconds = start - time;
            builder.push(time, gap);
            time = event.span.to.max(start);
            builder.push_event(event, Span::new(start, time));
            gap = Run::steady(event.to.into(), 0.0, event.origin);
        }
        gap.seconds = end - time;
        builder.push(time, gap);
        let track = builder.keys.finish(end, layer.layer, UNITS_PER_SPEED);
        floor.layers.extend(track);
    }
    floor
}

struct EasedFloor<'a> {
    keys: FloorKeys,
    era: SpeedEra,
    layer: u32,
    beziers: &'a SharedBeziers,
    crashes: &'a mut Vec<CrashingEvent>,
}

impl EasedFloor<'_> {
    fn push(&mut self, time: f64, run: Run) {
        if run.seconds > MIN_PIECE_SECONDS {
            self.keys.push(time, run);
        }
    }

    /// The event's whole curve plays in `span`, which is what earlier events leave of it.
    fn push_event(&mut self, event: &SpeedEvent, span: Span) {
        let from = f64::from(event.from);
        let to = f64::from(event.to);
        let ramp = Run::ramp(from, to, span.seconds(), event.origin);
        if span.seconds() <= MIN_PIECE_SECONDS {
            return;
        }
        if event.easing_number == 0.0 {
            self.push(span.from, Run { to: from, ..ramp });
        } else if event.easing_number > 1.0 {
            let run = self.eased_run(event, ramp);
            self.push(span.from, run);
        } else if from * to < 0.0 {
            let seconds = span.seconds() * from / (from - to);
            let rest = span.seconds() - seconds;
            self.push(span.from, Run::ramp(from, 0.0, seconds, event.origin));
            self.push(span.from + seconds, Run::ramp(0.0, to, rest, event.origin));
        } else {
            self.push(span.from, ramp);
        }
    }

    fn eased_run(&mut self, event: &SpeedEvent, ramp: Run) -> Run {
        let mut easing = event.curve;
        if let Some(points) = event.bezier {
            let shared = self.beziers.get(points);
            if shared.is_none() {
                self.crashes
                    .push(event.crashing(SpeedCrash::UnsharedBezier, self.layer));
            }
            easing = Easing::bezier_in_phira(shared.unwrap_or(points));
        }
        let is_slope_shaped = self.era == SpeedEra::EasedFloor;
        let curve = easing.curve().filter(|&curve| curve != Curve::LINEAR);
        if is_slope_shaped && curve.is_some_and(|curve| curve.phira_end_slopes().is_none()) {
            easing = Easing::LINEAR;
        }
        let run = Run { easing, ..ramp };
        if run.mean_speed(self.era).abs() >= MIN_EASED_MEAN {
            return run;
        }
        if ramp.from != ramp.to && ramp.from + ramp.to == 0.0 {
            self.crashes
                .push(event.crashing(SpeedCrash::NoDistance, self.layer));
        }
        ramp
    }
}
