//! The song at other rates: its pitch, its timing, its loudness and its stereo image.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, Vec2};
use phiscope::audio::{Cue, Mixer, Soundtrack};
use phiscope::media::Sound;

use super::{OFFSET, RATE, capture, mixer, music_span, playing, song, sounds};
use crate::common::*;

const ALL_RATES: [f64; 6] = [0.1, 0.25, 0.5, 0.8, 2.0, 4.0];

fn at_rate(position: f64, rate: f64) -> Cue {
    Cue {
        rate,
        ..playing(position)
    }
}

fn stereo_song(seconds: f64, mut sample: impl FnMut(f64) -> DVec2) -> Arc<Sound> {
    let mut frames = Vec::new();
    for frame in 0..(seconds * f64::from(RATE)) as u32 {
        let sides = sample(f64::from(frame) / f64::from(RATE)) * 32_767.0;
        frames.push([sides.x as i16, sides.y as i16]);
    }
    Arc::new(Sound::new(RATE, frames))
}

fn stretched(song: &Arc<Sound>, cue: Cue, seconds: f64) -> Vec<Vec2> {
    let mut mixer = mixer([], Some(song.clone()));
    mixer.set_cue(cue);
    capture(&mut mixer, seconds)
}

/// The amplitude of one frequency on one side. Half a second tells it from one 4 Hz away.
fn amplitude(captured: &[Vec2], side: usize, hertz: f64) -> f64 {
    let mut sum = DVec2::ZERO;
    for (index, frame) in captured.iter().enumerate() {
        let window = (PI * index as f64 / captured.len() as f64).sin().powi(2);
        let phase = TAU * hertz * index as f64 / f64::from(RATE);
        sum += DVec2::from_angle(phase) * f64::from(frame[side]) * window;
    }
    4.0 * sum.length() / captured.len() as f64
}

/// A click that dies away within 3 ms of its start.
fn click(seconds_since: f64) -> f64 {
    if !(0.0..0.003).contains(&seconds_since) {
        return 0.0;
    }
    (-seconds_since / 0.0007).exp() * (seconds_since * TAU * 3000.0).sin()
}

#[test]
fn every_note_of_a_chord_keeps_its_pitch_and_its_level() {
    const NOTES: [f64; 4] = [55.0, 196.0, 329.6, 5274.0];
    let chord = song(44_100, 3.0, |time| {
        NOTES
            .iter()
            .map(|note| 0.25 * (time * TAU * note).sin())
            .sum()
    });
    let level = 0.25 * 20_000.0 / 32_768.0;
    for rate in ALL_RATES {
        let captured = stretched(&chord, at_rate(0.6, rate), 0.5);
        for note in NOTES {
            // A note that was 0.5 Hz off would read 4% low.
            let share = amplitude(&captured, 0, note) / level;
            assert!((share - 1.0).abs() < 0.03, "{note} Hz at {rate}×: {share}");
        }
    }
}

#[test]
fn each_sound_keeps_its_place_between_the_speakers() {
    let band = stereo_song(3.0, |time| {
        let on_the_left = DVec2::new(0.3, 0.0) * (time * TAU * 300.0).sin();
        let opposed = DVec2::new(0.2, -0.2) * (time * TAU * 1000.0).sin();
        on_the_left + opposed
    });
    for rate in ALL_RATES {
        let captured = stretched(&band, at_rate(0.6, rate), 0.5);
        assert_near(amplitude(&captured, 0, 300.0), 0.3, 0.01);
        assert_near(amplitude(&captured, 1, 300.0), 0.0, 0.001);
        assert_near(amplitude(&captured, 1, 1000.0), 0.2, 0.01);
        let mono: Vec<Vec2> = captured
            .iter()
            .map(|frame| Vec2::splat(frame.element_sum()))
            .collect();
        assert_near(amplitude(&mono, 0, 1000.0), 0.0, 0.001);
    }
}

#[test]
fn noise_stays_about_as_loud() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise = stereo_song(2.5, |_| DVec2::new(random.f64() - 0.5, 0.0) * 0.5);
    let power_at = |rate: f64| -> f32 {
        let captured = stretched(&noise, at_rate(0.6, rate), 0.3);
        captured.iter().map(|frame| frame.length_squared()).sum()
    };
    let plain = power_at(1.0);
    for rate in ALL_RATES {
        let decibels = 10.0 * (power_at(rate) / plain).log10();
        assert!((-3.0..0.5).contains(&decibels), "{rate}×: {decibels} dB");
    }
}

#[test]
fn clicks_sound_with_their_hits_after_any_seek_change_of_rate_or_loop() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut times = vec![0.5];
    for index in 0..24 {
        times.push(times[index] + 0.11 + 0.03 * random.f64());
    }
    let clicks = song(44_100, 4.0, |time| {
        times.iter().map(|start| click(time - start)).sum()
    });
    let notes = times.iter().map(|time| tap(time - OFFSET));
    let mixer = &mut mixer(notes, Some(clicks));
    for case in 0..24 {
        let rate = [0.25, 2.0, 0.25 * 8f64.powf(random.f64())][case % 3];
        let first = random.usize(..20);
        // The cue is just before a click, or as far from one as it can be.
        let start = times[first] - [0.0005, 0.01, 0.08, 0.04][case % 4];
        let end = times[first + 1] + 0.1;
        let mut cue = at_rate(start, rate);
        let mut seconds = (end - start) / rate;
        let mut count = 2;
        if random.bool() {
            cue.repeat = Some(music_span(start, end));
            seconds = 2.0 * seconds - 0.02;
            count = 4;
        }
        mixer.set_cue(cue);
        let captured = capture(mixer, seconds);
        let music = sounds(&captured, 0);
        let hits = sounds(&captured, 1);
        assert_eq!([music.len(), hits.len()], [count; 2], "{cue:?}: {music:?}");
        for (click, hit) in music.iter().zip(&hits) {
            assert!((click - hit).abs() < 0.005, "{cue:?}: {music:?} {hits:?}");
        }
    }
}

#[test]
fn quick_clicks_over_a_tone_stay_sharp_and_the_tone_runs_on() {
    const GAP: f64 = 0.05;
    let mix = stereo_song(2.0, |time| {
        let tone = 0.3 * (time * TAU * 220.0).sin();
        DVec2::new(tone + 0.5 * click(time % GAP), tone)
    });
    for rate in [0.25, 0.5, 0.75, 2.0] {
        let captured = stretched(&mix, at_rate(0.5 + GAP / 2.0, rate), 0.5);
        assert_near(amplitude(&captured, 1, 220.0), 0.3, 0.02);
        let mut on_time = 0.0;
        let mut elsewhere = 0.0;
        for (index, frame) in captured.iter().enumerate() {
            let period = GAP / rate;
            let from_click = index as f64 / f64::from(RATE) % period - period / 2.0;
            let energy = (frame.x - frame.y).powi(2);
            if from_click.abs() < 0.005 {
                on_time += energy;
            } else {
                elsewhere += energy;
            }
        }
        assert!(elsewhere < 0.02 * on_time, "{rate}×: {elsewhere} {on_time}");
    }
}

#[test]
fn the_sound_does_not_depend_on_the_buffers_or_on_what_played_before() {
    let mut random = fastrand::Rng::with_seed(4);
    let bursts = stereo_song(2.0, |time| {
        DVec2::new(random.f64() - 0.5, random.f64() - 0.5) * (-(time % 0.11) * 40.0).exp()
    });
    let cue = at_rate(0.7, 0.6);
    let expected = stretched(&bursts, cue, 0.3);
    let mixer = &mut mixer([], Some(bursts));
    mixer.set_cue(at_rate(0.4, 3.0));
    capture(mixer, 0.1);
    mixer.set_cue(cue);
    let mut whole = vec![Vec2::ZERO; expected.len()];
    mixer.render(&mut whole);
    // The step at the cue has died away by then.
    assert!(whole[2000..] == expected[2000..]);
}

#[test]
fn a_tone_keeps_its_pitch_on_a_device_of_any_rate() {
    let mut soundtrack = Soundtrack::default();
    soundtrack.song = Some(song(8000, 1.0, |time| (time * TAU * 500.0).sin()));
    for output_rate in [8000, 11_025, 44_100, 96_000, 192_000] {
        let mut mixer = Mixer::new(output_rate);
        mixer.set_soundtrack(soundtrack.clone());
        mixer.set_cue(at_rate(0.3, 0.5));
        let mut captured = vec![Vec2::ZERO; output_rate as usize / 5];
        mixer.render(&mut captured);
        let rises = captured
            .windows(2)
            .filter(|pair| pair[0].x < 0.0 && pair[1].x >= 0.0);
        assert_near(rises.count() as f64, 100.0, 1.5);
    }
}
