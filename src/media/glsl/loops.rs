//! Makes every loop end, so that a stranger's shader cannot keep the GPU for ever.
//!
//! Each pixel has a budget of turns, which all loops share. A turn with a lot of work in it counts
//! as several. A pixel that spends its budget leaves its loops, and the epilogue paints it magenta.

use naga::{Block, Expression, Function, Handle, Literal, Module, Span, Statement};

use super::error::{Limit, ShaderError};
use super::ir::inner_blocks_mut;
use super::trip_count::{Constants, Loop, TripCounter, Writes};

/// The prelude's function that takes turns from the budget, and says whether there were enough.
const SPEND_TURNS: &str = "phiscope_spend_turns";
/// A loop's body costs one turn for each so many expressions.
const EXPRESSIONS_PER_TURN: usize = 100;

/// Whether the loops of a shader stay within [`Limit::LoopTurns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopLength {
    WithinLimit,
    /// It depends on the pixel or on the uniforms, or we cannot work it out.
    Unknown,
}

/// What it takes to run some statements for one pixel.
#[derive(Clone, Copy, Default)]
struct Work {
    min_turns: f64,
    /// It is infinite if there is no known bound.
    max_turns: f64,
    /// The expressions outside loops are counted here, with those of called functions.
    expressions: usize,
    /// A `break`, `continue`, `return` or `discard` may skip what follows.
    may_jump: bool,
}

impl Work {
    fn followed_by(self, next: Self) -> Self {
        let certain_turns = if self.may_jump { 0.0 } else { next.min_turns };
        Self {
            min_turns: self.min_turns + certain_turns,
            max_turns: self.max_turns + next.max_turns,
            expressions: self.expressions + next.expressions,
            may_jump: self.may_jump || next.may_jump,
        }
    }

    /// The work of running one branch or the other.
    fn or(self, other: Self) -> Self {
        Self {
            min_turns: self.min_turns.min(other.min_turns),
            max_turns: self.max_turns.max(other.max_turns),
            expressions: self.expressions + other.expressions,
            may_jump: self.may_jump || other.may_jump,
        }
    }
}

/// Makes each loop of a valid module spend turns. Fails if they are certain to run out.
pub fn guard(module: &mut Module) -> Result<LoopLength, ShaderError> {
    let spend_turns = prelude_function(module, SPEND_TURNS);
    let constants = Constants {
        declared: &module.constants,
        expressions: &module.global_expressions,
    };
    // A function comes after those that it calls, and the entry point comes last.
    let helpers = module.functions.iter_mut().map(|(_, function)| function);
    let entry_points = module.entry_points.iter_mut();
    let mut function_work = Vec::new();
    for function in helpers.chain(entry_points.map(|entry| &mut entry.function)) {
        let mut body = std::mem::take(&mut function.body);
        let mut guard = Guard {
            constants,
            spend_turns,
            function_work: &function_work,
            writes: Writes::in_block(&body, function),
            function,
            loop_depth: 0,
        };
        let mut work = guard.block(&mut body)?;
        function.body = body;
        // A function's `return` skips nothing in its caller.
        work.may_jump = false;
        function_work.push(work);
    }

    let total = function_work.pop().unwrap_or_default();
    let budget = Limit::LoopTurns.max() as f64;
    if total.min_turns > budget {
        Err(ShaderError::OverLimit(Limit::LoopTurns))
    } else if total.max_turns > budget {
        Ok(LoopLength::Unknown)
    } else {
        Ok(LoopLength::WithinLimit)
    }
}

fn prelude_function(module: &Module, name: &str) -> Handle<Function> {
    for (handle, function) in module.functions.iter() {
        if function.name.as_deref() == Some(name) {
            return handle;
        }
    }
    unreachable!("the prelude defines {name}")
}

/// Guards the loops of one function.
struct Guard<'a> {
    constants: Constants<'a>,
    spend_turns: Handle<Function>,
    /// The work of each function before this one.
    function_work: &'a [Work],
    function: &'a mut Function,
    writes: Writes,
    loop_depth: usize,
}

impl Guard<'_> {
    fn block(&mut self, block: &mut [Statement]) -> Result<Work, ShaderError> {
        let mut work = Work::default();
        for position in 0..block.len() {
            let (before, rest) = block.split_at_mut(position);
            work = work.followed_by(self.statement(&mut rest[0], before)?);
        }
        Ok(work)
    }

    fn statement(
        &mut self,
        statement: &mut Statement,
        before: &[Statement],
    ) -> Result<Work, ShaderError> {
        let mut work = Work::default();
        match statement {
            Statement::Emit(expressions) => work.expressions = expressions.clone().count(),
            Statement::Call { function, .. } => work = self.function_work[function.index()],
            Statement::Break | Statement::Continue | Statement::Return { .. } | Statement::Kill => {
                work.may_jump = true;
            }
            Statement::Block(inner) => work = self.block(inner)?,
            Statement::If { accept, reject, .. } => {
                work = self.block(accept)?.or(self.block(reject)?);
            }
            Statement::Loop {
                body, continuing, ..
            } => work = self.guard_loop(before, body, continuing)?,
            // Of the cases of a `switch`, none or all may run.
            other => {
                for case in inner_blocks_mut(other) {
                    work = work.followed_by(self.block(case)?);
                }
                work.min_turns = 0.0;
            }
        }
        Ok(work)
    }

    fn guard_loop(
        &mut self,
        before: &[Statement],
        body: &mut Block,
        continuing: &mut Block,
    ) -> Result<Work, ShaderError> {
        let counter = TripCounter {
            constants: self.constants,
            function: self.function,
            writes: &self.writes,
        };
        let count = counter.count(&Loop {
            before,
            body,
            continuing,
            is_in_another_loop: self.loop_depth > 0,
        });

        // Loops without braces can nest deeper than brackets may.
        self.loop_depth += 1;
        Limit::Nesting.check(self.loop_depth)?;
        let test_length = count.as_ref().map_or(0, |count| count.test_length);
        let (test, rest) = body.split_at_mut(test_length);
        let mut turn = self.block(test)?;
        // The jump in the test is the loop's regular end, which the trip count allows for.
        turn.may_jump = false;
        turn = turn.followed_by(self.block(rest)?);
        turn = turn.followed_by(self.block(continuing)?);
        self.loop_depth -= 1;

        let cost = turn.expressions.div_ceil(EXPRESSIONS_PER_TURN).max(1);
        self.spend_at_start(body, cost);

        let trips = count.map_or(f64::INFINITY, |count| count.trips);
        let cost = cost as f64;
        // The test that ends the loop is paid for as well.
        let mut work = Work {
            min_turns: cost,
            max_turns: cost,
            expressions: 0,
            may_jump: turn.may_jump,
        };
        if trips > 0.0 {
            work.max_turns += trips * (cost + turn.max_turns);
            if !turn.may_jump {
                work.min_turns += trips * (cost + turn.min_turns);
            }
        }
        Ok(work)
    }

    /// Puts `if (!spend_turns(cost)) break;` at the start of `body`, where no `continue` skips it.
    fn spend_at_start(&mut self, body: &mut Block, cost: usize) {
        let span = Span::UNDEFINED;
        let expressions = &mut self.function.expressions;
        let cost = expressions.append(Expression::Literal(Literal::I32(cost as i32)), span);
        let had_enough = expressions.append(Expression::CallResult(self.spend_turns), span);
        let mut guarded = Block::from_vec(vec![
            Statement::Call {
                function: self.spend_turns,
                arguments: vec![cost],
                result: Some(had_enough),
            },
            Statement::If {
                condition: had_enough,
                accept: Block::new(),
                reject: Block::from_vec(vec![Statement::Break]),
            },
        ]);
        guarded.append(body);
        *body = guarded;
    }
}
