//! Why a file cannot be read.

use std::fmt;

use crate::report::limits::OverLimit;
use crate::{Message, msg};

pub type Result<T> = std::result::Result<T, FormatError>;

#[derive(Clone, Debug, PartialEq)]
pub enum FormatError {
    OverLimit(OverLimit),
    Empty,
    NotAChart,
    Json(Box<JsonError>),
    /// An error in one row of a PEC chart. Rows count from 1.
    InRow {
        row: u32,
        cause: Box<FormatError>,
    },
    /// `list` is where the format keeps its tempos.
    NoTempo {
        list: &'static str,
    },
    BadTempo {
        path: String,
        bpm: f64,
    },
    UnknownOfficialVersion(f64),
    NotANumber(String),
    PecTooFewNumbers,
    PecBadLineNumber(f64),
    PecUnknownCommand(String),
    /// A `#` or an `&` comes before any note.
    PecNoNote,
    CsvWithoutHeader,
    InfoWithoutKeys,
    /// Holds the YAML parser's own words.
    Yaml(String),
    /// A value in extra.json is not of the type that belongs there. Holds serde's own words.
    WrongType(String),
    MissingField(&'static str),
}

/// JSON that does not parse, with the place as a text editor shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonError {
    /// Such as `judgeLineList[1].notes[4].positionX`.
    pub path: Option<String>,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub problem: JsonProblem,
}

/// The strings are serde's own words.
#[derive(Clone, Debug, PartialEq)]
pub enum JsonProblem {
    CutShort,
    Syntax(String),
    /// A value is of the wrong type, or is too long.
    BadValue(String),
}

impl FormatError {
    /// Whether the file may be sound, and is only larger than we take. A list or a string that is
    /// too long inside JSON does not count, because serde keeps only the words of that error.
    pub fn is_our_limit(&self) -> bool {
        match self {
            Self::OverLimit(_) => true,
            Self::InRow { cause, .. } => cause.is_our_limit(),
            _ => false,
        }
    }
}

impl From<OverLimit> for FormatError {
    fn from(over: OverLimit) -> Self {
        Self::OverLimit(over)
    }
}

impl From<FormatError> for Message {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::OverLimit(over) => over.into(),
            FormatError::Empty => msg!("file-empty"),
            FormatError::NotAChart => msg!("not-a-chart"),
            FormatError::Json(error) => Self::from(*error),
            FormatError::InRow { row, cause } => {
                msg!("error-in-row", row = row, cause = Self::from(*cause))
            }
            FormatError::NoTempo { list } => msg!("no-tempo", list = list),
            FormatError::BadTempo { path, bpm } => msg!("bad-tempo", path = path, bpm = bpm),
            FormatError::UnknownOfficialVersion(version) => {
                msg!("official-version", version = version)
            }
            FormatError::NotANumber(text) => msg!("not-a-number", text = text),
            FormatError::PecTooFewNumbers => msg!("pec-too-few"),
            FormatError::PecBadLineNumber(number) => msg!("pec-bad-line", number = number),
            FormatError::PecUnknownCommand(text) => msg!("pec-unknown-command", text = text),
            FormatError::PecNoNote => msg!("pec-no-note"),
            FormatError::CsvWithoutHeader => msg!("csv-no-header"),
            FormatError::InfoWithoutKeys => msg!("info-no-keys"),
            FormatError::Yaml(words) | FormatError::WrongType(words) => Self::quoting(words),
            FormatError::MissingField(field) => msg!("field-missing", field = field),
        }
    }
}

impl From<JsonError> for Message {
    fn from(error: JsonError) -> Self {
        let cause = match error.problem {
            JsonProblem::CutShort => msg!("json-cut-short"),
            JsonProblem::Syntax(detail) => msg!("json-syntax", detail = detail),
            JsonProblem::BadValue(detail) => Self::quoting(detail),
        };
        match error.path {
            Some(path) => msg!(
                "json-error-at-path",
                path = path,
                line = error.line,
                column = error.column,
                cause = cause
            ),
            None => msg!(
                "json-error",
                line = error.line,
                column = error.column,
                cause = cause
            ),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

impl std::error::Error for FormatError {}
