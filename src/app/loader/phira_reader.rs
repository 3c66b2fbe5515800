//! The thread that reads each chart again by Phira's rules, so that switching to them never waits.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use super::background::{Deliver, background_pool, lower_priority};
use crate::audio::Soundtrack;
use crate::chart::Rules;
use crate::check::refusals;
use crate::package::{Loaded, Package};
use crate::session::{Input, LoadEvent, PhiraReady};
use crate::{Result, msg, threads};

pub enum PhiraJob {
    /// The session has just been given this chart. The sender is dropped when the job is over.
    Read(Loaded, Sender<()>),
    /// The same chart now has all its media.
    Finish(Loaded),
}

/// A chart with all its media, for the checker.
pub struct ReadyToCheck {
    pub rpe: Loaded,
    /// `None` if it cannot be read by Phira's rules.
    pub phira: Option<Loaded>,
}

/// One save under both sets of rules.
struct Reading {
    rpe: Arc<Package>,
    phira: Result<Arc<Package>>,
}

pub struct PhiraReader {
    deliver: Deliver,
    to_checker: Sender<ReadyToCheck>,
    latest: Option<Reading>,
}

impl PhiraReader {
    pub fn new(deliver: Deliver, to_checker: Sender<ReadyToCheck>) -> Self {
        Self {
            deliver,
            to_checker,
            latest: None,
        }
    }

    /// A job that a newer one of its kind has overtaken is left out.
    pub fn run(mut self, jobs: &Receiver<PhiraJob>) {
        lower_priority();
        // It has a pool of its own, or the next save's parsing would queue behind it.
        let pool = background_pool("phira")
            .build()
            .expect("the system can start threads");
        while let Ok(first) = jobs.recv() {
            let mut to_read = None;
            let mut to_finish = None;
            for job in std::iter::once(first).chain(jobs.try_iter()) {
                match job {
                    PhiraJob::Read(loaded, busy) => to_read = Some((loaded, busy)),
                    PhiraJob::Finish(loaded) => to_finish = Some(loaded),
                }
            }
            if let Some((loaded, busy)) = to_read {
                threads::survive_panic(|| pool.install(|| self.read(&loaded)));
                drop(busy);
            }
            if let Some(loaded) = to_finish {
                threads::survive_panic(|| pool.install(|| self.finish(loaded)));
            }
        }
    }

    /// `None` unless `loaded` is of the save that was read last.
    fn known(&self, loaded: &Loaded) -> Option<Result<Arc<Package>>> {
        let latest = self.latest.as_ref()?;
        if !Arc::ptr_eq(&latest.rpe, &loaded.package) {
            return None;
        }
        Some(latest.phira.clone())
    }

    fn read(&mut self, loaded: &Loaded) {
        if self.known(loaded).is_some() {
            return;
        }
        self.latest = None;
        let package = read_by_phiras_rules(&loaded.package);
        self.latest = Some(Reading {
            rpe: loaded.package.clone(),
            phira: package.clone(),
        });
        self.send(describe(loaded, package));
    }

    fn finish(&self, loaded: Loaded) {
        let Some(package) = self.known(&loaded) else {
            return;
        };
        let mut ready = describe(&loaded, package);
        let mut phira = None;
        if let Ok(package) = &ready.package {
            phira = Some(loaded.with_package(package.clone()));
        }
        ready.soundtrack = phira.as_ref().map(Soundtrack::of);
        self.send(ready);
        self.to_checker
            .send(ReadyToCheck { rpe: loaded, phira })
            .ok();
    }

    fn send(&self, ready: PhiraReady) {
        (self.deliver)(Input::Load(LoadEvent::Phira(ready)));
    }
}

pub fn read_by_phiras_rules(package: &Package) -> Result<Arc<Package>> {
    match threads::survive_panic(|| package.under(Rules::Phira)) {
        Some(Ok(package)) => Ok(Arc::new(package)),
        Some(Err(cause)) => Err(cause.into()),
        None => Err(msg!("bug-title")),
    }
}

/// All that the session is told but the sound.
fn describe(rpe: &Loaded, package: Result<Arc<Package>>) -> PhiraReady {
    let refusals = match &package {
        Ok(package) => refusals(&rpe.with_package(package.clone())),
        Err(_) => Vec::new(),
    };
    PhiraReady {
        beside: rpe.package.clone(),
        package,
        refusals,
        soundtrack: None,
    }
}
