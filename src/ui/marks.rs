//! The words for what is marked on two stages: how many marks there are, and their causes.

use std::cmp::Reverse;

use egui::{Label, Response, RichText, Tooltip, Ui};

use super::theme::DIFFERENCE;
use super::widgets::{TOOLTIP_WIDTH, faint};
use crate::chart::Chart;
use crate::check::line_title;
use crate::compare::Mark;
use crate::draw::Marked;
use crate::tr;

pub fn mark_count(ui: &mut Ui, chart: &Chart, marks: &[Mark]) {
    const MAX_LISTED: usize = 4;
    if marks.is_empty() {
        ui.add(Label::new(faint(tr!("marks-none"))).truncate());
        return;
    }
    let text = RichText::new(tr!("marks-count", count = marks.len())).color(DIFFERENCE);
    let label = Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_ui(|ui| {
        ui.set_max_width(TOOLTIP_WIDTH);
        let mut unlisted = marks.len();
        for group in group_by_cause(marks).iter().take(MAX_LISTED) {
            let mut title = mark_name(chart, group.first);
            if group.count > 1 {
                title = tr!("mark-and-more", mark = title, count = group.count - 1);
            }
            ui.label(heading(title));
            ui.label(group.first.cause.to_string());
            unlisted -= group.count;
        }
        if unlisted > 0 {
            ui.label(faint(tr!("marks-more", count = unlisted)));
        }
    });
}

/// The marks that have one cause.
struct Group<'a> {
    first: &'a Mark,
    count: usize,
}

/// The largest group comes first.
fn group_by_cause(marks: &[Mark]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for mark in marks {
        match groups
            .iter_mut()
            .find(|group| group.first.cause == mark.cause)
        {
            Some(group) => group.count += 1,
            None => groups.push(Group {
                first: mark,
                count: 1,
            }),
        }
    }
    groups.sort_by_key(|group| Reverse(group.count));
    groups
}

/// It shows at once, since a mark may be moving.
pub fn mark_tooltip(area: &Response, chart: &Chart, marks: &[Mark], hovered: Marked) {
    let is_hovered = |mark: &&Mark| mark.line == hovered.line && mark.note == hovered.note;
    let Some(first) = marks.iter().find(is_hovered) else {
        return;
    };
    let tooltip = Tooltip::always_open(
        area.ctx.clone(),
        area.layer_id,
        area.id,
        egui::PopupAnchor::Pointer,
    );
    tooltip.gap(14.0).show(|ui| {
        ui.set_max_width(TOOLTIP_WIDTH);
        ui.label(heading(mark_name(chart, first)));
        for mark in marks.iter().filter(is_hovered) {
            ui.label(mark.cause.to_string());
        }
    });
}

fn mark_name(chart: &Chart, mark: &Mark) -> String {
    let line = line_title(chart, mark.line);
    match mark.note {
        Some(index) => tr!("mark-note", line = line, index = index),
        None => line,
    }
}

fn heading(text: String) -> RichText {
    RichText::new(text).small().color(DIFFERENCE)
}
