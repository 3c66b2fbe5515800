//! Leaves a shader's constant arithmetic to the driver.
//!
//! naga works out constant expressions by the rules of WGSL, which refuse an infinity, a NaN and an
//! integer divided by zero, even in dead code. GL ES takes them all. So such a shader is compiled
//! again with nothing left for naga to work out: each literal goes through a function of the
//! prelude, and each global constant becomes a variable. Only the size of an array must stay
//! constant, so it uses copies of the constants that it needs.

use foldhash::HashSet;
use naga::proc::ConstantEvaluatorError;
use naga::valid::{ExpressionError, LiteralError};

use super::error::ShaderError;
use super::words::{PREFIX, Word, declarators};

/// The prelude's function that returns its argument.
const DEFERRED: &str = "phiscope_deferred";

/// Whether naga refused the value of a constant expression. It gives only the words of that error.
pub fn is_about_a_value(error: &ShaderError) -> bool {
    let ShaderError::Invalid(words) = error.root_cause() else {
        return false;
    };
    // With no operation named, the sentences have only the part that never changes.
    let refusals = [
        LiteralError::Infinity.to_string(),
        LiteralError::NaN.to_string(),
        ExpressionError::DivideByZero.to_string(),
        ConstantEvaluatorError::DivisionByZero.to_string(),
        ConstantEvaluatorError::RemainderByZero.to_string(),
        ConstantEvaluatorError::InvalidClamp.to_string(),
        ConstantEvaluatorError::InvalidMathArgValue(String::new()).to_string(),
        ConstantEvaluatorError::Overflow(String::new()).to_string(),
        ConstantEvaluatorError::NotImplemented(String::new()).to_string(),
    ];
    refusals.iter().any(|refusal| words.contains(refusal))
}

/// A declaration such as `const int A = 1, B = 2;`, outside any function.
struct Declaration<'a> {
    /// Where its `const` is among the shader's words.
    position: usize,
    type_name: &'a Word,
    declarators: Vec<&'a [Word]>,
}

/// The same shader, with no constant expression outside the sizes of its arrays.
pub fn defer(words: &[Word]) -> Vec<Word> {
    let is_in_size = mark_array_sizes(words);
    let declarations = global_constants(words);
    let copied = constants_in_sizes(words, &is_in_size, &declarations);
    let in_copy = |word: &Word| {
        let mut word = word.clone();
        if copied.contains(word.text.as_str()) {
            word.text = format!("{PREFIX}const_{}", word.text);
        }
        word
    };

    let mut output = Vec::new();
    let mut declarations = declarations.iter().peekable();
    for (position, word) in words.iter().enumerate() {
        let row = word.row;
        if let Some(declaration) = declarations.next_if(|next| next.position == position) {
            // Only the copies keep the `const`.
            for declarator in &declaration.declarators {
                if copied.contains(declarator[0].text.as_str()) {
                    output.push(word.clone());
                    output.push(declaration.type_name.clone());
                    output.extend(declarator.iter().map(in_copy));
                    let text = ";".to_owned();
                    output.push(Word { text, row });
                }
            }
        } else if is_in_size[position] {
            output.push(in_copy(word));
        } else if is_literal(word) && !is_whole_right_side(words, position) {
            let text = format!("{DEFERRED}({})", word.text);
            output.push(Word { text, row });
        } else {
            output.push(word.clone());
        }
    }
    output
}

fn global_constants(words: &[Word]) -> Vec<Declaration<'_>> {
    let mut declarations = Vec::new();
    let mut depth = 0;
    let mut position = 0;
    for statement in words.split_inclusive(|word| matches!(word.text.as_str(), ";" | "}")) {
        if let [first, type_name, rest @ ..] = statement
            && first.text == "const"
            && depth == 0
        {
            declarations.push(Declaration {
                position,
                type_name,
                declarators: declarators(rest),
            });
        }
        for word in statement {
            depth = word.depth_after(depth);
        }
        position += statement.len();
    }
    declarations
}

/// The names of the global constants that the sizes of arrays depend on.
fn constants_in_sizes<'a>(
    words: &'a [Word],
    is_in_size: &[bool],
    declarations: &[Declaration<'a>],
) -> HashSet<&'a str> {
    let mut mentioned = HashSet::default();
    for (word, is_in_size) in words.iter().zip(is_in_size) {
        if *is_in_size {
            mentioned.insert(word.text.as_str());
        }
    }
    // A constant can only depend on earlier ones, so one pass backwards finds them all.
    let mut needed = HashSet::default();
    let declarators = declarations.iter().flat_map(|each| &each.declarators);
    for declarator in declarators.rev() {
        let name = declarator[0].text.as_str();
        if mentioned.contains(name) {
            needed.insert(name);
            mentioned.extend(declarator.iter().map(|word| word.text.as_str()));
        }
    }
    needed
}

/// For each word, whether it is in the brackets of a declaration such as `float a[2], b[N];`.
fn mark_array_sizes(words: &[Word]) -> Vec<bool> {
    let mut marks = vec![false; words.len()];
    let mut depth = 0;
    // These are the depths of the declaration and of the size that the word is in.
    let mut declaration_depth = None;
    let mut size_depth = None;
    for (position, word) in words.iter().enumerate() {
        if let [.., before_name, name] = &words[..position]
            && is_name(name)
        {
            // Two names in a row are a type and what it declares.
            let follows_type = is_name(before_name);
            if follows_type {
                declaration_depth = Some(depth);
            }
            let follows_comma = before_name.text == "," && declaration_depth == Some(depth);
            if word.text == "[" && (follows_type || follows_comma) {
                size_depth = Some(depth);
            }
        }
        marks[position] = size_depth.is_some();
        depth = word.depth_after(depth);
        if size_depth == Some(depth) {
            size_depth = None;
        }
        if matches!(word.text.as_str(), ";" | "{") {
            declaration_depth = None;
        }
    }
    marks
}

/// Whether it can be the name of a type or of a variable.
fn is_name(word: &Word) -> bool {
    let starts_statement = matches!(word.text.as_str(), "return" | "else" | "do");
    let can_start_name = |first: char| first.is_alphabetic() || first == '_';
    word.text.starts_with(can_start_name) && !starts_statement
}

fn is_literal(word: &Word) -> bool {
    let is_number = word.text.starts_with(|first: char| first.is_ascii_digit());
    is_number || word.text == "true" || word.text == "false"
}

/// Whether the word is like the numbers in `for (int i = 0; i < 9; i += 3)`. No arithmetic is done
/// on such a literal, and leaving it alone keeps the loop countable.
fn is_whole_right_side(words: &[Word], position: usize) -> bool {
    let (Some(before), Some(after)) = (words[..position].last(), words.get(position + 1)) else {
        return false;
    };
    let operators = ["=", "+=", "-=", "<", "<=", ">", ">="];
    operators.contains(&before.text.as_str()) && matches!(after.text.as_str(), ";" | ")")
}
