use std::path::Path;

use serde_json::{Value, json};

use crate::common::*;

fn folder() -> tempfile::TempDir {
    let layer = json!({
        "moveYEvents": steady(-300),
        "alphaEvents": [event(0.0, 1.0, -5, -5), event(1.0, 2.0, 255, 255)],
    });
    let line = line(
        layer,
        [
            hold(2.0, 3.0),
            tap_at(1.5, 700.0),
            tap(5.0).with(json!({"isFake": 1})),
        ],
    )
    .with(json!({"Name": "主\u{1b}[2J\u{9b}线"}));
    let chart = rpe([line])
        .with(json!({"META": {"offset": 100, "name": "a\u{1b}]0;b\u{7}\u{202e}", "level": "IN"}}));
    folder_of(&[
        ("谱 面/a.json", chart.to_string().as_bytes()),
        ("a.json", chart.to_string().as_bytes()),
        ("bad.json", b"{\"BPMList\": [\n  {\"bpm\": {}}]}"),
    ])
}

#[track_caller]
fn assert_has_fields(object: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&object[key], value, "{key}");
    }
}

/// Runs the program with colours forced on. `arguments` are parted by spaces.
fn run_in_color(folder: &Path, arguments: &str) -> Ran {
    let mut command = phiscope(folder);
    command.args(arguments.split(' '));
    command.env("CLICOLOR_FORCE", "1").output().unwrap().into()
}

#[test]
fn state_prints_a_line_for_each_time_in_order() {
    let folder = folder();
    let states = run(
        folder.path(),
        "state a.json --at 0:01.1 --at b1:1/2 c2 --at -1",
    )
    .assert_success()
    .json();
    assert_eq!(
        states
            .iter()
            .map(|state| state["time"].as_f64().unwrap())
            .collect::<Vec<_>>(),
        [1.1, 1.6, 3.1, -1.0]
    );
    assert_eq!(
        states[0]["lines"],
        json!([{
            "index": 0, "draws": "line", "x": 0.0, "y": -300.0, "rotation": 0.0,
            "alpha": 255.0, "speed": 1.0, "floor": 120.0,
        }])
    );
    let hold = json!({
        "line": 0, "index": 0, "kind": "hold", "x": 0.0, "y": -180.0, "tail": [0.0, -60.0],
        "alpha": 1.0, "scale_x": 1.0, "scale_y": 1.0, "skew": 0.0,
    });
    assert_eq!(
        (&states[0]["notes"][0], &states[3]["notes"]),
        (&hold, &json!([]))
    );
    assert_eq!(
        run(folder.path(), "state --hidden --at 0.5 a.json").json()[0]["notes"][0]["hidden"],
        "negative-alpha"
    );
}

#[test]
fn info_gives_counts_and_files() {
    let ran: Ran = phiscope(folder().path())
        .args(["info", "谱 面", "--json"])
        .output()
        .unwrap()
        .into();
    let expected = json!({
        "format": "rpe", "level": "IN", "charter": null, "offset": 0.1, "lines": 1, "notes": 3,
        "duration": 5.1, "chart": "a.json", "music": null,
    });
    assert_has_fields(&ran.assert_success().json()[0], &expected);
}

#[test]
fn check_serves_people_and_scripts() {
    let folder = folder();
    let status = |arguments| run(folder.path(), arguments).status.unwrap();
    assert_eq!(
        [
            "check a.json",
            "check a.json --fail-on warning",
            "check bad.json a.json"
        ]
        .map(status),
        [0, 1, 2]
    );
    let findings = run(folder.path(), "check bad.json a.json --json").json();
    let span = findings
        .iter()
        .find(|finding| finding["rule"] == "negative-alpha")
        .unwrap();
    let expected = json!({
        "level": "note", "line": 0, "layer": 0, "from": 0.0, "to": 1.1,
        "path": "judgeLineList[0].eventLayers[0].alphaEvents[0]",
    });
    assert_has_fields(span, &expected);
    let text = run(folder.path(), "check a.json").out;
    for part in [
        "warning[hit-off-stage]",
        "0:01.600 · beat 1:1/2 · line 0 “主",
        "$ phiscope a.json --at 0:01.600 --paused --xray",
        "0 errors, 1 warning, 1 note.",
    ] {
        assert!(text.contains(part), "{part:?} is not in {text}");
    }
    let colored = run_in_color(folder.path(), "check a.json").out;
    assert!(colored.contains("\u{1b}[33m"));
}

#[test]
fn a_charts_control_characters_never_reach_the_terminal() {
    let folder = folder();
    for arguments in [
        "info a.json",
        "info a.json --json",
        "check a.json --all",
        "check a.json --json",
        "info \u{1b}[2J.json",
        "info --\u{1b}[2J",
    ] {
        let ran = run_in_color(folder.path(), arguments);
        let text = ran.out + &ran.err;
        assert!(!text.is_empty(), "{arguments:?}");
        for raw in ["\u{1b}[2J", "\u{1b}]", "\u{7}", "\u{9b}", "\u{202e}"] {
            assert!(!text.contains(raw), "{text:?}");
        }
    }
}

#[test]
fn the_language_follows_the_flag_or_the_locale_and_json_stays() {
    let folder = folder();
    assert!(
        run(folder.path(), "check a.json --lang zh")
            .out
            .contains("判定线的透明度为负")
    );
    assert!(
        run(folder.path(), "--lang=zh-CN --help")
            .out
            .contains("示例")
    );
    assert_eq!(
        run(folder.path(), "--lang zh check a.json --json").out,
        run(folder.path(), "check a.json --json").out
    );
    if cfg!(target_os = "linux") {
        let ran = Ran::from(
            phiscope(folder.path())
                .args(["info", "none"])
                .env_clear()
                .env("LANG", "zh_CN.UTF-8")
                .output()
                .unwrap(),
        );
        ran.assert_refusal(&["找不到文件"]);
    }
}

#[test]
fn bad_input_and_bad_usage_exit_with_2() {
    let folder = folder();
    for command in [
        "info",
        "state --at 1",
        "frame --at 1 -o f.png",
        "export -o f.mp4",
        "bench",
        "check",
    ] {
        run(folder.path(), &format!("{command} bad.json")).assert_refusal(&[
            "bad.json: BPMList[0].bpm (line 2, column 12)",
            "expected a number",
        ]);
    }
    run(folder.path(), "--xray info a.json").assert_refusal(&["after the command"]);
    run(folder.path(), "info a.json --chart b").assert_refusal(&["no chart called"]);
    run(folder.path(), "state a.json --at soon").assert_refusal(&["is not a time"]);
    run(folder.path(), "state a.json --at c9").assert_refusal(&["full combo is 2"]);
    run(folder.path(), "frame a.json --at 1 -o f.png --size 99999x5")
        .assert_refusal(&["pixels wide or high"]);
    run(folder.path(), "frame a.json --at 1 -o a.json").assert_refusal(&["the extension"]);
    assert_eq!(names_in(folder.path()), ["a.json", "bad.json", "谱 面"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_or_adapter_says_what_to_do() {
    let folder = folder();
    run(folder.path(), "a.json").assert_refusal(&["no window can be opened", "phiscope frame"]);
    let ran = phiscope(folder.path())
        .args(["frame", "a.json", "--at", "1", "-o", "f.png"])
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap();
    Ran::from(ran).assert_refusal(&["no graphics adapter", "mesa-vulkan-drivers"]);
}

#[test]
#[cfg(target_os = "linux")]
fn gl_draws_what_vulkan_draws() {
    let folder = folder();
    let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
        let arguments = [
            "--at", "b64:1/2", "--xray", "--size", "600x400", "-o", "f.png",
        ];
        Ran::from(
            phiscope(folder.path())
                .arg("frame")
                .arg(example("tour"))
                .args(arguments)
                .env("WGPU_BACKEND", backend)
                .output()
                .unwrap(),
        )
        .assert_success();
        image::open(folder.path().join("f.png"))
            .unwrap()
            .into_rgba8()
    });
    assert!(media::mean_difference(&vulkan, &gl) < 0.5);
}

#[test]
fn a_frame_saved_beside_a_chart_does_not_become_its_illustration() {
    let folder = folder_of(&[("a.json", rpe([]).to_string().as_bytes())]);
    run(folder.path(), "frame a.json --at 1 -o a.png --size 30x20").assert_success();
    assert!(run(folder.path(), "info a.json --json").json()[0]["illustration"].is_null());
}

#[test]
fn frame_has_the_size_of_the_screen_asked_for() {
    let folder = folder();
    for (flags, size) in [
        ("", (1350, 900)),
        ("--aspect 16:9", (1600, 900)),
        ("--aspect info --size 64x99", (64, 99)),
    ] {
        run(
            folder.path(),
            &format!("frame a.json --at 1 -o f.png {flags}"),
        )
        .assert_success();
        assert_eq!(
            image::image_dimensions(folder.path().join("f.png")).unwrap(),
            size
        );
    }
}

#[test]
fn bench_times_the_chosen_moment_with_the_chosen_skin_and_size() {
    let folder = tempfile::tempdir().unwrap();
    let chart = rpe([line_with([hold(1.0, 3.0)])]);
    std::fs::write(folder.path().join("a.json"), chart.to_string()).unwrap();
    let skin = folder.path().join("skin");
    std::fs::create_dir(&skin).unwrap();
    for (name, bytes) in media::plain_skin() {
        std::fs::write(skin.join(name), bytes).unwrap();
    }
    let mut info = std::fs::read_to_string(skin.join("info.yml")).unwrap();
    info += "\nholdKeepHead: true";
    std::fs::write(skin.join("info.yml"), info).unwrap();

    let quads_with = |flags: &str| {
        let ran = run(
            folder.path(),
            &format!("bench a.json --json --size 64x36 {flags}"),
        );
        ran.assert_success().json()[0]["quads"].as_u64().unwrap()
    };
    let while_held = quads_with("--at 2");
    assert!(while_held > quads_with("--at 60"));
    assert_ne!(quads_with("--at 2 --skin skin"), while_held);
    run(folder.path(), "bench a.json --size 9000x9000").assert_refusal(&["8192"]);
    run(folder.path(), "bench a.json --skin nowhere").assert_refusal(&["nowhere"]);
}

#[test]
fn bench_reports_every_figure_and_completions_name_the_commands() {
    let folder = folder();
    let figures = &run(folder.path(), "bench a.json --json")
        .assert_success()
        .json()[0];
    for path in [
        "/load_ms",
        "/frame_cpu_us/p50",
        "/seek_cpu_us/p99",
        "/full_frame_cpu_us/p50",
        "/frame_gpu_ms",
        "/finished_frame_ms",
        "/quads",
        "/draw_calls",
        "/peak_rss_mb",
    ] {
        assert!(
            figures.pointer(path).unwrap().as_f64().unwrap() > 0.0,
            "{path}"
        );
    }
    assert!(figures["adapter"].is_string());
    assert!(
        run(folder.path(), "completions powershell")
            .assert_success()
            .out
            .contains("--fail-on")
    );
}

#[test]
fn the_huds_bar_follows_the_song_or_else_the_last_note() {
    let parked = json!({"moveXEvents": [event(0.0, 1.0, 0, 0), event(100.0, 101.0, 0, 1)]});
    let chart = rpe([line(parked, [tap(2.0)])]).to_string();
    let bar_length = |song: &[u8]| {
        let folder = folder_of(&[("a.json", chart.as_bytes()), ("a.wav", song)]);
        run(folder.path(), "frame a.json --at 1 -o f.png").assert_success();
        let frame = image::open(folder.path().join("f.png"))
            .unwrap()
            .into_rgba8();
        (0..1350).filter(|&x| frame[(x, 4)][0] > 80).count() as f64
    };
    assert_near(bar_length(&media::silence(4)), 1350.0 / 4.0, 8.0);
    assert_near(bar_length(b""), 1350.0 / 2.0, 8.0);
}

#[test]
fn check_expands_wildcards_and_takes_brackets_as_they_are() {
    let chart = rpe([]).with(json!({"META": {}})).to_string();
    let names = ["[IN]/a.pez", "[IN]/b.pez", "[IN]/c.json", "I/d.pez"];
    let folder = folder_of(&names.map(|name| (name, chart.as_bytes())));
    let checked = |pattern: &str| {
        let findings = run(folder.path(), &format!("check --json {pattern}")).json();
        let files = findings
            .iter()
            .map(|finding| finding["file"].as_str().unwrap());
        Vec::from_iter(files.map(|file| file.replace('\\', "/")))
    };
    assert_eq!(checked("[IN]/*.pez"), names[..2]);
    assert_eq!(checked("*/?.json"), ["[IN]/c.json"]);
    run(folder.path(), "check *.zip").assert_refusal(&["no file matches *.zip"]);
}

/// Under Wine, the first backend is a DX12 that opens a device and then compiles no shader.
#[test]
fn a_frame_is_drawn_with_no_backend_chosen() {
    let folder = folder_of(&[("a.json", rpe([line_with([])]).to_string().as_bytes())]);
    let mut command = phiscope(folder.path());
    command.env_remove("WGPU_BACKEND");
    command.args(["frame", "a.json", "--at", "1", "-o", "a.png"]);
    Ran::from(command.output().unwrap()).assert_success();
    let picture = image::open(folder.path().join("a.png")).unwrap().to_rgb8();
    assert_ne!(picture.get_pixel(675, 450), picture.get_pixel(675, 400));
}
