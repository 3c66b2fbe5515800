//! A chart that is opened by its own name may lie in Downloads, among strangers' files.

use std::path::Path;

use phiscope::package::{DiskView, Package};
use serde_json::{Value, json};

use crate::common::media::{dot, silence};
use crate::common::*;

const EXTRA: &[u8] =
    br#"{"bpm": 60, "effects": [{"start": [0, 0, 1], "end": [1, 0, 1], "shader": "pixel"}]}"#;

fn chart(meta: Value) -> Vec<u8> {
    let meta = json!({"offset": 0}).with(meta);
    rpe([]).with(json!({"META": meta})).to_string().into_bytes()
}

/// What `info --json` says of mine.json among those files, and its warnings.
fn info_of_mine(meta: Value, others: &[(&str, &[u8])]) -> (Value, String) {
    let folder = folder_of(&[&[("mine.json", chart(meta).as_slice())], others].concat());
    let ran = run(folder.path(), "info mine.json --json").assert_success();
    (ran.json().remove(0), ran.err)
}

#[test]
fn an_info_file_that_names_another_chart_is_not_applied_even_if_that_chart_is_gone() {
    let (info, warnings) = info_of_mine(
        json!({"name": "Mine", "song": "own.wav", "background": "own.png"}),
        &[
            (
                "info.yml",
                b"name: Other\nchart: other.json\nmusic: o.wav\nillustration: o.png\noffset: 1",
            ),
            ("o.wav", &silence(1)),
            ("o.png", &dot()),
            ("own.wav", &silence(1)),
            ("own.png", &dot()),
        ],
    );
    assert_eq!(
        (&info["name"], &info["offset"]),
        (&json!("Mine"), &json!(0.0))
    );
    assert_eq!(
        (&info["music"], &info["illustration"]),
        (&json!("own.wav"), &json!("own.png"))
    );
    assert_eq!(warnings, "");
}

#[test]
fn an_info_file_applies_only_if_it_names_this_chart() {
    let (info, warnings) = info_of_mine(json!({}), &[("info.yml", b"chart: Mine.pec\noffset: 1")]);
    assert_eq!((&info["offset"], &*warnings), (&json!(1.0), ""));
    let (info, warnings) = info_of_mine(json!({}), &[("info.yml", b"offset: 1")]);
    assert_eq!(info["offset"], 0.0);
    assert!(warnings.contains("info.yml is not applied"), "{warnings}");

    let folder = folder_of(&[
        ("chart.json", &chart(json!({}))),
        ("info.yml", b"offset: 1"),
    ]);
    assert_eq!(
        run(folder.path(), "info chart.json --json").json()[0]["offset"],
        1.0
    );
}

#[test]
fn a_lone_song_or_picture_is_never_guessed_and_the_warning_says_what_the_folder_would_take() {
    let strangers: [(&str, &[u8]); 2] = [("memo.wav", &silence(1)), ("passport.png", &dot())];
    for meta in [json!({}), json!({"song": "a.ogg", "background": "a.png"})] {
        let (info, warnings) = info_of_mine(meta, &strangers);
        assert!(info["music"].is_null() && info["illustration"].is_null());
        for words in ["If memo.wav is", "If passport.png is"] {
            assert!(warnings.contains(words), "{words} is not in {warnings}");
        }
    }
    let folder = folder_of(&[&strangers[..], &[("mine.json", &chart(json!({})))]].concat());
    assert_eq!(
        run(folder.path(), "info . --json").json()[0]["music"],
        "memo.wav"
    );
}

#[test]
fn files_with_the_charts_stem_are_its_own_and_subfolders_are_not_searched() {
    let (info, _) = info_of_mine(
        json!({}),
        &[
            ("mine.wav", &silence(1)),
            ("x.wav", &silence(1)),
            ("deep/mine.png", &dot()),
        ],
    );
    assert_eq!(
        (&info["music"], &info["illustration"]),
        (&json!("mine.wav"), &Value::Null)
    );
}

#[test]
fn extra_json_applies_unless_it_may_be_another_charts() {
    let other = chart(json!({}));
    let effects_beside = |name: &str, bytes: &[u8]| {
        let (info, warnings) = info_of_mine(json!({}), &[("extra.json", EXTRA), (name, bytes)]);
        let count = info["effects"].as_u64().unwrap();
        assert_eq!(
            warnings.contains("extra.json is not applied"),
            count == 0,
            "{warnings}"
        );
        count
    };
    assert_eq!(effects_beside("notes.txt", b"hello"), 1);
    assert_eq!(effects_beside("AutoSave_1.json", &other), 1);
    assert_eq!(effects_beside("info.yml", b"chart: mine.json"), 1);
    assert_eq!(effects_beside("other.json", &other), 0);
    assert_eq!(effects_beside("z.pec", b"175\nbp 0 60\n"), 0);
    assert_eq!(effects_beside("info.yml", b"chart: gone.json"), 0);
}

#[test]
fn charts_that_share_a_view_of_the_disk_list_their_folder_once() {
    let folder = folder_of(&[("a.json", &chart(json!({}))), ("b.json", &chart(json!({})))]);
    let disk = DiskView::default();
    let listing = |name: &str| {
        let package = Package::open_with(&folder.path().join(name).into(), &disk).unwrap();
        package.files.top_level()
    };
    assert!(std::sync::Arc::ptr_eq(
        &listing("a.json"),
        &listing("b.json")
    ));
}

#[test]
fn only_files_that_were_used_or_wanted_affect_a_load() {
    let folder = folder_of(&[("mine.json", &chart(json!({"background": "art/a.png"})))]);
    let real_folder = folder.path().canonicalize().unwrap();
    let disk = DiskView::default();
    Package::open_with(&folder.path().join("mine.json").into(), &disk).unwrap();
    let affects = |name: &str, bytes: &[u8]| {
        let path = real_folder.join(Path::new(name));
        std::fs::write(&path, bytes).unwrap();
        disk.used.is_affected_by(&path).unwrap()
    };
    assert!(affects("mine.json", b"") && affects("INFO.yml", b"") && affects("extra.json", b""));
    assert!(affects("art", b"") && affects("mine.wav", &silence(1)));
    assert!(!affects("mine.log", b"saved") && !affects("other.wav", &silence(1)));
}
