//! The thread that reads charts and their pictures, on request and when their files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::background::Deliver;
use super::comparer::CompareJob;
use super::later_stages::LaterStages;
use super::schedule::{Due, ReloadSchedule};
use super::watcher::{Change, Watcher};
use crate::assets::SkinPack;
use crate::draw::missing_characters;
use crate::package::{Cache, DiskView, Loaded, Package, Source, UsedFiles, is_skin, open_skin};
use crate::render::stage_info_of;
use crate::session::{Autosave, Baseline, Input, LoadEvent, LoadStep};
use crate::{Message, threads};

pub enum Job {
    Open(Source),
    UseSkin(Option<PathBuf>),
    Reload,
    CompareWith(Option<Baseline>),
    ListAutosaves,
    Change(Change),
    Free(Box<dyn Send>),
    Stop,
}

/// The chart that a reload reads.
struct Followed {
    source: Source,
    /// What its latest read used or looked for, even if that failed.
    used: Arc<UsedFiles>,
    /// Its latest read that succeeded.
    loaded: Option<Loaded>,
    has_failed: bool,
}

struct FollowedSkin {
    pack: Arc<SkinPack>,
    used: Arc<UsedFiles>,
    is_stale: bool,
}

pub struct Reader {
    deliver: Deliver,
    cache: Arc<Cache>,
    later_stages: LaterStages,
    watcher: Watcher,
    schedule: ReloadSchedule,
    chart: Option<Followed>,
    skin: Option<FollowedSkin>,
    /// New files that may be wanted, but that were locked when we looked.
    undecided: BTreeSet<PathBuf>,
    /// A recheck that fails in the same way does not bring back an error that the user has closed.
    reported_error: Option<Message>,
}

impl Reader {
    pub fn new(
        deliver: Deliver,
        cache: Arc<Cache>,
        later_stages: LaterStages,
        watcher: Watcher,
    ) -> Self {
        Self {
            deliver,
            cache,
            later_stages,
            watcher,
            schedule: ReloadSchedule::default(),
            chart: None,
            skin: None,
            undecided: BTreeSet::new(),
            reported_error: None,
        }
    }

    pub fn run(mut self, jobs: &Receiver<Job>) {
        /// A flood of events may hold back what is due for no more than this many jobs.
        const MAX_BATCH: usize = 1024;
        loop {
            let wait = match self.schedule.next_due() {
                Some(due) => due.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            let first = match jobs.recv_timeout(wait) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            for job in first.into_iter().chain(jobs.try_iter()).take(MAX_BATCH) {
                if matches!(job, Job::Stop) {
                    return;
                }
                threads::survive_panic(|| self.perform(job));
            }
            if let Some(due) = self.schedule.take_due(Instant::now()) {
                threads::survive_panic(|| self.reload_if_needed(due));
            }
        }
    }

    fn perform(&mut self, job: Job) {
        match job {
            Job::Open(source) => match &source.path {
                Some(path) if self.loaded().is_some() && is_skin(path) => self.use_skin(Some(path)),
                _ => self.open(source),
            },
            Job::UseSkin(path) => self.use_skin(path.as_deref()),
            Job::Reload => {
                self.schedule.note_read(Instant::now());
                if let Some(skin) = &mut self.skin {
                    skin.is_stale = true;
                }
                if let Err(cause) = self.reload() {
                    self.report(cause);
                }
            }
            // It goes by way of this thread, so that it comes after the chart that it is for.
            Job::CompareWith(baseline) => {
                self.later_stages
                    .tell_comparer(CompareJob::Choose(baseline));
            }
            Job::ListAutosaves => {
                if let Some(loaded) = self.loaded() {
                    (self.deliver)(Input::Autosaves(autosaves_of(&loaded.package)));
                }
            }
            Job::Change(change) => self.note_change(change),
            Job::Free(garbage) => {
                drop(garbage);
                self.cache.forget_unused();
            }
            Job::Stop => {}
        }
    }

    fn send(&self, event: LoadEvent) {
        (self.deliver)(Input::Load(event));
    }

    fn report(&mut self, error: Message) {
        self.reported_error = Some(error.clone());
        self.send(LoadEvent::Failed(error));
    }

    fn loaded(&self) -> Option<&Loaded> {
        self.chart.as_ref()?.loaded.as_ref()
    }

    fn open(&mut self, source: Source) {
        let name = source
            .path
            .as_deref()
            .and_then(Path::file_name)
            .unwrap_or_default();
        let file_name = name.to_string_lossy().into_owned();
        self.send(LoadEvent::Started(LoadStep::Chart { file_name }));
        let disk = DiskView::default();
        let outcome = Package::open_with(&source, &disk);
        // A file that cannot be opened does not end the watch on the chart that stays on screen.
        if outcome.is_ok() || self.loaded().is_none() {
            self.chart = Some(Followed {
                source,
                used: disk.used,
                loaded: None,
                has_failed: outcome.is_err(),
            });
            self.schedule.note_read(Instant::now());
            self.watch_used_files();
        }
        match outcome {
            Ok(package) => self.present(package),
            Err(cause) => self.report(cause.into()),
        }
    }

    fn reload_if_needed(&mut self, due: Due) {
        if due == Due::Reload {
            self.reported_error = None;
        } else {
            for path in std::mem::take(&mut self.undecided) {
                self.note_changed_path(path);
            }
            if !self.is_stale() {
                return;
            }
        }
        let Err(cause) = self.reload() else {
            return;
        };
        let is_news = self.reported_error.as_ref() != Some(&cause);
        if is_news && self.schedule.is_failure_final(Instant::now()) {
            self.report(cause);
        }
    }

    fn is_stale(&self) -> bool {
        let chart_is_stale = |chart: &Followed| chart.has_failed || chart.used.has_changed();
        self.chart.as_ref().is_some_and(chart_is_stale)
            || self.skin.as_ref().is_some_and(|skin| skin.is_stale)
    }

    fn reload(&mut self) -> Result<(), Message> {
        self.reload_skin();
        let Some(chart) = &mut self.chart else {
            return Ok(());
        };
        log::info!("reloading {:?}", chart.source.path);
        let disk = DiskView::default();
        let outcome = match &chart.loaded {
            Some(earlier) => earlier.package.reopen(&disk),
            None => Package::open_with(&chart.source, &disk),
        };
        chart.used = disk.used;
        chart.has_failed = outcome.is_err();
        if chart.has_failed {
            // The folder may have been removed, and Windows can keep its name taken for as long as
            // a watch holds it open.
            self.watcher.forget_all();
        }
        self.watch_used_files();
        self.present(outcome?);
        Ok(())
    }

    /// The chart goes on screen at once if it is new, and otherwise together with its pictures.
    fn present(&mut self, package: Package) {
        let loaded = Loaded::new(package).with_skin(self.skin_pack());
        let is_new = self.loaded().is_none();
        if is_new {
            self.later_stages.tell_comparer(CompareJob::Forget);
            self.send(LoadEvent::Started(LoadStep::Pictures));
            self.send(LoadEvent::Opened(loaded.clone()));
        }
        let loaded = loaded.with_assets(&self.cache);
        if is_new {
            self.send(LoadEvent::Started(LoadStep::Sound));
        }
        self.pass_on(loaded);
    }

    fn pass_on(&mut self, loaded: Loaded) {
        if let Some(chart) = &mut self.chart {
            chart.loaded = Some(loaded.clone());
        }
        let mut warnings = loaded.picture_warnings();
        let info = stage_info_of(&loaded.package);
        // This also readies the system's fonts, which spares the frame loop that wait.
        warnings.extend(missing_characters(
            &loaded.package.chart,
            &info,
            &loaded.assets,
        ));
        self.send(LoadEvent::Updated {
            loaded: loaded.clone(),
            warnings,
        });
        self.later_stages.finish(loaded);
    }

    fn skin_pack(&self) -> Option<Arc<SkinPack>> {
        Some(self.skin.as_ref()?.pack.clone())
    }

    fn use_skin(&mut self, path: Option<&Path>) {
        match path.map(read_skin).transpose() {
            Ok(skin) => self.skin = skin,
            Err(cause) => {
                (self.deliver)(Input::Warning(cause));
                return;
            }
        }
        self.watch_used_files();
        if let Some(loaded) = self.loaded().cloned() {
            self.pass_on(loaded.with_skin(self.skin_pack()));
        }
    }

    /// A skin that cannot be read stays as it was, and is tried again until the failure is final.
    fn reload_skin(&mut self) {
        let Some(skin) = self.skin.as_mut().filter(|skin| skin.is_stale) else {
            return;
        };
        match read_skin(&skin.pack.path) {
            Ok(fresh) => *skin = fresh,
            Err(cause) if self.schedule.is_failure_final(Instant::now()) => {
                skin.is_stale = false;
                (self.deliver)(Input::Warning(cause));
            }
            Err(_) => {}
        }
    }

    fn watch_used_files(&mut self) {
        let mut folders = BTreeSet::new();
        if let Some(chart) = &self.chart {
            folders.extend(chart.used.folders());
        }
        if let Some(skin) = &self.skin {
            folders.extend(skin.used.folders());
        }
        self.watcher.follow(folders);
    }

    fn note_change(&mut self, change: Change) {
        let path = match change {
            Change::Replaced(path) if self.watcher.covers(&path) => {
                self.watcher.forget(&path);
                self.schedule.note_change(Instant::now());
                path
            }
            Change::Written(path) | Change::Replaced(path) => path,
            Change::Unknown => {
                self.watcher.forget_all();
                self.schedule.note_change(Instant::now());
                return;
            }
        };
        self.note_changed_path(path);
        if !self.undecided.is_empty() && self.schedule.next_due().is_none() {
            self.schedule.start_rechecks(Instant::now());
        }
    }

    fn note_changed_path(&mut self, path: PathBuf) {
        if let Some(skin) = &mut self.skin
            && skin.used.is_affected_by(&path).unwrap_or(false)
        {
            skin.is_stale = true;
            self.schedule.note_change(Instant::now());
        }
        let Some(chart) = &self.chart else {
            return;
        };
        match chart.used.is_affected_by(&path) {
            Ok(true) => self.schedule.note_change(Instant::now()),
            Ok(false) => {}
            // The file cannot be read yet, so a recheck decides whether it is wanted.
            Err(_) => {
                self.undecided.insert(path);
            }
        }
    }
}

fn autosaves_of(package: &Package) -> Vec<Autosave> {
    let mut autosaves = Vec::new();
    for path in package.autosaves() {
        let written = path.metadata().and_then(|metadata| metadata.modified());
        let age = written.ok().map(|time| time.elapsed().unwrap_or_default());
        autosaves.push(Autosave { path, age });
    }
    autosaves
}

fn read_skin(path: &Path) -> Result<FollowedSkin, Message> {
    let disk = DiskView::default();
    let pack = Arc::new(open_skin(path, &disk)?);
    Ok(FollowedSkin {
        pack,
        used: disk.used,
        is_stale: false,
    })
}
