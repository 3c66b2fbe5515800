//! The notes that were added, removed, moved or changed.

use rayon::prelude::*;

use super::change::{Change, ChangeKind, Changed, Place};
use super::content::{NoteTraits, beat_of};
use super::fields::{ChangedFields, from_thousandths, hex_color, or_none, yes_or_no};
use super::note_match::{LooseNote, LooseNotes};
use super::pair::{SameLine, Side, VersionPair};
use crate::chart::{Note, NoteKind};
use crate::time::Span;
use crate::{Message, msg};

/// A note in one of the versions.
struct FoundNote<'a> {
    side: &'a Side<'a>,
    loose: LooseNote,
    note: &'a Note,
    beats: Span,
}

impl<'a> FoundNote<'a> {
    fn new(side: &'a Side<'a>, loose: LooseNote) -> Self {
        let note = &side.chart.lines[loose.line].notes()[loose.slot];
        let clock = side.clock(loose.line);
        Self {
            side,
            loose,
            note,
            beats: Span::new(clock.beat(note.start), clock.beat(note.end)),
        }
    }

    fn place(&self) -> Option<Place> {
        Some(Place {
            line: Some(self.loose.line),
            note: Some(self.note.index),
            span: Some(Span::new(self.note.start, self.note.end)),
        })
    }

    fn beat(&self) -> String {
        self.side.format.spell_beat(self.beats.from)
    }

    fn x(&self) -> f64 {
        self.side.format.note_x(self.note)
    }

    fn traits(&self) -> NoteTraits<'a> {
        NoteTraits::of(
            self.note,
            self.side.clock(self.loose.line),
            self.side.format,
        )
    }
}

impl VersionPair<'_> {
    /// The notes of a line that was added or removed are part of that change.
    pub fn note_changes(&self) -> Vec<Change> {
        let of_lines: Vec<LooseNotes> = self
            .edited_lines()
            .par_iter()
            .map(|&line| self.loose_notes(line))
            .collect();
        let mut loose = LooseNotes::default();
        for of_line in of_lines {
            loose.old.extend(of_line.old);
            loose.new.extend(of_line.new);
        }
        let mut pairs = loose.take_changed();
        pairs.retain(|[old, new]| !is_only_rounded(old, new));
        let mut changes: Vec<Change> = pairs
            .par_iter()
            .map(|&[old, new]| self.changed_note(old, new))
            .collect();
        changes.par_extend(loose.old.par_iter().map(|&note| self.removed_note(note)));
        changes.par_extend(loose.new.par_iter().map(|&note| self.added_note(note)));
        changes
    }

    fn loose_notes(&self, line: SameLine) -> LooseNotes {
        let all_of = |side: &Side, own_line: usize| {
            let mut notes = Vec::new();
            for (slot, &key) in side.lines.contents[own_line].notes.iter().enumerate() {
                notes.push(LooseNote {
                    key,
                    new_line: line.new,
                    line: own_line,
                    slot,
                });
            }
            notes
        };
        let mut loose = LooseNotes {
            old: all_of(&self.old, line.old),
            new: all_of(&self.new, line.new),
        };
        loose.drop_unchanged();
        loose
    }

    fn note_change(&self, kind: ChangeKind, message: Message, shown: &FoundNote) -> Change {
        let clock = self.new.clock(shown.loose.new_line);
        Change {
            kind,
            what: Changed::Note,
            message,
            old: None,
            new: None,
            line_in_new: Some(shown.loose.new_line),
            beats: Some(shown.beats),
            span_in_new: Some(Span::new(
                clock.seconds(shown.beats.from),
                clock.seconds(shown.beats.to),
            )),
        }
    }

    fn added_note(&self, loose: LooseNote) -> Change {
        let new = FoundNote::new(&self.new, loose);
        let message = msg!(
            "change-note-added",
            line = loose.line,
            kind = new.note.kind.name(),
            beat = new.beat(),
            x = new.x()
        );
        Change {
            new: new.place(),
            ..self.note_change(ChangeKind::Added, message, &new)
        }
    }

    fn removed_note(&self, loose: LooseNote) -> Change {
        let old = FoundNote::new(&self.old, loose);
        let mut message = msg!(
            "change-note-removed",
            line = loose.new_line,
            kind = old.note.kind.name(),
            beat = old.beat(),
            x = old.x()
        );
        if loose.line != loose.new_line {
            message = msg!("change-line-was", change = message, line = loose.line);
        }
        Change {
            old: old.place(),
            ..self.note_change(ChangeKind::Removed, message, &old)
        }
    }

    fn changed_note(&self, old: LooseNote, new: LooseNote) -> Change {
        let old = FoundNote::new(&self.old, old);
        let new = FoundNote::new(&self.new, new);
        let mut fields = ChangedFields::default();
        if old.loose.new_line != new.loose.new_line {
            fields.add(
                msg!("change-field-line"),
                old.loose.new_line,
                new.loose.new_line,
            );
        }
        if old.loose.key.start != new.loose.key.start {
            fields.add(msg!("change-field-beat"), old.beat(), new.beat());
        }
        if old.loose.key.x != new.loose.key.x {
            fields.add("x", old.x(), new.x());
        }
        let is_only_moved = old.loose.key.traits == new.loose.key.traits;
        if !is_only_moved {
            compare_traits(&old.traits(), &new.traits(), &mut fields);
        }
        let line = new.loose.line;
        let kind = new.note.kind.name();
        let beat = new.beat();
        let fields = fields.into_list();
        let change = if is_only_moved {
            let message = msg!(
                "change-note-moved",
                line = line,
                kind = kind,
                beat = beat,
                fields = fields
            );
            self.note_change(ChangeKind::Moved, message, &new)
        } else {
            let message = msg!(
                "change-note-changed",
                line = line,
                kind = kind,
                beat = beat,
                fields = fields
            );
            self.note_change(ChangeKind::Changed, message, &new)
        };
        Change {
            old: old.place(),
            new: new.place(),
            ..change
        }
    }
}

/// Whether a note differs only as it would if its beat were written with three decimals.
fn is_only_rounded(old: &LooseNote, new: &LooseNote) -> bool {
    const MAX_BEATS: f64 = 6e-4;
    let rest_of = |note: &LooseNote| (note.new_line, note.key.x, note.key.traits);
    rest_of(old) == rest_of(new)
        && (beat_of(old.key.start) - beat_of(new.key.start)).abs() < MAX_BEATS
}

/// The fields have RPE's names, in every format.
fn compare_traits(old: &NoteTraits, new: &NoteTraits, fields: &mut ChangedFields) {
    fields.compare("type", [old.kind, new.kind], NoteKind::name);
    if old.length != new.length {
        let [old_beats, new_beats] = [old.length, new.length].map(from_thousandths);
        fields.add(msg!("change-field-length"), old_beats, new_beats);
    }
    fields.compare("above", [old.above, new.above], yes_or_no);
    fields.compare("isFake", [old.fake, new.fake], yes_or_no);
    fields.compare("speed", [old.speed, new.speed], from_thousandths);
    fields.compare("size", [old.size, new.size], from_thousandths);
    fields.compare("alpha", [old.alpha, new.alpha], from_thousandths);
    fields.compare("yOffset", [old.y_offset, new.y_offset], from_thousandths);
    fields.compare(
        "visibleTime",
        [old.visible_time, new.visible_time],
        from_thousandths,
    );
    fields.compare("tint", [old.tint, new.tint], hex_color);
    fields.compare("tintHitEffects", [old.hit_tint, new.hit_tint], |tint| {
        or_none(tint.map(hex_color))
    });
    fields.compare("hitsound", [old.hit_sound, new.hit_sound], or_none);
}
