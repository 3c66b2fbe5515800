//! What a reader, the package loader or the checker noticed about a chart.

use super::cause::Cause;
use super::message::Message;
use super::rule::{Level, Rule};
use crate::msg;
use crate::time::{ChartTime, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub level: Level,
    pub message: Message,
    pub line: Option<usize>,
    pub layer: Option<u32>,
    /// The note's place in the file's list for its line.
    pub note: Option<u32>,
    /// In chart seconds.
    pub span: Option<Span>,
    /// The chart time at which it is best seen, if that is not the start of `span`.
    pub best_time: Option<f64>,
    /// The place in the file, such as `judgeLineList[3].notes[17].alpha`.
    pub path: Option<String>,
    /// It changes nothing that a player sees, so it is listed but never pointed out.
    pub is_harmless: bool,
    /// How many more of this kind, on this line, are not listed.
    pub unlisted: usize,
    /// What it shares with its repeats. Without one, the id of its message is the cause.
    pub cause: Option<Cause>,
}

impl Finding {
    pub fn new(rule: Rule, message: Message) -> Self {
        let level = rule.usual_level();
        Self {
            rule,
            level,
            message,
            line: None,
            layer: None,
            note: None,
            span: None,
            best_time: None,
            path: None,
            is_harmless: false,
            unlisted: 0,
            cause: None,
        }
    }

    pub fn as_warning(self) -> Self {
        Self {
            level: Level::Warning,
            ..self
        }
    }

    pub fn at_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub fn during(self, from: f64, to: f64) -> Self {
        Self {
            span: Some(Span::new(from, to)),
            ..self
        }
    }

    pub fn at_path(self, path: impl Into<String>) -> Self {
        Self {
            path: Some(path.into()),
            ..self
        }
    }

    /// The time to go to in order to see it.
    pub fn time(&self) -> Option<ChartTime> {
        if let Some(seconds) = self.best_time {
            return Some(ChartTime(seconds));
        }
        Some(ChartTime(self.span?.from))
    }

    /// A short name that it shares with the findings of its rule that need the same fix. It has
    /// nothing from the chart in it, and is the same in every language.
    pub fn cause_name(&self) -> String {
        let cause = self.cause.unwrap_or_else(|| Cause::of(&self.message));
        if self.is_harmless {
            format!("{cause}:harmless")
        } else {
            cause.to_string()
        }
    }

    /// The message, and how many like it were left out.
    pub fn sentence(&self) -> Message {
        let message = self.message.clone();
        if self.unlisted == 0 {
            return message;
        }
        msg!("finding-and-more", finding = message, count = self.unlisted)
    }
}
