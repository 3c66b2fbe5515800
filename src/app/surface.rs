//! The surface through which the GPU draws to the window.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::gpu::{Gpu, first_working, new_instance, no_adapter};
use crate::threads::contain_panic;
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
