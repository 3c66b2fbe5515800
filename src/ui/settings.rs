//! The volumes, the latency, the skin and the language.

use egui::{Context, Grid, Slider, Ui, vec2};

use super::menus::{drop_down, menu_item};
use super::widgets::{ActionButton, dialog, faint, style_menu};
use crate::report::{Language, shortened};
use crate::session::{Action, LATENCIES_MS, Session};
use crate::{msg, tr};

pub fn show(context: &Context, session: &Session, actions: &mut Vec<Action>) {
    let mut is_open = true;
    dialog(tr!("button-settings"))
        .open(&mut is_open)
        .show(context, |ui| {
            Grid::new("settings")
                .spacing(vec2(16.0, 12.0))
                .show(ui, |ui| {
                    sound_rows(ui, session, actions);
                    skin_row(ui, session, actions);
                    language_row(ui, session, actions);
                });
        });
    if !is_open {
        actions.push(Action::ToggleSettings);
    }
}

fn sound_rows(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let mut settings = session.settings;
    volume_row(ui, tr!("setting-music"), &mut settings.volumes.music);
    volume_row(ui, tr!("setting-hits"), &mut settings.volumes.hits);
    ui.label(tr!("setting-latency"));
    ui.add(Slider::new(&mut settings.latency_ms, LATENCIES_MS).suffix(" ms"));
    ui.end_row();
    ui.label("");
    ui.label(faint(tr!("setting-latency-hint")).small());
    ui.end_row();
    if settings != session.settings {
        actions.push(Action::ChangeSettings(settings));
    }
}

pub fn volume_row(ui: &mut Ui, name: String, volume: &mut f32) {
    let percent = format!("{:.0}%", *volume * 100.0);
    ui.label(name);
    ui.add(
        Slider::new(volume, 0.0..=1.0)
            .show_value(false)
            .trailing_fill(true)
            .text(percent),
    );
    ui.end_row();
}

fn skin_row(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.label(tr!("setting-skin"));
    let name = skin_name(session).unwrap_or_else(|| tr!("skin-built-in"));
    drop_down(ui, name, |ui| skin_choices(ui, session, actions));
    ui.end_row();
}

fn language_row(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.label(tr!("setting-language"));
    drop_down(ui, language_name(session.language), |ui| {
        language_choices(ui, session, actions)
    });
    ui.end_row();
}

/// `None` for the built-in skin.
pub fn skin_name(session: &Session) -> Option<String> {
    const MAX_NAME_CHARS: usize = 40;
    let skin = session.document.loaded.as_ref()?.skin.as_ref()?;
    let file_name = skin.path.file_name().unwrap_or_default().to_string_lossy();
    Some(shortened(
        skin.options.name.as_deref().unwrap_or(&file_name),
        MAX_NAME_CHARS,
    ))
}

pub fn skin_choices(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 180.0);
    let name = skin_name(session);
    ActionButton::new(tr!("skin-built-in"), Action::UseBuiltInSkin)
        .on(name.is_none())
        .tip(tr!("skin-built-in-tip"))
        .show_in_menu(ui, actions);
    if let Some(name) = name {
        menu_item(ui, true, name, String::new());
    }
    ActionButton::new(tr!("skin-choose"), Action::AskForSkin)
        .tip(tr!("skin-choose-tip"))
        .show_in_menu(ui, actions);
}

/// Each is named in itself, so that whoever speaks it can find it.
fn language_name(language: Option<Language>) -> String {
    match language {
        Some(language) => msg!("language-name").words(language),
        None => tr!("language-of-system"),
    }
}

pub fn language_choices(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 160.0);
    for language in [None, Some(Language::English), Some(Language::Chinese)] {
        ActionButton::new(language_name(language), Action::SetLanguage(language))
            .on(session.language == language)
            .show_in_menu(ui, actions);
    }
}
