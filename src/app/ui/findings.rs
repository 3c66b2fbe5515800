//! The list of findings, and its filter.

use egui::{Label, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};

use super::theme::{RULE, card, faint, level_color};
use crate::app::actions::Action;
use crate::app::player::Player;
use crate::app::survey::Survey;
use crate::chart::Chart;
use crate::check::{line_title, location};
use crate::package::Package;
use crate::report::{Finding, Level, printable};
use crate::tr;

const ROW_HEIGHT: f32 = 58.0;

#[derive(Default)]
pub struct FindingsList {
    search: String,
    /// Indexed by [`Level`].
    is_left_out: [bool; 3],
    /// The places in the report that pass the filter, once worked out.
    listed: Option<Vec<usize>>,
    /// A place in the report.
    pub current: Option<usize>,
    scrolled_to: Option<usize>,
}

impl FindingsList {
    pub fn forget_report(&mut self) {
        (self.listed, self.current) = (None, None);
    }

    /// Sorted.
    pub fn listed(&mut self, chart: &Chart, survey: &Survey) -> &[usize] {
        /// Putting more findings than this into words would stall the typing, so then only names are searched.
        const MAX_SEARCHED_IN_FULL: usize = 5_000;
        let findings = &survey.report.findings;
        self.listed.get_or_insert_with(|| {
            let search = self.search.trim().to_lowercase();
            let has = |text: String| text.to_lowercase().contains(&search);
            // A number, alone or as lines are titled, means that line and no other.
            let digits = search
                .rsplit(|c: char| !c.is_ascii_digit())
                .next()
                .and_then(|digits| digits.parse::<usize>().ok());
            let number = digits.filter(|line| {
                search == line.to_string() || search == tr!("line-numbered", line = *line)
            });
            let line_matches: Vec<bool> = (0..chart.lines.len())
                .map(|line| {
                    number.map_or_else(
                        || search.is_empty() || has(line_title(chart, line)),
                        |number| number == line,
                    )
                })
                .collect();
            let matches = |finding: &Finding| {
                finding.rule.name().contains(&search)
                    || finding.line.is_some_and(|line| line_matches[line])
                    || (number.is_none()
                        && findings.len() <= MAX_SEARCHED_IN_FULL
                        && has(finding.sentence().to_string()))
            };
            (0..findings.len())
                .filter(|&place| {
                    !self.is_left_out[findings[place].level as usize] && matches(&findings[place])
                })
                .collect()
        })
    }

    fn filter(&mut self, ui: &mut Ui, survey: &Survey) {
        let mut has_changed = ui
            .add(
                TextEdit::singleline(&mut self.search)
                    .hint_text(tr!("findings-search"))
                    .desired_width(f32::INFINITY),
            )
            .changed();
        ui.horizontal(|ui| {
            for level in Level::MOST_SEVERE_FIRST {
                let text = RichText::new(format!(
                    "{} {}",
                    level.label(),
                    survey.counts[level as usize]
                ))
                .color(level_color(level));
                let mut is_listed = !self.is_left_out[level as usize];
                has_changed |= ui.checkbox(&mut is_listed, text).changed();
                self.is_left_out[level as usize] = !is_listed;
            }
        });
        self.listed.take_if(|_| has_changed);
    }
}

pub fn show(ui: &mut Ui, package: &Package, player: &mut Player, actions: &mut Vec<Action>) {
    let Some(survey) = player.survey.clone() else {
        ui.label(faint(tr!("findings-pending")));
        return;
    };
    let (list, findings, chart) = (
        &mut player.panels.findings,
        &survey.report.findings,
        &package.chart,
    );
    list.filter(ui, &survey);
    let current = list.current;
    if let Some(finding) = current.and_then(|place| findings.get(place)) {
        egui::Panel::bottom("finding")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                card(level_color(finding.level)).show(ui, |ui| {
                    ui.take_available_width();
                    ui.label(finding.sentence().to_string());
                    finding.path.iter().for_each(|path| {
                        _ = ui.add(Label::new(faint(printable(path)).small()).selectable(true))
                    });
                });
            });
    }
    let has_moved = std::mem::replace(&mut list.scrolled_to, current) != current;
    let listed = list.listed(chart, &survey);
    if listed.is_empty() {
        ui.label(faint(tr!("findings-none")));
    }
    let mut scroll = ScrollArea::vertical().auto_shrink(false);
    if let Some(row) = current
        .filter(|_| has_moved && !ui.ui_contains_pointer())
        .and_then(|place| listed.binary_search(&place).ok())
    {
        scroll = scroll.vertical_scroll_offset(
            (row as f32 - 2.0).max(0.0) * (ROW_HEIGHT + ui.spacing().item_spacing.y),
        );
    }
    scroll.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
        for &place in &listed[rows] {
            actions.extend(
                row(ui, package, &findings[place], current == Some(place))
                    .then_some(Action::ShowFinding(place)),
            );
        }
    });
}

/// True if it was clicked.
fn row(ui: &mut Ui, package: &Package, finding: &Finding, is_current: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if is_current || response.hovered() {
        ui.painter().rect_filled(
            rect,
            6,
            RULE.gamma_multiply(if is_current { 1.0 } else { 0.5 }),
        );
    }
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0)),
        2,
        level_color(finding.level),
    );
    let mut inner = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 4.0))));
    inner.spacing_mut().item_spacing.y = 2.0;
    let heading = RichText::new(format!(
        "{} · {}",
        finding.level.label(),
        finding.rule.name()
    ))
    .small()
    .color(level_color(finding.level));
    for text in [
        heading,
        RichText::new(finding.sentence().to_string()),
        faint(location(package, finding).join(" · ")).small(),
    ] {
        inner.add(Label::new(text).truncate().show_tooltip_when_elided(false));
    }
    response
        .on_hover_text(finding.sentence().to_string())
        .clicked()
}
