//! Starts a render pass.

/// What a pass does with the picture that its target already has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassStart {
    /// The whole target turns black first.
    Clear,
    Transparent,
    /// The pass draws over the picture.
    Keep,
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    start: PassStart,
) -> wgpu::RenderPass<'a> {
    let load = match start {
        PassStart::Clear => wgpu::LoadOp::Clear(wgpu::Color::BLACK),
        PassStart::Transparent => wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
        PassStart::Keep => wgpu::LoadOp::Load,
    };
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
