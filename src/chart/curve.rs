//! RPE's 29 easing curves, with their exact slopes and integrals.
//!
//! Each curve is a [`Family`], which gives its "in" form, and a [`Form`], which reflects that.

use std::sync::OnceLock;

use super::curve_family::Family;
use super::{ValueRange, bisect};

/// An `easingType`, from 1 to 29. A curve rises from 0 to 1 as its `x` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve(u8);

/// Added to the number of a curve that follows Phira's formulas.
const PHIRA_FLAG: u8 = 0x80;

#[derive(Clone, Copy)]
enum Form {
    In,
    Out,
    InOut,
}

struct Definition {
    name: &'static str,
    form: Form,
    family: Family,
}

const fn define(name: &'static str, form: Form, family: Family) -> Definition {
    Definition { name, form, family }
}

const BACK: Family = Family::Back { overshoot: 1.70158 };
const IN_OUT_BACK: Family = Family::Back {
    overshoot: 1.70158 * 1.525,
};
const ELASTIC: Family = Family::Elastic {
    shift: 10.75,
    period: 3.0,
};
const IN_OUT_ELASTIC: Family = Family::Elastic {
    shift: 11.125,
    period: 4.5,
};

/// The curves in the order of their numbers.
const CURVES: [Definition; Curve::COUNT as usize] = [
    define("Linear", Form::In, Family::Power(1)),
    define("Out Sine", Form::Out, Family::Sine),
    define("In Sine", Form::In, Family::Sine),
    define("Out Quad", Form::Out, Family::Power(2)),
    define("In Quad", Form::In, Family::Power(2)),
    define("In Out Sine", Form::InOut, Family::Sine),
    define("In Out Quad", Form::InOut, Family::Power(2)),
    define("Out Cubic", Form::Out, Family::Power(3)),
    define("In Cubic", Form::In, Family::Power(3)),
    define("Out Quart", Form::Out, Family::Power(4)),
    define("In Quart", Form::In, Family::Power(4)),
    define("In Out Cubic", Form::InOut, Family::Power(3)),
    define("In Out Quart", Form::InOut, Family::Power(4)),
    define("Out Quint", Form::Out, Family::Power(5)),
    define("In Quint", Form::In, Family::Power(5)),
    define("Out Expo", Form::Out, Family::Expo),
    define("In Expo", Form::In, Family::Expo),
    define("Out Circ", Form::Out, Family::Circ),
    define("In Circ", Form::In, Family::Circ),
    define("Out Back", Form::Out, BACK),
    define("In Back", Form::In, BACK),
    define("In Out Circ", Form::InOut, Family::Circ),
    define("In Out Back", Form::InOut, IN_OUT_BACK),
    define("Out Elastic", Form::Out, ELASTIC),
    define("In Elastic", Form::In, ELASTIC),
    define("Out Bounce", Form::Out, Family::Bounce),
    define("In Bounce", Form::In, Family::Bounce),
    define("In Out Bounce", Form::InOut, Family::Bounce),
    define("In Out Elastic", Form::InOut, IN_OUT_ELASTIC),
];

/// Phira makes these two from the same halves as its other in-out curves.
const PHIRA_IN_OUT_BACK: Definition = define("In Out Back", Form::InOut, BACK);
const PHIRA_IN_OUT_ELASTIC: Definition = define("In Out Elastic", Form::InOut, ELASTIC);

impl Curve {
    pub const LINEAR: Self = Self(1);
    pub const COUNT: u8 = 29;

    /// A whole number is clamped to the range from 1 to 29. Any other number gives a linear curve.
    pub fn numbered(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number {
            Self(whole.clamp(1, Self::COUNT.into()) as u8)
        } else {
            Self::LINEAR
        }
    }

    /// The curve as Phira has it. Its formula runs on outside 0 to 1, and is not exact at the ends.
    pub fn in_phira(self) -> Self {
        if self == Self::LINEAR {
            return self;
        }
        Self(self.0 | PHIRA_FLAG)
    }

    pub(super) fn is_phiras(self) -> bool {
        self.0 & PHIRA_FLAG != 0
    }

    /// The byte that stands for it in a track.
    pub(super) const fn code(self) -> u8 {
        self.0
    }

    /// `code` must have come from [`Self::code`].
    pub(super) fn from_code(code: u8) -> Self {
        Self(code)
    }

    pub const fn number(self) -> u8 {
        self.0 & !PHIRA_FLAG
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    #[inline]
    fn definition(self) -> &'static Definition {
        match self.number() {
            23 if self.is_phiras() => &PHIRA_IN_OUT_BACK,
            29 if self.is_phiras() => &PHIRA_IN_OUT_ELASTIC,
            number => &CURVES[usize::from(number) - 1],
        }
    }

    #[inline]
    pub fn value(self, x: f64) -> f64 {
        if self == Self::LINEAR {
            return x;
        }
        let Definition { form, family, .. } = self.definition();
        let rising = |x: f64| {
            if (x <= 0.0 || x >= 1.0) && !self.is_phiras() {
                x.clamp(0.0, 1.0)
            } else {
                family.value(x)
            }
        };
        match form {
            Form::In => rising(x),
            Form::Out => 1.0 - rising(1.0 - x),
            Form::InOut => {
                if x < 0.5 {
                    rising(2.0 * x) / 2.0
                } else {
                    1.0 - rising(2.0 - 2.0 * x) / 2.0
                }
            }
        }
    }

    /// The range of Phira's formula from `x`, which is not above 0, up to 0.
    pub(super) fn range_before_start(self, x: f64) -> ValueRange {
        let Definition { form, family, .. } = self.definition();
        match (family, form) {
            (Family::Sine, Form::Out) => ValueRange {
                min: -1.0,
                max: 1.0,
            },
            (Family::Sine, Form::In | Form::InOut) => ValueRange { min: 0.0, max: 2.0 },
            (Family::Elastic { .. } | Family::Circ, _) => ValueRange::ANY,
            // The others are monotonic there.
            _ => {
                let mut range = ValueRange::only(self.value(0.0));
                range.include(self.value(x));
                range
            }
        }
    }

    pub fn slope(self, x: f64) -> f64 {
        let Definition { form, family, .. } = self.definition();
        let reflected = match form {
            Form::In => x,
            Form::Out => 1.0 - x,
            Form::InOut => 2.0 * x.min(1.0 - x),
        };
        family.slope(reflected)
    }

    /// The integral from 0 to `x`.
    pub fn area(self, x: f64) -> f64 {
        let Definition { form, family, .. } = self.definition();
        match form {
            Form::In => family.area(x),
            Form::Out => x - family.area(1.0) + family.area(1.0 - x),
            Form::InOut => {
                if x < 0.5 {
                    family.area(2.0 * x) / 4.0
                } else {
                    x - 0.5 + family.area(2.0 - 2.0 * x) / 4.0
                }
            }
        }
    }

    /// Each `x` at which the curve changes direction, in order. It is monotonic between them.
    pub fn turning_points(self) -> &'static [f64] {
        static OF_EACH_CODE: [OnceLock<Vec<f64>>; 256] = [const { OnceLock::new() }; 256];
        if self.definition().family.is_monotonic() {
            return &[];
        }
        OF_EACH_CODE[usize::from(self.0)].get_or_init(|| self.find_turning_points())
    }

    fn find_turning_points(self) -> Vec<f64> {
        /// The closest turning points, those of In Out Bounce, are 1/44 apart. So with this many
        /// steps, no step holds two.
        const STEPS: u32 = 127;
        let x_at = |step: u32| (f64::from(step) / f64::from(STEPS)).clamp(1e-4, 1.0 - 1e-4);
        let is_rising = |x| self.slope(x) > 0.0;
        let mut points = Vec::new();
        for step in 0..STEPS {
            let left = x_at(step);
            let right = x_at(step + 1);
            if is_rising(left) != is_rising(right) {
                points.push(bisect(left, right, 1e-10, is_rising));
            }
        }
        points
    }
}
