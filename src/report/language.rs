//! The languages that we speak, and their catalogues of messages.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;

/// Joins the text of all the files of one language in `assets/locales`.
macro_rules! locale_text {
    ($language:literal) => {
        locale_text!($language: "changes" "checks" "commands" "common" "effects" "explain" "export" "formats"
            "inspector" "output" "next" "packages" "phira" "sound" "sync" "timeline" "window" "xray")
    };
    ($language:literal: $($file:literal)*) => {
        concat!($(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"), "/assets/locales/", $language, "/", $file, ".ftl"
        ))),*)
    };
}

type Catalogue = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| compile("en", locale_text!("en")));
static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| compile("zh-CN", locale_text!("zh-CN")));

static CHINESE_IS_CURRENT: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    /// Reads a tag such as `zh-CN` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        match code.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// The system's language, or English if we do not speak that.
    pub fn of_system() -> Self {
        let tag = sys_locale::get_locale().unwrap_or_default();
        Self::from_tag(&tag).unwrap_or(Self::English)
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

    pub(super) fn catalogue(self) -> &'static Catalogue {
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }

    pub(super) fn list_separator(self) -> &'static str {
        match self {
            Self::English => ", ",
            Self::Chinese => "，",
        }
    }
}

fn compile(tag: &str, text: &str) -> Catalogue {
    let language = tag.parse().expect("a valid language tag");
    let mut catalogue = Catalogue::new_concurrent(vec![language]);
    // Otherwise Fluent puts invisible direction marks around every argument.
    catalogue.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned()).expect("the built-in catalogue parses");
    catalogue
        .add_resource(resource)
        .expect("the built-in catalogue has no id twice");
    catalogue
}
