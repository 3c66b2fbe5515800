//! The window's surface, with the stage and the panels drawn to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::actions::Action;
use super::player::{FrameTime, Player};
use super::ui;
use crate::draw::{Camera, Rect, pick};
use crate::gpu::{Gpu, begin_pass, first_working};
use crate::render::{Drawn, Renderer};
use crate::{Message, Result, msg};

pub enum Outcome {
    Drawn {
        again_after: Option<Duration>,
    },
    Hidden,
    TryAgain,
    /// The surface or the device has to be made anew.
    Lost(Message),
}

pub struct Screen {
    pub window: Arc<Window>,
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    input: egui_winit::State,
    panels: egui_wgpu::Renderer,
    /// Which of the player's loads the renderer has the assets of.
    loads: u64,
    refresh_interval: Duration,
    last_frame: Instant,
}

pub fn create_window(event_loop: &ActiveEventLoop) -> Result<Arc<Window>> {
    let icon = image::load_from_memory(include_bytes!("../../assets/icon.png"))
        .map_err(Message::quoting)?
        .into_rgba8();
    // A stage of 1140 by 760 between the bars, if the monitor has room.
    let monitor = event_loop
        .primary_monitor()
        .or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let stage_height = room.map_or(760.0, |room| {
        (room.height * 0.88 - ui::BARS_HEIGHT)
            .min(room.width * 0.63)
            .clamp(320.0, 760.0)
            .round()
    });
    let attributes = Window::default_attributes()
        .with_title("phiscope")
        .with_theme(Some(winit::window::Theme::Dark))
        .with_inner_size(LogicalSize::new(
            stage_height * 1.5,
            stage_height + ui::BARS_HEIGHT,
        ))
        .with_min_inner_size(LogicalSize::new(320.0, 260.0))
        .with_window_icon(Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok());
    event_loop
        .create_window(attributes)
        .map(Arc::new)
        .map_err(|error| msg!("no-display", detail = error.to_string()))
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz())
        .filter(|&rate| rate >= 10_000);
    Duration::from_secs(1000) / millihertz.unwrap_or(60_000)
}

impl Screen {
    pub fn new(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let (gpu, surface) = first_working(|backends| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
                event_loop.owned_display_handle(),
            ));
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                backends,
                ..descriptor
            });
            let surface = instance
                .create_surface(window.clone())
                .map_err(|error| msg!("no-adapter", detail = error.to_string()))?;
            Ok((Gpu::new(&instance, Some(&surface))?, surface))
        })?;
        let unsupported = || msg!("no-adapter", detail = gpu.description());
        let is_plain = |format: &_| {
            matches!(
                format,
                wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm
            )
        };
        let format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(is_plain)
            .ok_or_else(unsupported)?;
        let default = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(unsupported)?;
        let (context, scale) = (ui::new_context(), window.scale_factor() as f32);
        Ok(Self {
            configuration: wgpu::SurfaceConfiguration {
                format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..default
            },
            needs_configuring: true,
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(scale),
                None,
                Some(gpu.largest_texture() as usize),
            ),
            panels: egui_wgpu::Renderer::new(
                &gpu.device,
                format,
                egui_wgpu::RendererOptions {
                    dithering: false,
                    ..Default::default()
                },
            ),
            renderer: Renderer::new(&gpu, format),
            loads: 0,
            refresh_interval: refresh_interval(&window),
            last_frame: Instant::now(),
            surface,
            window,
        })
    }

    /// Gives an event to the panels. True if the window should be drawn again.
    pub fn feed(&mut self, event: &WindowEvent) -> bool {
        if matches!(
            event,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. }
        ) {
            self.refresh_interval = refresh_interval(&self.window);
        }
        self.input.on_window_event(&self.window, event).repaint
    }

    pub fn has_text_focus(&self) -> bool {
        self.input.egui_ctx().text_edit_focused()
    }

    pub fn copy(&mut self, text: String) {
        self.input.set_clipboard_text(text);
    }

    pub fn refresh_interval(&self) -> Duration {
        self.refresh_interval
    }

    pub fn is_minimized(&self) -> bool {
        self.configuration.width == 0 || (cfg!(windows) && self.window.is_minimized() == Some(true))
    }

    /// Gives the renderer whatever the player has loaded since the last call.
    pub fn take_assets(&mut self, player: &mut Player) {
        if let Some(show) = player
            .show
            .as_ref()
            .filter(|_| std::mem::replace(&mut self.loads, player.loads) != player.loads)
        {
            let warnings =
                self.renderer
                    .load(&show.package, show.assets.clone(), show.skin.as_deref());
            warnings
                .into_iter()
                .for_each(|warning| player.warn(warning));
        }
    }

    fn acquire(&mut self) -> std::result::Result<wgpu::SurfaceTexture, Outcome> {
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()))
            .min(UVec2::splat(self.renderer.gpu.largest_texture()));
        self.needs_configuring |=
            size != UVec2::new(self.configuration.width, self.configuration.height);
        (self.configuration.width, self.configuration.height) = size.into();
        if size.min_element() == 0 {
            return Err(Outcome::Hidden);
        }
        if std::mem::take(&mut self.needs_configuring) {
            self.surface
                .configure(&self.renderer.gpu.device, &self.configuration);
        }
        self.renderer
            .gpu
            .take_failure()
            .map_or(Ok(()), |cause| Err(Outcome::Lost(cause)))?;
        let acquired = self.surface.get_current_texture();
        self.needs_configuring = matches!(
            acquired,
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated
        );
        match acquired {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => Ok(texture),
            CurrentSurfaceTexture::Occluded => Err(Outcome::Hidden),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {
                Err(Outcome::TryAgain)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(Outcome::Lost(msg!("surface-lost")))
            }
        }
    }

    pub fn draw(&mut self, player: &mut Player, actions: &mut Vec<Action>) -> Outcome {
        let acquired = self.acquire();
        // Acquiring waits for the display, so the time is read after it.
        let began = Instant::now();
        player.tick(began);
        let texture = match acquired {
            Ok(texture) => texture,
            Err(outcome) => return outcome,
        };
        self.take_assets(player);
        let (context, mut stage) = (self.input.egui_ctx().clone(), None);
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |root| {
            stage = Some(ui::show(root, player, actions))
        });
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));

        let view = texture.texture.create_view(&Default::default());
        let drawn = stage.and_then(|stage| {
            self.draw_stage(player, &stage, output.pixels_per_point, &view, actions)
        });
        self.renderer
            .take_video_failure()
            .into_iter()
            .for_each(|failure| player.warn(failure));
        let repaint = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map(|viewport| viewport.repaint_delay);
        self.draw_panels(output, &view, drawn.is_none());
        let cpu_ms = began.elapsed().as_secs_f32() * 1e3;
        self.window.pre_present_notify();
        self.renderer.gpu.queue.present(texture);

        let interval_ms =
            (began - std::mem::replace(&mut self.last_frame, began)).as_secs_f32() * 1e3;
        let drawn = drawn.unwrap_or_default();
        player.record_frame(FrameTime {
            interval_ms,
            cpu_ms,
            drawn,
        });
        Outcome::Drawn {
            again_after: if drawn.is_provisional {
                Some(self.refresh_interval)
            } else {
                repaint
            },
        }
    }

    fn draw_stage(
        &mut self,
        player: &Player,
        stage: &ui::Stage,
        scale: f32,
        view: &wgpu::TextureView,
        actions: &mut Vec<Action>,
    ) -> Option<Drawn> {
        let whole = UVec2::new(self.configuration.width, self.configuration.height);
        let to_pixels = |point: egui::Pos2| glam::Vec2::new(point.x, point.y) * scale;
        let [near, far] = [stage.area.min, stage.area.max]
            .map(|corner| to_pixels(corner).round().as_uvec2().min(whole));
        let area = Some(Rect {
            corner: near,
            size: far.saturating_sub(near),
        })
        .filter(|area| area.size.min_element() > 0)?;
        let shot = player.shot(Camera::new(area, player.aspect(), player.zoom))?;
        let drawn = self.renderer.draw(&shot, view);
        if let Some(click) = stage.click {
            const REACH_POINTS: f32 = 9.0;
            let (point, reach) = (
                shot.camera.to_stage(to_pixels(click)),
                REACH_POINTS * scale / shot.camera.pixels_per_unit(),
            );
            actions.push(Action::Inspect(pick(
                &shot.package.chart,
                &self.renderer.painter.frame,
                point.as_dvec2(),
                reach.into(),
            )));
        }
        Some(drawn)
    }

    fn draw_panels(&mut self, mut output: egui::FullOutput, view: &wgpu::TextureView, clear: bool) {
        let Gpu { device, queue, .. } = &self.renderer.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.panels.update_texture(device, queue, id, change));
        }
        let meshes = self
            .input
            .egui_ctx()
            .tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let size_in_pixels = [self.configuration.width, self.configuration.height];
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels,
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self
            .panels
            .update_buffers(device, queue, &mut encoder, &meshes, &screen);
        self.panels.render(
            &mut begin_pass(&mut encoder, view, clear).forget_lifetime(),
            &meshes,
            &screen,
        );
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output
            .textures_delta
            .free
            .drain()
            .for_each(|id| self.panels.free_texture(&id));
    }
}
