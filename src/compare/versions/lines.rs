//! The lines that were added or removed, and those whose properties changed.

use super::change::{Change, ChangeKind, Changed, Place};
use super::content::rounded;
use super::fields::{ChangedFields, from_thousandths, or_none, yes_or_no};
use super::pair::{SameLine, Side, VersionPair};
use crate::chart::{ControlKind, HudElement, Line};
use crate::report::{Argument, short_number};
use crate::time::Span;
use crate::{Message, msg};

impl VersionPair<'_> {
    pub fn line_changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (line, partner) in self.lines.new_of_old.iter().enumerate() {
            if partner.is_none() {
                changes.push(self.whole_line(ChangeKind::Removed, &self.old, line));
            }
        }
        for (line, partner) in self.lines.old_of_new.iter().enumerate() {
            if partner.is_none() {
                changes.push(self.whole_line(ChangeKind::Added, &self.new, line));
            }
        }
        for line in self.same_lines() {
            changes.extend(self.changed_properties(line));
        }
        changes
    }

    fn whole_line(&self, kind: ChangeKind, side: &Side, index: usize) -> Change {
        let line = &side.chart.lines[index];
        let notes = line.notes().len();
        let span = busy_span(line, side.chart.end);
        let place = Some(Place {
            line: Some(index),
            note: None,
            span,
        });
        let mut change = if kind == ChangeKind::Added {
            let message = msg!("change-line-added", line = index, notes = notes);
            Change {
                new: place,
                line_in_new: Some(index),
                ..Change::of_package(kind, Changed::Line, message)
            }
        } else {
            let message = msg!("change-line-removed", line = index, notes = notes);
            Change {
                old: place,
                ..Change::of_package(kind, Changed::Line, message)
            }
        };
        if let Some(span) = span {
            let clock = side.clock(index);
            let beats = Span::new(clock.beat(span.from), clock.beat(span.to));
            let in_new = |beat| self.new.chart.tempo.seconds(beat) * line.bpm_factor;
            change.beats = Some(beats);
            change.span_in_new = Some(Span::new(in_new(beats.from), in_new(beats.to)));
        }
        change
    }

    /// A line's name and group are left out, since they change nothing that plays.
    fn changed_properties(&self, line: SameLine) -> Option<Change> {
        let old = &self.old.chart.lines[line.old];
        let new = &self.new.chart.lines[line.new];
        let mut fields = ChangedFields::default();
        if !self.is_same_father(old.father, new.father) {
            fields.add("father", or_none(old.father), or_none(new.father));
        } else if new.father.is_some() {
            fields.compare(
                "rotateWithFather",
                [old.rotates_with_father, new.rotates_with_father],
                yes_or_no,
            );
        }
        fields.compare("isCover", [old.covers, new.covers], yes_or_no);
        fields.compare(
            "bpmfactor",
            [old.bpm_factor, new.bpm_factor].map(rounded),
            from_thousandths,
        );
        let looks = [&old.look, &new.look];
        fields.compare("zOrder", looks.map(|look| look.z_order), f64::from);
        fields.compare(
            "Texture",
            looks.map(|look| look.texture.as_deref().unwrap_or("line.png")),
            Argument::from,
        );
        fields.compare(
            "attachUI",
            looks.map(|look| look.drives.map(HudElement::name)),
            or_none,
        );
        fields.compare("anchor", looks.map(|look| look.anchor), |anchor| {
            format!(
                "[{}, {}]",
                short_number(anchor.x.into()),
                short_number(anchor.y.into())
            )
        });
        for kind in ControlKind::ALL {
            if old.controls.of_kind(kind) != new.controls.of_kind(kind) {
                fields.entries.push(Message::quoting(kind.list_name()));
            }
        }
        if fields.entries.is_empty() {
            return None;
        }
        let message = msg!(
            "change-line-changed",
            line = line.new,
            fields = fields.into_list()
        );
        let place = |index| {
            Some(Place {
                line: Some(index),
                ..Place::default()
            })
        };
        Some(Change {
            old: place(line.old),
            new: place(line.new),
            line_in_new: Some(line.new),
            ..Change::of_package(ChangeKind::Changed, Changed::Line, message)
        })
    }

    /// A father keeps its place when its number changes. So does one that is swapped for its copy.
    fn is_same_father(&self, old: Option<usize>, new: Option<usize>) -> bool {
        match (old, new) {
            (Some(old), Some(new)) => {
                self.lines.new_of_old[old] == Some(new)
                    || self.old.lines.lineages[old] == self.new.lines.lineages[new]
            }
            _ => old == new,
        }
    }
}

/// From the line's first note or visible moment to its last, up to `chart_end`. Returns `None` for
/// a line that never shows anything.
fn busy_span(line: &Line, chart_end: f64) -> Option<Span> {
    let mut from = f64::INFINITY;
    let mut to = f64::NEG_INFINITY;
    for note in line.notes() {
        from = from.min(note.start);
        to = to.max(note.end);
    }
    for track in &line.alpha {
        let events = track.events();
        for (index, event) in events.iter().enumerate() {
            if event.from.max(event.to) > 0.0 {
                let next_start = events.get(index + 1).map_or(chart_end, |next| next.start);
                let until = if event.to > 0.0 {
                    next_start
                } else {
                    event.end
                };
                from = from.min(event.start.max(0.0));
                to = to.max(until.min(chart_end));
            }
        }
    }
    if from > to {
        None
    } else {
        Some(Span::new(from, to))
    }
}
