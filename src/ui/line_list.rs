//! The inspector with nothing selected: what is hidden or acts now, and a searchable list of lines.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::described::described;
use super::theme::{FAINT, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT};
use super::widgets::faint;
use super::{active_effects, area_list, hidden_notes};
use crate::chart::{Chart, Line};
use crate::check::line_title;
use crate::draw::Selection;
use crate::report::Rule;
use crate::scene::NEGATIVE;
use crate::session::{Action, Session, ShownStage};
use crate::{msg, tr};

const ROW_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct LineList {
    search: String,
}

fn inspect(line: usize) -> Action {
    Action::Inspect(Some(Selection { line, note: None }))
}

impl LineList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        stage: &ShownStage,
        actions: &mut Vec<Action>,
    ) {
        let chart = stage.chart();
        ScrollArea::vertical()
            .id_salt("now")
            .max_height(ui.available_height() * 0.65)
            .show(ui, |ui| {
                if session.playback.is_playing() {
                    ui.label(faint(tr!("hidden-now-playing")));
                } else {
                    hidden_notes::show(ui, stage, actions);
                }
                area_list::show(ui, stage);
                folded_effects(ui, stage);
            });
        ui.label(faint(tr!("inspector-hint")));
        let field = TextEdit::singleline(&mut self.search).hint_text(tr!("lines-search"));
        let field = ui.add(field.desired_width(f32::INFINITY));
        let field = field.on_hover_text(tr!("tip-lines-search"));

        let search = self.search.trim().to_lowercase();
        let numbered = search
            .parse::<usize>()
            .ok()
            .filter(|&line| line < chart.lines.len());
        let mut listed = Vec::new();
        for (index, line) in chart.lines.iter().enumerate() {
            if search.is_empty() || numbered == Some(index) || matches_search(line, &search) {
                listed.push(index);
            }
        }
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_entered && let Some(line) = numbered.or(listed.first().copied()) {
            actions.push(inspect(line));
        }

        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, rows| {
                for &index in &listed[rows] {
                    let response = row(ui, chart, index, stage.shown_seconds());
                    described(inspect(index), msg!("tip-inspect-line")).attach(response, actions);
                }
            },
        );
    }
}

fn folded_effects(ui: &mut Ui, stage: &ShownStage) {
    if stage.loaded.package.extra.effects.is_empty() {
        return;
    }
    let title = tr!("effects-now", count = active_effects::active(stage).count());
    let fold = egui::CollapsingHeader::new(title).id_salt("effects");
    let shown = fold.show(ui, |ui| active_effects::list(ui, stage));
    shown.header_response.on_hover_text(tr!("tip-effects-now"));
}

/// `search` is in lower case.
fn matches_search(line: &Line, search: &str) -> bool {
    let texture = line.look.texture.as_deref().unwrap_or("");
    line.name.to_lowercase().contains(search) || texture.to_lowercase().contains(search)
}

fn row(ui: &mut Ui, chart: &Chart, index: usize, time: f64) -> egui::Response {
    let line = &chart.lines[index];
    let alpha = line.alpha_at(time);
    let remark = if line.hides_notes(alpha) {
        RichText::new(Rule::NegativeAlpha.title().to_string()).color(NEGATIVE_ALPHA)
    } else if line.speed_at(time) < NEGATIVE {
        RichText::new(Rule::NegativeSpeed.title().to_string()).color(NEGATIVE_SPEED)
    } else if line.notes().is_empty() {
        RichText::default()
    } else {
        faint(tr!("note-count", count = line.notes().len()))
    };
    let color = if alpha > 0.0 { TEXT } else { FAINT };
    let button = Button::selectable(false, RichText::new(line_title(chart, index)).color(color))
        .right_text(remark.small())
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    ui.add(button)
}
