//! Finds which line of the new version each line of the old one has become.

use std::collections::VecDeque;

use foldhash::HashMap;
use rayon::prelude::*;

use super::content::{LineContent, hash_of};
use super::marks::Age;
use crate::chart::Chart;

/// Lines anywhere in the two versions are the same line if they share this much.
const MIN_SHARE_ANYWHERE: f64 = 0.5;

/// Which line of one version is which line of the other.
pub struct LineMatch {
    /// For each old line, its number in the new version.
    pub new_of_old: Vec<Option<usize>>,
    /// For each new line, its number in the old version.
    pub old_of_new: Vec<Option<usize>>,
}

/// One version's lines.
pub struct Lines {
    pub contents: Vec<LineContent>,
    /// Each line's fingerprint together with those of all its fathers.
    pub lineages: Vec<u64>,
}

impl Lines {
    pub fn new(chart: &Chart, contents: Vec<LineContent>) -> Self {
        let mut fathers_first: Vec<usize> = (0..contents.len()).collect();
        fathers_first.sort_by_key(|&line| chart.lines[line].depth);
        let mut lineages = vec![0; contents.len()];
        for line in fathers_first {
            let of_father = chart.lines[line].father.map(|father| lineages[father]);
            lineages[line] = hash_of((contents[line].fingerprint, of_father));
        }
        Self { contents, lineages }
    }

    fn fingerprints(&self) -> Vec<u64> {
        self.contents.iter().map(|line| line.fingerprint).collect()
    }
}

/// Two lines that have notes or events in common.
struct Likeness {
    old: usize,
    new: usize,
    /// The share of the larger line that both have, from 0 to 1.
    share: f64,
}

impl LineMatch {
    /// It goes from the surest evidence to the weakest.
    pub(super) fn find(old: &Lines, new: &Lines) -> Self {
        let mut found = Self {
            new_of_old: vec![None; old.contents.len()],
            old_of_new: vec![None; new.contents.len()],
        };
        found.pair_equal(&old.lineages, &new.lineages);
        found.pair_equal(&old.fingerprints(), &new.fingerprints());
        let likenesses = found.likenesses(old, new);
        for likeness in &likenesses {
            if likeness.share >= MIN_SHARE_ANYWHERE {
                found.pair_if_free(likeness.old, likeness.new);
            }
        }
        let [old_gaps, new_gaps] = found.gaps();
        for likeness in &likenesses {
            if old_gaps[likeness.old] == new_gaps[likeness.new] {
                found.pair_if_free(likeness.old, likeness.new);
            }
        }
        let [old_gaps, new_gaps] = found.gaps();
        found.pair_in_order(&old_gaps, &new_gaps);
        found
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

    fn pair_if_free(&mut self, old: usize, new: usize) {
        if self.new_of_old[old].is_none() && self.old_of_new[new].is_none() {
            self.new_of_old[old] = Some(new);
            self.old_of_new[new] = Some(old);
        }
    }

    /// Among copies of one line, those that have kept their places go together first.
    fn pair_equal(&mut self, old: &[u64], new: &[u64]) {
        let shorter = old.len().min(new.len());
        for line in 0..shorter {
            if old[line] == new[line] {
                self.pair_if_free(line, line);
            } else if old.len() != new.len() {
                break;
            }
        }
        for from_end in 1..=shorter {
            if old[old.len() - from_end] != new[new.len() - from_end] {
                break;
            }
            self.pair_if_free(old.len() - from_end, new.len() - from_end);
        }
        self.pair_in_order(old, new);
    }

    /// Pairs the free lines that have the same key, first with first.
    fn pair_in_order(&mut self, old_keys: &[u64], new_keys: &[u64]) {
        let mut waiting: HashMap<u64, VecDeque<usize>> = HashMap::default();
        for old in free_lines(&self.new_of_old) {
            waiting.entry(old_keys[old]).or_default().push_back(old);
        }
        for new in free_lines(&self.old_of_new) {
            if let Some(old) = waiting
                .get_mut(&new_keys[new])
                .and_then(VecDeque::pop_front)
            {
                self.pair_if_free(old, new);
            }
        }
    }

    /// For the old lines and for the new, a key that is equal for those that follow the same pair.
    fn gaps(&self) -> [Vec<u64>; 2] {
        let mut old_gaps = Vec::with_capacity(self.new_of_old.len());
        let mut gap = 0;
        for partner in &self.new_of_old {
            if let Some(new) = partner {
                gap = *new as u64 + 1;
            }
            old_gaps.push(gap);
        }
        let mut new_gaps = Vec::with_capacity(self.old_of_new.len());
        gap = 0;
        for (new, partner) in self.old_of_new.iter().enumerate() {
            if partner.is_some() {
                gap = new as u64 + 1;
            }
            new_gaps.push(gap);
        }
        [old_gaps, new_gaps]
    }

    /// The pairs of free lines that have something in common, the most alike first.
    fn likenesses(&self, old: &Lines, new: &Lines) -> Vec<Likeness> {
        /// A note or an event that more lines than this have tells little about any of them.
        const MAX_OWNERS: usize = 8;
        let old_features = Features::of(old, &self.new_of_old);
        let new_features = Features::of(new, &self.old_of_new);
        let mut shared: HashMap<(usize, usize), usize> = HashMap::default();
        let mut new_groups = new_features
            .sorted
            .chunk_by(|a, b| a.hash == b.hash)
            .peekable();
        for old_owners in old_features.sorted.chunk_by(|a, b| a.hash == b.hash) {
            let hash = old_owners[0].hash;
            while new_groups.peek().is_some_and(|group| group[0].hash < hash) {
                new_groups.next();
            }
            if let Some(new_owners) = new_groups.peek()
                && new_owners[0].hash == hash
                && old_owners.len().max(new_owners.len()) <= MAX_OWNERS
            {
                for old_owner in old_owners {
                    for new_owner in *new_owners {
                        *shared.entry((old_owner.line, new_owner.line)).or_default() += 1;
                    }
                }
            }
        }
        let mut likenesses = Vec::with_capacity(shared.len());
        for ((old, new), count) in shared {
            let larger = old_features.counts[old].max(new_features.counts[new]);
            let share = count as f64 / larger as f64;
            likenesses.push(Likeness { old, new, share });
        }
        let order = |pair: &Likeness| (pair.old.abs_diff(pair.new), pair.old, pair.new);
        likenesses.sort_by(|a, b| b.share.total_cmp(&a.share).then(order(a).cmp(&order(b))));
        likenesses
    }
}

fn free_lines(partners: &[Option<usize>]) -> Vec<usize> {
    (0..partners.len())
        .filter(|&line| partners[line].is_none())
        .collect()
}

/// A note or an event of a line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Feature {
    hash: u64,
    line: usize,
}

/// The different notes and events of the lines that have no partner yet.
struct Features {
    sorted: Vec<Feature>,
    /// How many each line has.
    counts: Vec<usize>,
}

impl Features {
    fn of(lines: &Lines, partners: &[Option<usize>]) -> Self {
        let mut sorted = Vec::new();
        for line in free_lines(partners) {
            sorted.extend(
                lines.contents[line]
                    .features()
                    .map(|hash| Feature { hash, line }),
            );
        }
        sorted.par_sort_unstable();
        sorted.dedup();
        let mut counts = vec![0; partners.len()];
        for feature in &sorted {
            counts[feature.line] += 1;
        }
        Self { sorted, counts }
    }
}
