//! The row under the stage: play and pause, where playback stands, and how it plays.

use crate::session::TimelineAction;
use egui::{Align, Color32, Label, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, vec2};

use super::theme::{TEXT, level_color};
use super::widgets::{ActionButton, faint, with_key_tooltip};
use crate::chart::Chart;
use crate::report::{Level, short_number};
use crate::session::{Action, Direction, Loop, Session};
use crate::{timecode, tr};

const ROW_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, session: &Session, chart: &Chart, actions: &mut Vec<Action>) {
    /// With less room than this after the time, in points, the rest of the row is left out.
    const MIN_ROOM: f32 = 380.0;
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let time = session.chart_time().seconds();
        play_button(ui, session.playback.is_playing(), actions);
        let clock = RichText::new(timecode::clock(session.playback.position()));
        readout(ui, 76.0, clock.monospace().size(15.0).color(Color32::WHITE));
        let beat = timecode::beat(chart.tempo.beat(time));
        readout(ui, 108.0, RichText::new(tr!("at-beat", beat = beat)));
        if ui.available_width() < MIN_ROOM {
            return;
        }
        let bpm = short_number((chart.tempo.bpm(time) * 10.0).round() / 10.0);
        readout(ui, 68.0, faint(format!("{bpm} BPM")));
        ui.spacing_mut().item_spacing.x = 2.0;
        playback_buttons(ui, session, actions);
        undo_buttons(ui, session, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            sound(ui, session, actions)
        });
    });
}

fn play_button(ui: &mut Ui, is_playing: bool, actions: &mut Vec<Action>) {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, ROW_HEIGHT), Sense::CLICK);
    let painter = ui.painter();
    painter.rect_filled(rect, 6, ui.style().interact(&response).bg_fill);
    if is_playing {
        for side in [-3.0, 3.0] {
            let bar = Rect::from_center_size(rect.center() + vec2(side, 0.0), vec2(3.5, 12.0));
            painter.rect_filled(bar, 1, TEXT);
        }
    } else {
        let corners = [vec2(-4.0, -6.5), vec2(6.5, 0.0), vec2(-4.0, 6.5)];
        let triangle = corners.map(|corner| rect.center() + corner).to_vec();
        painter.add(Shape::convex_polygon(triangle, TEXT, Stroke::NONE));
    }
    if with_key_tooltip(response, &Action::TogglePlay).clicked() {
        actions.push(Action::TogglePlay);
    }
}

/// The text has a slot of fixed width, so that its neighbours stand still.
fn readout(ui: &mut Ui, width: f32, text: RichText) {
    let size = vec2(width, ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend());
    });
}

fn playback_buttons(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    const FINEST_DIVISION: u8 = 8;
    let playback = &session.playback;
    let grid = tr!("grid-division", division = u32::from(playback.division));
    let next_division = playback.division % FINEST_DIVISION + 1;
    ActionButton::new(
        grid,
        Action::Timeline(TimelineAction::SetDivision(next_division)),
    )
    .show(ui, actions);

    let rate = playback.rate();
    let change_rate = if rate == 1.0 {
        Action::StepRate(Direction::Back)
    } else {
        Action::ResetRate
    };
    ActionButton::new(format!("{rate}×"), change_rate)
        .on(rate != 1.0)
        .show(ui, actions);

    let looping = match playback.looping() {
        Loop::Off => tr!("loop-off"),
        Loop::Started(_) => tr!("loop-started"),
        Loop::On(_) => tr!("loop-on"),
    };
    ActionButton::new(looping, Action::CycleLoop)
        .on(playback.looping() != Loop::Off)
        .show(ui, actions);
    if playback.looping().span().is_some() {
        ActionButton::new(tr!("button-clip"), Action::ExportLoop).show(ui, actions);
    }
}

/// Each shows only while its setting is not the usual one, and a click goes back toward that.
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
        let toward_zero = if trial_ms > 0 {
            Direction::Back
        } else {
            Direction::Forward
        };
        let text = tr!("offset-chip", change = format!("{trial_ms:+}"));
        ActionButton::new(text, Action::StepOffset(toward_zero))
            .on(true)
            .show(ui, actions);
    }
    if view.options.solo.is_some() || !view.options.hidden_lines.is_empty() {
        ActionButton::new(tr!("show-all-lines"), Action::ShowAllLines)
            .on(true)
            .show(ui, actions);
    }
}

fn sound(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ActionButton::new(tr!("button-mute"), Action::ToggleMute)
        .on(session.settings.muted)
        .show(ui, actions);
    let troubles = session
        .document
        .song_trouble
        .iter()
        .chain(&session.device_trouble);
    let sentences: Vec<String> = troubles.map(ToString::to_string).collect();
    let text = RichText::new(sentences.join("  "))
        .small()
        .color(level_color(Level::Warning));
    ui.add(Label::new(text).truncate());
}
