use phiscope::chart::{Chart, NoteKind, sum};
use phiscope::format::{self, Format, FormatError, Info, OffsetTrial};
use phiscope::package::Package;
use phiscope::report::{Rule, limits};
use phiscope::scene::Hidden;
use serde_json::{Value, json};

use crate::common::*;

fn read_text(text: &str) -> Chart {
    format::read(text.as_bytes()).unwrap().chart
}

fn refusal(text: &str) -> String {
    format::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_chart() {
    let layer = json!({"moveXEvents": [event(0.0, 2.0, 0, 150)]});
    let clean = rpe([line(layer, [tap(1.0)]).with(json!({"Name": "判定线的名字"}))]);
    let text = serde_json::to_string_pretty(&clean).unwrap();
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect::<Vec<u8>>()
    };
    let respelled = |old: &str, new: &str| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new).into_bytes()
    };
    let variants = [
        format!("\u{feff} \r\n{}\r\n\0\0", text.replace('\n', "\r\n")).into_bytes(),
        encoding_rs::GBK.encode(&text).0.into_owned(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        respelled("\"end\": 150", "\"end\": \" 1.5e2\""),
        respelled("\"alpha\": 255", "\"alpha\": 255.0"),
        respelled(
            "\"isCover\": 1",
            "\"isCover\": 0, \"isCover\": true, \"new\": {\"a\": [\"}\"]}",
        ),
        respelled("\"yOffset\": 0", "\"yOffset\": null, \"tint\": []"),
        respelled("line.png", "line.png\\u0000\\u0000"),
        respelled("\"notes\"", "\"notes\": [{}, {}], \"n\\u006ftes\""),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(
            format::read(bytes).unwrap().chart,
            read(&clean),
            "variant {number}"
        );
    }
}

#[test]
fn an_error_gives_the_path_the_line_the_column_and_the_cause() {
    let text = r#"{"BPMList": [{"bpm": 60}],
"judgeLineList": [{}, {"Name": "判定", "notes": [null, {"positionX": "left"}]}]}"#;
    assert_eq!(
        refusal(text),
        "judgeLineList[1].notes[1].positionX (line 2, column 73): \
         invalid value: string \"left\", expected a number"
    );
    assert!(refusal(&text[..50]).contains("ends too early"));
    assert!(refusal("{\"BPMList\": [],}").contains("line 1, column 16"));
    assert!(refusal("{\"judgeLineList\": []}").contains("no tempo"));
    assert!(
        refusal("{\"BPMList\": [{\"bpm\": 60}, {\"bpm\": 0}]}").starts_with("BPMList[1].bpm is 0")
    );
    for other in ["<html>", "[1]", "{\"effects\": []}"] {
        assert!(refusal(other).contains("not an RPE, PEC or official chart"));
    }
    assert_eq!(refusal(" \n"), "the file is empty");
}

#[test]
fn an_error_says_whether_it_is_one_of_our_limits() {
    let error_of = |text: &str| format::read(text.as_bytes()).unwrap_err();
    assert_eq!(error_of(""), FormatError::Empty);
    assert_eq!(error_of("175"), FormatError::NoTempo { list: "bp" });
    assert!(!error_of("175\ncv -1 0 1").is_our_limit());
    assert!(error_of(&format!("175\ncv {} 0 1", limits::LINES)).is_our_limit());
    let oversized = vec![b' '; limits::INFO_BYTES + 1];
    assert!(
        Info::read("info.yml", &oversized)
            .unwrap_err()
            .is_our_limit()
    );
}

const PEC_CHART: &str = "275
bp 0 120
cv 1 0 14
cm 1 2 4 2048 1400 5
cp 1 0 1024 0
cr 1 0 2 90 1
ca 1 0 255
n2 1 2 6 -512 2 1
# 2
& 0.5
n4 1 1 0 1 0 # 3 & 4
";

#[test]
fn pec_events_become_layer_0() {
    let file = format::read(PEC_CHART.as_bytes()).unwrap();
    assert_eq!(file.format, Format::Pec);
    assert_eq!(file.chart.offset.seconds(), 0.1);
    let [unused, line] = &file.chart.lines[..] else {
        panic!("the chart has two lines")
    };
    assert!(unused.x.is_empty());
    assert_eq!(sum(&line.x, 1.5), 168.75);
    assert_eq!(sum(&line.y, 1.5), -225.0);
    assert_eq!(sum(&line.rotation, 0.5), 45.0);
    assert_eq!(line.speed_at(1.0), 9.0);
}

#[test]
fn pec_notes_take_the_speed_and_width_that_follow_them() {
    let chart = read_text(PEC_CHART);
    let [drag, hold] = chart.lines[1].notes() else {
        panic!("the line has two notes")
    };
    assert_eq!([hold.start, hold.end], [1.0, 3.0]);
    assert_eq!([hold.x, hold.speed, hold.size], [-337.5, 2.0, 0.5]);
    assert!(!hold.above && hold.fake);
    assert_eq!(drag.kind, NoteKind::Drag);
    assert_eq!(drag.index, 1);
    assert_eq!([drag.speed, drag.size], [3.0, 4.0]);
}

#[test]
fn pec_takes_any_line_ending_and_tabs() {
    let with_crlf = PEC_CHART.replace('\n', "\r\n");
    let with_cr_and_tabs = PEC_CHART.replace('\n', "\r").replace(' ', "\t");
    assert_eq!(read_text(&with_crlf), read_text(PEC_CHART));
    assert_eq!(read_text(&with_cr_and_tabs), read_text(PEC_CHART));
}

#[test]
fn pec_alpha_codes_hide_or_time_the_notes() {
    let hidden = |alpha: i32, time| {
        let text = format!("175\nbp 0 60\ncv 0 0 1\nca 0 0 {alpha}\nn1 0 4 0 1 0");
        place(&read_text(&text), 0, time).hidden
    };
    assert_eq!(hidden(-1, 1.0), Some(Hidden::NegativeAlpha));
    assert_eq!(hidden(-2, 1.0), None);
    assert_eq!(hidden(-115, 2.4), Some(Hidden::VisibleTime));
    assert_eq!(hidden(-115, 2.6), None);
}

#[test]
fn a_pec_easing_above_29_is_linear_and_the_finding_says_so() {
    for easing in [30, 99, 1_157_627_904] {
        // The move stands before the command that gives its starting point.
        let text = format!("175\nbp 0 60\ncm 0 0 4 1024 300 {easing}\ncp 0 0 1024 700\n");
        let folder = folder_of(&[("a.pec", text.as_bytes())]);
        let state = run(folder.path(), "state a.pec --at 1 --hidden").json();
        assert_near(state[0]["lines"][0]["y"].as_f64().unwrap(), -64.29, 0.01);
        let findings = run(folder.path(), "check a.pec --json").json();
        let bad_value = findings.iter().find(|found| found["rule"] == "bad-value");
        let message = bad_value.unwrap()["message"].as_str().unwrap();
        assert!(
            message.contains(&format!("cm has easing {easing}")),
            "{message}"
        );
        assert!(message.contains("Linear is used"), "{message}");
    }
}

#[test]
fn a_pec_error_names_its_line() {
    assert_eq!(
        refusal("175\nbp 0 60\n\ncx 0 1"),
        "line 4: “cx” is not a PEC command"
    );
    assert_eq!(
        refusal("175\nbp 0 60\ncp 0 0 1,5 2"),
        "line 3: “1,5” is not a number"
    );
    assert_eq!(
        refusal("175\nbp 0 60\nn1 0 1\ncv 0 0 1"),
        "line 3: the command needs more numbers"
    );
}

/// An official chart of one line, whose move event has the fields in `position`.
fn official_chart(version: u32, position: Value) -> Chart {
    let lasting = |fields: Value| json!({"startTime": -999_999, "endTime": 1e9}).with(fields);
    let reversed = json!({"startTime": 9, "endTime": 1, "end": 77});
    let line = json!({
        "bpm": 120,
        "speedEvents": [lasting(json!({"value": 1}))],
        "judgeLineMoveEvents": [lasting(position)],
        "judgeLineRotateEvents": [lasting(json!({"start": 30, "end": 30})), reversed],
        "judgeLineDisappearEvents": [lasting(json!({"start": -1, "end": -1}))],
        "notesAbove": [{"type": 3, "time": 64, "holdTime": 64, "speed": 0.5}],
        "notesBelow": [{"type": 2, "time": 32, "positionX": 2, "speed": 2}],
    });
    read(&json!({"formatVersion": version, "offset": 0.5, "judgeLineList": [line]}))
}

#[test]
fn official_charts_convert_in_both_versions() {
    let fractions = json!({"start": 0.75, "end": 0.75, "start2": 0.25, "end2": 0.25});
    let packed = json!({"start": 660_130, "end": 660_130});
    for chart in [official_chart(3, fractions), official_chart(1, packed)] {
        let line = &chart.lines[0];
        assert_eq!(sum(&line.x, 1.0), 337.5);
        assert_eq!(sum(&line.y, 1.0), -225.0);
        assert_eq!(sum(&line.rotation, 1.0), -30.0);
        assert_eq!(line.alpha_at(1.0), 0.0);
        assert_eq!(chart.offset.seconds(), 0.5);
        assert_eq!(place(&chart, 1, 0.0).local.to_array(), [151.875, -540.0]);

        // A hold's head moves at the line's speed, and its length is 0.5 × 540 for each second
        // that remains.
        let approaching = place(&chart, 0, 0.0);
        assert_eq!([approaching.local.y, approaching.tail_y], [540.0, 810.0]);
        let held = place(&chart, 0, 1.5);
        assert_eq!([held.local.y, held.tail_y], [0.0, 135.0]);
    }
    assert!(refusal(r#"{"formatVersion": 2, "judgeLineList": []}"#).contains("only 1, 3 and"));
}

#[test]
fn official_version_3473_is_version_3() {
    let moves = json!({"endTime": 64, "start": 0.5, "end": 1, "start2": 0.2, "end2": 0.4});
    let line = json!({"bpm": 60, "judgeLineMoveEvents": [moves]});
    let chart = |version: u32| json!({"formatVersion": version, "judgeLineList": [line]});
    let folder = folder_of(&[
        ("a.json", chart(3).to_string().as_bytes()),
        ("b.json", chart(3473).to_string().as_bytes()),
    ]);
    let output = |command| run(folder.path(), command).assert_success().json();
    assert_eq!(output("state b.json --at 1"), output("state a.json --at 1"));
}

#[test]
fn info_files_read_as_people_save_them() {
    let text = "#\r\nName: 雨: 第二章 \r\nSong: a.mp3\r\nLevel: 12\r\nChart: a.json\r\n";
    let csv = "标题,,,\nChart,Music,Name,Level\n谱面,音乐,名称,等级\n\
        a.json,a.mp3,\"雨: 第二章\",12\n,,,\n";
    let yaml = "name: '雨: 第二章'\nlevel: 1\nlevel: 12\nchart: a.json\nmusic: a.mp3\n\
        format: null\ntags: [x]\n";
    for (name, text) in [
        ("info.txt", text),
        ("info.csv", csv),
        ("info.csv", &csv.replace(',', ";")),
        ("info.yml", yaml),
    ] {
        for bytes in [
            text.as_bytes(),
            format!("\u{feff}{text}").as_bytes(),
            &encoding_rs::GBK.encode(text).0,
        ] {
            let [info] = &Info::read(name, bytes).unwrap()[..] else {
                panic!("{name} describes one chart")
            };
            let read = [
                &info.metadata.name,
                &info.metadata.level,
                &info.chart,
                &info.metadata.music,
            ]
            .map(|field| field.as_deref().unwrap());
            assert_eq!(read, ["雨: 第二章", "12", "a.json", "a.mp3"], "{name}");
        }
    }
}

#[test]
fn a_bad_number_in_info_csv_is_named_with_its_line() {
    let bytes = b"Chart,AspectRatio\r\na.json,wide\r\n";
    let info = Info::read("info.csv", bytes).unwrap().remove(0);
    assert_eq!(info.chart.as_deref(), Some("a.json"));
    assert_eq!(
        info.complaints[0].to_string(),
        "line 2: AspectRatio must be a number"
    );
}

/// What the commands `info` and `check` print.
struct Printed {
    info: Value,
    findings: String,
}

/// Runs both commands on a package with that line in the middle of its info.yml.
fn with_info_row(row: &str) -> Printed {
    let yaml = format!("level: IN Lv.15\r\n{row}\r\ntags:\r\n- a\r\ncharter: 'Null'\r\n");
    let folder = folder_of(&[
        ("chart.json", rpe([]).to_string().as_bytes()),
        ("info.yml", yaml.as_bytes()),
    ]);
    let info = run(folder.path(), "info . --json").json().remove(0);
    assert_eq!(info["level"], "IN Lv.15", "{row}");
    assert_eq!(info["charter"], "Null", "{row}");
    let findings = run(folder.path(), "check . --all --json").out;
    Printed { info, findings }
}

#[test]
fn a_mistyped_value_in_info_yml_costs_only_itself() {
    for (row, complaint) in [
        ("offset: abc", "line 2: offset must be a number"),
        ("offset: [1", "line 2: offset must be a number"),
        ("aspectRatio: 16:9", "line 2: aspectRatio must be a number"),
        (
            "backgroundDim: .nan",
            "line 2: backgroundDim must be a number",
        ),
        ("name: [x]", "line 2: name must be text"),
        (
            "holdPartialCover: maybe",
            "line 2: holdPartialCover must be true or false",
        ),
        ("just some words", "Line 2 of info.yml is not valid"),
    ] {
        let Printed { info, findings } = with_info_row(row);
        assert_eq!(info["offset"], 0.0);
        assert!(findings.contains(complaint), "{row}: {findings}");
    }
}

#[test]
fn a_title_that_needed_quotes_is_read_as_written_and_phira_is_said_to_refuse_it() {
    for (row, name) in [
        ("name: Re: Zero # a comment", "Re: Zero"),
        ("name: [SP] 雨", "[SP] 雨"),
        ("name: *Feels Seasickness...*", "*Feels Seasickness...*"),
        ("name: @home", "@home"),
        ("name: 'It's me'", "It's me"),
        ("name: \"Unclosed", "\"Unclosed"),
        ("name：雨", "雨"),
        ("name:Rain", "Rain"),
        ("  name: Indented", "Indented"),
    ] {
        let Printed { info, findings } = with_info_row(row);
        assert_eq!(info["name"], name);
        assert!(findings.contains("Line 2 of info.yml"), "{row}: {findings}");
    }
}

#[test]
fn valid_info_yml_is_read_as_yaml() {
    let read = |text: &str| Info::read("info.yml", text.as_bytes()).unwrap().remove(0);
    let text = "charter: &me 007\ncomposer: *me\nlevel: 15.10\nname: >\n  Two\n  rows\n\
        illustrator: ~\nintro: |\n  offset: 9\nother:\n  offset: 9\n";
    let info = read(text);
    let metadata = &info.metadata;
    assert_eq!(metadata.composer.as_deref(), Some("007"));
    assert_eq!(metadata.level.as_deref(), Some("15.10"));
    assert_eq!(metadata.name.as_deref(), Some("Two rows"));
    assert!(metadata.illustrator.is_none() && info.offset.is_none());
    assert!(info.complaints.is_empty());

    // A broken line elsewhere does not turn nested text into keys.
    let broken = read(&format!("{text}tip: a: b\n"));
    assert_eq!(broken.metadata.name, metadata.name);
    assert_eq!(broken.offset, None);

    let flow = read(r#"{"name": "a", "offset": "soon", "backgroundDim": "0.5"}"#);
    assert_eq!(flow.background_dim, Some(0.5));
    assert_eq!(flow.complaints.len(), 1);
    assert_eq!(read("# Nothing yet\n"), Info::default());
    assert!(Info::read("info.yml", b"<html>").is_err());
}

#[test]
fn extra_json_has_its_own_tempo_and_skips_only_what_is_broken() {
    let vars = json!({"color": [255, 0, 51, 255], "extend": [event(2.0, 4.0, 1, 3)], "radius": []});
    let effects = [
        json!({"start": "soon"}),
        json!({"start": [2, 0, 1], "end": [4, 0, 1], "shader": "vignette", "vars": vars}),
    ];
    let extra = json!({"bpm": 120, "effects": effects}).to_string();
    let package = package(&rpe([]), &[("extra.json", extra.as_bytes())]);
    let [effect] = &package.extra.effects[..] else {
        panic!("one effect can be read")
    };
    assert_eq!([effect.start, effect.end], [1.0, 2.0]);
    assert!(!effect.global);
    let [color, extend] = &effect.variables[..] else {
        panic!("two variables have values")
    };
    assert_eq!(color.track.value(0.0), [255.0, 0.0, 51.0, 255.0]);
    let extents = [0.0, 1.5, 9.0].map(|time| extend.track.value(time)[0]);
    assert_eq!(extents, [1.0, 2.0, 3.0]);
    let warning = package.warnings()[0].to_string();
    assert!(
        warning.contains("effects[0] in extra.json is skipped"),
        "{warning}"
    );
}

#[test]
fn unsupported_keys_in_extra_json_are_named_once_for_each_kind_of_object() {
    let eased = event(0.0, 1.0, 0, 1).with(json!({"zIndex": 1, "trajectory": []}));
    let on_path = event(1.0, 2.0, 1, 0).with(json!({"trajectory": {"x": "t"}}));
    let extra = json!({
        "globalEvents": {"version": 1},
        "bpm": [{"time": [0, 0, 1], "bpm": 60, "customEasing": [1]}],
        "effects": [{"shader": "chromatic", "trajectory": [1], "vars": {"power": [eased, eased]}}],
        "videos": [{"path": "a.mp4", "blockAreaList": [1], "alpha": [eased, on_path]}],
    });
    let tempo = read_text("175\nbp 0 60").tempo;
    let file = format::read_extra(
        extra.to_string().as_bytes(),
        &tempo,
        phiscope::chart::Rules::Rpe,
    )
    .unwrap();
    let mut paths = Vec::new();
    for finding in &file.findings {
        assert_eq!(finding.rule, Rule::Unsupported);
        paths.push(finding.path.as_deref().unwrap());
    }
    assert_eq!(
        paths,
        [
            "extra.json: globalEvents",
            "extra.json: bpm[0].customEasing",
            "extra.json: effects[0].trajectory",
            "extra.json: effects[0].vars.power[0].zIndex",
            "extra.json: videos[0].blockAreaList",
            "extra.json: videos[0].alpha[1].trajectory",
        ]
    );
    assert_eq!(file.findings[3].unlisted, 2);
    assert_eq!(file.extra.effects[0].variables.len(), 1);
}

#[test]
fn every_format_reports_a_reversed_hold_and_an_unknown_type_at_its_own_path() {
    let faults = |text: &str| {
        let mut faults = Vec::new();
        for finding in format::read(text.as_bytes()).unwrap().findings {
            faults.push(format!("{} {}", finding.rule.name(), finding.path.unwrap()));
        }
        faults
    };
    let chart = rpe([line_with([
        hold(2.0, 1.0),
        tap(3.0).with(json!({"type": 7})),
    ])]);
    assert_eq!(
        faults(&chart.to_string()),
        [
            "reversed-time judgeLineList[0].notes[0].endTime",
            "bad-value judgeLineList[0].notes[1].type"
        ]
    );

    let reversed = json!({"type": 3, "time": 64, "holdTime": -32});
    let line = json!({"bpm": 60, "notesAbove": [reversed], "notesBelow": [{"type": 7}]});
    let chart = json!({"formatVersion": 3, "judgeLineList": [line]});
    assert_eq!(
        faults(&chart.to_string()),
        [
            "reversed-time judgeLineList[0].notesAbove[0]",
            "bad-value judgeLineList[0].notesBelow[0]"
        ]
    );

    assert_eq!(
        faults("175\nbp 0 60\nn2 0 2 1 0 1 0"),
        ["reversed-time PEC line 3"]
    );
}

#[test]
fn a_note_is_described_by_the_names_and_units_of_its_file() {
    let described = |text: &str, line: usize| {
        let file = format::read(text.as_bytes()).unwrap();
        let chart = &file.chart;
        let fields = file
            .format
            .note_fields(chart, line, &chart.lines[line].notes()[0]);
        let words: Vec<String> = fields
            .iter()
            .map(|field| format!("{} [{}] {}", field.label, field.key, field.value))
            .collect();
        words.join(", ")
    };
    let note = tap(0.0).with(json!({"startTime": [100, 13, 36]}));
    let chart = rpe([line_with([note]).with(json!({"bpmfactor": 1.7}))]);
    assert!(described(&chart.to_string(), 0).starts_with("Start [startTime] 100:13/36, "));

    assert_eq!(
        described("175\nbp 0 177\nn2 0 1.333 2.5 -819.2 2 0\n# 1.5\n& 2", 0),
        "Start [] 1.333, End [] 2.5, X position [] -819.2, In front [] no, Fake [] no, \
         Speed [#] 1.5, Width [&] 2"
    );

    let hold = json!({"type": 3, "time": 3211, "holdTime": 40, "positionX": -2.25, "speed": 2.2});
    let lines = json!([{"bpm": 120}, {"bpm": 177, "notesAbove": [hold]}]);
    let chart = json!({"formatVersion": 3, "judgeLineList": lines});
    assert_eq!(
        described(&chart.to_string(), 1),
        "Start [time] 3211, Length [holdTime] 40, X position [positionX] -2.25, Speed [speed] 2.2"
    );
}

/// Tries 45 ms on a chart whose own offset is 50 ms, with and without an offset in info.yml.
/// `template` has an `N` in the offset's place, and `own` and `advised` are values for it.
fn assert_offset_advice(template: &str, own: &str, advised: &str, advice: &str) {
    let cases = [
        ("chart: a", "of 45 ms instead of 50. "),
        (
            "chart: a\noffset: 0.1",
            "of 145 ms instead of 150, of which info.yml gives 100. ",
        ),
    ];
    for (info, opening) in cases {
        let open = |offset| {
            let text = template.replace('N', offset);
            Package::in_memory(&[("a", text.as_bytes()), ("info.yml", info.as_bytes())]).unwrap()
        };
        let package = open(own);
        let loaded_seconds = package.chart.offset.seconds();
        let trial = OffsetTrial {
            loaded_ms: loaded_seconds * 1e3,
            info_ms: package.info.offset.unwrap_or(0.0) * 1e3,
            change_ms: -5.0,
        };
        let message = trial.message(package.format).to_string();
        assert!(message.contains(opening), "{message}");
        assert!(message.contains(advice), "{message}");
        let advised_seconds = open(advised).chart.offset.seconds();
        assert_near(advised_seconds, loaded_seconds - 0.005, 1e-9);
    }
}

#[test]
fn following_the_offset_message_gives_the_offset_that_was_tried() {
    let rpe = r#"{"BPMList": [{"bpm": 60}], "META": {"offset": N}}"#;
    assert_offset_advice(rpe, "50", "45", "type 45 as");
    assert_offset_advice("N\nbp 0 60", "225", "220", "write 220 on the first line");
    let official = r#"{"formatVersion": 3, "offset": N, "judgeLineList": [{"bpm": 60}]}"#;
    assert_offset_advice(official, "0.05", "0.045", "to 0.045 (seconds)");
}
