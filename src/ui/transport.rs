//! The row under the stage: play and pause, where playback stands, and how it plays.

use egui::{Align, Atom, Button, Color32, Label, Layout, RichText, Ui, vec2};

use super::icons::Icon;
use super::keys::key_name;
use super::theme::{BORDER, DIFFERENCE, INSET, level_color};
use super::timeline::bpm_text;
use super::transport_menus::{grid_menu, loop_menu, rate_menu, volume_menu};
use super::widgets::{ActionButton, faint, with_description};
use crate::chart::Chart;
use crate::report::Level;
use crate::session::{Action, Direction, Session, TimelineAction};
use crate::{timecode, tr};

// These are in points.
const ROW_HEIGHT: f32 = 26.0;
const ROW_GAP: f32 = 6.0;
const VOLUME_WIDTH: f32 = 100.0;
/// A narrower window has the transport in two rows.
pub const ONE_ROW_WIDTH: f32 = 1170.0;

pub fn height(is_narrow: bool) -> f32 {
    if is_narrow {
        2.0 * ROW_HEIGHT + ROW_GAP
    } else {
        ROW_HEIGHT
    }
}

pub fn show(
    ui: &mut Ui,
    session: &Session,
    chart: &Chart,
    is_narrow: bool,
    actions: &mut Vec<Action>,
) {
    ui.spacing_mut().item_spacing = vec2(4.0, ROW_GAP);
    let from_right = Layout::right_to_left(Align::Center);
    if is_narrow {
        row(ui, |ui| {
            position(ui, session, chart, actions);
            ui.with_layout(from_right, |ui| remarks(ui, session, actions));
        });
    }
    row(ui, |ui| {
        if !is_narrow {
            position(ui, session, chart, actions);
        }
        playback_controls(ui, session, actions);
        // The settings have the volumes too.
        if ui.available_width() < VOLUME_WIDTH {
            return;
        }
        ui.with_layout(from_right, |ui| {
            volume_menu(ui, session, actions);
            if !is_narrow {
                remarks(ui, session, actions);
            }
        });
    });
}

/// What is not as usual. It has the room that is left, and never covers a control.
fn remarks(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.shrink_clip_rect(ui.available_rect_before_wrap().expand(1.0));
    undo_buttons(ui, session, actions);
    last_save_button(ui, session, actions);
    sound_trouble(ui, session);
}

/// It stays when the notice has gone, since the author may still have been in the editor.
fn last_save_button(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    if let Some(changes) = session.saved_changes()
        && let Some(summary) = &changes.summary
    {
        let text = RichText::new(tr!("last-save-chip", count = changes.all.len()));
        ActionButton::new(text.color(DIFFERENCE), Action::GoToSavedChange)
            .tip(tr!("last-save-tip", changes = summary.clone()))
            .show(ui, actions);
    }
}

fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let layout = Layout::left_to_right(Align::Center);
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout)));
}

fn position(ui: &mut Ui, session: &Session, chart: &Chart, actions: &mut Vec<Action>) {
    let mut button = |icon: Icon, width: f32, description: String, action: Action| {
        let response = icon.button(ui, vec2(width, ROW_HEIGHT - 1.0));
        if with_description(response, description, &key_name(&action)).clicked() {
            actions.push(action);
        }
    };
    let play_icon = if session.playback.is_playing() {
        Icon::Pause
    } else {
        Icon::Play
    };
    let [back, forward] = [Direction::Back, Direction::Forward].map(Action::StepNote);
    button(Icon::Previous, 28.0, tr!("transport-previous"), back);
    button(play_icon, 38.0, tr!("key-play"), Action::TogglePlay);
    button(Icon::Next, 28.0, tr!("transport-next"), forward);
    ui.add_space(4.0);

    let time = session.chart_time().seconds();
    let clock = RichText::new(timecode::clock(session.playback.position()));
    let beat = tr!("at-beat", beat = timecode::beat(chart.tempo.beat(time)));
    let combo = tr!("transport-combo", combo = chart.hits.combo(time));
    let clock = clock.monospace().size(14.0).color(Color32::WHITE);
    readout(ui, 90.0, clock, actions);
    readout(ui, 124.0, beat.into(), actions);
    readout(ui, 112.0, combo.into(), actions);

    let bpm = Label::new(faint(bpm_text(chart.tempo.bpm(time)))).truncate();
    ui.add_sized(vec2(84.0, ROW_HEIGHT), bpm)
        .on_hover_text(tr!("transport-bpm-tip"));
}

/// It looks like a field, since a click lets one type there. Its width is fixed, so that its
/// neighbours stand still.
fn readout(ui: &mut Ui, width: f32, text: RichText, actions: &mut Vec<Action>) {
    let button = Button::new((text, Atom::grow()))
        .fill(INSET)
        .stroke((1.0, BORDER))
        .truncate();
    let response = ui.add_sized(vec2(width, ROW_HEIGHT - 1.0), button);
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    let action = Action::AskForMoment;
    if with_description(response, tr!("key-go-to"), &key_name(&action)).clicked() {
        actions.push(action);
    }
}

fn playback_controls(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let playback = &session.playback;
    grid_menu(ui, playback, actions);
    rate_menu(ui, playback, actions);
    loop_menu(ui, playback, actions);
    let toggle = Action::Timeline(TimelineAction::ToggleMetronome);
    ActionButton::new(tr!("button-metronome"), toggle)
        .on(playback.cue().has_metronome)
        .tip(tr!("metronome-tip"))
        .show(ui, actions);
}

/// Each shows only while its setting is not the usual one, and a click goes back to that.
fn undo_buttons(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let view = &session.view;
    if view.zoom != 1.0 {
        let text = tr!("zoom-level", percent = view.zoom * 100.0);
        ActionButton::new(text, Action::ResetZoom)
            .on(true)
            .show(ui, actions);
    }
    let trial_ms = session.playback.offset_trial_ms();
    if trial_ms != 0 {
        let text = tr!("offset-chip", change = format!("{trial_ms:+}"));
        ActionButton::new(text, Action::TryOffset(0))
            .on(true)
            .tip(tr!("offset-reset-tip"))
            .show(ui, actions);
    }
    if view.options.solo.is_some() || !view.options.hidden_lines.is_empty() {
        ActionButton::new(tr!("show-all-lines"), Action::ShowAllLines)
            .on(true)
            .show(ui, actions);
    }
}

/// The causes are in the tooltips, since the row has no room for them.
fn sound_trouble(ui: &mut Ui, session: &Session) {
    for (label, trouble) in [
        (tr!("no-sound-chip"), &session.device_trouble),
        (tr!("no-song-chip"), &session.document.song_trouble),
    ] {
        if let Some(cause) = trouble {
            let text = RichText::new(label).color(level_color(Level::Warning));
            ui.label(text).on_hover_text(cause.to_string());
            ui.add_space(4.0);
        }
    }
}
