//! The differences from Phira that are found from the file, and only where they would be seen.

use phiscope::check::check;
use phiscope::package::{Loaded, Package};
use phiscope::report::{Finding, Level, Rule};
use serde_json::{Value, json};

use crate::common::media::{ffmpeg, gif, png};
use crate::common::*;

fn without_spans(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|finding| finding.rule == Rule::PhiraDiffers && finding.span.is_none());
    findings
}

/// The differences of a chart that has this line, after a plain one with a tap and a hold.
fn differences(line: Value) -> Vec<Finding> {
    let top_half = |_, y| [255, 255, 255, if y < 50 { 255 } else { 0 }];
    let files = [
        ("square.png", &png(100, 100, |_, _| [255; 4])[..]),
        ("top.png", &png(100, 100, top_half)),
        ("moving.gif", &gif(20, [[0, 0, 0, 255], [255; 4]])),
        ("still.gif", &gif(20, [[255; 4]])),
    ];
    let notes = [tap(2.0), hold(2.0, 3.0).with(json!({"positionX": 300}))];
    without_spans(findings(&rpe([line_with(notes), line]), &files))
}

/// The first line must get one note with that id, and the others nothing.
#[track_caller]
fn assert_differs(id: &str, trigger: Value, near_misses: impl IntoIterator<Item = Value>) {
    let [finding] = differences(trigger).try_into().expect(id);
    assert_eq!(finding.message.id(), id);
    assert_eq!((finding.line, finding.level), (Some(1), Level::Note));
    for (number, near_miss) in near_misses.into_iter().enumerate() {
        assert_eq!(differences(near_miss), [], "near miss {number} of {id}");
    }
}

fn placed(x: f64, y: f64, alpha: u8) -> Value {
    let layer = json!({
        "moveXEvents": steady(x), "moveYEvents": steady(y), "alphaEvents": steady(alpha),
    });
    line(layer, [])
}

fn visible() -> Value {
    placed(0.0, 0.0, 255)
}

/// A line that is too faint, and one that is off the stage, each with those fields.
fn unseen(fields: &Value) -> [Value; 2] {
    [placed(0.0, 0.0, 10), placed(0.0, 900.0, 255)].map(|line| line.with(fields.clone()))
}

#[test]
fn an_anchor_counts_where_it_moves_something_that_is_seen() {
    let id = "phira-ignores-anchor";
    let picture = json!({"Texture": "square.png", "anchor": [0, 0]});
    assert_differs(id, visible().with(picture.clone()), unseen(&picture));
    let nearly_centred = picture.clone().with(json!({"anchor": [0.45, 0.5]}));
    assert_differs(
        id,
        visible().with(picture),
        [visible().with(nearly_centred)],
    );
    // A bar that still spans the stage looks the same.
    let bar = |anchor: [f64; 2]| visible().with(json!({"anchor": anchor}));
    assert_differs(id, bar([0.0, 0.5]), [bar([0.4, 0.5]), bar([0.5, 0.0])]);
}

#[test]
fn a_font_counts_while_its_text_is_seen() {
    let written = |text: &str, font: &str| {
        let events = [event(0.0, 1.0, text, text).with(json!({"font": font}))];
        json!({"extended": {"textEvents": events}})
    };
    let own = written("a", "mine");
    let mut near_misses = unseen(&own).to_vec();
    near_misses.push(visible().with(written("a", "cmdysj")));
    near_misses.push(visible().with(written("", "mine")));
    assert_differs("phira-ignores-font", visible().with(own), near_misses);
}

#[test]
fn a_gif_counts_if_it_would_move_and_has_no_events() {
    let moving = json!({"Texture": "moving.gif"});
    let mut near_misses = unseen(&moving).to_vec();
    near_misses.push(visible().with(json!({"Texture": "still.gif"})));
    near_misses.push(
        visible()
            .with(moving.clone())
            .with(json!({"extended": {"gifEvents": []}})),
    );
    assert_differs("phira-still-gif", visible().with(moving), near_misses);
}

#[test]
fn a_high_line_counts_if_a_note_passes_behind_it() {
    let id = "phira-notes-on-top";
    let cover = |x, y, texture: &str, order: i32| {
        placed(x, y, 255).with(json!({"Texture": texture, "zOrder": order}))
    };
    let near_misses = [
        cover(0.0, 100.0, "square.png", 1000),
        cover(-300.0, 100.0, "square.png", 1001),
        cover(0.0, 100.0, "line.png", 1001),
    ];
    assert_differs(id, cover(0.0, 100.0, "square.png", 1001), near_misses);
    let behind_holds = cover(300.0, 100.0, "square.png", 999);
    assert_differs(id, cover(300.0, 100.0, "square.png", 1000), [behind_holds]);
    // The tap starts 240 units up, so it never passes the higher picture's opaque half.
    assert_differs(
        id,
        cover(0.0, 200.0, "top.png", 1001),
        [cover(0.0, 260.0, "top.png", 1001)],
    );
}

#[test]
fn the_color_key_of_notes_is_reported_once_for_a_line() {
    let colored = |fields: Value| line_with([1.0, 1.5].map(|time| tap(time).with(fields.clone())));
    let red = json!({"color": [255, 0, 0]});
    let near_misses = [
        json!({"tint": [255, 0, 0]}),
        json!({"color": [255, 250, 250]}),
        red.clone().with(json!({"alpha": 0})),
    ];
    assert_differs(
        "phira-ignores-note-color",
        colored(red),
        near_misses.map(colored),
    );
}

fn differences_of_files(files: &[(&str, &[u8])]) -> Vec<String> {
    let report = check(&Loaded::whole(Package::in_memory(files).unwrap()));
    let findings = without_spans(report.findings);
    findings
        .iter()
        .map(|finding| finding.message.to_string())
        .collect()
}

#[test]
fn a_pec_chart_is_25_ms_later() {
    let [words] = differences_of_files(&[("a.pec", b"0\nbp 0 60\nn1 0 2 0 1 0")])
        .try_into()
        .unwrap();
    assert!(
        words.contains("25 ms later") && words.contains("0.025"),
        "{words}"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn an_mp3_is_later_by_the_delay_that_its_header_declares() {
    let folder = tempfile::tempdir().unwrap();
    let chart = rpe([]).to_string();
    let with_song = |options: &str| {
        ffmpeg(
            folder.path(),
            &format!("-y -f lavfi -i sine=d=1 {options} song.mp3"),
        );
        let song = std::fs::read(folder.path().join("song.mp3")).unwrap();
        differences_of_files(&[("chart.json", chart.as_bytes()), ("song.mp3", &song)])
    };
    let [words] = with_song("").try_into().unwrap();
    assert!(words.contains("25 ms later"), "{words}");
    assert!(with_song("-write_xing 0").is_empty());
}
