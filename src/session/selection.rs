//! Finds the selection again after a reload.

use crate::chart::{Chart, Line, Note};
use crate::draw::Selection;

/// `None` if its line is gone. If only its note is, the line stays selected.
pub fn follow_selection(selection: Selection, old: &Chart, new: &Chart) -> Option<Selection> {
    let old_line = &old.lines[selection.line];
    let new_line = new.lines.get(selection.line)?;
    Some(Selection {
        line: selection.line,
        note: selection
            .note
            .and_then(|slot| follow_note(slot, old_line, new_line)),
    })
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
