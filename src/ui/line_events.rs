//! The line inspector's tables: the events in force, and each layer's share.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align, Button, Color32, Grid, Label, Layout, RichText, Ui, vec2};

use super::described::described;
use super::theme::{DIFFERENCE, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT};
use super::widgets::{faint, file_place, number, section};
use crate::chart::{Line, Signal, TrackKind};
use crate::scene::NEGATIVE;
use crate::session::{Action, EventInForce, ShownStage};
use crate::{msg, tr};

pub fn quantity_name(kind: TrackKind) -> String {
    match kind {
        TrackKind::X => tr!("quantity-x"),
        TrackKind::Y => tr!("quantity-y"),
        TrackKind::Rotation => tr!("quantity-rotation"),
        TrackKind::Alpha => tr!("quantity-alpha"),
        TrackKind::Speed => tr!("quantity-speed"),
        TrackKind::ScaleX => tr!("quantity-scale-x"),
        TrackKind::ScaleY => tr!("quantity-scale-y"),
        TrackKind::Incline => tr!("quantity-incline"),
        TrackKind::Color => tr!("quantity-color"),
        TrackKind::Text => tr!("quantity-text"),
        TrackKind::Gif => tr!("quantity-gif"),
        TrackKind::Paint => tr!("quantity-paint"),
    }
}

/// The colour of a value below 0. Only for alpha and speed is that anything special.
pub fn negative_color(kind: TrackKind) -> Color32 {
    match kind {
        TrackKind::Alpha => NEGATIVE_ALPHA,
        TrackKind::Speed => NEGATIVE_SPEED,
        _ => TEXT,
    }
}

fn value_color(kind: TrackKind, value: f64) -> Color32 {
    if value < NEGATIVE {
        negative_color(kind)
    } else {
        TEXT
    }
}

/// An event's layer, values, beats and place in the file, with a button that goes to its start.
pub fn event_row(ui: &mut Ui, event: &EventInForce, actions: &mut Vec<Action>) {
    let quantity = quantity_name(event.kind);
    let name = match event.layer {
        Some(layer) => tr!("event-on-layer", quantity = quantity, layer = layer),
        None => tr!("event-of", quantity = quantity),
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = Button::new(RichText::new(tr!("go-to-event")).small()).small();
                let go = described(Action::GoToChartTime(event.start), msg!("tip-go-to-event"));
                go.show(ui, button, actions);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(name).truncate());
                });
            });
        });
        ui.horizontal_wrapped(|ui| {
            let values = RichText::new(&event.values).size(15.0);
            ui.label(values.color(value_color(event.kind, event.share)));
            ui.label(faint(
                event
                    .easing
                    .map_or_else(|| tr!("event-constant"), str::to_owned),
            ));
        });
        ui.label(RichText::new(event.beats.to_string()).size(12.5));
        if event.runs_backward {
            ui.label(
                RichText::new(tr!("event-runs-backward"))
                    .small()
                    .color(DIFFERENCE),
            );
        }
        file_place(ui, &event.path);
    });
}

/// The events that add nothing are folded away.
pub fn events_in_force(ui: &mut Ui, stage: &ShownStage, line: usize, actions: &mut Vec<Action>) {
    let events = stage.events_in_force(line, stage.shown_seconds());
    if events.is_empty() {
        return;
    }
    section(ui, tr!("section-events"));
    let (idle, acting): (Vec<_>, Vec<_>) = events.iter().partition(|event| event.is_idle);
    for event in acting {
        event_row(ui, event, actions);
        ui.separator();
    }
    if !idle.is_empty() {
        let title = faint(tr!("idle-events", count = idle.len()));
        let fold = egui::CollapsingHeader::new(title).id_salt("idle events");
        let shown = fold.show(ui, |ui| {
            for event in idle {
                event_row(ui, event, actions);
            }
        });
        shown.header_response.on_hover_text(tr!("tip-idle-events"));
    }
}

/// One quantity in the table of layers.
struct Column {
    kind: TrackKind,
    value_by_layer: BTreeMap<u32, f64>,
}

impl Column {
    fn new<S: Signal>(kind: TrackKind, layers: &[S], time: f64) -> Self {
        let values = layers.iter().map(|layer| (layer.layer(), layer.at(time)));
        Self {
            kind,
            value_by_layer: values.collect(),
        }
    }

    fn cell(&self, layer: u32) -> RichText {
        let Some(&value) = self.value_by_layer.get(&layer) else {
            return faint("–");
        };
        let color = value_color(self.kind, value);
        RichText::new(number((value * 10.0).round() / 10.0)).color(color)
    }
}

/// It shows nothing for a line with just one layer, which is all that PEC and official charts have.
pub fn layer_shares(ui: &mut Ui, line: &Line, time: f64) {
    let columns = [
        Column::new(TrackKind::X, &line.x, time),
        Column::new(TrackKind::Y, &line.y, time),
        Column::new(TrackKind::Rotation, &line.rotation, time),
        Column::new(TrackKind::Alpha, &line.alpha, time),
        Column::new(TrackKind::Speed, &line.speed, time),
    ];
    let mut layers = BTreeSet::<u32>::new();
    for column in &columns {
        layers.extend(column.value_by_layer.keys());
    }
    if layers.len() < 2 {
        return;
    }
    section(ui, tr!("section-layers"));
    // Some room is left over, or the table would widen the panel when the scroll bar appears.
    let column_width = (ui.available_width() / 6.0 - 8.0).floor();
    Grid::new("layers")
        .spacing(vec2(6.0, 3.0))
        .min_col_width(column_width)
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
