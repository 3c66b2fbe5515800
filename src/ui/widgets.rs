//! The small widgets that several panels share.

use egui::{
    Align2, Button, Color32, Frame, Grid, Label, Margin, Order, RectAlign, RichText, Stroke,
    Tooltip, Ui, Window, vec2,
};

use super::keys::{help_row_of, key_name, related_key_names};
use super::menus::menu_item;
use super::theme::{ACCENT, FAINT, INSET};
use crate::report::short_number;
use crate::session::Action;
use crate::tr;

/// In points. Longer sentences wrap.
pub const TOOLTIP_WIDTH: f32 = 380.0;

/// A button that does what a key does. Its tooltip says what that is, and names the key.
pub struct ActionButton {
    text: RichText,
    action: Action,
    is_on: bool,
    tip: Option<String>,
}

/// A name and a value in a table of [`facts`].
pub struct Fact {
    pub name: String,
    pub value: String,
}

impl ActionButton {
    pub fn new(text: impl Into<RichText>, action: Action) -> Self {
        Self {
            text: text.into(),
            action,
            is_on: false,
            tip: None,
        }
    }

    /// Lights it up, for a setting that is on.
    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// What its tooltip says, in place of the help's few words.
    pub fn tip(self, tip: String) -> Self {
        Self {
            tip: Some(tip),
            ..self
        }
    }

    pub fn text(&self) -> &str {
        self.text.text()
    }

    pub fn show(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let response = ui.add(Button::new(self.text.clone()).selected(self.is_on));
        self.respond(response, actions);
    }

    /// In a menu, the key stands beside the text, and a click closes the menu.
    pub fn show_in_menu(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let response = menu_item(ui, self.is_on, self.text.clone(), key_name(&self.action));
        self.respond(response, actions);
    }

    fn respond(self, response: egui::Response, actions: &mut Vec<Action>) {
        let response = match self.tip {
            Some(tip) => with_description(response, tip, &key_name(&self.action)),
            None => with_key_tooltip(response, &self.action),
        };
        if response.clicked() {
            actions.push(self.action);
        }
    }
}

/// A tooltip with what the help says of that action, and its keys.
pub fn with_key_tooltip(response: egui::Response, action: &Action) -> egui::Response {
    if !response.hovered() {
        return response;
    }
    match help_row_of(action) {
        Some(row) => with_description(
            response,
            row.description.to_string(),
            &related_key_names(action),
        ),
        None => response,
    }
}

/// A tooltip that says what a control does, and names its key unless `key` is empty.
pub fn with_description(
    response: egui::Response,
    description: String,
    key: &str,
) -> egui::Response {
    let contents = |ui: &mut Ui| {
        ui.set_max_width(TOOLTIP_WIDTH);
        ui.label(&description);
        if !key.is_empty() {
            ui.label(faint(tr!("key-is", key = key)));
        }
    };
    let mut tooltip = if response.enabled() {
        Tooltip::for_enabled(&response)
    } else {
        Tooltip::for_disabled(&response)
    };
    // In a menu it stands aside, so that it hides none of the items below.
    if response.layer_id.order == Order::Foreground {
        let beside = tooltip.popup.align(RectAlign::RIGHT_START).gap(12.0);
        tooltip.popup =
            beside.align_alternatives(&[RectAlign::LEFT_START, RectAlign::BOTTOM_START]);
    }
    tooltip.show(contents);
    response
}

/// The tooltip of a menu's button, which would be in the way while the menu is open.
pub fn describe_menu(menu: egui::InnerResponse<Option<()>>, description: String) {
    if menu.inner.is_none() {
        with_description(menu.response, description, "");
    }
}

impl Fact {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }
}

/// A table with two facts to a row.
pub fn facts(ui: &mut Ui, id: &str, facts: &[Fact]) {
    Grid::new(id)
        .spacing(vec2(10.0, 3.0))
        .min_col_width(64.0)
        .show(ui, |ui| {
            for row in facts.chunks(2) {
                for fact in row {
                    ui.label(faint(&fact.name));
                    ui.label(&fact.value);
                }
                ui.end_row();
            }
        });
}

/// A window in the middle, which can be neither moved nor resized.
pub fn dialog<'a>(title: String) -> Window<'a> {
    movable_dialog(title).anchor(Align2::CENTER_CENTER, vec2(0.0, -30.0))
}

pub fn movable_dialog<'a>(title: String) -> Window<'a> {
    Window::new(title)
        .collapsible(false)
        .resizable(false)
        .fade_in(false)
        .fade_out(false)
}

/// Call this first in a menu. `min_width` is in points.
pub fn style_menu(ui: &mut Ui, min_width: f32) {
    ui.set_min_width(min_width);
    ui.spacing_mut().button_padding = vec2(7.0, 3.0);
    ui.spacing_mut().item_spacing.y = 2.0;
}

/// A rounded box with a coloured outline.
pub fn card(outline: Color32) -> Frame {
    Frame::new()
        .fill(INSET.gamma_multiply(0.94))
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
}

/// Otherwise they float over what reaches to the right edge.
pub fn make_room_for_scroll_bars(ui: &mut Ui) {
    let scroll = &mut ui.spacing_mut().scroll;
    scroll.bar_width = 7.0;
    scroll.floating_allocated_width = 9.0;
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(ACCENT));
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// A place in a file, which can be selected and copied.
pub fn file_place(ui: &mut Ui, path: impl Into<String>) {
    ui.add(Label::new(faint(path).small()).selectable(true));
}

/// At most two decimals, so that a moving value does not jitter in width. By Phira's rules a value
/// can also be infinite, or NaN.
pub fn number(value: impl Into<f64>) -> String {
    match value.into() {
        f64::INFINITY => "∞".to_owned(),
        f64::NEG_INFINITY => "-∞".to_owned(),
        value => short_number((value * 100.0).round() / 100.0),
    }
}

/// The background of a bar or a panel at the window's edge.
pub fn bar(vertical_margin: i8) -> egui::Frame {
    egui::Frame::new()
        .fill(super::theme::PANEL)
        .inner_margin(egui::Margin::symmetric(12, vertical_margin))
}
