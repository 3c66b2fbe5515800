use std::time::Duration;

use phiscope::audio::{DeviceFeedback, SoundReport, Volumes};
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::TimelineAction;
use phiscope::session::{Action, Input, Loop, Request, Settings, Start};
use phiscope::time::{ChartTime, MusicTime, Span};
use serde_json::json;

use super::driver::{Driver, load, tour, two_lines};
use crate::common::*;

fn with_offset(milliseconds: i32) -> serde_json::Value {
    two_lines().with(json!({"META": {"offset": milliseconds}}))
}

#[test]
fn stepping_the_offset_back_ends_the_trial() {
    let mut driver = Driver::paused_at(1.0);
    driver.act(Action::StepOffset(Forward));
    driver.act(Action::StepOffset(Back));
    driver.assert_toast("the chart's own 0 ms");
}

#[test]
fn steps_land_on_seconds_frames_grid_lines_and_notes() {
    let mut driver = Driver::paused_at(1.0);
    driver.expect(Action::Skip(5.0), 6.0);
    driver.expect(Action::StepFrame(Forward), 6.0 + 1.0 / 60.0);
    driver.expect(Action::StepGrid(Forward), 7.0);
    driver.act(Action::Timeline(TimelineAction::SetDivision(4)));
    driver.expect(Action::StepGrid(Back), 6.75);
    driver.expect(Action::StepNote(Forward), 8.5);
    driver.expect(Action::StepNote(Back), 2.5);
    driver.expect(Action::StepNote(Back), 2.5);
    driver.expect(Action::Skip(-5.0), 0.0);
    driver.expect(Action::StepGrid(Back), 0.0);
    driver.expect(Action::SeekToEdge(Forward), 21.0);
    driver.expect(Action::Skip(1.0), 21.0);
    driver.expect(Action::SeekToEdge(Back), 0.0);
    driver.expect(Action::GoToChartTime(ChartTime(4.25)), 4.25);
}

#[test]
fn a_note_or_a_beat_is_reached_exactly_whatever_the_offset() {
    let mut driver = Driver::paused(&load(&with_offset(123), &[]));
    driver.expect(Action::StepNote(Forward), 2.623);
    assert_eq!(driver.session.chart_time(), ChartTime(2.5));
    driver.go_to("c2");
    assert_eq!(driver.session.chart_time(), ChartTime(8.5));
    driver.go_to("b1:1/10");
    assert_eq!(driver.session.chart_time(), ChartTime(1.1));
    driver.go_to("c99");
    driver.assert_toast("its full combo is 4");
    assert_eq!(driver.session.title(), "chart.json - phiscope - 0:01.223");
}

#[test]
fn playing_follows_the_rate_stops_at_the_end_and_starts_over() {
    let mut driver = Driver::paused_at(1.0);
    let requests = driver.act(Action::TogglePlay);
    assert!(matches!(requests[..], [Request::Play { cue, .. }] if cue.is_playing));
    assert_eq!(driver.session.title(), "chart.json - phiscope");
    assert!(driver.wait(2.0).is_empty());
    assert_close(driver.position(), 3.0);
    driver.act(Action::StepRate(Back));
    driver.act(Action::StepRate(Back));
    driver.wait(2.0);
    assert_close(driver.position(), 4.0);
    driver.act(Action::ResetRate);
    driver.wait(60.0);
    assert!(!driver.is_playing());
    assert_close(driver.position(), 21.0);
    driver.expect(Action::TogglePlay, 0.0);
    driver.act(Action::StepFrame(Forward));
    assert!(!driver.is_playing());
}

#[test]
fn the_rate_stops_at_its_extremes() {
    let mut driver = Driver::paused_at(0.0);
    for (direction, extreme) in [(Back, 0.1), (Forward, 4.0)] {
        for _ in 0..20 {
            driver.act(Action::StepRate(direction));
        }
        assert_eq!(driver.session.playback.rate(), extreme);
    }
}

#[test]
fn the_tour_repeats() {
    let mut driver = Driver::empty(Start::default());
    driver.open(&tour());
    driver.wait(1000.0);
    assert!(driver.is_playing());
    assert_eq!(driver.position(), 0.0);
}

#[test]
fn stepping_back_while_playing_passes_the_note_that_just_went_by() {
    let mut driver = Driver::paused_at(8.5);
    driver.act(Action::TogglePlay);
    driver.wait(0.1);
    driver.expect(Action::StepNote(Back), 2.5);
}

#[test]
fn scrubbing_holds_playback_and_then_resumes_it() {
    let mut driver = Driver::paused_at(1.0);
    driver.expect(Action::Scrub(MusicTime(5.0)), 5.0);
    driver.act(Action::EndScrub);
    assert!(!driver.is_playing());
    driver.act(Action::TogglePlay);
    driver.act(Action::Scrub(MusicTime(9.0)));
    driver.act(Action::Scrub(MusicTime(10.0)));
    driver.wait(1.0);
    driver.expect(Action::EndScrub, 10.0);
    assert!(driver.is_playing());
    driver.act(Action::Scrub(MusicTime(99.0)));
    driver.expect(Action::EndScrub, 21.0);
    assert!(!driver.is_playing());
}

#[test]
fn a_loop_is_set_in_either_order_repeats_and_is_cleared() {
    let mut driver = Driver::paused_at(4.0);
    driver.act(Action::CycleLoop);
    driver.act(Action::CycleLoop);
    driver.assert_toast("where the loop should end");
    assert_eq!(
        driver.session.playback.looping(),
        Loop::Started(MusicTime(4.0))
    );
    driver.act(Action::Skip(-2.0));
    driver.act(Action::CycleLoop);
    let span = Span::new(MusicTime(2.0), MusicTime(4.0));
    assert_eq!(driver.session.playback.looping(), Loop::On(span));

    driver.act(Action::TogglePlay);
    driver.wait(100.5);
    assert_close(driver.position(), 2.5);
    driver.act(Action::TogglePlay);
    driver.go_to("10");
    driver.expect(Action::TogglePlay, 2.0);
    driver.act(Action::CycleLoop);
    driver.wait(5.0);
    assert_close(driver.position(), 7.0);
}

#[test]
fn a_loop_that_is_closed_while_playing_goes_back_at_once() {
    let mut driver = Driver::paused_at(4.0);
    driver.act(Action::CycleLoop);
    driver.act(Action::TogglePlay);
    driver.wait(1.0);
    driver.expect(Action::CycleLoop, 4.0);
    assert!(driver.is_playing());
}

#[test]
fn an_offset_on_trial_moves_the_chart_and_the_hits_until_it_is_saved() {
    let mut driver = Driver::paused(&load(&with_offset(100), &[]));
    driver.go_to("5");
    driver.act(Action::StepOffset(Forward));
    let requests = driver.act(Action::StepOffset(Forward));
    let [Request::SetSoundtrack(soundtrack)] = &requests[..] else {
        panic!("the mixer must hear of it");
    };
    assert_close(soundtrack.offset.seconds(), 0.11);
    assert_close(driver.session.chart_time().seconds(), 4.89);
    driver.assert_toast("110");

    driver.save(&load(&with_offset(100), &[]));
    assert_eq!(driver.session.playback.offset_trial_ms(), 10);
    assert_close(driver.session.soundtrack().offset.seconds(), 0.11);
    driver.save(&load(&with_offset(110), &[]));
    assert_eq!(driver.session.playback.offset_trial_ms(), 0);
    assert_close(driver.session.chart_time().seconds(), 4.89);
}

#[test]
fn settings_are_clamped_saved_and_heard() {
    let mut driver = Driver::paused_at(0.0);
    let silent = Volumes {
        music: 0.0,
        hits: 0.0,
    };
    assert!(matches!(
        driver.act(Action::ToggleMute)[..],
        [Request::SaveSettings(Settings { muted: true, .. }), Request::Play { volumes, .. }]
            if volumes == silent
    ));
    let volumes = Volumes {
        music: 2.0,
        hits: 0.5,
    };
    driver.act(Action::ChangeSettings(Settings {
        volumes,
        muted: false,
        latency_ms: 9000,
    }));
    let settings = driver.session.settings;
    assert_eq!(
        settings.audible_volumes(),
        Volumes {
            music: 1.0,
            hits: 0.5
        }
    );
    assert_eq!(settings.latency_ms, 600);
}

#[test]
fn a_device_that_has_just_opened_is_cued_from_the_picture() {
    let mut driver = Driver::paused_at(1.0);
    driver.act(Action::TogglePlay);
    driver.wait(0.5);
    let requests = driver.input(Input::Tick(DeviceFeedback {
        report: None,
        wants_cue: true,
    }));
    assert!(matches!(requests[..], [Request::Play { cue, .. }] if cue.position == MusicTime(1.5)));
}

#[test]
fn the_picture_is_drawn_for_the_sound_that_is_heard_when_it_is_seen() {
    let ahead_of_the_sound = |delay_ms: u64, latency_ms: i32| {
        let mut driver = Driver::paused_at(1.0);
        driver.input(Input::DisplayDelay(Duration::from_millis(delay_ms)));
        driver.act(Action::ChangeSettings(Settings {
            latency_ms,
            ..Settings::default()
        }));
        driver.act(Action::TogglePlay);
        for frame in 1..=300 {
            let heard_at = driver.advance(1.0 / 60.0);
            let report = SoundReport {
                serial: driver.session.playback.cue().serial,
                played: f64::from(frame) / 60.0,
                heard_at,
            };
            driver.input(Input::Tick(DeviceFeedback {
                report: Some(report),
                wants_cue: false,
            }));
        }
        driver.position() - 6.0
    };
    assert_near(ahead_of_the_sound(0, 0), 0.0, 1e-3);
    assert_near(ahead_of_the_sound(17, 0), 0.017, 1e-3);
    assert_near(ahead_of_the_sound(17, 200), -0.183, 1e-3);
}

#[test]
fn a_typed_offset_is_heard_at_once_and_stays_within_reach() {
    let mut driver = Driver::paused(&load(&with_offset(100), &[]));
    let requests = driver.act(Action::TryOffset(-37));
    let [Request::SetSoundtrack(soundtrack)] = &requests[..] else {
        panic!("the mixer was not told");
    };
    assert_close(soundtrack.offset.seconds(), 0.063);
    driver.act(Action::TryOffset(i32::MAX));
    driver.act(Action::StepOffset(Forward));
    assert_close(driver.session.soundtrack().offset.seconds(), 10.1);
}

#[test]
fn a_loop_stays_on_its_beats_while_an_offset_is_tried() {
    let mut driver = Driver::paused_at(1.0);
    driver.act(Action::CycleLoop);
    driver.act(Action::Skip(1.0));
    driver.act(Action::CycleLoop);
    driver.act(Action::TryOffset(80));
    driver.act(Action::TryOffset(51));
    let span = driver.session.playback.looping().span().unwrap();
    assert_close(span.from.seconds(), 1.051);
    assert_close(span.to.seconds(), 2.051);
}
