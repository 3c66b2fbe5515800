//! `phira-refuses`: each kind of fault in a package that has it, and in one that just misses it.

mod extra_json;
mod info_files;
mod pec_and_official;
mod rpe_charts;

use phiscope::chart::Rules;
use phiscope::check::{check, refusals};
use phiscope::package::{Loaded, Package, Source};
use phiscope::report::{Finding, Rule};
use serde_json::{Value, json};

use crate::common::media::{dot, ffmpeg, gif, replace_bytes, silence};
use crate::common::*;

/// A package's files, besides the pictures and the sound that every package here has.
type TestFiles = Vec<(&'static str, Vec<u8>)>;

fn refusals_of_package(package: Package) -> Vec<Finding> {
    refusals(&Loaded::whole(package).under(Rules::Phira).unwrap())
}

fn refusals_of(files: &TestFiles) -> Vec<Finding> {
    let animation = gif(1, [[0; 4]]);
    // These two bytes are the frame's delay, in hundredths of a second.
    let without_delays = replace_bytes(animation.clone(), b"\x0a\x00", b"\x00\x00");
    let media = [
        ("a.png", dot()),
        ("a.gif", animation),
        ("instant.gif", without_delays),
        ("broken.png", dot()[..20].to_vec()),
        ("a.wav", silence(1)),
    ];
    let mut all: Vec<(&str, &[u8])> = Vec::new();
    for (name, bytes) in files.iter().chain(&media) {
        all.push((name, bytes));
    }
    refusals_of_package(Package::in_memory(&all).unwrap())
}

/// The first package must be refused for that reason and no other, and the second not at all.
#[track_caller]
fn assert_refuses(id: &str, [trigger, near_miss]: [TestFiles; 2]) {
    let found = refusals_of(&trigger);
    assert!(!found.is_empty(), "nothing is refused, for {id}");
    for finding in &found {
        assert_eq!(finding.rule, Rule::PhiraRefuses);
        assert_eq!(finding.message.id(), id, "{finding:?}");
        // A message with no text is printed as its id, and a missing argument in braces.
        let words = finding.message.to_string();
        assert!(words != id && !words.contains("{$"), "{words}");
    }
    assert_eq!(refusals_of(&near_miss), [], "the near miss of {id}");
}

fn of_bytes(chart: impl Into<Vec<u8>>) -> TestFiles {
    vec![("chart.json", chart.into())]
}

fn of_chart(chart: Value) -> TestFiles {
    of_bytes(chart.to_string())
}

fn adding(mut files: TestFiles, name: &'static str, bytes: impl Into<Vec<u8>>) -> TestFiles {
    files.push((name, bytes.into()));
    files
}

fn sound_chart() -> Value {
    rpe([line_with([tap(2.0)])])
}

/// Each row has a message's id, a field, a value that is refused and one that is not.
#[track_caller]
fn assert_fields(build: fn(Value) -> TestFiles, rows: Value) {
    for row in rows.as_array().unwrap() {
        println!("{row}");
        let field = row[1].as_str().unwrap();
        let packages = [&row[2], &row[3]].map(|value| build(json!({field: value})));
        assert_refuses(row[0].as_str().unwrap(), packages);
    }
}

#[test]
fn the_bytes_of_a_chart_and_the_format_that_info_yml_names() {
    let chart = sound_chart().to_string();
    let named = |bytes: &[u8]| adding(of_bytes(bytes), "info.yml", "format: rpe");
    let with_bom = format!("\u{feff}{chart}");
    assert_refuses(
        "phira-not-utf8",
        [named(with_bom.as_bytes()), of_bytes(&*chart)],
    );

    let with_name = |name: &[u8]| {
        let chart = chart.replace(r#""Name":"""#, r#""Name":"@@@@@@""#);
        replace_bytes(chart.into_bytes(), b"@@@@@@", name)
    };
    let gbk = with_name(b"\xc5\xd0\xb6\xa8\xcf\xdf");
    assert_refuses("phira-not-utf8", [of_bytes(&*gbk), named(&gbk)]);
    let ends_in_backslash = with_name(b"\xc5\xd0\xb6\xa8\xd5\\");
    assert_refuses("phira-not-utf8", [named(&ends_in_backslash), named(&gbk)]);

    let indented = format!("\n{chart}");
    assert_refuses(
        "phira-leading-blank",
        [of_bytes(&*indented), named(indented.as_bytes())],
    );
    let endings = ["\0\0", "\r\n"].map(|ending| of_bytes(format!("{chart}{ending}")));
    assert_refuses("phira-trailing-bytes", endings);
    assert_refuses(
        "phira-wrong-format",
        ["format: pec", "format: rpe"].map(of_info_yml),
    );
}

fn of_side_file(name: &'static str, text: &str) -> TestFiles {
    adding(of_chart(sound_chart()), name, text)
}

fn of_info_yml(text: &str) -> TestFiles {
    of_side_file("info.yml", text)
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_song_in_an_mp4_container() {
    let folder = tempfile::tempdir().unwrap();
    let songs = ["song.m4a", "song.flac"].map(|name| {
        ffmpeg(folder.path(), &format!("-f lavfi -i sine=d=3 {name}"));
        let song = std::fs::read(folder.path().join(name)).unwrap();
        adding(of_info_yml(&format!("music: {name}")), name, song)
    });
    assert_refuses("phira-sound-in-mp4", songs);
}

#[test]
fn a_loose_chart_is_not_blamed_for_another_charts_files() {
    let chart = sound_chart().to_string();
    let folder = folder_of(&[
        ("mine.json", chart.as_bytes()),
        ("other.json", chart.as_bytes()),
        ("info.yml", b"chart: other.json\ndifficulty: hard"),
        ("extra.json", b"{}"),
    ]);
    let count = |name: &str| {
        let package = Package::open(&Source::from(folder.path().join(name))).unwrap();
        refusals_of_package(package).len()
    };
    assert_eq!(
        [count("mine.json"), count("other.json"), count("")],
        [0, 1, 2]
    );
}

#[test]
fn check_lists_each_refusal_once_and_rpes_reading_has_none() {
    let line = line_with([tap(2.0).with(json!({"alpha": -1}))]).with(json!({"Texture": "b.png"}));
    let package = package(&rpe([line]), &[("info.yml", b"difficulty: hard")]);
    assert_eq!(package.chart_findings, []);
    let mut paths = Vec::new();
    for finding in check(&Loaded::whole(package)).findings {
        if finding.rule == Rule::PhiraRefuses {
            paths.extend(finding.path);
        }
    }
    paths.sort();
    let expected = [
        "info.yml",
        "judgeLineList[0].Texture",
        "judgeLineList[0].notes[0].alpha",
    ];
    assert_eq!(paths, expected);
}
