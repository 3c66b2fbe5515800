//! Every sentence that a user reads. A [`Message`] is put into words only when it is shown, in the
//! language that is current then.

use std::fmt;
use std::path::Path;

use fluent_bundle::{FluentArgs, FluentValue};

use super::language::Language;
use super::printing::{short_number, shortened};

/// Builds a [`Message`] from an id in `assets/locales` and its named arguments.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new(
            $id,
            vec![$((stringify!($name), $crate::report::Argument::from($value))),*],
        )
    };
}

/// Like [`msg!`], but gives the words at once.
#[macro_export]
macro_rules! tr {
    ($($message:tt)*) => { $crate::msg!($($message)*).to_string() };
}

pub type Result<T> = std::result::Result<T, Message>;

/// A sentence to be shown, and the crate's error type.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    id: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Count(usize),
    Number(f64),
    Text(String),
    Message(Message),
    List(Vec<Argument>),
}

impl Message {
    pub fn new(id: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self { id, arguments }
    }

    /// Passes on a library's or the system's own words.
    pub fn quoting(cause: impl fmt::Display) -> Self {
        msg!("verbatim", text = cause.to_string())
    }

    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The message that it has as its argument `reason`.
    pub(super) fn reason(&self) -> Option<&Self> {
        self.arguments.iter().find_map(|argument| match argument {
            ("reason", Argument::Message(reason)) => Some(reason),
            _ => None,
        })
    }

    pub fn in_file(self, file: impl Into<Argument>) -> Self {
        msg!("in-file", file = file.into(), cause = self)
    }

    pub fn words(&self, language: Language) -> String {
        let catalogue = language.catalogue();
        let entry = catalogue.get_message(self.id);
        let Some(pattern) = entry.and_then(|entry| entry.value()) else {
            return self.id.to_owned();
        };
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            arguments.set(*name, argument.to_fluent(language));
        }
        // Fluent writes a missing argument's name in its place, so its errors add nothing.
        let mut errors = Vec::new();
        catalogue
            .format_pattern(pattern, Some(&arguments), &mut errors)
            .into_owned()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.words(Language::current()))
    }
}

impl std::error::Error for Message {}

impl Argument {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A count stays a number, so that Fluent can choose a plural form by it.
    fn to_fluent(&self, language: Language) -> FluentValue<'static> {
        match self {
            Self::Count(count) => FluentValue::from(*count),
            _ => FluentValue::from(self.words(language)),
        }
    }

    fn words(&self, language: Language) -> String {
        /// A chart's text can be megabytes long.
        const MAX_QUOTE_CHARS: usize = 1000;
        match self {
            Self::Count(count) => count.to_string(),
            Self::Number(number) => short_number(*number),
            Self::Text(text) => shortened(text, MAX_QUOTE_CHARS),
            Self::Message(message) => message.words(language),
            Self::List(items) => {
                let words: Vec<String> = items.iter().map(|item| item.words(language)).collect();
                words.join(language.list_separator())
            }
        }
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<u32> for Argument {
    fn from(count: u32) -> Self {
        Self::Count(count as usize)
    }
}

impl From<f64> for Argument {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<f32> for Argument {
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&Path> for Argument {
    fn from(path: &Path) -> Self {
        Self::Text(path.display().to_string())
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
