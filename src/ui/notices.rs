//! What stands over the stage for as long as it lasts: errors and progress.

use egui::{Align2, Area, Context, Id, Label, ProgressBar, Rect, RichText, Ui};

use super::keys::key_name;
use super::theme::{ACCENT, BORDER, level_color};
use super::widgets::{card, faint, with_description, with_key_tooltip};
use crate::report::Level;
use crate::session::{Action, Session};
use crate::tr;

pub fn show(context: &Context, stage: Rect, session: &Session, actions: &mut Vec<Action>) {
    let width = (stage.width() - 60.0).clamp(120.0, 640.0);
    error(context, stage, width, session, actions);
    progress(context, stage, session, actions);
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

fn progress(context: &Context, stage: Rect, session: &Session, actions: &mut Vec<Action>) {
    let (text, share) = if let Some(step) = &session.document.loading {
        (step.description().to_string(), step.progress())
    } else if let Some(share) = session.export_progress {
        (tr!("exporting"), share)
    } else {
        return;
    };
    let has_chart = session.document.loaded.is_some();
    let align = if has_chart {
        Align2::RIGHT_TOP
    } else {
        Align2::CENTER_CENTER
    };
    let is_export = session.document.loading.is_none();
    let area = area_over_stage("progress", stage, align).interactable(is_export);
    area.show(context, |ui| {
        card(BORDER).show(ui, |ui| {
            ui.label(text);
            ui.add(
                ProgressBar::new(share)
                    .desired_width(240.0)
                    .desired_height(4.0)
                    .fill(ACCENT),
            );
            if is_export {
                let cancel = ui.button(tr!("export-cancel"));
                let key = key_name(&Action::Escape);
                if with_description(cancel, tr!("export-cancel-tip"), &key).clicked() {
                    actions.push(Action::CancelExport);
                }
            }
        });
    });
}
