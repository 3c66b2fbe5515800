//! The bar above the stage.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::Tab;
use super::theme::{faint, level_color};
use crate::app::actions::Action;
use crate::app::player::Player;
use crate::package::Source;
use crate::report::{Level, printable, short_number};
use crate::tr;

pub fn aspect_name(aspect: f64) -> String {
    let known = [(3, 2), (16, 9), (4, 3), (20, 9), (16, 10)]
        .into_iter()
        .find(|&(w, h)| (f64::from(w) / f64::from(h) - aspect).abs() < 1e-3);
    known.map_or_else(
        || format!("{}:1", short_number(aspect)),
        |(width, height)| format!("{width}:{height}"),
    )
}

/// A button whose tooltip names its key.
pub fn key_button(
    ui: &mut Ui,
    text: impl Into<RichText>,
    is_on: bool,
    key: &str,
    action: Action,
    actions: &mut Vec<Action>,
) {
    let button = Button::selectable(is_on, text.into());
    if ui
        .add(button)
        .on_hover_text(tr!("key-is", key = key))
        .clicked()
    {
        actions.push(action);
    }
}

pub fn show(ui: &mut Ui, player: &Player, actions: &mut Vec<Action>) {
    /// Below this width in points, only the main buttons have room.
    const NARROW: f32 = 720.0;
    ui.horizontal_centered(|ui| {
        let is_wide = ui.available_width() > NARROW;
        ui.menu_button(tr!("menu-open"), |ui| open_menu(ui, player, actions));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (panels, layers) = (&player.panels, &player.layers);
            ui.spacing_mut().item_spacing.x = 2.0;
            key_button(
                ui,
                tr!("button-help"),
                panels.help,
                "F1",
                Action::ToggleHelp,
                actions,
            );
            if is_wide {
                key_button(
                    ui,
                    tr!("button-settings"),
                    panels.settings,
                    "P",
                    Action::ToggleSettings,
                    actions,
                );
                ui.separator();
            }
            key_button(
                ui,
                findings_label(player),
                panels.side == Some(Tab::Findings),
                "C",
                Action::TogglePanel(Tab::Findings),
                actions,
            );
            key_button(
                ui,
                tr!("button-inspector"),
                panels.side == Some(Tab::Inspector),
                "Tab",
                Action::TogglePanel(Tab::Inspector),
                actions,
            );
            key_button(
                ui,
                tr!("button-xray"),
                layers.xray,
                "X",
                Action::ToggleXray,
                actions,
            );
            if is_wide {
                ui.separator();
                key_button(
                    ui,
                    aspect_name(player.aspect()),
                    false,
                    "A",
                    Action::CycleAspect,
                    actions,
                );
                if player
                    .package()
                    .is_some_and(|package| !package.extra.effects.is_empty())
                {
                    key_button(
                        ui,
                        tr!("button-effects"),
                        layers.shader_effects,
                        "E",
                        Action::ToggleEffects,
                        actions,
                    );
                }
                key_button(ui, "HUD", layers.hud, "H", Action::ToggleHud, actions);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, player));
        });
    });
}

fn findings_label(player: &Player) -> RichText {
    let counts = player
        .survey
        .as_ref()
        .map_or([0; 3], |survey| survey.counts);
    match [Level::Error, Level::Warning]
        .into_iter()
        .find(|&level| counts[level as usize] > 0)
    {
        Some(worst) => {
            let count = counts[Level::Error as usize] + counts[Level::Warning as usize];
            RichText::new(format!("{} {count}", tr!("button-findings"))).color(level_color(worst))
        }
        None => RichText::new(tr!("button-findings")),
    }
}

fn title(ui: &mut Ui, player: &Player) {
    let Some(package) = player.package() else {
        return;
    };
    ui.add_space(6.0);
    let text = match package.source.path {
        None => RichText::new(tr!("how-to-open")).color(super::theme::ACCENT),
        Some(_) => faint(printable(&format!(
            "{}   {}",
            package.title(),
            package.info.metadata.level.as_deref().unwrap_or("")
        ))),
    };
    ui.add(Label::new(text).truncate());
}

fn open_menu(ui: &mut Ui, player: &Player, actions: &mut Vec<Action>) {
    ui.set_min_width(220.0);
    let mut item = |ui: &mut Ui, button: Button, action: Action| {
        actions.extend(ui.add(button).clicked().then_some(action))
    };
    item(
        ui,
        Button::new(tr!("menu-file")).shortcut_text("O"),
        Action::AskForFile,
    );
    item(ui, Button::new(tr!("menu-folder")), Action::AskForFolder);
    item(
        ui,
        Button::new(tr!("menu-reload")).shortcut_text("R"),
        Action::Reload,
    );
    item(
        ui,
        Button::new(tr!("menu-tour")),
        Action::Open(Source::default()),
    );
    if let Some(package) = player
        .package()
        .filter(|package| package.chart_choices.len() > 1)
    {
        ui.separator();
        ui.label(faint(tr!("menu-charts")));
        for name in package.chart_choices.iter().take(24) {
            let source = Source {
                chart: Some(name.clone()),
                ..package.source.clone()
            };
            item(
                ui,
                Button::selectable(
                    *name == package.path_of(&package.chart_name),
                    &*printable(name),
                ),
                Action::Open(source),
            );
        }
    }
    if !player.preferences.recent.is_empty() {
        ui.separator();
        ui.label(faint(tr!("menu-recent")));
    }
    for path in &player.preferences.recent {
        let name_of = |path: Option<&std::path::Path>| {
            printable(
                &path
                    .and_then(|path| path.file_name())
                    .unwrap_or_default()
                    .to_string_lossy(),
            )
            .into_owned()
        };
        item(
            ui,
            Button::new(name_of(Some(path))).shortcut_text(name_of(path.parent())),
            Action::Open(path.into()),
        );
    }
}
