//! Results go to standard output, and warnings to standard error.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::report::{Level, is_control};
use crate::time::MusicTime;
use crate::{Message, Result};

pub const BOLD: Style = Style::new().bold();
/// The style of the marks that lead a row, such as the arrow before a finding's location.
pub const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();

pub fn style_of(level: Level) -> Style {
    let color = match level {
        Level::Note => AnsiColor::BrightCyan,
        Level::Warning => AnsiColor::Yellow,
        Level::Error => AnsiColor::BrightRed,
    };
    color.on_default().bold()
}

/// Colours are left out unless the output is a terminal.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    let written = anstream::stdout().write_all(text.as_ref().as_bytes());
    // It is not an error if a reader, such as `head`, has had enough.
    if let Err(error) = written
        && error.kind() != ErrorKind::BrokenPipe
    {
        return Err(Message::quoting(error));
    }
    Ok(())
}

/// One line of JSON, with its line break.
pub fn json_line(value: &impl Serialize) -> String {
    let mut line = serde_json::to_string(value).expect("our own types serialize");
    // serde_json leaves some characters as they are that a terminal would obey.
    if line.contains(is_control) {
        line = escape_controls(&line);
    }
    line + "\n"
}

/// Rounds to a microsecond. Adding 0 turns -0 into 0.
pub fn json_seconds(time: MusicTime) -> f64 {
    (time.seconds() * 1e6).round() / 1e6 + 0.0
}

fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_control(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn print_to_stderr(level: Level, message: &Message) {
    let style = style_of(level);
    let label = level.label();
    // If standard error cannot be written to, there is nowhere left to say so.
    writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}").ok();
}

pub fn warning(message: &Message) {
    print_to_stderr(Level::Warning, message);
}

pub fn error(message: &Message) {
    print_to_stderr(Level::Error, message);
}

/// The exit status for bad usage or unreadable input.
pub const FAILURE: u8 = 2;
