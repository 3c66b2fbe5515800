//! The menu of what the stages and the window show.

use egui::{Align, Button, Layout, Ui, vec2};

use super::keys::key_name;
use super::menus::{drop_down, menu_label};
use super::settings::{language_choices, skin_choices};
use super::widgets::{ActionButton, style_menu, with_description};
use crate::session::{Action, Direction, Session};
use crate::tr;

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 250.0);
    zoom_row(ui, session.view.zoom, actions);
    drop_down(ui, tr!("menu-step"), |ui| steps(ui, actions));
    ui.separator();
    stage_items(ui, session, actions);
    ui.separator();
    drop_down(ui, tr!("setting-skin"), |ui| {
        skin_choices(ui, session, actions)
    });
    drop_down(ui, tr!("setting-language"), |ui| {
        language_choices(ui, session, actions)
    });
    ui.separator();
    let items = [
        ActionButton::new(tr!("key-fullscreen"), Action::ToggleFullscreen)
            .tip(tr!("fullscreen-tip")),
        ActionButton::new(tr!("key-frame-times"), Action::ToggleFrameTimes)
            .on(session.view.shows_frame_times)
            .tip(tr!("frame-times-tip")),
        ActionButton::new(tr!("menu-settings"), Action::ToggleSettings).tip(tr!("settings-tip")),
    ];
    for item in items {
        item.show_in_menu(ui, actions);
    }
}

fn stage_items(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let options = &session.view.options;
    let items = [
        ActionButton::new(tr!("key-hud"), Action::ToggleHud)
            .on(options.hud)
            .tip(tr!("hud-tip")),
        ActionButton::new(tr!("key-effects"), Action::ToggleEffects)
            .on(options.shader_effects)
            .tip(tr!("effects-tip")),
        ActionButton::new(tr!("key-legend"), Action::ToggleLegend)
            .on(options.legend)
            .tip(tr!("legend-tip")),
    ];
    for item in items {
        item.show_in_menu(ui, actions);
    }
    if options.solo.is_some() || !options.hidden_lines.is_empty() {
        ActionButton::new(tr!("menu-all-lines"), Action::ShowAllLines)
            .tip(tr!("menu-all-lines-tip"))
            .show_in_menu(ui, actions);
    }
}

/// One of the small buttons in a row of a menu. The menu stays open for the next click.
struct RowButton {
    text: String,
    /// In points.
    width: f32,
    tip: String,
    action: Action,
}

impl RowButton {
    fn new(sign: &str, tip: String, action: Action) -> Self {
        Self {
            text: sign.to_owned(),
            width: 30.0,
            tip,
            action,
        }
    }
}

fn button_row<const N: usize>(
    ui: &mut Ui,
    name: String,
    buttons: [RowButton; N],
    actions: &mut Vec<Action>,
) {
    const HEIGHT: f32 = 22.0;
    let size = vec2(ui.min_size().x, HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        menu_label(ui, name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            // A menu's own style would leave the buttons without their frames.
            ui.visuals_mut().widgets = ui.ctx().global_style().visuals.widgets.clone();
            for button in buttons.into_iter().rev() {
                let response = ui.add_sized([button.width, HEIGHT], Button::new(button.text));
                if with_description(response, button.tip, &key_name(&button.action)).clicked() {
                    actions.push(button.action);
                }
            }
        });
    });
}

fn zoom_row(ui: &mut Ui, zoom: f64, actions: &mut Vec<Action>) {
    let percent = format!("{:.0}%", zoom * 100.0);
    let buttons = [
        RowButton::new("−", tr!("zoom-out-tip"), Action::StepZoom(Direction::Back)),
        RowButton {
            width: 56.0,
            ..RowButton::new(&percent, tr!("zoom-reset-tip"), Action::ResetZoom)
        },
        RowButton::new(
            "+",
            tr!("zoom-in-tip"),
            Action::StepZoom(Direction::Forward),
        ),
    ];
    button_row(ui, tr!("menu-zoom"), buttons, actions);
}

/// Every step that a key can take through the chart.
fn steps(ui: &mut Ui, actions: &mut Vec<Action>) {
    style_menu(ui, 230.0);
    type Step = fn(Direction) -> Action;
    let rows: [(String, Step); 7] = [
        (tr!("step-frame"), Action::StepFrame),
        (tr!("step-grid"), Action::StepGrid),
        (tr!("step-second"), |direction| {
            Action::Skip(direction.sign().into())
        }),
        (tr!("step-five-seconds"), |direction| {
            Action::Skip(5.0 * f64::from(direction.sign()))
        }),
        (tr!("step-note"), Action::StepNote),
        (tr!("step-finding"), Action::StepFinding),
        (tr!("step-ends"), Action::SeekToEdge),
    ];
    for (name, action) in rows {
        let buttons = [
            RowButton::new(
                "←",
                tr!("step-back-tip", step = &name),
                action(Direction::Back),
            ),
            RowButton::new(
                "→",
                tr!("step-forward-tip", step = &name),
                action(Direction::Forward),
            ),
        ];
        button_row(ui, name, buttons, actions);
    }
}
