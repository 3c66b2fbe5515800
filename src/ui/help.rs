//! The list of keys.

use std::path::Path;

use egui::{Context, Frame, Grid, Label, Margin, RichText, ScrollArea, Stroke, Ui, vec2};

use super::keys::{Group, HELP_ROWS, HelpRow};
use super::theme::{ACCENT, BORDER, INSET};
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

fn contents(ui: &mut Ui, log_file: Option<&Path>) {
    /// The width that two columns need, in points.
    const TWO_COLUMNS: f32 = 760.0;
    let room = ui.ctx().content_rect().size() - vec2(70.0, 170.0);
    let is_narrow = room.x < TWO_COLUMNS;
    let (left, right): (Vec<&HelpRow>, Vec<&HelpRow>) = HELP_ROWS
        .iter()
        .partition(|row| is_narrow || row.group == Group::Time);
    ui.set_max_width(room.x.min(TWO_COLUMNS));
    ScrollArea::both()
        .max_height(room.y)
        .min_scrolled_height(room.y)
        .show(ui, |ui| {
            Grid::new("keys").spacing(vec2(16.0, 7.0)).show(ui, |ui| {
                for index in 0..left.len().max(right.len()) {
                    cells(ui, left.get(index).copied());
                    cells(ui, right.get(index).copied());
                    ui.end_row();
                }
            });
            ui.separator();
            ui.label(faint(tr!("help-mouse")));
            if let Some(path) = log_file {
                ui.add(Label::new(faint(tr!("help-log", file = path)).small()).selectable(true));
            }
        });
}

/// Two cells of the grid, which are empty if the column has run out of rows.
fn cells(ui: &mut Ui, row: Option<&HelpRow>) {
    let Some(row) = row else {
        ui.label("");
        ui.label("");
        return;
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for cap in row.caps() {
            Frame::new()
                .fill(INSET)
                .stroke(Stroke::new(1.0, BORDER))
                .corner_radius(4)
                .inner_margin(Margin::symmetric(6, 1))
                .show(ui, |ui| ui.label(RichText::new(cap).color(ACCENT)));
        }
    });
    ui.label(row.description.to_string());
}
