//! Refuses a small shader that would grow huge when its macros are expanded or its functions are
//! inlined.

use foldhash::HashMap;
use naga::{Block, Statement};

use super::error::{Limit, ShaderError};
use super::ir::inner_blocks;

/// An upper estimate of what a macro expands to.
#[derive(Clone, Copy, Default, PartialEq)]
struct Growth {
    tokens: usize,
    /// How often it repeats its arguments.
    copies: usize,
}

impl Growth {
    const PLAIN_TOKEN: Self = Self {
        tokens: 1,
        copies: 0,
    };
}

struct Definition<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    body: Vec<&'a str>,
}

pub fn check_macros(source: &str) -> Result<(), ShaderError> {
    let code = without_block_comments(&source.replace("\\\r\n", "").replace("\\\n", ""));
    let mut all_tokens = Vec::new();
    let mut definitions = Vec::new();
    for row in code.split(['\n', '\r']) {
        let row = tokens(row.split("//").next().unwrap_or(row));
        definitions.extend(definition(&row, &code));
        all_tokens.extend(row);
    }

    // Macros may refer to each other in any order, so the estimates are repeated until they settle.
    let mut macros = HashMap::<&str, Growth>::default();
    for _ in 0..Limit::MacroNesting.max() {
        let before = macros.clone();
        for definition in &definitions {
            let growth = estimate(&definition.body, &definition.parameters, &macros);
            let known = macros.entry(definition.name).or_default();
            known.tokens = known.tokens.max(growth.tokens);
            known.copies = known.copies.max(growth.copies);
        }
        if macros == before {
            return Limit::ExpandedSize.check(estimate(&all_tokens, &[], &macros).tokens);
        }
    }
    Err(ShaderError::OverLimit(Limit::MacroNesting))
}

fn without_block_comments(source: &str) -> String {
    let mut parts = source.split("/*");
    let mut code = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        code.push(' ');
        match part.split_once("*/") {
            Some((_, after)) => code.push_str(after),
            None => code.push_str(part),
        }
    }
    code
}

/// Each name or number is a token, and so is every other character but a blank.
fn tokens(row: &str) -> Vec<&str> {
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let mut tokens = Vec::new();
    for piece in row.split_inclusive(is_separator) {
        let name = piece.trim_end_matches(is_separator);
        tokens.push(name);
        tokens.push(&piece[name.len()..]);
    }
    tokens.retain(|token| !token.trim().is_empty());
    tokens
}

/// The macro that `row` of `code` defines, if any.
fn definition<'a>(row: &[&'a str], code: &str) -> Option<Definition<'a>> {
    let ["#", "define", name, rest @ ..] = row else {
        return None;
    };
    let mut parameters = Vec::new();
    let mut body = rest.to_vec();
    // A parenthesis starts a list of parameters only if it touches the name.
    if rest.first() == Some(&"(")
        && let Some(list_end) = rest.iter().position(|token| *token == ")")
        && code.contains(&format!("{name}("))
    {
        parameters = rest[..list_end].to_vec();
        body = rest[list_end + 1..].to_vec();
    }
    parameters.retain(|token| !matches!(*token, "(" | ","));
    // A macro is not expanded inside itself.
    body.retain(|token| token != name);
    Some(Definition {
        name,
        parameters,
        body,
    })
}

fn estimate(body: &[&str], parameters: &[&str], macros: &HashMap<&str, Growth>) -> Growth {
    /// An argument that is itself a macro may repeat whatever follows it.
    const UNKNOWN_COPIES: usize = 8;
    let mut growth = Growth::default();
    // For each open parenthesis, how often its content is repeated.
    let mut factors: Vec<usize> = Vec::new();
    let mut next_factor = 1;
    for token in body {
        let factor = factors.last().copied().unwrap_or(1);
        let inner = macros.get(token).copied().unwrap_or(Growth::PLAIN_TOKEN);
        let added_tokens = factor.saturating_mul(inner.tokens);
        growth.tokens = growth.tokens.saturating_add(added_tokens);

        let is_parameter = parameters.contains(token);
        if is_parameter {
            growth.copies = growth.copies.saturating_add(factor);
        } else if parameters.is_empty() {
            // A macro with no parameters can stand for one that has some.
            growth.copies = growth.copies.saturating_add(inner.copies);
        }

        if *token == "(" {
            factors.push(factor.saturating_mul(next_factor));
        } else if *token == ")" {
            factors.pop();
        }
        next_factor = if is_parameter {
            UNKNOWN_COPIES
        } else {
            inner.copies.max(1)
        };
    }
    growth
}

/// Drivers inline every call and keep arrays in registers, so both must stay small.
pub fn check_module(module: &naga::Module) -> Result<(), ShaderError> {
    // In a valid module a function comes after those that it calls.
    let mut function_sizes = Vec::new();
    for (_, function) in module.functions.iter() {
        let size = 1 + function.expressions.len() + inlined_size(&function.body, &function_sizes);
        Limit::ExpandedSize.check(size)?;
        function_sizes.push(size);
    }
    for (_, data_type) in module.types.iter() {
        Limit::ArrayBytes.check(data_type.inner.size(module.to_ctx()) as usize)?;
    }
    Ok(())
}

/// How many expressions the calls in `block` bring in.
fn inlined_size(block: &Block, function_sizes: &[usize]) -> usize {
    let mut size = 0;
    for statement in block {
        if let Statement::Call { function, .. } = statement {
            size += function_sizes.get(function.index()).copied().unwrap_or(0);
        }
        for inner in inner_blocks(statement) {
            size += inlined_size(inner, function_sizes);
        }
    }
    size
}
