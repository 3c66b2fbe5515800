//! Every sentence that a user reads. A [`Message`] is put into words only when shown, in the language of the moment.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// Builds a [`Message`] from an id in `assets/locales` and its named arguments.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($id, vec![$((stringify!($name), $crate::report::Argument::from($value))),*])
    };
}

/// Like [`msg!`], but gives the words at once.
#[macro_export]
macro_rules! tr {
    ($($message:tt)*) => { $crate::msg!($($message)*).to_string() };
}

/// The text of all the files of one language in `assets/locales`.
macro_rules! sources {
    ($language:literal) => {
        sources!($language: "checks" "commands" "common" "effects" "explain" "formats" "output"
            "packages" "sound" "window")
    };
    ($language:literal: $($file:literal)*) => {
        concat!($(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"), "/assets/locales/", $language, "/", $file, ".ftl"
        ))),*)
    };
}

pub type Result<T> = std::result::Result<T, Message>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

static CHINESE_IS_CURRENT: AtomicBool = AtomicBool::new(false);

impl Language {
    /// From a tag such as `zh-CN` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag
            .split(['-', '_', '.'])
            .next()?
            .to_ascii_lowercase()
            .as_str()
        {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    pub fn of_system() -> Self {
        sys_locale::get_locale()
            .and_then(|tag| Self::from_tag(&tag))
            .unwrap_or(Self::English)
    }

    pub fn current() -> Self {
        if CHINESE_IS_CURRENT.load(Ordering::Relaxed) {
            Self::Chinese
        } else {
            Self::English
        }
    }

    pub fn make_current(self) {
        CHINESE_IS_CURRENT.store(self == Self::Chinese, Ordering::Relaxed);
    }

    fn catalogue(self) -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| compile("en", sources!("en")));
        static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| compile("zh-CN", sources!("zh-CN")));
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }
}

type Catalogue = FluentBundle<FluentResource>;

fn compile(tag: &str, source: &str) -> Catalogue {
    let mut catalogue = Catalogue::new_concurrent(vec![tag.parse().expect("a valid language tag")]);
    catalogue.set_use_isolating(false);
    let resource =
        FluentResource::try_new(source.to_owned()).expect("the built-in catalogue parses");
    catalogue
        .add_resource(resource)
        .expect("the built-in catalogue has no id twice");
    catalogue
}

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

    /// A library's or the system's own words.
    pub fn quoting(cause: impl fmt::Display) -> Self {
        msg!("verbatim", text = cause.to_string())
    }

    pub fn id(&self) -> &'static str {
        self.id
    }

    pub fn in_file(self, file: impl Into<Argument>) -> Self {
        msg!("in-file", file = file.into(), cause = self)
    }

    pub fn words(&self, language: Language) -> String {
        let catalogue = language.catalogue();
        let Some(pattern) = catalogue
            .get_message(self.id)
            .and_then(|message| message.value())
        else {
            return self.id.to_owned();
        };
        let arguments: FluentArgs = self
            .arguments
            .iter()
            .map(|(name, value)| (*name, value.fluent(language)))
            .collect();
        catalogue
            .format_pattern(pattern, Some(&arguments), &mut Vec::new())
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

    fn fluent(&self, language: Language) -> FluentValue<'_> {
        match self {
            Self::Count(count) => (*count).into(),
            _ => self.words(language).into(),
        }
    }

    fn words(&self, language: Language) -> Cow<'_, str> {
        /// A chart's text can be megabytes long.
        const MAX_QUOTE_CHARS: usize = 1000;
        match self {
            Self::Count(count) => count.to_string().into(),
            Self::Number(number) => short_number(*number).into(),
            Self::Text(text) => shortened(text, MAX_QUOTE_CHARS).into(),
            Self::Message(message) => message.words(language).into(),
            Self::List(items) => {
                let words: Vec<_> = items.iter().map(|item| item.words(language)).collect();
                words
                    .join(if language == Language::Chinese {
                        "，"
                    } else {
                        ", "
                    })
                    .into()
            }
        }
    }
}

macro_rules! arguments_from {
    ($($source:ty => |$value:ident| $argument:expr,)*) => {
        $(impl From<$source> for Argument {
            fn from($value: $source) -> Self {
                $argument
            }
        })*
    };
}

arguments_from! {
    usize => |count| Self::Count(count),
    u32 => |count| Self::Count(count as usize),
    f64 => |number| Self::Number(number),
    f32 => |number| Self::Number(number.into()),
    String => |text| Self::Text(text),
    &String => |text| Self::Text(text.clone()),
    &str => |text| Self::Text(text.to_owned()),
    &Path => |path| Self::Text(path.display().to_string()),
    Message => |message| Self::Message(message),
}

/// At most three decimals, without trailing zeros.
pub fn short_number(number: f64) -> String {
    if number.abs() >= 1e12 {
        format!("{number:.2e}")
    } else {
        ((number * 1e3).round() / 1e3 + 0.0).to_string()
    }
}

/// Whether a terminal would obey `character` instead of showing it. That includes the marks that reorder text.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// [`printable`], and cut to `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// `text` with its control characters spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if is_control(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}
