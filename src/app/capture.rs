//! Saves screenshots and clips in the user's own folders.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use image::RgbaImage;

use super::events::EventSender;
use crate::audio::Volumes;
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::output::{Encoder, PendingFile, Quality, VideoFormat, VideoSettings};
use crate::render::{Composition, Export, Renderer, Side, StageView, Stages};
use crate::session::{Capture, ClipJob, Input, SharedVersions, ShownStage};
use crate::time::MusicTime;
use crate::{Result, msg, output, threads, timecode};

const CLIP_FRAMES_PER_SECOND: f64 = 60.0;

/// `stages` are one or two, and have no selection.
fn composition_of<'a>(
    stages: &'a [ShownStage],
    versions: Option<&'a SharedVersions>,
) -> Composition<'a> {
    let first = &stages[0];
    let composed = match (stages.get(1), versions) {
        (None, None) => Stages::One(side_of(first)),
        (Some(phira), None) => Stages::rpe_beside_phira(side_of(first), side_of(phira)),
        (None, Some(versions)) => Stages::Version {
            side: side_of(first),
            caption: versions.captions[0].clone(),
            age: first.content.age(),
            changes: &versions.changes.all,
        },
        (Some(new), Some(versions)) => Stages::captioned_versions(
            [side_of(first), side_of(new)],
            [0, 1].map(|index| versions.captions[index].clone()),
            &versions.changes.all,
        ),
    };
    Composition {
        second_options: stages.get(1).map(|second| second.options.clone()),
        ..Composition::new(composed, first.options.clone())
    }
}

/// The rightmost stage has the new version.
fn title_of(stages: &[ShownStage]) -> &str {
    stages[stages.len() - 1].loaded.package.title()
}

fn side_of(stage: &ShownStage) -> Side<'_> {
    Side {
        package: &stage.loaded.package,
        offset: stage.offset,
        aspect: stage.aspect,
    }
}

/// `views` have the assets of the capture's stages.
pub fn draw_capture(views: &mut [StageView], capture: &Capture) -> Result<RgbaImage> {
    let first = &capture.stages[0];
    let mut composition = composition_of(&capture.stages, capture.versions.as_ref());
    composition.zoom = capture.zoom;
    composition.capture(views, first.time, composition.default_size())
}

pub fn save_screenshot(picture: &RgbaImage, capture: &Capture) -> Result<PathBuf> {
    let title = title_of(&capture.stages);
    let path = unused_path(dirs::picture_dir(), title, capture.position, "png");
    output::write_picture(&path, picture)?;
    Ok(path)
}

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
            let outcome = threads::survive_panic(|| export_clip(job, &flag, &events));
            events.input(Input::ExportEnded(
                outcome.unwrap_or_else(|| Err(msg!("export-cancelled"))),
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

/// It draws on a device of its own, so that the window's frames do not wait for it.
fn export_clip(job: ClipJob, cancelled: &AtomicBool, events: &EventSender) -> Result<PathBuf> {
    let composition = composition_of(&job.stages, job.versions.as_ref());
    let export = Export {
        settings: VideoSettings {
            format: VideoFormat::Mp4,
            size: composition.default_size(),
            frames_per_second: CLIP_FRAMES_PER_SECOND,
            quality: Quality::HIGH,
            encoder: Encoder::X264,
        }
        .fitted(),
        composition,
        soundtrack: job.soundtrack,
        volumes: Volumes::default(),
        span: job.span,
        cancelled,
    };
    let path = unused_path(
        dirs::video_dir(),
        title_of(&job.stages),
        job.span.from,
        "mp4",
    );
    let renderer = Renderer::new(&Gpu::headless()?, TEXTURE_FORMAT);
    let mut views = Vec::new();
    for stage in &job.stages {
        let mut view = StageView::new(renderer.clone());
        view.load(&stage.loaded);
        views.push(view);
    }
    let mut reported_percent = 0;
    let mut frames_done = 0;
    let output = PendingFile::new(&path)?;
    export.write(&mut views, &output, |_| {
        frames_done += 1;
        let percent = frames_done * 100 / export.frame_count();
        if percent > reported_percent {
            reported_percent = percent;
            events.input(Input::ExportProgress(percent as f32 / 100.0));
        }
    })?;
    output.finish()?;
    Ok(path)
}

/// A path that is not taken, in `folder` or else in the home folder. A chart's title is a
/// stranger's text, so the name takes only its letters and digits.
fn unused_path(folder: Option<PathBuf>, title: &str, time: MusicTime, extension: &str) -> PathBuf {
    const MAX_TITLE_CHARS: usize = 40;
    let folder = match folder {
        Some(folder) if folder.is_dir() => folder,
        _ => dirs::home_dir().unwrap_or_default(),
    };
    let mut name = String::new();
    for character in title.chars().take(MAX_TITLE_CHARS) {
        name.push(if character.is_alphanumeric() {
            character
        } else {
            '_'
        });
    }
    let time = timecode::clock(time).replace(':', "m");
    output::unused_path(&folder.join(format!("phiscope-{name}-{time}.{extension}")))
}
