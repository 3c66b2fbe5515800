//! Parses a whole file, and finds the place of an error.

use serde::Deserialize;
use serde_json::error::Category;

use crate::format::error::{FormatError, JsonError, JsonProblem, Result};

/// An error gives the JSON path, the line and the column.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let error = match serde_json::from_str(text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    let problem = match error.classify() {
        Category::Eof => JsonProblem::CutShort,
        Category::Syntax => JsonProblem::Syntax(without_position(&error)),
        Category::Data | Category::Io => JsonProblem::BadValue(without_position(&error)),
    };
    Err(FormatError::Json(Box::new(JsonError {
        path: path_of_error::<T>(text),
        line: error.line(),
        column: column_in_characters(text, &error),
        problem,
    })))
}

/// The error's words, without the line and the column that serde_json puts at their end.
pub fn without_position(error: &serde_json::Error) -> String {
    let words = error.to_string();
    match words.rsplit_once(" at line ") {
        Some((detail, _)) => detail.to_owned(),
        None => words,
    }
}

/// Keeping track of the path doubles the time, so only a failed parse is repeated with it.
fn path_of_error<'a, T: Deserialize<'a>>(text: &'a str) -> Option<String> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(&mut deserializer).err()?;
    let path = error.path().to_string();
    // The library writes `.` for the root, and `?` for a key that it could not read.
    if path == "." || path == "?" {
        return None;
    }
    Some(path.trim_end_matches(".?").to_owned())
}

/// serde_json counts bytes, but text editors count characters.
fn column_in_characters(text: &str, error: &serde_json::Error) -> usize {
    let row_index = error.line().saturating_sub(1);
    let row = text.split('\n').nth(row_index).unwrap_or("");
    let end = row.floor_char_boundary(error.column());
    row[..end].chars().count().max(1)
}
