//! The findings as the list shows them: filtered, by cause, and with a current one.

use std::sync::Arc;

use super::action::Direction;
use super::findings::{FindingsIndex, Stop};
use super::findings_filter::FindingsFilter;
use super::selection::follow_line;
use super::steps::next_item;
use crate::chart::Chart;
use crate::report::{Finding, Level, Rule};
use crate::time::ChartTime;

#[derive(Default)]
pub struct FindingsList {
    /// `None` until the chart has been checked.
    pub index: Option<Arc<FindingsIndex>>,
    pub filter: FindingsFilter,
    /// The indices of the findings that pass the filter, sorted.
    pub listed: Vec<usize>,
    /// The same findings by cause, with the most severe first.
    pub causes: Vec<ListedCause>,
    /// The index of the finding that was last gone to.
    pub current: Option<usize>,
    /// The cause whose places are listed. It goes by name, so that it outlasts a save.
    opened: Option<CauseId>,
    /// The current finding of the save before, while the new save is being checked.
    bookmark: Option<Finding>,
    /// How many findings match the search. It is indexed by [`Level`].
    counts: [usize; 3],
    pub(super) borrowed_zoom: Option<BorrowedZoom>,
}

/// A zoom that a finding asked for, which the next finding undoes.
#[derive(Clone, Copy, Debug)]
pub(super) struct BorrowedZoom {
    pub before: f64,
    pub after: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CauseId {
    pub rule: Rule,
    pub name: String,
}

/// The findings of one cause that pass the filter.
#[derive(Clone, Debug)]
pub struct ListedCause {
    pub id: CauseId,
    /// Indices in the findings, in time order.
    pub places: Vec<usize>,
    /// The place that stands for them all, which is the first of the most severe.
    pub example: usize,
}

impl CauseId {
    fn of(finding: &Finding) -> Self {
        Self {
            rule: finding.rule,
            name: finding.cause_name(),
        }
    }
}

impl FindingsList {
    /// Call this after the findings or the filter have changed.
    pub(super) fn refresh(&mut self, chart: Option<&Chart>) {
        self.unlist();
        let (Some(chart), Some(index)) = (chart, &self.index) else {
            return;
        };
        let mut passes = self.filter.matches(chart, index);
        for (place, finding) in index.all.iter().enumerate() {
            self.counts[finding.level as usize] += usize::from(passes[place]);
            passes[place] &= self.filter.shows_level(finding.level);
            if passes[place] {
                self.listed.push(place);
            }
        }
        for group in &index.causes {
            let mut places = group.places.clone();
            places.retain(|&place| passes[place]);
            if let Some(&example) = places.iter().min() {
                self.causes.push(ListedCause {
                    id: CauseId::of(&index.all[example]),
                    places,
                    example,
                });
            }
        }
        let level = |cause: &ListedCause| index.all[cause.example].level;
        self.causes
            .sort_by_key(|cause| std::cmp::Reverse(level(cause)));
    }

    fn unlist(&mut self) {
        self.listed.clear();
        self.causes.clear();
        self.counts = [0; 3];
    }

    /// How many findings of that level match the search.
    pub fn count(&self, level: Level) -> usize {
        self.counts[level as usize]
    }

    pub fn get(&self, index: usize) -> Option<&Finding> {
        self.index.as_ref()?.all.get(index)
    }

    /// The cause whose places are listed, unless the filter or a save has left it none.
    pub fn opened(&self) -> Option<&ListedCause> {
        let opened = self.opened.as_ref()?;
        self.causes.iter().find(|cause| cause.id == *opened)
    }

    /// The current finding, if it is listed under that cause.
    pub fn current_in(&self, cause: &ListedCause) -> Option<usize> {
        let current = self.current?;
        let finding = self.get(current)?;
        let is_listed = self.listed.binary_search(&current).is_ok();
        let is_in_cause = finding.rule == cause.id.rule && finding.cause_name() == cause.id.name;
        (is_listed && is_in_cause).then_some(current)
    }

    /// Lists the places of that finding's cause, or with `None` the causes.
    pub(super) fn open_cause_of(&mut self, index: Option<usize>) {
        self.opened = index.and_then(|index| self.get(index)).map(CauseId::of);
    }

    /// Goes back to the causes if the finding is not among the places that are listed.
    pub(super) fn make_current(&mut self, index: usize) {
        self.current = Some(index);
        if self.opened != self.get(index).map(CauseId::of) {
            self.opened = None;
        }
    }

    /// Makes the first finding of that rule the current one, and drops a filter that hides it.
    pub(super) fn reveal_first(&mut self, rule: Rule, chart: Option<&Chart>) {
        let Some(index) = &self.index else {
            return;
        };
        let Some(first) = index.all.iter().position(|finding| finding.rule == rule) else {
            return;
        };
        self.make_current(first);
        if self.listed.binary_search(&first).is_err() {
            self.filter = FindingsFilter::default();
            self.refresh(chart);
        }
    }

    /// Returns the findings that it had. It looks for the current one among the next.
    pub(super) fn clear(&mut self) -> Option<Arc<FindingsIndex>> {
        if let Some(current) = self.current.take() {
            self.bookmark = self.get(current).cloned();
        }
        self.unlist();
        self.index.take()
    }

    /// Call this after [`Self::clear`], when another chart has been opened.
    pub(super) fn forget_place(&mut self) {
        self.bookmark = None;
        self.opened = None;
    }

    /// Call this after [`Self::clear`], when a save may have renumbered the lines.
    pub(super) fn follow_save(&mut self, old: &Chart, new: &Chart) {
        if let Some(bookmark) = &mut self.bookmark
            && let Some(line) = bookmark.line
        {
            bookmark.line = follow_line(line, old, new);
        }
    }

    pub(super) fn receive(&mut self, index: Arc<FindingsIndex>, chart: &Chart) {
        if let Some(bookmark) = self.bookmark.take() {
            self.current = find_again(&bookmark, &index);
        }
        self.index = Some(index);
        self.refresh(Some(chart));
        if self.filter.search.is_empty() && self.opened().is_none() {
            self.opened = None;
        }
    }

    /// The next stop whose finding passes the filter.
    pub(super) fn next_stop(&self, time: ChartTime, direction: Direction) -> Option<Stop> {
        let mut stops = self.index.as_ref()?.stops.clone();
        stops.retain(|stop| self.listed.binary_search(&stop.finding).is_ok());
        let time_of = |stop: &Stop| stop.time.seconds();
        next_item(&stops, time_of, time.seconds(), direction).copied()
    }

    /// The place beside the current one, or with none the next one from `time`.
    pub(super) fn next_place(
        &self,
        cause: &ListedCause,
        time: ChartTime,
        direction: Direction,
    ) -> Option<usize> {
        let places = &cause.places;
        let is_current = |&place: &usize| Some(place) == self.current;
        let is_past = |&place: &usize| {
            let span = self.get(place).and_then(|finding| finding.span);
            span.is_some_and(|span| span.from < time.seconds())
        };
        let row = match (places.iter().position(is_current), direction) {
            (Some(row), Direction::Forward) => row + 1,
            (Some(row), Direction::Back) => row.checked_sub(1)?,
            (None, Direction::Forward) => places.partition_point(is_past),
            (None, Direction::Back) => places.partition_point(is_past).checked_sub(1)?,
        };
        places.get(row).copied()
    }
}

/// The finding of the same cause, line and time as one of the save before. Its place in the file
/// only breaks a tie, since that shifts whenever something before it is added or removed.
fn find_again(old: &Finding, index: &FindingsIndex) -> Option<usize> {
    let name = old.cause_name();
    let mut groups = index.causes.iter();
    let group = groups.find(|group| group.rule == old.rule && group.cause == name)?;
    let mut best = None;
    for &place in &group.places {
        let new = &index.all[place];
        let distance = match (old.span, new.span) {
            (Some(old), Some(new)) if old.from <= new.to && new.from <= old.to => {
                (old.from - new.from).abs() + (old.to - new.to).abs()
            }
            (None, None) if old.message == new.message => 0.0,
            _ => continue,
        };
        let misfit = (distance, old.path != new.path);
        if old.line == new.line && best.is_none_or(|(least, _)| misfit < least) {
            best = Some((misfit, place));
        }
    }
    best.map(|(_, place)| place)
}
