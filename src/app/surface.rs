//! The window, and the surface through which the GPU draws to it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Theme, Window};

use crate::draw::DEFAULT_ASPECT;
use crate::gpu::{Gpu, first_working, new_instance, no_adapter};
use crate::threads::contain_panic;
use crate::ui::BARS_HEIGHT;
use crate::{Message, Result, msg};

/// How many refreshes of the display pass between acquiring a frame and seeing it.
pub const FRAME_LATENCY: u32 = 1;

/// Why there is nothing to draw to.
pub enum NoTexture {
    /// The window is minimised or covered.
    Hidden,
    TryAgain,
    /// The surface and the device have to be made anew.
    Lost(Message),
}

pub struct Surface {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
}

/// winit's words begin with a place in its own source, which is left out.
pub fn no_display(error: impl ToString) -> Message {
    let words = error.to_string();
    let detail = words.rsplit(": ").next().unwrap_or_default();
    msg!("no-display", system = std::env::consts::OS, detail = detail)
}

/// The window is hidden, so that it can be shown with its first frame and not with a white one.
/// `aspect` is the width ÷ height of its stages together.
pub fn create_window(event_loop: &ActiveEventLoop, aspect: f32) -> Result<Arc<Window>> {
    let icon = image::load_from_memory(include_bytes!("../../assets/icon.png"));
    let icon = icon.map_err(Message::quoting)?.into_rgba8();
    let attributes = Window::default_attributes()
        .with_title("phiscope")
        .with_visible(false)
        .with_theme(Some(Theme::Dark))
        .with_inner_size(first_size(event_loop, aspect))
        .with_min_inner_size(LogicalSize::new(320.0, 260.0))
        .with_window_icon(Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok());
    match event_loop.create_window(attributes) {
        Ok(window) => Ok(Arc::new(window)),
        Err(error) => Err(no_display(error)),
    }
}

/// In points. It is less than the usual size if the monitor has no room for that.
fn first_size(event_loop: &ActiveEventLoop, aspect: f32) -> LogicalSize<f32> {
    const USUAL_STAGE_HEIGHT: f32 = 760.0;
    const MIN_STAGE_HEIGHT: f32 = 320.0;
    /// The shares of the monitor's width and height that the window may take.
    const MAX_SHARES: [f32; 2] = [0.945, 0.88];

    let mut room = LogicalSize::new(f32::INFINITY, f32::INFINITY);
    let primary = event_loop.primary_monitor();
    if let Some(monitor) = primary.or_else(|| event_loop.available_monitors().next()) {
        room = monitor.size().to_logical(monitor.scale_factor());
    }
    let max_width = room.width * MAX_SHARES[0];
    let max_stage_height = room.height * MAX_SHARES[1] - BARS_HEIGHT;
    // The height always suits RPE's stage alone, which is a key away.
    let rpe_aspect = DEFAULT_ASPECT as f32;
    let fitting = max_stage_height.min(max_width / rpe_aspect);
    let stage_height = fitting.clamp(MIN_STAGE_HEIGHT, USUAL_STAGE_HEIGHT).round();
    let width = (stage_height * aspect).min(max_width);
    LogicalSize::new(
        width.max(stage_height * rpe_aspect),
        stage_height + BARS_HEIGHT,
    )
}

impl AsRef<Gpu> for Surface {
    fn as_ref(&self) -> &Gpu {
        &self.gpu
    }
}

impl Surface {
    /// `failing_backends` are tried last.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        failing_backends: wgpu::Backends,
    ) -> Result<Self> {
        first_working(failing_backends, |backend| {
            Self::with_backend(event_loop, window, backend)
        })
    }

    fn with_backend(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        backend: wgpu::Backend,
    ) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let instance = new_instance(backend, descriptor);
        let surface = instance
            .create_surface(window.clone())
            .map_err(no_adapter)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        // Blending happens in gamma space, so the format must not be an sRGB one.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let format = formats.into_iter().find(|format| {
            matches!(
                format,
                TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm
            )
        });
        let (Some(format), Some(default)) =
            (format, surface.get_default_config(&gpu.adapter, 1, 1))
        else {
            return Err(no_adapter(gpu.description()));
        };
        let configuration = wgpu::SurfaceConfiguration {
            format,
            present_mode: wgpu::PresentMode::AutoVsync,
            desired_maximum_frame_latency: FRAME_LATENCY,
            ..default
        };
        Ok(Self {
            gpu,
            surface,
            configuration,
            needs_configuring: true,
        })
    }

    pub fn format(&self) -> TextureFormat {
        self.configuration.format
    }

    /// In pixels, as of the latest [`Self::acquire`].
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.configuration.width, self.configuration.height)
    }

    /// Waits until the display can take another frame.
    pub fn acquire(
        &mut self,
        window: &Window,
    ) -> std::result::Result<wgpu::SurfaceTexture, NoTexture> {
        let window_size = window.inner_size();
        let size = UVec2::new(window_size.width, window_size.height);
        let size = size.min(UVec2::splat(self.gpu.largest_texture()));
        if size != self.size() {
            self.configuration.width = size.x;
            self.configuration.height = size.y;
            self.needs_configuring = true;
        }
        if size.min_element() == 0 {
            return Err(NoTexture::Hidden);
        }
        if self.needs_configuring {
            self.surface
                .configure(&self.gpu.device, &self.configuration);
            self.needs_configuring = false;
        }
        if let Some(cause) = self.gpu.take_failure() {
            return Err(NoTexture::Lost(cause));
        }
        // wgpu panics if a lost device has left the surface unconfigured.
        let current = contain_panic(|| self.surface.get_current_texture());
        match current.unwrap_or(CurrentSurfaceTexture::Lost) {
            CurrentSurfaceTexture::Success(texture) => Ok(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.needs_configuring = true;
                Ok(texture)
            }
            CurrentSurfaceTexture::Outdated => {
                self.needs_configuring = true;
                Err(NoTexture::TryAgain)
            }
            CurrentSurfaceTexture::Timeout => Err(NoTexture::TryAgain),
            CurrentSurfaceTexture::Occluded => Err(NoTexture::Hidden),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(NoTexture::Lost(msg!("surface-lost")))
            }
        }
    }
}
