//! A shader's source as a list of words, with its macros expanded and its names made safe.

use pp_rs::pp::Preprocessor;
use pp_rs::token::{Token, TokenValue};

use super::error::{Limit, ShaderError};

/// Starts every name that is ours, or that had to be changed.
pub const PREFIX: &str = "phiscope_";

/// Names that are free in ES 1.00 and reserved in 4.50, and names that the prelude stands in for.
const ALWAYS_RENAMED: &str = "main texture2D texture2DLod texture2DLodEXT gl_FragColor \
    gl_FragCoord sample filter buffer shared layout centroid smooth patch subroutine precise \
    coherent restrict readonly writeonly active common partition resource noperspective";
/// Functions that 4.50 has and ES 1.00 lacks, so that a shader may define its own.
const NEWER_FUNCTIONS: &str = "texture textureLod textureSize round roundEven trunc modf fma \
    sinh cosh tanh asinh acosh atanh inverse transpose determinant outerProduct isnan isinf \
    frexp ldexp noise1 noise2 noise3 noise4";
/// How the names of the built-in types start.
const TYPE_STEMS: &str = "float int bool void vec ivec mat sampler2D";

/// A name, a number or a punctuation mark.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    /// Its row in the source, from 1.
    pub row: usize,
}

impl Word {
    /// How many brackets are open after this word, if `depth` were open before it.
    pub fn depth_after(&self, depth: usize) -> usize {
        match self.text.as_str() {
            "(" | "{" | "[" => depth + 1,
            ")" | "}" | "]" => depth.saturating_sub(1),
            _ => depth,
        }
    }

    fn is_type(&self) -> bool {
        let mut stems = TYPE_STEMS.split_whitespace();
        stems.any(|stem| self.text.starts_with(stem))
    }
}

pub fn read(source: &str) -> Result<Vec<Word>, ShaderError> {
    let mut words = preprocess(source)?;
    let else_count = words.iter().filter(|word| word.text == "else").count();
    Limit::ElseBranches.check(else_count)?;
    rename(&mut words);
    Ok(words)
}

/// Splits `a = f(b, c), d;` into `a = f(b, c)` and `d`. It stops at the first semicolon.
pub fn declarators(words: &[Word]) -> Vec<&[Word]> {
    let mut declarators = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (position, word) in words.iter().enumerate() {
        depth = word.depth_after(depth);
        if word.text == ";" {
            declarators.push(&words[start..position]);
            start = words.len();
            break;
        }
        if word.text == "," && depth == 0 {
            declarators.push(&words[start..position]);
            start = position + 1;
        }
    }
    declarators.push(&words[start..]);
    declarators.retain(|declarator| !declarator.is_empty());
    declarators
}

fn preprocess(source: &str) -> Result<Vec<Word>, ShaderError> {
    let newlines: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
    let row_of = |offset: u32| newlines.partition_point(|&at| at < offset as usize) + 1;
    let mut preprocessor = Preprocessor::new(source);
    for name in ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"] {
        preprocessor
            .add_define(name, "1")
            .expect("a valid definition");
    }
    let mut words = Vec::new();
    for token in preprocessor {
        let token = token.map_err(|(error, location)| {
            ShaderError::Invalid(format!("{error:?}")).in_row(row_of(location.start))
        })?;
        let row = row_of(token.location.start);
        let Some(text) = spelling(token, source) else {
            continue;
        };
        words.push(Word { text, row });
        if ends_with(&words, ["gl_FragData", "[", "0", "]"]) {
            words.truncate(words.len() - 4);
            let text = "gl_FragColor".to_owned();
            words.push(Word { text, row });
        }
        Limit::ExpandedSize.check(words.len())?;
    }
    Ok(words)
}

/// Returns `None` for a token that makes no difference to us, such as a precision.
fn spelling(token: Token, source: &str) -> Option<String> {
    match token.value {
        TokenValue::Ident(name) => match name.as_str() {
            "lowp" | "mediump" | "highp" | "invariant" => None,
            _ => Some(name),
        },
        TokenValue::Integer(integer) => Some(integer.value.to_string()),
        TokenValue::Float(float) => Some(format!("{:?}", float.value.min(f32::MAX))),
        TokenValue::Punct(_) => {
            let bytes = token.location.start as usize..token.location.end as usize;
            Some(source.get(bytes).unwrap_or_default().to_owned())
        }
        TokenValue::Version(_) | TokenValue::Extension(_) | TokenValue::Pragma(_) => None,
    }
}

fn ends_with<const N: usize>(words: &[Word], ending: [&str; N]) -> bool {
    let Some(last) = words.last_chunk::<N>() else {
        return false;
    };
    last.iter().map(|word| word.text.as_str()).eq(ending)
}

fn rename(words: &mut [Word]) {
    let mut renamed: Vec<&str> = ALWAYS_RENAMED.split_whitespace().collect();
    for name in NEWER_FUNCTIONS.split_whitespace() {
        let mut pairs = words.windows(2);
        if pairs.any(|pair| pair[1].text == name && pair[0].is_type()) {
            renamed.push(name);
        }
    }
    for word in words {
        // A shader must not reach our own names, such as its budget of turns.
        if renamed.contains(&word.text.as_str()) || word.text.starts_with(PREFIX) {
            word.text.insert_str(0, PREFIX);
        }
    }
}
