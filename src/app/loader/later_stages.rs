//! The threads that decode a chart's sound and work out its findings.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::audio::Soundtrack;
use crate::check::check;
use crate::media::Sound;
use crate::package::{Cache, Loaded};
use crate::session::{FindingsIndex, Input, LoadEvent, SoundReady};
use crate::{msg, threads};

pub type Deliver = Arc<dyn Fn(Input) + Send + Sync>;

/// On a machine with few cores, the frame loop comes first.
fn lower_priority() {
    /// Out of 99. The lowest would starve loading whenever drawing keeps every core busy.
    const BELOW_NORMAL: u8 = 36;
    if let Ok(value) = BELOW_NORMAL.try_into()
        && let Err(error) = set_current_thread_priority(ThreadPriority::Crossplatform(value))
    {
        log::debug!("the thread's priority stays as it is: {error}");
    }
}

pub fn background_pool(name: &'static str) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new()
        .thread_name(move |number| format!("{name} {number}"))
        .start_handler(|_| lower_priority())
}

/// Each chart that is sent gets its sound and then its findings, unless a newer one overtakes it.
pub fn start(cache: Arc<Cache>, deliver: Deliver) -> Sender<Loaded> {
    let (to_decoder, for_decoder) = mpsc::channel();
    let (to_checker, for_checker) = mpsc::channel();
    let mut decoder = SoundDecoder {
        cache,
        deliver: deliver.clone(),
        to_checker,
        latest: None,
    };
    threads::spawn("sound decoder", move || {
        serve_latest(&for_decoder, |loaded| decoder.decode(loaded));
    });
    threads::spawn("checker", move || {
        // It has a pool of its own, or the next save's parsing would queue behind it.
        let pool = background_pool("checking")
            .build()
            .expect("the system can start threads");
        serve_latest(&for_checker, |loaded| {
            let findings = Arc::new(pool.install(|| FindingsIndex::new(check(&loaded))));
            deliver(Input::Load(LoadEvent::Checked {
                package: loaded.package,
                findings,
            }));
        });
    });
    to_decoder
}

fn serve_latest(charts: &Receiver<Loaded>, mut work: impl FnMut(Loaded)) {
    lower_priority();
    while let Ok(first) = charts.recv() {
        let latest = charts.try_iter().last().unwrap_or(first);
        threads::survive_panic(|| work(latest));
    }
}

struct SoundDecoder {
    cache: Arc<Cache>,
    deliver: Deliver,
    to_checker: Sender<Loaded>,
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
        self.to_checker.send(loaded).ok();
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
