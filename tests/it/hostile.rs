//! Input from strangers: refused past a limit, and harmless below it.

use phiscope::report::limits;
use serde_json::{Value, json};

use crate::common::exercise::{SMALL_CHART, exercise};
use crate::common::media::{gif, replace_bytes, wav, zip};
use crate::common::*;

fn survives(chart: &Value) {
    exercise(&[("chart.json", chart.to_string().as_bytes())]).unwrap();
}

#[test]
fn a_chain_of_60_000_fathers_each_with_a_note() {
    let line = |index: u32| {
        format!(
            r#"{{"father":{},"notes":[{{"startTime":[0,{index},90000]}}]}}"#,
            if index == 59_999 {
                -1
            } else {
                i64::from(index) + 1
            }
        )
    };
    let text = format!(
        r#"{{"BPMList":[{{"bpm":60}}],"judgeLineList":[{}]}}"#,
        (0..60_000).map(line).collect::<Vec<_>>().join(",")
    );
    exercise(&[("chart.json", text.as_bytes())]).unwrap();
}

#[test]
fn a_hold_two_billion_beats_long_under_any_speed() {
    for speed in [1.0, -1.0, 0.0, 1e308, -1e308, 1e-308] {
        let layer = json!({
            "speedEvents": [eased(0.0, 2e9, speed, -speed, 24)],
            "alphaEvents": [eased(0.0, 2e9, 255, -speed, 29)],
            "rotateEvents": steady(speed),
        });
        let notes = [
            hold(0.5, 2e9).with(json!({"speed": speed})),
            tap(2e9).with(json!({"size": speed, "yOffset": speed})),
        ];
        let look =
            json!({"extended": {"paintEvents": steady(speed), "scaleXEvents": steady(speed)}});
        let held = line(layer, notes).with(look);
        for version in [150, 162, 170] {
            survives(&rpe_of_version(version, [held.clone()]));
        }
    }
}

#[test]
fn layers_that_cancel_and_text_that_is_huge() {
    let layers = json!([
        {"alphaEvents": [eased(0.0, 1e6, 0, 1e6, 6)]},
        {"alphaEvents": [eased(0.0, 1e6, 0, -1e6, 6)]},
    ]);
    let letters = ('!'..).filter(|letter| letter.is_alphanumeric());
    let words: String = letters.take(400).collect();
    let look =
        json!({"textEvents": [event(0.0, 1.0, &*words, &*words)], "scaleXEvents": steady(1e6)});
    survives(&rpe([
        line_with([tap(1e6)]).with(json!({"eventLayers": layers})),
        line_with([]).with(json!({"extended": look})),
    ]));
}

#[test]
fn thousands_of_notes_that_stand_on_the_stage_through_thousands_of_blinks() {
    let blinks: Value = (0..7000)
        .map(|number| {
            event(
                f64::from(number) / 20.0,
                f64::from(number + 1) / 20.0,
                9,
                -9,
            )
        })
        .collect();
    let standing = (0..20_000).map(|_| json!({"startTime": [400, 0, 1], "speed": 0, "isFake": 1}));
    let ids_with = |off_stage_count: u32| -> Vec<_> {
        let off_stage = (0..off_stage_count).map(|number| tap_at(390.0, f64::from(5000 + number)));
        let notes = standing.clone().chain(off_stage);
        let chart = rpe([line(json!({"alphaEvents": blinks}), notes)]);
        let found = findings(&chart, &[]);
        found.iter().map(|finding| finding.message.id()).collect()
    };
    let ids = ids_with(20_000);
    assert!(
        ids.contains(&"negative-alpha-uncounted")
            && ids.contains(&"check-too-crowded")
            && !ids.contains(&"note-never-visible")
    );
    // A few notes are followed one by one, however crowded the stage is.
    assert!(ids_with(9).contains(&"note-never-visible"));
}

#[test]
fn deep_nesting_in_an_unknown_key_is_skipped() {
    let text = format!(
        r#"{{"BPMList":[{{"bpm":60}}],"judgeLineList":[{{"x":{}{}}}]}}"#,
        "[".repeat(200_000),
        "]".repeat(200_000)
    );
    exercise(&[("chart.json", text.as_bytes())]).unwrap();
    assert!(
        exercise(&[
            ("chart.json", SMALL_CHART),
            ("info.yml", "a: [".repeat(50_000).as_bytes())
        ])
        .is_ok()
    );
}

/// Runs `check` on the file `input`, in at most 2 GiB of address space on Linux.
fn check_in_little_memory(folder: &std::path::Path) -> Ran {
    if cfg!(target_os = "linux") {
        let script = "ulimit -v 2097152 && exec \"$0\" check input --all --lang en";
        // Each thread reserves address space, so their number must not follow the machine's.
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_phiscope")])
            .current_dir(folder)
            .env("RAYON_NUM_THREADS", "2")
            .output()
            .unwrap()
            .into()
    } else {
        run(folder, "check input --all")
    }
}

#[test]
fn a_chart_past_a_limit_is_refused() {
    let of_lines = |lines: String| {
        format!(r#"{{"BPMList":[{{"bpm":60}}],"judgeLineList":[{lines}]}}"#).into_bytes()
    };
    let repeated = |item: &str, count: usize| format!("{item},").repeat(count - 1) + item;
    let declared = 0x0012_3456_u32;
    let bomb = replace_bytes(
        zip(&[
            ("info.yml", b"chart: a"),
            ("a", &vec![b' '; declared as usize]),
        ]),
        &declared.to_le_bytes(),
        &(3_u32 << 30).to_le_bytes(),
    );
    let cases = [
        (
            of_lines(repeated("{}", limits::LINES + 1)),
            "100000 judge lines",
        ),
        (
            of_lines(format!(
                r#"{{"notes":[{}]}}"#,
                repeated("{}", limits::NOTES + 1)
            )),
            "1000000 notes",
        ),
        (
            of_lines(format!(
                r#"{{"notes":[{}]}}"#,
                repeated("{}", limits::RECORDS + 1)
            )),
            "4000000 objects",
        ),
        (
            of_lines(format!(
                r#"{{"eventLayers":[{}]}}"#,
                repeated("null", limits::LAYERS + 1)
            )),
            "64 event layers",
        ),
        (
            of_lines(format!(
                r#"{{"Name":"{}"}}"#,
                "字".repeat(limits::TEXT_CHARS + 1)
            )),
            "10000 characters",
        ),
        (
            b"175\nbp 0 60\ncv 2000000000 0 1".to_vec(),
            "100000 judge lines",
        ),
        (bomb, "536870912 bytes"),
        (
            [
                &b"PK\x03\x04"[..],
                &b"PK\x01\x02".repeat(limits::PACKAGE_FILES + 1),
            ]
            .concat(),
            "50000 files",
        ),
    ];
    for (bytes, limit) in cases {
        check_in_little_memory(folder_of(&[("input", &bytes)]).path()).assert_refusal(&[
            "input: ",
            "past the limit of",
            limit,
        ]);
    }
    let folder = folder_of(&[]);
    std::fs::File::create(folder.path().join("input"))
        .unwrap()
        .set_len(limits::FILE_BYTES as u64 + 1)
        .unwrap();
    check_in_little_memory(folder.path()).assert_refusal(&["536870912 bytes"]);
}

#[test]
fn a_file_past_a_limit_is_left_out_and_the_chart_still_opens() {
    let mut huge_gif = gif(1, [[0; 4]]);
    huge_gif[6..10].fill(0xff);
    let textures =
        ["huge.gif", "long.gif"].map(|name| line_with([]).with(json!({"Texture": name})));
    let chart = rpe(textures)
        .with(json!({"META": {"song": "song.wav"}}))
        .to_string();
    let long_gif = gif(1, std::iter::repeat_n([0; 4], limits::GIF_FRAMES + 1));
    let song = wav(
        100,
        std::iter::repeat_n(0, 100 * (limits::SONG_SECONDS + 60)),
    );
    let ran = check_in_little_memory(
        folder_of(&[
            ("input", chart.as_bytes()),
            ("huge.gif", &huge_gif),
            ("long.gif", &long_gif),
            ("song.wav", &song),
        ])
        .path(),
    );
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    for limit in ["67108864 pixels", "2000 frames", "3600 seconds"] {
        assert!(ran.out.contains(limit), "{limit} is not in {}", ran.out);
    }
}

#[test]
fn a_zip_that_holds_more_than_it_claims_is_not_believed() {
    let chart = [SMALL_CHART, &vec![b' '; 0x0012_3456 - SMALL_CHART.len()]].concat();
    let lying = replace_bytes(
        zip(&[("info.yml", b"chart: a"), ("a", &chart)]),
        &0x0012_3456_u32.to_le_bytes(),
        &500_u32.to_le_bytes(),
    );
    check_in_little_memory(folder_of(&[("input", &lying)]).path()).assert_refusal(&["input: a: "]);
}
