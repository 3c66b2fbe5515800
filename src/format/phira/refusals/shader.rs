//! What Phira refuses in a shader's file before it compiles it.

use crate::{Message, msg};

/// A uniform with a default, such as `uniform float power; // %0.5%`.
struct Declaration<'a> {
    type_name: &'a str,
    name: &'a str,
    default: &'a str,
}

pub fn of_shader(bytes: &[u8]) -> Vec<Message> {
    const KEYWORD: &str = "uniform";
    let Ok(source) = std::str::from_utf8(bytes) else {
        return vec![msg!("phira-not-utf8")];
    };
    let mut messages = Vec::new();
    // Phira searches the bare text, so a declaration counts even inside a comment.
    for (position, _) in source.match_indices(KEYWORD) {
        if let Some(declaration) = Declaration::read(&source[position + KEYWORD.len()..]) {
            messages.extend(declaration.fault());
        }
    }
    messages
}

/// The text after its leading whitespace, of which there must be some.
fn after_whitespace(text: &str) -> Option<&str> {
    Some(text.strip_prefix(char::is_whitespace)?.trim_start())
}

fn leading_word(text: &str) -> Option<&str> {
    let is_word_character = |character: char| character.is_alphanumeric() || character == '_';
    let word = text.split(|character| !is_word_character(character)).next();
    word.filter(|word| !word.is_empty())
}

impl<'a> Declaration<'a> {
    /// `text` is what follows the word `uniform`.
    fn read(text: &'a str) -> Option<Self> {
        let rest = after_whitespace(text)?;
        let type_name = leading_word(rest)?;
        let rest = after_whitespace(&rest[type_name.len()..])?;
        let name = leading_word(rest)?;
        let rest = after_whitespace(rest[name.len()..].strip_prefix(';')?)?;
        let rest = after_whitespace(rest.strip_prefix("//")?)?;
        let (default, _) = rest.strip_prefix('%')?.split_once('%')?;
        if default.is_empty() {
            return None;
        }
        Some(Self {
            type_name,
            name,
            default,
        })
    }

    fn fault(&self) -> Option<Message> {
        let is_number = |text: &str| text.parse::<f32>().is_ok();
        let has_numbers = |count: usize| {
            let mut parts = self.default.split(',');
            parts.clone().count() == count && parts.all(|part| is_number(part.trim()))
        };
        let is_valid = match self.type_name {
            // Phira does not trim a lone number.
            "float" => is_number(self.default),
            "vec2" => has_numbers(2),
            "vec4" => has_numbers(4),
            _ => return Some(msg!("phira-uniform-default", name = self.name)),
        };
        if is_valid {
            return None;
        }
        Some(msg!(
            "phira-uniform-bad-default",
            name = self.name,
            default = self.default
        ))
    }
}
