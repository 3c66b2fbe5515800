//! Builds charts for tests. The tempo is 60, so a beat is a second.

pub mod exercise;
pub mod generate;
pub mod media;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use phiscope::assets::Assets;
use phiscope::chart::{Chart, Rules};
use phiscope::check::check;
use phiscope::package::{Cache, Loaded, Package, Sounds};
use phiscope::report::Finding;
use phiscope::scene::{LineState, NoteState, PoseCache};
use serde_json::{Value, json};

/// A JSON object with more fields, or other values.
pub trait With {
    fn with(self, fields: Value) -> Value;
}

impl With for Value {
    fn with(mut self, fields: Value) -> Value {
        self.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        self
    }
}

pub fn beat(seconds: f64) -> Value {
    json!([
        seconds.floor() as i64,
        ((seconds - seconds.floor()) * 1e4).round() as i64,
        10_000
    ])
}

pub fn event(start: f64, end: f64, from: impl Into<Value>, to: impl Into<Value>) -> Value {
    json!({"startTime": beat(start), "endTime": beat(end), "start": from.into(), "end": to.into()})
}

pub fn eased(
    start: f64,
    end: f64,
    from: impl Into<Value>,
    to: impl Into<Value>,
    easing: u8,
) -> Value {
    event(start, end, from, to).with(json!({"easingType": easing}))
}

/// A track with one value.
pub fn steady(value: impl Into<Value> + Clone) -> Value {
    json!([event(0.0, 1.0, value.clone(), value)])
}

pub fn tap(time: f64) -> Value {
    json!({
        "type": 1, "startTime": beat(time), "endTime": beat(time), "positionX": 0, "above": 1,
        "alpha": 255, "size": 1, "speed": 1, "yOffset": 0, "visibleTime": 999_999, "isFake": 0,
    })
}

pub fn tap_at(time: f64, x: f64) -> Value {
    tap(time).with(json!({"positionX": x}))
}

pub fn hold(start: f64, end: f64) -> Value {
    tap(start).with(json!({"type": 2, "endTime": beat(end)}))
}

/// Opaque and at speed 1, unless `layer` says otherwise. Phira accepts it.
pub fn line(layer: Value, notes: impl IntoIterator<Item = Value>) -> Value {
    let layer = json!({"alphaEvents": steady(255), "speedEvents": steady(1)}).with(layer);
    json!({
        "Name": "", "Texture": "line.png", "isCover": 1, "eventLayers": [layer],
        "notes": Vec::from_iter(notes),
    })
}

pub fn line_with(notes: impl IntoIterator<Item = Value>) -> Value {
    line(json!({}), notes)
}

/// From (distance, value, easing).
pub fn control(name: &str, keys: &[(f64, f64, u8)]) -> Value {
    let mut points = Vec::new();
    for (x, value, easing) in keys {
        points.push(json!({"x": x, name: value, "easing": easing}));
    }
    json!({format!("{name}Control"): points})
}

pub fn rpe_of_version(version: u32, lines: impl IntoIterator<Item = Value>) -> Value {
    json!({
        "BPMList": [{"bpm": 60, "startTime": [0, 0, 1]}],
        "META": {"RPEVersion": version, "offset": 0},
        "judgeLineList": Vec::from_iter(lines),
    })
}

pub fn rpe(lines: impl IntoIterator<Item = Value>) -> Value {
    rpe_of_version(150, lines)
}

pub fn read(chart: &Value) -> Chart {
    phiscope::format::read(chart.to_string().as_bytes())
        .unwrap()
        .chart
}

/// The chart by Phira's rules, with that text as its info.yml.
pub fn read_in_phira(chart: &Value, info: &str) -> Chart {
    let package = package(chart, &[("info.yml", info.as_bytes())]);
    package.under(Rules::Phira).unwrap().chart
}

pub fn package(chart: &Value, others: &[(&str, &[u8])]) -> Arc<Package> {
    Package::in_memory(&[&[("chart.json", chart.to_string().as_bytes())], others].concat())
        .unwrap()
        .into()
}

/// What decoding the package's pictures, shaders, videos and sounds finds.
pub fn media_findings(package: &Arc<Package>) -> Vec<Finding> {
    let loaded = Loaded::whole(package.clone());
    loaded
        .findings()
        .skip(package.chart_findings.len() + package.findings.len())
        .cloned()
        .collect()
}

/// What is said of a package as soon as it is open.
pub trait Warnings {
    fn warnings(self) -> Vec<phiscope::Message>;
}

impl<P: Into<Arc<Package>>> Warnings for P {
    fn warnings(self) -> Vec<phiscope::Message> {
        Loaded::new(self).picture_warnings()
    }
}

pub fn assets_of(package: &Arc<Package>, cache: &Cache) -> Arc<Assets> {
    Loaded::new(package.clone()).with_assets(cache).assets
}

pub fn sounds_of(package: &Arc<Package>, cache: &Cache) -> Arc<Sounds> {
    Loaded::new(package.clone()).with_sounds(cache).sounds
}

pub fn findings(chart: &Value, others: &[(&str, &[u8])]) -> Vec<Finding> {
    let package = package(chart, others);
    check(&Loaded::whole(package)).findings
}

/// The note with that index in the file, on line 0.
pub fn place(chart: &Chart, index: u32, time: f64) -> NoteState {
    let line = &chart.lines[0];
    LineState::of(chart, 0, time, &mut PoseCache::new(chart, 1.0))
        .place(&line.notes()[line.slot_of(index).unwrap()])
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: f64, tolerance: f64) {
    let got = got.into();
    assert!(
        (got - expected).abs() <= tolerance,
        "got {got}, expected {expected} ± {tolerance}"
    );
}

#[track_caller]
pub fn assert_close(got: impl Into<f64>, expected: f64) {
    assert_near(got, expected, 1e-3);
}

pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .join(name)
}

pub fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// The program, in English, on the PATH and with no display, in that folder.
pub fn phiscope(folder: &Path) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_phiscope"));
    let mut search_path = vec![program.parent().unwrap().to_owned()];
    search_path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env("PATH", std::env::join_paths(search_path).unwrap())
        .env("LANGUAGE", "en")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|row| serde_json::from_str(row).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn assert_success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn assert_refusal(&self, words: &[&str]) {
        assert_eq!(self.status, Some(2), "{}", self.err);
        words
            .iter()
            .for_each(|word| assert!(self.err.contains(word), "{word:?} is not in {:?}", self.err));
    }
}

/// `arguments` are parted by spaces.
pub fn run(folder: &Path, arguments: &str) -> Ran {
    phiscope(folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap()
        .into()
}

/// Waits as long as a slow, busy machine could need.
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !has_happened() {
        assert!(start.elapsed().as_secs() < 90, "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
}
