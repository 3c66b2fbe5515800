//! The bar above the stage.

use std::path::Path;

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::keys::key_name;
use super::theme::{ACCENT, level_color};
use super::widgets::{ActionButton, faint};
use crate::draw::aspect_name;
use crate::package::Source;
use crate::report::{Level, printable};
use crate::session::{Action, Session, SidePanel};
use crate::tr;

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    /// Below this width in points, only the main buttons have room.
    const NARROW: f32 = 720.0;
    ui.horizontal_centered(|ui| {
        let is_wide = ui.available_width() > NARROW;
        ui.menu_button(tr!("menu-open"), |ui| open_menu(ui, session, actions));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ActionButton::new(tr!("button-help"), Action::ToggleHelp)
                .on(session.view.shows_help)
                .show(ui, actions);
            if is_wide {
                ActionButton::new(tr!("button-settings"), Action::ToggleSettings)
                    .on(session.view.shows_settings)
                    .show(ui, actions);
                ui.separator();
            }
            main_buttons(ui, session, actions);
            if is_wide {
                ui.separator();
                stage_buttons(ui, session, actions);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                title(ui, session)
            });
        });
    });
}

/// They are laid out from right to left.
fn main_buttons(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let view = &session.view;
    ActionButton::new(
        findings_label(session),
        Action::TogglePanel(SidePanel::Findings),
    )
    .on(view.side_panel == Some(SidePanel::Findings))
    .show(ui, actions);
    ActionButton::new(
        tr!("button-inspector"),
        Action::TogglePanel(SidePanel::Inspector),
    )
    .on(view.side_panel == Some(SidePanel::Inspector))
    .show(ui, actions);
    ActionButton::new(tr!("button-xray"), Action::ToggleXray)
        .on(view.options.xray)
        .show(ui, actions);
}

/// They are laid out from right to left.
fn stage_buttons(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let options = &session.view.options;
    ActionButton::new(aspect_name(session.aspect()), Action::CycleAspect).show(ui, actions);
    if session
        .document
        .package()
        .is_some_and(|package| !package.extra.effects.is_empty())
    {
        ActionButton::new(tr!("button-effects"), Action::ToggleEffects)
            .on(options.shader_effects)
            .show(ui, actions);
    }
    ActionButton::new("HUD", Action::ToggleHud)
        .on(options.hud)
        .show(ui, actions);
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
    ui.set_min_width(220.0);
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
