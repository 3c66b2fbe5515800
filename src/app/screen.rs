//! Draws a session to the window: the stages, and the panels around them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use image::RgbaImage;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::stages::StageViews;
use super::surface::{NoTexture, Surface};
use crate::draw::MarkCounts;
use crate::gpu::{PassStart, begin_pass};
use crate::render::Renderer;
use crate::session::{Action, Marks, Session};
use crate::threads::contain_panic;
use crate::ui::{self, FrameTime, HoveredMark, Panels, PanelsOutput, StageFacts};
use crate::{Message, Result};

/// Everything here belongs to one GPU device, and is made anew if that is lost.
pub struct Screen {
    pub window: Arc<Window>,
    pub stages: StageViews,
    pub refresh_interval: Duration,
    surface: Surface,
    panels: Panels,
    egui_input: egui_winit::State,
    egui_renderer: egui_wgpu::Renderer,
    /// The mark that was under the mouse in the frame before.
    hovered_mark: Option<HoveredMark>,
    /// What the X-ray marked in the frame before.
    xray_marks: Vec<MarkCounts>,
    previous_frame: Instant,
}

pub struct FrameOutcome {
    /// What the user did with the mouse, or typed into a panel.
    pub actions: Vec<Action>,
    pub warnings: Vec<Message>,
    /// When the picture changes by itself, even if nothing is playing.
    pub redraw_after: Option<Duration>,
    pub cpu_ms: f32,
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = match window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz())
    {
        Some(rate) if rate >= 10_000 => rate,
        // A virtual display may report none, or a rate of 0.
        _ => 60_000,
    };
    Duration::from_secs(1000) / millihertz
}

impl Screen {
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        failing_backends: wgpu::Backends,
        log_file: Option<PathBuf>,
    ) -> Result<Self> {
        let surface = Surface::new(event_loop, &window, failing_backends)?;
        let gpu = &surface.gpu;
        let egui_input = egui_winit::State::new(
            ui::new_context(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(gpu.largest_texture() as usize),
        );
        let egui_options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        let mut panels = Panels::default();
        panels.log_file = log_file;
        Ok(Self {
            stages: StageViews::new(Renderer::new(gpu, surface.format())),
            refresh_interval: refresh_interval(&window),
            panels,
            egui_input,
            egui_renderer: egui_wgpu::Renderer::new(&gpu.device, surface.format(), egui_options),
            hovered_mark: None,
            xray_marks: Vec::new(),
            previous_frame: Instant::now(),
            surface,
            window,
        })
    }

    /// Gives an event to the panels, and says whether the window should be drawn again.
    pub fn handle_event(&mut self, event: &WindowEvent) -> bool {
        if matches!(
            event,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. }
        ) {
            self.refresh_interval = refresh_interval(&self.window);
        }
        self.egui_input.on_window_event(&self.window, event).repaint
    }

    pub fn backend(&self) -> wgpu::Backend {
        self.surface.gpu.adapter.get_info().backend
    }

    pub fn has_text_focus(&self) -> bool {
        self.egui_input.egui_ctx().text_edit_focused()
    }

    pub fn has_open_menu(&self) -> bool {
        egui::Popup::is_any_open(self.egui_input.egui_ctx())
    }

    pub fn is_mouse_down(&self) -> bool {
        self.egui_input
            .egui_ctx()
            .input(|input| input.pointer.any_down())
    }

    pub fn is_minimized(&self) -> bool {
        self.surface.size().x == 0 || (cfg!(windows) && self.window.is_minimized() == Some(true))
    }

    pub fn copy(&mut self, text: String) {
        self.egui_input.set_clipboard_text(text);
    }

    /// It reaches the clipboard with the next frame.
    pub fn copy_picture(&mut self, picture: &RgbaImage) {
        let size = [picture.width() as usize, picture.height() as usize];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, picture);
        self.egui_input.egui_ctx().copy_image(image);
    }

    /// Waits until the display can take another frame.
    pub fn acquire(&mut self) -> std::result::Result<wgpu::SurfaceTexture, NoTexture> {
        self.surface.acquire(&self.window)
    }

    pub fn draw(&mut self, session: &Session, texture: wgpu::SurfaceTexture) -> FrameOutcome {
        let began = Instant::now();
        let marks = session.marks();
        let (egui_output, mut panels_output) = self.run_panels(session, &marks);
        let root_viewport = egui_output.viewport_output.get(&egui::ViewportId::ROOT);
        let mut redraw_after = root_viewport.map(|viewport| viewport.repaint_delay);

        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("window"),
            ..Default::default()
        });
        let pixels_per_point = egui_output.pixels_per_point;
        let stages = self
            .stages
            .draw(session, &marks, &panels_output, pixels_per_point, &target);
        panels_output.actions.extend(stages.actions);
        // The panels come before the stages, so they learn of this in the next frame.
        if stages.hovered_mark != self.hovered_mark || stages.xray_marks != self.xray_marks {
            self.xray_marks = stages.xray_marks;
            self.hovered_mark = stages.hovered_mark;
            redraw_after = Some(Duration::ZERO);
        }

        let start = match stages.drawn {
            Some(_) => PassStart::Keep,
            None => PassStart::Clear,
        };
        // egui's renderer panics if the device is lost in the middle of a frame.
        if contain_panic(|| self.draw_panels(egui_output, &target, start)).is_none() {
            self.surface
                .gpu
                .record_failure("the panels could not be drawn".to_owned());
            redraw_after = Some(Duration::ZERO);
        }
        let cpu_ms = began.elapsed().as_secs_f32() * 1e3;
        self.window.pre_present_notify();
        self.surface.gpu.queue.present(texture);

        let drawn = stages.drawn.unwrap_or_default();
        if drawn.is_provisional {
            redraw_after = Some(self.refresh_interval);
        }
        self.panels.record_frame(FrameTime {
            interval_ms: (began - self.previous_frame).as_secs_f32() * 1e3,
            cpu_ms,
            quads: drawn.quads,
            draw_calls: drawn.draw_calls,
        });
        self.previous_frame = began;
        FrameOutcome {
            actions: panels_output.actions,
            warnings: stages.warnings,
            redraw_after,
            cpu_ms,
        }
    }

    fn run_panels(&mut self, session: &Session, marks: &Marks) -> (egui::FullOutput, PanelsOutput) {
        let facts = StageFacts {
            target_size: self.surface.size(),
            marks,
            hovered_mark: self.hovered_mark,
            xray_marks: &self.xray_marks,
        };
        let context = self.egui_input.egui_ctx().clone();
        let input = self.egui_input.take_egui_input(&self.window);
        let mut panels_output = PanelsOutput::default();
        // egui may lay a frame out twice, and gives the input to the first pass only.
        let mut egui_output = context.run_ui(input, |root| {
            self.panels.show(root, session, facts, &mut panels_output);
        });
        let platform_output = std::mem::take(&mut egui_output.platform_output);
        self.egui_input
            .handle_platform_output(&self.window, platform_output);
        (egui_output, panels_output)
    }

    fn draw_panels(
        &mut self,
        mut output: egui::FullOutput,
        target: &wgpu::TextureView,
        start: PassStart,
    ) {
        let device = &self.surface.gpu.device;
        let queue = &self.surface.gpu.queue;
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.egui_renderer.update_texture(device, queue, id, change);
            }
        }
        let shapes = std::mem::take(&mut output.shapes);
        let meshes = self
            .egui_input
            .egui_ctx()
            .tessellate(shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: self.surface.size().to_array(),
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = self.surface.gpu.encoder("panels");
        let uploads =
            self.egui_renderer
                .update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let mut pass = begin_pass(&mut encoder, "panels", target, start).forget_lifetime();
        self.egui_renderer.render(&mut pass, &meshes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            self.egui_renderer.free_texture(&id);
        }
    }
}
