//! Exports a clip on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::capture::composition_of;
use super::events::EventSender;
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::media::ffmpeg::Version;
use crate::output::{PendingFile, VideoFormat, VideoSettings, cannot_write};
use crate::render::{Export, ExportEvent, Renderer, StageView};
use crate::session::{ClipJob, ExportOutcome, ExportReport, IfTaken, Input, ShownStage};
use crate::{Message, Result, msg, threads};

/// Each report costs the window a frame.
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// Dropping it cancels the export, and waits until that has removed what it wrote.
pub struct RunningExport {
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl RunningExport {
    pub fn start(job: ClipJob, events: EventSender) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let flag = cancelled.clone();
        let thread = threads::spawn("export", move || {
            let report = |report| events.input(Input::Export(report));
            // A panic is reported as a bug.
            let outcome = threads::survive_panic(|| export_clip(&job, &flag, report));
            report(ExportReport::Ended(
                outcome.unwrap_or(ExportOutcome::Cancelled),
            ));
        });
        Self {
            cancelled,
            thread: Some(thread),
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for RunningExport {
    fn drop(&mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// ffmpeg can take seconds to start for the first time.
pub fn find_ffmpeg(events: EventSender) {
    threads::spawn("ffmpeg finder", move || {
        let trouble = Version::installed().err().map(Message::from);
        events.input(Input::FfmpegSought(trouble));
    });
}

fn export_clip(
    job: &ClipJob,
    cancelled: &AtomicBool,
    report: impl Fn(ExportReport),
) -> ExportOutcome {
    if job.if_taken != IfTaken::KeepBoth && job.path.symlink_metadata().is_ok() {
        // We only ever read the user's charts and skins.
        if job.stages.iter().any(|stage| is_used_by(stage, &job.path)) {
            return ExportOutcome::Failed(cannot_write(&job.path, msg!("is-part-of-chart")));
        }
        if job.if_taken == IfTaken::Ask {
            return ExportOutcome::NameTaken(job.path.clone());
        }
    }
    match write_clip(job, cancelled, report) {
        Ok(path) => ExportOutcome::Saved {
            bytes: path.metadata().map_or(0, |metadata| metadata.len()),
            path,
        },
        Err(_) if cancelled.load(Ordering::Relaxed) => ExportOutcome::Cancelled,
        Err(cause) => ExportOutcome::Failed(cause),
    }
}

fn is_used_by(stage: &ShownStage, path: &Path) -> bool {
    let loaded = &stage.loaded;
    if let Some(skin) = &loaded.skin
        && let (Ok(skin), Ok(path)) = (skin.path.canonicalize(), path.canonicalize())
        && path.starts_with(skin)
    {
        return true;
    }
    let packages = [&loaded.package, &stage.as_written];
    packages
        .iter()
        .any(|package| package.files.disk().used.contains(path))
}

/// It draws on a device of its own, so that the window's frames do not wait for it.
fn write_clip(
    job: &ClipJob,
    cancelled: &AtomicBool,
    report: impl Fn(ExportReport),
) -> Result<PathBuf> {
    let composition = composition_of(&job.stages, job.versions.as_ref());
    let usual = VideoSettings::usual(VideoFormat::Mp4, composition.default_size());
    let export = Export {
        composition,
        soundtrack: job.soundtrack.clone(),
        volumes: job.volumes,
        span: job.span,
        settings: job.video.unwrap_or(usual),
        cancelled,
    };
    let output = PendingFile::new(&job.path)?;
    let renderer = Renderer::new(&Gpu::headless()?, TEXTURE_FORMAT);
    let mut views = Vec::new();
    for stage in &job.stages {
        let mut view = StageView::new(renderer.clone());
        view.load(&stage.loaded);
        views.push(view);
    }

    let mut frames_drawn = 0;
    let mut next_report = Instant::now();
    export.write(&mut views, &output, |event| match event {
        ExportEvent::Warning(warning) => report(ExportReport::Warning(warning)),
        ExportEvent::FrameDrawn => {
            frames_drawn += 1;
            if Instant::now() >= next_report || frames_drawn == export.frames_to_draw() {
                next_report = Instant::now() + REPORT_INTERVAL;
                let share = frames_drawn as f32 / export.frames_to_draw() as f32;
                report(ExportReport::Progress(share));
            }
        }
    })?;
    // A file may have taken the name while the frames were drawn.
    if job.if_taken != IfTaken::Replace {
        return output.finish_beside();
    }
    output.finish()?;
    Ok(job.path.clone())
}
