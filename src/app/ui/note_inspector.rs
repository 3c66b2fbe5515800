//! All about one note at the playhead.

use egui::{Label, RichText, Ui};

use super::theme::{NEGATIVE_ALPHA, RULE, card, facts, faint, number, section};
use crate::app::actions::Action;
use crate::chart::{Controls, Note};
use crate::format::Format;
use crate::package::Package;
use crate::scene::{LineState, PoseCache, explain_in};
use crate::{timecode, tr};

pub fn show(
    ui: &mut Ui,
    package: &Package,
    index: usize,
    slot: usize,
    time: f64,
    actions: &mut Vec<Action>,
) {
    let chart = &package.chart;
    let line_state = LineState::of(chart, index, time, &mut PoseCache::new(chart, 1.0));
    let (line, note) = (line_state.line, &line_state.line.notes()[slot]);
    let state = line_state.place(note);
    let kind = ["Hold", "Drag", "Tap", "Flick"][note.kind as usize];
    ui.heading(tr!(
        "note-title",
        kind = kind,
        index = note.index,
        line = index
    ));
    card(if state.hidden.is_some() && time <= note.end {
        NEGATIVE_ALPHA
    } else {
        RULE
    })
    .show(ui, |ui| {
        ui.take_available_width();
        let explanation = explain_in(package.format, chart, index, slot, time);
        ui.add(Label::new(RichText::new(explanation.to_string()).size(14.5)).selectable(true));
    });
    if ui
        .link(tr!(
            "go-to-hit",
            time = timecode::clock(note.start + chart.offset)
        ))
        .clicked()
    {
        actions.push(Action::GoToChartTime(note.start));
    }

    section(ui, tr!("section-now"));
    let (head, (distance, tail_distance)) = (
        state.head(&line_state.pose),
        note.distances(time, line_state.floor),
    );
    let now = [
        ("X".to_owned(), number(head.x)),
        ("Y".to_owned(), number(head.y)),
        (tr!("quantity-distance"), number(distance)),
        (tr!("quantity-opacity"), number(state.opacity)),
    ];
    facts(
        ui,
        "now",
        now.into_iter().chain(
            note.is_hold()
                .then(|| (tr!("quantity-tail-distance"), number(tail_distance))),
        ),
    );

    if package.format == Format::Rpe {
        controls(ui, &line.controls, note, distance);
    }

    section(ui, tr!("section-fields"));
    let fields = package.format.note_fields(chart, index, note);
    facts(
        ui,
        "fields",
        fields.into_iter().map(|field| (field.name, field.value)),
    );
    ui.add(Label::new(faint(package.format.note_path(index, note)).small()).selectable(true));
    ui.label(faint(tr!("note-path-hint")).small());
}

fn controls(ui: &mut Ui, controls: &Controls, note: &Note, distance: f64) {
    section(ui, tr!("section-controls"));
    let all = [
        ("alphaControl", &controls.alpha),
        ("sizeControl", &controls.size),
        ("posControl", &controls.pos),
        ("yControl", &controls.y),
        ("skewControl", &controls.skew),
    ];
    let applied = all
        .into_iter()
        .take(if note.is_hold() { 1 } else { all.len() });
    facts(
        ui,
        "controls",
        applied.map(|(name, control)| {
            (
                name.to_owned(),
                crate::report::short_number(control.at(distance)),
            )
        }),
    );
    if note.is_hold() {
        ui.label(faint(tr!("hold-takes-alpha-only")).small());
    }
}
