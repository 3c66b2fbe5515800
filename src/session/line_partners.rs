//! Which line of one version is which line of the other, as their changes tell it.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use crate::chart::{Chart, Line};
use crate::compare::{Age, Change, ChangeKind, Changed};

pub struct LinePartners {
    /// For each old line, its number in the new version.
    new_of_old: Vec<Option<usize>>,
    /// For each new line, its number in the old version.
    old_of_new: Vec<Option<usize>>,
}

/// What tells lines apart, and stays the same under another tempo.
#[derive(PartialEq, Eq, Hash)]
struct Outline<'a> {
    name: &'a str,
    texture: Option<&'a str>,
    note_count: usize,
    event_count: usize,
}

impl<'a> Outline<'a> {
    fn of(line: &'a Line) -> Self {
        let tracks = [&line.x, &line.y, &line.rotation, &line.alpha];
        let tracks = tracks.into_iter().flatten();
        Self {
            name: &line.name,
            texture: line.look.texture.as_deref(),
            note_count: line.notes().len(),
            event_count: tracks.map(|track| track.events().len()).sum(),
        }
    }
}

/// The lines that both versions have, while they are being paired.
struct Pairing {
    partners: LinePartners,
    is_old_free: Vec<bool>,
    is_new_free: Vec<bool>,
}

impl Pairing {
    fn pair(&mut self, old: usize, new: usize) {
        if self.is_old_free[old] && self.is_new_free[new] {
            self.is_old_free[old] = false;
            self.is_new_free[new] = false;
            self.partners.new_of_old[old] = Some(new);
            self.partners.old_of_new[new] = Some(old);
        }
    }

    fn learn_from(&mut self, change: &Change) {
        let old_line = change.old.and_then(|place| place.line);
        match (change.what, change.kind, old_line, change.line_in_new) {
            (Changed::Line, ChangeKind::Removed, Some(old), _) => self.is_old_free[old] = false,
            (Changed::Line, ChangeKind::Added, _, Some(new)) => self.is_new_free[new] = false,
            // Such a note may have gone to another line.
            (Changed::Note, ChangeKind::Moved | ChangeKind::Changed, ..) => {}
            (_, _, Some(old), Some(new)) => self.pair(old, new),
            _ => {}
        }
    }

    /// Pairs the free lines that have the same key, first with first.
    fn pair_in_order<'a, K: Eq + Hash>(
        &mut self,
        old: &'a Chart,
        new: &'a Chart,
        key_of: impl Fn(&'a Line) -> K,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (number, line) in old.lines.iter().enumerate() {
            if self.is_old_free[number] {
                waiting.entry(key_of(line)).or_default().push_back(number);
            }
        }
        for (number, line) in new.lines.iter().enumerate() {
            if self.is_new_free[number]
                && let Some(partner) = waiting.get_mut(&key_of(line)).and_then(VecDeque::pop_front)
            {
                self.pair(partner, number);
            }
        }
    }
}

impl LinePartners {
    pub fn new(old: &Chart, new: &Chart, changes: &[Change]) -> Self {
        let mut pairing = Pairing {
            partners: Self {
                new_of_old: vec![None; old.lines.len()],
                old_of_new: vec![None; new.lines.len()],
            },
            is_old_free: vec![true; old.lines.len()],
            is_new_free: vec![true; new.lines.len()],
        };
        for change in changes {
            pairing.learn_from(change);
        }
        pairing.pair_in_order(old, new, Outline::of);
        pairing.pair_in_order(old, new, |_| ());
        pairing.partners
    }

    /// For the lines of the version of that age, and then for those of the other.
    fn tables_from(&self, age: Age) -> [&[Option<usize>]; 2] {
        match age {
            Age::Old => [&self.new_of_old, &self.old_of_new],
            Age::New => [&self.old_of_new, &self.new_of_old],
        }
    }

    /// The other version's number for a line of the version of that age.
    pub fn partner(&self, age: Age, line: usize) -> Option<usize> {
        let [own, _] = self.tables_from(age);
        own[line]
    }

    /// Like [`Self::partner`], but a line that a version lacks has a number there too, past those
    /// of its own lines. So a solo can name any line of either version.
    pub fn renumber(&self, age: Age, line: usize) -> usize {
        let [own, other] = self.tables_from(age);
        match own.get(line) {
            Some(partner) => partner.unwrap_or(other.len() + line),
            None => line - own.len(),
        }
    }
}
