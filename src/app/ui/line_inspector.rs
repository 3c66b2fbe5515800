//! All about one line at the playhead.

use egui::{Grid, Label, RichText, Ui, vec2};

use super::plot::{Plot, REACH_SECONDS};
use super::theme::{NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT, facts, faint, number, section};
use crate::app::actions::Action;
use crate::app::player::Player;
use crate::chart::{Line, Signal, Track, TrackKind};
use crate::check::line_title;
use crate::draw::Selection;
use crate::format::{Format, line_beat};
use crate::package::Package;
use crate::scene::{NEGATIVE, PoseCache};
use crate::tr;

fn quantity_name(kind: TrackKind) -> String {
    match kind {
        TrackKind::X => "X".to_owned(),
        TrackKind::Y => "Y".to_owned(),
        TrackKind::Rotation => tr!("quantity-rotation"),
        TrackKind::Alpha => tr!("quantity-alpha"),
        TrackKind::Speed => tr!("quantity-speed"),
        other => crate::format::track_key(other)
            .trim_end_matches("Events")
            .to_owned(),
    }
}

pub fn show(
    ui: &mut Ui,
    package: &Package,
    index: usize,
    player: &mut Player,
    actions: &mut Vec<Action>,
) {
    let (chart, time) = (&package.chart, player.chart_time());
    let line = &chart.lines[index];
    ui.heading(line_title(chart, index));
    ui.horizontal(|ui| {
        let layers = &mut player.layers;
        if ui
            .selectable_label(layers.solo == Some(index), tr!("button-solo"))
            .clicked()
        {
            layers.solo = Some(index).filter(|_| layers.solo != Some(index));
        }
        let hidden_at = layers
            .hidden_lines
            .iter()
            .position(|&hidden| hidden == index);
        match (
            ui.selectable_label(hidden_at.is_some(), tr!("button-hide"))
                .clicked(),
            hidden_at,
        ) {
            (true, Some(place)) => _ = layers.hidden_lines.remove(place),
            (true, None) => layers.hidden_lines.push(index),
            (false, _) => {}
        }
        let next = line.notes().iter().position(|note| note.end >= time);
        if next.is_some() && ui.link(tr!("next-note")).clicked() {
            actions.push(Action::Inspect(Some(Selection {
                line: index,
                note: next,
            })));
        }
    });
    let pose = PoseCache::new(chart, 1.0).pose(chart, index, time);
    let mut rows = vec![
        ("X".to_owned(), number(pose.position.x)),
        ("Y".to_owned(), number(pose.position.y)),
        (
            tr!("quantity-rotation"),
            format!("{}°", number(pose.rotation)),
        ),
        (tr!("quantity-alpha"), number(line.alpha_at(time))),
        (tr!("quantity-speed"), number(line.speed_at(time))),
        (tr!("quantity-floor"), number(line.floor(time))),
    ];
    // Only RPE has layers, a z order, and a cover that can be turned off.
    let is_rpe = package.format == Format::Rpe;
    if is_rpe {
        let cover = if line.covers { tr!("yes") } else { tr!("no") };
        rows.push((tr!("quantity-cover"), cover));
        rows.push(("zOrder".to_owned(), line.look.z_order.to_string()));
    }
    facts(ui, "pose", rows);
    fathers(ui, package, line, actions);

    section(ui, tr!("section-plots", seconds = REACH_SECONDS));
    let (alpha, speed, floor) = (
        |time| line.alpha_at(time),
        |time| line.speed_at(time),
        |time| line.floor(time),
    );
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
    actions.extend(
        plots
            .iter()
            .filter_map(|plot| plot.show(ui, time))
            .map(Action::GoToChartTime),
    );

    if is_rpe {
        section(ui, tr!("section-layers"));
        layer_shares(ui, line, time);
    }
    section(ui, tr!("section-events"));
    let events = Events {
        package,
        index,
        time,
    };
    let (layered, extended): (Vec<_>, Vec<_>) = line
        .scalar_tracks()
        .partition(|(kind, _)| kind.is_layered());
    layered
        .into_iter()
        .for_each(|(kind, track)| events.show(ui, kind, track, |value| number(*value)));
    line.speed
        .iter()
        .for_each(|speed| events.show(ui, TrackKind::Speed, &speed.track, |value| number(*value)));
    extended
        .into_iter()
        .for_each(|(kind, track)| events.show(ui, kind, track, |value| number(*value)));
    events.show(ui, TrackKind::Color, &line.look.color, |color| {
        format!("{color:.0?}")
    });
    events.show(ui, TrackKind::Text, &line.look.text, |caption| {
        format!("“{}”", crate::report::shortened(&caption.text, 24))
    });
}

fn fathers(ui: &mut Ui, package: &Package, line: &Line, actions: &mut Vec<Action>) {
    const MAX_SHOWN: usize = 12;
    if line.father.is_none() {
        return;
    }
    section(
        ui,
        if line.rotates_with_father {
            tr!("section-fathers-turning")
        } else {
            tr!("section-fathers")
        },
    );
    ui.horizontal_wrapped(|ui| {
        for father in
            std::iter::successors(line.father, |&father| package.chart.lines[father].father)
                .take(MAX_SHOWN)
        {
            ui.label(faint("›"));
            actions.extend(
                ui.link(line_title(&package.chart, father))
                    .clicked()
                    .then_some(Action::Inspect(Some(Selection {
                        line: father,
                        note: None,
                    }))),
            );
        }
        if line.depth > MAX_SHOWN {
            ui.label(faint(format!("… +{}", line.depth - MAX_SHOWN)));
        }
    });
}

fn layer_shares(ui: &mut Ui, line: &Line, time: f64) {
    fn shares<S: Signal>(layers: &[S], time: f64) -> Vec<(u32, f64)> {
        layers
            .iter()
            .map(|layer| (layer.layer(), layer.at(time)))
            .collect()
    }
    let columns = [
        (TrackKind::X, shares(&line.x, time), TEXT),
        (TrackKind::Y, shares(&line.y, time), TEXT),
        (TrackKind::Rotation, shares(&line.rotation, time), TEXT),
        (TrackKind::Alpha, shares(&line.alpha, time), NEGATIVE_ALPHA),
        (TrackKind::Speed, shares(&line.speed, time), NEGATIVE_SPEED),
    ];
    let layers: std::collections::BTreeSet<u32> = columns
        .iter()
        .flat_map(|(_, shares, _)| shares)
        .map(|share| share.0)
        .collect();
    Grid::new("layers")
        .spacing(vec2(6.0, 3.0))
        .min_col_width(50.0)
        .striped(true)
        .show(ui, |ui| {
            ui.label("");
            columns
                .iter()
                .for_each(|(kind, ..)| _ = ui.label(faint(quantity_name(*kind)).small()));
            ui.end_row();
            for layer in layers {
                ui.label(faint(tr!("layer-numbered", layer = layer)).small());
                for (_, shares, negative_color) in &columns {
                    ui.label(match shares.iter().find(|share| share.0 == layer) {
                        Some(&(_, value)) => RichText::new(number((value * 10.0).round() / 10.0))
                            .color(if value < NEGATIVE {
                                *negative_color
                            } else {
                                TEXT
                            }),
                        None => faint("–"),
                    });
                }
                ui.end_row();
            }
        });
}

struct Events<'a> {
    package: &'a Package,
    index: usize,
    time: f64,
}

impl Events<'_> {
    /// The event in force in one track, and its place in the file.
    fn show<V>(
        &self,
        ui: &mut Ui,
        kind: TrackKind,
        track: &Track<V>,
        spell: impl Fn(&V) -> String,
    ) {
        let Some(event) = track.in_force(self.time).or(track.events().first()) else {
            return;
        };
        let chart = &self.package.chart;
        let [from, to] = [event.start, event.end].map(|time| {
            let beat = line_beat(chart, Some(self.index), time);
            self.package.format.spell_beat(beat)
        });
        let when = match self.time {
            time if time < event.start => tr!("event-to-come", from = from, to = to),
            time if time < event.end => tr!("event-running", from = from, to = to),
            _ => tr!("event-over", from = from, to = to),
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(format!(
                "{}   {} → {}   {}",
                quantity_name(kind),
                spell(&event.from),
                spell(&event.to),
                track.easing(event).name()
            ));
            ui.label(faint(when).small());
            ui.add(
                Label::new(
                    faint(self.package.format.event_path(
                        self.index,
                        kind,
                        track.layer,
                        event.origin,
                    ))
                    .small(),
                )
                .selectable(true),
            );
        });
    }
}
