//! A chart's GLSL ES 1.00 fragment shader, translated for wgpu.

mod growth;
mod out_arguments;
mod rewrite;

use naga::front::glsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Message, Result, limits, msg};

/// How many uniforms of its own a shader may have. Each takes one `vec4` of the effect's uniform block.
pub const MOST_PARAMETERS: usize = 63;

/// A uniform that `vars` can set.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub default: [f32; 4],
    /// It has a commented default on a type for which Phira takes none.
    pub is_refused_by_phira: bool,
}

#[derive(Debug)]
pub struct Translated {
    /// Its entry point is `main`, and its bindings are those of shaders/effects/common.wgsl.
    pub module: naga::Module,
    pub parameters: Vec<Parameter>,
}

/// An error gives the line in `source`.
pub fn translate(source: &str) -> Result<Translated> {
    /// naga parses by recursion.
    const STACK_BYTES: usize = 64 << 20;
    limits::within(source.len(), limits::SHADER_BYTES, "limit-bytes")?;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || translate_here(source));
        thread
            .map_err(Message::quoting)?
            .join()
            .unwrap_or_else(|_| Err(msg!("file-damaged")))
    })
}

fn translate_here(source: &str) -> Result<Translated> {
    growth::check_macros(source)?;
    let rewritten = rewrite::rewrite(source)?;
    let error_at = |span: Option<naga::Span>, detail: String| {
        let row = span
            .filter(naga::Span::is_defined)
            .and_then(|span| rewritten.source_row(span.location(&rewritten.text).line_number));
        let cause = Message::quoting(detail.replace(rewrite::PREFIX, ""));
        row.map_or(cause.clone(), |row| {
            msg!("error-in-row", row = row, cause = cause)
        })
    };
    let mut module = Frontend::default()
        .parse(&Options::from(naga::ShaderStage::Fragment), &rewritten.text)
        .map_err(|failure| {
            failure.errors.first().map_or_else(
                || msg!("file-damaged"),
                |error| error_at(Some(error.meta), error.kind.to_string()),
            )
        })?;
    out_arguments::pass_through_variables(&mut module);
    Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|failure| {
            let causes = std::iter::successors(
                Some(failure.as_inner() as &dyn std::error::Error),
                |error| error.source(),
            );
            error_at(
                failure.spans().last().map(|(span, _)| *span),
                causes.last().map(ToString::to_string).unwrap_or_default(),
            )
        })?;
    growth::check_module(&module)?;
    Ok(Translated {
        module,
        parameters: rewritten.parameters,
    })
}
