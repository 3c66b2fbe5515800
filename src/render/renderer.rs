//! What all the stages on one device share.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;

use crate::assets::Shader;
use crate::draw::Tile;
use crate::gpu::{AtlasTexture, EffectCompiler, EffectPipeline, Gpu, QuadPipeline};
use crate::media::Picture;
use crate::threads::locked;
use crate::{Message, msg};

pub(super) type SharedAtlas = Arc<Mutex<AtlasTexture>>;

/// Shaders with the same key can share a pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ShaderKey {
    BuiltIn { name: &'static str },
    Custom { address: usize },
}

impl ShaderKey {
    fn of(shader: &Arc<Shader>) -> Self {
        match **shader {
            Shader::BuiltIn(effect) => Self::BuiltIn { name: effect.name },
            Shader::Custom(_) => Self::Custom {
                address: Arc::as_ptr(shader).addr(),
            },
        }
    }
}

struct CompiledEffect {
    /// This tells when a custom shader has gone, and until then no other can take its address.
    shader: Weak<Shader>,
    /// This is `None` if the driver refused the shader.
    pipeline: Option<EffectPipeline>,
}

/// The device, the pipelines, the compiled effects and the atlases. Each `StageView` draws with
/// one.
pub struct Renderer {
    pub gpu: Gpu,
    pub(super) format: wgpu::TextureFormat,
    pub(super) quads: QuadPipeline,
    pub(super) effect_compiler: EffectCompiler,
    compiled_effects: Mutex<HashMap<ShaderKey, CompiledEffect>>,
    /// An atlas lasts as long as a view uses it.
    atlases: Mutex<Vec<Weak<Mutex<AtlasTexture>>>>,
}

impl Renderer {
    /// It draws to textures of that format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Arc<Self> {
        Arc::new(Self {
            gpu: gpu.clone(),
            format,
            quads: QuadPipeline::new(gpu, format),
            effect_compiler: EffectCompiler::new(gpu, format),
            compiled_effects: Mutex::default(),
            atlases: Mutex::default(),
        })
    }

    /// An atlas that has those pictures, and their tiles. Only what no atlas has yet is uploaded,
    /// if there is room for it beside the rest.
    pub(super) fn atlas_with(&self, pictures: &[Arc<Picture>]) -> (SharedAtlas, Vec<Arc<Tile>>) {
        let mut atlases = locked(&self.atlases);
        atlases.retain(|atlas| atlas.strong_count() > 0);
        // The latest is the likeliest to have them.
        for shared in atlases.iter().rev().filter_map(Weak::upgrade) {
            let mut texture = locked(&shared);
            let has_taken_them = texture.take_in(&self.gpu, pictures);
            if has_taken_them {
                return (shared.clone(), texture.atlas.tiles_of(pictures));
            }
        }
        let texture = AtlasTexture::new(&self.gpu, pictures);
        let tiles = texture.atlas.tiles_of(pictures);
        let shared = Arc::new(Mutex::new(texture));
        atlases.push(Arc::downgrade(&shared));
        (shared, tiles)
    }

    /// Compiles a shader unless that has been tried before. If the driver refuses it, the first
    /// try adds a warning that calls it `name`.
    pub(super) fn effect_pipeline(
        &self,
        shader: &Arc<Shader>,
        name: &str,
        warnings: &mut Vec<Message>,
    ) -> Option<EffectPipeline> {
        let key = ShaderKey::of(shader);
        let mut compiled = locked(&self.compiled_effects);
        if let Some(known) = compiled.get(&key) {
            return known.pipeline.clone();
        }
        let source = match &**shader {
            Shader::BuiltIn(effect) => wgpu::ShaderSource::Wgsl(effect.source().into()),
            Shader::Custom(custom) => wgpu::ShaderSource::Naga(Cow::Owned(custom.module.clone())),
        };
        let pipeline = match self.effect_compiler.compile(&self.gpu, name, source) {
            Ok(pipeline) => Some(pipeline),
            Err(cause) => {
                warnings.push(msg!("shader-skipped", file = name, cause = cause));
                None
            }
        };
        let effect = CompiledEffect {
            shader: Arc::downgrade(shader),
            pipeline: pipeline.clone(),
        };
        compiled.insert(key, effect);
        pipeline
    }

    /// Drops the pipelines of the custom shaders that nothing holds any more. The built-in ones
    /// are few, so they stay.
    pub(super) fn forget_unused_effects(&self) {
        locked(&self.compiled_effects).retain(|key, effect| match key {
            ShaderKey::BuiltIn { .. } => true,
            ShaderKey::Custom { .. } => effect.shader.strong_count() > 0,
        });
    }
}
