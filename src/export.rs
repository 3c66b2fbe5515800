//! Writes an MP4 through ffmpeg. Drawing, reading back and encoding overlap.

use std::collections::VecDeque;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use glam::{UVec2, Vec2};

use crate::audio::{Cue, Mixer, Program, Volumes};
use crate::draw::{Camera, Layers};
use crate::gpu::{Offscreen, TEXTURE_FORMAT};
use crate::media::ffmpeg::{Ffmpeg, plain_file};
use crate::output::{PendingFile, cannot_write};
use crate::package::Package;
use crate::render::{Renderer, Shot};
use crate::{Message, Result, limits, msg, timecode};

const SAMPLE_RATE: u32 = 48_000;
const FRAMES_IN_FLIGHT: usize = 3;

pub struct Export<'a> {
    pub package: &'a Package,
    /// Its offset also times the picture.
    pub program: Program,
    pub volumes: Volumes,
    pub layers: Layers,
    pub aspect: f64,
    /// Music seconds.
    pub from: f64,
    pub to: f64,
    pub size: UVec2,
    pub frames_per_second: f64,
    /// Set from any thread to give up.
    pub cancelled: &'a AtomicBool,
}

impl Export<'_> {
    pub fn frame_count(&self) -> u64 {
        ((self.to - self.from) * self.frames_per_second - 1e-6).ceil() as u64
    }

    /// `renderer` draws in [`TEXTURE_FORMAT`] and has the package's assets. `on_frame` is told how many are done.
    pub fn write(
        &self,
        renderer: &mut Renderer,
        path: &Path,
        on_frame: impl FnMut(u64),
    ) -> Result<()> {
        if self.frame_count() == 0 {
            return Err(msg!(
                "export-empty",
                from = timecode::clock(self.from),
                to = timecode::clock(self.to)
            ));
        }
        limits::within(
            (self.to - self.from) as usize,
            2 * limits::SONG_SECONDS,
            "limit-seconds",
        )?;
        let targets = (0..FRAMES_IN_FLIGHT)
            .map(|_| Offscreen::new(&renderer.gpu, self.size, TEXTURE_FORMAT))
            .collect::<Result<Vec<_>>>()?;
        let output = PendingFile::new(path)?;
        let mut sound = tempfile::NamedTempFile::new().map_err(Message::quoting)?;
        self.mix(BufWriter::new(sound.as_file_mut()))
            .map_err(|error| cannot_write(sound.path(), error))?;

        let mut ffmpeg = self.start_encoder(sound.path(), output.temporary.path())?;
        let mut input = ffmpeg.child.stdin.take().expect("ffmpeg's input is a pipe");
        let (frames, to_encode) = mpsc::sync_channel::<image::RgbaImage>(FRAMES_IN_FLIGHT);
        let drawn = std::thread::scope(|scope| {
            scope.spawn(move || {
                to_encode
                    .into_iter()
                    .try_for_each(|frame| input.write_all(&frame))
            });
            self.draw_frames(renderer, &targets, frames, on_frame)
        });
        self.check_cancelled()?;
        let was_all_taken = drawn?;
        let encoded = ffmpeg.finish();
        self.check_cancelled()?;
        encoded?;
        if was_all_taken {
            output.finish()
        } else {
            Err(msg!("ffmpeg-stopped"))
        }
    }

    fn check_cancelled(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(msg!("export-cancelled"))
        } else {
            Ok(())
        }
    }

    /// Raw stereo floats.
    fn mix(&self, mut out: impl Write) -> std::io::Result<()> {
        const BLOCK: usize = 4800;
        let mut mixer = Mixer::new(SAMPLE_RATE);
        mixer.volumes = self.volumes;
        mixer.set_program(self.program.clone());
        mixer.set_cue(Cue {
            position: self.from,
            is_playing: true,
            ..Cue::default()
        });
        let mut left = (self.frame_count() as f64 / self.frames_per_second * f64::from(SAMPLE_RATE))
            .round() as usize;
        let mut block = [Vec2::ZERO; BLOCK];
        while left > 0 && self.check_cancelled().is_ok() {
            let block = &mut block[..left.min(BLOCK)];
            mixer.render(block);
            out.write_all(bytemuck::cast_slice(block))?;
            left -= block.len();
        }
        out.flush()
    }

    fn start_encoder(&self, sound: &Path, video: &Path) -> Result<Ffmpeg> {
        let (sound, video) = (plain_file(sound)?, plain_file(video)?);
        // Players want 4:2:0, which needs even sides. Any other size is kept exactly, in 4:4:4.
        let pixel_format = if self.size % 2 == UVec2::ZERO {
            "yuv420p"
        } else {
            "yuv444p"
        };
        Ffmpeg::start(|command| {
            command.args([
                "-f",
                "rawvideo",
                "-pix_fmt",
                "rgba",
                "-video_size",
                &format!("{}x{}", self.size.x, self.size.y),
            ]);
            command.args([
                "-framerate",
                &self.frames_per_second.to_string(),
                "-i",
                "pipe:0",
            ]);
            command
                .args([
                    "-f",
                    "f32le",
                    "-ar",
                    &SAMPLE_RATE.to_string(),
                    "-ac",
                    "2",
                    "-i",
                ])
                .arg(sound);
            command.args([
                "-vf",
                "scale=out_color_matrix=bt709",
                "-pix_fmt",
                pixel_format,
            ]);
            command.args([
                "-colorspace",
                "bt709",
                "-color_primaries",
                "bt709",
                "-color_trc",
                "bt709",
            ]);
            command.args([
                "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-c:a", "aac", "-b:a",
                "192k",
            ]);
            command
                .args(["-movflags", "+faststart", "-f", "mp4", "-y"])
                .arg(video)
        })
    }

    /// False if the encoder stopped taking frames.
    fn draw_frames(
        &self,
        renderer: &mut Renderer,
        targets: &[Offscreen],
        frames: mpsc::SyncSender<image::RgbaImage>,
        mut on_frame: impl FnMut(u64),
    ) -> Result<bool> {
        let (camera, count) = (Camera::filling(self.size, self.aspect), self.frame_count());
        let mut in_flight = VecDeque::new();
        let mut to_draw = (0..count).zip(targets.iter().cycle());
        for done in 1..=count {
            self.check_cancelled()?;
            for (number, target) in to_draw.by_ref().take(targets.len() - in_flight.len()) {
                let time = self.from + number as f64 / self.frames_per_second - self.program.offset;
                renderer.draw(
                    &Shot {
                        package: self.package,
                        time,
                        camera,
                        layers: &self.layers,
                        waits_for_video: true,
                    },
                    &target.view,
                );
                renderer.take_video_failure().map_or(Ok(()), Err)?;
                in_flight.push_back(target.start_readback(&renderer.gpu));
            }
            let oldest = in_flight
                .pop_front()
                .expect("a frame is drawn for each that is read");
            if frames.send(oldest.finish(&renderer.gpu)?).is_err() {
                return Ok(false);
            }
            on_frame(done);
        }
        Ok(true)
    }
}
