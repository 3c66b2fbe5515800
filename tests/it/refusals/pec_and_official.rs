//! What Phira refuses in PEC and official charts.

use super::*;

const PEC: &str = "0\nbp 0 120\ncv 0 0 10\ncp 0 0 1024 300\ncd 0 0 0\nca 0 0 255\nn1 0 4 0 1 0\n";

#[test]
fn pec_charts() {
    // Each row has a message's id, a part of the chart, and two texts to put in its place.
    let note = "n1 0 4 0 1 0";
    for [id, part, trigger, near_miss] in [
        ["phira-pec-first-row", "0\nbp", "\n0\nbp", " 0\n\nbp"],
        ["phira-pec-first-row", "0\nbp", "0 bp", "0\r\nbp"],
        ["phira-pec-first-row", "\n", "\r", "\r\n"],
        [
            "phira-pec-late-tempo",
            "cv 0 0 10",
            "cv 0 0 10\nbp 8 90",
            "bp 8 90\ncv 0 0 10",
        ],
        [
            "phira-pec-crowded-row",
            "cd 0 0 0",
            "cd 0 0 0 cd 0 1 0",
            "cd 0 0 0\ncd 0 1 0",
        ],
        [
            "phira-pec-crowded-row",
            note,
            "n1 0 4 0 1 0 & 1 # 1",
            "n1 0 4 0 1 0 # 1 & 1",
        ],
        [
            "phira-pec-needs-whole",
            note,
            "n1 0.0 4 0 1 0",
            "n1 0 4.0 0.5 1 0",
        ],
        [
            "phira-pec-needs-whole",
            note,
            "n2 0 4 5 0 -1 0",
            "n2 0 4 5 0 2 0",
        ],
        ["phira-pec-fake-flag", note, "n1 0 4 0 1 2", "n1 0 4 0 1 1"],
        [
            "phira-pec-easing",
            note,
            "cr 0 1 2 90 256",
            "cr 0 1 2 90 255",
        ],
        [
            "phira-pec-easing",
            note,
            "cm 0 1 2 9 9 1.0",
            "cm 0 1 2 9 9 0",
        ],
        ["phira-number-too-large", note, "cv 0 1 1e39", "cv 0 1 1e38"],
        [
            "phira-pec-eases-first",
            "cd 0 0 0",
            "cr 0 0 4 90 1",
            "cr 0 0 4 90 1\ncd 0 0 0",
        ],
        [
            "phira-pec-eases-first",
            "ca 0 0 255",
            "ca 0 2 0\ncf 0 0 1 9",
            "cf 0 1 1 9",
        ],
        ["phira-pec-lacks-commands", "cd 0 0 0", "", "cd 0 9 0"],
    ] {
        println!("{trigger:?}");
        assert_refuses(
            id,
            [trigger, near_miss].map(|text| of_bytes(PEC.replace(part, text))),
        );
    }
}

#[test]
fn a_pec_line_that_is_skipped_is_named_with_what_it_lacks() {
    let third_line = "cv 2 0 10\ncp 2 0 1024 300\ncd 2 0 0\nca 2 0 255\n";
    let [finding] = refusals_of(&of_bytes(format!("{PEC}{third_line}")))
        .try_into()
        .unwrap();
    assert_eq!(finding.line, Some(1));
    assert!(finding.message.to_string().contains("cv, cp, cd, ca"));
}

fn official_event() -> Value {
    json!({"startTime": 0, "endTime": 1e9, "start": 0.5, "end": 0.5})
}

fn official_note() -> Value {
    json!({"type": 1, "time": 64, "holdTime": 0, "positionX": 0, "speed": 1, "floorPosition": 1})
}

fn official(line_fields: Value) -> Value {
    let line = json!({
        "bpm": 120, "notesAbove": [official_note()], "notesBelow": [],
        "speedEvents": [{"startTime": 0, "endTime": 1e9, "value": 1}],
        "judgeLineMoveEvents": [official_event()],
        "judgeLineRotateEvents": [official_event()],
        "judgeLineDisappearEvents": [official_event()],
    });
    json!({"formatVersion": 3, "offset": 0, "judgeLineList": [line.with(line_fields)]})
}

#[test]
fn official_charts() {
    let rows = json!([
        ["phira-official-version", "formatVersion", 3473, 1],
        ["phira-needs-integer", "formatVersion", 3.0, 3],
        ["phira-needs-field", "offset", null, 0.1],
    ]);
    assert_fields(|fields| of_chart(official(json!({})).with(fields)), rows);

    let reversed = official_event().with(json!({"endTime": -1}));
    let without_y = official_event().with(json!({"start2": null}));
    let rows = json!([
        ["phira-needs-field", "notesBelow", null, []],
        ["phira-needs-number", "bpm", "120", 120.5],
        [
            "phira-needs-event",
            "judgeLineRotateEvents",
            [],
            [official_event()]
        ],
        [
            "phira-needs-event",
            "judgeLineMoveEvents",
            [reversed],
            [reversed, official_event()]
        ],
        [
            "phira-null-field",
            "judgeLineMoveEvents",
            [without_y],
            [official_event()]
        ],
        [
            "phira-needs-field",
            "speedEvents",
            [official_event()],
            [official_event().with(json!({"value": 0}))]
        ],
    ]);
    assert_fields(|fields| of_chart(official(fields)), rows);

    let rows = json!([
        ["phira-needs-field", "floorPosition", null, 0],
        ["phira-needs-field", "holdTime", null, 0.5],
        ["phira-out-of-range", "type", 0, 4],
    ]);
    let of_note = |fields| {
        of_chart(official(
            json!({"notesBelow": [official_note().with(fields)]}),
        ))
    };
    assert_fields(of_note, rows);
}

#[test]
fn an_official_chart_with_meta_is_taken_for_rpe() {
    let with_meta = of_chart(official(json!({})).with(json!({"META": {}})));
    let declared = adding(with_meta.clone(), "info.yml", "format: pgr");
    assert_refuses("phira-official-with-meta", [with_meta, declared]);
}
