//! Results go to standard output, and warnings to standard error.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::report::{Level, is_control};
use crate::{Message, Result};

pub const BOLD: Style = Style::new().bold();
pub const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();

pub fn style_of(level: Level) -> Style {
    [
        AnsiColor::BrightCyan,
        AnsiColor::Yellow,
        AnsiColor::BrightRed,
    ][level as usize]
        .on_default()
        .bold()
}

/// Colours are left out unless it goes to a terminal. A reader that has had enough, such as `head`, is no error.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    match anstream::stdout().write_all(text.as_ref().as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Message::quoting(error)),
        _ => Ok(()),
    }
}

/// One line of JSON. serde_json leaves some control characters raw, so those are escaped here.
pub fn json_line(value: &impl Serialize) -> String {
    let mut line = serde_json::to_string(value).expect("our own types serialize");
    if line.contains(is_control) {
        line = line
            .chars()
            .map(|c| {
                if is_control(c) {
                    format!("\\u{:04x}", u32::from(c))
                } else {
                    c.to_string()
                }
            })
            .collect();
    }
    line + "\n"
}

fn complain(level: Level, message: &Message) {
    let style = style_of(level);
    writeln!(
        anstream::stderr(),
        "{style}{}{style:#}: {message}",
        level.label()
    )
    .ok();
}

pub fn warning(message: &Message) {
    complain(Level::Warning, message);
}

pub fn error(message: &Message) {
    complain(Level::Error, message);
}

/// The exit status for bad usage or unreadable input.
pub const FAILURE: u8 = 2;
