//! Cuts a trajectory's expression into numbers, names and signs.

use crate::{Message, msg};

const MAX_CHARS: usize = 4096;
const MAX_TOKENS: usize = 512;

/// A sign of two characters comes before the one that it starts with.
const SIGNS: [&str; 21] = [
    "**", "||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "^", "!", "?",
    ":", "(", ")", ",",
];
/// What a Chinese keyboard or another tool writes, and what it means.
const SPELLINGS: [(&str, &str); 6] = [
    ("$t$", "t"),
    ("θ", "theta"),
    ("π", "pi"),
    ("，", ","),
    ("（", "("),
    ("）", ")"),
];

/// Each is a sign, or starts with a digit or a point if it is a number, or else is a name.
pub fn tokens(source: &str) -> Result<Vec<String>, Message> {
    let too_long = || {
        msg!(
            "expression-too-long",
            chars = MAX_CHARS,
            tokens = MAX_TOKENS
        )
    };
    if source.chars().count() > MAX_CHARS {
        return Err(too_long());
    }
    let mut text = source.to_owned();
    for (written, meant) in SPELLINGS {
        text = text.replace(written, meant);
    }
    let mut tokens = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_ascii_digit() || first == '.' {
            number_length(rest)
        } else if is_in_name(first) {
            rest.find(|next| !is_in_name(next)).unwrap_or(rest.len())
        } else if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            sign.len()
        } else {
            return Err(msg!("expression-unexpected", text = first.to_string()));
        };
        tokens.push(rest[..length].to_owned());
        rest = rest[length..].trim_start();
    }
    if tokens.len() > MAX_TOKENS {
        return Err(too_long());
    }
    Ok(tokens)
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The bytes of the digits and points that `text` starts with, and of an exponent after them.
fn number_length(text: &str) -> usize {
    let is_digit = |character: char| character.is_ascii_digit();
    let rest = text.trim_start_matches(|character| is_digit(character) || character == '.');
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits.starts_with(is_digit) {
            return text.len() - digits.trim_start_matches(is_digit).len();
        }
    }
    text.len() - rest.len()
}
