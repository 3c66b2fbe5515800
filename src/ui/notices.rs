//! What stands over the stage for as long as it lasts: errors and progress.

use egui::{Align2, Area, Context, Id, Label, ProgressBar, Rect, RichText, Ui};

use super::export::{button_row, show_status, status_buttons};
use super::keys::key_name;
use super::theme::{ACCENT, BORDER, level_color};
use super::widgets::{card, faint, with_key_tooltip};
use crate::report::Level;
use crate::session::{Action, ExportAction, ExportState, ExportStatus, LoadStep, Session};
use crate::tr;

pub fn show(context: &Context, stage: Rect, session: &Session, actions: &mut Vec<Action>) {
    let width = (stage.width() - 60.0).clamp(120.0, 640.0);
    error(context, stage, width, session, actions);
    match &session.document.loading {
        Some(step) => loading(context, stage, session, step),
        None => export(context, stage, &session.export, actions),
    }
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        over_stage(context, "drop", stage, Align2::CENTER_CENTER, |ui| {
            card(ACCENT).show(ui, |ui| {
                ui.add(Label::new(RichText::new(tr!("drop-here")).heading()).extend())
            });
        });
    }
}

/// Clicks go through it to the stage.
pub fn over_stage(
    context: &Context,
    id: &str,
    stage: Rect,
    align: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    area_over_stage(id, stage, align)
        .interactable(false)
        .show(context, contents);
}

pub fn area_over_stage(id: &str, stage: Rect, align: Align2) -> Area {
    Area::new(Id::unique(id))
        .pivot(align)
        .fixed_pos(align.pos_in_rect(&stage.shrink(14.0)))
        .fade_in(false)
}

fn error(context: &Context, stage: Rect, width: f32, session: &Session, actions: &mut Vec<Action>) {
    let has_chart = session.document.loaded.is_some();
    let (title, text, advice) = if let Some(bug) = &session.bug {
        (tr!("bug-title"), bug, tr!("bug-advice"))
    } else if let Some(error) = &session.document.error {
        let advice = if has_chart {
            tr!("error-keeps-last")
        } else {
            tr!("error-advice", key = key_name(&Action::AskForFile))
        };
        (tr!("error-title"), error, advice)
    } else {
        return;
    };
    let align = if has_chart {
        Align2::CENTER_TOP
    } else {
        Align2::CENTER_CENTER
    };
    let color = level_color(Level::Error);
    area_over_stage("error", stage, align).show(context, |ui| {
        card(color).show(ui, |ui| {
            ui.set_width(width);
            ui.label(RichText::new(title).heading().color(color));
            ui.label(text.to_string());
            ui.label(faint(advice));
            // With no chart behind it, the error is all that there is to show.
            if has_chart || session.bug.is_some() {
                let close = ui.button(tr!("notice-close"));
                if with_key_tooltip(close, &Action::Escape).clicked() {
                    actions.push(Action::CloseError);
                }
            }
        });
    });
}

fn loading(context: &Context, stage: Rect, session: &Session, step: &LoadStep) {
    let align = if session.document.loaded.is_some() {
        Align2::RIGHT_TOP
    } else {
        Align2::CENTER_CENTER
    };
    over_stage(context, "progress", stage, align, |ui| {
        card(BORDER).show(ui, |ui| {
            ui.label(step.description().to_string());
            ui.add(
                ProgressBar::new(step.progress())
                    .desired_width(240.0)
                    .desired_height(4.0)
                    .fill(ACCENT),
            );
        });
    });
}

/// How an export is going, or how it went, while its dialog is closed.
fn export(context: &Context, stage: Rect, export: &ExportState, actions: &mut Vec<Action>) {
    /// In points.
    const WIDTH: f32 = 340.0;
    if export.is_dialog_open || export.status == ExportStatus::Idle {
        return;
    }
    area_over_stage("export", stage, Align2::RIGHT_TOP).show(context, |ui| {
        card(BORDER).show(ui, |ui| {
            ui.set_width(WIDTH.min(stage.width() - 60.0).max(120.0));
            show_status(ui, export);
            button_row(ui, |ui| {
                let has_ended = matches!(
                    export.status,
                    ExportStatus::Saved { .. } | ExportStatus::Failed(_)
                );
                if has_ended && ui.button(tr!("notice-close")).clicked() {
                    actions.push(Action::Export(ExportAction::Dismiss));
                }
                status_buttons(ui, export, actions);
            });
        });
    });
}
