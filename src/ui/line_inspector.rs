//! All about one line at the playhead. Values are in the units of its file.

use egui::{Button, Ui};

use super::described::described;
use super::diagnosis_card::DiagnosisCard;
use super::file_fields;
use super::line_events::{events_in_force, layer_shares, negative_color, quantity_name};
use super::plot::{Plot, REACH_SECONDS};
use super::widgets::{faint, section};
use crate::chart::{Chart, Line, TrackKind, sum};
use crate::check::line_title;
use crate::draw::Selection;
use crate::session::{Action, ShownStage};
use crate::{msg, tr};

pub fn show(ui: &mut Ui, stage: &ShownStage, index: usize, actions: &mut Vec<Action>) {
    let chart = stage.chart();
    let line = &chart.lines[index];

    ui.heading(line_title(chart, index));
    for diagnosis in &stage.diagnose_line(index) {
        let card = DiagnosisCard {
            diagnosis: Some(diagnosis),
            ..DiagnosisCard::default()
        };
        card.show(ui, actions);
    }
    ui.horizontal_wrapped(|ui| buttons(ui, stage, line, index, actions));

    section(ui, tr!("section-plots", seconds = REACH_SECONDS));
    plots(ui, stage, line, actions);
    fathers(ui, chart, line, actions);
    if line.father.is_some() {
        pose_on_stage(ui, stage, index);
    }
    when_in_view(ui, "layers", |ui| {
        layer_shares(ui, line, stage.shown_seconds())
    });
    when_in_view(ui, "events", |ui| {
        events_in_force(ui, stage, index, actions);
        file_fields::show(ui, stage.loaded.package.format.line_fields(line));
    });
}

/// A part that is below the view is not laid out. It only keeps the height that it last had.
fn when_in_view(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(name);
    let is_below = ui.cursor().top() > ui.clip_rect().bottom();
    let last_height: Option<f32> = ui.data(|data| data.get_temp(id));
    let part = ui.push_id(name, |ui| match last_height {
        Some(height) if is_below => ui.set_min_height(height),
        _ => contents(ui),
    });
    ui.data_mut(|data| data.insert_temp(id, part.response.rect.height()));
}

fn buttons(ui: &mut Ui, stage: &ShownStage, line: &Line, index: usize, actions: &mut Vec<Action>) {
    let options = &stage.options;
    let solo = Button::new(tr!("button-solo")).selected(options.solo == Some(index));
    described(Action::ToggleSolo(index), msg!("tip-solo")).show(ui, solo, actions);
    let hide = Button::new(tr!("button-hide")).selected(options.hidden_lines.contains(&index));
    described(Action::ToggleHidden(index), msg!("tip-hide")).show(ui, hide, actions);

    let time = stage.shown_seconds();
    let next = line.notes().iter().position(|note| note.end >= time);
    if next.is_some() {
        let inspect = Action::Inspect(Some(Selection {
            line: index,
            note: next,
        }));
        described(inspect, msg!("tip-next-note")).show(ui, Button::new(tr!("next-note")), actions);
    }
}

/// Where its fathers put it. The plots show only what its own events add to that.
fn pose_on_stage(ui: &mut Ui, stage: &ShownStage, index: usize) {
    let pose = stage.line_state(index).pose;
    let position = stage.field_of_view().to_chart_units(pose.position);
    let sentence = tr!(
        "pose-with-fathers",
        x = position.x.round(),
        y = position.y.round(),
        degrees = pose.rotation.round()
    );
    ui.label(faint(sentence));
}

fn fathers(ui: &mut Ui, chart: &Chart, line: &Line, actions: &mut Vec<Action>) {
    const MAX_SHOWN: usize = 12;
    if line.father.is_none() {
        return;
    }
    if line.rotates_with_father {
        section(ui, tr!("section-fathers-turning"));
    } else {
        section(ui, tr!("section-fathers"));
    }
    ui.horizontal_wrapped(|ui| {
        let chain = std::iter::successors(line.father, |&father| chart.lines[father].father);
        for father in chain.take(MAX_SHOWN) {
            let inspect = Action::Inspect(Some(Selection {
                line: father,
                note: None,
            }));
            let button = Button::new(format!("› {}", line_title(chart, father)));
            described(inspect, msg!("tip-inspect-line")).show(ui, button, actions);
        }
        if line.depth > MAX_SHOWN {
            ui.label(faint(format!("… +{}", line.depth - MAX_SHOWN)));
        }
    });
}

/// The sum of the line's layers of that kind, which must be one that has layers.
fn own_value(line: &Line, kind: TrackKind, time: f64) -> f64 {
    match kind {
        TrackKind::X => sum(&line.x, time),
        TrackKind::Y => sum(&line.y, time),
        TrackKind::Rotation => sum(&line.rotation, time),
        TrackKind::Speed => line.speed_at(time),
        _ => line.alpha_at(time),
    }
}

fn plots(ui: &mut Ui, stage: &ShownStage, line: &Line, actions: &mut Vec<Action>) {
    use TrackKind::{Alpha, Rotation, Speed, X, Y};
    let format = stage.loaded.package.format;
    let rules = stage.chart().rules;
    let mut show = |ui: &mut Ui, plot: Plot| {
        if let Some(clicked) = plot.show(ui, stage.time, stage.offset) {
            actions.push(Action::GoToChartTime(clicked));
        }
    };
    ui.columns(2, |columns| {
        for (place, kind) in [Alpha, Speed, X, Y, Rotation].into_iter().enumerate() {
            let value =
                |time| format.value_in_file(kind, own_value(line, kind, rules.shown_time(time)));
            let has_sign = matches!(kind, Alpha | Speed);
            let plot = Plot {
                name: quantity_name(kind),
                value: &value,
                sign: has_sign.then_some(&value),
                shade: negative_color(kind),
                includes_zero: has_sign,
            };
            show(&mut columns[place % 2], plot);
        }
        let floor = Plot {
            name: tr!("quantity-floor"),
            value: &|time| format.floor_in_file(line.floor(rules.shown_time(time))),
            sign: Some(&|time| line.speed_at(rules.shown_time(time))),
            shade: negative_color(Speed),
            includes_zero: false,
        };
        show(&mut columns[1], floor);
    });
}
