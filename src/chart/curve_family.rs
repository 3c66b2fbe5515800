//! The formulas behind the easing curves. Each family is written once, in its "in" form.

use std::f64::consts::{FRAC_PI_2, LN_2, TAU};

#[derive(Clone, Copy)]
pub enum Family {
    Power(i32),
    Sine,
    Expo,
    Circ,
    Back {
        overshoot: f64,
    },
    /// `2^(10x-10) * -sin((10x - shift) * TAU / period)`
    Elastic {
        shift: f64,
        period: f64,
    },
    Bounce,
}

impl Family {
    pub fn is_monotonic(self) -> bool {
        !matches!(
            self,
            Self::Back { .. } | Self::Elastic { .. } | Self::Bounce
        )
    }

    /// The formula as it stands, also outside 0 to 1.
    pub fn value(self, x: f64) -> f64 {
        match self {
            Self::Power(exponent) => small_power(x, exponent),
            Self::Sine => 1.0 - (x * FRAC_PI_2).cos(),
            Self::Expo => expo(x),
            Self::Circ => 1.0 - (1.0 - x * x).sqrt(),
            Self::Back { overshoot } => x * x * ((overshoot + 1.0) * x - overshoot),
            Self::Elastic { shift, period } => -expo(x) * Wave::at(x, shift, period).sin,
            Self::Bounce => {
                let bounce = bounce_at(1.0 - x);
                1.0 - BOUNCE_STEEPNESS * (1.0 - x - bounce.centre).powi(2) - bounce.lowest
            }
        }
    }

    pub fn slope(self, x: f64) -> f64 {
        match self {
            Self::Power(exponent) => f64::from(exponent) * x.powi(exponent - 1),
            Self::Sine => FRAC_PI_2 * (x * FRAC_PI_2).sin(),
            Self::Expo => EXPO_RATE * expo(x),
            // Circ ends vertically. The lower limit gives it the finite slope that speed events
            // measure there.
            Self::Circ => x / (1.0 - x * x).max(2.914e-6).sqrt(),
            Self::Back { overshoot } => x * (3.0 * (overshoot + 1.0) * x - 2.0 * overshoot),
            Self::Elastic { shift, period } => {
                let Wave { sin, cos, rate } = Wave::at(x, shift, period);
                -expo(x) * (EXPO_RATE * sin + rate * cos)
            }
            Self::Bounce => 2.0 * BOUNCE_STEEPNESS * (1.0 - x - bounce_at(1.0 - x).centre),
        }
    }

    /// The integral from 0 to `x`.
    #[inline]
    pub fn area(self, x: f64) -> f64 {
        self.antiderivative(x) - self.antiderivative(0.0)
    }

    fn antiderivative(self, x: f64) -> f64 {
        let x = x.clamp(0.0, 1.0);
        match self {
            Self::Power(exponent) => x.powi(exponent + 1) / f64::from(exponent + 1),
            Self::Sine => x - (x * FRAC_PI_2).sin() / FRAC_PI_2,
            Self::Expo => expo(x) / EXPO_RATE,
            Self::Circ => x - (x * (1.0 - x * x).sqrt() + x.asin()) / 2.0,
            Self::Back { overshoot } => x.powi(3) * ((overshoot + 1.0) * x / 4.0 - overshoot / 3.0),
            Self::Elastic { shift, period } => {
                let Wave { sin, cos, rate } = Wave::at(x, shift, period);
                -expo(x) * (EXPO_RATE * sin - rate * cos) / (EXPO_RATE * EXPO_RATE + rate * rate)
            }
            Self::Bounce => x + out_bounce_area(1.0 - x),
        }
    }
}

/// Raises `x` to a power of 1 or more, without the library call that `powi` makes.
#[inline]
fn small_power(x: f64, exponent: i32) -> f64 {
    let mut product = x;
    for _ in 1..exponent {
        product *= x;
    }
    product
}

/// The slope of [`expo`] is this many times its value.
const EXPO_RATE: f64 = 10.0 * LN_2;

fn expo(x: f64) -> f64 {
    (10.0 * x - 10.0).exp2()
}

/// The oscillation of an Elastic curve at one point.
struct Wave {
    sin: f64,
    cos: f64,
    /// Radians for each unit of `x`.
    rate: f64,
}

impl Wave {
    fn at(x: f64, shift: f64, period: f64) -> Self {
        let (sin, cos) = ((10.0 * x - shift) * TAU / period).sin_cos();
        Self {
            sin,
            cos,
            rate: 10.0 * TAU / period,
        }
    }
}

/// One of the four parabolas of Out Bounce: `BOUNCE_STEEPNESS * (x - centre)² + lowest`.
struct Bounce {
    /// The `x` at which the next parabola takes over.
    until: f64,
    centre: f64,
    lowest: f64,
}

const BOUNCE_STEEPNESS: f64 = 7.5625;

const BOUNCES: [Bounce; 4] = [
    Bounce {
        until: 1.0 / 2.75,
        centre: 0.0,
        lowest: 0.0,
    },
    Bounce {
        until: 2.0 / 2.75,
        centre: 1.5 / 2.75,
        lowest: 0.75,
    },
    Bounce {
        until: 2.5 / 2.75,
        centre: 2.25 / 2.75,
        lowest: 0.9375,
    },
    Bounce {
        until: f64::INFINITY,
        centre: 2.625 / 2.75,
        lowest: 0.984375,
    },
];

impl Bounce {
    fn antiderivative(&self, x: f64) -> f64 {
        BOUNCE_STEEPNESS * (x - self.centre).powi(3) / 3.0 + self.lowest * x
    }
}

fn bounce_at(x: f64) -> &'static Bounce {
    let bounce = BOUNCES.iter().find(|bounce| x < bounce.until);
    bounce.unwrap_or(&BOUNCES[3])
}

/// The integral of Out Bounce from 0 to `x`.
fn out_bounce_area(x: f64) -> f64 {
    let mut area = 0.0;
    let mut from = 0.0;
    for bounce in &BOUNCES {
        let to = bounce.until.min(x);
        area += bounce.antiderivative(to);
        area -= bounce.antiderivative(from);
        from = to;
    }
    area
}
