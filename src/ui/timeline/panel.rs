//! Puts the timeline's rows together, and turns what the mouse does on them into actions.

use egui::{Color32, Rangef, Rect, Ui, pos2};

use super::canvas::{Canvas, Scale};
use super::grid::Grid;
use super::gutter::{self, Gutter};
use super::lanes::Lanes;
use super::looping::{self, LoopEditor};
use super::overview::Overview;
use super::rows::Rows;
use super::surroundings::{Surroundings, tooltip};
use super::{navigator, ruler};
use crate::chart::Chart;
use crate::session::{Action, Lane, Session, TimelineAction};
use crate::tr;
use crate::ui::keys::key_name;
use crate::ui::theme::{FAINT, INSET};
use crate::ui::widgets::{faint, with_description};

#[derive(Default)]
pub struct TimelinePanel {
    lanes: Lanes,
    loop_editor: LoopEditor,
}

impl TimelinePanel {
    /// Fills the rest of `ui`. Returns whether it has taken the mouse's wheel, to zoom.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        chart: &Chart,
        actions: &mut Vec<Action>,
    ) -> bool {
        let (_, rect) = ui.allocate_space(ui.available_size());
        let view = &session.playback.timeline;
        let left = rect.left() + gutter::WIDTH;
        let scale = Scale {
            across: Rangef::new(left, rect.right().max(left + 1.0)),
            span: view.shown(),
            offset: session.offset(),
        };
        let around = Surroundings {
            session,
            chart,
            stage: session.inspected_stage(),
            gutter: Gutter {
                across: Rangef::new(rect.left(), left - gutter::GAP),
            },
            scale,
            grid: Grid::new(&chart.tempo, session.playback.division, &scale),
        };
        let mut empty = Vec::new();
        if around.selected_line().is_none() {
            empty.push(Lane::Line);
        }
        if session.document.song_trouble.is_some() {
            empty.push(Lane::Sound);
        }
        let rows = Rows::new(rect.y_range(), view, &empty);
        let has_lanes = Rows::has_lanes(rect.y_range());

        self.show_overview(ui, &around, rows.overview, has_lanes, actions);
        if !has_lanes {
            return false;
        }
        let scroll_bar = Canvas::new(ui, rows.scroll_bar, around.whole_song());
        navigator::scroll_bar(ui, &scroll_bar, session, actions);
        let beside = Rangef::new(rows.scroll_bar.min + 4.0, rows.loop_strip.max - 1.0);
        let buttons = Rect::from_x_y_ranges(around.gutter.across, beside);
        navigator::buttons(ui, buttons, session, actions);
        self.show_loop_strip(ui, &around, rows.loop_strip, actions);
        show_ruler(ui, &around, rows.ruler, actions);
        for lane in Lane::ALL {
            let row = rows.lanes[lane as usize];
            self.lanes
                .show(ui, &around, lane, row, &mut self.loop_editor, actions);
        }

        let under_strip = Canvas::new(ui, Rangef::new(rows.ruler.min, rect.bottom()), scale);
        self.paint_cursors(&under_strip, session);
        let zoomed = under_strip.rect.with_min_y(rows.scroll_bar.min);
        if !ui.rect_contains_pointer(zoomed) {
            return false;
        }
        let Some(pointer) = ui.ctx().pointer_hover_pos() else {
            return false;
        };
        under_strip.upright(pointer.x, 1.0, FAINT.gamma_multiply(0.5));
        navigator::wheel(ui, pointer.x, &scale, actions);
        true
    }

    /// The loop and the playhead.
    fn paint_cursors(&self, canvas: &Canvas, session: &Session) {
        if let Some(span) = self.loop_editor.shown(session.playback.looping()) {
            looping::paint_region(canvas, span);
        }
        let x = canvas.scale.x_of(session.playback.position());
        let top = canvas.rect.top();
        let mut playhead = canvas.bars();
        playhead.upright(x, 2.0, canvas.rect.y_range(), Color32::WHITE);
        let corners = [pos2(x - 5.5, top), pos2(x + 5.5, top), pos2(x, top + 7.0)];
        playhead.triangle(corners, Color32::WHITE);
        canvas.paint(playhead);
    }

    fn show_overview(
        &self,
        ui: &Ui,
        around: &Surroundings,
        row: Rangef,
        has_lanes: bool,
        actions: &mut Vec<Action>,
    ) {
        let Surroundings {
            session, gutter, ..
        } = around;
        let fold = Action::Timeline(TimelineAction::ToggleFold);
        let heading = gutter.heading(ui, None, row, tr!("timeline-title"), has_lanes);
        if with_description(heading, tr!("timeline-fold-tip"), &key_name(&fold)).clicked() {
            actions.push(fold);
        }

        let canvas = Canvas::new(ui, row, around.whole_song());
        let rpe_chart = session.document.chart().unwrap_or(around.chart);
        let overview = Overview {
            canvas: &canvas,
            gutter,
            findings_scale: canvas.scale.with_offset(session.playback.offset(rpe_chart)),
        };
        overview.paint(ui, session, around.chart);
        if has_lanes {
            overview.frame(around.scale.span);
        }
        self.paint_cursors(&canvas, session);

        let response = canvas.interact(ui, "overview");
        if let Some(time) = around.scrub(&response, &canvas.scale, actions) {
            actions.push(Action::Timeline(TimelineAction::CentreOn(time)));
        }
        if let Some(pointer) = response.hover_pos() {
            canvas.upright(pointer.x, 1.0, FAINT);
        }
        tooltip(response, |ui, pointer| {
            ui.label(around.moment_at(&canvas.scale, pointer.x));
            overview.describe(ui, session, pointer);
        });
    }

    fn show_loop_strip(
        &mut self,
        ui: &Ui,
        around: &Surroundings,
        row: Rangef,
        actions: &mut Vec<Action>,
    ) {
        let canvas = Canvas::new(ui, row, around.scale);
        let background = ruler::BACKGROUND.lerp_to_gamma(INSET, 0.5);
        canvas.painter.rect_filled(canvas.rect, 0, background);
        let response = canvas.interact(ui, "loop strip");
        around.drag(&mut self.loop_editor, &response, true, actions);
        if response.double_clicked() {
            actions.push(Action::Timeline(TimelineAction::ZoomToLoop));
        }
        let tempo = &around.chart.tempo;
        match self.loop_editor.shown(around.session.playback.looping()) {
            Some(span) => looping::bar(ui, &canvas, tempo, span, actions),
            None => canvas.hint(tr!("loop-drag-hint")),
        }
        ruler::paint_tempo_changes(&canvas, tempo);
        tooltip(response, |ui, _| {
            ui.label(tr!("loop-strip-tip"));
        });
    }
}

fn show_ruler(ui: &Ui, around: &Surroundings, row: Rangef, actions: &mut Vec<Action>) {
    let canvas = Canvas::new(ui, row, around.scale);
    canvas
        .painter
        .rect_filled(canvas.rect, 0, ruler::BACKGROUND);
    ruler::paint(&canvas, &around.grid);
    around
        .gutter
        .caption(ui, row.center(), tr!("ruler-beats"), FAINT);
    let response = canvas.interact(ui, "ruler");
    around.scrub(&response, &around.scale, actions);
    navigator::pan(&response, &around.scale, actions);
    tooltip(response, |ui, pointer| {
        ui.label(around.moment_at(&around.scale, pointer.x));
        ui.label(faint(tr!("ruler-tip")).small());
    });
}
