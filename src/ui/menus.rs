//! What menus are made of.

use egui::containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu};
use egui::{
    Atom, AtomExt, Button, InnerResponse, PopupCloseBehavior, Response, RichText, ScrollArea,
    Shape, Stroke, Ui, vec2,
};

use super::theme::{ACCENT, FAINT};

/// The room that a menu's arrow takes on its button, in points.
pub const ARROW_WIDTH: f32 = 8.0;

/// A button that opens a menu, or else a submenu if it stands in a menu itself. The inner value is
/// there while that is open. It stays open until a [`menu_item`] or something outside is clicked.
pub fn drop_down(
    ui: &mut Ui,
    text: impl Into<RichText>,
    contents: impl FnOnce(&mut Ui),
) -> InnerResponse<Option<()>> {
    if !is_in_menu(ui) {
        return drop_down_from(ui, Button::new((text.into(), arrow())), contents);
    }
    let (response, inner) = SubMenuButton::new((tick(false), text.into()))
        .config(config())
        .ui(ui, |ui| scroll_if_tall(ui, contents));
    InnerResponse::new(inner.map(|_| ()), response)
}

/// Like [`drop_down`], for a button with looks of its own. It should end with an [`arrow`].
pub fn drop_down_from(
    ui: &mut Ui,
    button: Button,
    contents: impl FnOnce(&mut Ui),
) -> InnerResponse<Option<()>> {
    let (response, inner) = MenuButton::from_button(button)
        .config(config())
        .ui(ui, |ui| scroll_if_tall(ui, contents));
    InnerResponse::new(inner.map(|_| ()), response)
}

fn config() -> MenuConfig {
    MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside)
}

fn scroll_if_tall(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    /// The toolbar and the menu's own margins, in points.
    const TAKEN_HEIGHT: f32 = 56.0;
    let room = ui.ctx().content_rect().height() - TAKEN_HEIGHT;
    ScrollArea::vertical()
        .max_height(room)
        .min_scrolled_height(room)
        .show(ui, contents);
}

/// A row with a tick if it is on, and a faint remark on the right. A click closes the menu.
pub fn menu_item(ui: &mut Ui, is_on: bool, text: impl Into<RichText>, remark: String) -> Response {
    /// In points. A longer text, such as a chart's title, is cut short.
    const MAX_WIDTH: f32 = 340.0;
    let text = text.into().atom_max_width(MAX_WIDTH);
    let response = ui.add(Button::new((tick(is_on), text)).shortcut_text(remark));
    if response.clicked() {
        ui.close();
    }
    response
}

/// A text that lines up with the items, such as the name of those below it.
pub fn menu_label(ui: &mut Ui, text: impl Into<RichText>) {
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x + TICK_WIDTH + ui.spacing().icon_spacing);
        ui.label(text.into());
    });
}

const TICK_WIDTH: f32 = 13.0;

/// It takes its room even while it is off, so that the items line up.
fn tick(is_on: bool) -> Atom<'static> {
    Atom::paint(vec2(TICK_WIDTH, 10.0), move |ui, place| {
        if is_on {
            let corners = [vec2(0.5, 5.5), vec2(3.5, 8.5), vec2(10.0, 1.0)];
            let points = corners.map(|corner| place.rect.min + corner).to_vec();
            ui.painter()
                .add(Shape::line(points, Stroke::new(1.8, ACCENT)));
        }
    })
}

pub fn arrow() -> Atom<'static> {
    Atom::paint(vec2(ARROW_WIDTH, 5.0), |ui, place| {
        let rect = place.rect;
        let corners = vec![rect.left_top(), rect.right_top(), rect.center_bottom()];
        ui.painter()
            .add(Shape::convex_polygon(corners, FAINT, Stroke::NONE));
    })
}
