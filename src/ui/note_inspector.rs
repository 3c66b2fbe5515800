//! All about one note at the playhead.

use egui::{Label, RichText, Ui};

use super::theme::{BORDER, NEGATIVE_ALPHA};
use super::widgets::{Fact, card, facts, faint, file_place, number, section};
use crate::chart::{Controls, Note, NoteKind};
use crate::format::Format;
use crate::package::Package;
use crate::report::short_number;
use crate::scene::{ExplainContext, LineState, PoseCache, explain_in};
use crate::session::{Action, Session};
use crate::time::ChartTime;
use crate::{timecode, tr};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    package: &Package,
    line: usize,
    slot: usize,
    actions: &mut Vec<Action>,
) {
    let chart = &package.chart;
    let time = session.chart_time();
    let view = session.field_of_view();
    let line_state = LineState::of(
        chart,
        line,
        time.seconds(),
        &mut PoseCache::new(chart, view.y_scale),
    );
    let note = &chart.lines[line].notes()[slot];
    let state = line_state.place(note);

    ui.heading(tr!(
        "note-title",
        kind = kind_name(note.kind),
        index = note.index,
        line = line
    ));
    let is_hidden = state.hidden.is_some() && time.seconds() <= note.end;
    card(if is_hidden { NEGATIVE_ALPHA } else { BORDER }).show(ui, |ui| {
        ui.take_available_width();
        let context = ExplainContext {
            format: package.format,
            view,
            offset: session.offset(),
        };
        let explanation = explain_in(context, chart, line, slot, time);
        ui.add(Label::new(RichText::new(explanation.to_string()).size(14.5)).selectable(true));
    });
    let hit = timecode::clock(session.offset().music_time(note.start));
    if ui.link(tr!("go-to-hit", time = hit)).clicked() {
        actions.push(Action::GoToChartTime(ChartTime(note.start)));
    }

    section(ui, tr!("section-now"));
    let head = view.to_chart_units(state.head(&line_state.pose));
    let distances = note.distances(time.seconds(), line_state.floor);
    let mut now = vec![
        Fact::new("X", number(head.x)),
        Fact::new("Y", number(head.y)),
        Fact::new(tr!("quantity-distance"), number(distances.head)),
        Fact::new(tr!("quantity-opacity"), number(state.opacity)),
    ];
    if note.is_hold() {
        now.push(Fact::new(
            tr!("quantity-tail-distance"),
            number(distances.tail),
        ));
    }
    facts(ui, "now", &now);

    // Only RPE has controls.
    if package.format == Format::Rpe {
        section(ui, tr!("section-controls"));
        controls(ui, &chart.lines[line].controls, note, distances.head);
    }

    section(ui, tr!("section-fields"));
    let mut fields = Vec::new();
    for field in package.format.note_fields(chart, line, note) {
        fields.push(Fact::new(field.name, field.value));
    }
    facts(ui, "fields", &fields);
    file_place(ui, package.format.note_path(line, note));
    ui.label(faint(tr!("note-path-hint")).small());
}

/// Charters use these names in Chinese too.
fn kind_name(kind: NoteKind) -> &'static str {
    match kind {
        NoteKind::Tap => "Tap",
        NoteKind::Hold => "Hold",
        NoteKind::Flick => "Flick",
        NoteKind::Drag => "Drag",
    }
}

fn controls(ui: &mut Ui, controls: &Controls, note: &Note, distance: f64) {
    let mut applied = vec![("alphaControl", &controls.alpha)];
    if !note.is_hold() {
        applied.push(("sizeControl", &controls.size));
        applied.push(("posControl", &controls.pos));
        applied.push(("yControl", &controls.y));
        applied.push(("skewControl", &controls.skew));
    }
    let mut values = Vec::new();
    for (name, control) in applied {
        values.push(Fact::new(name, short_number(control.at(distance))));
    }
    facts(ui, "controls", &values);
    if note.is_hold() {
        ui.label(faint(tr!("hold-takes-alpha-only")).small());
    }
}
