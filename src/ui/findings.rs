//! The list of findings, and its filter.

use crate::session::ReviewAction;
use egui::{Label, Panel, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};

use super::theme::{BORDER, level_color};
use super::widgets::{card, faint, file_place};
use crate::check::location;
use crate::package::Package;
use crate::report::{Finding, Level, printable};
use crate::session::{Action, FindingsFilter, FindingsIndex, Session};
use crate::tr;

const ROW_HEIGHT: f32 = 58.0;

#[derive(Default)]
pub struct FindingsPanel {
    /// The finding that was current in the frame before, or that was clicked in it.
    previous: Option<usize>,
}

impl FindingsPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        package: &Package,
        actions: &mut Vec<Action>,
    ) {
        let list = &session.findings;
        let Some(findings) = &list.index else {
            ui.label(faint(tr!("findings-pending")));
            return;
        };
        filter(ui, &list.filter, findings, actions);
        if let Some(current) = list.current {
            details(ui, &findings.all[current]);
        }
        if list.listed.is_empty() {
            ui.label(faint(tr!("findings-none")));
        }

        // Each chart has its own place in its list, which a reload keeps.
        let chart_id = (&package.source.path, &package.source.chart);
        let mut scroll = ScrollArea::vertical().id_salt(chart_id).auto_shrink(false);
        // The list follows the keys, but does not move after a click.
        if list.current != self.previous
            && let Some(current) = list.current
            && let Ok(row) = list.listed.binary_search(&current)
        {
            let rows_above = row.saturating_sub(2) as f32;
            scroll = scroll
                .vertical_scroll_offset(rows_above * (ROW_HEIGHT + ui.spacing().item_spacing.y));
        }
        self.previous = list.current;
        scroll.show_rows(ui, ROW_HEIGHT, list.listed.len(), |ui, rows| {
            for &index in &list.listed[rows] {
                let is_current = list.current == Some(index);
                if row(ui, package, &findings.all[index], is_current).clicked() {
                    self.previous = Some(index);
                    actions.push(Action::ShowFinding(index));
                }
            }
        });
    }
}

fn filter(
    ui: &mut Ui,
    filter: &FindingsFilter,
    findings: &FindingsIndex,
    actions: &mut Vec<Action>,
) {
    let mut search = filter.search.clone();
    let field = TextEdit::singleline(&mut search).hint_text(tr!("findings-search"));
    if ui.add(field.desired_width(f32::INFINITY)).changed() {
        actions.push(Action::Review(ReviewAction::SearchFindings(search)));
    }
    ui.horizontal(|ui| {
        for level in Level::MOST_SEVERE_FIRST {
            let text = RichText::new(format!("{} {}", level.label(), findings.count(level)));
            let mut is_shown = filter.shows_level(level);
            if ui
                .checkbox(&mut is_shown, text.color(level_color(level)))
                .changed()
            {
                actions.push(Action::Review(ReviewAction::ToggleLevel(level)));
            }
        }
    });
}

/// The whole sentence, at the foot of the panel.
fn details(ui: &mut Ui, finding: &Finding) {
    let panel = Panel::bottom("finding").frame(egui::Frame::NONE);
    panel
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| {
            card(level_color(finding.level)).show(ui, |ui| {
                ui.take_available_width();
                ui.label(finding.sentence().to_string());
                if let Some(path) = &finding.path {
                    file_place(ui, printable(path));
                }
            });
        });
}

fn row(ui: &mut Ui, package: &Package, finding: &Finding, is_current: bool) -> egui::Response {
    let color = level_color(finding.level);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if is_current {
        ui.painter().rect_filled(rect, 6, BORDER);
    } else if response.hovered() {
        ui.painter()
            .rect_filled(rect, 6, BORDER.gamma_multiply(0.5));
    }
    let stripe = rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0));
    ui.painter().rect_filled(stripe, 2, color);

    let sentence = finding.sentence().to_string();
    let heading = format!("{} · {}", finding.level.label(), finding.rule.name());
    let texts = [
        RichText::new(heading).small().color(color),
        RichText::new(&sentence),
        faint(location(package, finding).join(" · ")).small(),
    ];
    let mut inner = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 4.0))));
    inner.spacing_mut().item_spacing.y = 2.0;
    for text in texts {
        inner.add(Label::new(text).truncate().show_tooltip_when_elided(false));
    }
    response.on_hover_text(sentence)
}
