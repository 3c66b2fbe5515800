//! The threads that take a chart on from the reader: they decode its sound, read it by Phira's
//! rules, work out its findings, and compare it with earlier versions.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::background::{Deliver, background_pool, lower_priority};
use super::comparer::{CompareJob, Comparer, NewLoad};
use super::phira_reader::{PhiraJob, PhiraReader, ReadyToCheck};
use crate::audio::Soundtrack;
use crate::check::{check, check_beside};
use crate::media::Sound;
use crate::package::{Cache, Loaded};
use crate::session::{FindingsIndex, Input, LoadEvent, SoundReady};
use crate::{msg, threads};

/// The threads end when this is dropped. Each leaves out a chart that a newer one has overtaken.
pub struct LaterStages {
    to_phira_reader: Sender<PhiraJob>,
    to_decoder: Sender<Loaded>,
    to_comparer: Sender<CompareJob>,
}

impl LaterStages {
    pub fn start(cache: Arc<Cache>, deliver: Deliver) -> Self {
        let (to_decoder, for_decoder) = mpsc::channel();
        let (to_phira_reader, for_phira_reader) = mpsc::channel();
        let (to_checker, for_checker) = mpsc::channel();
        let (to_comparer, for_comparer) = mpsc::channel();

        let comparer = Comparer::new(deliver.clone(), cache.clone());
        threads::spawn("comparer", move || comparer.run(&for_comparer));
        let mut decoder = SoundDecoder {
            cache,
            deliver: deliver.clone(),
            to_phira_reader: to_phira_reader.clone(),
            latest: None,
        };
        threads::spawn("sound decoder", move || {
            serve_latest(&for_decoder, |loaded| decoder.decode(loaded));
        });
        let phira_reader = PhiraReader::new(deliver.clone(), to_checker);
        threads::spawn("phira reader", move || phira_reader.run(&for_phira_reader));
        threads::spawn("checker", move || {
            // It has a pool of its own, or the next save's parsing would queue behind it.
            let pool = background_pool("checking")
                .build()
                .expect("the system can start threads");
            serve_latest(&for_checker, |charts| {
                deliver(Input::Load(pool.install(|| findings_of(charts))));
            });
        });
        Self {
            to_phira_reader,
            to_decoder,
            to_comparer,
        }
    }

    /// Takes a chart that has its pictures through all that is left. The session must have been
    /// given it first.
    pub fn finish(&self, loaded: Loaded) {
        let (busy, phira_read) = mpsc::channel();
        let job = PhiraJob::Read(loaded.clone(), busy);
        self.to_phira_reader.send(job).ok();
        self.to_decoder.send(loaded.clone()).ok();
        self.tell_comparer(CompareJob::Load(NewLoad { loaded, phira_read }));
    }

    pub fn tell_comparer(&self, job: CompareJob) {
        self.to_comparer.send(job).ok();
    }
}

fn findings_of(charts: ReadyToCheck) -> LoadEvent {
    let report = match &charts.phira {
        Some(phira) => check_beside(&charts.rpe, phira),
        None => check(&charts.rpe),
    };
    LoadEvent::Checked {
        package: charts.rpe.package,
        findings: Arc::new(FindingsIndex::new(report)),
    }
}

fn serve_latest<T>(charts: &Receiver<T>, mut work: impl FnMut(T)) {
    lower_priority();
    while let Ok(first) = charts.recv() {
        let latest = charts.try_iter().last().unwrap_or(first);
        threads::survive_panic(|| work(latest));
    }
}

struct SoundDecoder {
    cache: Arc<Cache>,
    deliver: Deliver,
    to_phira_reader: Sender<PhiraJob>,
    /// Holding on to these keeps them in the cache from one save to the next.
    latest: Option<Decoded>,
}

struct Decoded {
    sounds: Arc<crate::package::Sounds>,
    waveform: Arc<Vec<f32>>,
}

impl SoundDecoder {
    fn decode(&mut self, loaded: Loaded) {
        let loaded = loaded.with_sounds(&self.cache);
        let song = loaded.sounds.song.as_ref();
        let waveform = song.map(|song| self.waveform_of(song)).unwrap_or_default();
        let mut song_trouble = loaded.why_no_song();
        if song.is_none() && song_trouble.is_none() {
            song_trouble = Some(msg!("no-song"));
        }
        self.latest = Some(Decoded {
            sounds: loaded.sounds.clone(),
            waveform: waveform.clone(),
        });
        (self.deliver)(Input::Load(LoadEvent::Sound(SoundReady {
            package: loaded.package.clone(),
            soundtrack: Soundtrack::of(&loaded),
            waveform,
            song_trouble,
            warnings: loaded.sound_warnings(),
        })));
        self.to_phira_reader.send(PhiraJob::Finish(loaded)).ok();
    }

    fn waveform_of(&self, song: &Arc<Sound>) -> Arc<Vec<f32>> {
        const COLUMNS: usize = 4096;
        if let Some(latest) = &self.latest
            && latest
                .sounds
                .song
                .as_ref()
                .is_some_and(|known| Arc::ptr_eq(known, song))
        {
            return latest.waveform.clone();
        }
        Arc::new(song.waveform(COLUMNS))
    }
}
