//! Stands in for the shell: it feeds a session its inputs, and keeps the time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use phiscope::audio::{DeviceFeedback, Soundtrack};
use phiscope::chart::Rules;
use phiscope::check::{check, refusals};
use phiscope::compare::Version;
use phiscope::package::{Loaded, Package};
use phiscope::session::{
    Action, ChangeList, ExportOutcome, ExportReport, FindingsIndex, Input, LoadEvent, LoadStep,
    PhiraReady, Request, Session, Settings, SoundReady, Start,
};
use serde_json::{Value, json};

use crate::common::*;

pub struct Driver {
    pub session: Session,
    now: Instant,
}

/// Line 0 has notes at 2.5, 8.5 and 19 s, a negative alpha from 6 to 8 s and a negative speed from
/// 12 to 13 s. Line 1 has a note that is hit off the stage at 15 s. Playback ends at 21 s.
pub fn two_lines() -> Value {
    let layer = json!({
        "alphaEvents":
            [event(0.0, 6.0, 255, 255), event(6.0, 8.0, -50, -50), event(8.0, 20.0, 255, 255)],
        "speedEvents": [event(0.0, 12.0, 1, 1), event(12.0, 13.0, -1, -1), event(13.0, 20.0, 1, 1)],
    });
    rpe([
        line(layer, [tap(2.5), tap(8.5), tap(19.0)]),
        line_with([tap_at(15.0, 700.0)]).with(json!({"Name": "Stray"})),
    ])
}

/// A chart as if it had been opened from `songs/a.json`, with the files beside it.
pub fn load(chart: &Value, others: &[(&str, &[u8])]) -> Loaded {
    let mut package = Arc::into_inner(package(chart, others)).unwrap();
    package.source = "songs/a.json".into();
    Loaded::whole(package)
}

pub fn tour() -> Loaded {
    Loaded::whole(Package::open(&Default::default()).unwrap())
}

pub fn sound_of(loaded: &Loaded) -> LoadEvent {
    LoadEvent::Sound(SoundReady {
        package: loaded.package.clone(),
        soundtrack: Soundtrack::of(loaded),
        waveform: Arc::default(),
        song_trouble: loaded.why_no_song(),
        warnings: loaded.sound_warnings(),
    })
}

/// What the loader says of `loaded` by Phira's rules, once it has the sound.
pub fn phira_of(loaded: &Loaded) -> PhiraReady {
    let phira = loaded.under(Rules::Phira).unwrap();
    PhiraReady {
        beside: loaded.package.clone(),
        package: Ok(phira.package.clone()),
        refusals: refusals(&phira),
        soundtrack: Some(Soundtrack::of(&phira)),
    }
}

pub fn findings_of(loaded: &Loaded) -> LoadEvent {
    LoadEvent::Checked {
        package: loaded.package.clone(),
        findings: Arc::new(FindingsIndex::new(check(loaded))),
    }
}

pub fn changes_between(old: &Loaded, new: &Loaded) -> Arc<ChangeList> {
    let [old, new] = [old, new].map(|loaded| Version::of(loaded.package.clone()));
    Arc::new(ChangeList::between(&old, &new))
}

pub fn pictures_of(loaded: &Loaded) -> LoadEvent {
    LoadEvent::Updated {
        loaded: loaded.clone(),
        warnings: loaded.picture_warnings(),
    }
}

impl Driver {
    /// Nothing is open yet.
    pub fn empty(start: Start) -> Self {
        let now = Instant::now();
        Self {
            session: Session::new(start, Settings::default(), now),
            now,
        }
    }

    pub fn paused(loaded: &Loaded) -> Self {
        let mut driver = Self::empty(Start {
            paused: true,
            ..Start::default()
        });
        driver.open(loaded);
        driver
    }

    pub fn paused_at(seconds: f64) -> Self {
        let mut driver = Self::paused(&load(&two_lines(), &[]));
        driver.go_to(&seconds.to_string());
        driver
    }

    pub fn input(&mut self, input: Input) -> Vec<Request> {
        self.session.update(input, self.now)
    }

    pub fn act(&mut self, action: Action) -> Vec<Request> {
        self.input(Input::Action(action))
    }

    pub fn receive(&mut self, event: LoadEvent) -> Vec<Request> {
        self.input(Input::Load(event))
    }

    /// Delivers all that the loader does for a new chart.
    pub fn open(&mut self, loaded: &Loaded) -> Vec<Request> {
        self.receive(LoadEvent::Started(LoadStep::Pictures));
        let mut requests = self.receive(LoadEvent::Opened(loaded.clone()));
        requests.extend(self.save(loaded));
        requests
    }

    /// Delivers all that the loader does after a save.
    pub fn save(&mut self, loaded: &Loaded) -> Vec<Request> {
        let mut requests = self.receive(pictures_of(loaded));
        requests.extend(self.receive(sound_of(loaded)));
        requests.extend(self.receive(LoadEvent::Phira(phira_of(loaded))));
        requests.extend(self.receive(findings_of(loaded)));
        requests
    }

    pub fn end_export(&mut self, outcome: ExportOutcome) -> Vec<Request> {
        self.input(Input::Export(ExportReport::Ended(outcome)))
    }

    pub fn go_to(&mut self, moment: &str) -> Vec<Request> {
        self.act(Action::GoTo(moment.parse().unwrap()))
    }

    /// Lets time pass without telling the session, and returns the new time.
    pub fn advance(&mut self, seconds: f64) -> Instant {
        self.now += Duration::from_secs_f64(seconds);
        self.now
    }

    /// Lets time pass with no sound device.
    pub fn wait(&mut self, seconds: f64) -> Vec<Request> {
        self.advance(seconds);
        self.input(Input::Tick(DeviceFeedback::default()))
    }

    pub fn position(&self) -> f64 {
        self.session.playback.position().seconds()
    }

    pub fn is_playing(&self) -> bool {
        self.session.playback.is_playing()
    }

    /// Performs the action, and checks where that leaves the playhead.
    #[track_caller]
    pub fn expect(&mut self, action: Action, position: f64) {
        self.act(action);
        assert_near(self.position(), position, 1e-4);
    }

    pub fn toasts(&self) -> Vec<&str> {
        self.session
            .toasts
            .all()
            .iter()
            .map(|toast| toast.text.as_str())
            .collect()
    }

    #[track_caller]
    pub fn assert_toast(&self, words: &str) {
        let toasts = self.toasts();
        assert!(
            toasts.iter().any(|text| text.contains(words)),
            "{words:?} is not in {toasts:?}"
        );
    }
}
