//! Ways to pass a moment on: a command line, a screenshot, a clip.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use super::News;
use super::player::Player;
use crate::audio::Volumes;
use crate::draw::{Camera, DEFAULT_ASPECT, Rect, default_size};
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::package::Source;
use crate::render::{Export, Renderer, Shot, layers_to_share};
use crate::{Message, Result, msg, output, shell, timecode};

/// Dropping it cancels the export, and waits for it to clear up.
pub struct RunningExport {
    cancelled: Arc<AtomicBool>,
    thousandths_done: Arc<AtomicU32>,
    thread: Option<JoinHandle<()>>,
}

impl RunningExport {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.thousandths_done.load(Ordering::Relaxed) as f32 / 1e3
    }
}

impl Drop for RunningExport {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

/// A path that is not taken, in `folder` or else the home folder. The chart's name gives it only letters and digits.
fn unused_path(folder: Option<PathBuf>, title: &str, time: f64, extension: &str) -> PathBuf {
    let folder = folder
        .filter(|folder| folder.is_dir())
        .or_else(dirs::home_dir)
        .unwrap_or_default();
    let name: String = title
        .chars()
        .take(40)
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    let stem = format!(
        "phiscope-{name}-{}",
        timecode::clock(time).replace(':', "m")
    );
    output::unused_path(&folder.join(format!("{stem}.{extension}")))
}

impl Player {
    /// The command that reopens this moment. It also says that it was copied.
    pub fn copied_command(&mut self) -> String {
        let Some(show) = &self.show else {
            return "phiscope".to_owned();
        };
        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone());
        let source = Source {
            path: show.package.source.path.as_ref().map(absolute),
            chart: show.package.source.chart.clone(),
        };
        let flags = [
            self.layers.xray.then(|| "--xray".to_owned()),
            (!self.layers.hud).then(|| "--no-hud".to_owned()),
            (!self.layers.shader_effects).then(|| "--no-effects".to_owned()),
            (self.aspect() != DEFAULT_ASPECT)
                .then(|| format!("--aspect {}", super::ui::aspect_name(self.aspect()))),
            show.skin_path
                .as_ref()
                .map(|path| format!("--skin {}", shell::quote(&absolute(path).to_string_lossy()))),
        ];
        let command = shell::reopen_command(
            &source,
            self.chart_time() + show.package.chart.offset,
            &flags.into_iter().flatten().collect::<Vec<_>>(),
        );
        self.toasts.say(msg!("copied", command = &command));
        command
    }

    pub fn save_screenshot(&mut self, renderer: &mut Renderer) {
        let size = default_size(self.aspect());
        let Some(shot) = self.shot(Camera::new(
            Rect {
                corner: glam::UVec2::ZERO,
                size,
            },
            self.aspect(),
            self.zoom,
        )) else {
            return;
        };
        let path = unused_path(
            dirs::picture_dir(),
            shot.package.title(),
            self.transport.position(),
            "png",
        );
        let saved = renderer
            .capture(
                &Shot {
                    options: &layers_to_share(shot.options),
                    waits_for_video: true,
                    ..shot
                },
                size,
            )
            .and_then(|picture| output::write_picture(&path, &picture));
        self.tell(saved.map(|()| msg!("saved", file = path.as_path())));
    }

    pub fn tell(&mut self, outcome: Result<Message>) {
        match outcome {
            Ok(done) => self.toasts.say(done),
            Err(error) => self.warn(error),
        }
    }

    pub fn export_loop(&mut self) {
        let (Some(show), None) = (self.show.clone(), &self.export) else {
            return;
        };
        let Some((from, to)) = self.looping.range() else {
            return self.toasts.say(msg!("export-needs-loop"));
        };
        let (cancelled, thousandths_done) =
            (Arc::<AtomicBool>::default(), Arc::<AtomicU32>::default());
        let (is_cancelled, progress, post) = (
            cancelled.clone(),
            thousandths_done.clone(),
            self.post.clone(),
        );
        let program = self.program.clone();
        let layers = layers_to_share(&self.layers);
        let aspect = self.aspect();
        let thread = std::thread::spawn(move || {
            let (package, size) = (&*show.package, default_size(aspect));
            let export = Export {
                package,
                program,
                volumes: Volumes::default(),
                options: layers,
                aspect,
                from,
                to,
                size,
                frames_per_second: 60.0,
                cancelled: &is_cancelled,
            };
            let path = unused_path(dirs::video_dir(), package.title(), from, "mp4");
            let outcome = Gpu::headless().and_then(|gpu| {
                let mut renderer = Renderer::new(&gpu, TEXTURE_FORMAT);
                renderer.load(package, show.assets.clone(), show.skin.as_deref());
                export.write(&mut renderer, &path, |done| {
                    progress.store(
                        (done * 1000 / export.frame_count()) as u32,
                        Ordering::Relaxed,
                    )
                })
            });
            post.send(News::Exported(
                outcome.map(|()| msg!("saved", file = path.as_path())),
            ));
        });
        self.export = Some(RunningExport {
            cancelled,
            thousandths_done,
            thread: Some(thread),
        });
    }
}
