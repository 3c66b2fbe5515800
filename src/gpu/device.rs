//! Chooses an adapter, opens a device on it, and collects the device's errors.

use std::sync::{Arc, Mutex};

use crate::threads::locked;
use crate::{Message, Result, msg};

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_software: bool,
    failure: FirstFailure,
}

/// The first error of a device that nobody has asked for yet.
#[derive(Clone, Default)]
struct FirstFailure(Arc<Mutex<Option<String>>>);

impl FirstFailure {
    /// Takes over the device's errors, on which wgpu would otherwise panic.
    fn of(device: &wgpu::Device) -> Self {
        let failure = Self::default();
        let on_error = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let detail = on_one_line(&error);
            log::warn!("GPU error: {detail}");
            on_error.record(detail);
        }));
        let on_loss = failure.clone();
        device.set_device_lost_callback(move |reason, detail| {
            log::warn!("the GPU device is lost ({reason:?}): {detail}");
            on_loss.record(detail);
        });
        failure
    }

    fn record(&self, detail: String) {
        locked(&self.0).get_or_insert(detail);
    }

    fn take(&self) -> Option<String> {
        locked(&self.0).take()
    }
}

/// wgpu spreads the causes of an error over several indented lines.
pub(super) fn on_one_line(error: &wgpu::Error) -> String {
    let text = error.to_string();
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}

pub fn no_adapter(detail: impl ToString) -> Message {
    msg!(
        "no-adapter",
        system = std::env::consts::OS,
        detail = detail.to_string()
    )
}

impl Gpu {
    /// Opens a device on the instance's best adapter that can draw to `surface`.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let chosen_power = wgpu::PowerPreference::from_env();
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface,
            power_preference: chosen_power.unwrap_or(wgpu::PowerPreference::HighPerformance),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(no_adapter)?;

        // Asking for no more than WebGL 2 has lets the oldest GPUs in. Only sizes are raised.
        let mut required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        required_limits.max_buffer_size = adapter.limits().max_buffer_size;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("phiscope"),
            required_limits,
            // We make few objects, so large blocks of memory would stay mostly empty.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(no_adapter)?;

        let info = adapter.get_info();
        log::info!(
            "opened the adapter {:?} ({:?}) with the backend {} and the driver {:?} {:?}",
            info.name,
            info.device_type,
            info.backend,
            info.driver,
            info.driver_info,
        );
        Ok(Self {
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            failure: FirstFailure::of(&device),
            adapter,
            device,
            queue,
        })
    }

    /// Notes a failure that a library has met, and that the device may not have reported.
    pub fn record_failure(&self, detail: String) {
        self.failure.record(detail);
    }

    /// The first error, or the loss of the device, since this was last called.
    pub fn take_failure(&self) -> Option<Message> {
        let detail = self.failure.take()?;
        Some(msg!("gpu-failed", detail = detail))
    }

    /// The longest side that a texture may have, in pixels.
    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Draws as on an adapter of that type, whatever this one is. Tests compare the ways.
    pub fn treated_as(self, device_type: wgpu::DeviceType) -> Self {
        Self {
            is_software: device_type == wgpu::DeviceType::Cpu,
            ..self
        }
    }

    pub fn description(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    pub fn wait_until_idle(&self) {
        if let Err(error) = self.device.poll(wgpu::PollType::wait_indefinitely()) {
            log::warn!("waiting for the GPU failed: {error}");
        }
    }
}
