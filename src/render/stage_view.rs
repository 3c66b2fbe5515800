//! Draws one stage, and keeps on the GPU what belongs to that stage alone.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;

use super::effects::{EffectRun, EffectScope, EffectShaders};
use super::renderer::{Renderer, SharedAtlas};
use super::videos::{VideoWait, Videos};
use crate::draw::{MarkCounts, Painter, Rect, Stage, first_visible_quad, pictures_of};
use crate::gpu::{
    AreaMasker, EffectChain, Gpu, InstanceBuffer, Offscreen, PassStart, Pictures, QuadPass,
    Viewport, begin_pass,
};
use crate::package::Loaded;
use crate::scene::Frame;
use crate::threads::locked;
use crate::time::ChartTime;
use crate::{Message, Result};

/// The texture to draw a stage to. The stage's camera says where in it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    view: &'a wgpu::TextureView,
    start: PassStart,
}

impl<'a> Target<'a> {
    /// The whole texture turns black first. This is for the first stage of a picture.
    pub fn cleared(view: &'a wgpu::TextureView) -> Self {
        let start = PassStart::Clear;
        Self { view, start }
    }

    /// No pixel outside the camera's clip and the caption changes. This is for each further stage
    /// of a picture.
    pub fn kept(view: &'a wgpu::TextureView) -> Self {
        let start = PassStart::Keep;
        Self { view, start }
    }
}

/// What it took to draw a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawn {
    pub quads: usize,
    pub draw_calls: usize,
    /// A video's frame was not ready, so the picture should be drawn again soon.
    pub is_provisional: bool,
    pub xray_marks: MarkCounts,
}

/// One stage's painter, pictures, instance buffer, effect targets and videos.
pub struct StageView {
    renderer: Arc<Renderer>,
    painter: Painter,
    atlas: SharedAtlas,
    pictures: Pictures,
    instances: InstanceBuffer,
    target_viewport: Viewport,
    effect_viewport: Viewport,
    caption_viewport: Viewport,
    effect_shaders: EffectShaders,
    /// This is made when an effect is first active.
    effect_chain: Option<EffectChain>,
    /// This is made when a block area is first in view.
    area_masker: Option<AreaMasker>,
    videos: Videos,
    /// The quads of the latest frame that come before this one are hidden behind it.
    first_visible: u32,
}

impl StageView {
    /// At first it has no assets, and the built-in skin.
    pub fn new(renderer: Arc<Renderer>) -> Self {
        let gpu = &renderer.gpu;
        let layouts = &renderer.quads.layouts;
        let (atlas, _) = renderer.atlas_with(&[]);
        let pictures = Pictures::new(gpu, layouts, locked(&atlas).view());
        Self {
            painter: Painter::new(Arc::default(), None, gpu.largest_texture()),
            atlas,
            pictures,
            instances: InstanceBuffer::new(gpu),
            target_viewport: Viewport::new(gpu, layouts, "stage in its target"),
            effect_viewport: Viewport::new(gpu, layouts, "stage before effects"),
            caption_viewport: Viewport::new(gpu, layouts, "caption"),
            effect_shaders: EffectShaders::default(),
            effect_chain: None,
            area_masker: None,
            videos: Videos::default(),
            first_visible: 0,
            renderer,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.renderer.gpu
    }

    /// Whether both views draw from one copy of their pictures on the GPU.
    pub fn shares_pictures_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.atlas, &other.atlas)
    }

    /// How many pictures have been sent to its atlas since that was made.
    pub fn upload_count(&self) -> usize {
        locked(&self.atlas).upload_count
    }

    /// A target of that size that this view can draw to.
    pub(super) fn new_offscreen(&self, size: UVec2) -> Result<Offscreen> {
        Offscreen::new(self.gpu(), size, self.renderer.format)
    }

    /// Takes the assets of the chart that is drawn from now on, and returns a warning for each
    /// shader that the driver refuses. What is unchanged is not uploaded or compiled again.
    pub fn load(&mut self, loaded: &Loaded) -> Vec<Message> {
        let renderer = &*self.renderer;
        let gpu = &renderer.gpu;
        let assets = &loaded.assets;
        let skin = loaded.skin.as_deref();
        self.painter.release_tiles();
        let (atlas, tiles) = renderer.atlas_with(&pictures_of(assets, skin));
        self.painter.load(assets.clone(), skin, tiles);
        self.atlas = atlas;
        self.pictures
            .use_atlas(gpu, &renderer.quads.layouts, locked(&self.atlas).view());
        self.videos.load(&assets.clips);

        let mut warnings = Vec::new();
        let effects = &loaded.package.extra.effects;
        self.effect_shaders =
            EffectShaders::compile(renderer, effects, &assets.shaders, &mut warnings);
        renderer.forget_unused_effects();
        warnings
    }

    /// Fills `frame` with what the stage shows at that time, ready for [`Self::draw`].
    pub fn evaluate(&self, stage: &Stage, time: ChartTime, frame: &mut Frame) {
        self.painter.evaluate(stage, time, frame);
    }

    /// Draws a frame of the stage's chart where the stage's camera puts it.
    pub fn draw(&mut self, stage: &Stage, frame: &Frame, target: Target, wait: VideoWait) -> Drawn {
        self.painter.paint(stage, frame);
        self.upload(stage, wait);

        let mut encoder = self.gpu().encoder("stage");
        let mut draw_calls = self.mask_areas(&mut encoder, stage);
        draw_calls += match self.draw_effects(&mut encoder, stage, frame.time) {
            None => self.draw_directly(&mut encoder, target),
            Some(calls) => calls + self.draw_effect_result(&mut encoder, stage, target),
        };
        if let Some(caption) = &stage.caption {
            draw_calls += self.draw_caption(&mut encoder, stage, caption.rect, target);
        }
        self.gpu().queue.submit([encoder.finish()]);
        let list = &self.painter.list;
        Drawn {
            quads: (list.overlay.end - self.first_visible) as usize,
            draw_calls,
            is_provisional: self.videos.is_decoding(),
            xray_marks: list.xray_marks,
        }
    }

    /// Fails unless each video showed its right frame when `frame`, the latest one, was drawn. A
    /// picture that is to be kept must pass this.
    pub fn check_videos(&self, stage: &Stage, frame: &Frame) -> Result<()> {
        self.videos.check_ready(&stage.extra.videos, frame.time)
    }

    /// Says why a video has stopped playing, once for each failure.
    pub fn take_video_failure(&mut self) -> Option<Message> {
        self.videos.take_new_failure()
    }

    /// Evaluates and draws the stage alone in a picture of that size, and reads the picture back.
    pub fn capture(&mut self, stage: &Stage, time: ChartTime, size: UVec2) -> Result<RgbaImage> {
        let offscreen = self.new_offscreen(size)?;
        let mut frame = Frame::default();
        self.evaluate(stage, time, &mut frame);
        let target = Target::cleared(&offscreen.view);
        self.draw(stage, &frame, target, VideoWait::UntilReady);
        self.check_videos(stage, &frame)?;
        offscreen.start_readback(self.gpu()).finish(self.gpu())
    }

    /// Sends the GPU what the painter has just listed.
    fn upload(&mut self, stage: &Stage, wait: VideoWait) {
        let gpu = &self.renderer.gpu;
        let camera = &stage.camera;
        self.pictures.update_glyphs(gpu, self.painter.glyph_sheet());
        let list = &self.painter.list;
        self.instances.upload(gpu, list);
        self.target_viewport
            .set(gpu, camera.clip, camera.view.half.as_vec2());
        self.videos
            .advance(&self.renderer, &stage.extra.videos, &list.videos, wait);
        let has_frame = |video| self.videos.texture(video).is_some();
        self.first_visible = first_visible_quad(list, camera.view.half.as_vec2(), has_frame);
    }

    /// Makes the picture of the block areas, if there are any, and returns the number of draw
    /// calls.
    fn mask_areas(&mut self, encoder: &mut wgpu::CommandEncoder, stage: &Stage) -> usize {
        let areas = &self.painter.list.areas;
        if areas.result_quad.is_none() {
            return 0;
        }
        let gpu = &self.renderer.gpu;
        let layouts = &self.renderer.quads.layouts;
        let masker = self.area_masker.get_or_insert_with(|| AreaMasker::new(gpu));
        masker.draw(gpu, layouts, encoder, areas, stage.camera.clip.size)
    }

    /// Draws everything with no effects, and returns the number of draw calls.
    fn draw_directly(&self, encoder: &mut wgpu::CommandEncoder, target: Target) -> usize {
        let mut pass = self.begin_quads(encoder, "stage", target, &self.target_viewport);
        self.draw_quads_before(&mut pass, self.painter.list.overlay.end);
        pass.finish()
    }

    /// Draws the stage, its local effects, the HUD and the global effects to the effect chain, and
    /// returns the number of draw calls. With no active effect it does nothing, and returns `None`.
    fn draw_effects(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &Stage,
        time: f64,
    ) -> Option<usize> {
        if !stage.options.shader_effects {
            return None;
        }
        let active = self.effect_shaders.active(&stage.extra.effects, time);
        if active.is_empty() {
            return None;
        }
        let size = stage.camera.stage.size;
        let half_stage = stage.camera.view.half_stage().as_vec2();
        self.effect_viewport
            .set(&self.renderer.gpu, Rect::of_size(size), half_stage);
        let mut run = EffectRun::new(&self.renderer, self.effect_chain.take(), size, active, time);
        let viewport = &self.effect_viewport;
        let list = &self.painter.list;

        let target = Target::cleared(&run.picture().view);
        let mut pass = self.begin_quads(encoder, "stage before effects", target, viewport);
        self.draw_quads_before(&mut pass, list.local_effects_end);
        let mut draw_calls = pass.finish();
        draw_calls += run.apply(encoder, EffectScope::Local);

        let target = Target::kept(&run.picture().view);
        let mut pass = self.begin_quads(encoder, "HUD before global effects", target, viewport);
        self.draw_with_areas(&mut pass, list.local_effects_end..list.hud.end);
        draw_calls += pass.finish();
        draw_calls += run.apply(encoder, EffectScope::Global);

        self.effect_chain = Some(run.finish());
        Some(draw_calls)
    }

    /// Draws the picture that the effects left, with our overlays over it, and returns the number
    /// of draw calls.
    fn draw_effect_result(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &Stage,
        target: Target,
    ) -> usize {
        let list = &self.painter.list;
        let viewport = &self.target_viewport;
        let mut pass = self.begin_quads(encoder, "stage after effects", target, viewport);
        // Effects act on the stage alone, so what lies off it is drawn without them.
        if stage.camera.is_zoomed_out() {
            self.draw_quads_before(&mut pass, list.overlay.start);
        }
        if let Some(chain) = &self.effect_chain {
            pass.draw_with_screen(list.effect_result(), chain.picture());
        }
        pass.draw(list.overlay.clone());
        pass.finish()
    }

    /// Draws the caption in that rectangle, and returns the number of draw calls.
    fn draw_caption(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &Stage,
        rect: Rect,
        target: Target,
    ) -> usize {
        if rect.size.min_element() == 0 {
            return 0;
        }
        let half_size = rect.size.as_vec2() / stage.camera.pixels_per_unit() / 2.0;
        self.caption_viewport
            .set(&self.renderer.gpu, rect, half_size);
        let target = Target::kept(target.view);
        let mut pass = self.begin_quads(encoder, "caption", target, &self.caption_viewport);
        pass.draw(self.painter.list.caption());
        pass.finish()
    }

    fn begin_quads<'a>(
        &'a self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
        target: Target,
        viewport: &Viewport,
    ) -> QuadPass<'a> {
        let pass = begin_pass(encoder, label, target.view, target.start);
        let pipeline = &self.renderer.quads;
        QuadPass::new(pass, pipeline, &self.instances, &self.pictures, viewport)
    }

    /// Each video has a texture of its own, and so it ends a draw call.
    fn draw_quads_before(&self, pass: &mut QuadPass, end: u32) {
        let list = &self.painter.list;
        let mut next = self.first_visible;
        for cue in &list.videos {
            if cue.quad < self.first_visible {
                continue;
            }
            match self.videos.texture(cue.video) {
                Some(texture) => pass.draw_with_screen(next..cue.quad + 1, texture),
                None => pass.draw(next..cue.quad),
            }
            next = cue.quad + 1;
        }
        self.draw_with_areas(pass, next..end);
    }

    /// The quads must not include a video's.
    fn draw_with_areas(&self, pass: &mut QuadPass, quads: Range<u32>) {
        if self.painter.list.areas.result_quad.is_some()
            && let Some(picture) = self.area_masker.as_ref().and_then(AreaMasker::picture)
        {
            pass.draw_with_screen(quads, picture);
        } else {
            pass.draw(quads);
        }
    }
}
