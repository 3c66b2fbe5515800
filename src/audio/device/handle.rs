//! The window's side of the sound device. None of its calls waits.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::exchange::{Exchange, Signal};
use super::feeder::{self, Feed};
use super::thread::DeviceThread;
use crate::Message;
use crate::audio::{Cue, DeviceFeedback, Soundtrack, Volumes};
use crate::threads::{self, locked};

pub struct AudioDevice {
    exchange: Arc<Mutex<Exchange>>,
    signals: Sender<Signal>,
    feeds: Sender<Feed>,
}

impl AudioDevice {
    /// `report_failure` is called from another thread. It is given the reason that there is no
    /// sound, and `None` once there is sound again.
    pub fn start(report_failure: impl Fn(Option<Message>) + Send + 'static) -> Self {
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
            DeviceThread::new(exchange, signals, feeds).run(&signal_receiver, report_failure);
        });
        device
    }

    /// The soundtrack is heard as soon as its sounds suit the device's rate.
    pub fn set_soundtrack(&self, soundtrack: Soundtrack) {
        self.feeds.send(Feed::Soundtrack(soundtrack)).ok();
    }

    pub fn play(&self, cue: Cue, volumes: Volumes) {
        let mut exchange = locked(&self.exchange);
        exchange.volumes = volumes;
        if exchange.cue != cue {
            exchange.cue = cue;
            exchange.cued_at = Some(Instant::now());
            // A grain needs the device as a moment of playing does.
            if cue.has_grain {
                self.signals.send(Signal::Cued { is_playing: true }).ok();
            }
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
