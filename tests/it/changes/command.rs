//! `phiscope diff`, and `--against` for `frame`.

use phiscope::draw::MARK_COLOR;
use phiscope::package::Package;
use serde_json::{Value, json};

use crate::common::*;

fn two_files(old: &Value, new: &Value) -> tempfile::TempDir {
    folder_of(&[
        ("old.json", old.to_string().as_bytes()),
        ("new.json", new.to_string().as_bytes()),
    ])
}

#[test]
fn the_status_says_whether_anything_changed() {
    let folder = two_files(&rpe([line_with([])]), &rpe([line_with([tap(1.0)])]));
    let same = run(folder.path(), "diff old.json old.json").assert_success();
    assert_eq!(same.out, "The two versions play the same.\n");
    let changed = run(folder.path(), "diff old.json new.json");
    assert_eq!(changed.status, Some(1));
    assert_eq!(
        changed.out,
        " 0:01.000  Line 0 has a new tap at beat 1:0/1, x 0.\n1 change.\n"
    );
    run(folder.path(), "diff old.json absent.json").assert_refusal(&["absent.json"]);
}

#[test]
fn json_gives_places_as_in_the_new_version_or_in_the_old_if_removed() {
    let old = rpe([line_with([tap(1.0), hold(20.0, 21.0), tap(9.0)])]);
    let inserted = line(json!({"alphaEvents": steady(0)}), []);
    let new = rpe([inserted, line_with([tap_at(1.0, 5.0), tap(9.0)])])
        .with(json!({"META": {"offset": 500}}));
    let mut rows = run(
        two_files(&old, &new).path(),
        "diff old.json new.json --json",
    )
    .json();
    for row in &mut rows {
        assert!(row.as_object_mut().unwrap().remove("message").is_some());
    }
    assert_eq!(
        rows,
        [
            json!({"change": "changed", "what": "offset"}),
            json!({"change": "added", "what": "line", "line": 0}),
            json!({"change": "changed", "what": "note", "line": 1, "note": 0, "from": 1.5, "to": 1.5}),
            json!({"change": "removed", "what": "note", "line": 0, "note": 1, "from": 20.0, "to": 21.0}),
        ]
    );
}

#[test]
fn a_long_list_fits_a_screen_unless_all_is_asked_for() {
    let notes = (0..500).map(|step| tap(f64::from(step) * 0.5));
    let folder = two_files(&rpe([line_with([])]), &rpe([line_with(notes)]));
    let grouped = run(folder.path(), "diff old.json new.json").out;
    assert!((5..=12).contains(&grouped.lines().count()), "{grouped}");
    assert!(
        grouped.contains("notes added, line 0, beats 0 to") && grouped.contains("500 changes.")
    );
    assert_eq!(
        run(folder.path(), "diff old.json new.json --all")
            .out
            .lines()
            .count(),
        501
    );
}

#[test]
fn an_autosave_plays_with_the_files_of_the_chart_beside_it() {
    let chart = rpe([line_with([tap(1.0)])]).to_string();
    let folder = folder_of(&[
        ("song/1.json", chart.as_bytes()),
        ("song/AutoSave_1.json", chart.as_bytes()),
        ("song/info.yml", b"chart: 1.json\noffset: 0.2\n"),
        (
            "song/extra.json",
            br#"{"bpm": 60, "effects": [{"shader": "noise"}]}"#,
        ),
    ]);
    for arguments in [
        "diff song/AutoSave_1.json song",
        "diff song/1.json song/AutoSave_1.json",
    ] {
        run(folder.path(), arguments).assert_success();
    }
    let package = Package::open(&folder.path().join("song").into()).unwrap();
    let names = Vec::from_iter(
        package
            .autosaves()
            .iter()
            .map(|path| path.file_name().unwrap().to_owned()),
    );
    assert_eq!(names, ["AutoSave_1.json"]);
}

#[test]
fn a_chart_that_was_copied_by_itself_has_not_lost_its_song() {
    let chart = rpe([line_with([tap(1.0)])]).to_string();
    let folder = folder_of(&[
        ("backup.json", chart.as_bytes()),
        ("song/1.json", chart.as_bytes()),
        ("song/1.ogg", b"OggS"),
    ]);
    run(folder.path(), "diff backup.json song").assert_success();
}

#[test]
fn against_marks_a_new_note_on_the_right_stage_only() {
    let folder = two_files(&rpe([line_with([])]), &rpe([line_with([tap(2.0)])]));
    let refused = run(
        folder.path(),
        "frame new.json --against old.json --rules both --at 1 -o a.png",
    );
    refused.assert_refusal(&["--against"]);
    run(
        folder.path(),
        "frame new.json --against old.json --at 1 -o a.png",
    )
    .assert_success();
    let picture = image::open(folder.path().join("a.png"))
        .unwrap()
        .into_rgba8();
    let mut marked = [0, 0];
    for (x, _, pixel) in picture.enumerate_pixels() {
        if pixel.0 == MARK_COLOR {
            marked[usize::from(x > picture.width() / 2)] += 1;
        }
    }
    assert!(marked[0] == 0 && marked[1] > 50, "{marked:?}");
}
