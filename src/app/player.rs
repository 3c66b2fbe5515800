//! What is open, where playback stands, and how it is shown.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::loader::{Loader, Request, Show};
use super::preferences::Preferences;
use super::share::RunningExport;
use super::survey::Survey;
use super::toasts::Toasts;
use super::ui::Panels;
use super::{News, Options, Post};
use crate::Message;
use crate::audio::{AudioDevice, Soundtrack, Transport, Trouble, Volumes};
use crate::draw::{Camera, DrawOptions, PHIRA_ASPECT};
use crate::format::OffsetTrial;
use crate::package::Package;
use crate::render::{Drawn, Shot};
use crate::report::shortened;
use crate::timecode::{self, Moment};

/// In music seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looping {
    Off,
    Started(f64),
    On(f64, f64),
}

impl Looping {
    pub fn range(self) -> Option<(f64, f64)> {
        if let Self::On(from, to) = self {
            Some((from, to))
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    pub interval_ms: f32,
    pub cpu_ms: f32,
    pub drawn: Drawn,
}

pub struct Player {
    pub show: Option<Show>,
    /// Goes up whenever `show` changes.
    pub loads: u64,
    /// Why the latest load failed. The last good chart stays.
    pub error: Option<Message>,
    /// What the loader is doing, and how far along it is, 0 to 1.
    pub progress: Option<(Message, f32)>,
    pub survey: Option<Arc<Survey>>,
    pub program: Soundtrack,
    /// The song's loudness over its length.
    pub waveform: Arc<Vec<f32>>,
    pub song_trouble: Option<Message>,
    pub sound_trouble: Trouble,

    pub transport: Transport,
    pub looping: Looping,
    /// While the mouse holds the playhead: whether it was playing before.
    pub resumes_after_scrub: Option<bool>,
    /// Lines of the beat grid in each beat.
    pub division: u8,
    /// Added to the chart's offset, to hear how another would sound.
    pub offset_trial_ms: i32,
    /// The music time of the latest seek to a chart time, and that chart time. Converting back would round it.
    pub exact_time: Option<(f64, f64)>,
    /// What the command line asked for, until the first chart is there.
    pub start: Option<(Option<Moment>, bool)>,

    pub layers: DrawOptions,
    /// `None` takes the package's.
    pub chosen_aspect: Option<f64>,
    pub zoom: f64,
    pub panels: Panels,
    pub toasts: Toasts,
    pub frame_times: VecDeque<FrameTime>,

    pub preferences: Preferences,
    pub export: Option<RunningExport>,
    pub dialog_is_open: bool,
    pub loader: Loader,
    pub post: Post,
    audio: AudioDevice,
    pub on_warning: fn(&Message),
    pub on_error: fn(&Message),
}

impl Player {
    pub fn new(options: Options, post: Post) -> Self {
        let (loader_post, audio_post) = (post.clone(), post.clone());
        let loader = Loader::start(move |update| loader_post.send(News::Loader(update)));
        options
            .skin
            .into_iter()
            .for_each(|skin| loader.request(Request::Skin(Some(skin))));
        loader.request(Request::Open(options.source));
        Self {
            show: None,
            loads: 0,
            error: None,
            progress: None,
            survey: None,
            program: Soundtrack::default(),
            waveform: Arc::default(),
            song_trouble: None,
            sound_trouble: None,
            transport: Transport::new(Instant::now()),
            looping: Looping::Off,
            resumes_after_scrub: None,
            division: 1,
            offset_trial_ms: 0,
            exact_time: None,
            start: Some((options.at, options.paused)),
            layers: options.layers,
            chosen_aspect: options.aspect,
            zoom: 1.0,
            panels: Panels::default(),
            toasts: Toasts::default(),
            frame_times: VecDeque::new(),
            preferences: Preferences::load(),
            export: None,
            dialog_is_open: false,
            loader,
            post,
            audio: AudioDevice::start(move |trouble| audio_post.send(News::Sound(trouble))),
            on_warning: options.on_warning,
            on_error: options.on_error,
        }
    }

    pub fn close(&mut self) {
        self.export = None;
        self.save_preferences();
    }

    pub fn save_preferences(&mut self) {
        if let Err(error) = self.preferences.save_if_changed() {
            self.warn(error);
        }
    }

    pub fn warn(&mut self, message: Message) {
        (self.on_warning)(&message);
        self.toasts.warn(message);
    }

    pub fn set_sound_trouble(&mut self, trouble: Trouble) {
        trouble.iter().for_each(self.on_warning);
        self.sound_trouble = trouble;
    }

    pub fn package(&self) -> Option<&Arc<Package>> {
        self.show.as_ref().map(|show| &show.package)
    }

    pub fn title(&self) -> String {
        let Some(package) = self.package() else {
            return "phiscope".to_owned();
        };
        let name = shortened(package.title(), 80);
        match self.is_playing() {
            true => format!("{name} - phiscope"),
            false => format!(
                "{name} - phiscope - {}",
                timecode::clock(self.transport.position())
            ),
        }
    }

    pub fn aspect(&self) -> f64 {
        self.chosen_aspect
            .or_else(|| self.package()?.aspect_ratio())
            .unwrap_or(PHIRA_ASPECT)
    }

    pub fn shot(&self, camera: Camera) -> Option<Shot<'_>> {
        Some(Shot {
            package: self.package()?,
            time: self.chart_time(),
            camera,
            options: &self.layers,
            waits_for_video: false,
        })
    }

    pub fn record_frame(&mut self, frame: FrameTime) {
        const KEPT: usize = 180;
        self.frame_times
            .drain(..self.frame_times.len().saturating_sub(KEPT - 1));
        self.frame_times.push_back(frame);
    }

    pub fn is_playing(&self) -> bool {
        self.transport.cue().is_playing
    }

    /// Music time minus chart time, with the offset on trial.
    pub fn offset(&self) -> f64 {
        self.package().map_or(0.0, |package| package.chart.offset)
            + f64::from(self.offset_trial_ms) / 1e3
    }

    pub fn chart_time(&self) -> f64 {
        let position = self.transport.position();
        self.exact_time
            .filter(|exact| exact.0 == position)
            .map_or(position - self.offset(), |exact| exact.1)
    }

    /// In music seconds.
    pub fn duration(&self) -> f64 {
        self.package().map_or(0.0, |package| {
            package.playing_time(self.program.song.as_deref())
        })
    }

    /// Moves the clock on, and keeps the sound in step with it.
    pub fn tick(&mut self, now: Instant) {
        let volumes = if self.preferences.muted {
            Volumes {
                music: 0.0,
                hits: 0.0,
            }
        } else {
            self.preferences.volumes
        };
        let (report, wants_cue) = self.audio.follow(self.transport.cue(), volumes);
        self.transport.latency = f64::from(self.preferences.latency_ms) / 1e3;
        self.transport.tick(now, report);
        let (position, end) = (self.transport.position(), self.duration());
        let is_inside_loop = self.looping.range().is_some_and(|(_, to)| position < to);
        // Until the song is there, how long it is is not known.
        if self.is_playing() && position >= end && !is_inside_loop && self.progress.is_none() {
            let is_tour = self
                .package()
                .is_some_and(|package| package.source.path.is_none());
            self.transport.change(now, |cue| {
                (cue.position, cue.is_playing) = if is_tour { (0.0, true) } else { (end, false) }
            });
        } else if wants_cue {
            self.transport.change(now, |_| {});
        } else {
            return;
        }
        self.audio.follow(self.transport.cue(), volumes);
    }

    /// Playing from the end starts over, and playing from past a loop goes back into it.
    pub fn set_playing(&mut self, is_playing: bool) {
        let (position, (first, last)) = (
            self.transport.position(),
            self.looping.range().unwrap_or((0.0, self.duration())),
        );
        let is_playing = is_playing && self.show.is_some();
        let starts_over = is_playing && position >= last && self.progress.is_none();
        self.transport.change(Instant::now(), |cue| {
            (cue.position, cue.is_playing) =
                (if starts_over { first } else { position }, is_playing)
        });
    }

    fn move_to(&mut self, position: f64) {
        self.transport
            .change(Instant::now(), |cue| cue.position = position);
    }

    /// Stays within the song, or else where it already is.
    pub fn seek(&mut self, position: f64) {
        let now = self.transport.position();
        self.move_to(position.clamp(now.min(0.0), self.duration().max(now)));
    }

    pub fn seek_chart_time(&mut self, time: f64) {
        let position = time + self.offset();
        // A finding or a note may lie outside the song, and a beat of the grid may not.
        let end = self
            .package()
            .map_or(0.0, |package| package.duration())
            .max(self.duration());
        let earliest = self
            .package()
            .and_then(|package| package.chart.hits.all().first())
            .map_or(0.0, |hit| (hit.time + self.offset()).min(0.0));
        self.exact_time = Some((position, time));
        self.move_to(position.clamp(earliest, end));
    }

    pub fn go_to(&mut self, moment: Moment) {
        match (
            moment,
            self.package()
                .map(|package| moment.chart_time(&package.chart)),
        ) {
            (_, None) => {}
            (_, Some(Err(error))) => self.warn(error),
            (Moment::Seconds(position), _) => self.move_to(position),
            (_, Some(Ok(time))) => {
                self.exact_time = Some((time + self.offset(), time));
                self.move_to(time + self.offset());
            }
        }
    }

    pub fn try_offset(&mut self, trial_ms: i32) {
        let Some(package) = self.package() else {
            return;
        };
        let trial = OffsetTrial {
            loaded_ms: package.chart.offset * 1e3,
            info_ms: package.info.offset.unwrap_or(0.0) * 1e3,
            change_ms: trial_ms.into(),
        };
        let message = trial.message(package.format);
        self.toasts.say(message);
        self.offset_trial_ms = trial_ms;
        self.exact_time = None;
        self.send_program();
    }

    pub fn send_program(&mut self) {
        self.program.offset = self.offset();
        self.audio.set_soundtrack(self.program.clone());
    }
}
