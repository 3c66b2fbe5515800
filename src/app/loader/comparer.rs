//! The thread that says what each save changed, and compares the chart with a chosen version.
//!
//! Besides the latest load it keeps at most three: the first, the previous and the compared one.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::background::{Deliver, background_pool, lower_priority};
use super::phira_reader::read_by_phiras_rules;
use crate::compare::Version;
use crate::package::{Cache, DiskView, Loaded, Package, Source};
use crate::session::{Baseline, ChangeList, Compared, Input, LoadEvent, OldVersion, SaveCompared};
use crate::{Message, Result, msg, threads};

pub enum CompareJob {
    /// Another chart is being opened.
    Forget,
    Load(NewLoad),
    Choose(Option<Baseline>),
}

/// A chart with its pictures, which the session has just been given.
pub struct NewLoad {
    pub loaded: Loaded,
    /// Its sender is dropped once the chart has been read by Phira's rules. The picture may be
    /// waiting for that, so the comparison leaves the cores to it.
    pub phira_read: Receiver<()>,
}

/// A version, and the pictures that it had.
#[derive(Clone)]
struct Kept {
    version: Version,
    loaded: Loaded,
}

struct History {
    first: Kept,
    /// The load before the last one that changed anything. Until then it is the first.
    previous: Kept,
    latest: Kept,
    /// From `previous` to `latest`. It is `None` until a reload has changed something.
    last_changes: Option<Arc<ChangeList>>,
}

struct Choice {
    baseline: Baseline,
    /// The baseline's file, once it has been read.
    file: Option<Kept>,
    /// What the session was last given as the old version.
    delivered: Option<OldVersion>,
}

pub struct Comparer {
    deliver: Deliver,
    cache: Arc<Cache>,
    history: Option<History>,
    choice: Option<Choice>,
}

impl Kept {
    fn of(loaded: Loaded) -> Self {
        Self {
            version: Version::of(loaded.package.clone()),
            loaded,
        }
    }

    fn is(&self, loaded: &Loaded) -> bool {
        Arc::ptr_eq(&self.loaded.package, &loaded.package)
    }
}

impl History {
    fn add(&mut self, new: Kept) -> SaveCompared {
        let before = std::mem::replace(&mut self.latest, new);
        let had_changes = self.last_changes.take().is_some();
        let mut changes = ChangeList::between(&before.version, &self.latest.version);
        let has_changed = !changes.all.is_empty();
        if has_changed {
            self.previous = before;
        } else if had_changes {
            // The same notes may be in other places of the file now.
            changes = ChangeList::between(&self.previous.version, &self.latest.version);
        }
        let changes = Arc::new(changes);
        if has_changed || had_changes {
            self.last_changes = Some(changes.clone());
        }
        SaveCompared {
            package: self.latest.loaded.package.clone(),
            has_changed,
            changes,
        }
    }

    fn changes_since(&self, old: &Kept) -> Arc<ChangeList> {
        match &self.last_changes {
            Some(changes) if self.previous.is(&old.loaded) => changes.clone(),
            _ => Arc::new(ChangeList::between(&old.version, &self.latest.version)),
        }
    }
}

impl Choice {
    fn old_version(&mut self, history: &History, cache: &Cache) -> Result<Kept> {
        match (&self.baseline, &self.file) {
            (Baseline::First, _) => Ok(history.first.clone()),
            (Baseline::Previous, _) => Ok(history.previous.clone()),
            (Baseline::File(_), Some(file)) => Ok(file.clone()),
            (Baseline::File(source), None) => {
                let package = open_version(&history.latest.loaded.package, source)?;
                let file = Kept::of(Loaded::new(package).with_assets(cache));
                Ok(self.file.insert(file).clone())
            }
        }
    }

    fn compare(&mut self, history: &History, cache: &Cache) -> Result<Compared> {
        let kept = self.old_version(history, cache)?;
        let delivered = self.delivered.take().filter(|old| kept.is(&old.loaded));
        let (changes, old) = rayon::join(
            || history.changes_since(&kept),
            || {
                delivered.unwrap_or_else(|| OldVersion {
                    phira: read_by_phiras_rules(&kept.loaded.package),
                    loaded: kept.loaded.clone(),
                })
            },
        );
        self.delivered = Some(old.clone());
        Ok(Compared {
            package: history.latest.loaded.package.clone(),
            baseline: self.baseline.clone(),
            old,
            changes,
        })
    }
}

/// A chart's own file needs no choice among charts, and may have any name.
fn open_version(new: &Package, source: &Source) -> Result<Package> {
    let is_chart_file = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        extension == "json" || extension == "pec"
    };
    let mut source = source.clone();
    if source.path.as_deref().is_some_and(is_chart_file) {
        source.chart = None;
    }
    // Its files are noted apart from the chart's, so that they reload nothing.
    Ok(new.open_version(&source, &DiskView::default())?)
}

impl Comparer {
    pub fn new(deliver: Deliver, cache: Arc<Cache>) -> Self {
        Self {
            deliver,
            cache,
            history: None,
            choice: None,
        }
    }

    pub fn run(mut self, jobs: &Receiver<CompareJob>) {
        lower_priority();
        // It has a pool of its own, or the next save's parsing would queue behind it.
        let pool = background_pool("comparing")
            .build()
            .expect("the system can start threads");
        while let Ok(first) = jobs.recv() {
            let batch = std::iter::once(first).chain(jobs.try_iter()).collect();
            if threads::survive_panic(|| pool.install(|| self.perform(batch))).is_none() {
                self.give_up(msg!("bug-title"));
            }
            self.cache.forget_unused();
        }
    }

    /// A save that a newer one has overtaken is left out, so its changes count as the newer one's.
    fn perform(&mut self, jobs: Vec<CompareJob>) {
        let mut save = None;
        let mut is_due = false;
        for job in jobs {
            match job {
                CompareJob::Forget => {
                    self.history = None;
                    self.choice = None;
                    save = None;
                }
                CompareJob::Load(load) => match &self.history {
                    None => self.begin_history(load.loaded),
                    // It has only been given another skin.
                    Some(history) if history.latest.is(&load.loaded) => {}
                    Some(_) => save = Some(load),
                },
                CompareJob::Choose(baseline) => {
                    self.choice = baseline.map(|baseline| Choice {
                        baseline,
                        file: None,
                        delivered: None,
                    });
                    is_due = true;
                }
            }
        }
        if let (Some(save), Some(history)) = (save, &mut self.history) {
            let new = Kept::of(save.loaded);
            save.phira_read.recv().ok();
            let event = LoadEvent::SaveCompared(history.add(new));
            (self.deliver)(Input::Load(event));
            is_due = true;
        }
        if is_due {
            self.compare_with_choice();
        }
    }

    fn begin_history(&mut self, loaded: Loaded) {
        let first = Kept::of(loaded);
        self.history = Some(History {
            previous: first.clone(),
            latest: first.clone(),
            first,
            last_changes: None,
        });
    }

    fn compare_with_choice(&mut self) {
        let (Some(history), Some(choice)) = (&self.history, &mut self.choice) else {
            return;
        };
        match choice.compare(history, &self.cache) {
            Ok(compared) => (self.deliver)(Input::Load(LoadEvent::Compared(compared))),
            Err(cause) => self.give_up(cause),
        }
    }

    fn give_up(&mut self, cause: Message) {
        if let Some(Choice { baseline, .. }) = self.choice.take() {
            (self.deliver)(Input::Load(LoadEvent::CannotCompare { baseline, cause }));
        }
    }
}
