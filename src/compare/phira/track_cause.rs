//! Why one kind of event gives a line another value in Phira.

use super::cause::{DifferenceCause, EventPlace, Reason};
use super::pair::ChartPair;
use crate::chart::{Signal, SpeedTrack, Track, TrackId, TrackKind};
use crate::format::Format;
use crate::time::Span;

/// Two times that are closer than this are the same.
pub const SAME_TIME_SECONDS: f64 = 1e-4;

impl ChartPair<'_> {
    /// Whether the line's beats fall at other times in Phira, around `time`.
    pub fn timing_cause(&self, line: usize, time: f64) -> Option<DifferenceCause> {
        if self.rpe.lines[line].bpm_factor != self.phira.lines[line].bpm_factor {
            return Some(DifferenceCause::new(Reason::BpmFactor, line));
        }
        let in_phira = self.phira.tempo.seconds(self.rpe.tempo.beat(time));
        if (in_phira - time).abs() > SAME_TIME_SECONDS {
            return Some(DifferenceCause::new(Reason::TempoList, line));
        }
        None
    }

    /// Blames the layer whose value differs most.
    pub fn layers_cause(
        &self,
        line: usize,
        kind: TrackKind,
        layers: [&[Track<f32>]; 2],
        time: f64,
    ) -> DifferenceCause {
        let [rpe_layers, phira_layers] = layers;
        let mut cause =
            DifferenceCause::in_list(Reason::EmptyFirstLayer, line, self.format.track_name(kind));
        let mut greatest = -1.0;
        for rpe in rpe_layers {
            // Phira loses a layer only when the first one's list is empty, or when all that it
            // has is a trajectory.
            let Some(phira) = phira_layers.iter().find(|track| track.layer == rpe.layer) else {
                if is_shaped(rpe, time) {
                    return self.blame_event(Reason::OnlyInNext, line, kind, rpe, time);
                }
                continue;
            };
            let change = (rpe.value(time) - phira.value(time)).abs();
            if change > greatest || change.is_nan() {
                greatest = if change.is_nan() {
                    f64::INFINITY
                } else {
                    change
                };
                cause = self.track_cause(line, kind, [rpe, phira], time);
            }
        }
        cause
    }

    pub fn track_cause<V: PartialEq>(
        &self,
        line: usize,
        kind: TrackKind,
        tracks: [&Track<V>; 2],
        time: f64,
    ) -> DifferenceCause {
        let [rpe, phira] = tracks;
        if let Some(cause) = self.timing_cause(line, time) {
            return cause;
        }
        let reason = match self.format {
            Format::Official => official_reason(rpe, kind, time),
            _ if is_shaped(rpe, time) => Reason::OnlyInNext,
            _ if rpe.position(time).is_none() && kind == TrackKind::Color => Reason::LateColor,
            _ if rpe.position(time).is_none() => Reason::LateStart,
            Format::Pec if kind == TrackKind::Alpha => Reason::PecAlpha,
            Format::Rpe | Format::Pec => {
                easing_reason(rpe, phira, time).unwrap_or(order_reason(rpe, time))
            }
        };
        self.blame_event(reason, line, kind, rpe, time)
    }

    /// Points at the event in force, or at the first if none has started.
    pub fn blame_event<V>(
        &self,
        reason: Reason,
        line: usize,
        kind: TrackKind,
        track: &Track<V>,
        time: f64,
    ) -> DifferenceCause {
        let event = track.events().get(track.position(time).unwrap_or(0));
        DifferenceCause {
            event: event.map(|event| EventPlace {
                track: TrackId::new(kind, track.layer),
                origin: event.origin,
            }),
            ..DifferenceCause::in_list(reason, line, self.format.track_name(kind))
        }
    }

    /// Why the line's notes travel another distance during `span`.
    pub fn floor_cause(&self, line: usize, span: Span) -> DifferenceCause {
        if let Some(cause) = self.timing_cause(line, span.to) {
            return cause;
        }
        let time = self.time_of_greatest_speed_change(line, span);
        let mut cause = DifferenceCause::in_list(
            Reason::Unexplained,
            line,
            self.format.track_name(TrackKind::Speed),
        );
        for speed in &self.rpe.lines[line].speed {
            let reason = self.speed_reason(line, speed, time);
            cause = self.blame_event(
                reason.unwrap_or(order_reason(&speed.track, time)),
                line,
                TrackKind::Speed,
                &speed.track,
                time,
            );
            if cause.reason != Reason::Unexplained {
                break;
            }
        }
        cause
    }

    fn time_of_greatest_speed_change(&self, line: usize, span: Span) -> f64 {
        const SAMPLES: u32 = 32;
        let rpe = &self.rpe.lines[line];
        let phira = &self.phira.lines[line];
        let step = span.seconds() / f64::from(SAMPLES);
        let mut greatest = -1.0;
        let mut time_of_greatest = span.from;
        for sample in 0..SAMPLES {
            let from = span.from + step * f64::from(sample);
            let rpe_travel = rpe.floor(from + step) - rpe.floor(from);
            let phira_travel = phira.floor(from + step) - phira.floor(from);
            let change = (phira_travel / phira.floor_unit() * rpe.floor_unit() - rpe_travel).abs();
            if change > greatest {
                greatest = change;
                time_of_greatest = from + step / 2.0;
            }
        }
        time_of_greatest
    }

    /// Returns `None` if nothing is special about this layer at that time.
    fn speed_reason(&self, line: usize, speed: &SpeedTrack, time: f64) -> Option<Reason> {
        if is_shaped(&speed.track, time) {
            return Some(Reason::OnlyInNext);
        }
        let phira_layers = &self.phira.lines[line].speed;
        let last_piece = phira_layers
            .first()
            .and_then(|layer| layer.track.events().last());
        let floor_end = last_piece.map_or(f64::INFINITY, |piece| piece.start);
        if time >= floor_end {
            return Some(Reason::FloorEnds);
        }
        if is_overlapped(&speed.track, time) {
            return Some(Reason::EventOrder);
        }
        if self.format == Format::Official {
            return Some(Reason::OfficialEvents);
        }
        let Some(event) = speed.track.in_force(time) else {
            return Some(Reason::SpeedLateStart);
        };
        if time >= event.end {
            return None;
        }
        if self.eases_speed {
            let phira = phira_layers
                .iter()
                .find(|layer| layer.layer() == speed.layer())?;
            let piece = phira.track.in_force(time)?;
            if event.end > floor_end {
                return Some(Reason::FloorEnds);
            }
            if phira.is_eased(piece)
                || speed.is_eased(event)
                || piece.from == piece.to && event.from != event.to
            {
                return Some(Reason::SpeedEasingDiffers);
            }
        } else if speed.is_eased(event) {
            return Some(Reason::SpeedEasingIgnored);
        } else if event.end > floor_end {
            return Some(Reason::FloorEnds);
        }
        None
    }
}

/// Whether the value at that time comes from a custom easing or a trajectory.
fn is_shaped<V>(track: &Track<V>, time: f64) -> bool {
    let event = track.in_force(time).or(track.events().first());
    event.is_some_and(|event| track.shape(event).is_some())
}

fn official_reason<V: PartialEq>(track: &Track<V>, kind: TrackKind, time: f64) -> Reason {
    if is_overlapped(track, time) {
        return Reason::EventOrder;
    }
    let Some(position) = track.position(time) else {
        return Reason::OfficialEvents;
    };
    let events = track.events();
    let event = &events[position];
    let follows_gap = position > 0 && events[position - 1].end < event.start - SAME_TIME_SECONDS;
    let is_last_and_moves = position + 1 == events.len() && event.from != event.to;
    if time >= event.end || event.start < 0.0 || follows_gap || is_last_and_moves {
        Reason::OfficialEvents
    } else {
        match order_reason(track, time) {
            Reason::Unexplained if kind == TrackKind::Y => Reason::OfficialVersionOne,
            reason => reason,
        }
    }
}

/// Blames the order of the events only if some near that time really are in disorder.
fn order_reason<V>(track: &Track<V>, time: f64) -> Reason {
    const NEARBY_EVENTS: usize = 64;
    let events = track.events();
    let position = track.position(time).unwrap_or(0);
    let nearby =
        &events[position.saturating_sub(NEARBY_EVENTS)..events.len().min(position + NEARBY_EVENTS)];
    let is_reversed = nearby.iter().any(|event| event.end < event.start);
    let is_unsorted = nearby.array_windows().any(|[earlier, later]| {
        later.origin < earlier.origin || later.start < earlier.end - SAME_TIME_SECONDS
    });
    if is_reversed || is_unsorted {
        Reason::EventOrder
    } else {
        Reason::Unexplained
    }
}

/// Whether the event in force has cut off the one before it.
fn is_overlapped<V>(track: &Track<V>, time: f64) -> bool {
    let started = track.position(time).map_or(0, |position| position + 1);
    match &track.events()[..started] {
        [.., previous, _] => previous.end > time,
        _ => false,
    }
}

/// Returns `None` unless both play the same event at that time, and ease it differently.
fn easing_reason<V>(rpe: &Track<V>, phira: &Track<V>, time: f64) -> Option<Reason> {
    let event = rpe.in_force(time)?;
    let piece = phira.in_force(time)?;
    if !is_same_event(rpe, phira, time) || time >= event.end {
        return None;
    }
    let easing = phira.easing(piece);
    let Some(curve) = easing.curve() else {
        return Some(Reason::SharedBezier);
    };
    let rpe_easing = rpe.easing(event);
    if matches!(curve.number(), 23 | 29) {
        Some(Reason::InOutEasing)
    } else if (rpe_easing.at(0.4) - easing.at(0.4)).abs() < 1e-6 {
        None
    } else {
        Some(Reason::OddEasing)
    }
}

/// Whether the piece in force in Phira is the whole of the event in force in RPE, or holds its end.
fn is_same_event<V>(rpe: &Track<V>, phira: &Track<V>, time: f64) -> bool {
    let (Some(event), Some(piece)) = (rpe.in_force(time), phira.in_force(time)) else {
        return false;
    };
    let starts_alike = (event.start.max(0.0) - piece.start).abs() < SAME_TIME_SECONDS;
    event.origin == piece.origin && (starts_alike || time >= event.end)
}
