//! All about one line at the playhead.

use egui::Ui;

use super::line_events::{events_in_force, layer_shares};
use super::plot::{Plot, REACH_SECONDS};
use super::theme::{NEGATIVE_ALPHA, NEGATIVE_SPEED};
use super::widgets::{Fact, facts, faint, number, section};
use crate::chart::{Chart, Line, Rules};
use crate::check::line_title;
use crate::draw::Selection;
use crate::format::Format;
use crate::scene::PoseCache;
use crate::session::{Action, ShownStage};
use crate::time::ChartTime;
use crate::tr;

pub fn show(ui: &mut Ui, stage: &ShownStage, index: usize, actions: &mut Vec<Action>) {
    let package = &*stage.loaded.package;
    let chart = &package.chart;
    let line = &chart.lines[index];

    ui.heading(line_title(chart, index));
    ui.horizontal(|ui| buttons(ui, stage, line, index, actions));
    facts(ui, "pose", &line_facts(stage, index));
    fathers(ui, chart, line, actions);

    section(ui, tr!("section-plots", seconds = REACH_SECONDS));
    plots(ui, chart.rules, line, stage.time, actions);
    // Only RPE has layers.
    if package.format == Format::Rpe {
        section(ui, tr!("section-layers"));
        layer_shares(ui, line, stage.shown_seconds());
    }
    section(ui, tr!("section-events"));
    events_in_force(ui, stage, index);
}

fn buttons(ui: &mut Ui, stage: &ShownStage, line: &Line, index: usize, actions: &mut Vec<Action>) {
    let options = &stage.options;
    if ui
        .selectable_label(options.solo == Some(index), tr!("button-solo"))
        .clicked()
    {
        actions.push(Action::ToggleSolo(index));
    }
    if ui
        .selectable_label(options.hidden_lines.contains(&index), tr!("button-hide"))
        .clicked()
    {
        actions.push(Action::ToggleHidden(index));
    }
    let time = stage.shown_seconds();
    let next = line.notes().iter().position(|note| note.end >= time);
    if next.is_some() && ui.link(tr!("next-note")).clicked() {
        actions.push(Action::Inspect(Some(Selection {
            line: index,
            note: next,
        })));
    }
}

fn line_facts(stage: &ShownStage, index: usize) -> Vec<Fact> {
    let package = &*stage.loaded.package;
    let chart = &package.chart;
    let line = &chart.lines[index];
    let time = stage.shown_seconds();
    let view = stage.field_of_view();
    let pose = PoseCache::new(chart, view.y_scale).pose(chart, index, time);
    let position = view.to_chart_units(pose.position);
    let mut facts = vec![
        Fact::new("X", number(position.x)),
        Fact::new("Y", number(position.y)),
        Fact::new(
            tr!("quantity-rotation"),
            format!("{}°", number(pose.rotation)),
        ),
        Fact::new(tr!("quantity-alpha"), number(line.alpha_at(time))),
        Fact::new(tr!("quantity-speed"), number(line.speed_at(time))),
        Fact::new(tr!("quantity-floor"), number(line.floor(time))),
    ];
    // Only RPE has a z order, and a cover that can be turned off.
    if package.format == Format::Rpe {
        let cover = if line.covers { tr!("yes") } else { tr!("no") };
        facts.push(Fact::new(tr!("quantity-cover"), cover));
        facts.push(Fact::new("zOrder", line.look.z_order.to_string()));
    }
    facts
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
            ui.label(faint("›"));
            if ui.link(line_title(chart, father)).clicked() {
                actions.push(Action::Inspect(Some(Selection {
                    line: father,
                    note: None,
                })));
            }
        }
        if line.depth > MAX_SHOWN {
            ui.label(faint(format!("… +{}", line.depth - MAX_SHOWN)));
        }
    });
}

fn plots(ui: &mut Ui, rules: Rules, line: &Line, now: ChartTime, actions: &mut Vec<Action>) {
    let alpha = |time| line.alpha_at(rules.shown_time(time));
    let speed = |time| line.speed_at(rules.shown_time(time));
    let floor = |time| line.floor(rules.shown_time(time));
    let plots = [
        Plot {
            name: tr!("quantity-alpha"),
            value: &alpha,
            sign: &alpha,
            shade: NEGATIVE_ALPHA,
            includes_zero: true,
        },
        Plot {
            name: tr!("quantity-speed"),
            value: &speed,
            sign: &speed,
            shade: NEGATIVE_SPEED,
            includes_zero: true,
        },
        Plot {
            name: tr!("quantity-floor"),
            value: &floor,
            sign: &speed,
            shade: NEGATIVE_SPEED,
            includes_zero: false,
        },
    ];
    for plot in plots {
        if let Some(clicked) = plot.show(ui, now) {
            actions.push(Action::GoToChartTime(clicked));
        }
    }
}
