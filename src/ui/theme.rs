//! Colours and fonts.

use std::sync::Arc;

use egui::epaint::text::{FontData, FontInsert, FontPriority, InsertFontFamily};
use egui::style::WidgetVisuals;
use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, Style, TextStyle, vec2};
use egui_system_font_provider::SystemFontProvider;

use crate::compare::Age;
use crate::draw::{self, BUNDLED_FONT};
use crate::report::Level;

pub const PANEL: Color32 = Color32::from_rgb(22, 24, 32);
/// The background of what is sunk into a panel, such as a plot.
pub const INSET: Color32 = Color32::from_rgb(12, 13, 19);
pub const BORDER: Color32 = Color32::from_rgb(46, 50, 64);
/// The outline of what can be pressed.
pub const EDGE: Color32 = Color32::from_rgb(74, 79, 95);
pub const TEXT: Color32 = Color32::from_rgb(224, 228, 238);
pub const FAINT: Color32 = Color32::from_rgb(142, 150, 170);
pub const ACCENT: Color32 = Color32::from_rgb(86, 176, 255);
pub const NEGATIVE_ALPHA: Color32 = opaque(draw::NEGATIVE_ALPHA_COLOR);
pub const NEGATIVE_SPEED: Color32 = opaque(draw::NEGATIVE_SPEED_COLOR);

/// What differs between two stages.
pub const DIFFERENCE: Color32 = opaque(draw::MARK_COLOR);

const fn opaque([red, green, blue, _]: draw::Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// What names a version, or belongs to it alone.
pub fn version_color(age: Age) -> Color32 {
    match age {
        Age::Old => Color32::from_rgb(255, 168, 128),
        Age::New => ACCENT,
    }
}

pub fn level_color(level: Level) -> Color32 {
    match level {
        Level::Note => ACCENT,
        Level::Warning => Color32::from_rgb(255, 208, 84),
        Level::Error => Color32::from_rgb(255, 104, 104),
    }
}

pub fn new_context() -> egui::Context {
    let context = egui::Context::default();
    let first_choice = InsertFontFamily {
        family: FontFamily::Proportional,
        priority: FontPriority::Highest,
    };
    let font = FontData::from_static(BUNDLED_FONT);
    context.add_font(FontInsert::new("Inter", font, vec![first_choice]));
    context.add_font_provider(Arc::new(
        SystemFontProvider::new().with_locale(Some("zh-CN")),
    ));
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        set_sizes(style);
        set_colors(style);
    });
    context
}

fn set_sizes(style: &mut Style) {
    let text_sizes = [
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Small, 11.5),
        (TextStyle::Heading, 17.0),
    ];
    for (text_style, size) in text_sizes {
        style
            .text_styles
            .insert(text_style, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.window_margin = Margin::same(16);
    style.spacing.slider_width = 190.0;
}

fn set_colors(style: &mut Style) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = INSET;
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.selection.bg_fill = Color32::from_rgb(30, 92, 156);
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.hyperlink_color = ACCENT;
    visuals.weak_text_color = Some(FAINT);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = BORDER;
    set_shade(&mut widgets.inactive, 44);
    set_shade(&mut widgets.hovered, 62);
    set_shade(&mut widgets.active, 74);
    set_shade(&mut widgets.open, 62);
}

/// A fill with a lighter edge, which tells what can be pressed from a label.
fn set_shade(widget: &mut WidgetVisuals, shade: u8) {
    const EDGE_LIFT: u8 = 30;
    let color = |shade: u8| Color32::from_rgb(shade, shade + 5, shade + 21);
    widget.bg_fill = color(shade);
    widget.weak_bg_fill = color(shade);
    widget.bg_stroke = Stroke::new(1.0, color(shade + EDGE_LIFT));
    widget.fg_stroke.color = TEXT;
    widget.corner_radius = CornerRadius::same(5);
}
