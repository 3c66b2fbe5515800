//! The kinds of finding, and how severe each one is.

use super::message::Message;
use crate::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    pub const MOST_SEVERE_FIRST: [Self; 3] = [Self::Error, Self::Warning, Self::Note];

    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Note => msg!("level-note"),
            Self::Warning => msg!("level-warning"),
            Self::Error => msg!("level-error"),
        }
    }
}

/// Declares [`Rule`] from a table of each variant, its name and its usual level.
macro_rules! rules {
    ($($variant:ident $name:literal $level:ident,)*) => {
        /// docs/checks.md describes each rule. Their names are a contract with scripts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $($variant,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(super) fn usual_level(self) -> Level {
                match self {
                    $(Self::$variant => Level::$level,)*
                }
            }
        }
    };
}

rules! {
    NoteOutsideMusic "note-outside-music" Error,
    ReversedTime "reversed-time" Error,
    BadFather "bad-father" Error,
    MissingFile "missing-file" Error,
    PhiraRefuses "phira-refuses" Warning,
    AccidentalNegativeAlpha "accidental-negative-alpha" Warning,
    HoldAppearsByTail "hold-appears-by-tail" Warning,
    NoteNeverVisible "note-never-visible" Warning,
    HitOffStage "hit-off-stage" Warning,
    NotesOverlap "notes-overlap" Warning,
    EventsOverlap "events-overlap" Warning,
    BadValue "bad-value" Warning,
    Unsupported "unsupported" Warning,
    PhiraDiffers "phira-differs" Note,
    NegativeAlpha "negative-alpha" Note,
    NegativeSpeed "negative-speed" Note,
    CheckIncomplete "check-incomplete" Note,
}
