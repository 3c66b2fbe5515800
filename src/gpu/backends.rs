//! Tries the graphics backends one at a time, so that one which fails cannot hide another.

use std::path::Path;

use wgpu::{Backend, Backends, Instance, InstanceDescriptor, InstanceFlags};

use super::device::{Gpu, no_adapter};
use super::objects::PipelineSettings;
use super::textures::TEXTURE_FORMAT;
use crate::Result;
use crate::threads::contain_panic;

/// DX12 comes first on Windows, where the Vulkan driver of a common Intel GPU crashes.
fn backends_of(system: &str) -> &'static [Backend] {
    match system {
        "windows" => &[Backend::Dx12, Backend::Vulkan, Backend::Gl],
        "macos" => &[Backend::Metal],
        _ => &[Backend::Vulkan, Backend::Gl],
    }
}

/// `chosen` is what the variable `WGPU_BACKEND` allows. Those in `failing` are tried last.
fn order_of_trial(system: &str, chosen: Option<Backends>, failing: Backends) -> Vec<Backend> {
    let mut backends = backends_of(system).to_vec();
    if let Some(chosen) = chosen {
        backends.retain(|&backend| chosen.contains(backend.into()));
    }
    backends.sort_by_key(|&backend| failing.contains(backend.into()));
    backends
}

/// This is false on a Linux machine with no graphics device, where trying another backend would
/// only waste time.
fn may_have_gpu() -> bool {
    const LINUX_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || LINUX_DEVICES.iter().any(|path| Path::new(path).exists())
}

/// An instance of that backend alone.
pub fn new_instance(backend: Backend, mut descriptor: InstanceDescriptor) -> Instance {
    descriptor.backends = backend.into();
    // We make no indirect calls, and validating them needs a compute shader that can fail the
    // whole device.
    descriptor
        .flags
        .remove(InstanceFlags::VALIDATION_INDIRECT_CALL);
    Instance::new(descriptor)
}

/// A device can open and yet compile nothing, as DX12 does when its shader compiler is broken.
fn check_compiler(gpu: &Gpu) -> Result<()> {
    const SOURCE: &str = "
        @vertex fn vertex_main() -> @builtin(position) vec4f { return vec4f(0.0); }
        @fragment fn fragment_main() -> @location(0) vec4f { return vec4f(0.0); }";
    let label = "trial of the compiler";
    let module = gpu.shader(label, wgpu::ShaderSource::Wgsl(SOURCE.into()));
    gpu.pipeline(PipelineSettings {
        label,
        layouts: &[],
        vertex: &module,
        fragment: &module,
        buffers: &[],
        target: TEXTURE_FORMAT.into(),
    });
    match gpu.take_failure() {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}

/// Opens the first backend that has a real GPU, since an old laptop may have one under GL alone.
/// Failing that, it opens the first that works. One that is in `failing` is taken only if no other
/// works. `open` gives whatever holds the device, such as a window's surface.
pub fn first_working<T: AsRef<Gpu>>(
    failing: Backends,
    mut open: impl FnMut(Backend) -> Result<T>,
) -> Result<T> {
    let mut first_software = None;
    let mut first_error = None;
    for backend in order_of_trial(std::env::consts::OS, Backends::from_env(), failing) {
        if first_software.is_some() && failing.contains(backend.into()) {
            break;
        }
        let outcome = contain_panic(|| {
            let opened = open(backend)?;
            check_compiler(opened.as_ref())?;
            Ok(opened)
        });
        match outcome.unwrap_or_else(|| Err(no_adapter(format!("{backend} panicked")))) {
            Ok(opened) if opened.as_ref().is_software() && may_have_gpu() => {
                first_software.get_or_insert(opened);
            }
            Ok(opened) => return Ok(opened),
            Err(error) => {
                log::warn!("no device could be opened with {backend}: {error}");
                first_error.get_or_insert(error);
            }
        }
    }
    first_software.ok_or_else(|| first_error.unwrap_or_else(|| no_adapter("WGPU_BACKEND")))
}

impl Gpu {
    /// Opens a device for drawing with no display.
    pub fn headless() -> Result<Self> {
        first_working(Backends::empty(), |backend| {
            let descriptor = InstanceDescriptor::new_without_display_handle_from_env();
            Self::new(&new_instance(backend, descriptor), None)
        })
    }
}

impl AsRef<Gpu> for Gpu {
    fn as_ref(&self) -> &Gpu {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Backend::{Dx12, Gl, Vulkan};

    #[test]
    fn windows_tries_dx12_first_unless_it_keeps_failing_or_is_not_allowed() {
        let none = Backends::empty();
        assert_eq!(order_of_trial("windows", None, none), [Dx12, Vulkan, Gl]);
        assert_eq!(
            order_of_trial("windows", None, Backends::DX12),
            [Vulkan, Gl, Dx12]
        );
        assert_eq!(
            order_of_trial("windows", None, Backends::DX12 | Backends::VULKAN),
            [Gl, Dx12, Vulkan]
        );
        assert_eq!(
            order_of_trial("windows", Some(Backends::GL), Backends::GL),
            [Gl]
        );
        assert_eq!(order_of_trial("linux", Some(Backends::DX12), none), []);
    }
}
