//! The real window under Xvfb, driven by real key presses and clicks.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::media::ffmpeg;
use crate::common::*;

/// Ends the process when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that Xvfb removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            Command::new("sh")
                .args(["-c", &format!("kill {}", self.0.id())])
                .status()
                .ok();
        }
        self.0.wait().ok();
    }
}

struct Desk {
    program: Running,
    _server: Running,
    display: String,
    window: String,
    /// The program's home and working folder. It has `chart/a.json`.
    home: tempfile::TempDir,
}

fn chart(line_color: [u8; 3]) -> Value {
    let layer = json!({
        "moveYEvents": steady(-300),
        "alphaEvents": [
            event(0.0, 6.0, 255, 255), event(6.0, 8.0, -50, -50), event(8.0, 20.0, 255, 255),
        ],
        "speedEvents": [event(0.0, 12.0, 1, 1), event(12.0, 13.0, -1, -1), event(13.0, 20.0, 1, 1)],
    });
    let look = json!({"colorEvents": steady(line_color), "scaleYEvents": steady(6)});
    rpe([line(layer, [tap(2.5), tap(8.5), tap(19.0)]).with(json!({"extended": look}))])
}

impl Desk {
    fn open(chart: &[u8], arguments: &str) -> Self {
        Self::open_among(&[("chart/a.json", chart)], arguments)
    }

    /// Unless `files` have preferences, the window was left at 696 by 833, which gives a stage of
    /// 696 by 464.
    fn open_among(files: &[(&str, &[u8])], arguments: &str) -> Self {
        let sized: (&str, &[u8]) = (PREFERENCES, br#"{"window": {"size": [696, 833]}}"#);
        Self::open_in(folder_of(&[&[sized], files].concat()), arguments)
    }

    /// Quits, and starts the program again in the same home.
    fn restart(mut self, arguments: &str) -> Self {
        assert_eq!(self.quit(), Some(0));
        Self::open_in(self.home, arguments)
    }

    fn open_in(home: tempfile::TempDir, arguments: &str) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1024x960x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(server.expect("the tests need Xvfb"));
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let search_path = std::env::var("PATH").unwrap();
        let mut command = phiscope(home.path());
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &display)
            .env("HOME", home.path())
            .env("TMPDIR", home.path())
            .env(
                "PATH",
                format!("{}/bin:{search_path}", home.path().display()),
            )
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        // No sound card, whatever this machine has.
        command
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .stderr(std::fs::File::create(home.path().join("errors")).unwrap());
        let mut desk = Self {
            program: Running(command.spawn().unwrap()),
            _server: server,
            display,
            window: String::new(),
            home,
        };
        wait_until("the window", || {
            desk.window = desk.xdotool("search --onlyvisible --name phiscope");
            !desk.window.is_empty()
        });
        desk.xdotool(&format!("windowfocus --sync {}", desk.window));
        desk
    }

    fn paused_at(time: &str) -> Self {
        let desk = Self::open(
            chart([255, 0, 0]).to_string().as_bytes(),
            &format!("chart/a.json --paused --at {time}"),
        );
        desk.wait_for_time(time);
        desk
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("the tests need xdotool");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!(
            "mousemove --window {} {x} {y} click 1",
            self.window
        ));
    }

    /// The time that the title ends with while paused.
    fn time(&self) -> Option<String> {
        self.title()
            .split_once("phiscope - ")
            .map(|(_, time)| time.to_owned())
    }

    #[track_caller]
    fn wait_for_time(&self, time: &str) {
        wait_until(time, || self.time().as_deref() == Some(time));
    }

    #[track_caller]
    fn press_for(&self, keys: &str, time: &str) {
        self.press(keys);
        self.wait_for_time(time);
    }

    /// Waits until at least that many pixels have the colour, or, for 0, until none has.
    #[track_caller]
    fn wait_for_color(&self, color: [u8; 3], least: usize) {
        wait_until(&format!("{least} pixels of {color:?}"), || {
            let screen = ffmpeg(
                Path::new("."),
                &format!(
                    "-f x11grab -draw_mouse 0 -i {} -frames:v 1 -f rawvideo -pix_fmt rgb24 -",
                    self.display
                ),
            );
            let count = screen
                .as_chunks::<3>()
                .0
                .iter()
                .filter(|pixel| **pixel == color)
                .count();
            if least == 0 {
                count == 0
            } else {
                count >= least
            }
        });
    }

    fn wait_for_sleep(&self) {
        let work = || {
            let path = format!("/proc/{}/stat", self.program.0.id());
            let status = std::fs::read_to_string(path).unwrap();
            status
                .split(' ')
                .skip(13)
                .take(2)
                .collect::<Vec<_>>()
                .join(" ")
        };
        wait_until("a second with no CPU time", || {
            let before = work();
            std::thread::sleep(Duration::from_secs(1));
            work() == before
        });
    }

    fn preferences(&self) -> Value {
        let bytes = std::fs::read(self.home.path().join(PREFERENCES)).unwrap();
        serde_json::from_slice(&bytes).unwrap()
    }

    fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }

    fn has_size(&self, size: &str) -> bool {
        let geometry = self.xdotool(&format!("getwindowgeometry {}", self.window));
        geometry.ends_with(&format!(" {size}"))
    }

    /// Clicks each place in turn, and leaves a menu the time to open in between.
    fn click_through(&self, places: &[(u32, u32)]) {
        for &(x, y) in places {
            self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
            self.wait_for_sleep();
            self.xdotool("click 1");
        }
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.home.path().join("errors")).unwrap()
    }

    /// The names in the home folder that have `part` in them.
    fn files_with(&self, part: &str) -> Vec<String> {
        let mut names = names_in(self.home.path());
        names.retain(|name| name.contains(part));
        names
    }

    fn quit(&mut self) -> Option<i32> {
        self.press("q");
        self.wait_for_exit()
    }

    fn wait_for_exit(&mut self) -> Option<i32> {
        wait_until("the program to end", || {
            self.program.0.try_wait().unwrap().is_some()
        });
        self.program.0.wait().unwrap().code()
    }
}

const PREFERENCES: &str = ".config/phiscope/preferences.json";

const RED: [u8; 3] = [255, 0, 0];
const NEGATIVE_ALPHA: [u8; 3] = [255, 110, 220];
const NEGATIVE_SPEED: [u8; 3] = [255, 150, 50];
const ERROR: [u8; 3] = [255, 104, 104];
const WARNING: [u8; 3] = [255, 208, 84];
const PANEL: [u8; 3] = [22, 24, 32];
const DIFFERENCE: [u8; 3] = [190, 255, 20];
const GREEN: [u8; 3] = [0, 255, 0];

#[test]
fn keys_and_the_mouse_scrub() {
    let mut desk = Desk::paused_at("0:01.000");
    desk.wait_for_color(NEGATIVE_SPEED, 100);
    let steps = [
        ("Right", "0:02.000"),
        ("shift+Right", "0:07.000"),
        ("4 ctrl+Left", "0:06.750"),
        ("Next", "0:12.000"),
        // Typed keys are text, not commands.
        ("g q BackSpace b 3 colon 1 slash 2 Return", "0:03.500"),
    ];
    steps
        .into_iter()
        .for_each(|(keys, time)| desk.press_for(keys, time));
    desk.xdotool(&format!(
        "mousemove --window {} 300 200 sleep 0.3 click 4",
        desk.window
    ));
    desk.wait_for_time("0:03.750");
    // The middle of the overview.
    desk.click(406, 600);
    desk.wait_for_time("0:10.500");
    assert_eq!(desk.quit(), Some(0));
}

#[test]
fn the_mouse_alone_drags_a_loop_selects_a_note_and_folds_the_timeline() {
    /// Until it is zoomed, the timeline shows 8 seconds from x = 128 to 684.
    fn x_of(seconds: f64) -> u32 {
        (128.0 + seconds * 69.5) as u32
    }
    let desk = Desk::paused_at("0:01.000");
    desk.wait_for_color(NEGATIVE_SPEED, 100);
    let window = &desk.window;
    let drag = |from: f64, to: f64, y: u32| {
        desk.xdotool(&format!("mousemove --window {window} {} {y}", x_of(from)));
        desk.wait_for_sleep();
        desk.xdotool("mousedown 1");
        desk.wait_for_sleep();
        desk.xdotool(&format!("mousemove --window {window} {} {y}", x_of(to)));
        desk.wait_for_sleep();
        desk.xdotool("mouseup 1");
    };
    // A loop snaps to the beats, and takes the playhead to its start.
    drag(5.2, 2.9, 648);
    desk.wait_for_time("0:03.000");
    drag(3.0, 4.1, 648);
    desk.wait_for_time("0:04.000");

    desk.click_through(&[(x_of(2.5), 750)]);
    desk.wait_for_time("0:02.500");
    // The line's lane shows its negative event from 6 s on, and a click goes to its start.
    desk.click_through(&[(x_of(7.0), 755)]);
    desk.wait_for_time("0:06.000");

    // With the timeline folded, the overview is at the window's foot.
    desk.click_through(&[(60, 579), (406, 800)]);
    desk.wait_for_time("0:10.500");
}

#[test]
fn it_plays_without_a_sound_device_loops_and_then_sleeps() {
    let desk = Desk::paused_at("0:01.000");
    desk.press("l Right l bracketright bracketright bracketright space");
    wait_until("playback", || desk.time().is_none());
    wait_until("the warning", || desk.errors().contains("No sound device"));
    std::thread::sleep(Duration::from_secs(1));
    desk.press("space");
    wait_until("a pause", || desk.time().is_some());
    assert!(
        desk.time()
            .is_some_and(|time| time.starts_with("0:01.") && time != "0:01.000"),
        "{:?}",
        desk.time()
    );

    desk.wait_for_sleep();
}

#[test]
fn xray_and_the_inspector_show_a_hidden_note_through_resizing() {
    let desk = Desk::paused_at("0:07.000");
    desk.wait_for_color(NEGATIVE_SPEED, 100);
    desk.wait_for_color(RED, 0);
    desk.press("x");
    // The timeline's band has some 500 pixels of this colour, and the dashed line and the ghost add
    // more.
    desk.wait_for_color(NEGATIVE_ALPHA, 1500);
    // The ghost is at (0, -120) on a stage of 660 by 440, above the legend.
    desk.click(348, 36 + 220 + 59);
    for change in [
        "windowsize {} 1 1",
        "windowunmap --sync {}",
        "windowmap --sync {}",
        "windowsize {} 880 900",
        "windowfocus --sync {}",
    ] {
        desk.xdotool(&change.replace("{}", &desk.window));
    }
    desk.wait_for_color([120, 255, 235], 10);
    desk.press_for("Escape x Right", "0:08.000");
    desk.wait_for_color(RED, 18_000);
}

#[test]
fn a_save_changes_the_picture_and_a_broken_one_keeps_it() {
    let desk = Desk::paused_at("0:03.000");
    let (path, spare) = (
        desk.home.path().join("chart/a.json"),
        desk.home.path().join("chart/a.tmp"),
    );
    desk.wait_for_color(RED, 10_000);
    std::fs::write(&path, chart([0, 255, 0]).to_string()).unwrap();
    desk.wait_for_color([0, 255, 0], 10_000);

    std::fs::write(&path, "{\"BPMList\": [").unwrap();
    desk.wait_for_color(ERROR, 500);
    desk.wait_for_color([0, 255, 0], 10_000);
    assert!(desk.errors().contains("ends too early"));

    let mut textured = chart([255; 3]);
    textured["judgeLineList"][0]["Texture"] = json!("art/b.png");
    std::fs::write(&spare, textured.to_string()).unwrap();
    std::fs::rename(&spare, &path).unwrap();
    wait_until("the warning", || {
        desk.errors().contains("A placeholder is drawn")
    });
    std::fs::create_dir(desk.home.path().join("chart/art")).unwrap();
    for color in [[0, 0, 255], [0, 255, 255]] {
        std::fs::write(
            desk.home.path().join("chart/art/b.png"),
            media::png(400, 40, |_, _| [color[0], color[1], color[2], 255]),
        )
        .unwrap();
        desk.wait_for_color(color, 10_000);
    }
    desk.wait_for_color(ERROR, 0);
    assert_eq!(desk.time().as_deref(), Some("0:03.000"));
    let open_files = std::fs::read_dir(format!("/proc/{}/fd", desk.program.0.id()))
        .unwrap()
        .flatten()
        .filter_map(|link| link.path().read_link().ok());
    assert_eq!(
        open_files
            .filter(|file| file.starts_with(desk.home.path().join("chart")))
            .count(),
        0
    );
}

#[test]
fn an_unreadable_chart_is_told_on_screen_in_the_log_and_in_the_exit_status() {
    let mut desk = Desk::open(b"{", "chart/a.json");
    desk.wait_for_color(ERROR, 500);
    assert_eq!(desk.quit(), Some(2));
    let logs = desk.home.path().join(".local/share/phiscope/logs");
    let log = std::fs::read_to_string(logs.join(&names_in(&logs)[0])).unwrap();
    assert!(
        log.contains("[main] phiscope::gpu") && log.contains("ends too early"),
        "{log}"
    );
}

#[test]
fn screenshots_clips_and_preferences_are_saved() {
    let mut desk = Desk::paused_at("0:02.000");
    desk.press("m s s l period period period l v");
    let saved = || {
        names_in(desk.home.path())
            .into_iter()
            .filter(|name| name.starts_with("phiscope-"))
            .collect::<Vec<_>>()
    };
    wait_until("three files", || saved().len() == 3);
    assert_eq!(
        saved(),
        [
            "phiscope-a_json-0m02.000-2.png",
            "phiscope-a_json-0m02.000.mp4",
            "phiscope-a_json-0m02.000.png"
        ]
    );
    run(desk.home.path(), "frame chart/a.json --at 2 -o f.png").assert_success();
    let [screenshot, frame] = [&saved()[2], "f.png"].map(|name| {
        image::open(desk.home.path().join(name))
            .unwrap()
            .into_rgba8()
    });
    assert!(media::mean_difference(&screenshot, &frame) < 0.001);
    assert_eq!(desk.quit(), Some(0));
    let preferences = desk.preferences();
    assert!(
        preferences["muted"] == true
            && preferences["recent"][0]
                .as_str()
                .unwrap()
                .ends_with("chart/a.json")
    );
}

#[test]
fn a_screenshot_and_a_clip_ignore_the_selection_and_the_listening_volume() {
    let chart = chart(RED).to_string();
    let silent = br#"{"volumes": {"music": 0, "hits": 0}, "window": {"size": [696, 833]}}"#;
    let files: [(&str, &[u8]); 2] = [("chart/a.json", chart.as_bytes()), (PREFERENCES, silent)];
    let desk = Desk::open_among(&files, "chart/a.json --paused --at 2.4");
    desk.wait_for_color(RED, 10_000);
    // The note is at (0, -288) on a stage of 696 by 464.
    desk.click(348, 36 + 232 + 148);
    // The inspector opens once the note is selected.
    desk.wait_for_color(PANEL, 110_000);
    desk.press(&format!("s l {}l v", "period ".repeat(12)));
    wait_until("the clip", || !desk.files_with(".mp4").is_empty());

    let home = desk.home.path();
    let screenshot = desk.files_with(".png").remove(0);
    let clip = desk.files_with(".mp4").remove(0);
    run(home, "frame chart/a.json --at 2.4 -o f.png").assert_success();
    run(home, "export chart/a.json --from 2.4 --to 2.6 -o f.mp4").assert_success();
    let first_frame = |name: &str| ffmpeg(home, &format!("-i {name} -frames:v 1 -f rawvideo -"));
    let loudest = |name: &str| {
        let sound = ffmpeg(home, &format!("-i {name} -f s8 -"));
        sound.iter().map(|byte| byte.cast_signed()).max().unwrap()
    };
    let differences = [
        media::mean_difference(&first_frame(&screenshot), &first_frame("f.png")),
        media::mean_difference(&first_frame(&clip), &first_frame("f.mp4")),
        f64::from(loudest(&clip).abs_diff(loudest("f.mp4"))),
    ];
    assert!(loudest("f.mp4") > 10);
    assert!(
        differences.iter().all(|difference| *difference < 0.01),
        "{differences:?}"
    );
}

#[test]
fn the_export_dialog_asks_before_it_replaces_a_file_and_never_replaces_the_charts() {
    use std::os::unix::fs::PermissionsExt;
    // These are places in a window of 1000 by 700.
    const NAME: (u32, u32) = (780, 476);
    const END: (u32, u32) = (400, 286);
    const EXPORT: (u32, u32) = (836, 585);
    const REPLACE: (u32, u32) = (746, 585);
    const SHOW_IN_FOLDER: (u32, u32) = (610, 585);
    let picture = media::gif(8, [[0, 0, 255, 255]]);
    let chart = rpe([line_with([tap(3.0)]).with(json!({"Texture": "own.gif"}))]).to_string();
    let preferences = br#"{"window": {"size": [1000, 700]},
        "export": {"format": "gif", "size": [96, 54], "fps": 10}}"#;
    let home = folder_of(&[
        ("a.json", chart.as_bytes()),
        ("own.gif", &picture),
        ("old.gif", b"old"),
        ("bin/xdg-open", b"#!/bin/sh\necho \"$1\" >\"$HOME/shown\""),
        (PREFERENCES, preferences),
    ]);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(home.path().join("bin/xdg-open"), executable).unwrap();
    let mut desk = Desk::open_in(home, "a.json --paused");
    desk.wait_for_time("0:00.000");
    let content = |name: &str| std::fs::read(desk.home.path().join(name)).unwrap_or_default();
    let fill_in = |field, text: &str| {
        desk.click_through(&[field]);
        desk.wait_for_sleep();
        desk.press("ctrl+a");
        desk.xdotool(&format!("type {text}"));
    };

    desk.press("ctrl+e");
    fill_in(END, "1.5");
    fill_in(NAME, "own");
    desk.click_through(&[EXPORT]);
    wait_until("the refusal", || {
        desk.errors().contains("the chart's own files")
    });
    assert!(content("own.gif") == picture);

    fill_in(NAME, "old");
    desk.click_through(&[EXPORT]);
    desk.wait_for_sleep();
    assert_eq!(content("old.gif"), b"old");
    desk.click_through(&[REPLACE]);
    wait_until("the GIF", || content("old.gif") != b"old");
    let frames = ffmpeg(desk.home.path(), "-i old.gif -f rawvideo -pix_fmt gray -");
    assert_eq!(frames.len(), 15 * 96 * 54);

    desk.click_through(&[SHOW_IN_FOLDER]);
    let folder = format!("{}\n", desk.home.path().display());
    wait_until("the file manager", || content("shown") == folder.as_bytes());
    assert_eq!(desk.quit(), Some(0));
    assert_eq!(desk.files_with(".gif"), ["old.gif", "own.gif"]);
    assert_eq!(desk.preferences()["export"]["quality"], 18);
}

#[test]
fn an_interrupted_export_leaves_nothing_behind() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desk = Desk::paused_at("0:00.000");
        desk.press("l End l v");
        wait_until("the export to begin", || {
            !desk.files_with(".part").is_empty()
        });
        let kill = format!("kill -{signal} {}", desk.program.0.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        desk.wait_for_exit();
        for part in ["phiscope", ".tmp"] {
            assert_eq!(desk.files_with(part), [""; 0], "after SIG{signal}");
        }
    }
}

/// Both rules draw the first line, in that colour. Only RPE's draw the second, which is red, since
/// Phira takes a line with a list of text events for a text even if the list is empty.
fn chart_that_differs(color: [u8; 3]) -> Value {
    let thick = |color: [u8; 3]| json!({"colorEvents": steady(color), "scaleYEvents": steady(6)});
    let at_height = |y: i32| json!({"moveYEvents": steady(y), "alphaEvents": steady(255)});
    let red = thick(RED).with(json!({"textEvents": []}));
    rpe([
        line(at_height(-300), [tap(9.0)]).with(json!({"extended": thick(color)})),
        line(at_height(200), []).with(json!({"extended": red})),
    ])
}

#[test]
fn the_keys_and_the_toolbar_switch_the_rules_and_a_save_reaches_phiras_stage() {
    let chart = chart_that_differs(GREEN).to_string();
    let desk = Desk::open(
        chart.as_bytes(),
        "chart/a.json --paused --at 3 --rules phira",
    );
    desk.wait_for_color(GREEN, 5_000);
    desk.wait_for_color(RED, 0);
    desk.press("t");
    desk.wait_for_color(RED, 10_000);
    // Phira's part of the switch.
    desk.click(305, 18);
    desk.wait_for_color(RED, 0);

    let saved = chart_that_differs([0, 0, 255]).to_string();
    std::fs::write(desk.home.path().join("chart/a.json"), saved).unwrap();
    desk.wait_for_color([0, 0, 255], 5_000);
    desk.wait_for_color(RED, 0);
    assert_eq!(desk.time().as_deref(), Some("0:03.000"));
}

#[test]
fn a_difference_has_a_band_and_opens_both_stages_which_then_sleep_under_the_mouse() {
    let chart = chart_that_differs(GREEN).to_string();
    let desk = Desk::open(chart.as_bytes(), "chart/a.json --paused --at -1");
    desk.wait_for_color(DIFFERENCE, 1_000);
    desk.press("Next s");
    wait_until("the screenshot", || !desk.files_with(".png").is_empty());
    let screenshot = desk.home.path().join(desk.files_with(".png").remove(0));
    let picture = image::open(screenshot).unwrap().into_rgb8();
    // RPE's stage is 1350 wide and Phira's 1600.
    assert_eq!(picture.dimensions(), (2966, 948));
    let has = |color: [u8; 3], columns: std::ops::Range<u32>| {
        let mut pixels = picture.enumerate_pixels();
        pixels.any(|(x, _, pixel)| columns.contains(&x) && pixel.0 == color)
    };
    assert!(has(RED, 0..1350) && !has(RED, 1366..2966));
    assert!(has(DIFFERENCE, 0..1350) && has(DIFFERENCE, 1366..2966));

    // The marked line on Phira's stage. The tooltip has the panels' colour.
    desk.xdotool(&format!("mousemove --window {} 500 238", desk.window));
    desk.wait_for_sleep();
}

#[test]
fn a_refusal_shows_with_phiras_stage_and_a_click_on_it_opens_the_findings() {
    let mut refused = chart_that_differs(GREEN);
    refused["judgeLineList"][0]["notes"][0]["hitsound"] = json!("missing.wav");
    let mut desk = Desk::open(
        refused.to_string().as_bytes(),
        "chart/a.json --paused --at 3",
    );
    desk.wait_for_color(RED, 10_000);
    desk.press("t");
    // The card's outline.
    desk.wait_for_color(WARNING, 1_000);
    desk.wait_for_color(GREEN, 5_000);
    desk.click(348, 470);
    desk.wait_for_sleep();
    assert_eq!(desk.quit(), Some(0));
    assert_eq!(desk.preferences()["panels"]["side"], "findings");
}

#[test]
fn an_old_version_is_shown_flipped_and_captured_and_a_key_goes_to_what_a_save_changed() {
    let [old, new] = [RED, GREEN].map(|color| chart(color).to_string());
    let files = [
        ("old.json", old.as_bytes()),
        ("chart/a.json", new.as_bytes()),
    ];
    let desk = Desk::open_among(&files, "chart/a.json --paused --at 3 --against old.json");
    desk.wait_for_color(DIFFERENCE, 100);
    desk.press("d n s");
    wait_until("the screenshot", || !desk.files_with(".png").is_empty());
    let screenshot = desk.home.path().join(desk.files_with(".png").remove(0));
    let picture = image::open(screenshot).unwrap().into_rgb8();
    // The caption stands above a stage of 1350 by 900.
    assert_eq!(picture.dimensions(), (1350, 960));
    let count = |wanted: fn([u8; 3]) -> bool| picture.pixels().filter(|at| wanted(at.0)).count();
    assert!(count(|color| color == DIFFERENCE) > 50);
    assert!(count(|[red, green, _]| red > 200 && green < 100) > 5_000);

    let mut saved = chart(GREEN);
    saved["judgeLineList"][0]["notes"][2]["positionX"] = json!(100);
    std::fs::write(desk.home.path().join("chart/a.json"), saved.to_string()).unwrap();
    wait_until("the moved note", || {
        desk.press("j");
        desk.time().as_deref() == Some("0:18.850")
    });
    desk.wait_for_sleep();
}

#[test]
fn with_no_chart_the_tour_plays() {
    let desk = Desk::open(b"", "");
    wait_until("the tour", || desk.title() == "The tour - phiscope");
    desk.wait_for_color([241, 216, 148], 500);
}

#[test]
fn version_1_of_the_preferences_opens_and_the_next_run_takes_up_where_this_one_left_off() {
    let chart = chart(RED)
        .with(json!({"META": {"name": "Rain"}}))
        .to_string();
    let version_1 = br#"{"version": 1, "volumes": {"music": 0.5, "hits": 0.25}, "muted": true,
        "latency_ms": 180, "recent": ["/old.pez"]}"#;
    let files: [(&str, &[u8]); 2] = [("chart/a.json", chart.as_bytes()), (PREFERENCES, version_1)];
    let desk = Desk::open_among(&files, "chart/a.json --paused");
    desk.wait_for_time("0:00.000");
    assert!(desk.has_size("1000x872"));
    desk.xdotool(&format!("windowsize --sync {} 800 500", desk.window));
    desk.press_for("a c Right Right", "0:02.000");

    let desk = desk.restart("chart/a.json --paused");
    desk.wait_for_time("0:02.000");
    assert!(desk.has_size("800x500"));
    let mut desk = desk.restart("chart/a.json --paused --at 5 --lang zh");
    desk.wait_for_time("0:05.000");
    assert_eq!(desk.quit(), Some(0));

    let stored = desk.preferences();
    assert_eq!(stored["volumes"], json!({"music": 0.5, "hits": 0.25}));
    assert_eq!(
        [&stored["muted"], &stored["latency_ms"]],
        [&json!(true), &json!(180)]
    );
    assert_eq!(stored["recent"][1], "/old.pez");
    assert_eq!(stored["panels"]["side"], "findings");
    assert_eq!(stored["language"], Value::Null);
    let left = &stored["charts"][stored["recent"][0].as_str().unwrap()];
    assert_eq!(left["title"], "Rain");
    assert_eq!(left["position"], 5.0);
    assert_close(left["aspects"]["rpe"].as_f64().unwrap(), 16.0 / 9.0);
}

#[test]
fn the_mouse_alone_saves_a_screenshot_and_changes_the_language_for_good() {
    let desk = Desk::open_in(folder_of(&[]), "--paused");
    wait_until("the tour", || desk.title().starts_with("The tour"));
    // Export and its screenshot, in a window that is 1000 wide.
    desk.click_through(&[(719, 18), (760, 84)]);
    wait_until("the screenshot", || !desk.files_with(".png").is_empty());
    // View, Language and Chinese.
    desk.click_through(&[(642, 18), (700, 208), (520, 256)]);
    wait_until("the Chinese tour", || desk.title().starts_with("演示"));

    let desk = desk.restart("--paused");
    wait_until("Chinese again", || desk.title().starts_with("演示"));
    let desk = desk.restart("--paused --lang en");
    wait_until("English", || desk.title().starts_with("The tour"));
    assert_eq!(desk.preferences()["language"], "zh-CN");
}

#[test]
fn escape_closes_a_menu_before_anything_else() {
    let mut desk = Desk::paused_at("0:03.000");
    desk.press("c");
    desk.click_through(&[(40, 18)]);
    desk.wait_for_sleep();
    desk.press("Escape");
    desk.wait_for_sleep();
    // An open menu has the tour here.
    desk.click_through(&[(60, 118)]);
    desk.wait_for_sleep();
    assert_eq!(desk.time().as_deref(), Some("0:03.000"));
    assert_eq!(desk.quit(), Some(0));
    assert!(desk.preferences()["panels"]["side"].is_string());
}
