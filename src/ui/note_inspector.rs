//! All about one note at the playhead.

use std::sync::{Arc, Weak};

use egui::{Button, Ui};

use super::described::described;
use super::diagnosis_card::DiagnosisCard;
use super::file_fields;
use super::theme::DIFFERENCE;
use super::widgets::{Fact, card, facts, faint, file_place, number, section};
use crate::chart::{Controls, Note, NoteKind, Rules};
use crate::draw::Selection;
use crate::format::Format;
use crate::package::Package;
use crate::report::short_number;
use crate::scene::{AppearanceMemo, ExplainContext, explain_again};
use crate::session::{Action, Diagnosis, Session, ShownStage, StageContent};
use crate::time::ChartTime;
use crate::{msg, timecode, tr};

#[derive(Default)]
pub struct NoteInspector {
    /// There is one for each stage, from left to right.
    memos: [StageMemo; 2],
}

/// When the note appears, and what that was worked out for.
#[derive(Default)]
struct StageMemo {
    package: Weak<Package>,
    selection: Option<Selection>,
    aspect: f64,
    appearance: AppearanceMemo,
}

/// Why the selected note is seen or not on one stage.
struct Explanation {
    content: StageContent,
    text: String,
    diagnosis: Option<Diagnosis>,
}

impl NoteInspector {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        stage: &ShownStage,
        line: usize,
        slot: usize,
        actions: &mut Vec<Action>,
    ) {
        let note = &stage.chart().lines[line].notes()[slot];
        ui.heading(note_title(note, line));
        self.explanations(ui, session, actions);
        if let Some(changes) = session.changes()
            && let Some(change) = changes.of_note(stage.content.age(), line, note.index)
        {
            card(DIFFERENCE).show(ui, |ui| {
                ui.take_available_width();
                ui.label(change.message.to_string());
            });
        }
        let hit = timecode::clock(stage.offset.music_time(note.start));
        let go = Action::GoToChartTime(ChartTime(note.start));
        let button = Button::new(tr!("go-to-hit", time = hit));
        described(go, msg!("tip-go-to-hit")).show(ui, button, actions);

        fields(ui, &stage.as_written, line, note.index);
        state_now(ui, stage, line, note);
        ui.label(faint(tr!("note-path-hint")).small());
    }

    /// One card, or one for each stage if they explain the note differently.
    fn explanations(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let mut explanations = Vec::new();
        for (stage, memo) in session.stages().iter().zip(&mut self.memos) {
            explanations.extend(Explanation::of(stage, memo));
        }
        explanations.dedup_by(|second, first| second.text == first.text);
        for explanation in &explanations {
            let name = || session.stage_name(explanation.content).to_string();
            let card = DiagnosisCard {
                stage_name: (explanations.len() > 1).then(name),
                diagnosis: explanation.diagnosis.as_ref(),
                sentence: Some(&explanation.text),
            };
            card.show(ui, actions);
        }
    }
}

impl StageMemo {
    /// It forgets what it knew if the stage has another chart, note or screen.
    fn for_stage(&mut self, stage: &ShownStage) -> &mut AppearanceMemo {
        let package = Arc::downgrade(&stage.loaded.package);
        let selection = stage.options.selection;
        let aspect = stage.aspect;
        if !self.package.ptr_eq(&package) || self.selection != selection || self.aspect != aspect {
            *self = Self {
                package,
                selection,
                aspect,
                appearance: AppearanceMemo::default(),
            };
        }
        &mut self.appearance
    }
}

impl Explanation {
    fn of(stage: &ShownStage, memo: &mut StageMemo) -> Option<Self> {
        let Selection { line, note } = stage.options.selection?;
        let slot = note?;
        let context = ExplainContext {
            format: stage.loaded.package.format,
            view: stage.field_of_view(),
            offset: stage.offset,
        };
        let memo = memo.for_stage(stage);
        Some(Self {
            content: stage.content,
            text: explain_again(context, stage.chart(), line, slot, stage.time, memo).to_string(),
            diagnosis: stage.diagnose_note(line, slot),
        })
    }
}

pub fn note_title(note: &Note, line: usize) -> String {
    tr!(
        "note-title",
        kind = kind_name(note.kind),
        index = note.index,
        line = line
    )
}

fn state_now(ui: &mut Ui, stage: &ShownStage, line: usize, note: &Note) {
    let line_state = stage.line_state(line);
    let state = line_state.place(note);
    let head = stage
        .field_of_view()
        .to_chart_units(state.head(&line_state.pose));
    let mut now = vec![
        Fact::new("X", number(head.x)),
        Fact::new("Y", number(head.y)),
        Fact::new(tr!("quantity-distance"), number(state.distance)),
        Fact::new(tr!("quantity-opacity"), number(state.opacity)),
    ];
    if note.is_hold() {
        let distances = note.distances(line_state.time, line_state.floor);
        now.push(Fact::new(
            tr!("quantity-tail-distance"),
            number(distances.tail),
        ));
    }
    section(ui, tr!("section-now"));
    facts(ui, "now", &now);

    // Only RPE has controls.
    if stage.loaded.package.format == Format::Rpe {
        section(ui, tr!("section-controls"));
        let rules = stage.chart().rules;
        controls(ui, rules, &line_state.line.controls, note, state.distance);
    }
}

/// `number` is the note's in the file.
fn fields(ui: &mut Ui, package: &Package, line: usize, number: u32) {
    let notes = package.chart.lines[line].notes();
    let Some(note) = notes.iter().find(|note| note.index == number) else {
        return;
    };
    file_fields::show(ui, package.format.note_fields(&package.chart, line, note));
    file_place(ui, package.format.note_path(line, note));
}

/// Charters use these names in Chinese too.
pub fn kind_name(kind: NoteKind) -> &'static str {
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
