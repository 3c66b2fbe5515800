//! A speed track and its integral, the floor.

use super::{Blend, CustomEasing, Easing, Event, NewEvent, Signal, Track, TrackBuilder};

/// Stage units that notes travel in a second at speed 1.
pub const UNITS_PER_SPEED: f64 = 120.0;

/// What a speed event's easing means. RPE changed it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpeedEra {
    /// Before version 162 the easing is ignored.
    Linear,
    /// From 162 to 169 the floor follows the easing, so the speed has the shape of its derivative.
    EasedFloor,
    /// From 170 the speed itself is eased.
    EasedSpeed,
}

impl SpeedEra {
    /// The mean speed during an event of this era.
    pub fn mean_speed(self, from: f64, to: f64, easing: Easing) -> f64 {
        Shape::new(self, from, to, easing).area(1.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpeedTrack {
    pub track: Track<f64>,
    pub era: SpeedEra,
    /// The integral of speed from chart time 0 to each event's start.
    travelled: Box<[f64]>,
    /// Stage units that notes travel in a second at speed 1.
    pub(super) units_per_speed: f64,
}

/// An event that comes with its own floor, which need not continue the one before it.
pub struct SpeedPiece {
    pub event: NewEvent<f64>,
    /// The integral of speed up to its start.
    pub travelled: f64,
}

/// The speed inside one event, as a function of the fraction of the event that has elapsed.
enum Shape {
    Linear {
        from: f64,
        change: f64,
    },
    Eased {
        from: f64,
        change: f64,
        easing: Easing,
    },
    /// The speed is `gain` times the easing's slope, plus `bias`.
    Slope {
        gain: f64,
        bias: f64,
        easing: Easing,
    },
}

impl Shape {
    #[inline]
    fn new(era: SpeedEra, from: f64, to: f64, easing: Easing) -> Self {
        let change = to - from;
        if era == SpeedEra::Linear || change == 0.0 || matches!(easing, Easing::LINEAR) {
            Self::Linear { from, change }
        } else if era == SpeedEra::EasedSpeed {
            Self::Eased {
                from,
                change,
                easing,
            }
        } else {
            Self::from_slope_of(easing, from, change)
        }
    }

    /// Scales and shifts the easing's slope so that the speed starts at `from` and changes by
    /// `change`. That is impossible if both ends are equally steep, so the speed is then linear.
    fn from_slope_of(easing: Easing, from: f64, change: f64) -> Self {
        let Some([first_slope, last_slope]) = unequal_end_slopes(easing) else {
            return Self::Linear { from, change };
        };
        let gain = change / (last_slope - first_slope);
        Self::Slope {
            gain,
            bias: from - gain * first_slope,
            easing,
        }
    }

    fn speed(&self, elapsed: f64) -> f64 {
        match self {
            Self::Linear { from, change } => from + change * elapsed,
            Self::Eased {
                from,
                change,
                easing,
            } => from + change * easing.at(elapsed),
            Self::Slope { gain, bias, easing } => gain * easing.slope(elapsed) + bias,
        }
    }

    /// The integral of [`Self::speed`] from 0 to `elapsed`.
    #[inline]
    fn area(&self, elapsed: f64) -> f64 {
        match self {
            Self::Linear { from, change } => elapsed * (from + change * elapsed / 2.0),
            Self::Eased {
                from,
                change,
                easing,
            } => from * elapsed + change * easing.area(elapsed),
            Self::Slope { gain, bias, easing } => gain * easing.at(elapsed) + bias * elapsed,
        }
    }
}

fn unequal_end_slopes(easing: Easing) -> Option<[f64; 2]> {
    // The slopes are measured one step inside the ends, which keeps Circ finite and steps over the
    // jump of Expo.
    const STEP: f64 = 1e-6;
    if let Easing::Whole(curve) = easing
        && curve.is_phiras()
    {
        return curve.phira_end_slopes();
    }
    let first_slope = (easing.at(2.0 * STEP) - easing.at(STEP)) / STEP;
    let last_slope = (easing.at(1.0 - STEP) - easing.at(1.0 - 2.0 * STEP)) / STEP;
    if (last_slope - first_slope).abs() >= 1e-3 {
        Some([first_slope, last_slope])
    } else {
        None
    }
}

impl SpeedTrack {
    pub fn new(track: Track<f64>, era: SpeedEra) -> Self {
        let mut speed = Self {
            track,
            era,
            travelled: Box::default(),
            units_per_speed: UNITS_PER_SPEED,
        };
        speed.travelled = speed.travel_to_each_event().into();
        speed
    }

    /// The pieces must be sorted by start. Before the first, the floor stands still.
    pub fn of_pieces(
        pieces: Vec<SpeedPiece>,
        era: SpeedEra,
        layer: u32,
        units_per_speed: f64,
    ) -> Self {
        let mut track = TrackBuilder::with_capacity(pieces.len());
        let mut travelled = Vec::with_capacity(pieces.len());
        for piece in pieces {
            track.push(piece.event);
            travelled.push(piece.travelled);
        }
        Self {
            track: track.finish_with(layer, 0.0),
            era,
            travelled: travelled.into(),
            units_per_speed,
        }
    }

    /// The sums run outward from time 0, so that an event far in the past does not cost the present
    /// any precision.
    fn travel_to_each_event(&self) -> Vec<f64> {
        let events = self.track.events();
        let mut travelled = vec![0.0; events.len()];
        let at_zero = self.track.position(0.0).unwrap_or(0);
        if let Some(event) = events.get(at_zero) {
            travelled[at_zero] = -self.travel_from_start(event, 0.0);
        }
        for index in at_zero + 1..events.len() {
            let step = self.travel_from_start(&events[index - 1], events[index].start);
            travelled[index] = travelled[index - 1] + step;
        }
        for index in (0..at_zero).rev() {
            let step = self.travel_from_start(&events[index], events[index + 1].start);
            travelled[index] = travelled[index + 1] - step;
        }
        travelled
    }

    #[inline]
    fn shape(&self, event: &Event<f64>) -> Shape {
        Shape::new(self.era, event.from, event.to, self.track.easing(event))
    }

    /// Whether the event's easing has any effect in this era.
    pub fn is_eased(&self, event: &Event<f64>) -> bool {
        self.track.shape(event).is_some() || !matches!(self.shape(event), Shape::Linear { .. })
    }

    /// The integral of speed from the event's start to `time`. Only the first event is asked about
    /// times before its start.
    #[inline]
    fn travel_from_start(&self, event: &Event<f64>, time: f64) -> f64 {
        let passed = time - event.start;
        let length = event.end - event.start;
        if passed < 0.0 {
            self.track.before * passed
        } else if let Some(custom) = self.track.custom_easing(event) {
            custom_travel(event, custom, passed)
        } else if length <= 0.0 || event.from == event.to {
            event.to * passed
        } else {
            let during = length * self.shape(event).area((passed / length).min(1.0));
            let after = event.to * (passed - length).max(0.0);
            during + after
        }
    }

    /// The stage units travelled since chart time 0.
    #[inline]
    pub fn floor(&self, time: f64) -> f64 {
        let position = self.track.position(time).unwrap_or(0);
        let Some(event) = self.track.events().get(position) else {
            return 0.0;
        };
        self.units_per_speed * (self.travelled[position] + self.travel_from_start(event, time))
    }

    /// The events whose speed has the shape of their easing's slope.
    fn slope_shaped_events(&self) -> impl Iterator<Item = &Event<f64>> {
        let events = match self.era {
            SpeedEra::EasedFloor => self.track.events(),
            SpeedEra::Linear | SpeedEra::EasedSpeed => &[],
        };
        events
            .iter()
            .filter(|event| matches!(self.shape(event), Shape::Slope { .. }))
    }
}

/// The integral of speed over the first `passed` seconds of an event. A custom easing shapes the
/// speed itself, in every era.
fn custom_travel(event: &Event<f64>, custom: &CustomEasing, passed: f64) -> f64 {
    let length = (event.end - event.start).max(0.0);
    let mut eased_seconds = custom.at(1.0) * (passed - length).max(0.0);
    if length > 0.0 {
        eased_seconds += length * custom.area((passed / length).min(1.0));
    }
    event.from * passed + (event.to - event.from) * eased_seconds
}

impl Signal for SpeedTrack {
    fn at(&self, time: f64) -> f64 {
        let Some(event) = self.track.in_force(time) else {
            return self.track.before;
        };
        if let Some(custom) = self.track.custom_easing(event) {
            let progress = custom.at(event.elapsed(time).unwrap_or(1.0));
            return event.from.blend(&event.to, progress);
        }
        match event.elapsed(time) {
            Some(elapsed) => self.shape(event).speed(elapsed),
            None => event.to,
        }
    }

    fn layer(&self) -> u32 {
        self.track.layer
    }

    fn may_be_negative(&self) -> bool {
        self.track.eases_below_zero() || self.slope_shaped_events().next().is_some()
    }

    fn add_breakpoints(&self, times: &mut Vec<f64>) {
        /// A slope changes direction where its curve inflects. Each of this many pieces of it is
        /// nearly monotonic.
        const PIECES: u32 = 64;
        self.track.add_easing_breakpoints(times);
        for event in self.slope_shaped_events() {
            let piece_length = (event.end - event.start) / f64::from(PIECES);
            for piece in 1..PIECES {
                times.push(event.start + piece_length * f64::from(piece));
            }
        }
    }
}
