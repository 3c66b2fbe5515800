//! Draws the frames of a video, and feeds them to the encoder with their sound. Drawing, reading
//! back and encoding overlap.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::encoder::{Encoding, VideoFormat};
use super::matroska::MatroskaWriter;
use crate::audio::{Cue, Mixer, Soundtrack};
use crate::gpu::Offscreen;
use crate::output::{PendingFile, cannot_write};
use crate::render::composition::Composition;
use crate::render::stage_view::StageView;
use crate::report::limits;
use crate::scene::Frame;
use crate::time::{MusicTime, Span};
use crate::{Message, Result, msg, timecode};

const SAMPLE_RATE: u32 = 48_000;
/// How many frames may be on their way back from the GPU, and how many may wait for the encoder.
const FRAMES_IN_FLIGHT: usize = 3;
const MAX_SECONDS: usize = 2 * limits::SONG_SECONDS;

/// A video has the standard volumes, whatever the user listens at.
pub struct Export<'a> {
    pub composition: Composition<'a>,
    /// With two stages, it is the first one's.
    pub soundtrack: Soundtrack,
    pub span: Span<MusicTime>,
    pub size: UVec2,
    pub frames_per_second: f64,
    /// Any thread can set this to stop the export.
    pub cancelled: &'a AtomicBool,
}

impl Export<'_> {
    pub fn frame_count(&self) -> u64 {
        /// In frames. A rounding error in the length must not add a frame.
        const TOLERANCE: f64 = 1e-6;
        (self.span.seconds() * self.frames_per_second - TOLERANCE).ceil() as u64
    }

    /// `views` are as [`Composition`] needs them. `on_frame` is told how many frames are done.
    pub fn write(
        &self,
        views: &mut [StageView],
        path: &Path,
        on_frame: impl FnMut(u64),
    ) -> Result<()> {
        let encoding = Encoding {
            format: VideoFormat::of(path)?,
            size: self.size,
            frames_per_second: self.frames_per_second,
            frame_count: self.frame_count(),
        };
        if encoding.frame_count == 0 {
            let from = timecode::clock(self.span.from);
            let to = timecode::clock(self.span.to);
            return Err(msg!("export-empty", from = from, to = to));
        }
        limits::within(self.span.seconds() as usize, MAX_SECONDS, "limit-seconds")?;
        let mut targets = Vec::new();
        for _ in 0..FRAMES_IN_FLIGHT {
            targets.push(views[0].new_offscreen(self.size)?);
        }

        let output = PendingFile::new(path)?;
        // Declared after the file, ffmpeg ends before the file is removed, as Windows requires.
        let mut ffmpeg = encoding.start(output.temporary_path())?;
        let input = ffmpeg.take_input();
        let (sender, receiver) = mpsc::sync_channel(FRAMES_IN_FLIGHT);
        let drawn = std::thread::scope(|scope| {
            // Feeding fails only if ffmpeg has ended, and its exit status then says why.
            let feed = move || self.feed_encoder(receiver, input).ok();
            let feeder = std::thread::Builder::new().name("export feeder".to_owned());
            feeder.spawn_scoped(scope, feed).map_err(Message::quoting)?;
            self.draw_frames(views, &targets, sender, on_frame)
        });
        // Ctrl+C reaches ffmpeg too, so a cancellation is reported before any failure.
        self.check_cancelled()?;
        drawn?;
        let encoded = match ffmpeg.finish() {
            Ok(()) => encoding.verify(output.temporary_path()),
            Err(error) => Err(Message::from(error)),
        };
        self.check_cancelled()?;
        encoded.map_err(|cause| cannot_write(path, cause))?;
        output.finish()
    }

    fn check_cancelled(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(msg!("export-cancelled"));
        }
        Ok(())
    }

    /// Writes each frame, followed by the sound that plays during it.
    fn feed_encoder(&self, frames: Receiver<RgbaImage>, out: impl Write) -> io::Result<()> {
        let mut stream = MatroskaWriter::new(out, self.size, self.frames_per_second, SAMPLE_RATE)?;
        let mut mixer = Mixer::new(SAMPLE_RATE);
        mixer.set_soundtrack(self.soundtrack.clone());
        mixer.set_cue(Cue {
            position: self.span.from,
            is_playing: true,
            ..Cue::default()
        });
        let sample_rate = f64::from(SAMPLE_RATE);
        let mut samples = Vec::new();
        let mut samples_written = 0;
        for (number, frame) in frames.into_iter().enumerate() {
            stream.write_picture(number as f64 / self.frames_per_second, &frame)?;
            let frame_end = (number + 1) as f64 / self.frames_per_second;
            let samples_due = (frame_end * sample_rate).round() as usize;
            samples.resize(samples_due - samples_written, Vec2::ZERO);
            mixer.render(&mut samples);
            stream.write_sound(samples_written as f64 / sample_rate, &samples)?;
            samples_written = samples_due;
        }
        Ok(())
    }

    /// Stops early, with no error, if the encoder stops taking frames.
    fn draw_frames(
        &self,
        views: &mut [StageView],
        targets: &[Offscreen],
        pictures: SyncSender<RgbaImage>,
        mut on_frame: impl FnMut(u64),
    ) -> Result<()> {
        let count = self.frame_count();
        let mut frame = Frame::default();
        let mut in_flight = VecDeque::new();
        let mut drawn = 0;
        for done in 1..=count {
            self.check_cancelled()?;
            while drawn < count && in_flight.len() < targets.len() {
                let target = &targets[drawn as usize % targets.len()];
                let position = self.span.from + drawn as f64 / self.frames_per_second;
                let time = self.composition.offset().chart_time(position);
                self.composition.draw(views, time, target, &mut frame)?;
                in_flight.push_back(target.start_readback(views[0].gpu()));
                drawn += 1;
            }
            let oldest = in_flight
                .pop_front()
                .expect("a frame is drawn for each that is read");
            let picture = oldest.finish(views[0].gpu())?;
            if pictures.send(picture).is_err() {
                break;
            }
            on_frame(done);
        }
        Ok(())
    }
}
