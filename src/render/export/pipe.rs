//! Feeds pictures and their sound to an ffmpeg on another thread, so that drawing need not wait
//! for it.

use std::io::{self, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::Builder;

use glam::Vec2;

use super::matroska::MatroskaWriter;
use crate::Message;
use crate::audio::Mixer;
use crate::media::ffmpeg::{Ffmpeg, FfmpegError};
use crate::output::VideoSettings;

pub const SAMPLE_RATE: u32 = 48_000;
/// How many frames may wait for the encoder.
const MAX_WAITING_FRAMES: usize = 3;

pub enum PipeError {
    /// It was told to stop.
    Stopped,
    /// Something other than ffmpeg failed, such as drawing.
    Own(Message),
    Ffmpeg(FfmpegError),
}

impl From<io::Error> for PipeError {
    fn from(error: io::Error) -> Self {
        Self::Ffmpeg(error.into())
    }
}

/// Runs the command on the pictures, and on the mixer's sound if the format has any. However it
/// goes, ffmpeg has ended when this returns.
pub fn pipe_through(
    mut command: Command,
    settings: VideoSettings,
    pictures: impl Iterator<Item = crate::Result<Vec<u8>>>,
    mixer: Mixer,
    should_stop: impl Fn() -> bool + Sync,
) -> Result<(), PipeError> {
    let mut ffmpeg = Ffmpeg::start(&mut command).map_err(PipeError::Ffmpeg)?;
    let input = ffmpeg.take_input();
    let has_drawing_failed = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        // Feeding fails only if ffmpeg has ended, and its exit status then says why.
        let feed = move || feed(receiver, mixer, settings, input).ok();
        let feeder = Builder::new().name("export feeder".to_owned());
        feeder.spawn_scoped(scope, feed)?;
        // An ffmpeg that hangs holds up the other two threads, so it takes a third to end it.
        let watch =
            || ffmpeg.finish_unless(|| should_stop() || has_drawing_failed.load(Ordering::Relaxed));
        let watcher = Builder::new().name("export watcher".to_owned());
        let watcher = watcher.spawn_scoped(scope, watch)?;

        if let Err(cause) = send_all(pictures, sender) {
            has_drawing_failed.store(true, Ordering::Relaxed);
            return Err(PipeError::Own(cause));
        }
        match watcher.join() {
            Ok(Some(outcome)) => outcome.map_err(PipeError::Ffmpeg),
            Ok(None) => Err(PipeError::Stopped),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}

/// Stops early, with no error, if ffmpeg stops taking frames.
fn send_all(
    pictures: impl Iterator<Item = crate::Result<Vec<u8>>>,
    sender: SyncSender<Vec<u8>>,
) -> crate::Result<()> {
    for picture in pictures {
        if sender.send(picture?).is_err() {
            break;
        }
    }
    Ok(())
}

/// Writes each picture, followed by the sound that plays during it.
fn feed(
    pictures: Receiver<Vec<u8>>,
    mut mixer: Mixer,
    settings: VideoSettings,
    out: impl Write,
) -> io::Result<()> {
    let mut stream = MatroskaWriter::new(out, settings, SAMPLE_RATE)?;
    let sample_rate = f64::from(SAMPLE_RATE);
    let mut samples = Vec::new();
    let mut samples_written = 0;
    for (number, picture) in pictures.into_iter().enumerate() {
        stream.write_picture(number as f64 / settings.frames_per_second, &picture)?;
        if settings.format.has_sound() {
            let frame_end = (number + 1) as f64 / settings.frames_per_second;
            let samples_due = (frame_end * sample_rate).round() as usize;
            samples.resize(samples_due - samples_written, Vec2::ZERO);
            mixer.render(&mut samples);
            stream.write_sound(samples_written as f64 / sample_rate, &samples)?;
            samples_written = samples_due;
        }
    }
    Ok(())
}
