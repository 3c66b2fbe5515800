//! Finds which of the notes that are gone are the ones that are new.

use super::content::{NoteKey, Ticks, ticks_of};

/// A note that the other version does not have as it is.
#[derive(Clone, Copy, Debug)]
pub struct LooseNote {
    pub key: NoteKey,
    /// The number of its line in the new version.
    pub new_line: usize,
    /// The number of its line in its own version.
    pub line: usize,
    pub slot: usize,
}

/// Notes of the old version and of the new one that have no partner yet.
#[derive(Default)]
pub struct LooseNotes {
    pub old: Vec<LooseNote>,
    pub new: Vec<LooseNote>,
}

/// What two notes must have in common to be taken for one.
#[derive(Clone, Copy)]
enum Evidence {
    Everything,
    AllButLine,
    BeatAndX,
    AllButX,
    AllButBeat,
    Beat,
    /// It was dragged to another beat and another x.
    TraitsNearby,
}

impl Evidence {
    /// The parts of a note that must be equal.
    fn key(self, note: &LooseNote) -> (usize, Ticks, i64, u64) {
        let NoteKey { start, x, traits } = note.key;
        let line = note.new_line;
        match self {
            Self::Everything => (line, start, x, traits),
            Self::AllButLine => (0, start, x, traits),
            Self::BeatAndX => (line, start, x, 0),
            Self::AllButX => (line, start, 0, traits),
            Self::AllButBeat => (line, 0, x, traits),
            Self::Beat => (line, start, 0, 0),
            Self::TraitsNearby => (line, 0, 0, traits),
        }
    }

    fn max_ticks_apart(self) -> u64 {
        const NEARBY_BEATS: f64 = 4.0;
        match self {
            Self::TraitsNearby => ticks_of(NEARBY_BEATS).unsigned_abs(),
            _ => u64::MAX,
        }
    }
}

impl LooseNotes {
    /// Removes the notes that both versions have.
    pub fn drop_unchanged(&mut self) {
        self.take_pairs(Evidence::Everything);
    }

    /// Removes and returns the notes that were moved or changed, each as it was and as it is.
    pub fn take_changed(&mut self) -> Vec<[LooseNote; 2]> {
        let mut pairs = Vec::new();
        for evidence in [
            Evidence::AllButLine,
            Evidence::BeatAndX,
            Evidence::AllButX,
            Evidence::AllButBeat,
            Evidence::Beat,
            Evidence::TraitsNearby,
        ] {
            pairs.extend(self.take_pairs(evidence));
        }
        pairs
    }

    /// Walks both lists in order. Where one has more notes of a key, the nearest in time pair up.
    fn take_pairs(&mut self, evidence: Evidence) -> Vec<[LooseNote; 2]> {
        let order = |note: &LooseNote| (evidence.key(note), note.key, note.line, note.slot);
        let mut old = std::mem::take(&mut self.old);
        let mut new = std::mem::take(&mut self.new);
        old.sort_unstable_by_key(order);
        new.sort_unstable_by_key(order);
        let mut pairs = Vec::new();
        let mut old = &old[..];
        let mut new = &new[..];
        while let (Some(first_old), Some(first_new)) = (old.first(), new.first()) {
            let key = evidence.key(first_old).min(evidence.key(first_new));
            let old_count = old
                .iter()
                .take_while(|note| evidence.key(note) == key)
                .count();
            let new_count = new
                .iter()
                .take_while(|note| evidence.key(note) == key)
                .count();
            self.pair_by_time(&old[..old_count], &new[..new_count], evidence, &mut pairs);
            old = &old[old_count..];
            new = &new[new_count..];
        }
        self.old.extend(old);
        self.new.extend(new);
        pairs
    }

    /// Both lists are in time order. The notes that find no partner stay loose.
    fn pair_by_time(
        &mut self,
        mut old: &[LooseNote],
        mut new: &[LooseNote],
        evidence: Evidence,
        pairs: &mut Vec<[LooseNote; 2]>,
    ) {
        let apart = |a: &LooseNote, b: &LooseNote| a.key.start.abs_diff(b.key.start);
        while let ([first_old, old_rest @ ..], [first_new, new_rest @ ..]) = (old, new) {
            let ticks = apart(first_old, first_new);
            let is_too_far = ticks > evidence.max_ticks_apart();
            let has_nearer_old = old.len() > new.len() && apart(&old[1], first_new) < ticks;
            let has_nearer_new = new.len() > old.len() && apart(first_old, &new[1]) < ticks;
            if has_nearer_old || (is_too_far && first_old.key.start < first_new.key.start) {
                self.old.push(*first_old);
                old = old_rest;
            } else if has_nearer_new || is_too_far {
                self.new.push(*first_new);
                new = new_rest;
            } else {
                pairs.push([*first_old, *first_new]);
                old = old_rest;
                new = new_rest;
            }
        }
        self.old.extend(old);
        self.new.extend(new);
    }
}
