//! Parses a trajectory's expression. A sign in front binds tighter than a power, so `-t^2` is t².

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

use super::tokens::{is_in_name, tokens};
use crate::chart::{Expression, Function, Operator};
use crate::{Message, msg};

type Parsed = Result<Expression, Message>;

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub numbers: &'a BTreeMap<String, f64>,
    /// Whether it has `t`, `theta` and `u`.
    pub has_variables: bool,
}

/// Each operator with its sign and its level. A higher level binds tighter.
const OPERATORS: [(&str, Operator, u8); 15] = [
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, 3),
    ("!=", Operator::Unequal, 3),
    ("<", Operator::Less, 4),
    (">", Operator::Greater, 4),
    ("<=", Operator::AtMost, 4),
    (">=", Operator::AtLeast, 4),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
    ("^", Operator::Power, 7),
    ("**", Operator::Power, 7),
];

/// Each function with its name and how many arguments it takes.
const FUNCTIONS: [(&str, Function, RangeInclusive<usize>); 14] = [
    ("abs", Function::Abs, 1..=1),
    ("floor", Function::Floor, 1..=1),
    ("ceil", Function::Ceil, 1..=1),
    ("round", Function::Round, 1..=1),
    ("sin", Function::Sin, 1..=1),
    ("cos", Function::Cos, 1..=1),
    ("tan", Function::Tan, 1..=1),
    ("sqrt", Function::Sqrt, 1..=1),
    ("pow", Function::Pow, 2..=2),
    ("min", Function::Min, 1..=usize::MAX),
    ("max", Function::Max, 1..=usize::MAX),
    ("clamp", Function::Clamp, 3..=3),
    ("lerp", Function::Lerp, 3..=3),
    ("ease", Function::Ease, 1..=2),
];

pub fn parse_expression(source: &str, scope: Scope) -> Parsed {
    let tokens = tokens(source)?;
    let mut parser = Parser {
        rest: &tokens,
        scope,
    };
    let expression = parser.choice()?;
    match parser.peek() {
        "" => Ok(expression),
        extra => Err(unexpected(extra)),
    }
}

fn unexpected(token: &str) -> Message {
    if token.is_empty() {
        msg!("expression-cut-short")
    } else {
        msg!("expression-unexpected", text = token)
    }
}

/// The limit on tokens also bounds how deep it recurses.
struct Parser<'a> {
    rest: &'a [String],
    scope: Scope<'a>,
}

impl<'a> Parser<'a> {
    /// It is empty at the end.
    fn peek(&self) -> &'a str {
        self.rest.first().map_or("", String::as_str)
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = self.rest.get(1..).unwrap_or_default();
        token
    }

    fn expect(&mut self, sign: &str) -> Result<(), Message> {
        let token = self.take();
        if token == sign {
            Ok(())
        } else {
            Err(unexpected(token))
        }
    }

    fn choice(&mut self) -> Parsed {
        let test = self.operations(1)?;
        if self.peek() != "?" {
            return Ok(test);
        }
        self.take();
        let if_true = self.choice()?;
        self.expect(":")?;
        let if_false = self.choice()?;
        Ok(Expression::Choice(Box::new([test, if_true, if_false])))
    }

    /// Reads operands that are joined by operators of `min_level` or above.
    fn operations(&mut self, min_level: u8) -> Parsed {
        let mut left = self.operand()?;
        while let Some(&(_, operator, level)) =
            OPERATORS.iter().find(|(sign, ..)| *sign == self.peek())
            && level >= min_level
        {
            self.take();
            // Only powers group to the right.
            let right_level = if operator == Operator::Power {
                level
            } else {
                level + 1
            };
            let right = self.operations(right_level)?;
            left = Expression::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        match self.take() {
            "+" => self.operand(),
            "-" => Ok(Expression::Negated(Box::new(self.operand()?))),
            "!" => Ok(Expression::Not(Box::new(self.operand()?))),
            "(" => {
                let inner = self.choice()?;
                self.expect(")")?;
                Ok(inner)
            }
            number if number.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                number
                    .parse()
                    .map(Expression::Number)
                    .map_err(|_| unexpected(number))
            }
            other if !other.starts_with(is_in_name) => Err(unexpected(other)),
            name if self.peek() == "(" => self.call(name),
            name => self.named_value(name),
        }
    }

    fn named_value(&self, name: &str) -> Parsed {
        Ok(match name {
            "t" if self.scope.has_variables => Expression::T,
            "theta" if self.scope.has_variables => Expression::Theta,
            "u" if self.scope.has_variables => Expression::U,
            "pi" | "Pi" => Expression::Number(PI),
            "true" => Expression::Number(1.0),
            "false" => Expression::Number(0.0),
            _ => match self.scope.numbers.get(name) {
                Some(&number) => Expression::Number(number),
                None => return Err(msg!("expression-unknown-name", name = name)),
            },
        })
    }

    fn call(&mut self, name: &str) -> Parsed {
        let Some((_, function, counts)) = FUNCTIONS.into_iter().find(|(own, ..)| *own == name)
        else {
            return Err(msg!("expression-unknown-name", name = name));
        };
        self.expect("(")?;
        let mut arguments = vec![self.choice()?];
        while self.peek() == "," {
            self.take();
            arguments.push(self.choice()?);
        }
        self.expect(")")?;
        if !counts.contains(&arguments.len()) {
            return Err(msg!(
                "expression-arguments",
                name = name,
                count = arguments.len()
            ));
        }
        Ok(Expression::Call(function, arguments))
    }
}
