//! How an export is going, and the buttons that go with that. The dialog shows them, and so does a
//! notice while the dialog is closed.

use std::path::Path;
use std::time::Duration;

use egui::{Align, Button, Label, Layout, ProgressBar, Response, RichText, Ui, vec2};

use crate::report::{Level, printable};
use crate::session::{Action, ExportAction, ExportProgress, ExportState, ExportStatus, IfTaken};
use crate::ui::keys::key_name;
use crate::ui::theme::{ACCENT, BORDER, INSET, level_color};
use crate::ui::widgets::{faint, with_description};
use crate::{Message, tr};

/// In points.
const BUTTON_SIZE: egui::Vec2 = vec2(84.0, 28.0);

pub fn show_status(ui: &mut Ui, export: &ExportState) {
    match &export.status {
        ExportStatus::Idle => {}
        ExportStatus::Running(progress) => show_progress(ui, progress),
        ExportStatus::NameTaken(path) => {
            let text = tr!("export-name-taken", name = file_name(path));
            ui.label(RichText::new(text).color(level_color(Level::Warning)));
        }
        ExportStatus::Saved { path, bytes } => {
            let text = tr!(
                "export-saved",
                name = file_name(path),
                size = file_size(*bytes)
            );
            ui.add(Label::new(text).selectable(true));
        }
        ExportStatus::Failed(cause) => remark(ui, cause, Level::Error),
    }
    if let Some(warning) = &export.warning {
        remark(ui, warning, Level::Warning);
    }
}

/// It can be selected, since it may hold a command to type. A long one shows whole on hovering.
pub fn remark(ui: &mut Ui, message: &Message, level: Level) {
    let max_rows = if level == Level::Error { 3 } else { 1 };
    let font = egui::TextStyle::Body.resolve(ui.style());
    let color = level_color(level);
    let text = message.to_string();
    let mut job = egui::text::LayoutJob::simple(text, font, color, ui.available_width());
    job.wrap.max_rows = max_rows;
    ui.add(Label::new(ui.painter().layout_job(job)).selectable(true));
}

fn show_progress(ui: &mut Ui, progress: &ExportProgress) {
    ui.horizontal(|ui| {
        let percent = (progress.share * 100.0) as usize;
        ui.label(tr!("export-running", percent = percent));
        if progress.share >= 1.0 {
            ui.label(faint(tr!("export-finishing")));
        } else if let Some(time_left) = progress.time_left {
            ui.label(faint(tr!(
                "export-left",
                time = minutes_and_seconds(time_left)
            )));
        }
    });
    // The usual colour of its track is that of the notice behind it.
    ui.visuals_mut().extreme_bg_color = BORDER;
    ui.add(
        ProgressBar::new(progress.share)
            .desired_height(6.0)
            .fill(ACCENT),
    );
}

fn minutes_and_seconds(time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

fn file_size(bytes: u64) -> String {
    if bytes < 1_000_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    }
}

/// The buttons stand at the right, and the first one is the rightmost.
pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), BUTTON_SIZE.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().interact_size = BUTTON_SIZE;
        buttons(ui);
    });
}

pub fn plain_button(ui: &mut Ui, text: String) -> Response {
    ui.add(Button::new(text).min_size(BUTTON_SIZE))
}

/// The button for what is most likely wanted.
pub fn main_button(ui: &mut Ui, text: String) -> Response {
    let text = RichText::new(text).color(INSET);
    ui.add(Button::new(text).fill(ACCENT).min_size(BUTTON_SIZE))
}

/// Call this in a [`button_row`].
pub fn status_buttons(ui: &mut Ui, export: &ExportState, actions: &mut Vec<Action>) {
    let mut on_click = |button: Response, action| {
        if button.clicked() {
            actions.push(Action::Export(action));
        }
    };
    match &export.status {
        ExportStatus::Idle | ExportStatus::Failed(_) => {}
        ExportStatus::Running(_) => {
            let cancel = plain_button(ui, tr!("export-cancel"));
            let key = if export.escape_cancels() {
                key_name(&Action::Escape)
            } else {
                String::new()
            };
            let cancel = with_description(cancel, tr!("export-cancel-tip"), &key);
            on_click(cancel, ExportAction::Cancel);
        }
        // A double click on Export lands on the first of these, so that one replaces nothing.
        ExportStatus::NameTaken(_) => {
            let keep = main_button(ui, tr!("export-keep-both"));
            on_click(keep, ExportAction::Start(IfTaken::KeepBoth));
            let replace = plain_button(ui, tr!("export-replace"));
            on_click(replace, ExportAction::Start(IfTaken::Replace));
            let cancel = plain_button(ui, tr!("export-cancel"));
            on_click(cancel, ExportAction::Dismiss);
        }
        ExportStatus::Saved { .. } => {
            let show = main_button(ui, tr!("export-show-in-folder"));
            on_click(show, ExportAction::ShowInFolder);
        }
    }
}
