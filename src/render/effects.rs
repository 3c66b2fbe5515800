//! One stage's shader effects: which of them are active, and running those.

use std::sync::Arc;

use glam::UVec2;

use super::renderer::Renderer;
use crate::Message;
use crate::assets::Shader;
use crate::chart::Effect;
use crate::gpu::{EffectChain, EffectPipeline, EffectUniforms, ScreenTexture};
use crate::report::limits;

/// What an effect acts on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EffectScope {
    /// It acts on the stage before the HUD is drawn.
    Local,
    /// It acts on the stage and the HUD.
    Global,
}

impl EffectScope {
    fn of(effect: &Effect) -> Self {
        if effect.global {
            Self::Global
        } else {
            Self::Local
        }
    }
}

struct UsableShader {
    shader: Arc<Shader>,
    pipeline: EffectPipeline,
}

/// An effect that applies to the frame, with what draws it.
pub struct ActiveEffect<'a> {
    effect: &'a Effect,
    usable: &'a UsableShader,
}

/// The shader of each of a chart's effects, unless it is missing or was refused.
#[derive(Default)]
pub struct EffectShaders(Vec<Option<UsableShader>>);

impl EffectShaders {
    /// `shaders` has an entry for each of `effects`. A shader that the driver refuses adds a
    /// warning.
    pub fn compile(
        renderer: &Renderer,
        effects: &[Effect],
        shaders: &[Option<Arc<Shader>>],
        warnings: &mut Vec<Message>,
    ) -> Self {
        let mut usable = Vec::new();
        for (effect, shader) in effects.iter().zip(shaders) {
            if let Some(shader) = shader
                && let Some(pipeline) = renderer.effect_pipeline(shader, &effect.shader, warnings)
            {
                let shader = shader.clone();
                usable.push(Some(UsableShader { shader, pipeline }));
            } else {
                usable.push(None);
            }
        }
        Self(usable)
    }

    /// The effects that apply at that chart time, in order.
    pub fn active<'a>(&'a self, effects: &'a [Effect], time: f64) -> Vec<ActiveEffect<'a>> {
        let mut active = Vec::new();
        for (effect, usable) in effects.iter().zip(&self.0) {
            if let Some(usable) = usable
                && (effect.start..effect.end).contains(&time)
            {
                active.push(ActiveEffect { effect, usable });
                if active.len() == limits::EFFECTS_AT_ONCE {
                    break;
                }
            }
        }
        active
    }
}

/// One frame's way through its active effects.
pub struct EffectRun<'a> {
    renderer: &'a Renderer,
    chain: EffectChain,
    active: Vec<ActiveEffect<'a>>,
    time: f64,
}

impl<'a> EffectRun<'a> {
    /// `spare` is the chain of an earlier frame, which is used again if it has the right size.
    pub fn new(
        renderer: &'a Renderer,
        spare: Option<EffectChain>,
        size: UVec2,
        active: Vec<ActiveEffect<'a>>,
        time: f64,
    ) -> Self {
        let mut chain = match spare {
            Some(chain) if chain.picture().size == size => chain,
            _ => {
                let layouts = &renderer.quads.layouts;
                EffectChain::new(&renderer.gpu, &renderer.effect_compiler, layouts, size)
            }
        };
        chain.begin_frame();
        Self {
            renderer,
            chain,
            active,
            time,
        }
    }

    /// The picture so far.
    pub fn picture(&self) -> &ScreenTexture {
        self.chain.picture()
    }

    /// Runs the active effects of that scope, and returns how many there are.
    pub fn apply(&mut self, encoder: &mut wgpu::CommandEncoder, scope: EffectScope) -> usize {
        let mut count = 0;
        for ActiveEffect { effect, usable } in &self.active {
            if EffectScope::of(effect) != scope {
                continue;
            }
            let UsableShader { shader, pipeline } = usable;
            let mut uniforms = EffectUniforms::new(self.picture().size, self.time);
            shader.write_values(effect, self.time, &mut uniforms.values);
            let gpu = &self.renderer.gpu;
            self.chain.apply(gpu, encoder, pipeline, &uniforms);
            count += 1;
        }
        count
    }

    /// Gives the chain back for the next frame.
    pub fn finish(self) -> EffectChain {
        self.chain
    }
}
