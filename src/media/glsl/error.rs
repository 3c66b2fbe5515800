//! Why a shader cannot be translated.

use std::fmt;

use crate::report::limits::{self, OverLimit};
use crate::{Message, msg};

/// How many uniforms of its own a shader may have. Each takes one `vec4` of the uniform block.
pub const MAX_PARAMETERS: usize = 63;

/// A limit of our own on a shader. Compilers recurse over nesting, statements and branches, on
/// whatever thread builds the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    SourceBytes,
    Uniforms,
    /// How deeply macros may refer to other macros.
    MacroNesting,
    /// The tokens once macros are expanded, and the expressions once calls are inlined.
    ExpandedSize,
    Nesting,
    StatementTokens,
    ElseBranches,
    ArrayBytes,
    /// The turns of all loops together, for one pixel. It is half of the 65,535 at which llvmpipe
    /// ends loops by itself, so that every adapter draws the same picture.
    LoopTurns,
}

impl Limit {
    pub const fn max(self) -> usize {
        match self {
            Self::SourceBytes => limits::SHADER_BYTES,
            Self::Uniforms => MAX_PARAMETERS,
            Self::MacroNesting => 32,
            Self::ExpandedSize => 200_000,
            Self::Nesting => 48,
            Self::StatementTokens => 1500,
            Self::ElseBranches => 200,
            Self::ArrayBytes => 16 * 1024,
            Self::LoopTurns => 32_768,
        }
    }

    /// The id of the message that says what is counted.
    fn unit(self) -> &'static str {
        match self {
            Self::SourceBytes => "limit-bytes",
            Self::Uniforms => "limit-uniforms",
            Self::MacroNesting | Self::Nesting => "limit-nesting",
            Self::ExpandedSize => "limit-shader-size",
            Self::StatementTokens => "limit-shader-statement",
            Self::ElseBranches => "limit-shader-branches",
            Self::ArrayBytes => "limit-shader-array",
            Self::LoopTurns => "limit-shader-turns",
        }
    }

    pub(super) fn check(self, amount: usize) -> Result<(), ShaderError> {
        if amount > self.max() {
            return Err(ShaderError::OverLimit(self));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShaderError {
    OverLimit(Limit),
    /// The preprocessor, the parser or the validator refused it, in these words.
    Invalid(String),
    NoMain,
    /// It declares a uniform of a kind that we cannot provide, such as an array.
    UnsupportedUniform {
        declaration: String,
    },
    /// It declares a varying other than `uv`.
    UnknownVarying {
        declaration: String,
    },
    /// It makes so little sense that there is nothing more to say.
    Malformed,
    /// The system would not start the translator's thread, in these words.
    NoThread(String),
    /// Rows of the source count from 1.
    InRow {
        row: usize,
        cause: Box<ShaderError>,
    },
}

impl ShaderError {
    pub(super) fn in_row(self, row: usize) -> Self {
        Self::InRow {
            row,
            cause: Box::new(self),
        }
    }

    /// Whether the shader may be valid, and is only more than we can take. Phira may still run it.
    pub fn is_our_limit(&self) -> bool {
        matches!(
            self.root_cause(),
            Self::OverLimit(_) | Self::UnsupportedUniform { .. }
        )
    }

    /// The error without its row.
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::InRow { cause, .. } => cause.root_cause(),
            other => other,
        }
    }
}

impl From<ShaderError> for Message {
    fn from(error: ShaderError) -> Self {
        match error {
            ShaderError::OverLimit(limit) => Message::from(OverLimit {
                limit: limit.max(),
                unit: limit.unit(),
            }),
            ShaderError::Invalid(words) | ShaderError::NoThread(words) => Message::quoting(words),
            ShaderError::NoMain => msg!("shader-no-main"),
            ShaderError::UnsupportedUniform { declaration } => {
                msg!("shader-unsupported-uniform", declaration = declaration)
            }
            ShaderError::UnknownVarying { declaration } => {
                msg!("shader-unknown-varying", declaration = declaration)
            }
            ShaderError::Malformed => msg!("file-damaged"),
            ShaderError::InRow { row, cause } => {
                msg!("error-in-row", row = row, cause = Message::from(*cause))
            }
        }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

impl std::error::Error for ShaderError {}
