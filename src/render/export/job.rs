//! The steps of an export: trying the encoder, choosing a GIF's colours, encoding and checking.

use std::fs::File;
use std::iter;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::commands;
use super::frames::FrameDrawer;
use super::matroska::Pixels;
use super::pipe::{PipeError, SAMPLE_RATE, pipe_through};
use super::verify::verify;
use crate::audio::{Cue, Mixer, Soundtrack, Volumes};
use crate::media::ffmpeg::{FfmpegError, Version, lacks_encoder};
use crate::output::{
    Encoder, PendingFile, VideoFormat, VideoSettings, cannot_write, copy_gif_with_tag,
};
use crate::render::composition::Composition;
use crate::render::stage_view::StageView;
use crate::report::limits;
use crate::time::{MusicTime, Span};
use crate::{Message, Result, msg, timecode};

const MAX_SECONDS: usize = 2 * limits::SONG_SECONDS;
/// A hardware encoder gets this long for one frame. A broken driver can hang instead of failing.
const MAX_TRIAL_TIME: Duration = Duration::from_secs(10);
/// A GIF's colours are chosen from this many frames at most, which are drawn beforehand. Choosing
/// from the video's own frames would hold them all in memory.
const MAX_PALETTE_FRAMES: u64 = 120;

pub struct Export<'a> {
    pub composition: Composition<'a>,
    /// With two stages, it is the first one's.
    pub soundtrack: Soundtrack,
    pub volumes: Volumes,
    pub span: Span<MusicTime>,
    /// They must be [fitted](VideoSettings::fitted).
    pub settings: VideoSettings,
    /// Any thread can set this to stop the export.
    pub cancelled: &'a AtomicBool,
}

pub enum ExportEvent {
    /// One more of [`Export::frames_to_draw`] is done.
    FrameDrawn,
    /// The export goes on, but not as it was asked to.
    Warning(Message),
}

impl Export<'_> {
    pub fn frame_count(&self) -> u64 {
        self.settings.frame_count(self.span.seconds())
    }

    /// The video's frames, and those that a GIF's colours are chosen from.
    pub fn frames_to_draw(&self) -> u64 {
        self.frame_count() + self.palette_frame_count()
    }

    fn palette_frame_count(&self) -> u64 {
        match self.settings.format {
            VideoFormat::Gif => self.frame_count().min(MAX_PALETTE_FRAMES),
            VideoFormat::Mp4 | VideoFormat::WebM => 0,
        }
    }

    /// Fills the file, which the caller then finishes. `views` are as [`Composition`] needs them.
    pub fn write(
        &self,
        views: &mut [StageView],
        output: &PendingFile,
        mut on_event: impl FnMut(ExportEvent),
    ) -> Result<()> {
        if self.frame_count() == 0 {
            let from = timecode::clock(self.span.from);
            let to = timecode::clock(self.span.to);
            return Err(msg!("export-empty", from = from, to = to));
        }
        limits::within(self.span.seconds() as usize, MAX_SECONDS, "limit-seconds")?;
        // Without this, a missing ffmpeg would look like an encoder that does not work.
        Version::installed()?;
        let mut drawer = FrameDrawer::new(&self.composition, views, self.settings)?;
        let path = output.temporary_path();
        let encoded = self.encode(&mut drawer, output, &mut on_event);
        let outcome = match encoded {
            Ok(()) => verify(path, self.settings, self.frame_count())
                .map_err(|cause| cannot_write(output.target(), cause)),
            Err(PipeError::Stopped) => Err(msg!("export-cancelled")),
            Err(PipeError::Own(cause)) => Err(cause),
            Err(PipeError::Ffmpeg(error)) => {
                Err(cannot_write(output.target(), explain(error, self.settings)))
            }
        };
        // Ctrl+C reaches ffmpeg too, so a cancellation is reported before any failure.
        if self.is_cancelled() {
            return Err(msg!("export-cancelled"));
        }
        outcome
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn encode(
        &self,
        drawer: &mut FrameDrawer,
        output: &PendingFile,
        on_event: &mut impl FnMut(ExportEvent),
    ) -> std::result::Result<(), PipeError> {
        let path = output.temporary_path();
        let settings = self.settings;
        let frame_count = self.frame_count();
        // Gives the command `count` of the frames, evenly spaced.
        let mut pipe_frames = |command, count: u64, on_event: &mut dyn FnMut(ExportEvent)| {
            let positions = (0..count).map(|step| self.position_of(step * frame_count / count));
            let pictures = drawer.pictures(positions);
            let pictures = pictures.inspect(|_| on_event(ExportEvent::FrameDrawn));
            let is_cancelled = || self.is_cancelled();
            pipe_through(command, settings, pictures, self.mixer(), is_cancelled)
        };
        match settings.format {
            VideoFormat::Mp4 => {
                let encoder = self.working_encoder(path, on_event)?;
                let settings = VideoSettings {
                    encoder,
                    ..settings
                };
                pipe_frames(commands::mp4(settings, path)?, frame_count, on_event)
            }
            VideoFormat::WebM => {
                let command = commands::webm(settings, frame_count, path)?;
                pipe_frames(command, frame_count, on_event)
            }
            VideoFormat::Gif => {
                let palette = tempfile::NamedTempFile::with_prefix("phiscope-palette-")?;
                let choosing = commands::gif_palette(settings.quality, palette.path())?;
                pipe_frames(choosing, self.palette_frame_count(), on_event)?;
                let untagged = PendingFile::new(output.target()).map_err(PipeError::Own)?;
                let command = commands::gif(settings, palette.path(), untagged.temporary_path())?;
                pipe_frames(command, frame_count, on_event)?;
                let source = File::open(untagged.temporary_path());
                let copied =
                    source.and_then(|source| copy_gif_with_tag(source, File::create(path)?));
                copied.map_err(|error| PipeError::Own(cannot_write(output.target(), error)))
            }
        }
    }

    fn position_of(&self, frame_number: u64) -> MusicTime {
        self.span.from + frame_number as f64 / self.settings.frames_per_second
    }

    fn mixer(&self) -> Mixer {
        let mut mixer = Mixer::new(SAMPLE_RATE);
        if self.settings.format.has_sound() {
            mixer.volumes = self.volumes;
            mixer.set_soundtrack(self.soundtrack.clone());
            mixer.set_cue(Cue {
                position: self.span.from,
                is_playing: true,
                ..Cue::default()
            });
        }
        mixer
    }

    /// The hardware encoder that was asked for, if it can encode a frame to `path`, or else x264.
    fn working_encoder(
        &self,
        path: &Path,
        on_event: &mut impl FnMut(ExportEvent),
    ) -> std::result::Result<Encoder, PipeError> {
        let asked = self.settings.encoder;
        let candidates = match asked {
            Encoder::X264 => return Ok(asked),
            Encoder::Auto => Encoder::hardware(),
            _ => &[asked],
        };
        let mut warning = msg!("export-no-hardware-encoder");
        for &encoder in candidates {
            let Err(cause) = self.try_encoder(encoder, path) else {
                return Ok(encoder);
            };
            if self.is_cancelled() {
                return Err(PipeError::Stopped);
            }
            log::warn!("the encoder {} does not work: {cause}", encoder.name());
            if encoder == asked {
                warning = msg!("export-encoder-failed", name = asked.name(), cause = cause);
            }
        }
        on_event(ExportEvent::Warning(warning));
        Ok(Encoder::X264)
    }

    /// Runs the very command of the export on one grey frame, since what a chip can encode depends
    /// on the size and the rate.
    fn try_encoder(&self, encoder: Encoder, path: &Path) -> Result<()> {
        const GREY: u8 = 128;
        let settings = VideoSettings {
            encoder,
            ..self.settings
        };
        let picture = vec![GREY; Pixels::Nv12.bytes_per_picture(settings.size)];
        let deadline = Instant::now() + MAX_TRIAL_TIME;
        let outcome = pipe_through(
            commands::mp4(settings, path).map_err(Message::quoting)?,
            settings,
            iter::once(Ok(picture)),
            Mixer::new(SAMPLE_RATE),
            || self.is_cancelled() || Instant::now() > deadline,
        );
        match outcome {
            Ok(()) => verify(path, settings, 1).map_err(|_| msg!("export-encoder-silent")),
            Err(PipeError::Stopped) => Err(msg!("export-encoder-hangs")),
            Err(PipeError::Own(cause)) => Err(cause),
            Err(PipeError::Ffmpeg(error)) => Err(explain(error, settings)),
        }
    }
}

/// An ffmpeg that lacks an encoder complains only of the options for it.
fn explain(error: FfmpegError, settings: VideoSettings) -> Message {
    let name = commands::encoder_name(settings);
    if lacks_encoder(name) {
        return msg!("ffmpeg-lacks-encoder", name = name);
    }
    error.into()
}
