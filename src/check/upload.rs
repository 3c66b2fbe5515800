//! The rule `upload-metadata`: what makes Phira's review page suggest a denial.

use crate::format::Info;
use crate::package::Package;
use crate::report::{Cause, Finding, Rule};
use crate::{Message, msg};

/// Phira writes this where it knows nothing.
const UNKNOWN: &str = "UK";

pub fn check_upload_metadata(package: &Package) -> Vec<Finding> {
    let mut findings = Vec::new();
    if package.info_file != Some("info.yml") {
        return findings;
    }
    let Info {
        metadata,
        blank_keys,
        difficulty,
        ..
    } = &package.info;
    for (key, value) in [
        ("composer", &metadata.composer),
        ("charter", &metadata.charter),
        ("illustrator", &metadata.illustrator),
        ("level", &metadata.level),
    ] {
        let is_unknown = match value.as_deref() {
            Some(text) => text == UNKNOWN || (key == "level" && text.starts_with("UK Lv")),
            None => true,
        };
        if is_unknown || blank_keys.contains(&key) {
            findings.push(about_key(key, msg!("upload-unknown", key = key)));
        }
    }
    if let Some(level) = metadata.level.as_deref().and_then(number_in_level)
        && let Some(difficulty) = *difficulty
        && (level - difficulty).abs() >= 1.0
    {
        let message = msg!("upload-difficulty", level = level, difficulty = difficulty);
        findings.push(about_key("difficulty", message));
    }
    findings
}

fn about_key(key: &'static str, message: Message) -> Finding {
    let mut finding =
        Finding::new(Rule::UploadMetadata, message).at_path(format!("info.yml: {key}"));
    finding.cause = Some(Cause::in_list(key, &finding.message));
    finding
}

/// The 15 of `IN Lv.15`.
fn number_in_level(level: &str) -> Option<f64> {
    let (_, rest) = level.split_once("Lv.")?;
    let mut numbers = rest
        .trim_start()
        .split(|character: char| !character.is_ascii_digit() && character != '.');
    numbers.next()?.parse().ok()
}
