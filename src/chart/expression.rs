//! A trajectory's expression, once it has been parsed.

use super::Curve;

/// What an expression's variables stand for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inputs {
    pub t: f64,
    pub theta: f64,
    pub u: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    T,
    Theta,
    U,
    Negated(Box<Self>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// A test, the value if it is not 0, and the value otherwise.
    Choice(Box<[Self; 3]>),
    /// It has as many arguments as the function takes.
    Call(Function, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Floor,
    Ceil,
    Round,
    Sin,
    Cos,
    Tan,
    Sqrt,
    Pow,
    Min,
    Max,
    Clamp,
    Lerp,
    Ease,
}

impl Expression {
    /// The result need not be finite.
    pub fn value(&self, inputs: &Inputs) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::T => inputs.t,
            Self::Theta => inputs.theta,
            Self::U => inputs.u,
            Self::Negated(inner) => -inner.value(inputs),
            Self::Not(inner) => f64::from(!is_true(inner.value(inputs))),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(inputs), sides[1].value(inputs))
            }
            Self::Choice(parts) => {
                let [test, if_true, if_false] = &**parts;
                if is_true(test.value(inputs)) {
                    if_true.value(inputs)
                } else {
                    if_false.value(inputs)
                }
            }
            Self::Call(function, arguments) => function.apply(arguments, inputs),
        }
    }

    /// How many operations one evaluation takes at most.
    pub fn steps(&self) -> usize {
        let parts: &[Self] = match self {
            Self::Number(_) | Self::T | Self::Theta | Self::U => &[],
            Self::Negated(inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::Choice(parts) => &parts[..],
            Self::Call(_, arguments) => arguments,
        };
        1 + parts.iter().map(Self::steps).sum::<usize>()
    }
}

fn is_true(number: f64) -> bool {
    number != 0.0 && !number.is_nan()
}

/// Unlike `round`, it takes -2.5 to -2.
pub(super) fn round_half_up(number: f64) -> f64 {
    (number + 0.5).floor()
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Or => f64::from(is_true(left) || is_true(right)),
            Self::And => f64::from(is_true(left) && is_true(right)),
            Self::Equal => f64::from(left == right),
            Self::Unequal => f64::from(left != right),
            Self::Less => f64::from(left < right),
            Self::Greater => f64::from(left > right),
            Self::AtMost => f64::from(left <= right),
            Self::AtLeast => f64::from(left >= right),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Power => left.powf(right),
        }
    }
}

impl Function {
    fn apply(self, arguments: &[Expression], inputs: &Inputs) -> f64 {
        let first = arguments[0].value(inputs);
        let argument = |index: usize| arguments[index].value(inputs);
        let others = (1..arguments.len()).map(argument);
        match self {
            Self::Abs => first.abs(),
            Self::Floor => first.floor(),
            Self::Ceil => first.ceil(),
            Self::Round => round_half_up(first),
            Self::Sin => first.sin(),
            Self::Cos => first.cos(),
            Self::Tan => first.tan(),
            Self::Sqrt => first.sqrt(),
            Self::Pow => first.powf(argument(1)),
            Self::Min => others.fold(first, f64::min),
            Self::Max => others.fold(first, f64::max),
            // `clamp` would panic on bounds that are out of order.
            Self::Clamp => first.min(argument(2)).max(argument(1)),
            Self::Lerp => first + (argument(1) - first) * argument(2),
            Self::Ease => {
                let number = if arguments.len() > 1 {
                    argument(1)
                } else {
                    1.0
                };
                Curve::numbered(number).value(first.clamp(0.0, 1.0))
            }
        }
    }
}
