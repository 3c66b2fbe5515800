//! One thing that differs between two versions of a chart.

use crate::Message;
use crate::chart::Chart;
use crate::time::{ChartTime, MusicTime, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    Added,
    Removed,
    /// A note that has only another beat, x or line.
    Moved,
    Changed,
}

impl ChangeKind {
    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Moved | Self::Changed => "changed",
        }
    }
}

/// What has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changed {
    Offset,
    File,
    Tempo,
    Line,
    Note,
    Events,
}

impl Changed {
    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Offset => "offset",
            Self::File => "file",
            Self::Tempo => "tempo",
            Self::Line => "line",
            Self::Note => "note",
            Self::Events => "events",
        }
    }
}

/// Where one of the versions has the change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub line: Option<usize>,
    /// The note's place in the file's list for its line.
    pub note: Option<u32>,
    /// In that version's chart seconds. It is `None` for what holds throughout.
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    pub what: Changed,
    /// A whole sentence, with the line and the beat.
    pub message: Message,
    /// It is `None` for what was added.
    pub old: Option<Place>,
    /// It is `None` for what was removed.
    pub new: Option<Place>,
    /// The number of its line in the new version, also for a note that was removed.
    pub line_in_new: Option<usize>,
    /// The beats that it covers, as its line counts them.
    pub beats: Option<Span>,
    /// Those beats in the new version's chart seconds, also for what was removed.
    pub span_in_new: Option<Span>,
}

impl Change {
    /// A change that has no line and no time.
    pub(super) fn of_package(kind: ChangeKind, what: Changed, message: Message) -> Self {
        Self {
            kind,
            what,
            message,
            old: (kind != ChangeKind::Added).then(Place::default),
            new: (kind != ChangeKind::Removed).then(Place::default),
            line_in_new: None,
            beats: None,
            span_in_new: None,
        }
    }

    /// Its place in the new version, or in the old one if it was removed.
    pub fn place(&self) -> Place {
        self.new.or(self.old).unwrap_or_default()
    }

    /// When [`Self::place`] plays, in the version that has it.
    pub fn music_span(&self, old: &Chart, new: &Chart) -> Option<Span<MusicTime>> {
        let span = self.place().span?;
        let offset = if self.new.is_some() {
            new.offset
        } else {
            old.offset
        };
        Some(Span::new(
            offset.music_time(span.from),
            offset.music_time(span.to),
        ))
    }

    /// A time of the new version at which the change can be seen.
    pub fn best_time(&self) -> Option<ChartTime> {
        /// A note is on its way to its line this many seconds before its hit.
        const APPROACH_SECONDS: f64 = 0.15;
        /// A long change of events has got under way after this many seconds.
        const MAX_WAIT_SECONDS: f64 = 1.0;
        let span = self.span_in_new?;
        Some(ChartTime(match self.what {
            Changed::Note => span.from - APPROACH_SECONDS,
            Changed::Events => span.from + (span.seconds() / 2.0).min(MAX_WAIT_SECONDS),
            _ => span.from,
        }))
    }
}
