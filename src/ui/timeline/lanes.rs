//! The lanes under the ruler: their headings, and what a click on each selects.

use egui::{CursorIcon, Rangef, Response, Ui};

use super::canvas::{Canvas, Scale};
use super::events::EventId;
use super::line_lane::LinePlot;
use super::looping::LoopEditor;
use super::note_lane::{NoteLane, selection_of};
use super::rows::FOLDED_LANE;
use super::sound_lane::SoundLane;
use super::surroundings::{Surroundings, resting_pointer, tooltip};
use crate::chart::NEGATIVE;
use crate::draw::Selection;
use crate::scene::Quantity;
use crate::session::{Action, Lane, Session, ShownStage, TimelineAction};
use crate::time::ChartTime;
use crate::tr;
use crate::ui::theme::{FAINT, INSET};
use crate::ui::widgets::{number, with_description};

#[derive(Default)]
pub struct Lanes {
    sound: SoundLane,
    notes: NoteLane,
    /// The event that was last clicked. It is marked while its line is selected.
    selected_event: Option<EventId>,
}

impl Lanes {
    pub fn show(
        &mut self,
        ui: &Ui,
        around: &Surroundings,
        lane: Lane,
        row: Rangef,
        loop_editor: &mut LoopEditor,
        actions: &mut Vec<Action>,
    ) {
        let session = around.session;
        let line = around.selected_line();
        let is_open = session.playback.timeline.is_open(lane);
        let (name, description) = match (lane, line) {
            (Lane::Sound, _) => (tr!("lane-sound"), tr!("lane-sound-tip")),
            (Lane::Notes, _) => (tr!("lane-notes"), tr!("lane-notes-tip")),
            (Lane::Line, None) => (tr!("lane-line"), tr!("lane-line-tip")),
            (Lane::Line, Some(line)) => {
                (tr!("lane-line-numbered", line = line), tr!("lane-line-tip"))
            }
        };
        let heading = around.gutter.heading(ui, Some(lane), row, name, is_open);
        if with_description(heading, description, "").clicked() {
            actions.push(Action::Timeline(TimelineAction::ToggleLane(lane)));
        }
        let canvas = Canvas::new(ui, row, around.scale);
        if !is_open {
            canvas
                .painter
                .rect_filled(canvas.rect, 0, INSET.gamma_multiply(0.5));
            return;
        }
        canvas.painter.rect_filled(canvas.rect, 0, INSET);
        let response = canvas.interact(ui, lane);
        around.drag(loop_editor, &response, false, actions);
        match (lane, &around.stage, line) {
            (Lane::Sound, ..) => {
                self.sound.paint(&canvas, session, around.chart);
                around.offer_to_listen(response, actions);
            }
            (Lane::Notes, Some(stage), _) => self.show_notes(ui, around, stage, response, actions),
            (Lane::Line, Some(stage), Some(line)) => {
                self.show_line(ui, around, stage, line, response, actions);
            }
            (Lane::Line, ..) => canvas.hint(tr!("lane-no-line")),
            (Lane::Notes, None, _) => {}
        }
    }

    fn show_notes(
        &mut self,
        ui: &Ui,
        around: &Surroundings,
        stage: &ShownStage,
        response: Response,
        actions: &mut Vec<Action>,
    ) {
        let scale = around.scale.with_offset(stage.offset);
        let canvas = Canvas::new(ui, response.rect.y_range(), scale);
        around.grid.paint(&canvas);
        let Some(hit) = self.notes.paint(&canvas, stage, resting_pointer(&response)) else {
            around.offer_to_listen(response, actions);
            return;
        };
        if response.clicked() {
            actions.push(Action::Inspect(Some(selection_of(&hit))));
            go_to_clicked(around.session, &response, &scale, hit.time, actions);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        tooltip(response, |ui, _| self.notes.describe(ui, stage, &hit));
    }

    fn show_line(
        &mut self,
        ui: &Ui,
        around: &Surroundings,
        stage: &ShownStage,
        line: usize,
        response: Response,
        actions: &mut Vec<Action>,
    ) {
        let scale = around.scale.with_offset(stage.offset);
        let row = response.rect.y_range();
        let middle = row.center().round();
        let halves = [
            (Quantity::Alpha, Rangef::new(row.min, middle)),
            (Quantity::Speed, Rangef::new(middle, row.max)),
        ];
        for (quantity, down) in halves {
            let canvas = Canvas::new(ui, down, scale);
            around.grid.paint(&canvas);
            let plot = LinePlot {
                canvas: &canvas,
                stage,
                line,
                quantity,
                selected: self.selected_event,
                pointer: resting_pointer(&response)
                    .filter(|at| down.min <= at.y && at.y < down.max),
            };
            let event = plot.paint();
            let caption_y = down.center().max(row.min + FOLDED_LANE + 5.0);
            let value = quantity.value(&stage.chart().lines[line], stage.shown_seconds());
            let caption = format!("{} {}", plot.name(), number((value * 10.0).round() / 10.0));
            let color = if value < NEGATIVE {
                plot.negative_color()
            } else {
                FAINT
            };
            around.gutter.caption(ui, caption_y, caption, color);

            let Some(pointer) = plot.pointer else {
                continue;
            };
            if response.clicked() {
                let pointed_time = scale.chart_seconds_at(pointer.x);
                let time = event.as_ref().map_or(pointed_time, |event| event.start);
                self.selected_event = event.as_ref().map(|event| event.id);
                actions.push(Action::Inspect(Some(Selection { line, note: None })));
                go_to_clicked(around.session, &response, &scale, time, actions);
            }
            tooltip(response.clone(), |ui, _| {
                if let Some(event) = &event {
                    event.describe(ui, stage, plot.name());
                    ui.separator();
                }
                let moment = around.moment_at(&around.scale, pointer.x);
                let value = number(plot.value_at(pointer.x));
                ui.label(format!("{moment}   {} {value}", plot.name()));
            });
        }
    }
}

/// Goes to the start of what was clicked, so that the stage and the inspector show it. If that is
/// out of view, it goes to the mouse instead. Playback is left to run.
fn go_to_clicked(
    session: &Session,
    response: &Response,
    scale: &Scale,
    start: f64,
    actions: &mut Vec<Action>,
) {
    if session.playback.is_playing() {
        return;
    }
    let time = match response.interact_pointer_pos() {
        Some(pointer) if scale.x_of_chart(start) < scale.across.min => {
            scale.chart_seconds_at(pointer.x)
        }
        _ => start,
    };
    actions.push(Action::GoToChartTime(ChartTime(time)));
}
