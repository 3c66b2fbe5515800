//! Measuring the offset from the song.

use fastrand::Rng;
use phiscope::chart::Rules;
use phiscope::media::Sound;
use phiscope::report::{Finding, Rule};
use phiscope::sync::{Doubt, SongSync};
use serde_json::{Value, json};

use crate::common::media::wav;
use crate::common::*;

/// It is low so that the tests are quick.
const RATE: u32 = 22_050;

/// The times of an uneven rhythm on a grid of that step, up to `seconds`.
fn rhythm(seed: u64, step: f64, seconds: f64) -> Vec<f64> {
    let mut random = Rng::with_seed(seed);
    let mut times = Vec::new();
    let mut time = 1.0;
    while time < seconds {
        times.push(time);
        time += step * f64::from(random.u8(1..=3));
    }
    times
}

/// A short burst at each time, over a faint hiss.
fn click_track(times: impl IntoIterator<Item = f64>, rate: u32) -> Vec<i16> {
    let mut random = Rng::with_seed(1);
    let mut samples = Vec::new();
    for time in times {
        let start = (time * f64::from(rate)) as usize;
        samples.resize_with(start + rate as usize, || random.i16(-60..60));
        let length = rate as usize / 100;
        for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
            let fade = 1.0 - index as f32 / length as f32;
            *sample = (f32::from(random.i16(-20_000..20_000)) * fade) as i16;
        }
    }
    samples
}

fn song_of(times: impl IntoIterator<Item = f64>, rate: u32) -> Sound {
    let frames = click_track(times, rate)
        .into_iter()
        .map(|sample| [sample; 2]);
    Sound::new(rate, frames.collect())
}

fn chart_of(times: &[f64]) -> Value {
    rpe([line_with(times.iter().map(|&time| tap(time)))])
}

fn measured(times: &[f64], song: &Sound) -> SongSync {
    SongSync::measure(&read(&chart_of(times)), song)
}

fn song_findings(times: &[f64], heard_at: impl Fn(f64) -> f64) -> Vec<Finding> {
    let song = wav(
        RATE,
        click_track(times.iter().map(|&time| heard_at(time)), RATE),
    );
    let mut found = findings(&chart_of(times), &[("song.wav", &song)]);
    found.retain(|finding| matches!(finding.rule, Rule::OffsetOff | Rule::TempoDrift));
    found
}

#[test]
fn a_click_track_is_measured_within_3_milliseconds() {
    let times = rhythm(1, 0.2, 12.0);
    for (shift_ms, rate) in [
        (0, 44_100),
        (120, 48_000),
        (-287, RATE),
        (33, 16_000),
        (-7, 96_000),
    ] {
        let song = song_of(times.iter().map(|time| time + shift_ms as f64 / 1e3), rate);
        let sync = measured(&times, &song);
        assert!(sync.is_confident(), "{:?} at {rate}", sync.doubt);
        assert!(
            sync.shift_ms.abs_diff(shift_ms) <= 3,
            "{} for {shift_ms} at {rate}",
            sync.shift_ms
        );
    }
}

#[test]
fn of_shifts_that_match_alike_the_nearest_is_taken_and_the_others_are_named() {
    let every_quarter = |from: u32, to: u32| (from..to).map(|step| f64::from(step) * 0.25);
    let song = song_of(every_quarter(1, 120).map(|time| time + 0.04), RATE);
    let sync = measured(&Vec::from_iter(every_quarter(40, 80)), &song);
    assert!(sync.is_confident(), "{:?}", sync.doubt);
    assert!(sync.shift_ms.abs_diff(40) <= 3);
    assert_eq!(sync.rivals_ms, [sync.shift_ms - 250, sync.shift_ms + 250]);
}

#[test]
fn the_song_does_not_always_tell() {
    let times = rhythm(1, 0.2, 30.0);
    let doubt = |times: &[f64], heard: Vec<f64>| measured(times, &song_of(heard, RATE)).doubt;
    assert_eq!(doubt(&times[..8], times.clone()), Some(Doubt::FewNotes));
    assert_eq!(
        doubt(&times, rhythm(1, 0.2, 15.0)),
        Some(Doubt::NotesOutsideSong)
    );
    assert_eq!(doubt(&times, rhythm(2, 0.1731, 31.0)), Some(Doubt::NoMatch));
    let silence = Sound::new(RATE, vec![[0; 2]; 31 * RATE as usize]);
    assert_eq!(measured(&times, &silence).doubt, Some(Doubt::NoMatch));
    assert!(!measured(&times, &Sound::new(RATE, Vec::new())).is_confident());
}

#[test]
fn another_rhythm_at_the_same_tempo_is_doubted() {
    let times = Vec::from_iter((40..120).map(|step| f64::from(step) * 0.25));
    let other = song_of(rhythm(3, 0.25, 40.0).into_iter().step_by(2), RATE);
    assert_eq!(
        measured(&times, &other).doubt,
        Some(Doubt::OnlyTempoMatches)
    );
}

#[test]
fn phira_hears_an_mp3_later() {
    let times = rhythm(1, 0.2, 12.0);
    let mut song = song_of(times.clone(), RATE);
    song.trimmed_seconds = 0.025;
    let in_phira = package(&chart_of(&times), &[]).under(Rules::Phira).unwrap();
    let shift_in_phira = SongSync::measure(&in_phira.chart, &song).shift_ms;
    assert_eq!(shift_in_phira - measured(&times, &song).shift_ms, 25);
}

#[test]
fn offset_off_starts_past_20_milliseconds() {
    let times = rhythm(1, 0.2, 12.0);
    assert_eq!(song_findings(&times, |time| time + 0.018), []);
    let [finding] = song_findings(&times, |time| time - 0.028)
        .try_into()
        .unwrap();
    assert_eq!(finding.rule, Rule::OffsetOff);
    assert!(
        finding
            .message
            .to_string()
            .contains("ms after the song's onsets")
    );
}

#[test]
fn tempo_drift_tells_a_wrong_tempo_from_a_jump() {
    let times = rhythm(1, 0.15, 50.0);
    assert_eq!(song_findings(&times, |time| time * 1.0004 - 0.01), []);
    let [steady] = song_findings(&times, |time| time * 60.0 / 59.9)
        .try_into()
        .unwrap();
    assert_eq!(steady.rule, Rule::TempoDrift);
    assert!(
        steady
            .message
            .to_string()
            .ends_with("Try 59.9 BPM in place of 60."),
        "{}",
        steady.message
    );
    let [jump] = song_findings(&times, |time| if time < 22.0 { time } else { time + 0.06 })
        .try_into()
        .unwrap();
    assert!(
        jump.message.to_string().contains("Check the tempo"),
        "{}",
        jump.message
    );
}

#[test]
fn the_command_gives_the_value_for_the_chart_file_without_the_info_files_share() {
    let times = rhythm(1, 0.2, 25.0);
    let chart = chart_of(&times)
        .with(json!({"META": {"offset": 100}}))
        .to_string();
    let song = wav(
        RATE,
        click_track(times.iter().map(|time| time + 0.25), RATE),
    );
    let folder = folder_of(&[
        ("a/chart.json", chart.as_bytes()),
        ("a/song.wav", &song),
        ("a/info.yml", b"offset: 0.03"),
        ("silent.json", chart.as_bytes()),
    ]);
    let entry = &run(folder.path(), "offset a --json")
        .assert_success()
        .json()[0];
    let number = |key: &str| entry[key].as_f64().unwrap();
    assert_near(number("shift_ms"), 120.0, 3.0);
    assert_close(number("offset_ms"), 100.0 + number("shift_ms"));
    assert_eq!(entry["confident"], true);
    assert_eq!(entry["sections"].as_array().unwrap().len(), 2);
    let words = run(folder.path(), "offset a").assert_success().out;
    assert!(
        words.contains(&format!(
            "type {} as the offset in RPE",
            number("offset_ms")
        )),
        "{words}"
    );
    run(folder.path(), "offset silent.json").assert_refusal(&["silent.json", "without a song"]);
}
