//! Plays the mixer through the system's sound device, on a thread of its own.
//!
//! The device is open only while something plays. That costs no CPU when paused, and picks up a new default device.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use glam::Vec2;

use super::{Cue, Mixer, Program, Report, Volumes};
use crate::{Message, Result, locked, msg};

/// Why there is no sound, or `None` once there is again.
pub type Trouble = Option<Message>;

/// What the window and the device's callback hand each other.
#[derive(Default)]
struct Exchange {
    cue: Cue,
    cued_at: Option<Instant>,
    volumes: Volumes,
    program: Program,
    program_is_new: bool,
    /// Freed by the window, not by the callback.
    retired: Option<Program>,
    report: Option<Report>,
    /// A device has just opened, so the window should cue it from where the picture is.
    wants_cue: bool,
}

enum Signal {
    Cued,
    Lost(Message),
    Close,
}

pub struct AudioDevice {
    exchange: Arc<Mutex<Exchange>>,
    signals: Sender<Signal>,
}

impl AudioDevice {
    /// Returns at once. `on_trouble` is called from another thread.
    pub fn start(on_trouble: impl Fn(Trouble) + Send + 'static) -> Self {
        let (exchange, (signals, received)) = (Arc::<Mutex<Exchange>>::default(), mpsc::channel());
        let (for_thread, own_signals) = (exchange.clone(), signals.clone());
        std::thread::spawn(move || {
            keep_open_while_playing(&for_thread, &own_signals, &received, on_trouble)
        });
        Self { exchange, signals }
    }

    pub fn set_program(&self, program: Program) {
        let mut exchange = locked(&self.exchange);
        let old = (
            std::mem::replace(&mut exchange.program, program),
            exchange.retired.take(),
        );
        exchange.program_is_new = true;
        drop(exchange);
        drop(old);
    }

    /// Call once a frame. Returns the latest report, and whether the device has just opened and needs a new cue.
    pub fn follow(&self, cue: Cue, volumes: Volumes) -> (Option<Report>, bool) {
        let mut exchange = locked(&self.exchange);
        exchange.volumes = volumes;
        if std::mem::replace(&mut exchange.cue, cue) != cue {
            exchange.cued_at = Some(Instant::now());
            self.signals.send(Signal::Cued).ok();
        }
        (exchange.report, std::mem::take(&mut exchange.wants_cue))
    }
}

impl Drop for AudioDevice {
    fn drop(&mut self) {
        self.signals.send(Signal::Close).ok();
    }
}

fn keep_open_while_playing(
    exchange: &Arc<Mutex<Exchange>>,
    own: &Sender<Signal>,
    signals: &Receiver<Signal>,
    on_trouble: impl Fn(Trouble),
) {
    /// How long a paused device stays open, and how long a failed one is left alone.
    const PATIENCE: Duration = Duration::from_millis(1500);
    let (mut stream, mut failed_at, mut has_trouble, mut was_ever_open) =
        (None, None::<Instant>, false, false);
    loop {
        let is_playing = locked(exchange).cue.is_playing;
        if is_playing && stream.is_none() && failed_at.is_none_or(|at| at.elapsed() >= PATIENCE) {
            let outcome = open(exchange, own);
            if std::mem::replace(&mut has_trouble, outcome.is_err()) != has_trouble {
                on_trouble(outcome.as_ref().err().cloned());
            }
            was_ever_open |= outcome.is_ok();
            (failed_at, stream) = (outcome.is_err().then(Instant::now), outcome.ok());
        }
        // A device that was never there is looked for again only when the user does something.
        let has_plans = if is_playing {
            stream.is_none() && was_ever_open
        } else {
            stream.is_some()
        };
        match signals.recv_timeout(if has_plans { PATIENCE } else { Duration::MAX }) {
            Ok(Signal::Cued) => {}
            Ok(Signal::Lost(cause)) => {
                (stream, failed_at, has_trouble) = (None, Some(Instant::now()), true);
                on_trouble(Some(cause));
            }
            Err(RecvTimeoutError::Timeout) => stream = None,
            Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn no_sound(error: cpal::Error) -> Message {
    msg!("no-sound-device", detail = error.to_string())
}

fn open(exchange: &Arc<Mutex<Exchange>>, signals: &Sender<Signal>) -> Result<cpal::Stream> {
    // ALSA would print a screenful of its own about a device that is not there.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let device = cpal::default_host()
        .default_output_device()
        .ok_or_else(|| no_sound(ErrorKind::DeviceNotAvailable.into()))?;
    let config = device.default_output_config().map_err(no_sound)?;
    let build = match config.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    let stream =
        build(&device, config.into(), exchange.clone(), signals.clone()).map_err(no_sound)?;
    stream.play().map_err(no_sound)?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    exchange: Arc<Mutex<Exchange>>,
    signals: Sender<Signal>,
) -> std::result::Result<cpal::Stream, cpal::Error> {
    let (mut mixer, mut mixed, channels) = (
        Mixer::new(config.sample_rate),
        Vec::with_capacity(8192),
        usize::from(config.channels).max(1),
    );
    // After a slow opening the picture has moved on from the cue, so the mixer stays silent until a new one.
    // After a quick one the picture waits for the sound instead, and nothing goes unheard.
    let stale = {
        const QUICK: Duration = Duration::from_millis(150);
        let mut exchange = locked(&exchange);
        exchange.program_is_new = true;
        exchange.wants_cue = exchange.cued_at.is_none_or(|at| at.elapsed() > QUICK);
        if exchange.wants_cue {
            exchange.cue.serial
        } else {
            0
        }
    };
    let fill = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
        // Never waits for the window: a missed exchange is made up for at the next callback.
        if let Ok(mut exchange) = exchange.try_lock() {
            if std::mem::take(&mut exchange.program_is_new) {
                exchange.retired = Some(mixer.set_program(exchange.program.clone()));
            }
            if exchange.cue.serial > stale.max(mixer.cue().serial) {
                mixer.set_cue(exchange.cue);
            }
            mixer.volumes = exchange.volumes;
            let delay = info
                .timestamp()
                .playback
                .saturating_duration_since(info.timestamp().callback);
            exchange.report = Some(Report {
                serial: mixer.cue().serial,
                played: mixer.played(),
                heard_at: Instant::now() + delay,
            });
        }
        mixed.resize(out.len() / channels, Vec2::ZERO);
        mixer.render(&mut mixed);
        for (frame, sample) in out.chunks_mut(channels).zip(&mixed) {
            let sides = if channels == 1 {
                [sample.element_sum() / 2.0; 2]
            } else {
                sample.to_array()
            };
            for (slot, value) in frame
                .iter_mut()
                .zip(sides.into_iter().chain(std::iter::repeat(0.0)))
            {
                *slot = T::from_sample(value);
            }
        }
    };
    // A dead stream goes on reporting errors, which must not be taken for those of its successor.
    let mut signals = Some(signals);
    let on_error = move |error: cpal::Error| {
        let is_passing = matches!(
            error.kind(),
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
        );
        if let Some(signals) = signals.take_if(|_| !is_passing) {
            signals
                .send(Signal::Lost(msg!(
                    "sound-device-lost",
                    detail = error.to_string()
                )))
                .ok();
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
