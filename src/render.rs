//! Chart, assets and time to a texture: the one path of the window, `frame` and `export`.

use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;

use crate::draw::{Camera, Layers, Painter, Rect};
use crate::gpu::{
    EffectChain, EffectPipeline, EffectUniforms, Gpu, Offscreen, Pictures, QuadPipeline,
    ScreenTexture, TEXTURE_FORMAT, Viewport, begin_pass,
};
use crate::media::VideoPlayer;
use crate::package::{Assets, Package, Shader, SkinPack};
use crate::{Message, Result, msg};

/// One picture to draw.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub package: &'a Package,
    /// Chart seconds.
    pub time: f64,
    pub camera: Camera,
    pub layers: &'a Layers,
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

struct PlayingVideo {
    player: VideoPlayer,
    texture: ScreenTexture,
    /// The frame in the texture, while the video has one to show.
    shown: Option<u64>,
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
    videos: HashMap<usize, PlayingVideo>,
}

impl Renderer {
    /// Draws to textures of that format, at first with no assets and the built-in skin.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let assets = Arc::<Assets>::default();
        let (quads, painter) = (
            QuadPipeline::new(gpu, format),
            Painter::new(assets.clone(), None, gpu.largest_texture()),
        );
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
            videos: HashMap::default(),
            quads,
            painter,
        }
    }

    /// Takes the assets of the package that is drawn from now on. Returns a warning for each shader that the driver
    /// refuses. What is unchanged since the last call is not uploaded or compiled again.
    pub fn load(
        &mut self,
        package: &Package,
        assets: Arc<Assets>,
        skin: Option<&SkinPack>,
    ) -> Vec<Message> {
        self.painter
            .load(assets.clone(), skin, self.gpu.largest_texture());
        if !self.pictures.holds(&self.painter.atlas) {
            self.pictures = Pictures::new(&self.gpu, &self.quads, &self.painter.atlas);
            // The new texture has none of the glyphs.
            self.painter.glyph_sheet().clear();
        }
        let is_same_clip = |number: &usize, video: &mut PlayingVideo| {
            assets
                .clips
                .get(*number)
                .and_then(Option::as_ref)
                .is_some_and(|clip| Arc::ptr_eq(clip, &video.player.clip))
        };
        self.videos.retain(is_same_clip);

        let identity = |shader: &Arc<Shader>| match **shader {
            Shader::BuiltIn(effect) => std::ptr::from_ref(effect).addr(),
            Shader::Custom(_) => Arc::as_ptr(shader).addr(),
        };
        let earlier = self.assets.shaders.iter().zip(&self.pipelines);
        let mut compiled: HashMap<_, _> = earlier
            .filter_map(|(shader, pipeline)| Some((identity(shader.as_ref()?), pipeline.clone())))
            .collect();
        let mut warnings = Vec::new();
        let pipeline = |(shader, effect): (&Option<Arc<Shader>>, &crate::chart::Effect)| {
            let shader = shader.as_ref()?;
            let warn =
                |cause| warnings.push(msg!("shader-skipped", file = &effect.shader, cause = cause));
            compiled
                .entry(identity(shader))
                .or_insert_with(|| self.effects.compile(&self.gpu, shader).map_err(warn).ok())
                .clone()
        };
        self.pipelines = assets
            .shaders
            .iter()
            .zip(&package.extra.effects)
            .map(pipeline)
            .collect();
        self.assets = assets;
        warnings
    }

    /// Clears `target` and draws the stage where the camera puts it.
    pub fn draw(&mut self, shot: &Shot, target: &wgpu::TextureView) -> Drawn {
        let Shot {
            package,
            time,
            camera,
            layers,
            ..
        } = *shot;
        self.painter.paint(package, time, &camera, layers);
        self.pictures
            .update_glyphs(&self.gpu, self.painter.glyph_sheet());
        self.quads.upload(&self.painter.list);
        self.to_target
            .aim(&self.gpu, camera.clip, camera.view.half.as_vec2());
        let is_provisional = !self.advance_videos(shot.waits_for_video);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut draw_calls = self.draw_through_effects(shot, &mut encoder);
        let (has_effects, overlay) = (draw_calls > 0, self.painter.list.overlay.clone());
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
            is_provisional,
        }
    }

    /// Why a video that should be playing is not, once.
    pub fn take_video_failure(&self) -> Option<Message> {
        self.videos
            .values()
            .find_map(|video| video.player.take_failure())
    }

    /// Draws at that size, whatever the shot's camera was made for, and reads the picture back.
    pub fn capture(&mut self, shot: &Shot, size: UVec2) -> Result<image::RgbaImage> {
        let target = Offscreen::new(&self.gpu, size, self.format)?;
        self.draw(shot, &target.view);
        self.take_video_failure().map_or(Ok(()), Err)?;
        target.start_readback(&self.gpu).finish(&self.gpu)
    }

    /// The quads before `end`. Each video has a texture, and so a draw call, of its own.
    fn draw_stage(&self, pass: &mut wgpu::RenderPass, end: u32) -> usize {
        let (mut next, mut draw_calls) = (0, 0);
        for (cue, quad) in self.painter.list.videos.iter().zip(1..) {
            match self
                .videos
                .get(&cue.video)
                .filter(|video| video.shown.is_some())
            {
                Some(video) => draw_calls += self.quads.draw(pass, next..quad + 1, &video.texture),
                None => draw_calls += self.quads.draw(pass, next..quad, &self.blank),
            }
            next = quad + 1;
        }
        draw_calls + self.quads.draw(pass, next..end, &self.blank)
    }

    /// Draws the stage, its local effects, the HUD and the global effects. With no active effect it does nothing.
    fn draw_through_effects(&mut self, shot: &Shot, encoder: &mut wgpu::CommandEncoder) -> usize {
        let all = shot
            .package
            .extra
            .effects
            .iter()
            .zip(&self.assets.shaders)
            .zip(&self.pipelines);
        let is_active = |effect: &crate::chart::Effect| {
            shot.layers.shader_effects && (effect.start..effect.end).contains(&shot.time)
        };
        let active = all.filter(|((effect, _), _)| is_active(effect));
        let active = active
            .filter_map(|((effect, shader), pipeline)| {
                Some((effect, shader.as_ref()?, pipeline.as_ref()?))
            })
            .take(crate::limits::EFFECTS_AT_ONCE);
        if active.clone().next().is_none() {
            return 0;
        }
        let (size, hud) = (shot.camera.stage.size, self.painter.list.hud.clone());
        self.effects.begin(&self.gpu, &self.quads, size);
        self.to_effects.aim(
            &self.gpu,
            Rect {
                corner: UVec2::ZERO,
                size,
            },
            shot.camera.view.half_stage().as_vec2(),
        );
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
            for (effect, shader, pipeline) in active
                .clone()
                .filter(|(effect, ..)| effect.global == global)
            {
                let mut uniforms: EffectUniforms =
                    [[size.x as f32, size.y as f32, shot.time as f32, 0.0]; _];
                shader.write_values(effect, shot.time, &mut uniforms[1..]);
                self.effects.apply(&self.gpu, encoder, pipeline, &uniforms);
                draw_calls += 1;
            }
        }
        draw_calls
    }

    /// Brings each cued video's texture up to date, and stops the others. False if one is still decoding.
    fn advance_videos(&mut self, wait: bool) -> bool {
        let cues = &self.painter.list.videos;
        self.videos
            .retain(|number, _| cues.iter().any(|cue| cue.video == *number));
        let mut are_final = true;
        for (cue, clip) in cues
            .iter()
            .filter_map(|cue| Some((cue, self.assets.clips[cue.video].as_ref()?)))
        {
            let video = self
                .videos
                .entry(cue.video)
                .or_insert_with(|| PlayingVideo {
                    player: VideoPlayer::new(clip.clone()),
                    texture: ScreenTexture::new(&self.gpu, &self.quads, clip.size, TEXTURE_FORMAT),
                    shown: None,
                });
            let (frame, is_final) = video.player.frame_at(cue.seconds, wait);
            if let Some(frame) = frame
                .as_ref()
                .filter(|frame| video.shown != Some(frame.number))
            {
                video.texture.write(&self.gpu, &frame.rgba);
            }
            video.shown = frame.map(|frame| frame.number);
            are_final &= is_final;
        }
        are_final
    }
}
