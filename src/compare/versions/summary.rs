//! Says in one short sentence what several changes come to.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, ChangeKind, Changed};
use crate::report::Argument;
use crate::time::Span;
use crate::{Message, msg, timecode};

/// More lines than this are counted, and not named.
const MAX_NAMED_LINES: usize = 3;

/// Such as "3 notes moved, line 5, beats 128 to 132". There must be at least one change.
pub fn summary(changes: &[Change]) -> Message {
    let mut counts: BTreeMap<(Changed, ChangeKind), usize> = BTreeMap::new();
    let mut lines = BTreeSet::new();
    let mut beats: Option<Span> = None;
    for change in changes {
        *counts.entry((change.what, change.kind)).or_default() += 1;
        lines.extend(change.line_in_new.or(change.place().line));
        if let Some(own) = change.beats {
            let all = beats.get_or_insert(own);
            all.from = all.from.min(own.from);
            all.to = all.to.max(own.to);
        }
    }
    let mut parts = Vec::new();
    for ((what, kind), count) in counts {
        parts.push(counted(what, kind, count));
    }
    if lines.len() > MAX_NAMED_LINES {
        parts.push(msg!("summary-many-lines", count = lines.len()));
    } else if lines.len() > 1 {
        parts.push(msg!("summary-lines", lines = Argument::list(lines)));
    } else if let Some(&line) = lines.first() {
        parts.push(msg!("summary-line", line = line));
    }
    if let Some(beats) = beats {
        let [from, to] = [beats.from, beats.to].map(short_beat);
        parts.push(if from == to {
            msg!("summary-beat", beat = from)
        } else {
            msg!("summary-beats", from = from, to = to)
        });
    }
    msg!("verbatim", text = Argument::list(parts))
}

/// A whole beat is written without its fraction.
fn short_beat(beat: f64) -> String {
    let text = timecode::beat(beat);
    text.strip_suffix(":0/1").unwrap_or(&text).to_owned()
}

fn counted(what: Changed, kind: ChangeKind, count: usize) -> Message {
    match (what, kind) {
        (Changed::Offset, _) => msg!("summary-offset"),
        (Changed::Tempo, _) => msg!("summary-tempo"),
        (Changed::Events, _) => msg!("summary-events", count = count),
        (Changed::File, ChangeKind::Added) => msg!("summary-files-added", count = count),
        (Changed::File, ChangeKind::Removed) => msg!("summary-files-removed", count = count),
        (Changed::File, _) => msg!("summary-files-changed", count = count),
        (Changed::Line, ChangeKind::Added) => msg!("summary-lines-added", count = count),
        (Changed::Line, ChangeKind::Removed) => msg!("summary-lines-removed", count = count),
        (Changed::Line, _) => msg!("summary-lines-changed", count = count),
        (Changed::Note, ChangeKind::Added) => msg!("summary-notes-added", count = count),
        (Changed::Note, ChangeKind::Removed) => msg!("summary-notes-removed", count = count),
        (Changed::Note, ChangeKind::Moved) => msg!("summary-notes-moved", count = count),
        (Changed::Note, ChangeKind::Changed) => msg!("summary-notes-changed", count = count),
    }
}
