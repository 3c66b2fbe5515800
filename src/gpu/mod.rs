//! The device, textures and pipelines. It draws to any texture, and knows nothing of charts or
//! windows.

mod areas;
mod atlas_texture;
mod backends;
mod device;
mod effects;
mod instances;
mod layouts;
mod objects;
mod pass;
mod quads;
mod readback;
mod textures;
mod variants;
mod viewport;
mod yuv;

pub use areas::AreaMasker;
pub use atlas_texture::AtlasTexture;
pub use backends::{first_working, new_instance};
pub use device::{Gpu, no_adapter};
pub use effects::{EffectChain, EffectCompiler, EffectPipeline, EffectUniforms};
pub use instances::InstanceBuffer;
pub use layouts::QuadLayouts;
pub use pass::{PassStart, begin_pass};
pub use quads::{QuadPass, QuadPipeline};
pub use readback::{Offscreen, Readback};
pub use textures::{Pictures, ScreenTexture, TEXTURE_FORMAT};
pub use viewport::Viewport;
pub use yuv::{YuvConverter, YuvReadback};
