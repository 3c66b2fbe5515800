//! What shows over the stage: errors, progress, passing messages and frame times.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, Id, ProgressBar, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::theme::{ACCENT, FAINT, RULE, card, faint, level_color, number};
use crate::app::player::Player;
use crate::report::Level;
use crate::tr;

fn over_stage(
    context: &Context,
    id: &str,
    stage: Rect,
    align: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::unique(id))
        .pivot(align)
        .fixed_pos(align.pos_in_rect(&stage.shrink(14.0)))
        .interactable(false)
        .fade_in(false);
    area.show(context, contents);
}

/// As wide as its text needs, up to what the stage allows.
fn message_card(
    ui: &mut Ui,
    width: f32,
    outline: egui::Color32,
    text: impl Into<egui::WidgetText>,
) {
    let galley = text.into().into_galley(
        ui,
        Some(egui::TextWrapMode::Wrap),
        width,
        egui::TextStyle::Body,
    );
    let size = galley.size() + card(outline).total_margin().sum();
    let row = ui.allocate_space(vec2(width + 26.0, size.y)).1;
    let mut inner =
        ui.new_child(egui::UiBuilder::new().max_rect(Rect::from_center_size(row.center(), size)));
    card(outline).show(&mut inner, |ui| ui.label(galley));
}

fn progress_card(ui: &mut Ui, text: String, share: f32) {
    card(RULE).show(ui, |ui| {
        ui.label(text);
        ui.add(
            ProgressBar::new(share)
                .desired_width(240.0)
                .desired_height(4.0)
                .fill(ACCENT),
        );
    });
}

pub fn show(context: &Context, stage: Rect, player: &mut Player) {
    let width = (stage.width() - 60.0).clamp(120.0, 640.0);
    if let Some(error) = &player.error {
        let (align, advice) = if player.show.is_some() {
            (Align2::CENTER_TOP, tr!("error-keeps-last"))
        } else {
            (Align2::CENTER_CENTER, tr!("error-advice"))
        };
        over_stage(context, "error", stage, align, |ui| {
            card(level_color(Level::Error)).show(ui, |ui| {
                ui.set_width(width);
                ui.label(
                    RichText::new(tr!("error-title"))
                        .heading()
                        .color(level_color(Level::Error)),
                );
                ui.label(error.to_string());
                ui.label(faint(advice));
            });
        });
    }
    if let Some((stage_name, share)) = &player.progress {
        let align = if player.show.is_some() {
            Align2::RIGHT_BOTTOM
        } else {
            Align2::CENTER_CENTER
        };
        over_stage(context, "progress", stage, align, |ui| {
            progress_card(ui, stage_name.to_string(), *share)
        });
    } else if let Some(export) = &player.export {
        over_stage(context, "export", stage, Align2::RIGHT_BOTTOM, |ui| {
            progress_card(ui, tr!("exporting"), export.progress())
        });
        context.request_repaint_after(Duration::from_millis(200));
    }
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        over_stage(context, "drop", stage, Align2::CENTER_CENTER, |ui| {
            message_card(ui, width, ACCENT, RichText::new(tr!("drop-here")).heading())
        });
    }
    let toasts = player.toasts.current();
    if let Some(soonest) = toasts.iter().map(|toast| toast.expires).min() {
        context.request_repaint_after(
            soonest.saturating_duration_since(Instant::now()) + Duration::from_millis(30),
        );
        over_stage(context, "toasts", stage, Align2::CENTER_BOTTOM, |ui| {
            for toast in toasts {
                message_card(
                    ui,
                    width,
                    if toast.is_warning {
                        level_color(Level::Warning)
                    } else {
                        RULE
                    },
                    &toast.text,
                );
            }
        });
    }
    if player.panels.frame_times {
        over_stage(
            context,
            "frame times",
            stage.with_min_y(stage.top() + 60.0),
            Align2::RIGHT_TOP,
            |ui| {
                card(RULE).show(ui, |ui| frame_times(ui, player));
            },
        );
    }
}

/// A bar for each recent frame: the time since the one before, and in it the CPU's share.
fn frame_times(ui: &mut Ui, player: &Player) {
    const FULL_HEIGHT_MS: f32 = 50.0;
    let Some(latest) = player.frame_times.back() else {
        return;
    };
    let frames = || player.frame_times.iter();
    let mut intervals: Vec<f32> = frames().map(|frame| frame.interval_ms).collect();
    intervals.sort_by(f32::total_cmp);
    let cpu = frames().map(|frame| frame.cpu_ms).sum::<f32>() / intervals.len() as f32;
    let rate = (1e3 / intervals[intervals.len() / 2]).round();
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(tr!("frame-times-rate", rate = rate, cpu = number(cpu)));
    ui.label(faint(tr!(
        "frame-times-load",
        quads = latest.drawn.quads,
        calls = latest.drawn.draw_calls
    )));
    let (rect, _) = ui.allocate_exact_size(vec2(180.0, 50.0), Sense::hover());
    let y_of = |ms: f32| rect.bottom() - rect.height() * (ms / FULL_HEIGHT_MS).min(1.0);
    for (frame, column) in frames().zip(0_u16..) {
        for (ms, color) in [(frame.interval_ms, RULE), (frame.cpu_ms, ACCENT)] {
            ui.painter().vline(
                rect.left() + f32::from(column),
                y_of(ms)..=rect.bottom(),
                Stroke::new(1.0, color),
            );
        }
    }
    ui.painter()
        .hline(rect.x_range(), y_of(1e3 / 60.0), Stroke::new(1.0, FAINT));
}
