//! `--rules` in `frame`, `export` and `bench`, and the command that `check` suggests.

use std::path::Path;

use glam::UVec2;
use image::RgbaImage;
use phiscope::draw::{MARK_COLOR, Rect};
use serde_json::json;

use crate::common::media::{ffmpeg, mean_difference, wav};
use crate::common::*;
use crate::two_stages::count_of_color;

const REFUSAL: &str = "Phira would refuse";

/// Phira hides the tap, because its line drives the HUD. The package asks for a wide screen.
fn chart_folder() -> tempfile::TempDir {
    let attached = line_with([tap(2.0)]).with(json!({"attachUI": "name"}));
    let chart = rpe([attached, line_with([tap_at(3.0, 400.0)])]);
    folder_of(&[
        ("chart.json", chart.to_string().as_bytes()),
        (
            "info.yml",
            b"aspectRatio: 2.0\nmusic: a.wav\nillustration: a.png",
        ),
        ("a.wav", &media::silence(4)),
        ("a.png", &media::png(4, 4, |_, _| [0, 0, 0, 255])),
    ])
}

fn frame(folder: &Path, flags: &str) -> RgbaImage {
    let ran = run(folder, &format!("frame . --at 1 -o out.png {flags}")).assert_success();
    assert!(!ran.err.contains(REFUSAL), "{}", ran.err);
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

#[test]
fn a_frame_is_drawn_by_the_rules_asked_for() {
    let folder = chart_folder();
    let shows_tap = |picture: &RgbaImage, left: u32, top: u32| {
        let [_, _, blue, _] = picture[(left + 675, top + 330)].0;
        blue > 200
    };
    let in_rpe = frame(folder.path(), "");
    assert_eq!(in_rpe, frame(folder.path(), "--rules rpe"));
    assert!(shows_tap(&in_rpe, 0, 0));
    let in_phira = frame(folder.path(), "--rules phira");
    assert_eq!(in_phira.dimensions(), (1350, 900));
    assert!(!shows_tap(&in_phira, 0, 0));

    let both = frame(folder.path(), "--rules both");
    assert_eq!(both.dimensions(), (2716, 948));
    for (left, has_tap) in [(0, true), (1366, false)] {
        assert_eq!(shows_tap(&both, left, 48), has_tap);
        let around_tap = Rect {
            corner: UVec2::new(left + 525, 338),
            size: UVec2::new(300, 80),
        };
        assert!(count_of_color(&both, around_tap, MARK_COLOR) > 200);
        let caption = Rect {
            corner: UVec2::new(left, 0),
            size: UVec2::new(1350, 48),
        };
        assert!(count_of_color(&both, caption, [225, 230, 240, 255]) > 50);
    }
    let wide = frame(folder.path(), "--rules both --aspect info");
    assert_eq!(wide.dimensions(), (3616, 948));
}

#[test]
fn a_chart_that_phira_would_refuse_is_drawn_with_a_warning() {
    let folder = chart_folder();
    let refused = rpe([line_with([]).with(json!({"Texture": "absent.png"}))]);
    std::fs::write(folder.path().join("chart.json"), refused.to_string()).unwrap();
    for (rules, is_told) in [("rpe", false), ("phira", true), ("both", true)] {
        let arguments = format!("frame . --at 1 --size 90x60 -o {rules}.jpg --rules {rules}");
        let ran = run(folder.path(), &arguments).assert_success();
        let mut rows = ran.err.lines();
        let names_reason = rows.any(|row| row.contains(REFUSAL) && row.contains("absent.png"));
        assert_eq!(names_reason, is_told, "{}", ran.err);
        assert!(folder.path().join(format!("{rules}.jpg")).exists());
    }
}

#[test]
fn bench_takes_one_set_of_rules() {
    let folder = chart_folder();
    let notes = (0..20).map(|number| tap(2.0 + f64::from(number) / 1000.0));
    let chart = rpe([line_with(notes).with(json!({"attachUI": "name"}))]);
    std::fs::write(folder.path().join("chart.json"), chart.to_string()).unwrap();
    let quads = |rules: &str| {
        let ran = run(folder.path(), &format!("bench . --json --rules {rules}"));
        ran.assert_success().json()[0]["quads"].as_u64().unwrap()
    };
    assert_eq!(quads("rpe") - quads("phira"), 20);
    run(folder.path(), "bench . --rules both").assert_refusal(&["both"]);
}

#[test]
fn check_reopens_a_difference_on_both_stages() {
    let text = run(chart_folder().path(), "check .").out;
    let (_, finding) = text.split_once("[phira-differs]").expect(&text);
    let command = finding.lines().find(|row| row.contains("$ "));
    assert!(command.unwrap().ends_with("--rules both"), "{text}");
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn an_mp3_is_exported_late_only_under_phiras_rules() {
    let click = |frame: u32| 20_000 * i16::from((22_050..22_150).contains(&frame));
    let folder = folder_of(&[
        ("chart.json", rpe([line_with([])]).to_string().as_bytes()),
        ("source", &wav(44_100, (0..44_100).map(click))),
    ]);
    let folder = folder.path();
    ffmpeg(folder, "-i source chart.mp3");
    let delay = 1105.0 / 44_100.0;
    for (rules, expected) in [("rpe", 0.5), ("phira", 0.5 + delay), ("both", 0.5)] {
        let flags = format!("--to 0.8 --fps 5 --size 60x40 --rules {rules}");
        run(folder, &format!("export chart.json -o out.mp4 {flags}")).assert_success();
        let sound = ffmpeg(folder, "-i out.mp4 -f s16le -ac 1 -ar 48000 -");
        let mut samples = sound.as_chunks().0.iter();
        let onset = samples.position(|bytes| i16::from_le_bytes(*bytes) > 5000);
        assert_near(onset.unwrap() as f64 / 48_000.0, expected, 0.002);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_video_of_both_stages_shows_what_a_frame_does() {
    let folder = chart_folder();
    let folder = folder.path();
    let flags = "--rules both --size 600x210";
    let export = format!("export . -o out.mp4 --from 1 --to 1.1 --fps 10 {flags}");
    run(folder, &export).assert_success();
    let decoding = "-i out.mp4 -vf scale=in_color_matrix=bt709 -f rawvideo -pix_fmt rgba -";
    let video = ffmpeg(folder, decoding);
    let same = mean_difference(&video, &frame(folder, flags));
    let one_stage = mean_difference(&video, &frame(folder, "--size 600x210"));
    assert!(same < 1.0 && same < one_stage / 2.0, "{same}, {one_stage}");
}
