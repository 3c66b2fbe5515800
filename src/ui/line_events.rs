//! The line inspector's tables: each layer's share, and the events in force.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, Grid, RichText, Ui, vec2};

use super::theme::{DIFFERENCE, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT};
use super::widgets::{faint, file_place, number};
use crate::chart::{Event, Line, Rules, Signal, Track, TrackKind};
use crate::format::{line_beat, track_key};
use crate::report::shortened;
use crate::scene::NEGATIVE;
use crate::session::ShownStage;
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

/// The events are shown as the file has them, but the stage's rules say which one is in force. The
/// layered tracks come first, then the extended ones.
pub fn events_in_force(ui: &mut Ui, stage: &ShownStage, index: usize) {
    const MAX_TEXT_CHARS: usize = 24;
    let line = &stage.as_written.chart.lines[index];
    let played = &stage.chart().lines[index];
    let events = Events { stage, line: index };
    let show_numbers = |ui: &mut Ui, kind: TrackKind, track: &Track<f32>| {
        let is_same = |(other_kind, other): &(TrackKind, &Track<f32>)| {
            *other_kind == kind && other.layer == track.layer
        };
        let played = played.scalar_tracks().find(is_same).map(|(_, track)| track);
        events.show(ui, kind, track, played, |value| number(*value));
    };
    for (kind, track) in line.scalar_tracks() {
        if kind.is_layered() {
            show_numbers(ui, kind, track);
        }
    }
    // Phira merges the layers' speeds, so its track cannot name an event of each.
    for speed in &line.speed {
        events.show(ui, TrackKind::Speed, &speed.track, None, |value| {
            number(*value)
        });
    }
    for (kind, track) in line.scalar_tracks() {
        if !kind.is_layered() {
            show_numbers(ui, kind, track);
        }
    }
    let look = &line.look;
    events.show(
        ui,
        TrackKind::Color,
        &look.color,
        Some(&played.look.color),
        |color| format!("{color:.0?}"),
    );
    events.show(
        ui,
        TrackKind::Text,
        &look.text,
        Some(&played.look.text),
        |caption| format!("“{}”", shortened(&caption.text, MAX_TEXT_CHARS)),
    );
}

/// An event as the file has it.
struct InForce<'a, V> {
    event: &'a Event<V>,
    /// It has yet to start, but its curve already moves the line.
    runs_backward: bool,
}

impl<'a, V: PartialEq> InForce<'a, V> {
    /// `in_phira` is what Phira's rules make of `written`, if they are the ones that play.
    fn find(written: &'a Track<V>, in_phira: Option<&Track<V>>, time: f64) -> Option<Self> {
        if let Some(track) = in_phira
            && let Some(piece) = track.in_force(time).or(track.events().first())
            && let Some(event) = written
                .events()
                .iter()
                .find(|event| event.origin == piece.origin)
        {
            return Some(Self {
                event,
                runs_backward: time < event.start && time < piece.end && piece.from != piece.to,
            });
        }
        Some(Self {
            event: written.in_force(time).or(written.events().first())?,
            runs_backward: false,
        })
    }
}

struct Events<'a> {
    stage: &'a ShownStage,
    line: usize,
}

impl Events<'_> {
    /// Shows the event in force in one track, and its place in the file. `played` is the stage's
    /// own version of that track.
    fn show<V: PartialEq>(
        &self,
        ui: &mut Ui,
        kind: TrackKind,
        track: &Track<V>,
        played: Option<&Track<V>>,
        spell: impl Fn(&V) -> String,
    ) {
        let time = self.stage.shown_seconds();
        let in_phira = played.filter(|_| self.stage.chart().rules == Rules::Phira);
        let Some(InForce {
            event,
            runs_backward,
        }) = InForce::find(track, in_phira, time)
        else {
            return;
        };
        let package = &self.stage.as_written;
        let format = package.format;
        let beat = |time| format.spell_beat(line_beat(&package.chart, Some(self.line), time));
        let from = beat(event.start);
        let to = beat(event.end);
        let when = if time < event.start {
            tr!("event-to-come", from = from, to = to)
        } else if time < event.end {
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
            if runs_backward {
                ui.label(
                    RichText::new(tr!("event-runs-backward"))
                        .small()
                        .color(DIFFERENCE),
                );
            }
            file_place(
                ui,
                format.event_path(self.line, kind, track.layer, event.origin),
            );
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::Package;

    #[test]
    fn a_late_first_event_is_shown_as_written_and_runs_backward_only_in_phira() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/phira-differs.json");
        let rpe = Package::open(&path.into()).unwrap();
        let phira = rpe.under(Rules::Phira).unwrap();
        let written = &rpe.chart.lines[2].rotation[0];
        let played = &phira.chart.lines[2].rotation[0];
        let found = |in_phira, time| {
            let found = InForce::find(written, in_phira, time).unwrap();
            (found.event.start, found.runs_backward)
        };
        assert_eq!(found(None, 2.0), (4.0, false));
        assert_eq!(found(Some(played), 2.0), (4.0, true));
        assert_eq!(found(Some(played), 4.5), (4.0, false));
        assert_eq!(found(Some(played), 5.5), (5.0, false));
    }
}
