//! What a reader, the package loader or the checker noticed about a chart.

use crate::time::{ChartTime, Span};
use crate::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    pub const MOST_SEVERE_FIRST: [Self; 3] = [Self::Error, Self::Warning, Self::Note];

    pub fn name(self) -> &'static str {
        ["note", "warning", "error"][self as usize]
    }

    pub fn label(self) -> Message {
        match self {
            Self::Note => msg!("level-note"),
            Self::Warning => msg!("level-warning"),
            Self::Error => msg!("level-error"),
        }
    }
}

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

            fn usual_level(self) -> Level {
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
    /// When it is best seen, if not at the start of `span`.
    pub best_time: Option<f64>,
    /// The place in the file, such as `judgeLineList[3].notes[17].alpha`.
    pub path: Option<String>,
    /// It changes nothing that a player sees, so it is listed but never pointed out.
    pub is_harmless: bool,
    /// How many more of this kind, on this line, are not listed.
    pub unlisted: usize,
    /// What it shares with its repeats. A finding without one is told apart by its whole message.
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

    /// The time to go to.
    pub fn time(&self) -> Option<ChartTime> {
        self.best_time
            .or(self.span.map(|span| span.from))
            .map(ChartTime)
    }

    /// The message, and how many like it were left out.
    pub fn sentence(&self) -> Message {
        match self.unlisted {
            0 => self.message.clone(),
            count => msg!(
                "finding-and-more",
                finding = self.message.clone(),
                count = count
            ),
        }
    }
}

/// What makes findings repeats of one mistake. Findings are counted together only if all three
/// parts agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The key that is at fault, or nothing.
    pub field: &'static str,
    /// The list or the kind of object that has the key, or nothing.
    pub owner: &'static str,
    /// The id of the message that says what is wrong.
    pub problem: &'static str,
}

impl Cause {
    /// For a message that always speaks of the same field.
    pub fn of(message: &Message) -> Self {
        Self::in_list("", message)
    }

    /// For a message that names one of a line's lists.
    pub fn in_list(list: &'static str, message: &Message) -> Self {
        Self {
            field: "",
            owner: list,
            problem: message.id(),
        }
    }
}

/// Collects one line's findings. A generated chart can repeat a mistake a million times, so past a
/// quota for each cause they are only counted.
#[derive(Debug)]
pub struct FindingCollector {
    quota: usize,
    findings: Vec<Finding>,
    causes: Vec<ListedCause>,
}

#[derive(Debug)]
struct ListedCause {
    cause: Cause,
    listed: usize,
    /// The place in `findings` of its last finding, which counts those that are left out.
    latest: usize,
}

impl FindingCollector {
    /// For one of `lines` lines, which share the chart's quota.
    pub fn sharing(lines: usize) -> Self {
        const CHART_QUOTA: usize = 50_000;
        Self {
            quota: (CHART_QUOTA / lines.max(1)).max(1),
            findings: Vec::new(),
            causes: Vec::new(),
        }
    }

    /// `finding` is called only if the finding will be listed.
    pub fn add(&mut self, cause: Cause, finding: impl FnOnce() -> Finding) {
        self.add_up_to(self.quota, cause, finding);
    }

    /// For a habit of the program that wrote the file, where one example is enough.
    pub fn add_once(&mut self, cause: Cause, finding: impl FnOnce() -> Finding) {
        self.add_up_to(1, cause, finding);
    }

    #[inline]
    fn add_up_to(&mut self, quota: usize, cause: Cause, finding: impl FnOnce() -> Finding) {
        let next = self.findings.len();
        match self.causes.iter_mut().find(|known| known.cause == cause) {
            Some(known) if known.listed >= quota => {
                self.findings[known.latest].unlisted += 1;
                return;
            }
            Some(known) => {
                known.listed += 1;
                known.latest = next;
            }
            None => self.causes.push(ListedCause {
                cause,
                listed: 1,
                latest: next,
            }),
        }
        let mut finding = finding();
        finding.cause = Some(cause);
        self.findings.push(finding);
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }
}
