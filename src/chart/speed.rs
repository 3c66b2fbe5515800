//! A speed track and its integral, the floor.

use super::{Easing, Event, Signal, Track};

/// Stage units that notes travel in a second at speed 1.
pub const UNITS_PER_SPEED: f64 = 120.0;

/// What a speed event's easing means. RPE changed it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedEra {
    /// Before version 162 the easing is ignored.
    Linear,
    /// From 162 to 169 the floor follows the easing, so the speed has the shape of its derivative.
    EasedFloor,
    /// From 170 the speed itself is eased.
    EasedSpeed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpeedTrack {
    pub track: Track<f64>,
    pub era: SpeedEra,
    /// The integral of speed from chart time 0 to each event's start.
    travelled: Box<[f64]>,
}

/// The speed inside one event, as a function of its elapsed share u.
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
    Slope {
        gain: f64,
        bias: f64,
        easing: Easing,
    },
}

impl Shape {
    fn speed(&self, u: f64) -> f64 {
        match self {
            Self::Linear { from, change } => from + change * u,
            Self::Eased {
                from,
                change,
                easing,
            } => from + change * easing.at(u),
            Self::Slope { gain, bias, easing } => gain * easing.slope(u) + bias,
        }
    }

    #[inline]
    fn area(&self, u: f64) -> f64 {
        match self {
            Self::Linear { from, change } => u * (from + change * u / 2.0),
            Self::Eased {
                from,
                change,
                easing,
            } => from * u + change * easing.area(u),
            Self::Slope { gain, bias, easing } => gain * easing.at(u) + bias * u,
        }
    }
}

impl SpeedTrack {
    pub fn new(track: Track<f64>, era: SpeedEra) -> Self {
        let mut speed = Self {
            track,
            era,
            travelled: Box::default(),
        };
        let events = speed.track.events();
        // Sum outward from time 0, so that an event far in the past costs the present no precision.
        let mut travelled = vec![0.0; events.len()];
        let present = speed.track.position(0.0).unwrap_or(0);
        if let Some(event) = events.get(present) {
            travelled[present] = -speed.travel_from_start(event, 0.0);
        }
        for next in present + 1..events.len() {
            travelled[next] = travelled[next - 1]
                + speed.travel_from_start(&events[next - 1], events[next].start);
        }
        for past in (0..present).rev() {
            travelled[past] = travelled[past + 1]
                - speed.travel_from_start(&events[past], events[past + 1].start);
        }
        speed.travelled = travelled.into();
        speed
    }

    #[inline]
    fn shape(&self, event: &Event<f64>) -> Shape {
        let (from, change) = (event.from, event.to - event.from);
        if self.era == SpeedEra::Linear || change == 0.0 {
            return Shape::Linear { from, change };
        }
        match self.track.easing(event) {
            Easing::LINEAR => Shape::Linear { from, change },
            easing if self.era == SpeedEra::EasedSpeed => Shape::Eased {
                from,
                change,
                easing,
            },
            easing => {
                // Measured one step inside the ends, which keeps Circ finite and steps over the jump of Expo.
                const STEP: f64 = 1e-6;
                let first = (easing.at(2.0 * STEP) - easing.at(STEP)) / STEP;
                let last = (easing.at(1.0 - STEP) - easing.at(1.0 - 2.0 * STEP)) / STEP;
                if (last - first).abs() < 1e-3 {
                    return Shape::Linear { from, change };
                }
                let gain = change / (last - first);
                Shape::Slope {
                    gain,
                    bias: from - gain * first,
                    easing,
                }
            }
        }
    }

    /// Whether the event's easing has any effect in this era.
    pub fn is_eased(&self, event: &Event<f64>) -> bool {
        !matches!(self.shape(event), Shape::Linear { .. })
    }

    /// The integral of speed from the event's start to `time`. Only the first event is asked about earlier times.
    #[inline]
    fn travel_from_start(&self, event: &Event<f64>, time: f64) -> f64 {
        let (passed, length) = (time - event.start, event.end - event.start);
        if passed < 0.0 {
            self.track.before * passed
        } else if length <= 0.0 || event.from == event.to {
            event.to * passed
        } else {
            length * self.shape(event).area((passed / length).min(1.0))
                + event.to * (passed - length).max(0.0)
        }
    }

    /// Stage units travelled since chart time 0.
    #[inline]
    pub fn floor(&self, time: f64) -> f64 {
        let position = self.track.position(time).unwrap_or(0);
        let Some(event) = self.track.events().get(position) else {
            return 0.0;
        };
        UNITS_PER_SPEED * (self.travelled[position] + self.travel_from_start(event, time))
    }

    fn slope_shaped(&self) -> impl Iterator<Item = &Event<f64>> {
        let events = if self.era == SpeedEra::EasedFloor {
            self.track.events()
        } else {
            &[]
        };
        events.iter().filter(|event| self.is_eased(event))
    }
}

impl Signal for SpeedTrack {
    fn at(&self, time: f64) -> f64 {
        let Some(event) = self.track.in_force(time) else {
            return self.track.before;
        };
        event
            .elapsed(time)
            .map_or(event.to, |u| self.shape(event).speed(u))
    }

    fn layer(&self) -> u32 {
        self.track.layer
    }

    fn may_be_negative(&self) -> bool {
        self.track.eases_below_zero() || self.slope_shaped().next().is_some()
    }

    fn add_cuts(&self, cuts: &mut Vec<f64>) {
        /// A derivative turns where its curve inflects. Cuts this close leave it nearly monotonic between them.
        const PIECES: u32 = 64;
        self.track.add_easing_cuts(cuts);
        for event in self.slope_shaped() {
            let length = (event.end - event.start) / f64::from(PIECES);
            cuts.extend((1..PIECES).map(|piece| event.start + length * f64::from(piece)));
        }
    }
}
