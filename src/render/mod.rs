//! Chart, assets and time to a texture: the one path of the window, `frame` and `export`.

mod export;
mod videos;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;

use crate::assets::{Assets, Shader};
use crate::chart::Effect;
use crate::draw::{Camera, DrawOptions, Painter, Rect};
use crate::gpu::{
    EffectChain, EffectPipeline, EffectUniforms, Gpu, Offscreen, Pictures, QuadPipeline,
    ScreenTexture, TEXTURE_FORMAT, Viewport, begin_pass,
};
use crate::package::{Loaded, Package};
use crate::report::limits;
use crate::time::ChartTime;
use crate::{Message, Result, msg};
pub use export::{Export, VideoFormat};
use videos::Videos;

/// One picture to draw.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub package: &'a Package,
    pub time: ChartTime,
    pub camera: Camera,
    pub options: &'a DrawOptions,
    /// Block until each video has the right frame. The window does not.
    pub waits_for_video: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Drawn {
    pub quads: usize,
    pub draw_calls: usize,
    /// A video's frame was not ready, so the picture should be drawn again soon.
    pub is_provisional: bool,
}

/// An effect that applies to the shot, with what draws it.
struct ActiveEffect<'a> {
    effect: &'a Effect,
    shader: &'a Shader,
    pipeline: &'a EffectPipeline,
}

pub struct Renderer {
    pub gpu: Gpu,
    pub painter: Painter,
    format: wgpu::TextureFormat,
    assets: Arc<Assets>,
    quads: QuadPipeline,
    pictures: Pictures,
    /// Bound when no quad reads a screen texture.
    blank: ScreenTexture,
    to_target: Viewport,
    to_effects: Viewport,
    effects: EffectChain,
    /// For each effect of the package.
    pipelines: Vec<Option<EffectPipeline>>,
    videos: Videos,
}

impl Renderer {
    /// Draws to textures of that format, at first with no assets and the built-in skin.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let assets = Arc::<Assets>::default();
        let quads = QuadPipeline::new(gpu, format);
        let painter = Painter::new(assets.clone(), None, gpu.largest_texture());
        Self {
            gpu: gpu.clone(),
            format,
            assets,
            pictures: Pictures::new(gpu, &quads, &painter.atlas),
            blank: ScreenTexture::new(gpu, &quads, UVec2::ONE, TEXTURE_FORMAT),
            to_target: Viewport::new(gpu, &quads),
            to_effects: Viewport::new(gpu, &quads),
            effects: EffectChain::new(gpu, format),
            pipelines: Vec::new(),
            videos: Videos::default(),
            quads,
            painter,
        }
    }

    /// Takes the assets of the package that is drawn from now on. Returns a warning for each shader
    /// that the driver refuses. What is unchanged since the last call is not uploaded or compiled
    /// again.
    pub fn load(&mut self, loaded: &Loaded) -> Vec<Message> {
        let assets = loaded.assets.clone();
        self.painter.load(
            assets.clone(),
            loaded.skin.as_deref(),
            self.gpu.largest_texture(),
        );
        if !self.pictures.holds(&self.painter.atlas) {
            self.pictures = Pictures::new(&self.gpu, &self.quads, &self.painter.atlas);
            // The new texture has none of the glyphs.
            self.painter.glyph_sheet().clear();
        }
        self.videos.stop_replaced(&assets.clips);
        let warnings = self.compile_effects(&loaded.package, &assets);
        self.assets = assets;
        warnings
    }

    /// Replaces the pipelines of the current assets with those of `assets`.
    fn compile_effects(&mut self, package: &Package, assets: &Assets) -> Vec<Message> {
        let mut compiled = HashMap::default();
        for (shader, pipeline) in self.assets.shaders.iter().zip(self.pipelines.drain(..)) {
            if let Some(shader) = shader {
                compiled.insert(shader_identity(shader), pipeline);
            }
        }
        let mut warnings = Vec::new();
        for (shader, effect) in assets.shaders.iter().zip(&package.extra.effects) {
            let Some(shader) = shader else {
                self.pipelines.push(None);
                continue;
            };
            let identity = shader_identity(shader);
            if let Entry::Vacant(entry) = compiled.entry(identity) {
                let outcome = self.effects.compile(&self.gpu, shader);
                if let Err(cause) = &outcome {
                    let cause = cause.clone();
                    warnings.push(msg!("shader-skipped", file = &effect.shader, cause = cause));
                }
                entry.insert(outcome.ok());
            }
            self.pipelines.push(compiled[&identity].clone());
        }
        warnings
    }

    /// Clears `target` and draws the stage where the camera puts it.
    pub fn draw(&mut self, shot: &Shot, target: &wgpu::TextureView) -> Drawn {
        let Shot {
            package,
            time,
            camera,
            options,
            ..
        } = *shot;
        self.painter
            .paint(package, time.seconds(), &camera, options);
        self.pictures
            .update_glyphs(&self.gpu, self.painter.glyph_sheet());
        self.quads.upload(&self.painter.list);
        self.to_target
            .aim(&self.gpu, camera.clip, camera.view.half.as_vec2());
        let cues = &self.painter.list.videos;
        self.videos
            .advance(&self.gpu, &self.quads, &self.assets.clips, cues, shot);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut draw_calls = self.draw_through_effects(shot, &mut encoder);
        let has_effects = draw_calls > 0;
        let overlay = self.painter.list.overlay.clone();
        let mut pass = begin_pass(&mut encoder, target, true);
        self.quads.bind(&mut pass, &self.to_target, &self.pictures);
        if !has_effects {
            draw_calls += self.draw_stage(&mut pass, overlay.end);
        } else {
            // Effects act on the stage alone, so what lies off it is drawn without them.
            if camera.is_zoomed_out() {
                draw_calls += self.draw_stage(&mut pass, overlay.start);
            }
            draw_calls += self.quads.draw(
                &mut pass,
                overlay.end..overlay.end + 1,
                self.effects.picture(),
            );
            draw_calls += self.quads.draw(&mut pass, overlay.clone(), &self.blank);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        Drawn {
            quads: overlay.end as usize,
            draw_calls,
            is_provisional: self.videos.is_decoding(),
        }
    }

    /// Draws a picture that is to be kept, so it fails if a video's frame is not the right one.
    pub fn draw_complete(&mut self, shot: &Shot, target: &wgpu::TextureView) -> Result<()> {
        self.draw(shot, target);
        self.videos.check_ready(&self.assets.clips, shot)
    }

    /// Says why a video has stopped playing, once for each failure.
    pub fn take_video_failure(&mut self) -> Option<Message> {
        self.videos.new_failure.take()
    }

    /// Draws at that size, whatever the shot's camera was made for, and reads the picture back.
    pub fn capture(&mut self, shot: &Shot, size: UVec2) -> Result<image::RgbaImage> {
        let target = Offscreen::new(&self.gpu, size, self.format)?;
        self.draw_complete(shot, &target.view)?;
        target.start_readback(&self.gpu).finish(&self.gpu)
    }

    /// Draws the quads before `end`. Each video has a texture, and so a draw call, of its own.
    fn draw_stage(&self, pass: &mut wgpu::RenderPass, end: u32) -> usize {
        let mut next = 0;
        let mut draw_calls = 0;
        for (cue, quad) in self.painter.list.videos.iter().zip(1..) {
            draw_calls += match self.videos.texture(cue.video) {
                Some(texture) => self.quads.draw(pass, next..quad + 1, texture),
                None => self.quads.draw(pass, next..quad, &self.blank),
            };
            next = quad + 1;
        }
        draw_calls + self.quads.draw(pass, next..end, &self.blank)
    }

    /// Draws the stage, its local effects, the HUD and the global effects. With no active effect
    /// it does nothing. Returns the number of draw calls.
    fn draw_through_effects(&mut self, shot: &Shot, encoder: &mut wgpu::CommandEncoder) -> usize {
        let active = active_effects(shot, &self.assets, &self.pipelines);
        if active.is_empty() {
            return 0;
        }
        let size = shot.camera.stage.size;
        let hud = self.painter.list.hud.clone();
        let whole = Rect {
            corner: UVec2::ZERO,
            size,
        };
        self.effects.begin(&self.gpu, &self.quads, size);
        self.to_effects
            .aim(&self.gpu, whole, shot.camera.view.half_stage().as_vec2());
        let mut draw_calls = 0;
        for global in [false, true] {
            let mut pass = begin_pass(encoder, &self.effects.picture().view, !global);
            self.quads.bind(&mut pass, &self.to_effects, &self.pictures);
            draw_calls += if global {
                self.quads.draw(&mut pass, hud.clone(), &self.blank)
            } else {
                self.draw_stage(&mut pass, hud.start)
            };
            drop(pass);
            for ActiveEffect {
                effect,
                shader,
                pipeline,
            } in &active
            {
                if effect.global != global {
                    continue;
                }
                let mut uniforms: EffectUniforms = [[
                    size.x as f32,
                    size.y as f32,
                    shot.time.seconds() as f32,
                    0.0,
                ]; _];
                shader.write_values(effect, shot.time.seconds(), &mut uniforms[1..]);
                self.effects.apply(&self.gpu, encoder, pipeline, &uniforms);
                draw_calls += 1;
            }
        }
        draw_calls
    }
}

/// An address that is the same for all effects that can share a pipeline.
fn shader_identity(shader: &Arc<Shader>) -> usize {
    match **shader {
        Shader::BuiltIn(effect) => std::ptr::from_ref(effect).addr(),
        Shader::Custom(_) => Arc::as_ptr(shader).addr(),
    }
}

fn active_effects<'a>(
    shot: &Shot<'a>,
    assets: &'a Assets,
    pipelines: &'a [Option<EffectPipeline>],
) -> Vec<ActiveEffect<'a>> {
    let mut active = Vec::new();
    if !shot.options.shader_effects {
        return active;
    }
    for (number, effect) in shot.package.extra.effects.iter().enumerate() {
        if (effect.start..effect.end).contains(&shot.time.seconds())
            && let Some(Some(shader)) = assets.shaders.get(number)
            && let Some(Some(pipeline)) = pipelines.get(number)
        {
            active.push(ActiveEffect {
                effect,
                shader,
                pipeline,
            });
            if active.len() == limits::EFFECTS_AT_ONCE {
                break;
            }
        }
    }
    active
}
