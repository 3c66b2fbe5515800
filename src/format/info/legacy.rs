//! Reads info.txt and info.csv, the older info files. Each can describe several charts.

use csv::StringRecord;

use super::model::Info;
use crate::format::error::{FormatError, Result};
use crate::format::text::{parse_number, rows, without_padding};
use crate::msg;

/// Rows after this many are ignored.
const MAX_CSV_ROWS: usize = 1000;

/// Reads rows of `Key: Value`. A row with only `#` starts each chart's block.
pub fn read_txt(text: &str) -> Vec<Info> {
    let mut infos = Vec::new();
    let mut current = Info::default();
    for (row_text, row) in rows(text).zip(1..) {
        if row_text.trim() == "#" {
            push_unless_empty(&mut infos, current);
            current = Info::default();
        } else if let Some((key, value)) = row_text.split_once([':', '：']) {
            set_value(&mut current, key, value, row);
        }
    }
    push_unless_empty(&mut infos, current);
    infos
}

/// Reads a header, often a second header in Chinese, and then a row for each chart.
pub fn read_csv(text: &str) -> Result<Vec<Info>> {
    // A spreadsheet's delimiter depends on its locale.
    for delimiter in [b',', b';', b'\t'] {
        if let Some(infos) = read_csv_with(text, delimiter) {
            return Ok(infos);
        }
    }
    Err(FormatError::CsvWithoutHeader)
}

/// Returns `None` if that delimiter gives no header.
fn read_csv_with(text: &str, delimiter: u8) -> Option<Vec<Info>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut records = reader.into_records().map_while(|record| record.ok());
    let header = records.find(is_header)?;
    let chart_records = records.filter(|record| !is_header(record) && !is_chinese_header(record));
    let mut infos = Vec::new();
    for record in chart_records.take(MAX_CSV_ROWS) {
        let row = row_number(text, &record);
        let mut info = Info::default();
        for (key, value) in header.iter().zip(&record) {
            set_value(&mut info, key, value, row);
        }
        push_unless_empty(&mut infos, info);
    }
    Some(infos)
}

fn is_header(record: &StringRecord) -> bool {
    record
        .iter()
        .any(|cell| cell.trim().eq_ignore_ascii_case("chart"))
}

fn is_chinese_header(record: &StringRecord) -> bool {
    record.iter().any(|cell| cell.trim() == "谱面")
}

/// The line of `text` on which the record starts, counted from 1.
fn row_number(text: &str, record: &StringRecord) -> usize {
    let start = record
        .position()
        .map_or(0, |position| position.byte() as usize);
    // After a CRLF, the library's position is still on the LF, so that byte is counted too.
    let bytes_before = text.bytes().take(start + 1);
    bytes_before.filter(|&byte| byte == b'\n').count() + 1
}

fn push_unless_empty(infos: &mut Vec<Info>, info: Info) {
    if info != Info::default() {
        infos.push(info);
    }
}

/// An unknown key or a blank value is ignored.
fn set_value(info: &mut Info, key: &str, value: &str, row: usize) {
    let key = key.trim();
    let Some(value) = without_padding(value) else {
        return;
    };
    let text = Some(value.to_owned());
    match key.to_ascii_lowercase().as_str() {
        "chart" => info.chart = text,
        "name" => info.metadata.name = text,
        "level" => info.metadata.level = text,
        "illustrator" => info.metadata.illustrator = text,
        "song" | "music" => info.metadata.music = text,
        "picture" | "image" => info.metadata.illustration = text,
        "composer" | "artist" | "musician" => info.metadata.composer = text,
        "charter" | "designer" => info.metadata.charter = text,
        "aspectratio" => info.aspect_ratio = number_or_complain(info, key, value, row),
        "backgrounddim" => info.background_dim = number_or_complain(info, key, value, row),
        _ => {}
    }
}

fn number_or_complain(info: &mut Info, key: &str, value: &str, row: usize) -> Option<f64> {
    let number = parse_number(value);
    if number.is_none() {
        let complaint = msg!("info-needs-number", row = row, key = key);
        info.complaints.push(complaint);
    }
    number
}
