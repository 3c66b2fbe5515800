//! The steps from a shader's source to a module that is safe to run.

use std::error::Error;

use naga::front::glsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::error::{Limit, ShaderError};
use super::loops::{self, LoopLength};
use super::rewrite::{self, Parameter, Rewritten};
use super::words::{self, Word};
use super::{constants, growth, out_arguments};
use crate::threads::contain_panic;

#[derive(Debug)]
pub struct Translated {
    /// Its entry point is `main`, and its bindings are those of shaders/effects/common.wgsl.
    pub module: naga::Module,
    pub parameters: Vec<Parameter>,
    pub loop_length: LoopLength,
}

pub fn translate(source: &str) -> Result<Translated, ShaderError> {
    /// naga parses by recursion, so it gets a thread with a large stack.
    const STACK_BYTES: usize = 64 << 20;
    Limit::SourceBytes.check(source.len())?;
    let work = || contain_panic(|| translate_on_this_thread(source));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .name("glsl".to_owned())
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|error| ShaderError::NoThread(error.to_string()))?;
        match thread.join() {
            Ok(Some(outcome)) => outcome,
            // naga panics on some shaders that make no sense.
            Ok(None) | Err(_) => Err(ShaderError::Malformed),
        }
    })
}

fn translate_on_this_thread(source: &str) -> Result<Translated, ShaderError> {
    growth::check_macros(source)?;
    let words = words::read(source)?;
    match compile(&words, source) {
        Err(error) if constants::is_about_a_value(&error) => {
            compile(&constants::defer(&words), source)
        }
        outcome => outcome,
    }
}

fn compile(words: &[Word], source: &str) -> Result<Translated, ShaderError> {
    let rewritten = rewrite::rewrite(words, source)?;
    let mut module = parse(&rewritten)?;
    out_arguments::pass_through_variables(&mut module);
    validate(&module, &rewritten)?;
    growth::check_module(&module)?;
    let loop_length = loops::guard(&mut module)?;
    Ok(Translated {
        module,
        parameters: rewritten.parameters,
        loop_length,
    })
}

fn parse(rewritten: &Rewritten) -> Result<naga::Module, ShaderError> {
    let options = Options::from(naga::ShaderStage::Fragment);
    let parsed = Frontend::default().parse(&options, &rewritten.text);
    parsed.map_err(|failure| match failure.errors.first() {
        Some(error) => naga_error(&error.kind, rewritten.source_row(error.meta)),
        None => ShaderError::Malformed,
    })
}

fn validate(module: &naga::Module, rewritten: &Rewritten) -> Result<(), ShaderError> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    let Err(failure) = validator.validate(module) else {
        return Ok(());
    };
    // The innermost cause and the last span are the most exact ones.
    let mut cause: &dyn Error = failure.as_inner();
    while let Some(inner) = cause.source() {
        cause = inner;
    }
    let last_span = failure.spans().last();
    let row = last_span.and_then(|(span, _)| rewritten.source_row(*span));
    Err(naga_error(cause, row))
}

fn naga_error(cause: &dyn Error, row: Option<usize>) -> ShaderError {
    let error = ShaderError::Invalid(cause.to_string().replace(words::PREFIX, ""));
    match row {
        Some(row) => error.in_row(row),
        None => error,
    }
}
