//! Rewrites GLSL ES 1.00 as the GLSL 4.50 that naga reads, token by token.

use pp_rs::pp::Preprocessor;
use pp_rs::token::{Token, TokenValue};

use super::{MOST_PARAMETERS, Parameter};
use crate::{Message, Result, limits, msg};

/// Starts every name that is ours, or that had to be changed.
pub const PREFIX: &str = "phiscope_";
const PRELUDE: &str = include_str!("../../../shaders/glsl/prelude.glsl");
const EPILOGUE: &str = include_str!("../../../shaders/glsl/epilogue.glsl");

/// Free names in ES 1.00 that 4.50 reserves, and names that the prelude stands in for.
const RENAMED: &str = "main texture2D texture2DLod texture2DLodEXT gl_FragColor gl_FragCoord sample filter buffer shared \
    layout centroid smooth patch subroutine precise coherent restrict readonly writeonly active common partition resource \
    noperspective";
/// Functions that 4.50 has and ES 1.00 lacks, so that a shader may have its own.
const NEWER_FUNCTIONS: &str = "texture textureLod textureSize round roundEven trunc modf fma sinh cosh tanh asinh acosh \
    atanh inverse transpose determinant outerProduct isnan isinf frexp ldexp noise1 noise2 noise3 noise4";

/// Compilers recurse over these, on whatever thread builds the pipeline.
const DEEPEST_NESTING: usize = 48;
const LONGEST_STATEMENT: usize = 1500;
const MOST_ELSES: usize = 200;

pub struct Rewritten {
    /// After the prelude, one token to a row.
    pub text: String,
    pub parameters: Vec<Parameter>,
    /// For each of those rows, the row of the source that it came from.
    source_rows: Vec<usize>,
    /// Statements, with their rows, that give the globals their values. naga takes only constants as initialisers.
    assignments: Vec<(String, usize)>,
}

impl Rewritten {
    pub fn source_row(&self, row: u32) -> Option<usize> {
        self.source_rows
            .get((row as usize).checked_sub(PRELUDE.lines().count() + 1)?)
            .copied()
    }

    fn write(&mut self, text: &str, row: usize) {
        self.text.extend([text, "\n"]);
        self.source_rows.push(row);
    }
}

struct Word {
    text: String,
    row: usize,
}

fn in_row(row: usize, cause: Message) -> Message {
    msg!("error-in-row", row = row, cause = cause)
}

fn preprocess(source: &str) -> Result<Vec<Word>> {
    let row_starts: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
    let row_of = |offset: u32| row_starts.partition_point(|&newline| newline < offset as usize) + 1;
    let mut preprocessor = Preprocessor::new(source);
    for name in ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"] {
        preprocessor
            .add_define(name, "1")
            .expect("a valid definition");
    }
    let mut words = Vec::new();
    for token in preprocessor {
        let Token { value, location } = token.map_err(|(error, at)| {
            in_row(row_of(at.start), Message::quoting(format!("{error:?}")))
        })?;
        let text = match value {
            TokenValue::Ident(name) => name,
            TokenValue::Integer(integer) => integer.value.to_string(),
            TokenValue::Float(float) => format!("{:?}", float.value.min(f32::MAX)),
            TokenValue::Punct(_) => source
                .get(location.start as usize..location.end as usize)
                .unwrap_or_default()
                .to_owned(),
            TokenValue::Version(_) | TokenValue::Extension(_) | TokenValue::Pragma(_) => continue,
        };
        if !matches!(&*text, "lowp" | "mediump" | "highp" | "invariant") {
            words.push(Word {
                text,
                row: row_of(location.start),
            });
        }
        if words.last_chunk::<4>().is_some_and(|last| {
            last.each_ref().map(|word| &*word.text) == ["gl_FragData", "[", "0", "]"]
        }) {
            words.splice(
                words.len() - 4..,
                [Word {
                    text: "gl_FragColor".to_owned(),
                    row: row_of(location.start),
                }],
            );
        }
        limits::within(words.len(), super::growth::MOST_TOKENS, "limit-shader-size")?;
    }
    Ok(words)
}

pub fn rewrite(source: &str) -> Result<Rewritten> {
    let mut words = preprocess(source)?;
    limits::within(
        words.iter().filter(|word| word.text == "else").count(),
        MOST_ELSES,
        "limit-shader-branches",
    )?;
    rename(&mut words);
    let mut out = Rewritten {
        text: PRELUDE.to_owned(),
        parameters: Vec::new(),
        source_rows: Vec::new(),
        assignments: Vec::new(),
    };
    let mut loops = LoopGuard::default();
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        let length = rest
            .iter()
            .position(|word| matches!(&*word.text, ";" | "{" | "}"))
            .map_or(rest.len(), |end| end + 1);
        let statement;
        (statement, rest) = rest.split_at(length);
        limits::within(length, LONGEST_STATEMENT, "limit-shader-statement")
            .map_err(|cause| in_row(first.row, cause))?;
        match &*first.text {
            "precision" => {}
            "uniform" | "varying" => declare_inputs(statement, source, &mut out)
                .map_err(|cause| in_row(first.row, cause))?,
            other
                if loops.depth == 0
                    && other != "const"
                    && statement.iter().any(|word| word.text == "=") =>
            {
                declare_globals(statement, &mut out)
            }
            _ => statement
                .iter()
                .try_for_each(|word| loops.write(word, &mut out))?,
        }
    }
    if !words
        .iter()
        .any(|word| word.text.strip_prefix(PREFIX) == Some("main"))
    {
        return Err(msg!("shader-no-main"));
    }
    out.write(&format!("void {PREFIX}assign_globals() {{"), 1);
    std::mem::take(&mut out.assignments)
        .into_iter()
        .for_each(|(text, row)| out.write(&text, row));
    out.text.extend(["}\n", EPILOGUE]);
    Ok(out)
}

fn rename(words: &mut [Word]) {
    let is_type = |word: &Word| {
        [
            "float",
            "int",
            "bool",
            "void",
            "vec",
            "ivec",
            "mat",
            "sampler2D",
        ]
        .iter()
        .any(|name| word.text.starts_with(name))
    };
    let is_declared = |name: &&str| {
        words
            .windows(2)
            .any(|pair| pair[1].text == *name && is_type(&pair[0]))
    };
    let renamed: Vec<&str> = RENAMED
        .split_whitespace()
        .chain(NEWER_FUNCTIONS.split_whitespace().filter(is_declared))
        .collect();
    for word in words {
        if renamed.contains(&&*word.text) {
            word.text.insert_str(0, PREFIX);
        }
    }
}

/// Turns `uniform float a, b;` into globals that are read from the uniform block.
fn declare_inputs(statement: &[Word], source: &str, out: &mut Rewritten) -> Result<()> {
    let [qualifier, kind, names @ .., end] = statement else {
        return Err(msg!("file-damaged"));
    };
    let kind = &*kind.text;
    for Word { text: name, row } in names.iter().filter(|word| word.text != ",") {
        let value = match (&*qualifier.text, kind, &**name) {
            ("varying", "vec2", "uv") => format!("{PREFIX}uv"),
            ("uniform", "sampler2D", "screenTexture") => "0".to_owned(),
            ("uniform", "vec2", "screenSize") => format!("{PREFIX}frame.xy"),
            ("uniform", "float", "time") => format!("{PREFIX}frame.z"),
            ("uniform", _, "Model" | "Projection" | "UVScale") => "1.0".to_owned(),
            (
                "uniform",
                "float" | "int" | "bool" | "vec2" | "vec3" | "vec4" | "ivec2" | "ivec3" | "ivec4",
                _,
            ) if name != "[" => {
                limits::within(out.parameters.len() + 1, MOST_PARAMETERS, "limit-uniforms")?;
                let default =
                    commented_default(source.split('\n').nth(end.row - 1).unwrap_or_default());
                let is_refused_by_phira =
                    default.is_some() && !matches!(kind, "float" | "vec2" | "vec4");
                out.parameters.push(Parameter {
                    name: name.trim_start_matches(PREFIX).to_owned(),
                    default: default.unwrap_or_default(),
                    is_refused_by_phira,
                });
                let parts = match kind.chars().last() {
                    Some(count @ '2'..='4') => &"xyzw"[..count as usize - '0' as usize],
                    _ => "x",
                };
                format!("{PREFIX}values[{}].{parts}", out.parameters.len() - 1)
            }
            _ => {
                return Err(msg!(
                    "shader-unsupported-input",
                    declaration = format!("{} {kind} {name}", qualifier.text)
                ));
            }
        };
        let kind = translated_type(kind);
        out.write(&format!("{kind} {name};"), *row);
        out.assignments
            .push((format!("{name} = {kind}({value});"), *row));
    }
    Ok(())
}

/// Parts `vec2 a = f(b), c;` into the declarations and the assignments.
fn declare_globals(statement: &[Word], out: &mut Rewritten) {
    let (kind, mut depth) = (&statement[0], 0_i32);
    let ends_declarator = |word: &Word| {
        depth += i32::from(word.text == "(") - i32::from(word.text == ")");
        depth == 0 && matches!(&*word.text, "," | ";")
    };
    for declarator in statement[1..]
        .split(ends_declarator)
        .filter(|words| !words.is_empty())
    {
        let text = declarator
            .iter()
            .map(|word| &*word.text)
            .collect::<Vec<_>>()
            .join(" ");
        let declared = text.split(" = ").next().unwrap_or_default();
        out.write(&format!("{} {declared};", kind.text), kind.row);
        out.assignments
            .extend((declared != text).then(|| (format!("{text};"), kind.row)));
    }
}

/// There is one texture, so a sampler needs to carry nothing.
fn translated_type(word: &str) -> &str {
    if word == "sampler2D" { "int" } else { word }
}

/// The numbers in a comment such as `// %0.5, 1%`.
fn commented_default(row: &str) -> Option<[f32; 4]> {
    let between_marks = row
        .split_once("//")
        .and_then(|(_, comment)| comment.split('%').nth(1))?;
    let mut numbers = between_marks
        .split(',')
        .map(|number| number.trim().parse().unwrap_or(0.0));
    Some(std::array::from_fn(|_| numbers.next().unwrap_or(0.0)))
}

/// Puts a call of the prelude's `fuel` into the condition of every loop, so that none can hang the GPU.
#[derive(Default)]
struct LoopGuard {
    depth: usize,
    /// Inside a loop's header: the depth of its parenthesis, and the semicolons to go before its condition ends.
    header: Option<(usize, Option<u8>)>,
    previous: String,
}

impl LoopGuard {
    fn write(&mut self, word: &Word, out: &mut Rewritten) -> Result<()> {
        let previous = std::mem::replace(&mut self.previous, word.text.clone());
        let ends_condition = match (&*word.text, self.header) {
            (";", Some((depth, Some(1)))) | (")", Some((depth, None))) => depth == self.depth,
            _ => false,
        };
        if ends_condition {
            out.write(if previous == ";" { "true)" } else { ")" }, word.row);
            self.header = None;
        }
        out.write(translated_type(&word.text), word.row);
        match &*word.text {
            "(" | "{" | "[" => self.depth += 1,
            ")" | "}" | "]" => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let (header, starts_condition) = match (&*previous, &*word.text, self.header) {
            ("for", "(", _) => (Some((self.depth, Some(2))), false),
            ("while", "(", _) => (Some((self.depth, None)), true),
            (_, ";", Some((depth, Some(2)))) => (Some((depth, Some(1))), true),
            _ => (self.header, false),
        };
        self.header = header;
        if starts_condition {
            out.write(&format!("{PREFIX}fuel() && ("), word.row);
        }
        limits::within(self.depth, DEEPEST_NESTING, "limit-nesting")
            .map_err(|cause| in_row(word.row, cause))
    }
}
