//! The help, the settings and "go to".

use egui::{
    Align2, Context, Frame, Grid, Id, Key, Margin, RichText, Slider, Stroke, TextEdit, Ui, Window,
    vec2,
};

use super::theme::{ACCENT, RULE, WELL, faint, level_color};
use crate::app::actions::Action;
use crate::app::keys::{BINDINGS, TRANSPORT_ROWS};
use crate::app::player::Player;
use crate::app::preferences::LATENCIES_MS;
use crate::report::{Level, shortened};
use crate::timecode::Moment;
use crate::{Message, tr};

fn dialog<'a>(title: String) -> Window<'a> {
    Window::new(title)
        .collapsible(false)
        .resizable(false)
        .fade_in(false)
        .fade_out(false)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, -30.0))
}

pub fn show(context: &Context, player: &mut Player, actions: &mut Vec<Action>) {
    dialog(tr!("help-title"))
        .open(&mut player.panels.help)
        .show(context, help);
    let mut is_open = player.panels.settings;
    dialog(tr!("button-settings"))
        .open(&mut is_open)
        .show(context, |ui| settings(ui, player, actions));
    player.panels.settings = is_open;
    // Not at every step of a slider.
    if !context.input(|input| input.pointer.any_down()) {
        player.save_preferences();
    }
    if let Some(text) = &mut player.panels.go_to {
        let is_done = dialog(tr!("go-to-title"))
            .show(context, |ui| go_to(ui, text, actions))
            .and_then(|shown| shown.inner);
        player.panels.go_to.take_if(|_| is_done == Some(true));
    }
}

fn help(ui: &mut Ui) {
    const TWO_COLUMNS: f32 = 760.0;
    let room = ui.ctx().content_rect().size() - vec2(70.0, 170.0);
    let (transport, rest) = BINDINGS.split_at(if room.x < TWO_COLUMNS {
        BINDINGS.len()
    } else {
        TRANSPORT_ROWS
    });
    ui.set_max_width(room.x.min(TWO_COLUMNS));
    egui::ScrollArea::both()
        .max_height(room.y)
        .min_scrolled_height(room.y)
        .show(ui, |ui| {
            Grid::new("keys").spacing(vec2(16.0, 7.0)).show(ui, |ui| {
                for row in 0..transport.len().max(rest.len()) {
                    for binding in [transport.get(row), rest.get(row)] {
                        key_caps(ui, binding.map_or("", |binding| binding.label));
                        ui.label(binding.map_or(String::new(), |binding| {
                            Message::new(binding.help, Vec::new()).to_string()
                        }));
                    }
                    ui.end_row();
                }
            });
            ui.separator();
            ui.label(faint(tr!("help-mouse")));
        });
}

fn key_caps(ui: &mut Ui, label: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for key in label.split_terminator("  ") {
            let cap = Frame::new()
                .fill(WELL)
                .stroke(Stroke::new(1.0, RULE))
                .corner_radius(4)
                .inner_margin(Margin::symmetric(6, 1));
            cap.show(ui, |ui| ui.label(RichText::new(key).color(ACCENT)));
        }
    });
}

fn settings(ui: &mut Ui, player: &mut Player, actions: &mut Vec<Action>) {
    Grid::new("settings")
        .spacing(vec2(16.0, 12.0))
        .show(ui, |ui| {
            let volumes = &mut player.preferences.volumes;
            for (name, volume) in [
                (tr!("setting-music"), &mut volumes.music),
                (tr!("setting-hits"), &mut volumes.hits),
            ] {
                ui.label(name);
                let percent = format!("{:.0}%", *volume * 100.0);
                ui.add(
                    Slider::new(volume, 0.0..=1.0)
                        .show_value(false)
                        .trailing_fill(true)
                        .text(percent),
                );
                ui.end_row();
            }
            ui.label(tr!("setting-latency"));
            ui.add(Slider::new(&mut player.preferences.latency_ms, LATENCIES_MS).suffix(" ms"));
            ui.end_row();
            ui.label("");
            ui.label(faint(tr!("setting-latency-hint")).small());
            ui.end_row();
            ui.label(tr!("setting-skin"));
            ui.horizontal(
                |ui| match player.show.as_ref().and_then(|show| show.skin.as_ref()) {
                    Some(skin) => {
                        ui.label(shortened(skin.options.name.as_deref().unwrap_or("?"), 40));
                        actions.extend(
                            ui.button(tr!("setting-skin-reset"))
                                .clicked()
                                .then_some(Action::UseBuiltInSkin),
                        );
                    }
                    None => _ = ui.label(faint(tr!("setting-skin-hint"))),
                },
            );
            ui.end_row();
        });
}

/// True once it should close.
fn go_to(ui: &mut Ui, text: &mut String, actions: &mut Vec<Action>) -> bool {
    let field = Id::unique("go to");
    if !ui.memory(|memory| memory.has_focus(field)) {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
    let (entered, escaped) = ui.input(|input| {
        (
            input.key_pressed(Key::Enter),
            input.key_pressed(Key::Escape),
        )
    });
    ui.add(
        TextEdit::singleline(text)
            .id(field)
            .hint_text("1:23.5    b128:1/4    c500")
            .desired_width(300.0),
    );
    let moment = text.parse::<Moment>().ok();
    let is_wrong = moment.is_none() && text.len() > 1;
    ui.label(
        if is_wrong {
            RichText::new(tr!("go-to-hint")).color(level_color(Level::Warning))
        } else {
            faint(tr!("go-to-hint"))
        }
        .small(),
    );
    actions.extend(moment.filter(|_| entered).map(Action::GoTo));
    let is_done = escaped || (entered && (moment.is_some() || text.is_empty()));
    if is_done {
        ui.memory_mut(|memory| memory.surrender_focus(field));
    }
    is_done
}
