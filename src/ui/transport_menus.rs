//! The transport's menus: the grid, the speed, the loop and the volume.

use egui::{Atom, Button, Grid, Response, Ui, vec2};

use super::icons::Icon;
use super::keys::{key_name, related_key_names};
use super::menus::{arrow, drop_down_from, menu_label};
use super::settings::volume_row;
use super::widgets::{ActionButton, faint, style_menu, with_description};
use crate::session::{Action, ExportAction, Loop, Playback, RATES, Session, TimelineAction};
use crate::tr;

/// The grids that RPE's charts are written on.
const DIVISIONS: [u8; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32];
const LOOP_BEATS: [u32; 5] = [1, 2, 4, 8, 16];

/// `width` is in points. It suits the longest label, so that the row stands still.
fn menu(
    ui: &mut Ui,
    label: String,
    width: f32,
    is_on: bool,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let button = Button::new((label, Atom::grow(), arrow()))
        .selected(is_on)
        .min_size(vec2(width, 0.0));
    let menu = drop_down_from(ui, button, |ui| {
        style_menu(ui, width);
        contents(ui);
    });
    menu.response
}

fn choice(
    ui: &mut Ui,
    text: String,
    is_on: bool,
    action: TimelineAction,
    actions: &mut Vec<Action>,
) {
    ActionButton::new(text, Action::Timeline(action))
        .on(is_on)
        .show_in_menu(ui, actions);
}

pub fn grid_menu(ui: &mut Ui, playback: &Playback, actions: &mut Vec<Action>) {
    let label = tr!("grid-division", division = u32::from(playback.division));
    let response = menu(ui, label, 94.0, false, |ui| {
        for division in DIVISIONS {
            let action = TimelineAction::SetDivision(division);
            let is_on = division == playback.division;
            choice(ui, format!("1/{division}"), is_on, action, actions);
        }
    });
    let keys = related_key_names(&Action::Timeline(TimelineAction::SetDivision(1)));
    with_description(response, tr!("grid-tip"), &keys);
}

pub fn rate_menu(ui: &mut Ui, playback: &Playback, actions: &mut Vec<Action>) {
    let present = playback.rate();
    let label = tr!("rate-menu", rate = present);
    let response = menu(ui, label, 112.0, present != 1.0, |ui| {
        for rate in RATES {
            let action = TimelineAction::SetRate(rate);
            choice(ui, format!("{rate}×"), rate == present, action, actions);
        }
    });
    with_description(
        response,
        tr!("rate-tip"),
        &related_key_names(&Action::ResetRate),
    );
}

pub fn loop_menu(ui: &mut Ui, playback: &Playback, actions: &mut Vec<Action>) {
    let looping = playback.looping();
    let response = menu(ui, tr!("loop-menu"), 64.0, looping != Loop::Off, |ui| {
        ui.set_min_width(210.0);
        for beats in LOOP_BEATS {
            let text = tr!("loop-beats", beats = beats);
            choice(ui, text, false, TimelineAction::LoopBeats(beats), actions);
        }
        ui.separator();
        let next_step = match looping {
            Loop::Off => tr!("loop-mark-start"),
            Loop::Started(_) => tr!("loop-mark-end"),
            Loop::On(_) => tr!("loop-clear"),
        };
        ActionButton::new(next_step, Action::CycleLoop).show_in_menu(ui, actions);
        match looping {
            Loop::Off => {}
            Loop::Started(_) => {
                choice(
                    ui,
                    tr!("loop-clear"),
                    false,
                    TimelineAction::ClearLoop,
                    actions,
                );
            }
            Loop::On(_) => {
                choice(
                    ui,
                    tr!("loop-zoom"),
                    false,
                    TimelineAction::ZoomToLoop,
                    actions,
                );
                ActionButton::new(tr!("button-clip"), Action::Export(ExportAction::OpenDialog))
                    .show_in_menu(ui, actions);
            }
        }
        menu_label(ui, faint(tr!("loop-menu-hint")).small());
    });
    with_description(response, tr!("loop-tip"), &key_name(&Action::CycleLoop));
}

pub fn volume_menu(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let mut settings = session.settings;
    let (icon, label) = if settings.muted {
        (Icon::Muted, tr!("volume-muted"))
    } else {
        (Icon::Speaker, tr!("volume-menu"))
    };
    let button = Button::new((icon.atom(), label, arrow())).selected(settings.muted);
    let menu = drop_down_from(ui, button, |ui| {
        Grid::new("volumes")
            .spacing(vec2(12.0, 8.0))
            .show(ui, |ui| {
                volume_row(ui, tr!("setting-music"), &mut settings.volumes.music);
                volume_row(ui, tr!("setting-hits"), &mut settings.volumes.hits);
            });
        ui.separator();
        ActionButton::new(tr!("button-mute"), Action::ToggleMute)
            .on(settings.muted)
            .show_in_menu(ui, actions);
    });
    with_description(
        menu.response,
        tr!("volume-tip"),
        &key_name(&Action::ToggleMute),
    );
    if settings != session.settings {
        actions.push(Action::ChangeSettings(settings));
    }
}
