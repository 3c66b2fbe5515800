//! All about one note at the playhead.

use egui::{Label, RichText, Ui};

use super::theme::{NEGATIVE_ALPHA, RULE, card, facts, faint, number, section};
use crate::app::actions::Action;
use crate::chart::Note;
use crate::package::Package;
use crate::scene::{Poser, Stance, explain};
use crate::timecode;
use crate::tr;

pub fn show(
    ui: &mut Ui,
    package: &Package,
    index: usize,
    slot: usize,
    time: f64,
    actions: &mut Vec<Action>,
) {
    let chart = &package.chart;
    let stance = Stance::of(chart, index, time, &mut Poser::new(chart, 1.0));
    let (line, note) = (stance.line, &stance.line.notes()[slot]);
    let state = stance.place(note);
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
        ui.add(
            Label::new(RichText::new(explain(chart, index, slot, time).to_string()).size(14.5))
                .selectable(true),
        );
    });
    let beat = |time: f64| timecode::beat(chart.tempo.beat(time / line.bpm_factor));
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
    let (head, (distance, tail_distance)) =
        (state.head(&stance.pose), note.distances(time, stance.floor));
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

    section(ui, tr!("section-controls"));
    let controls = &line.controls;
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
                crate::message::short_number(control.at(distance)),
            )
        }),
    );
    if note.is_hold() {
        ui.label(faint(tr!("hold-takes-alpha-only")).small());
    }

    section(ui, tr!("section-fields"));
    let visible_time = if note.visible_time >= Note::ALWAYS_VISIBLE {
        "∞".to_owned()
    } else {
        number(note.visible_time)
    };
    let fields = [
        ("startTime", beat(note.start)),
        ("endTime", beat(note.end)),
        ("positionX", number(note.x)),
        ("above", if note.above { tr!("yes") } else { tr!("no") }),
        ("speed", number(note.speed)),
        ("size", number(note.size)),
        ("alpha", number(note.opacity * 255.0)),
        ("yOffset", number(note.y_offset)),
        ("visibleTime", visible_time),
        ("isFake", if note.fake { tr!("yes") } else { tr!("no") }),
    ];
    facts(
        ui,
        "fields",
        fields.map(|(name, value)| (name.to_owned(), value)),
    );
    ui.add(Label::new(faint(package.format.note_path(index, note)).small()).selectable(true));
    ui.label(faint(tr!("note-path-hint")).small());
}
