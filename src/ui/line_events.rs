//! The line inspector's tables: each layer's share, and the events in force.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, Grid, RichText, Ui, vec2};

use super::theme::{NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT};
use super::widgets::{faint, file_place, number};
use crate::chart::{Line, Signal, Track, TrackKind};
use crate::format::{line_beat, track_key};
use crate::package::Package;
use crate::report::shortened;
use crate::scene::NEGATIVE;
use crate::tr;

fn quantity_name(kind: TrackKind) -> String {
    match kind {
        TrackKind::X => "X".to_owned(),
        TrackKind::Y => "Y".to_owned(),
        TrackKind::Rotation => tr!("quantity-rotation"),
        TrackKind::Alpha => tr!("quantity-alpha"),
        TrackKind::Speed => tr!("quantity-speed"),
        other => track_key(other).trim_end_matches("Events").to_owned(),
    }
}

/// One quantity in the table of layers.
struct Column {
    kind: TrackKind,
    value_by_layer: BTreeMap<u32, f64>,
    negative_color: Color32,
}

impl Column {
    fn new<S: Signal>(kind: TrackKind, layers: &[S], time: f64, negative_color: Color32) -> Self {
        let values = layers.iter().map(|layer| (layer.layer(), layer.at(time)));
        Self {
            kind,
            value_by_layer: values.collect(),
            negative_color,
        }
    }

    fn cell(&self, layer: u32) -> RichText {
        let Some(&value) = self.value_by_layer.get(&layer) else {
            return faint("–");
        };
        let color = if value < NEGATIVE {
            self.negative_color
        } else {
            TEXT
        };
        RichText::new(number((value * 10.0).round() / 10.0)).color(color)
    }
}

pub fn layer_shares(ui: &mut Ui, line: &Line, time: f64) {
    let columns = [
        Column::new(TrackKind::X, &line.x, time, TEXT),
        Column::new(TrackKind::Y, &line.y, time, TEXT),
        Column::new(TrackKind::Rotation, &line.rotation, time, TEXT),
        Column::new(TrackKind::Alpha, &line.alpha, time, NEGATIVE_ALPHA),
        Column::new(TrackKind::Speed, &line.speed, time, NEGATIVE_SPEED),
    ];
    let mut layers = BTreeSet::<u32>::new();
    for column in &columns {
        layers.extend(column.value_by_layer.keys());
    }
    Grid::new("layers")
        .spacing(vec2(6.0, 3.0))
        .min_col_width(50.0)
        .striped(true)
        .show(ui, |ui| {
            ui.label("");
            for column in &columns {
                ui.label(faint(quantity_name(column.kind)).small());
            }
            ui.end_row();
            for layer in layers {
                ui.label(faint(tr!("layer-numbered", layer = layer)).small());
                for column in &columns {
                    ui.label(column.cell(layer));
                }
                ui.end_row();
            }
        });
}

/// The layered tracks come first, then the extended ones.
pub fn events_in_force(ui: &mut Ui, package: &Package, index: usize, time: f64) {
    const MAX_TEXT_CHARS: usize = 24;
    let line = &package.chart.lines[index];
    let events = Events {
        package,
        line: index,
        time,
    };
    for (kind, track) in line.scalar_tracks() {
        if kind.is_layered() {
            events.show(ui, kind, track, |value| number(*value));
        }
    }
    for speed in &line.speed {
        events.show(ui, TrackKind::Speed, &speed.track, |value| number(*value));
    }
    for (kind, track) in line.scalar_tracks() {
        if !kind.is_layered() {
            events.show(ui, kind, track, |value| number(*value));
        }
    }
    events.show(ui, TrackKind::Color, &line.look.color, |color| {
        format!("{color:.0?}")
    });
    events.show(ui, TrackKind::Text, &line.look.text, |caption| {
        format!("“{}”", shortened(&caption.text, MAX_TEXT_CHARS))
    });
}

struct Events<'a> {
    package: &'a Package,
    line: usize,
    time: f64,
}

impl Events<'_> {
    /// Shows the event in force in one track, and its place in the file.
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
        let format = self.package.format;
        let beat = |time| format.spell_beat(line_beat(&self.package.chart, Some(self.line), time));
        let from = beat(event.start);
        let to = beat(event.end);
        let when = if self.time < event.start {
            tr!("event-to-come", from = from, to = to)
        } else if self.time < event.end {
            tr!("event-running", from = from, to = to)
        } else {
            tr!("event-over", from = from, to = to)
        };
        let values = format!("{} → {}", spell(&event.from), spell(&event.to));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(format!(
                "{}   {values}   {}",
                quantity_name(kind),
                track.easing(event).name()
            ));
            ui.label(faint(when).small());
            file_place(
                ui,
                format.event_path(self.line, kind, track.layer, event.origin),
            );
        });
    }
}
