//! What Phira refuses in the fields of an official chart.

use super::fields::Presence::{NotNull, Required};
use super::fields::{Fields, INT32, every_key};
use crate::chart::TrackKind;
use crate::format::json::{LinePosition, List};
use crate::format::kind::Format;
use crate::format::official::raw;
use crate::format::rpe::raw::Root;
use crate::msg;
use crate::report::{Finding, FindingCollector};

pub fn of_official_root(root: &Root) -> Vec<Finding> {
    let mut findings = FindingCollector::sharing(1);
    let mut fields = Fields::new(&mut findings, "", &std::convert::identity);
    fields.check_repeats(root, |key| {
        matches!(key, "formatVersion" | "offset" | "judgeLineList")
    });
    fields.check_f32("offset", root.official_offset, Required);
    fields.check_integer("formatVersion", root.official_version, INT32, Required);
    let version = root.official_version.or(0.0);
    if version != 1.0 && version != 3.0 {
        let message = msg!("phira-official-version", version = version);
        fields.refuse("formatVersion", message);
    }
    findings.into_findings()
}

pub fn of_official_line(raw: &raw::Line, position: LinePosition) -> Vec<Finding> {
    let line = position.index;
    let mut findings = FindingCollector::sharing(position.line_count);
    let locate = |finding: Finding| {
        finding
            .on_line(line)
            .at_path(format!("judgeLineList[{line}]"))
    };
    let tracks = [
        (TrackKind::Speed, &raw.speed),
        (TrackKind::X, &raw.moves),
        (TrackKind::Rotation, &raw.rotation),
        (TrackKind::Alpha, &raw.opacity),
    ];
    let sides = [("notesAbove", &raw.above), ("notesBelow", &raw.below)];

    let mut fields = Fields::new(&mut findings, "judgeLineList", &locate);
    fields.check_repeats(raw, every_key);
    fields.check_f64("bpm", raw.bpm, Required);
    for (kind, events) in tracks {
        let list = Format::Official.track_name(kind);
        fields.check_list(list, events, Required);
        if events.form.is_given() && events.items.iter().all(is_dropped) {
            fields.refuse_once(list, "phira-needs-event");
        }
    }
    for (list, notes) in sides {
        fields.check_list(list, notes, Required);
    }

    for (kind, events) in tracks {
        check_events(&mut findings, line, kind, events);
    }
    for (list, notes) in sides {
        check_notes(&mut findings, line, list, notes);
    }
    findings.into_findings()
}

fn is_dropped(event: &raw::Event) -> bool {
    event.end.or(0.0) < event.start.or(0.0)
}

fn check_events(
    findings: &mut FindingCollector,
    line: usize,
    kind: TrackKind,
    events: &List<raw::Event>,
) {
    for event in &events.items {
        let locate = |finding: Finding| {
            let path = Format::Official.event_path(line, kind, 0, event.index);
            finding.on_line(line).at_path(path)
        };
        let mut fields = Fields::new(findings, "events", &locate);
        fields.check_f64("startTime", event.start, Required);
        fields.check_f64("endTime", event.end, Required);
        if kind == TrackKind::Speed {
            fields.check_repeats(event, |key| {
                matches!(key, "startTime" | "endTime" | "value")
            });
            fields.check_f32("value", event.speed, Required);
        } else {
            fields.check_repeats(event, |key| key != "value");
            fields.check_f32("start", event.from, Required);
            fields.check_f32("end", event.to, Required);
            fields.check_f32("start2", event.from_y, NotNull);
            fields.check_f32("end2", event.to_y, NotNull);
        }
    }
}

fn check_notes(findings: &mut FindingCollector, line: usize, list: &str, notes: &List<raw::Note>) {
    for note in &notes.items {
        let locate = |finding: Finding| {
            let path = format!("judgeLineList[{line}].{list}[{}]", note.index);
            finding.on_line(line).at_path(path)
        };
        let mut fields = Fields::new(findings, "notes", &locate);
        fields.check_repeats(note, every_key);
        fields.check_note_type(note.kind);
        fields.check_f64("time", note.time, Required);
        fields.check_f64("holdTime", note.hold_time, Required);
        fields.check_f32("positionX", note.x, Required);
        fields.check_f32("speed", note.speed, Required);
        fields.check_unused("floorPosition", note.floor, Required);
    }
}
