//! The device, textures and pipelines. It draws to any texture, and knows nothing of charts or windows.

mod effects;
mod quads;
mod readback;
mod textures;

use std::sync::{Arc, Mutex};

pub use effects::{EffectChain, EffectPipeline, EffectUniforms};
use glam::UVec2;
pub use quads::{QuadPipeline, Viewport};
pub use readback::{Offscreen, Readback};
pub use textures::{Pictures, ScreenTexture};

use crate::threads::locked;
use crate::{Message, Result, msg};

/// Not sRGB: blending happens in gamma space, as in the other players.
pub const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_software: bool,
    failure: Arc<Mutex<Option<String>>>,
}

/// The backends to try, in order. `WGPU_BACKEND` picks one.
fn backends_to_try() -> Vec<wgpu::Backends> {
    wgpu::Backends::from_env().map_or(
        vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
        |chosen| vec![chosen],
    )
}

/// Opens the first backend that has a real GPU, since an old laptop may have one under GL alone. Failing that, the
/// first that works.
pub fn first_working<T>(
    mut open: impl FnMut(wgpu::Backends) -> Result<(Gpu, T)>,
) -> Result<(Gpu, T)> {
    let mut best = Err(msg!("no-adapter", detail = ""));
    for backends in backends_to_try() {
        match open(backends) {
            Ok(opened) if !opened.0.is_software() || !may_have_gpu() => return Ok(opened),
            Ok(opened) => best = best.or(Ok(opened)),
            Err(error) => best = best.map_err(|_| error),
        }
    }
    best
}

/// False on a Linux machine with no graphics device, where trying another backend would only waste time.
fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"]
            .iter()
            .any(|path| std::path::Path::new(path).exists())
}

impl Gpu {
    /// For drawing with no display.
    pub fn headless() -> Result<Self> {
        let open = |backends| {
            let descriptor = wgpu::InstanceDescriptor {
                backends,
                ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
            };
            Ok((Self::new(&wgpu::Instance::new(descriptor), None)?, ()))
        };
        first_working(open).map(|(gpu, ())| gpu)
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let no_adapter = |detail: String| msg!("no-adapter", detail = detail);
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface,
            power_preference,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| no_adapter(error.to_string()))?;
        let mut required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        required_limits.max_buffer_size = adapter.limits().max_buffer_size;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| no_adapter(error.to_string()))?;

        // Left to itself, wgpu panics on any error.
        let failure = Arc::new(Mutex::new(None));
        let record = |failure: Arc<Mutex<Option<String>>>| {
            move |text: String| {
                locked(&failure).get_or_insert(text);
            }
        };
        let (on_error, on_loss) = (record(failure.clone()), record(failure.clone()));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error(
                error
                    .to_string()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        }));
        device.set_device_lost_callback(move |_, detail| on_loss(detail));
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self {
            adapter,
            device,
            queue,
            is_software,
            failure,
        })
    }

    /// The first error, or the loss of the device, since this was last asked.
    pub fn take_failure(&self) -> Option<Message> {
        locked(&self.failure)
            .take()
            .map(|detail| msg!("gpu-failed", detail = detail))
    }

    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Draws as on a real GPU, or as on a software adapter, whichever this is. Tests compare the two.
    pub fn treated_as_software(self, is_software: bool) -> Self {
        Self {
            is_software,
            ..self
        }
    }

    pub fn description(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    pub fn wait_until_idle(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }

    fn texture(
        &self,
        size: UVec2,
        layers: u32,
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: layers,
            },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    fn smooth_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }

    /// Bindings are numbered in order.
    fn bind_group_layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
    }

    fn bind_group<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    fn shader(&self, source: wgpu::ShaderSource) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source,
            })
    }

    /// Draws triangle strips. Each module has one entry point for its stage.
    fn pipeline(
        &self,
        layouts: &[&wgpu::BindGroupLayout],
        [vertex, fragment]: [&wgpu::ShaderModule; 2],
        buffers: &[Option<wgpu::VertexBufferLayout>],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        let bind_group_layouts: &Vec<_> = &layouts.iter().copied().map(Some).collect();
        let layout = self
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: vertex,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: fragment,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}

const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn uniforms(has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset,
        min_binding_size: None,
    }
}

const fn sampled(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

/// Starts drawing to `view`, from black if `clear`.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: bool,
) -> wgpu::RenderPass<'a> {
    let load = if clear {
        wgpu::LoadOp::Clear(wgpu::Color::BLACK)
    } else {
        wgpu::LoadOp::Load
    };
    let ops = wgpu::Operations {
        load,
        store: wgpu::StoreOp::Store,
    };
    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
