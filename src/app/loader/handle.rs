//! The window's end of the loader.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::background::{Deliver, background_pool};
use super::later_stages::LaterStages;
use super::reader::{Job, Reader};
use super::watcher::Watcher;
use crate::package::{Cache, Source};
use crate::session::{Baseline, Input};
use crate::threads;

/// Its threads end when it is dropped.
pub struct Loader {
    jobs: Sender<Job>,
}

impl Loader {
    /// `deliver` is called on the loader's threads.
    pub fn start(deliver: impl Fn(Input) + Send + Sync + 'static) -> Self {
        // This fails only if the pool is already there, which does no harm.
        background_pool("loading").build_global().ok();
        let deliver: Deliver = Arc::new(deliver);
        let cache = Arc::<Cache>::default();
        let later_stages = LaterStages::start(cache.clone(), deliver.clone());
        let (jobs, job_receiver) = mpsc::channel();
        let from_watcher = jobs.clone();
        threads::spawn("reader", move || {
            let watcher = Watcher::new(move |change| drop(from_watcher.send(Job::Change(change))));
            Reader::new(deliver, cache, later_stages, watcher).run(&job_receiver);
        });
        Self { jobs }
    }

    fn send(&self, job: Job) {
        // The reader outlives every panic, so it is there until this is dropped.
        self.jobs.send(job).ok();
    }

    /// Opens a chart. While one is open, it takes a skin too.
    pub fn open(&self, source: Source) {
        self.send(Job::Open(source));
    }

    /// `None` is the built-in skin.
    pub fn use_skin(&self, path: Option<PathBuf>) {
        self.send(Job::UseSkin(path));
    }

    pub fn reload(&self) {
        self.send(Job::Reload);
    }

    /// Compares the open chart with that version, now and after each save. `None` stops that.
    pub fn compare_with(&self, baseline: Option<Baseline>) {
        self.send(Job::CompareWith(baseline));
    }

    pub fn list_autosaves(&self) {
        self.send(Job::ListAutosaves);
    }

    /// Frees something large away from the frame loop.
    pub fn free(&self, garbage: Box<dyn Send>) {
        self.send(Job::Free(garbage));
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.send(Job::Stop);
    }
}
