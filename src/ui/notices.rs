//! What shows over the stage: errors, progress and passing messages.

use std::time::Duration;

use egui::text::LayoutJob;
use egui::{
    Align2, Area, Color32, Context, CursorIcon, Id, ProgressBar, Rect, RichText, Sense, TextFormat,
    Ui, WidgetText, vec2,
};

use super::keys::key_name;
use super::theme::{ACCENT, BORDER, TEXT, level_color};
use super::widgets::{card, faint};
use crate::report::Level;
use crate::session::{Action, Session};
use crate::tr;

pub fn show(context: &Context, stage: Rect, session: &Session, actions: &mut Vec<Action>) {
    let width = (stage.width() - 60.0).clamp(120.0, 640.0);
    error(context, stage, width, session);
    progress(context, stage, session);
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        over_stage(context, "drop", stage, Align2::CENTER_CENTER, |ui| {
            message_card(ui, width, ACCENT, RichText::new(tr!("drop-here")).heading());
        });
    }
    toasts(context, stage, width, session, actions);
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

fn area_over_stage(id: &str, stage: Rect, align: Align2) -> Area {
    Area::new(Id::unique(id))
        .pivot(align)
        .fixed_pos(align.pos_in_rect(&stage.shrink(14.0)))
        .fade_in(false)
}

fn error(context: &Context, stage: Rect, width: f32, session: &Session) {
    let has_chart = session.document.loaded.is_some();
    let (title, text, advice) = if let Some(bug) = &session.bug {
        (
            tr!("bug-title"),
            bug,
            tr!("bug-advice", key = key_name(&Action::Escape)),
        )
    } else if let Some(error) = &session.document.error {
        let advice = if has_chart {
            tr!("error-keeps-last", key = key_name(&Action::Escape))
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
    over_stage(context, "error", stage, align, |ui| {
        card(color).show(ui, |ui| {
            ui.set_width(width);
            ui.label(RichText::new(title).heading().color(color));
            ui.label(text.to_string());
            ui.label(faint(advice));
        });
    });
}

fn progress(context: &Context, stage: Rect, session: &Session) {
    let (text, share) = if let Some(step) = &session.document.loading {
        (step.description().to_string(), step.progress())
    } else if let Some(share) = session.export_progress {
        (tr!("exporting", key = key_name(&Action::Escape)), share)
    } else {
        return;
    };
    let has_chart = session.document.loaded.is_some();
    let align = if has_chart {
        Align2::RIGHT_BOTTOM
    } else {
        Align2::CENTER_CENTER
    };
    over_stage(context, "progress", stage, align, |ui| {
        card(BORDER).show(ui, |ui| {
            ui.label(text);
            ui.add(
                ProgressBar::new(share)
                    .desired_width(240.0)
                    .desired_height(4.0)
                    .fill(ACCENT),
            );
        });
    });
}

fn toasts(
    context: &Context,
    stage: Rect,
    width: f32,
    session: &Session,
    actions: &mut Vec<Action>,
) {
    /// egui wakes a frame early, when the toast would not have expired yet.
    const SLACK: Duration = Duration::from_millis(30);
    let toasts = session.toasts.all();
    let Some(soonest) = toasts.iter().map(|toast| toast.expires).min() else {
        return;
    };
    context.request_repaint_after(soonest.saturating_duration_since(session.now()) + SLACK);
    let has_link = toasts.iter().any(|toast| toast.link.is_some());
    let area = area_over_stage("toasts", stage, Align2::CENTER_BOTTOM).interactable(has_link);
    area.show(context, |ui| {
        for toast in toasts {
            if let Some(action) = &toast.link {
                link_card(ui, width, &toast.text, action, actions);
                continue;
            }
            let outline = if toast.is_warning {
                level_color(Level::Warning)
            } else {
                BORDER
            };
            let text = match &toast.advised {
                Some(action) => tr!(
                    "advice-with-key",
                    advice = &toast.text,
                    key = key_name(action)
                ),
                None => toast.text.clone(),
            };
            message_card(ui, width, outline, text);
        }
    });
}

/// A click anywhere on it does what its key does.
fn link_card(ui: &mut Ui, max_width: f32, text: &str, action: &Action, actions: &mut Vec<Action>) {
    const LINK_GAP: f32 = 14.0;
    let font = egui::TextStyle::Body.resolve(ui.style());
    let link = tr!("toast-link", key = key_name(action));
    let mut job = LayoutJob::default();
    job.append(text, 0.0, TextFormat::simple(font.clone(), TEXT));
    job.append(
        &link.replace(' ', "\u{a0}"),
        LINK_GAP,
        TextFormat::simple(font, ACCENT),
    );
    let rect = message_card(ui, max_width, ACCENT, job);
    let response = ui.interact(rect, Id::unique("toast link"), Sense::CLICK);
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        actions.push(action.clone());
    }
}

/// It is centred, and as wide as its text needs up to `max_width`.
fn message_card(
    ui: &mut Ui,
    max_width: f32,
    outline: Color32,
    text: impl Into<WidgetText>,
) -> Rect {
    let wrap = Some(egui::TextWrapMode::Wrap);
    let galley = text
        .into()
        .into_galley(ui, wrap, max_width, egui::TextStyle::Body);
    let margin = card(outline).total_margin().sum();
    let size = galley.size() + margin;
    let (_, row) = ui.allocate_space(vec2(max_width + margin.x, size.y));
    let mut inner =
        ui.new_child(egui::UiBuilder::new().max_rect(Rect::from_center_size(row.center(), size)));
    card(outline)
        .show(&mut inner, |ui| ui.label(galley))
        .response
        .rect
}
