//! Refuses a small shader that would grow huge when its macros are expanded or its functions are inlined.

use foldhash::HashMap;
use naga::{Block, Statement};

use crate::{Result, limits};

pub const MOST_TOKENS: usize = 200_000;
const MOST_INLINED_EXPRESSIONS: usize = 200_000;
const LARGEST_TYPE_BYTES: usize = 16 * 1024;

/// An upper estimate of what a macro expands to.
#[derive(Clone, Copy, Default, PartialEq)]
struct Growth {
    tokens: usize,
    /// How often it repeats its arguments.
    copies: usize,
}

/// Names, and every other character on its own.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let pieces = text.split_inclusive(move |c| !is_name(c));
    let split = move |piece: &'_ str| piece.trim_end_matches(|c| !is_name(c)).len();
    pieces
        .flat_map(move |piece| <[&str; 2]>::from(piece.split_at(split(piece))))
        .filter(|token| !token.trim().is_empty())
}

fn estimate<'a>(
    body: impl Iterator<Item = &'a str>,
    parameters: &[&str],
    macros: &HashMap<&str, Growth>,
) -> Growth {
    /// An argument that is itself a macro may repeat whatever follows it.
    const UNKNOWN_COPIES: usize = 8;
    let (mut growth, mut factors, mut next_factor) = (Growth::default(), vec![1_usize], 1_usize);
    for token in body {
        let factor = factors[factors.len() - 1];
        let inner = macros.get(token).copied().unwrap_or(Growth {
            tokens: 1,
            copies: 0,
        });
        growth.tokens = growth
            .tokens
            .saturating_add(factor.saturating_mul(inner.tokens));
        let is_parameter = parameters.contains(&token);
        // A macro with no parameters can stand for one that has some.
        let copies = if is_parameter {
            factor
        } else {
            inner.copies * usize::from(parameters.is_empty())
        };
        growth.copies = growth.copies.saturating_add(copies);
        match token {
            "(" => factors.push(factor.saturating_mul(next_factor)),
            ")" if factors.len() > 1 => drop(factors.pop()),
            _ => {}
        }
        next_factor = if is_parameter {
            UNKNOWN_COPIES
        } else {
            inner.copies.max(1)
        };
    }
    growth
}

pub fn check_macros(source: &str) -> Result<()> {
    /// Macros may name each other in any order, this deep.
    const ROUNDS: usize = 32;
    let joined = source.replace("\\\r\n", "").replace("\\\n", "");
    let code = joined.split("/*").enumerate().map(|(i, part)| {
        if i == 0 {
            part
        } else {
            part.split_once("*/").map_or(part, |(_, after)| after)
        }
    });
    let code = code.collect::<Vec<_>>().join(" ");
    let rows: Vec<Vec<&str>> = code
        .split(['\n', '\r'])
        .map(|row| tokens(row.split("//").next().unwrap_or(row)).collect())
        .collect();

    let mut macros = HashMap::<&str, Growth>::default();
    for _ in 0..ROUNDS {
        let before = macros.clone();
        for row in &rows {
            let ["#", "define", name, rest @ ..] = &row[..] else {
                continue;
            };
            let list_end = rest
                .iter()
                .position(|&token| token == ")")
                .filter(|_| code.contains(&format!("{name}(")) && rest[0] == "(");
            let parameters: Vec<&str> = rest[..list_end.unwrap_or(0)]
                .iter()
                .copied()
                .filter(|&t| t != "(" && t != ",")
                .collect();
            let body = rest.iter().copied().skip(list_end.map_or(0, |end| end + 1));
            let growth = estimate(body.filter(|token| token != name), &parameters, &macros);
            let known = macros.entry(name).or_default();
            *known = Growth {
                tokens: known.tokens.max(growth.tokens),
                copies: known.copies.max(growth.copies),
            };
        }
        if macros == before {
            let total = estimate(rows.iter().flatten().copied(), &[], &macros).tokens;
            return limits::within(total, MOST_TOKENS, "limit-shader-size");
        }
    }
    Err(limits::exceeded(ROUNDS, "limit-nesting"))
}

/// Drivers inline every call and keep arrays in registers.
pub fn check_module(module: &naga::Module) -> Result<()> {
    fn calls(block: &Block, sizes: &[usize]) -> usize {
        let size = |statement: &Statement| match statement {
            Statement::Call { function, .. } => sizes.get(function.index()).copied().unwrap_or(0),
            Statement::Block(inner) => calls(inner, sizes),
            Statement::If { accept, reject, .. } => calls(accept, sizes) + calls(reject, sizes),
            Statement::Loop {
                body, continuing, ..
            } => calls(body, sizes) + calls(continuing, sizes),
            Statement::Switch { cases, .. } => {
                cases.iter().map(|case| calls(&case.body, sizes)).sum()
            }
            _ => 0,
        };
        block.iter().map(size).sum()
    }
    // In a valid module a function comes after those that it calls.
    let mut sizes = Vec::new();
    for (_, function) in module.functions.iter() {
        sizes.push(1 + function.expressions.len() + calls(&function.body, &sizes));
        limits::within(
            sizes[sizes.len() - 1],
            MOST_INLINED_EXPRESSIONS,
            "limit-shader-size",
        )?;
    }
    let bytes = |(_, kind): (_, &naga::Type)| kind.inner.size(module.to_ctx()) as usize;
    limits::within(
        module.types.iter().map(bytes).max().unwrap_or(0),
        LARGEST_TYPE_BYTES,
        "limit-shader-array",
    )
}
