//! The volumes, the latency and the skin.

use egui::{Context, Grid, Slider, Ui, vec2};

use super::widgets::{dialog, faint};
use crate::report::shortened;
use crate::session::{Action, LATENCIES_MS, Session};
use crate::tr;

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

fn volume_row(ui: &mut Ui, name: String, volume: &mut f32) {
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
    const MAX_NAME_CHARS: usize = 40;
    let skin = session
        .document
        .loaded
        .as_ref()
        .and_then(|loaded| loaded.skin.as_ref());
    ui.label(tr!("setting-skin"));
    ui.horizontal(|ui| {
        let Some(skin) = skin else {
            ui.label(faint(tr!("setting-skin-hint")));
            return;
        };
        ui.label(shortened(
            skin.options.name.as_deref().unwrap_or("?"),
            MAX_NAME_CHARS,
        ));
        if ui.button(tr!("setting-skin-reset")).clicked() {
            actions.push(Action::UseBuiltInSkin);
        }
    });
    ui.end_row();
}
