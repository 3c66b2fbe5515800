//! The system's default output, and the stream that plays through it.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use super::callback::Callback;
use super::exchange::{Exchange, Signal};
use super::trouble::StreamTrouble;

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

    /// Plays until the stream is dropped. Its errors are sent to `signals`, up to the first that
    /// ends it.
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
        const MAX_NOTICES_LOGGED: usize = 20;
        let config = self.config.config();
        let mut callback = Callback::new(exchange, &config);
        let fill = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
            let times = info.timestamp();
            let delay = times.playback.saturating_duration_since(times.callback);
            callback.fill(out, delay);
        };
        // A dead stream goes on reporting errors, which must not be taken for its successor's.
        let mut has_ended = false;
        let mut notices = 0;
        // This may run on the thread that makes the sound, so another thread writes the log.
        let on_error = move |error: cpal::Error| {
            if has_ended {
                return;
            }
            has_ended = StreamTrouble::of(&error).ends_stream();
            if has_ended || notices < MAX_NOTICES_LOGGED {
                notices += 1;
                signals.send(Signal::StreamError(error)).ok();
            }
        };
        self.device
            .build_output_stream(config, fill, on_error, None)
    }
}

/// `None` where there is no default device, or it cannot be told from others.
pub fn default_device_id() -> Option<cpal::DeviceId> {
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    cpal::default_host().default_output_device()?.id().ok()
}
