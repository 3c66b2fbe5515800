//! Finds a line, and the selection, again after a reload or under other rules.

use crate::chart::{Chart, Line, Note};
use crate::draw::Selection;

/// `from` and `to` are one file under two sets of rules. They number their lines and notes alike,
/// but may keep the notes in different slots.
pub fn same_selection(selection: Selection, from: &Chart, to: &Chart) -> Selection {
    let Selection { line, note } = selection;
    let Some(slot) = note else {
        return selection;
    };
    let number = from.lines[line].notes()[slot].index;
    let in_same_slot = to.lines[line].notes().get(slot);
    if in_same_slot.is_some_and(|note| note.index == number) {
        return selection;
    }
    Selection {
        line,
        note: to.lines[line].slot_of(number),
    }
}

/// `None` if its line is gone. If only its note is, the line stays selected.
pub fn follow_selection(selection: Selection, old: &Chart, new: &Chart) -> Option<Selection> {
    let line = follow_line(selection.line, old, new)?;
    let mut note = None;
    if let Some(slot) = selection.note {
        note = follow_note(slot, &old.lines[selection.line], &new.lines[line]);
    }
    Some(Selection { line, note })
}

/// A line keeps its number, unless lines were added or removed. Then it is known by what it
/// holds, among the numbers that it may have moved to. `None` if it was removed.
pub fn follow_line(number: usize, old: &Chart, new: &Chart) -> Option<usize> {
    let added = new.lines.len().saturating_sub(old.lines.len());
    let removed = old.lines.len().saturating_sub(new.lines.len());
    let candidates = number.saturating_sub(removed)..new.lines.len().min(number + added + 1);
    let line = &old.lines[number];
    for is_alike in [is_unchanged, has_same_notes] {
        for candidate in candidates.clone() {
            if is_alike(line, &new.lines[candidate]) {
                return Some(candidate);
            }
        }
    }
    if removed > 0 { None } else { Some(number) }
}

/// The father is left out, since its number changes when lines are added or removed.
fn is_unchanged(a: &Line, b: &Line) -> bool {
    a.name == b.name
        && a.notes() == b.notes()
        && a.x == b.x
        && a.y == b.y
        && a.rotation == b.rotation
        && a.alpha == b.alpha
        && a.look == b.look
}

fn has_same_notes(a: &Line, b: &Line) -> bool {
    let mut pairs = a.notes().iter().zip(b.notes());
    !a.notes().is_empty()
        && a.notes().len() == b.notes().len()
        && pairs.all(|(a, b)| is_same_note(a, b))
}

/// A note is known by its time and place. One that was moved is known by its number in the file,
/// as long as none was added or removed.
fn follow_note(slot: usize, old: &Line, new: &Line) -> Option<usize> {
    let note = &old.notes()[slot];
    let mut by_number = None;
    if old.notes().len() == new.notes().len() {
        by_number = new.slot_of(note.index);
    }
    if by_number.is_some_and(|slot| is_same_note(&new.notes()[slot], note)) {
        return by_number;
    }
    new.notes()
        .iter()
        .position(|other| is_same_note(other, note))
        .or(by_number)
}

fn is_same_note(a: &Note, b: &Note) -> bool {
    a.start == b.start && a.x == b.x && a.kind == b.kind && a.above == b.above
}
