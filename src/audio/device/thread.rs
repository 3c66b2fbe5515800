//! The thread that opens and closes the sound device, as [`DevicePolicy`] says.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::exchange::{Exchange, Signal};
use super::feeder::Feed;
use super::output::{Output, default_device_id};
use super::trouble::StreamTrouble;
use crate::audio::{DeviceEvent, DevicePolicy, DeviceStep};
use crate::{Message, msg};

pub struct DeviceThread {
    exchange: Arc<Mutex<Exchange>>,
    /// Each stream gets a copy, to report its errors with.
    signals: Sender<Signal>,
    feeds: Sender<Feed>,
    policy: DevicePolicy,
    stream: Option<cpal::Stream>,
    /// The device that was the default when the stream was opened.
    device_id: Option<cpal::DeviceId>,
    latest_failure: Option<Message>,
}

impl DeviceThread {
    pub fn new(
        exchange: Arc<Mutex<Exchange>>,
        signals: Sender<Signal>,
        feeds: Sender<Feed>,
    ) -> Self {
        Self {
            exchange,
            signals,
            feeds,
            policy: DevicePolicy::default(),
            stream: None,
            device_id: None,
            latest_failure: None,
        }
    }

    pub fn run(mut self, signals: &Receiver<Signal>, report_failure: impl Fn(Option<Message>)) {
        // Knowing the rate early lets the song be ready by the time that it is first played.
        if let Err(error) = self.find_output() {
            log::warn!("found no sound device: {error}");
        }
        let mut is_failure_shown = false;
        loop {
            let now = Instant::now();
            let step = self.policy.next_step(now);
            if self.policy.is_failing() != is_failure_shown {
                is_failure_shown = self.policy.is_failing();
                if is_failure_shown {
                    report_failure(self.latest_failure.clone());
                } else {
                    report_failure(None);
                }
            }
            let timeout = match step {
                DeviceStep::Open => {
                    self.open();
                    Duration::ZERO
                }
                DeviceStep::CheckDefault => {
                    self.check_default();
                    Duration::ZERO
                }
                DeviceStep::Close => {
                    log::info!("closing the idle sound device");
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
                Ok(Signal::StreamError(error)) => self.handle_error(&error),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Signal::Quit) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn record(&mut self, event: DeviceEvent) {
        self.policy.handle(event, Instant::now());
    }

    fn handle_error(&mut self, error: &cpal::Error) {
        let trouble = StreamTrouble::of(error);
        match trouble {
            StreamTrouble::Harmless => log::info!("the sound device goes on: {error}"),
            StreamTrouble::Dropout => log::warn!("the sound dropped out: {error}"),
            StreamTrouble::OutputChanged => log::info!("the sound output has changed: {error}"),
            StreamTrouble::Lost => log::warn!("the sound device was lost: {error}"),
        }
        if trouble.ends_stream() {
            self.stream = None;
            self.latest_failure = Some(msg!("sound-device-lost", detail = error.to_string()));
            self.record(DeviceEvent::Lost);
        }
    }

    fn check_default(&mut self) {
        if default_device_id() == self.device_id {
            self.record(DeviceEvent::StillDefault);
        } else {
            log::info!("another sound device has become the default");
            self.stream = None;
            self.record(DeviceEvent::Lost);
        }
    }

    fn find_output(&self) -> Result<Output, cpal::Error> {
        let output = Output::find_default()?;
        self.feeds.send(Feed::OutputRate(output.rate())).ok();
        Ok(output)
    }

    fn open(&mut self) {
        self.device_id = default_device_id();
        let opened = self
            .find_output()
            .and_then(|output| output.open(self.exchange.clone(), self.signals.clone()));
        match opened {
            Ok(stream) => {
                self.stream = Some(stream);
                self.record(DeviceEvent::Opened);
            }
            Err(error) => {
                log::warn!("the sound device did not open: {error}");
                self.latest_failure = Some(msg!("no-sound-device", detail = error.to_string()));
                self.record(DeviceEvent::FailedToOpen);
            }
        }
    }
}
