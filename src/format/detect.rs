//! Tells a chart's format from its content, and hands it to that format's reader.

use super::areas::read_areas;
use super::chart_file::ChartFile;
use super::error::{FormatError, Result};
use super::info::PhiraSwitches;
use super::json::ChartText;
use super::text::{SAVE_LEFTOVERS, decode};
use super::{official, pec, phira, rpe};
use crate::chart::Rules;
use crate::report::limits;

/// Reads an RPE, PEC or official chart by RPE's rules. The content decides which it is.
pub fn read(bytes: &[u8]) -> Result<ChartFile> {
    read_under(bytes, Rules::Rpe, &PhiraSwitches::default())
}

/// Like [`read`], by either rules. `switches` count only under Phira's.
pub fn read_under(bytes: &[u8], rules: Rules, switches: &PhiraSwitches) -> Result<ChartFile> {
    limits::within(bytes.len(), limits::FILE_BYTES, "limit-bytes")?;
    let decoded = decode(bytes);
    let text = decoded.trim_end_matches(SAVE_LEFTOVERS);
    let mut file = match text.trim_start().chars().next() {
        None => return Err(FormatError::Empty),
        Some('{') => read_json(text, rules, switches)?,
        Some('0'..='9' | '-' | '+') => match rules {
            Rules::Rpe => pec::read(text)?,
            Rules::Phira => phira::pec::read(text, switches)?,
        },
        Some(_) => return Err(FormatError::NotAChart),
    };
    if rules == Rules::Phira {
        let refusals = phira::refusals::of_encoding(bytes, file.format, switches.format);
        file.findings.extend(refusals);
    }
    Ok(file)
}

fn read_json(text: &str, rules: Rules, switches: &PhiraSwitches) -> Result<ChartFile> {
    let text = ChartText::new(text)?;
    let root: rpe::raw::Root = text.root()?;
    let has_tempo_list = root.tempos.form.is_given();
    if !has_tempo_list && root.lines.is_none() {
        return Err(FormatError::NotAChart);
    }
    let is_official = !has_tempo_list && root.official_version.form.is_given();
    let mut file = match rules {
        Rules::Rpe if is_official => official::read(&text, &root)?,
        Rules::Rpe => rpe::read(&text, &root)?,
        Rules::Phira if is_official => phira::official::read(&text, &root, switches)?,
        Rules::Phira => phira::rpe::read(&text, &root, switches)?,
    };
    if rules == Rules::Rpe {
        let areas = read_areas(&root.rare, &file.chart.tempo, &mut file.findings)?;
        file.chart.set_areas(areas);
    }
    Ok(file)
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
