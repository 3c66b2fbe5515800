//! Rewrites GLSL ES 1.00 as the GLSL 4.50 that naga reads, word by word.

use super::error::{Limit, ShaderError};
use super::words::{PREFIX, Word, declarators};
use crate::chart::ValueKind;

const PRELUDE: &str = include_str!("../../../shaders/glsl/prelude.glsl");
const EPILOGUE: &str = include_str!("../../../shaders/glsl/epilogue.glsl");

/// A uniform that `vars` can set.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: ValueKind,
    pub default: [f32; 4],
}

pub struct Rewritten {
    pub text: String,
    pub parameters: Vec<Parameter>,
    /// For each row of `text` after the prelude, the row of the source that it came from.
    source_rows: Vec<usize>,
}

impl Rewritten {
    /// The row of the source that `span` of the text came from, unless that part is ours.
    pub fn source_row(&self, span: naga::Span) -> Option<usize> {
        if !span.is_defined() {
            return None;
        }
        let row = span.location(&self.text).line_number as usize;
        let index = row.checked_sub(PRELUDE.lines().count() + 1)?;
        self.source_rows.get(index).copied()
    }

    fn write(&mut self, text: &str, source_row: usize) {
        self.text.push_str(text);
        self.text.push('\n');
        self.source_rows.push(source_row);
    }
}

/// `source` is where `words` came from. Its comments have the defaults of the uniforms.
pub fn rewrite(words: &[Word], source: &str) -> Result<Rewritten, ShaderError> {
    let mut writer = Writer {
        source,
        output: Rewritten {
            text: PRELUDE.replace("MAX_LOOP_TURNS", &Limit::LoopTurns.max().to_string()),
            parameters: Vec::new(),
            source_rows: Vec::new(),
        },
        assignments: Vec::new(),
        depth: 0,
    };
    for statement in words.split_inclusive(|word| matches!(word.text.as_str(), ";" | "{" | "}")) {
        writer.write_statement(statement)?;
    }
    let main = format!("{PREFIX}main");
    if !words.iter().any(|word| word.text == main) {
        return Err(ShaderError::NoMain);
    }
    Ok(writer.finish())
}

/// A statement that gives a global its value.
struct Assignment {
    text: String,
    row: usize,
}

struct Writer<'a> {
    source: &'a str,
    output: Rewritten,
    /// These run before `main`, because naga takes only a constant as a global's initialiser.
    assignments: Vec<Assignment>,
    /// How many brackets are open.
    depth: usize,
}

impl Writer<'_> {
    fn write_statement(&mut self, statement: &[Word]) -> Result<(), ShaderError> {
        let first = &statement[0];
        Limit::StatementTokens
            .check(statement.len())
            .map_err(|error| error.in_row(first.row))?;
        let assigns_global = self.depth == 0 && statement.iter().any(|word| word.text == "=");
        match first.text.as_str() {
            "precision" => {}
            "uniform" | "varying" => self
                .declare_inputs(statement)
                .map_err(|error| error.in_row(first.row))?,
            other if assigns_global && other != "const" => self.declare_globals(statement),
            _ => self.copy(statement)?,
        }
        Ok(())
    }

    fn copy(&mut self, statement: &[Word]) -> Result<(), ShaderError> {
        for word in statement {
            self.depth = word.depth_after(self.depth);
            self.output.write(translated_type(&word.text), word.row);
            Limit::Nesting
                .check(self.depth)
                .map_err(|error| error.in_row(word.row))?;
        }
        Ok(())
    }

    /// Turns `uniform float a, b;` into globals that are read from the uniform block.
    fn declare_inputs(&mut self, statement: &[Word]) -> Result<(), ShaderError> {
        let [qualifier, type_name, names @ .., end] = statement else {
            return Err(ShaderError::Malformed);
        };
        let qualifier = qualifier.text.as_str();
        let type_name = type_name.text.as_str();
        for Word { text: name, row } in names.iter().filter(|word| word.text != ",") {
            let value = if let Some(value) = provided_value(qualifier, type_name, name) {
                value
            } else if qualifier == "varying" {
                let declaration = spelled_out(statement);
                return Err(ShaderError::UnknownVarying { declaration });
            } else if let Some(components) = components_of(type_name)
                && name != "["
            {
                let slot = self.add_parameter(name, type_name, components, end.row)?;
                format!("{PREFIX}values[{slot}].{}", &"xyzw"[..components])
            } else {
                let declaration = spelled_out(statement);
                return Err(ShaderError::UnsupportedUniform { declaration });
            };
            let type_name = translated_type(type_name);
            self.output.write(&format!("{type_name} {name};"), *row);
            self.assignments.push(Assignment {
                text: format!("{name} = {type_name}({value});"),
                row: *row,
            });
        }
        Ok(())
    }

    /// Returns the parameter's place in the uniform block.
    fn add_parameter(
        &mut self,
        name: &str,
        type_name: &str,
        components: usize,
        comment_row: usize,
    ) -> Result<usize, ShaderError> {
        let slot = self.output.parameters.len();
        Limit::Uniforms.check(slot + 1)?;
        let source_row = self.source.split('\n').nth(comment_row - 1);
        let default = source_row.and_then(commented_default);
        let kind = match type_name {
            "vec4" => ValueKind::Color,
            _ => ValueKind::Numbers(components),
        };
        self.output.parameters.push(Parameter {
            name: name.trim_start_matches(PREFIX).to_owned(),
            kind,
            default: default.unwrap_or_default(),
        });
        Ok(slot)
    }

    /// Splits `vec2 a = f(b), c;` into the declarations and the assignments.
    fn declare_globals(&mut self, statement: &[Word]) {
        let type_name = &statement[0].text;
        let row = statement[0].row;
        for declarator in declarators(&statement[1..]) {
            let parts: Vec<&str> = declarator.iter().map(|word| word.text.as_str()).collect();
            let text = parts.join(" ");
            let Some((declared, _)) = text.split_once(" = ") else {
                self.output.write(&format!("{type_name} {text};"), row);
                continue;
            };
            self.output.write(&format!("{type_name} {declared};"), row);
            let text = format!("{text};");
            self.assignments.push(Assignment { text, row });
        }
    }

    fn finish(self) -> Rewritten {
        let mut output = self.output;
        output.write(&format!("void {PREFIX}assign_globals() {{"), 1);
        for assignment in self.assignments {
            output.write(&assignment.text, assignment.row);
        }
        output.text.push_str("}\n");
        output.text.push_str(EPILOGUE);
        output
    }
}

/// The expression for an input that every shader is given.
fn provided_value(qualifier: &str, type_name: &str, name: &str) -> Option<String> {
    match (qualifier, type_name, name) {
        ("varying", "vec2", "uv") => Some(format!("{PREFIX}uv")),
        ("uniform", "sampler2D", "screenTexture") => Some("0".to_owned()),
        ("uniform", "vec2", "screenSize") => Some(format!("{PREFIX}screen_size")),
        ("uniform", "float", "time") => Some(format!("{PREFIX}time")),
        ("uniform", _, "Model" | "Projection" | "UVScale") => Some("1.0".to_owned()),
        _ => None,
    }
}

/// A statement as its author might write it, without the semicolon.
fn spelled_out(statement: &[Word]) -> String {
    let mut text = String::new();
    for word in statement.iter().filter(|word| word.text != ";") {
        if !text.ends_with('[') && !matches!(word.text.as_str(), "[" | "]" | ",") {
            text.push(' ');
        }
        text.push_str(word.text.trim_start_matches(PREFIX));
    }
    text.trim_start().to_owned()
}

/// How many numbers a scalar or a vector has.
fn components_of(type_name: &str) -> Option<usize> {
    match type_name {
        "float" | "int" | "bool" => Some(1),
        "vec2" | "ivec2" => Some(2),
        "vec3" | "ivec3" => Some(3),
        "vec4" | "ivec4" => Some(4),
        _ => None,
    }
}

/// There is only one texture, so a sampler needs to carry nothing.
fn translated_type(word: &str) -> &str {
    if word == "sampler2D" { "int" } else { word }
}

/// The numbers in a comment such as `// %0.5, 1%`.
fn commented_default(row: &str) -> Option<[f32; 4]> {
    let (_, comment) = row.split_once("//")?;
    let numbers = comment.split('%').nth(1)?;
    let mut default = [0.0; 4];
    for (component, number) in default.iter_mut().zip(numbers.split(',')) {
        *component = number.trim().parse().unwrap_or(0.0);
    }
    Some(default)
}
