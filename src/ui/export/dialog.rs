//! Lays the export dialog out: the presets, the rows of choices, and the summary at its foot.

use egui::style::ScrollStyle;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Button, Context, FontId, Grid, Id, Layout, Response, ScrollArea, TextFormat, Ui,
    Vec2, vec2,
};

use super::rows;
use super::status::{button_row, main_button, plain_button, remark, show_status, status_buttons};
use crate::output::{VideoFormat, VideoSettings};
use crate::report::{Level, short_number};
use crate::session::{
    Action, ExportAction, ExportChoices, ExportForm, ExportPlan, ExportStatus, IfTaken, Preset,
    Session,
};
use crate::ui::theme::{FAINT, TEXT};
use crate::ui::widgets::{faint, movable_dialog, section};
use crate::{Result, msg, tr};

// These are in points.
const COLUMN_WIDTH: f32 = 364.0;
const COLUMN_GAP: f32 = 28.0;
const TWO_COLUMNS_WIDTH: f32 = 2.0 * COLUMN_WIDTH + COLUMN_GAP;
const LABEL_WIDTH: f32 = 72.0;
const ROW_HEIGHT: f32 = 26.0;
/// The dialog keeps its height while the text at its foot changes, so that its buttons stand still.
const FOOT_HEIGHT: f32 = 54.0;

/// The room for the choices, in points.
fn room(context: &Context) -> Vec2 {
    /// What the dialog's frame and foot take.
    const TAKEN: Vec2 = vec2(48.0, 216.0);
    context.content_rect().size() - TAKEN
}

pub fn show_dialog(context: &Context, session: &Session, actions: &mut Vec<Action>) {
    let has_two_columns = room(context).x >= TWO_COLUMNS_WIDTH;
    let mut is_open = true;
    // egui never makes a window narrower, so each layout is a window of its own.
    movable_dialog(tr!("export-title"))
        .id(Id::unique(("export dialog", has_two_columns)))
        .pivot(Align2::CENTER_CENTER)
        .default_pos(context.content_rect().center())
        .open(&mut is_open)
        .show(context, |ui| {
            contents(ui, session, has_two_columns, actions)
        });
    if !is_open {
        actions.push(Action::Export(ExportAction::CloseDialog));
    }
}

fn contents(ui: &mut Ui, session: &Session, has_two_columns: bool, actions: &mut Vec<Action>) {
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ui.spacing_mut().scroll.foreground_color = true;
    if has_two_columns {
        ui.set_width(TWO_COLUMNS_WIDTH);
    } else {
        ui.set_width(COLUMN_WIDTH + ui.spacing().scroll.allocated_width());
    }
    // Blinking would keep the window from sleeping.
    ui.visuals_mut().text_cursor.blink = false;

    let height = room(ui.ctx()).y;
    let mut form = session.export.form.clone();
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            if session.export.is_running() {
                ui.disable();
            }
            choices(ui, session, &mut form, has_two_columns, actions);
        });
    if form != session.export.form {
        actions.push(Action::Export(ExportAction::Edit(form)));
    }
    ui.add_space(4.0);
    ui.separator();
    foot(ui, session, actions);
}

fn choices(
    ui: &mut Ui,
    session: &Session,
    form: &mut ExportForm,
    has_two_columns: bool,
    actions: &mut Vec<Action>,
) {
    presets(ui, &mut form.choices);
    let layout = if has_two_columns {
        Layout::left_to_right(Align::Min)
    } else {
        Layout::top_down(Align::Min)
    };
    ui.with_layout(layout, |ui| {
        column(ui, |ui| {
            group(ui, tr!("export-content"), |ui| {
                rows::range(ui, session, &mut form.range);
                rows::look(ui, session, actions);
            });
            group(ui, tr!("export-sound"), |ui| {
                rows::volumes(ui, &mut form.choices)
            });
        });
        if has_two_columns {
            ui.add_space(COLUMN_GAP - ui.spacing().item_spacing.x);
        }
        column(ui, |ui| {
            group(ui, tr!("export-video"), |ui| {
                rows::video(ui, session, &mut form.choices)
            });
            group(ui, tr!("export-destination"), |ui| {
                rows::destination(ui, session, form, actions);
            });
        });
    });
}

fn column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(COLUMN_WIDTH);
        contents(ui);
    });
}

/// A heading, and rows of a name and a control.
fn group(ui: &mut Ui, title: String, rows: impl FnOnce(&mut Ui)) {
    section(ui, title.clone());
    Grid::new(title)
        .spacing(vec2(COLUMN_WIDTH - LABEL_WIDTH - rows::CONTROL_WIDTH, 6.0))
        .min_col_width(LABEL_WIDTH)
        .min_row_height(ROW_HEIGHT)
        .show(ui, rows);
}

fn presets(ui: &mut Ui, choices: &mut ExportChoices) {
    const HEIGHT: f32 = 50.0;
    ui.columns_const(|columns: &mut [Ui; Preset::ALL.len()]| {
        for (ui, preset) in columns.iter_mut().zip(Preset::ALL) {
            let (title, use_for) = match preset {
                Preset::FullHd => ("1080p60".to_owned(), tr!("preset-full-hd-use")),
                Preset::UltraHd => ("4K".to_owned(), tr!("preset-ultra-hd-use")),
                Preset::ChatGif => (tr!("preset-gif"), tr!("preset-gif-use")),
            };
            let is_on = choices.follows(preset);
            let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
            let mut text = LayoutJob::single_section(title + "\n", format(15.0, TEXT));
            text.append(
                &use_for,
                0.0,
                format(11.5, if is_on { TEXT } else { FAINT }),
            );
            let button = Button::new(text).selected(is_on).corner_radius(8);
            if ui.add(button.min_size(vec2(0.0, HEIGHT))).clicked() {
                choices.apply(preset);
            }
        }
    });
}

fn foot(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let export = &session.export;
    let plan = session.export_plan();
    ui.vertical(|ui| {
        ui.set_min_height(FOOT_HEIGHT);
        if export.status == ExportStatus::Idle {
            summary(ui, &plan, export.form.choices.video);
        }
        show_status(ui, export);
    });
    button_row(ui, |ui| {
        let mut on_click = |button: Response, action| {
            if button.clicked() {
                actions.push(Action::Export(action));
            }
        };
        match export.status {
            ExportStatus::Idle | ExportStatus::Failed(_) => {
                let start =
                    ui.add_enabled_ui(plan.is_ok(), |ui| main_button(ui, tr!("export-start")));
                on_click(start.inner, ExportAction::Start(IfTaken::Ask));
                on_click(
                    plain_button(ui, tr!("notice-close")),
                    ExportAction::CloseDialog,
                );
                if export.ffmpeg_trouble.is_some() {
                    on_click(
                        plain_button(ui, tr!("export-look-again")),
                        ExportAction::FindFfmpeg,
                    );
                }
            }
            // A double click on Export must not cancel, so this stands in its place.
            ExportStatus::Running(_) => {
                let hide =
                    plain_button(ui, tr!("export-hide")).on_hover_text(tr!("export-hide-tip"));
                on_click(hide, ExportAction::CloseDialog);
            }
            ExportStatus::Saved { .. } => {
                on_click(
                    plain_button(ui, tr!("notice-close")),
                    ExportAction::CloseDialog,
                );
                on_click(
                    plain_button(ui, tr!("export-another")),
                    ExportAction::Dismiss,
                );
            }
            ExportStatus::NameTaken(_) => {}
        }
        status_buttons(ui, export, actions);
    });
}

/// What the choices make, and what is amiss with them.
fn summary(ui: &mut Ui, plan: &Result<ExportPlan>, chosen: VideoSettings) {
    /// In pixels of all its frames, which is half a minute of the preset.
    const MAX_CHAT_GIF: f64 = 1e8;
    let plan = match plan {
        Ok(plan) => plan,
        Err(trouble) => return remark(ui, trouble, Level::Error),
    };
    let video = plan.video;
    let frames = video.frame_count(plan.span.seconds());
    ui.label(tr!(
        "export-summary",
        seconds = short_number((plan.span.seconds() * 100.0).round() / 100.0),
        frames = frames as usize,
        size = format!("{}×{}", video.size.x, video.size.y),
        format = rows::format_contents(video.format)
    ));
    // The encoder's menu is off for a format that has no use for it, which says enough.
    let chosen = VideoSettings {
        encoder: video.encoder,
        ..chosen
    };
    let pixels = video.size.as_dvec2().element_product() * frames as f64;
    if video.format == VideoFormat::Gif && pixels > MAX_CHAT_GIF {
        remark(ui, &msg!("export-gif-large"), Level::Warning);
    } else if let Some(misfit) = chosen.misfits().first() {
        ui.label(faint(misfit.to_string()));
    }
}
