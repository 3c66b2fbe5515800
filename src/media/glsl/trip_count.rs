//! Works out how often a loop such as `for (int i = 0; i < 10; i++)` runs, without running it.

use foldhash::HashMap;
use naga::{
    Arena, BinaryOperator, Constant, Expression, Function, Handle, Literal, LocalVariable,
    ScalarKind, Statement, UnaryOperator,
};

use super::ir::inner_blocks;

type Variable = Handle<LocalVariable>;

/// How many statements may change each local variable.
pub struct Writes(HashMap<Variable, usize>);

impl Writes {
    pub fn in_block(block: &[Statement], function: &Function) -> Self {
        let mut writes = Self(HashMap::default());
        writes.add_block(block, function);
        writes
    }

    fn to(&self, variable: Variable) -> usize {
        self.0.get(&variable).copied().unwrap_or(0)
    }

    fn add_block(&mut self, block: &[Statement], function: &Function) {
        for statement in block {
            match statement {
                Statement::Store { pointer, .. } => self.add_pointer(*pointer, function),
                Statement::Call { arguments, .. } => {
                    for argument in arguments {
                        self.add_pointer(*argument, function);
                    }
                }
                _ => {}
            }
            for inner in inner_blocks(statement) {
                self.add_block(inner, function);
            }
        }
    }

    fn add_pointer(&mut self, pointer: Handle<Expression>, function: &Function) {
        if let Expression::LocalVariable(variable) = function.expressions[pointer] {
            *self.0.entry(variable).or_default() += 1;
        }
    }
}

/// What a module knows before any pixel is drawn.
#[derive(Clone, Copy)]
pub struct Constants<'a> {
    pub declared: &'a Arena<Constant>,
    pub expressions: &'a Arena<Expression>,
}

/// A loop as naga gives it: the body starts with the test, and `continuing` has the step.
pub struct Loop<'a> {
    /// The statements before it, in the same block.
    pub before: &'a [Statement],
    pub body: &'a [Statement],
    pub continuing: &'a [Statement],
    pub is_in_another_loop: bool,
}

pub struct TripCount {
    /// How often the body runs, unless it breaks or returns.
    pub trips: f64,
    /// How many of the body's first statements are the test.
    pub test_length: usize,
}

pub struct TripCounter<'a> {
    pub constants: Constants<'a>,
    pub function: &'a Function,
    /// The writes in the whole function.
    pub writes: &'a Writes,
}

impl TripCounter<'_> {
    /// Returns `None` unless one variable goes from a constant to a constant in constant steps.
    pub fn count(&self, code: &Loop) -> Option<TripCount> {
        let test_position = code.body.iter().position(|statement| {
            !matches!(statement, Statement::Emit(_) | Statement::Call { .. })
        })?;
        let condition = self.condition_to_go_on(&code.body[test_position])?;
        let Expression::Binary { op, left, right } = self.function.expressions[condition] else {
            return None;
        };
        let index = self.loaded_variable(left)?;
        if Writes::in_block(code.body, self.function).to(index) > 0 {
            return None;
        }
        let step = self.step(index, code.continuing)?;
        let steps_to_bound = (self.value(right)? - self.start(index, code)?) / step;
        let trips = match op {
            BinaryOperator::Less if step > 0.0 => steps_to_bound.ceil(),
            BinaryOperator::Greater if step < 0.0 => steps_to_bound.ceil(),
            BinaryOperator::LessEqual if step > 0.0 => steps_to_bound.floor() + 1.0,
            BinaryOperator::GreaterEqual if step < 0.0 => steps_to_bound.floor() + 1.0,
            _ => return None,
        };
        Some(TripCount {
            trips: trips.max(0.0),
            test_length: test_position + 1,
        })
    }

    /// The `condition` of `if (!condition) break;`.
    fn condition_to_go_on(&self, test: &Statement) -> Option<Handle<Expression>> {
        let Statement::If {
            condition, accept, ..
        } = test
        else {
            return None;
        };
        match (&self.function.expressions[*condition], &accept[..]) {
            (Expression::Unary { expr, .. }, [Statement::Break]) => Some(*expr),
            _ => None,
        }
    }

    fn start(&self, index: Variable, code: &Loop) -> Option<f64> {
        if let Some(value) = self.last_stored(index, code.before) {
            return self.value(value);
        }
        // A variable has its initial value only until the loop's own step first changes it.
        if code.is_in_another_loop || self.writes.to(index) > 1 {
            return None;
        }
        self.value(self.function.local_variables[index].init?)
    }

    fn step(&self, index: Variable, continuing: &[Statement]) -> Option<f64> {
        if Writes::in_block(continuing, self.function).to(index) != 1 {
            return None;
        }
        let next = self.last_stored(index, continuing)?;
        let Expression::Binary { op, left, right } = self.function.expressions[next] else {
            return None;
        };
        if self.loaded_variable(left)? != index {
            return None;
        }
        match op {
            BinaryOperator::Add => self.value(right),
            BinaryOperator::Subtract => Some(-self.value(right)?),
            _ => None,
        }
    }

    /// What the block assigns to `variable`, if that is the last thing it does.
    fn last_stored(&self, variable: Variable, block: &[Statement]) -> Option<Handle<Expression>> {
        let last = block
            .iter()
            .rfind(|statement| !matches!(statement, Statement::Emit(_)))?;
        match *last {
            Statement::Store { pointer, value } if self.variable(pointer)? == variable => {
                Some(value)
            }
            _ => None,
        }
    }

    fn variable(&self, pointer: Handle<Expression>) -> Option<Variable> {
        match self.function.expressions[pointer] {
            Expression::LocalVariable(variable) => Some(variable),
            _ => None,
        }
    }

    fn loaded_variable(&self, expression: Handle<Expression>) -> Option<Variable> {
        match self.function.expressions[expression] {
            Expression::Load { pointer } => self.variable(pointer),
            _ => None,
        }
    }

    /// The number that `expression` always gives.
    fn value(&self, expression: Handle<Expression>) -> Option<f64> {
        match self.function.expressions[expression] {
            Expression::Constant(constant) => {
                number(&self.constants.expressions[self.constants.declared[constant].init])
            }
            Expression::Load { pointer } => {
                let variable = self.variable(pointer)?;
                if self.writes.to(variable) > 0 {
                    return None;
                }
                self.value(self.function.local_variables[variable].init?)
            }
            Expression::Unary {
                op: UnaryOperator::Negate,
                expr,
            } => Some(-self.value(expr)?),
            Expression::As {
                expr,
                kind: ScalarKind::Float,
                ..
            } => self.value(expr),
            ref other => number(other),
        }
    }
}

fn number(expression: &Expression) -> Option<f64> {
    match *expression {
        Expression::Literal(Literal::I32(number)) => Some(number.into()),
        Expression::Literal(Literal::F32(number)) => Some(number.into()),
        _ => None,
    }
}
