//! Colours, fonts and the small widgets that several panels share.

use std::sync::Arc;

use egui::epaint::text::{FontData, FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Color32, CornerRadius, FontFamily, FontId, Frame, Grid, Margin, RichText, Stroke, TextStyle,
    Ui, vec2,
};

use crate::draw::{BUNDLED_FONT, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR};
use crate::report::Level;

pub const PANEL: Color32 = Color32::from_rgb(22, 24, 32);
pub const WELL: Color32 = Color32::from_rgb(12, 13, 19);
pub const RULE: Color32 = Color32::from_rgb(46, 50, 64);
pub const TEXT: Color32 = Color32::from_rgb(224, 228, 238);
pub const FAINT: Color32 = Color32::from_rgb(142, 150, 170);
pub const ACCENT: Color32 = Color32::from_rgb(86, 176, 255);
pub const NEGATIVE_ALPHA: Color32 = opaque(NEGATIVE_ALPHA_COLOR);
pub const NEGATIVE_SPEED: Color32 = opaque(NEGATIVE_SPEED_COLOR);

const fn opaque([red, green, blue, _]: crate::draw::Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn level_color(level: Level) -> Color32 {
    [
        ACCENT,
        Color32::from_rgb(255, 208, 84),
        Color32::from_rgb(255, 104, 104),
    ][level as usize]
}

pub fn new_context() -> egui::Context {
    let context = egui::Context::default();
    let first_choice = InsertFontFamily {
        family: FontFamily::Proportional,
        priority: FontPriority::Highest,
    };
    context.add_font(FontInsert::new(
        "Inter",
        FontData::from_static(BUNDLED_FONT),
        vec![first_choice],
    ));
    context.add_font_provider(Arc::new(
        egui_system_font_provider::SystemFontProvider::new().with_locale(Some("zh-CN")),
    ));
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
        ];
        style
            .text_styles
            .extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 6.0), vec2(9.0, 4.0));
        (style.spacing.window_margin, style.spacing.slider_width) = (Margin::same(16), 190.0);
        let visuals = &mut style.visuals;
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (PANEL, PANEL, WELL);
        (visuals.window_stroke, visuals.window_corner_radius) =
            (Stroke::new(1.0, RULE), CornerRadius::same(10));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (Color32::from_rgb(30, 78, 128), Color32::WHITE);
        (visuals.hyperlink_color, visuals.weak_text_color) = (ACCENT, Some(FAINT));
        let widgets = &mut visuals.widgets;
        (
            widgets.noninteractive.fg_stroke.color,
            widgets.noninteractive.bg_stroke.color,
        ) = (TEXT, RULE);
        for (state, shade) in [
            (&mut widgets.inactive, 36),
            (&mut widgets.hovered, 52),
            (&mut widgets.active, 62),
            (&mut widgets.open, 52),
        ] {
            let fill = Color32::from_rgb(shade, shade + 4, shade + 17);
            (
                state.bg_fill,
                state.weak_bg_fill,
                state.fg_stroke.color,
                state.corner_radius,
            ) = (fill, fill, TEXT, CornerRadius::same(6));
        }
    });
    context
}

/// A rounded box with a coloured outline.
pub fn card(outline: Color32) -> Frame {
    Frame::new()
        .fill(WELL.gamma_multiply(0.94))
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(ACCENT));
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// Names and values, two pairs to a row.
pub fn facts(ui: &mut Ui, id: &str, facts: impl IntoIterator<Item = (String, String)>) {
    Grid::new(id)
        .spacing(vec2(10.0, 3.0))
        .min_col_width(64.0)
        .show(ui, |ui| {
            for (place, (name, value)) in facts.into_iter().enumerate() {
                ui.label(faint(name));
                ui.label(value);
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
}

/// Two decimals at most, to keep a moving value from jittering in width.
pub fn number(value: impl Into<f64>) -> String {
    crate::report::short_number((value.into() * 100.0).round() / 100.0)
}
