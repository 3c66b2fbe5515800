//! The keys in their groups, and what the mouse does.

use std::path::Path;

use egui::{Align, Context, Frame, Label, Layout, Margin, RichText, ScrollArea, Stroke, Ui, vec2};

use super::keys::{Group, HELP_ROWS, HelpRow};
use super::theme::{ACCENT, EDGE, INSET};
use super::widgets::{dialog, faint};
use crate::session::Action;
use crate::tr;

pub fn show(context: &Context, log_file: Option<&Path>, actions: &mut Vec<Action>) {
    let mut is_open = true;
    dialog(tr!("help-title"))
        .open(&mut is_open)
        .show(context, |ui| contents(ui, log_file));
    if !is_open {
        actions.push(Action::ToggleHelp);
    }
}

fn rows_of(group: Group) -> impl Iterator<Item = &'static HelpRow> {
    HELP_ROWS.iter().filter(move |row| row.group == group)
}

fn contents(ui: &mut Ui, log_file: Option<&Path>) {
    // These are in points.
    const COLUMN_WIDTH: f32 = 380.0;
    const MIN_COLUMN_WIDTH: f32 = 330.0;
    const MAX_COLUMNS: usize = 3;
    let room = ui.ctx().content_rect().size() - vec2(60.0, 150.0);
    let column_count = ((room.x / MIN_COLUMN_WIDTH) as usize).clamp(1, MAX_COLUMNS);
    ui.set_width(room.x.min(COLUMN_WIDTH * column_count as f32));
    ScrollArea::vertical()
        .max_height(room.y)
        .min_scrolled_height(room.y)
        .show(ui, |ui| {
            for groups in Group::ALL.chunks(column_count) {
                ui.columns(column_count, |columns| {
                    for (column, group) in columns.iter_mut().zip(groups) {
                        show_group(column, *group);
                    }
                });
                ui.add_space(4.0);
            }
            ui.separator();
            ui.label(faint(tr!("help-mouse")));
            if let Some(path) = log_file {
                ui.add(Label::new(faint(tr!("help-log", file = path)).small()).selectable(true));
            }
        });
}

fn show_group(ui: &mut Ui, group: Group) {
    /// In points.
    const KEYS_WIDTH: f32 = 124.0;
    const GAP: f32 = 7.0;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.horizontal(|ui| {
        ui.add_space(KEYS_WIDTH + GAP + 3.0);
        ui.label(
            RichText::new(group.title().to_string())
                .size(15.0)
                .color(ACCENT),
        );
    });
    for row in rows_of(group) {
        ui.horizontal_top(|ui| {
            // The keys end where their description begins.
            ui.allocate_ui_with_layout(
                vec2(KEYS_WIDTH, 0.0),
                Layout::right_to_left(Align::Min),
                |ui| {
                    ui.set_min_width(KEYS_WIDTH);
                    for cap in row.caps().into_iter().rev() {
                        key_cap(ui, cap);
                    }
                },
            );
            ui.add_space(GAP);
            ui.add(Label::new(row.description.to_string()).wrap());
        });
    }
}

fn key_cap(ui: &mut Ui, cap: String) {
    Frame::new()
        .fill(INSET)
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(4)
        .inner_margin(Margin::symmetric(5, 1))
        .show(ui, |ui| ui.label(RichText::new(cap).size(12.0)));
}
