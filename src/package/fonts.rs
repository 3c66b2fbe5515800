//! Loads the fonts that text events name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::{PackageError, Result};
use super::files::Files;
use crate::assets::Font;
use crate::chart::Chart;
use crate::msg;
use crate::report::{Finding, limits};

pub struct FontFile<'a> {
    /// What text events call it, which may lack the extension.
    pub name: &'a str,
    pub file: Option<String>,
}

/// The fonts that the chart names, in order of name.
pub fn font_files<'a>(files: &Files, chart: &'a Chart) -> Vec<FontFile<'a>> {
    /// Each name is looked up with several extensions, so their number is bounded.
    const MAX_NAMES: usize = 1024;
    let mut names = BTreeSet::new();
    for line in &chart.lines {
        for event in line.look.text.events() {
            names.extend(event.from.font.as_deref());
        }
    }
    let mut fonts = Vec::new();
    for name in names.into_iter().take(MAX_NAMES) {
        let file = ["", ".ttf", ".otf", ".ttc"]
            .iter()
            .find_map(|extension| files.resolve(&format!("{name}{extension}")));
        fonts.push(FontFile { name, file });
    }
    fonts
}

pub fn load_fonts(files: &Files, chart: &Chart, findings: &mut Vec<Finding>) -> Vec<Font> {
    let mut fonts = Vec::new();
    // Several names may spell one file.
    let mut read_files = foldhash::HashMap::default();
    for FontFile { name, file } in font_files(files, chart) {
        // A name that does not look like a file's is one of RPE's own fonts.
        if file.is_none() && !name.contains('.') {
            continue;
        }
        let outcome = read_files
            .entry(file)
            .or_insert_with_key(|file| read_font(files, file.as_deref(), fonts.len()));
        match outcome.clone() {
            Ok(bytes) => fonts.push(Font {
                name: name.to_owned(),
                bytes,
            }),
            Err(cause) => {
                let rule = cause.rule();
                let message = msg!("font-missing", file = name, cause = &cause);
                findings.push(Finding::new(rule, message).as_warning());
            }
        }
    }
    fonts
}

fn read_font(files: &Files, file: Option<&str>, fonts_so_far: usize) -> Result<Arc<Vec<u8>>> {
    let file = file.ok_or(PackageError::NotFound)?;
    limits::within(fonts_so_far + 1, limits::FONTS, "limit-fonts")?;
    Ok(Arc::new(files.read_within(file, limits::FONT_BYTES)?))
}
