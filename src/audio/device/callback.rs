//! What the device runs whenever it needs sound. It never waits, allocates or frees.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::{FromSample, SizedSample};
use glam::Vec2;

use super::exchange::Exchange;
use crate::audio::{Mixer, SoundReport};
use crate::threads::locked;

/// A longer buffer is mixed in parts.
const MAX_FRAMES_MIXED: usize = 4096;

pub struct Callback {
    exchange: Arc<Mutex<Exchange>>,
    mixer: Mixer,
    mixed: Vec<Vec2>,
    channels: usize,
    /// The serial of the latest cue that has been followed, or passed over as too old.
    seen_serial: u64,
}

impl Callback {
    pub fn new(exchange: Arc<Mutex<Exchange>>, config: &cpal::StreamConfig) -> Self {
        /// After a quicker opening the picture waits for the sound, and nothing goes unheard. After
        /// a slower one the picture has moved on, so the mixer stays silent until a new cue.
        const MAX_CUE_AGE: Duration = Duration::from_millis(150);
        let mut shared = locked(&exchange);
        let is_cue_old = shared.cued_at.is_none_or(|at| at.elapsed() > MAX_CUE_AGE);
        let seen_serial = if is_cue_old { shared.cue.serial } else { 0 };
        shared.wants_cue = is_cue_old;
        shared.soundtrack_is_new = true;
        shared.retired = None;
        drop(shared);
        Self {
            exchange,
            mixer: Mixer::new(config.sample_rate),
            mixed: vec![Vec2::ZERO; MAX_FRAMES_MIXED],
            channels: usize::from(config.channels).max(1),
            seen_serial,
        }
    }

    /// Fills the device's buffer, whose first frame will be heard after `delay`.
    pub fn fill<T: SizedSample + FromSample<f32>>(&mut self, out: &mut [T], delay: Duration) {
        self.exchange_with_window(delay);
        for part in out.chunks_mut(MAX_FRAMES_MIXED * self.channels) {
            let mixed = &mut self.mixed[..part.len() / self.channels];
            self.mixer.render(mixed);
            for (frame, mixed) in part.chunks_mut(self.channels).zip(mixed) {
                if let [left, right, others @ ..] = frame {
                    *left = T::from_sample(mixed.x);
                    *right = T::from_sample(mixed.y);
                    others.fill(T::EQUILIBRIUM);
                } else {
                    frame.fill(T::from_sample(mixed.element_sum() / 2.0));
                }
            }
        }
    }

    /// This never waits for the window: a missed exchange is made up for at the next callback.
    fn exchange_with_window(&mut self, delay: Duration) {
        let Ok(mut exchange) = self.exchange.try_lock() else {
            return;
        };
        if exchange.soundtrack_is_new {
            exchange.soundtrack_is_new = false;
            exchange.retired = Some(self.mixer.swap_soundtrack(exchange.soundtrack.clone()));
        }
        if exchange.cue.serial > self.seen_serial {
            self.seen_serial = exchange.cue.serial;
            self.mixer.set_cue(exchange.cue);
        }
        self.mixer.volumes = exchange.volumes;
        exchange.report = Some(SoundReport {
            serial: self.mixer.cue().serial,
            played: self.mixer.played(),
            heard_at: Instant::now() + delay,
        });
    }
}
