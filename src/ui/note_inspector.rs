//! All about one note at the playhead.

use egui::{Label, RichText, Ui};

use super::theme::{BORDER, DIFFERENCE, NEGATIVE_ALPHA};
use super::widgets::{Fact, card, facts, faint, file_place, number, section};
use crate::chart::{Controls, Note, NoteKind, Rules};
use crate::draw::Selection;
use crate::format::Format;
use crate::package::Package;
use crate::report::short_number;
use crate::scene::{ExplainContext, LineState, PoseCache, explain_in};
use crate::session::{Action, Session, ShownStage, StageContent};
use crate::time::ChartTime;
use crate::{timecode, tr};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    stage: &ShownStage,
    line: usize,
    slot: usize,
    actions: &mut Vec<Action>,
) {
    let package = &*stage.loaded.package;
    let chart = &package.chart;
    let view = stage.field_of_view();
    let line_state = LineState::of(
        chart,
        line,
        stage.shown_seconds(),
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
    if let Some(changes) = session.changes()
        && let Some(change) = changes.of_note(stage.content.age(), line, note.index)
    {
        card(DIFFERENCE).show(ui, |ui| {
            ui.take_available_width();
            ui.label(change.message.to_string());
        });
    }
    explanations(ui, session);
    let hit = timecode::clock(stage.offset.music_time(note.start));
    if ui.link(tr!("go-to-hit", time = hit)).clicked() {
        actions.push(Action::GoToChartTime(ChartTime(note.start)));
    }

    section(ui, tr!("section-now"));
    let head = view.to_chart_units(state.head(&line_state.pose));
    let distances = note.distances(line_state.time, line_state.floor);
    let mut now = vec![
        Fact::new("X", number(head.x)),
        Fact::new("Y", number(head.y)),
        Fact::new(tr!("quantity-distance"), number(state.distance)),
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
        controls(
            ui,
            chart.rules,
            &chart.lines[line].controls,
            note,
            state.distance,
        );
    }

    section(ui, tr!("section-fields"));
    fields(ui, &stage.as_written, line, note.index);
    ui.label(faint(tr!("note-path-hint")).small());
}

/// `number` is the note's in the file.
fn fields(ui: &mut Ui, package: &Package, line: usize, number: u32) {
    let notes = package.chart.lines[line].notes();
    let Some(note) = notes.iter().find(|note| note.index == number) else {
        return;
    };
    let mut fields = Vec::new();
    for field in package.format.note_fields(&package.chart, line, note) {
        fields.push(Fact::new(field.name, field.value));
    }
    facts(ui, "fields", &fields);
    file_place(ui, package.format.note_path(line, note));
}

/// Why the selected note is seen or not on one stage.
struct Explanation {
    content: StageContent,
    text: String,
    is_hidden: bool,
}

impl Explanation {
    fn of(stage: &ShownStage) -> Option<Self> {
        let Selection { line, note } = stage.options.selection?;
        let slot = note?;
        let chart = stage.chart();
        let note = &chart.lines[line].notes()[slot];
        let time = stage.shown_seconds();
        let context = ExplainContext {
            format: stage.loaded.package.format,
            view: stage.field_of_view(),
            offset: stage.offset,
        };
        let mut poses = PoseCache::new(chart, context.view.y_scale);
        let state = LineState::of(chart, line, time, &mut poses).place(note);
        Some(Self {
            content: stage.content,
            text: explain_in(context, chart, line, slot, stage.time).to_string(),
            is_hidden: state.hidden.is_some() && time <= note.end,
        })
    }
}

/// One card, or one for each stage if they explain the note differently.
fn explanations(ui: &mut Ui, session: &Session) {
    let mut explanations: Vec<_> = session
        .stages()
        .iter()
        .filter_map(Explanation::of)
        .collect();
    explanations.dedup_by(|second, first| second.text == first.text);
    for explanation in &explanations {
        let outline = if explanation.is_hidden {
            NEGATIVE_ALPHA
        } else {
            BORDER
        };
        card(outline).show(ui, |ui| {
            ui.take_available_width();
            if explanations.len() > 1 {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(faint(session.stage_name(explanation.content).to_string()).small());
            }
            ui.add(Label::new(RichText::new(&explanation.text).size(14.5)).selectable(true));
        });
    }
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

/// Only the controls that act on this note under those rules are listed.
fn controls(ui: &mut Ui, rules: Rules, controls: &Controls, note: &Note, distance: f64) {
    let in_phira = rules == Rules::Phira;
    let is_hold = note.is_hold();
    // In Phira, a note that stands still takes each control's last key.
    let distance = if in_phira && note.speed == 0.0 {
        f64::INFINITY
    } else {
        distance
    };
    let candidates = [
        ("alphaControl", &controls.alpha, true),
        ("sizeControl", &controls.size, in_phira || !is_hold),
        ("posControl", &controls.pos, !is_hold),
        ("yControl", &controls.y, in_phira || !is_hold),
        ("skewControl", &controls.skew, !in_phira && !is_hold),
    ];
    let mut values = Vec::new();
    for (name, control, applies) in candidates {
        if applies {
            values.push(Fact::new(name, short_number(control.at(distance))));
        }
    }
    facts(ui, "controls", &values);
    if is_hold && !in_phira {
        ui.label(faint(tr!("hold-takes-alpha-only")).small());
    }
}
