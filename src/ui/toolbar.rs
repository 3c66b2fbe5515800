//! The bar above the stage.

use std::path::Path;

use egui::{Align, Button, Direction, Label, Layout, RichText, Ui, vec2};

use super::compare_menu;
use super::keys::key_name;
use super::stage_controls::{aspect_choices, aspect_menu, rules_switch};
use super::theme::{ACCENT, level_color};
use super::widgets::{ActionButton, faint, style_menu};
use crate::package::Source;
use crate::report::{Level, printable};
use crate::session::{Action, Session, SidePanel, StageContent};
use crate::tr;

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    /// The width that all the buttons need, with some left for the title, in points.
    const WIDTH_FOR_ALL: f32 = 1000.0;
    /// The width that the main buttons need.
    const WIDTH_FOR_MAIN: f32 = 620.0;
    /// The width that they need with the menu of versions.
    const WIDTH_FOR_VERSIONS: f32 = 750.0;

    ui.horizontal_centered(|ui| {
        let width = ui.available_width();
        let adjustable = session.view.arrangement.adjustable();
        ui.menu_button(tr!("menu-open"), |ui| open_menu(ui, session, actions));
        let has_chart = session.document.loaded.is_some();
        if has_chart && width >= WIDTH_FOR_VERSIONS {
            compare_menu::show(ui, session, actions);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if width >= WIDTH_FOR_ALL {
                show_from_right(ui, window_buttons(session), actions);
                ui.separator();
                show_from_right(ui, main_buttons(session), actions);
                ui.separator();
                show_from_right(ui, stage_buttons(session), actions);
            } else {
                let has_main_buttons = width >= WIDTH_FOR_MAIN;
                ui.menu_button(tr!("menu-more"), |ui| {
                    style_menu(ui, 160.0);
                    if has_chart && width < WIDTH_FOR_VERSIONS {
                        compare_menu::show(ui, session, actions);
                    }
                    if !has_main_buttons {
                        main_menu_items(ui, session, actions);
                    }
                    show_as_menu_items(ui, stage_buttons(session), actions);
                    ui.separator();
                    show_as_menu_items(ui, window_buttons(session), actions);
                });
                if has_main_buttons {
                    ui.add_space(4.0);
                    show_from_right(ui, main_buttons(session), actions);
                }
            }

            if width >= WIDTH_FOR_MAIN {
                ui.add_space(4.0);
                fixed_aspect_menu(ui, session, adjustable, actions);
            }
            ui.add_space(4.0);
            rules_switch(ui, session, actions);
            ui.add_space(8.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                title(ui, session)
            });
        });
    });
}

/// It keeps one width, so that the switch beside it does not move under the mouse.
fn fixed_aspect_menu(
    ui: &mut Ui,
    session: &Session,
    content: StageContent,
    actions: &mut Vec<Action>,
) {
    let size = vec2(80.0, 24.0);
    let layout = Layout::centered_and_justified(Direction::LeftToRight);
    ui.allocate_ui_with_layout(size, layout, |ui| {
        aspect_menu(ui, session, content, actions)
    });
}

fn show_from_right(ui: &mut Ui, buttons: Vec<ActionButton>, actions: &mut Vec<Action>) {
    for button in buttons.into_iter().rev() {
        button.show(ui, actions);
    }
}

fn show_as_menu_items(ui: &mut Ui, buttons: Vec<ActionButton>, actions: &mut Vec<Action>) {
    for button in buttons {
        button.show_in_menu(ui, actions);
    }
}

/// What the narrowest toolbar has no room for.
fn main_menu_items(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    show_as_menu_items(ui, main_buttons(session), actions);
    ui.separator();
    ui.menu_button(tr!("key-aspect"), |ui| {
        aspect_choices(ui, session, session.view.arrangement.adjustable(), actions);
    });
}

fn window_buttons(session: &Session) -> Vec<ActionButton> {
    let view = &session.view;
    vec![
        ActionButton::new(tr!("button-settings"), Action::ToggleSettings).on(view.shows_settings),
        ActionButton::new(tr!("button-help"), Action::ToggleHelp).on(view.shows_help),
    ]
}

fn main_buttons(session: &Session) -> Vec<ActionButton> {
    let view = &session.view;
    let panel_button = |text: RichText, panel| {
        ActionButton::new(text, Action::TogglePanel(panel)).on(view.side_panel == Some(panel))
    };
    vec![
        ActionButton::new(tr!("button-xray"), Action::ToggleXray).on(view.options.xray),
        panel_button(tr!("button-inspector").into(), SidePanel::Inspector),
        panel_button(findings_label(session), SidePanel::Findings),
    ]
}

fn stage_buttons(session: &Session) -> Vec<ActionButton> {
    let options = &session.view.options;
    let mut buttons = vec![ActionButton::new("HUD", Action::ToggleHud).on(options.hud)];
    let package = session.document.package();
    if package.is_some_and(|package| !package.extra.effects.is_empty()) {
        let effects = ActionButton::new(tr!("button-effects"), Action::ToggleEffects);
        buttons.push(effects.on(options.shader_effects));
    }
    buttons
}

/// It counts the errors and the warnings, in the colour of the worst.
fn findings_label(session: &Session) -> RichText {
    let name = tr!("button-findings");
    let Some(index) = &session.findings.index else {
        return RichText::new(name);
    };
    let count = index.count(Level::Error) + index.count(Level::Warning);
    if count == 0 {
        return RichText::new(name);
    }
    let worst = if index.count(Level::Error) > 0 {
        Level::Error
    } else {
        Level::Warning
    };
    RichText::new(format!("{name} {count}")).color(level_color(worst))
}

fn title(ui: &mut Ui, session: &Session) {
    let Some(package) = session.document.package() else {
        return;
    };
    ui.add_space(6.0);
    let text = if session.document.is_tour() {
        RichText::new(tr!("how-to-open", key = key_name(&Action::AskForFile))).color(ACCENT)
    } else {
        let level = package.info.metadata.level.as_deref().unwrap_or("");
        faint(printable(&format!("{}   {level}", package.title())))
    };
    ui.add(Label::new(text).truncate());
}

fn open_menu(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    const MAX_CHOICES: usize = 24;
    style_menu(ui, 220.0);
    let items = [
        (tr!("menu-file"), Action::AskForFile),
        (tr!("menu-folder"), Action::AskForFolder),
        (tr!("menu-reload"), Action::Reload),
        (tr!("menu-tour"), Action::Open(Source::default())),
    ];
    for (text, action) in items {
        if ui
            .add(Button::new(text).shortcut_text(key_name(&action)))
            .clicked()
        {
            actions.push(action);
        }
    }

    if let Some(package) = session.document.package()
        && package.chart_choices.len() > 1
    {
        ui.separator();
        ui.label(faint(tr!("menu-charts")));
        let open_chart = package.path_of(&package.chart_name);
        for choice in package.chart_choices.iter().take(MAX_CHOICES) {
            if ui
                .add(Button::selectable(
                    *choice == open_chart,
                    &*printable(choice),
                ))
                .clicked()
            {
                let chart = Some(choice.clone());
                actions.push(Action::Open(Source {
                    chart,
                    ..package.source.clone()
                }));
            }
        }
    }

    if !session.recent_charts.is_empty() {
        ui.separator();
        ui.label(faint(tr!("menu-recent")));
    }
    for path in &session.recent_charts {
        let folder = path.parent().map(file_name).unwrap_or_default();
        if ui
            .add(Button::new(file_name(path)).shortcut_text(folder))
            .clicked()
        {
            actions.push(Action::Open(path.into()));
        }
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}
