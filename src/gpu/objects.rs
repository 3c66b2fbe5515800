//! Makes wgpu's objects with the settings that all of ours share. Each takes a label, which shows
//! in errors and in graphics debuggers.

use glam::UVec2;

use super::device::Gpu;

pub struct TextureSettings<'a> {
    pub label: &'a str,
    pub size: UVec2,
    pub layers: u32,
    pub mip_levels: u32,
    pub format: wgpu::TextureFormat,
    pub usage: wgpu::TextureUsages,
}

impl<'a> TextureSettings<'a> {
    /// A texture with one layer and no mipmaps.
    pub fn plain(
        label: &'a str,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Self {
        Self {
            label,
            size,
            layers: 1,
            mip_levels: 1,
            format,
            usage,
        }
    }
}

/// A texture, and a view of the whole of it.
pub struct Texture {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

/// A pipeline that draws triangle strips. Each module has one entry point for its stage.
pub struct PipelineSettings<'a> {
    pub label: &'a str,
    pub layouts: &'a [&'a wgpu::BindGroupLayout],
    pub vertex: &'a wgpu::ShaderModule,
    pub fragment: &'a wgpu::ShaderModule,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub target: wgpu::ColorTargetState,
}

pub const SAMPLER_BINDING: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub const UNIFORM_BINDING: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

/// Uniforms whose place in their buffer is chosen for each draw call.
pub const DYNAMIC_UNIFORM_BINDING: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: true,
    min_binding_size: None,
};

pub const TEXTURE_BINDING: wgpu::BindingType = texture_binding(wgpu::TextureViewDimension::D2);

pub const TEXTURE_ARRAY_BINDING: wgpu::BindingType =
    texture_binding(wgpu::TextureViewDimension::D2Array);

const fn texture_binding(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

impl Gpu {
    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        self.device.create_command_encoder(&descriptor)
    }

    pub(super) fn texture(&self, settings: &TextureSettings) -> Texture {
        let label = Some(settings.label);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label,
            size: wgpu::Extent3d {
                width: settings.size.x,
                height: settings.size.y,
                depth_or_array_layers: settings.layers,
            },
            mip_level_count: settings.mip_levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: settings.format,
            usage: settings.usage,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label,
            ..Default::default()
        });
        Texture { texture, view }
    }

    /// Besides `usage`, the buffer can be written and copied to.
    pub(super) fn buffer(
        &self,
        label: &str,
        bytes: usize,
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(super) fn linear_sampler(&self, label: &str) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some(label),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }

    /// The bindings are numbered in order, from 0.
    pub(super) fn bind_group_layout(
        &self,
        label: &str,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        let mut entries = Vec::new();
        for (number, binding_type) in bindings.iter().enumerate() {
            entries.push(wgpu::BindGroupLayoutEntry {
                binding: number as u32,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: *binding_type,
                count: None,
            });
        }
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        };
        self.device.create_bind_group_layout(&descriptor)
    }

    /// The resources are numbered in order, from 0.
    pub(super) fn bind_group(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let mut entries = Vec::new();
        for (number, resource) in resources.iter().enumerate() {
            entries.push(wgpu::BindGroupEntry {
                binding: number as u32,
                resource: resource.clone(),
            });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    pub(super) fn shader(&self, label: &str, source: wgpu::ShaderSource) -> wgpu::ShaderModule {
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source,
        };
        self.device.create_shader_module(descriptor)
    }

    pub(super) fn pipeline(&self, settings: PipelineSettings) -> wgpu::RenderPipeline {
        self.pipeline_with_targets(settings, 1)
    }

    /// The targets are all alike.
    pub(super) fn pipeline_with_targets(
        &self,
        settings: PipelineSettings,
        target_count: usize,
    ) -> wgpu::RenderPipeline {
        let targets = vec![Some(settings.target); target_count];
        let label = Some(settings.label);
        let layouts: Vec<_> = settings.layouts.iter().copied().map(Some).collect();
        let layout_descriptor = wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts,
            ..Default::default()
        };
        let layout = self.device.create_pipeline_layout(&layout_descriptor);
        let descriptor = wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: settings.vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: settings.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: settings.fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        };
        self.device.create_render_pipeline(&descriptor)
    }
}
