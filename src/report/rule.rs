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

/// Declares [`Rule`] from a table of each variant, its name, its usual level and the id of its
/// title.
macro_rules! rules {
    ($($variant:ident $name:literal $level:ident $title:literal,)*) => {
        /// docs/checks.md describes each rule. Their names are a contract with scripts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

            /// A few words that say what it finds.
            pub fn title(self) -> Message {
                match self {
                    $(Self::$variant => msg!($title),)*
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
    NoteOutsideMusic "note-outside-music" Error "rule-note-outside-music",
    ReversedTime "reversed-time" Error "rule-reversed-time",
    BadFather "bad-father" Error "rule-bad-father",
    MissingFile "missing-file" Error "rule-missing-file",
    PhiraRefuses "phira-refuses" Warning "rule-phira-refuses",
    OffsetOff "offset-off" Warning "rule-offset-off",
    TempoDrift "tempo-drift" Warning "rule-tempo-drift",
    AccidentalNegativeAlpha "accidental-negative-alpha" Warning "rule-accidental-negative-alpha",
    HoldAppearsByTail "hold-appears-by-tail" Warning "rule-hold-appears-by-tail",
    NoteNeverVisible "note-never-visible" Warning "rule-note-never-visible",
    HitOffStage "hit-off-stage" Warning "rule-hit-off-stage",
    NoteBlocked "note-blocked" Warning "rule-note-blocked",
    NotesOverlap "notes-overlap" Warning "rule-notes-overlap",
    EmptyHold "empty-hold" Warning "rule-empty-hold",
    EventsOverlap "events-overlap" Warning "rule-events-overlap",
    BadValue "bad-value" Warning "rule-bad-value",
    Unsupported "unsupported" Warning "rule-unsupported",
    PhiraDiffers "phira-differs" Note "rule-phira-differs",
    HardToRead "hard-to-read" Note "rule-hard-to-read",
    StolenTap "stolen-tap" Note "rule-stolen-tap",
    ManyFingers "many-fingers" Note "rule-many-fingers",
    UploadMetadata "upload-metadata" Note "rule-upload-metadata",
    NegativeAlpha "negative-alpha" Note "rule-negative-alpha",
    NegativeSpeed "negative-speed" Note "rule-negative-speed",
    CheckIncomplete "check-incomplete" Note "rule-check-incomplete",
}
