//! The thread that opens and closes the sound device, as [`DevicePolicy`] says.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::exchange::{Exchange, Signal};
use super::feeder::Feed;
use super::output::Output;
use crate::audio::{DeviceEvent, DevicePolicy, DeviceStep};
use crate::{Message, msg};

pub struct DeviceThread {
    exchange: Arc<Mutex<Exchange>>,
    /// Each stream gets a copy, to report its errors with.
    signals: Sender<Signal>,
    feeds: Sender<Feed>,
    policy: DevicePolicy,
    stream: Option<cpal::Stream>,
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
                Ok(Signal::Lost(cause)) => {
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
                log::warn!("the sound device did not open: {error}");
                self.latest_failure = Some(msg!("no-sound-device", detail = error.to_string()));
                self.record(DeviceEvent::FailedToOpen);
            }
        }
    }
}
