//! Loads off the frame loop, in stages: the chart, its pictures, its sound, then its findings.
//!
//! One thread reads charts and pictures, a second decodes sound and a third checks, so that none waits for a later one.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::survey::Survey;
use super::watch::Watch;
use crate::assets::{Assets, SkinPack};
use crate::audio::Soundtrack;
use crate::check::{MediaFacts, check};
use crate::draw::missing_characters;
use crate::media::Sound;
use crate::package::{Cache, DiskView, HitSounds, Package, Source, load_song, urgent};
use crate::{Message, msg};

pub enum Request {
    /// A chart, or a skin.
    Open(Source),
    /// `None` is the built-in one.
    Skin(Option<PathBuf>),
    Reload,
    /// A file of the chart was written to.
    Changed,
    Discard(Box<dyn Send>),
}

#[derive(Clone)]
pub struct Show {
    pub package: Arc<Package>,
    pub assets: Arc<Assets>,
    pub skin: Option<Arc<SkinPack>>,
    pub skin_path: Option<PathBuf>,
}

pub enum Update {
    Progress(Message, f32),
    Warning(Message),
    Failed(Message),
    /// `is_new` unless it is the same chart again.
    Show {
        show: Show,
        is_new: bool,
    },
    Sound {
        package: Arc<Package>,
        program: Soundtrack,
        waveform: Arc<Vec<f32>>,
        trouble: Option<Message>,
    },
    Survey {
        package: Arc<Package>,
        survey: Arc<Survey>,
    },
}

type Tell = Arc<dyn Fn(Update) + Send + Sync>;

pub struct Loader(Sender<Request>);

/// On a machine with few cores, the frame loop comes first.
fn yield_to_frames() {
    // Of 0 to 99. The lowest would starve loading whenever drawing keeps every core busy.
    const BELOW_NORMAL: u8 = 36;
    if let Ok(value) = BELOW_NORMAL.try_into() {
        thread_priority::set_current_thread_priority(
            thread_priority::ThreadPriority::Crossplatform(value),
        )
        .ok();
    }
}

impl Loader {
    pub fn start(tell: impl Fn(Update) + Send + Sync + 'static) -> Self {
        rayon::ThreadPoolBuilder::new()
            .start_handler(|_| yield_to_frames())
            .build_global()
            .ok();
        let (tell, cache): (Tell, Arc<Cache>) = (Arc::new(tell), Arc::default());
        let ((requests, requested), (to_sound, sounding)) = (mpsc::channel(), mpsc::channel());
        let (own_tell, own_cache, changes) = (tell.clone(), cache.clone(), requests.clone());
        std::thread::spawn(move || sound_shows(&sounding, &own_cache, &own_tell));
        std::thread::spawn(move || {
            let watch = Watch::new(move || drop(changes.send(Request::Changed)));
            Reader {
                tell,
                cache,
                to_sound,
                watch,
                wanted: None,
                show: None,
                skin: None,
                warned: Vec::new(),
            }
            .serve(&requested);
        });
        Self(requests)
    }

    pub fn request(&self, request: Request) {
        self.0.send(request).ok();
    }

    /// Frees something large off the frame loop.
    pub fn discard(&self, garbage: impl Send + 'static) {
        self.request(Request::Discard(Box::new(garbage)));
    }
}

struct Reader {
    tell: Tell,
    cache: Arc<Cache>,
    to_sound: Sender<Show>,
    watch: Watch,
    /// What a reload opens. It is not what is shown while a first load of it fails.
    wanted: Option<Source>,
    show: Option<Show>,
    skin: Option<(PathBuf, Arc<SkinPack>)>,
    /// What has been said about this chart, so that each save does not say it again.
    warned: Vec<Message>,
}

impl Reader {
    fn serve(mut self, requests: &Receiver<Request>) {
        /// An editor's writes come in a burst. The chart is read once they pause.
        const QUIET: Duration = Duration::from_millis(35);
        /// A file that fails to read may still be being written, so it gets this long and a second try.
        const SECOND_TRY: Duration = Duration::from_millis(250);
        // The wait before the next reload, and whether its failure is to be shown.
        let mut pending: Option<(Duration, bool)> = None;
        loop {
            match requests.recv_timeout(pending.map_or(Duration::MAX, |(wait, _)| wait)) {
                Ok(Request::Changed) => pending = Some((QUIET, false)),
                Ok(Request::Reload) => pending = Some((Duration::ZERO, true)),
                Ok(Request::Open(Source {
                    path: Some(path), ..
                })) if self.show.is_some() && crate::package::is_skin(&path) => {
                    self.set_skin(Some(path))
                }
                Ok(Request::Open(source)) => {
                    let name = source
                        .path
                        .as_deref()
                        .and_then(|path| path.file_name())
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned();
                    (self.tell)(Update::Progress(msg!("loading-chart", file = name), 0.1));
                    // A file that cannot be opened does not end the watch on the chart that stays on screen.
                    if self.show.is_none() {
                        self.watch.follow(&source, None);
                        self.wanted = Some(source.clone());
                    }
                    self.load(&source, true, true);
                }
                Ok(Request::Skin(path)) => self.set_skin(path),
                Ok(Request::Discard(garbage)) => {
                    drop(garbage);
                    self.cache.forget_unused();
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    let is_last_try = pending.take().is_some_and(|(_, is_last_try)| is_last_try);
                    if self
                        .wanted
                        .clone()
                        .is_some_and(|source| !self.load(&source, self.show.is_none(), is_last_try))
                        && !is_last_try
                    {
                        pending = Some((SECOND_TRY, true));
                    }
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn show_of(&self, package: Arc<Package>, assets: Arc<Assets>) -> Show {
        let (skin_path, skin) = self.skin.clone().unzip();
        Show {
            package,
            assets,
            skin,
            skin_path,
        }
    }

    fn present(&mut self, package: Arc<Package>, assets: Arc<Assets>) {
        let show = self.show_of(package, assets);
        (self.tell)(Update::Show {
            show: show.clone(),
            is_new: false,
        });
        self.to_sound.send(show.clone()).ok();
        self.show = Some(show);
    }

    fn set_skin(&mut self, path: Option<PathBuf>) {
        match path
            .map(|path| {
                crate::package::open_skin(&path, &DiskView::default())
                    .map(|pack| (path, Arc::new(pack)))
            })
            .transpose()
        {
            Ok(skin) => self.skin = skin,
            Err(error) => return (self.tell)(Update::Warning(error)),
        }
        if let Some(Show {
            package, assets, ..
        }) = self.show.clone()
        {
            self.present(package, assets);
        }
    }

    /// False if the chart could not be read.
    fn load(&mut self, source: &Source, is_new: bool, tells_failure: bool) -> bool {
        let earlier = self
            .show
            .as_ref()
            .map(|show| show.package.clone())
            .filter(|_| !is_new);
        let package = match earlier.as_ref().map_or_else(
            || Package::open(source),
            |earlier| earlier.reopen(&DiskView::default()),
        ) {
            Ok(package) => Arc::new(package),
            Err(error) => {
                earlier
                    .iter()
                    .for_each(|earlier| self.watch.follow(source, Some(earlier)));
                tells_failure.then(|| (self.tell)(Update::Failed(error)));
                return false;
            }
        };
        self.wanted = Some(source.clone());
        self.watch.follow(source, Some(&package));
        if is_new {
            self.warned.clear();
            (self.tell)(Update::Progress(msg!("loading-pictures"), 0.4));
            (self.tell)(Update::Show {
                show: self.show_of(package.clone(), Arc::default()),
                is_new,
            });
        }
        let assets = Arc::new(crate::package::load_assets(&package, &self.cache));
        self.watch.follow(source, Some(&package));
        let warnings: Vec<Message> = package
            .warnings()
            .into_iter()
            .chain(urgent(&assets.findings))
            .chain(
                package
                    .music
                    .as_ref()
                    .and(package.music_finding.clone())
                    .map(|finding| finding.message),
            )
            .chain(missing_characters(&package, &assets))
            .collect();
        if is_new {
            (self.tell)(Update::Progress(msg!("loading-sound"), 0.7));
        }
        self.present(package, assets);
        warnings
            .iter()
            .filter(|warning| !self.warned.contains(warning))
            .for_each(|warning| (self.tell)(Update::Warning(warning.clone())));
        self.warned = warnings;
        true
    }
}

fn sound_shows(shows: &Receiver<Show>, cache: &Cache, tell: &Tell) {
    const WAVEFORM_COLUMNS: usize = 4096;
    let ((to_check, checking), checker_tell) = (mpsc::channel(), tell.clone());
    std::thread::spawn(move || check_shows(&checking, &checker_tell));
    yield_to_frames();
    // Held so that the cache keeps them from one save to the next.
    let mut kept: (Option<Arc<Sound>>, Arc<Vec<f32>>, HitSounds) = Default::default();
    while let Ok(first) = shows.recv() {
        let Show {
            package,
            assets,
            skin,
            ..
        } = shows.try_iter().last().unwrap_or(first);
        let own_sounds = HitSounds::load(&package, cache);
        let mut findings = [&assets.findings[..], &own_sounds.findings].concat();
        findings.extend(package.music_finding.clone());
        if own_sounds.findings != kept.2.findings {
            urgent(&own_sounds.findings)
                .into_iter()
                .for_each(|warning| tell(Update::Warning(warning)));
        }
        let (song, trouble) = match load_song(&package, cache) {
            Ok(None) => match &package.music_finding {
                Some(finding) => (None, Some(finding.message.clone())),
                None => (None, Some(msg!("no-song"))),
            },
            Ok(song) => (song, None),
            Err(finding) => {
                findings.push((*finding).clone());
                (None, Some(finding.message))
            }
        };
        let is_same_song = song.as_ref().map(Arc::as_ptr) == kept.0.as_ref().map(Arc::as_ptr);
        let waveform = if is_same_song {
            kept.1.clone()
        } else {
            Arc::new(
                song.iter()
                    .flat_map(|song| song.waveform(WAVEFORM_COLUMNS))
                    .collect(),
            )
        };
        let program = Soundtrack::new(
            &package.chart,
            &own_sounds,
            &SkinPack::sounds_of(skin.as_deref()),
            song.clone(),
        );
        tell(Update::Sound {
            package: package.clone(),
            program,
            waveform: waveform.clone(),
            trouble,
        });

        let media = MediaFacts {
            findings,
            song_seconds: song.as_ref().map(|song| song.seconds()),
        };
        kept = (song, waveform, own_sounds);
        to_check.send((package, media)).ok();
    }
}

fn check_shows(shows: &Receiver<(Arc<Package>, MediaFacts)>, tell: &Tell) {
    yield_to_frames();
    // In a pool of its own, or the next save's parsing would queue behind it.
    let pool = rayon::ThreadPoolBuilder::new()
        .start_handler(|_| yield_to_frames())
        .build();
    while let Ok(first) = shows.recv() {
        let (package, media) = shows.try_iter().last().unwrap_or(first);
        let run = || Arc::new(Survey::new(check(&package, &media)));
        let survey = pool
            .as_ref()
            .map_or_else(|_| run(), |pool| pool.install(run));
        tell(Update::Survey { package, survey });
    }
}
