//! Tells a chart's format from its content, and hands it to that format's reader.

use super::chart_file::ChartFile;
use super::error::{FormatError, Result};
use super::json::ChartText;
use super::kind::Format;
use super::text::decode;
use super::{official, pec, rpe};
use crate::report::limits;

/// Reads an RPE, PEC or official chart. The content decides which.
pub fn read(bytes: &[u8]) -> Result<ChartFile> {
    limits::within(bytes.len(), limits::FILE_BYTES, "limit-bytes")?;
    let decoded = decode(bytes);
    // An interrupted save can leave NULs at the end, and old DOS tools leave a Ctrl+Z.
    let text = decoded.trim_end_matches(['\0', '\u{1a}']);
    let mut file = match text.trim_start().chars().next() {
        None => return Err(FormatError::Empty),
        Some('{') => read_json(text)?,
        Some('0'..='9' | '-' | '+') => pec::read(text)?,
        Some(_) => return Err(FormatError::NotAChart),
    };
    // The text starts where the bytes do only if decoding neither converted them nor skipped a BOM.
    let is_utf8_without_bom = text.as_ptr() == bytes.as_ptr();
    let starts_as_phira_expects = file.format == Format::Pec || text.starts_with('{');
    file.is_bare_utf8 = is_utf8_without_bom && starts_as_phira_expects;
    Ok(file)
}

fn read_json(text: &str) -> Result<ChartFile> {
    let text = ChartText::new(text)?;
    let root: rpe::Root = text.root()?;
    if root.tempos.form.is_given() {
        return rpe::read(&text, &root);
    }
    if root.lines.is_none() {
        return Err(FormatError::NotAChart);
    }
    if root.official_version.form.is_given() {
        official::read(&text, &root)
    } else {
        rpe::read(&text, &root)
    }
}

/// Whether a file that begins with these bytes may be a chart. Returns `None` for JSON of which
/// more must be read to tell.
pub fn looks_like_chart(beginning: &[u8]) -> Option<bool> {
    let text = decode(beginning);
    if !text.trim_start().starts_with('{') {
        return Some(pec::looks_like_pec(&text));
    }
    if text.contains("\"judgeLineList\"") || text.contains("\"BPMList\"") {
        return Some(true);
    }
    None
}
