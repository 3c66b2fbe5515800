//! Finds a note's slot from its number in the file.

use std::sync::OnceLock;

use super::Note;

/// A line's slots, in the order of their notes' numbers. Playing does not need them, so they are
/// sorted when they are first asked for.
#[derive(Clone, Debug, Default)]
pub struct SlotsByNumber(OnceLock<Box<[u32]>>);

impl SlotsByNumber {
    /// `notes` must be the same each time.
    pub fn find(&self, notes: &[Note], number: u32) -> Option<usize> {
        let number_at = |slot: &u32| notes[*slot as usize].index;
        let slots = self.0.get_or_init(|| {
            let mut slots: Box<[u32]> = (0..notes.len() as u32).collect();
            slots.sort_unstable_by_key(number_at);
            slots
        });
        let place = slots.binary_search_by_key(&number, number_at).ok()?;
        Some(slots[place] as usize)
    }
}

/// It follows from the notes, so it has no say in whether two lines are equal.
impl PartialEq for SlotsByNumber {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
