//! Draws the window's stages, and finds what the mouse points at on them.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use crate::Message;
use crate::compare::Mark;
use crate::draw::{Camera, MarkCounts, Marked, Selection, Stage, pick, pick_mark};
use crate::render::{Drawn, Renderer, StageView, Target, VideoWait, stage_of};
use crate::scene::Frame;
use crate::session::{Action, Marks, Session, ShownStage, StageContent};
use crate::ui::{HoveredMark, PanelsOutput};

/// What a view has the assets of.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Upload {
    content: StageContent,
    /// The document's revision.
    revision: u64,
}

/// There is a view for each stage that has a chart, from left to right.
pub struct StageViews {
    renderer: Arc<Renderer>,
    views: Vec<StageView>,
    uploads: Vec<Option<Upload>>,
    /// It is kept only so that evaluating the next one allocates nothing.
    frame: Frame,
}

#[derive(Default)]
pub struct StagesOutcome {
    /// The sum over the stages, or `None` if none was drawn.
    pub drawn: Option<Drawn>,
    /// The mark that is under the mouse.
    pub hovered_mark: Option<HoveredMark>,
    /// What the X-ray marked on each stage, from left to right.
    pub xray_marks: Vec<MarkCounts>,
    /// What a click asks for.
    pub actions: Vec<Action>,
    pub warnings: Vec<Message>,
}

/// A place of the mouse on a stage, in stage units.
struct Pointer {
    point: DVec2,
    /// How far from a note or a line it may be.
    reach: f64,
}

impl Pointer {
    /// `None` if `position`, which is in points, is outside the camera's picture.
    fn on(camera: Camera, position: Option<egui::Pos2>, pixels_per_point: f32) -> Option<Self> {
        const REACH_POINTS: f32 = 9.0;
        let position = position?;
        let pixel = Vec2::new(position.x, position.y) * pixels_per_point;
        if !camera.clip.contains(pixel) {
            return None;
        }
        Some(Self {
            point: camera.to_stage(pixel).as_dvec2(),
            reach: f64::from(REACH_POINTS * pixels_per_point / camera.pixels_per_unit()),
        })
    }
}

fn outlines_of(marks: &[Mark]) -> Vec<Marked> {
    let outline = |mark: &Mark| Marked {
        line: mark.line,
        note: mark.note,
    };
    marks.iter().map(outline).collect()
}

impl StageViews {
    pub fn new(renderer: Arc<Renderer>) -> Self {
        Self {
            views: vec![StageView::new(renderer.clone())],
            uploads: vec![None],
            frame: Frame::default(),
            renderer,
        }
    }

    /// A view for each of the stages that were last given to [`Self::upload`].
    pub fn views(&mut self) -> &mut [StageView] {
        &mut self.views
    }

    /// Gives each view what has been loaded for its stage since the last call, and returns their
    /// warnings. `revision` is the document's.
    pub fn upload(&mut self, stages: &[ShownStage], revision: u64) -> Vec<Message> {
        // The first view stays even with no stage, so that the pictures stay on the GPU.
        let count = stages.len().max(1);
        self.views
            .resize_with(count, || StageView::new(self.renderer.clone()));
        self.uploads.resize(count, None);

        let mut warnings = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let upload = Some(Upload {
                content: stage.content,
                revision,
            });
            if self.uploads[index] != upload {
                self.uploads[index] = upload;
                warnings.extend(self.views[index].load(&stage.loaded));
            }
        }
        warnings
    }

    /// Draws the stages where the panels have put them.
    pub fn draw(
        &mut self,
        session: &Session,
        marks: &Marks,
        panels: &PanelsOutput,
        pixels_per_point: f32,
        target: &wgpu::TextureView,
    ) -> StagesOutcome {
        let mut stages = session.stages();
        // The window has the legend outside the stages.
        for stage in &mut stages {
            stage.options.legend = false;
        }
        let mut outcome = StagesOutcome {
            warnings: self.upload(&stages, session.document.revision),
            ..StagesOutcome::default()
        };
        for (shown, view) in stages.iter().zip(&mut self.views) {
            let Some(placed) = panels
                .stages
                .iter()
                .find(|placed| placed.content == shown.content)
            else {
                continue;
            };
            let outlines = outlines_of(marks.on(shown.content));
            let stage = Stage {
                marks: &outlines,
                ..stage_of(&shown.loaded.package, placed.camera, &shown.options)
            };
            let target = match outcome.drawn {
                Some(_) => Target::kept(target),
                None => Target::cleared(target),
            };
            view.evaluate(&stage, shown.time, &mut self.frame);
            let drawn = view.draw(&stage, &self.frame, target, VideoWait::Never);
            let total = outcome.drawn.get_or_insert_default();
            total.quads += drawn.quads;
            total.draw_calls += drawn.draw_calls;
            total.is_provisional |= drawn.is_provisional;
            outcome.xray_marks.push(drawn.xray_marks);
            outcome.warnings.extend(view.take_video_failure());

            let frame = &self.frame;
            if !outlines.is_empty()
                && let Some(hover) = Pointer::on(stage.camera, panels.stage_hover, pixels_per_point)
            {
                let picked = pick_mark(&stage, frame, hover.point, hover.reach);
                outcome.hovered_mark = picked.map(|index| HoveredMark {
                    content: shown.content,
                    marked: outlines[index],
                });
            }
            if let Some(click) = Pointer::on(stage.camera, panels.stage_click, pixels_per_point) {
                outcome.actions.push(Action::InspectStage(shown.content));
                outcome
                    .actions
                    .push(Action::Inspect(pick_at(&stage, frame, &click)));
            }
        }
        // A click beside the stages is a click on nothing.
        if panels.stage_click.is_some() && outcome.actions.is_empty() {
            outcome.actions.push(Action::Inspect(None));
        }
        outcome
    }
}

/// A note comes first and then a mark, which may be all that the stage shows of its note or line.
fn pick_at(stage: &Stage, frame: &Frame, click: &Pointer) -> Option<Selection> {
    let picked = pick(stage.chart, frame, click.point, click.reach);
    if picked.is_some_and(|picked| picked.note.is_some()) {
        return picked;
    }
    let Some(index) = pick_mark(stage, frame, click.point, click.reach) else {
        return picked;
    };
    let Marked { line, note } = stage.marks[index];
    let note = note.and_then(|number| stage.chart.lines[line].slot_of(number));
    Some(Selection { line, note })
}
