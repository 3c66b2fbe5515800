//! The system's default output, and the callback that fills it from the mixer.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use glam::Vec2;

use super::exchange::{Exchange, Signal};
use crate::audio::{Mixer, SoundReport};
use crate::msg;
use crate::threads::locked;

pub struct Output {
    device: cpal::Device,
    config: cpal::SupportedStreamConfig,
}

impl Output {
    pub fn find_default() -> Result<Self, cpal::Error> {
        // ALSA would print a screenful of its own about a device that is not there.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let Some(device) = cpal::default_host().default_output_device() else {
            return Err(ErrorKind::DeviceNotAvailable.into());
        };
        let config = device.default_output_config()?;
        Ok(Self { device, config })
    }

    /// The number of frames a second.
    pub fn rate(&self) -> u32 {
        self.config.sample_rate()
    }

    /// Plays until the stream is dropped. Its first serious error is sent to `signals`.
    pub fn open(
        &self,
        exchange: Arc<Mutex<Exchange>>,
        signals: Sender<Signal>,
    ) -> Result<cpal::Stream, cpal::Error> {
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        log::info!(
            "opening the sound device \"{}\": {} Hz, {} channels, {}",
            self.device,
            self.rate(),
            self.config.channels(),
            self.config.sample_format(),
        );
        let stream = match self.config.sample_format() {
            SampleFormat::I16 => self.build::<i16>(exchange, signals),
            SampleFormat::U16 => self.build::<u16>(exchange, signals),
            SampleFormat::I24 => self.build::<cpal::I24>(exchange, signals),
            SampleFormat::I32 => self.build::<i32>(exchange, signals),
            _ => self.build::<f32>(exchange, signals),
        }?;
        stream.play()?;
        Ok(stream)
    }

    fn build<T: SizedSample + FromSample<f32>>(
        &self,
        exchange: Arc<Mutex<Exchange>>,
        signals: Sender<Signal>,
    ) -> Result<cpal::Stream, cpal::Error> {
        const MAX_HARMLESS_ERRORS_LOGGED: usize = 20;
        let config = self.config.config();
        let mut callback = Callback::new(exchange, &config);
        let fill = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
            callback.exchange_with_window(info);
            callback.fill(out);
        };
        // A dead stream goes on reporting errors, which must not be taken for its successor's.
        let mut is_lost = false;
        let mut harmless_errors = 0;
        let on_error = move |error: cpal::Error| {
            let is_harmless = matches!(
                error.kind(),
                ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
            );
            if is_lost {
                return;
            }
            if is_harmless {
                // This may be the thread that makes the sound, which must not keep writing a log.
                if harmless_errors < MAX_HARMLESS_ERRORS_LOGGED {
                    harmless_errors += 1;
                    log::warn!("the sound device goes on after an error: {error}");
                }
                return;
            }
            log::warn!("the sound device was lost: {error}");
            is_lost = true;
            let cause = msg!("sound-device-lost", detail = error.to_string());
            signals.send(Signal::Lost(cause)).ok();
        };
        self.device
            .build_output_stream(config, fill, on_error, None)
    }
}

struct Callback {
    exchange: Arc<Mutex<Exchange>>,
    mixer: Mixer,
    mixed: Vec<Vec2>,
    channels: usize,
    /// The serial of the latest cue that has been followed, or passed over as too old.
    seen_serial: u64,
}

impl Callback {
    fn new(exchange: Arc<Mutex<Exchange>>, config: &cpal::StreamConfig) -> Self {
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
            mixed: Vec::with_capacity(8192),
            channels: usize::from(config.channels).max(1),
            seen_serial,
        }
    }

    /// This never waits for the window: a missed exchange is made up for at the next callback.
    fn exchange_with_window(&mut self, info: &cpal::OutputCallbackInfo) {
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
        let times = info.timestamp();
        let delay = times.playback.saturating_duration_since(times.callback);
        exchange.report = Some(SoundReport {
            serial: self.mixer.cue().serial,
            played: self.mixer.played(),
            heard_at: Instant::now() + delay,
        });
    }

    fn fill<T: SizedSample + FromSample<f32>>(&mut self, out: &mut [T]) {
        self.mixed.resize(out.len() / self.channels, Vec2::ZERO);
        self.mixer.render(&mut self.mixed);
        for (frame, mixed) in out.chunks_mut(self.channels).zip(&self.mixed) {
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
