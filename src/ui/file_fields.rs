//! A table of a line's or a note's fields: each one's name, its value and its key in the file.

use egui::{Grid, Label, Ui, vec2};

use super::widgets::{faint, file_place, section};
use crate::format::FileField;
use crate::tr;

pub fn show(ui: &mut Ui, fields: Vec<FileField>) {
    const GAP: f32 = 10.0;
    if fields.is_empty() {
        return;
    }
    section(ui, tr!("section-fields"));
    let column_width = (ui.available_width() / 3.0 - GAP).floor();
    Grid::new("fields")
        .spacing(vec2(GAP, 3.0))
        .striped(true)
        .min_col_width(column_width)
        .max_col_width(column_width)
        .show(ui, |ui| {
            for field in fields {
                ui.label(faint(field.label.to_string()));
                ui.add(Label::new(field.value).selectable(true).truncate());
                file_place(ui, field.key);
                ui.end_row();
            }
        });
}
