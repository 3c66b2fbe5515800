//! Plays the mixer through the system's sound device, which a thread of its own opens and closes
//! as [`DevicePolicy`] says.

mod exchange;
mod feeder;
mod output;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::exchange::{Exchange, Signal};
use self::feeder::Feed;
use self::output::Output;
use super::{Cue, DeviceEvent, DeviceFeedback, DevicePolicy, DeviceStep, Soundtrack, Volumes};
use crate::threads::locked;
use crate::{Message, msg, threads};

/// Why there is no sound, or `None` once there is again.
pub type Trouble = Option<Message>;

pub struct AudioDevice {
    exchange: Arc<Mutex<Exchange>>,
    signals: Sender<Signal>,
    feeds: Sender<Feed>,
}

impl AudioDevice {
    /// Returns at once. `on_trouble` is called from another thread.
    pub fn start(on_trouble: impl Fn(Trouble) + Send + 'static) -> Self {
        let exchange = Arc::<Mutex<Exchange>>::default();
        let (signals, signal_receiver) = mpsc::channel();
        let (feeds, feed_receiver) = mpsc::channel();
        let device = Self {
            exchange: exchange.clone(),
            signals: signals.clone(),
            feeds: feeds.clone(),
        };
        let feeder_exchange = exchange.clone();
        threads::spawn("sound feeder", move || {
            feeder::run(&feed_receiver, &feeder_exchange)
        });
        threads::spawn("sound device", move || {
            let thread = DeviceThread {
                exchange,
                signals,
                feeds,
                policy: DevicePolicy::default(),
                stream: None,
                latest_failure: None,
            };
            thread.run(&signal_receiver, on_trouble);
        });
        device
    }

    /// Returns at once. The soundtrack is heard as soon as its sounds suit the device's rate.
    pub fn set_soundtrack(&self, soundtrack: Soundtrack) {
        self.feeds.send(Feed::Soundtrack(soundtrack)).ok();
    }

    pub fn play(&self, cue: Cue, volumes: Volumes) {
        let mut exchange = locked(&self.exchange);
        exchange.volumes = volumes;
        if exchange.cue != cue {
            exchange.cue = cue;
            exchange.cued_at = Some(Instant::now());
            let is_playing = cue.is_playing;
            self.signals.send(Signal::Cued { is_playing }).ok();
        }
    }

    /// Call this once a frame. It asks for a new cue only once.
    pub fn feedback(&self) -> DeviceFeedback {
        let mut exchange = locked(&self.exchange);
        DeviceFeedback {
            report: exchange.report,
            wants_cue: std::mem::take(&mut exchange.wants_cue),
        }
    }
}

impl Drop for AudioDevice {
    fn drop(&mut self) {
        self.signals.send(Signal::Quit).ok();
    }
}

struct DeviceThread {
    exchange: Arc<Mutex<Exchange>>,
    /// Each stream gets a copy, to report its errors with.
    signals: Sender<Signal>,
    feeds: Sender<Feed>,
    policy: DevicePolicy,
    stream: Option<cpal::Stream>,
    latest_failure: Option<Message>,
}

impl DeviceThread {
    fn run(mut self, signals: &Receiver<Signal>, on_trouble: impl Fn(Trouble)) {
        // Knowing the rate early lets the song be ready by the time that it is first played.
        self.find_output().ok();
        let mut is_trouble_shown = false;
        loop {
            let now = Instant::now();
            let step = self.policy.next_step(now);
            if self.policy.has_trouble() != is_trouble_shown {
                is_trouble_shown = self.policy.has_trouble();
                if is_trouble_shown {
                    on_trouble(self.latest_failure.clone());
                } else {
                    on_trouble(None);
                }
            }
            let timeout = match step {
                DeviceStep::Open => {
                    self.open();
                    Duration::ZERO
                }
                DeviceStep::Close => {
                    self.stream = None;
                    self.record(DeviceEvent::Closed);
                    Duration::ZERO
                }
                DeviceStep::WaitUntil(time) => time.saturating_duration_since(now),
                DeviceStep::Wait => Duration::MAX,
            };
            match signals.recv_timeout(timeout) {
                Ok(Signal::Cued { is_playing: true }) => self.record(DeviceEvent::Played),
                Ok(Signal::Cued { is_playing: false }) => self.record(DeviceEvent::Paused),
                Ok(Signal::Lost(cause)) => {
                    log::debug!("{cause}");
                    self.stream = None;
                    self.latest_failure = Some(cause);
                    self.record(DeviceEvent::Lost);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Signal::Quit) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn record(&mut self, event: DeviceEvent) {
        self.policy.handle(event, Instant::now());
    }

    fn find_output(&self) -> Result<Output, cpal::Error> {
        let output = Output::find_default()?;
        self.feeds.send(Feed::OutputRate(output.rate())).ok();
        Ok(output)
    }

    fn open(&mut self) {
        let opened = self
            .find_output()
            .and_then(|output| output.open(self.exchange.clone(), self.signals.clone()));
        match opened {
            Ok(stream) => {
                self.stream = Some(stream);
                self.record(DeviceEvent::Opened);
            }
            Err(error) => {
                self.latest_failure = Some(msg!("no-sound-device", detail = error.to_string()));
                self.record(DeviceEvent::FailedToOpen);
            }
        }
    }
}
