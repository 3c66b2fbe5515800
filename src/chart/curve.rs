//! RPE's 29 easing curves, with their exact slopes and integrals.
//!
//! Each family is written once, as its "in" form. The "out" and "in-out" forms are reflections of it.

use std::f64::consts::{FRAC_PI_2, LN_2, TAU};
use std::sync::LazyLock;

/// An `easingType`, 1 to 29.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve(u8);

#[derive(Clone, Copy)]
enum Form {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy)]
enum Family {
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

const BACK: Family = Family::Back { overshoot: 1.70158 };
const ELASTIC: Family = Family::Elastic {
    shift: 10.75,
    period: 3.0,
};

const CURVES: [(&str, Form, Family); 29] = {
    use Family::*;
    use Form::*;
    [
        ("Linear", In, Power(1)),
        ("Out Sine", Out, Sine),
        ("In Sine", In, Sine),
        ("Out Quad", Out, Power(2)),
        ("In Quad", In, Power(2)),
        ("In Out Sine", InOut, Sine),
        ("In Out Quad", InOut, Power(2)),
        ("Out Cubic", Out, Power(3)),
        ("In Cubic", In, Power(3)),
        ("Out Quart", Out, Power(4)),
        ("In Quart", In, Power(4)),
        ("In Out Cubic", InOut, Power(3)),
        ("In Out Quart", InOut, Power(4)),
        ("Out Quint", Out, Power(5)),
        ("In Quint", In, Power(5)),
        ("Out Expo", Out, Expo),
        ("In Expo", In, Expo),
        ("Out Circ", Out, Circ),
        ("In Circ", In, Circ),
        ("Out Back", Out, BACK),
        ("In Back", In, BACK),
        ("In Out Circ", InOut, Circ),
        (
            "In Out Back",
            InOut,
            Back {
                overshoot: 1.70158 * 1.525,
            },
        ),
        ("Out Elastic", Out, ELASTIC),
        ("In Elastic", In, ELASTIC),
        ("Out Bounce", Out, Bounce),
        ("In Bounce", In, Bounce),
        ("In Out Bounce", InOut, Bounce),
        (
            "In Out Elastic",
            InOut,
            Elastic {
                shift: 11.125,
                period: 4.5,
            },
        ),
    ]
};

impl Curve {
    pub const LINEAR: Self = Self(1);
    pub const COUNT: u8 = 29;

    /// Clamped to 1..=29; linear if `number` is not whole.
    pub fn numbered(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number {
            Self(whole.clamp(1, Self::COUNT.into()) as u8)
        } else {
            Self::LINEAR
        }
    }

    pub(super) fn from_valid(number: u8) -> Self {
        Self(number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.definition().0
    }

    fn definition(self) -> &'static (&'static str, Form, Family) {
        &CURVES[usize::from(self.0) - 1]
    }

    #[inline]
    pub fn value(self, x: f64) -> f64 {
        if self == Self::LINEAR {
            return x;
        }
        let (_, form, family) = self.definition();
        match form {
            Form::In => family.value(x),
            Form::Out => 1.0 - family.value(1.0 - x),
            Form::InOut if x < 0.5 => family.value(2.0 * x) / 2.0,
            Form::InOut => 1.0 - family.value(2.0 - 2.0 * x) / 2.0,
        }
    }

    pub fn slope(self, x: f64) -> f64 {
        let (_, form, family) = self.definition();
        family.slope(match form {
            Form::In => x,
            Form::Out => 1.0 - x,
            Form::InOut => 2.0 * x.min(1.0 - x),
        })
    }

    /// The integral from 0 to `x`.
    pub fn area(self, x: f64) -> f64 {
        let (_, form, family) = self.definition();
        let area = |x| family.antiderivative(x) - family.antiderivative(0.0);
        match form {
            Form::In => area(x),
            Form::Out => x - area(1.0) + area(1.0 - x),
            Form::InOut if x < 0.5 => area(2.0 * x) / 4.0,
            Form::InOut => x - 0.5 + area(2.0 - 2.0 * x) / 4.0,
        }
    }

    /// Where the curve changes direction, in order. It is monotonic between them.
    pub fn turns(self) -> &'static [f64] {
        static TURNS: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
            (1..=Curve::COUNT)
                .map(|number| Curve(number).find_turns())
                .collect()
        });
        match self.definition().2 {
            Family::Back { .. } | Family::Elastic { .. } | Family::Bounce => {
                &TURNS[usize::from(self.0) - 1]
            }
            _ => &[],
        }
    }

    fn find_turns(self) -> Vec<f64> {
        /// The closest turns, those of In Out Bounce, are 1/44 apart.
        const CELLS: u32 = 127;
        let edge = |cell: u32| (f64::from(cell) / f64::from(CELLS)).clamp(1e-4, 1.0 - 1e-4);
        let rising = |x| self.slope(x) > 0.0;
        (0..CELLS)
            .filter(|&cell| rising(edge(cell)) != rising(edge(cell + 1)))
            .map(|cell| super::bisect(edge(cell), edge(cell + 1), 1e-10, rising))
            .collect()
    }
}

/// Out Bounce is four parabolas `7.5625 * (x - centre)² + lowest`: (until x, centre, lowest).
const BOUNCES: [(f64, f64, f64); 4] = [
    (1.0 / 2.75, 0.0, 0.0),
    (2.0 / 2.75, 1.5 / 2.75, 0.75),
    (2.5 / 2.75, 2.25 / 2.75, 0.9375),
    (f64::INFINITY, 2.625 / 2.75, 0.984375),
];
const BOUNCE_STEEPNESS: f64 = 7.5625;
const EXPO_RATE: f64 = 10.0 * LN_2;

fn bounce_at(x: f64) -> (f64, f64, f64) {
    BOUNCES
        .into_iter()
        .find(|&(until, ..)| x < until)
        .unwrap_or(BOUNCES[3])
}

fn out_bounce_area(x: f64) -> f64 {
    let mut from = 0.0;
    BOUNCES
        .into_iter()
        .fold(0.0, |sum, (until, centre, lowest)| {
            let antiderivative =
                |x: f64| BOUNCE_STEEPNESS * (x - centre).powi(3) / 3.0 + lowest * x;
            let to = until.min(x);
            sum + antiderivative(to) - antiderivative(std::mem::replace(&mut from, to))
        })
}

fn expo(x: f64) -> f64 {
    (10.0 * x - 10.0).exp2()
}

/// The sine, the cosine and the angular rate of Elastic's wave.
fn wave(x: f64, shift: f64, period: f64) -> (f64, f64, f64) {
    let (sin, cos) = ((10.0 * x - shift) * TAU / period).sin_cos();
    (sin, cos, 10.0 * TAU / period)
}

impl Family {
    fn value(self, x: f64) -> f64 {
        if x <= 0.0 || x >= 1.0 {
            return x.clamp(0.0, 1.0);
        }
        match self {
            Self::Power(power) => (1..power).fold(x, |product, _| product * x),
            Self::Sine => 1.0 - (x * FRAC_PI_2).cos(),
            Self::Expo => expo(x),
            Self::Circ => 1.0 - (1.0 - x * x).sqrt(),
            Self::Back { overshoot } => x * x * ((overshoot + 1.0) * x - overshoot),
            Self::Elastic { shift, period } => -expo(x) * wave(x, shift, period).0,
            Self::Bounce => {
                let (_, centre, lowest) = bounce_at(1.0 - x);
                1.0 - BOUNCE_STEEPNESS * (1.0 - x - centre).powi(2) - lowest
            }
        }
    }

    fn slope(self, x: f64) -> f64 {
        match self {
            Self::Power(power) => f64::from(power) * x.powi(power - 1),
            Self::Sine => FRAC_PI_2 * (x * FRAC_PI_2).sin(),
            Self::Expo => EXPO_RATE * expo(x),
            // Circ ends vertically. This floor gives it the slope that speed events measure there.
            Self::Circ => x / (1.0 - x * x).max(2.914e-6).sqrt(),
            Self::Back { overshoot } => x * (3.0 * (overshoot + 1.0) * x - 2.0 * overshoot),
            Self::Elastic { shift, period } => {
                let (sin, cos, rate) = wave(x, shift, period);
                -expo(x) * (EXPO_RATE * sin + rate * cos)
            }
            Self::Bounce => 2.0 * BOUNCE_STEEPNESS * (1.0 - x - bounce_at(1.0 - x).1),
        }
    }

    fn antiderivative(self, x: f64) -> f64 {
        let x = x.clamp(0.0, 1.0);
        match self {
            Self::Power(power) => x.powi(power + 1) / f64::from(power + 1),
            Self::Sine => x - (x * FRAC_PI_2).sin() / FRAC_PI_2,
            Self::Expo => expo(x) / EXPO_RATE,
            Self::Circ => x - (x * (1.0 - x * x).sqrt() + x.asin()) / 2.0,
            Self::Back { overshoot } => x.powi(3) * ((overshoot + 1.0) * x / 4.0 - overshoot / 3.0),
            Self::Elastic { shift, period } => {
                let (sin, cos, rate) = wave(x, shift, period);
                -expo(x) * (EXPO_RATE * sin - rate * cos) / (EXPO_RATE * EXPO_RATE + rate * rate)
            }
            Self::Bounce => x + out_bounce_area(1.0 - x),
        }
    }
}
