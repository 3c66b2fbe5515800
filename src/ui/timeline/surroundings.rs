//! What all the timeline's rows go by in one frame, and what the mouse does on several of them.

use egui::{Pos2, Response, Ui};

use super::canvas::Scale;
use super::grid::Grid;
use super::gutter::Gutter;
use super::looping::{DragContext, LoopEditor};
use super::navigator;
use crate::chart::Chart;
use crate::session::{Action, Session, ShownStage, TimelineAction};
use crate::time::{MusicTime, Span};
use crate::ui::widgets::{TOOLTIP_WIDTH, faint};
use crate::{timecode, tr};

pub struct Surroundings<'a> {
    pub session: &'a Session,
    /// The chart that is heard, whose beats the ruler counts.
    pub chart: &'a Chart,
    /// The inspected one, whose notes and events can be selected.
    pub stage: Option<ShownStage>,
    pub gutter: Gutter,
    /// That of the ruler and the lanes.
    pub scale: Scale,
    pub grid: Grid,
}

impl Surroundings<'_> {
    pub fn selected_line(&self) -> Option<usize> {
        Some(self.stage.as_ref()?.options.selection?.line)
    }

    pub fn whole_song(&self) -> Scale {
        let end = self.session.document.end().max(MusicTime(1e-3));
        Scale {
            span: Span::new(MusicTime::ZERO, end),
            ..self.scale
        }
    }

    pub fn moment_at(&self, scale: &Scale, x: f32) -> String {
        let beat = timecode::beat(self.chart.tempo.beat(scale.chart_seconds_at(x)));
        let time = timecode::clock(scale.time_within(x));
        format!("{time}   {}", tr!("at-beat", beat = beat))
    }

    /// The left button holds the playhead. Returns where it has just been moved to.
    pub fn scrub(
        &self,
        response: &Response,
        scale: &Scale,
        actions: &mut Vec<Action>,
    ) -> Option<MusicTime> {
        let (is_held, is_released) = response.ctx.input(|input| {
            (
                input.pointer.primary_down(),
                input.pointer.primary_released(),
            )
        });
        let playback = &self.session.playback;
        let mut moved_to = None;
        if (is_held || is_released)
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let target = scale.time_within(pointer.x);
            if (target - playback.position()).abs() > 1e-9 {
                actions.push(Action::Scrub(target));
                moved_to = Some(target);
            }
        }
        if !is_held && (playback.is_scrubbing() || moved_to.is_some()) {
            actions.push(Action::EndScrub);
        }
        moved_to
    }

    /// The left button drags the loop, and the others the view. See [`DragContext::has_bar`].
    pub fn drag(
        &self,
        loop_editor: &mut LoopEditor,
        response: &Response,
        has_bar: bool,
        actions: &mut Vec<Action>,
    ) {
        let context = DragContext {
            scale: &self.scale,
            grid: &self.grid,
            looping: self.session.playback.looping(),
            has_bar,
        };
        loop_editor.follow(response, &context, actions);
        navigator::pan(response, &self.scale, actions);
    }

    /// A click on an empty part of a lane goes there.
    pub fn offer_to_listen(&self, response: Response, actions: &mut Vec<Action>) {
        if response.clicked()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let time = self.scale.time_within(pointer.x);
            actions.push(Action::Timeline(TimelineAction::Listen(time)));
        }
        tooltip(response, |ui, pointer| {
            ui.label(self.moment_at(&self.scale, pointer.x));
            ui.label(faint(tr!("lane-mouse-tip")).small());
        });
    }
}

/// Where the mouse is on a row, unless it is dragging.
pub fn resting_pointer(response: &Response) -> Option<Pos2> {
    if response.dragged() {
        return None;
    }
    response.hover_pos()
}

pub fn tooltip(response: Response, contents: impl FnOnce(&mut Ui, Pos2)) {
    if let Some(pointer) = resting_pointer(&response) {
        response.on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(TOOLTIP_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui, pointer);
        });
    }
}
