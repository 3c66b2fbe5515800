//! The mixer is pulled as a device would pull it, and what comes out is captured.

mod aids;
mod callback;
mod device;
mod files;
mod resampling;
mod spectrogram;
mod stretching;

use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;
use phiscope::assets::SkinPack;
use phiscope::audio::{Cue, Mixer, SoundReport, Soundtrack, Transport, Volumes};
use phiscope::chart::{Chart, Rules};
use phiscope::media::Sound;
use phiscope::package::{Cache, HitSounds};
use phiscope::time::{MusicTime, Span};
use serde_json::{Value, json};

use crate::common::media::{ffmpeg, wav};
use crate::common::*;

const RATE: u32 = 48_000;
const OFFSET: f64 = 0.25;

/// Only the left side sounds.
fn song(rate: u32, seconds: f64, sample: impl Fn(f64) -> f64) -> Arc<Sound> {
    let frames = (0..(seconds * f64::from(rate)) as u32).map(|frame| {
        [
            (sample(f64::from(frame) / f64::from(rate)) * 20_000.0) as i16,
            0,
        ]
    });
    Arc::new(Sound::new(rate, frames.collect()))
}

/// A burst of 4 ms about each whole and half second.
fn clicks(time: f64) -> f64 {
    let off = (time + 0.25).rem_euclid(0.5) - 0.25;
    if off.abs() < 0.002 {
        (off * 250.0 * std::f64::consts::PI).cos().powi(2) * (off * TAU * 1000.0).cos()
    } else {
        0.0
    }
}

/// `by_kind` is the hit sound of each kind of note.
fn mixer_at_full_volume(
    output_rate: u32,
    chart: &Chart,
    by_kind: &[Arc<Sound>; 4],
    song: Option<Arc<Sound>>,
) -> Mixer {
    let mut mixer = Mixer::new(output_rate);
    mixer.volumes = Volumes {
        music: 1.0,
        hits: 1.0,
    };
    mixer.set_soundtrack(Soundtrack::new(chart, &HitSounds::default(), by_kind, song));
    mixer
}

/// Each hit sounds as one frame on the right side. `notes` are in chart time.
fn mixer(notes: impl IntoIterator<Item = Value>, song: Option<Arc<Sound>>) -> Mixer {
    let chart = read(&rpe([line_with(notes)]).with(json!({"META": {"offset": OFFSET * 1e3}})));
    let tick = Arc::new(Sound::new(RATE, vec![[0, 10_000]]));
    let by_kind = std::array::from_fn(|_| tick.clone());
    mixer_at_full_volume(RATE, &chart, &by_kind, song)
}

fn playing(position: f64) -> Cue {
    Cue {
        position: MusicTime(position),
        is_playing: true,
        ..Cue::default()
    }
}

/// Pulls the sound in buffers of uneven sizes.
fn capture(mixer: &mut Mixer, seconds: f64) -> Vec<Vec2> {
    let mut captured = vec![Vec2::ZERO; (seconds * f64::from(RATE)) as usize];
    for part in captured.chunks_mut(1000) {
        let (first, second) = part.split_at_mut(part.len() * 3 / 10);
        mixer.render(first);
        mixer.render(second);
    }
    captured
}

/// The middle of each sound on one side, weighted by energy, in seconds.
fn sounds(captured: &[Vec2], side: usize) -> Vec<f64> {
    struct LoudFrame {
        time: f64,
        energy: f64,
    }
    let mut loud = Vec::new();
    for (index, frame) in captured.iter().enumerate() {
        let time = index as f64 / f64::from(RATE);
        let energy = f64::from(frame[side]).powi(2);
        if energy > 1e-4 {
            loud.push(LoudFrame { time, energy });
        }
    }
    let mut middles = Vec::new();
    for sound in loud.chunk_by(|earlier, later| later.time - earlier.time < 0.04) {
        let energy: f64 = sound.iter().map(|frame| frame.energy).sum();
        let moment: f64 = sound.iter().map(|frame| frame.time * frame.energy).sum();
        middles.push(moment / energy);
    }
    middles
}

#[track_caller]
fn assert_heard(mixer: &mut Mixer, cue: Cue, seconds: f64, expected: &[f64]) {
    mixer.set_cue(cue);
    let captured = capture(mixer, seconds);
    // Music is the left side and hits are the right.
    for (side, tolerance) in [(0, if cue.rate == 1.0 { 3e-4 } else { 0.005 }), (1, 1e-4)] {
        let heard = sounds(&captured, side);
        assert!(
            heard.len() == expected.len()
                && heard
                    .iter()
                    .zip(expected)
                    .all(|(time, wanted)| (time - wanted).abs() <= tolerance),
            "side {side} of {cue:?}: {heard:?}"
        );
    }
}

#[test]
fn music_and_hits_land_together_after_play_seek_pause_rate_and_loop() {
    let long_song = song(8000, 1144.0, |time| {
        if (6.0..1139.0).contains(&time) {
            0.0
        } else {
            clicks(time)
        }
    });
    for start in [0.0, 19.0 * 60.0] {
        let mixer = &mut mixer(
            (0..8).map(|half| tap(start + f64::from(half) / 2.0 - OFFSET)),
            Some(long_song.clone()),
        );
        assert_heard(mixer, playing(start + 0.1), 1.0, &[0.4, 0.9]);
        assert_heard(mixer, playing(start + 2.3), 0.5, &[0.2]);
        assert_heard(
            mixer,
            Cue {
                is_playing: false,
                ..playing(start + 0.3)
            },
            1.0,
            &[],
        );
        assert_heard(mixer, playing(start + 0.3), 0.3, &[0.2]);
        assert_heard(
            mixer,
            Cue {
                rate: 0.5,
                ..playing(start + 0.8)
            },
            1.6,
            &[0.4, 1.4],
        );
        assert_heard(
            mixer,
            Cue {
                rate: 0.25,
                ..playing(start + 0.9)
            },
            0.8,
            &[0.4],
        );
        assert_heard(
            mixer,
            Cue {
                rate: 2.0,
                ..playing(start + 1.2)
            },
            0.5,
            &[0.15, 0.4],
        );
        let repeat = Some(music_span(start + 0.9, start + 1.2));
        assert_heard(
            mixer,
            Cue {
                repeat,
                ..playing(start + 0.4)
            },
            1.3,
            &[0.1, 0.6, 0.9, 1.2],
        );
        assert_heard(
            mixer,
            Cue {
                repeat,
                rate: 0.5,
                ..playing(start + 0.9)
            },
            1.6,
            &[0.2, 0.8, 1.4],
        );
    }
}

#[test]
fn phira_plays_each_sound_later_by_what_was_trimmed_from_it() {
    let trimmed = |sound: &Sound| {
        let mut trimmed = Sound::new(sound.rate, sound.frames.clone());
        trimmed.trimmed_seconds = 0.025;
        Arc::new(trimmed)
    };
    // The song is above the output's rate, so the delay must outlast resampling.
    let song = trimmed(&song(96_000, 1.2, clicks));
    let tick = trimmed(&Sound::new(RATE, vec![[0, 10_000]]));
    let by_kind = std::array::from_fn(|_| tick.clone());
    let package = package(&rpe([line_with([tap(0.5), tap(1.0)])]), &[]);
    for (rules, delay) in [(Rules::Rpe, 0.0), (Rules::Phira, 0.025)] {
        let chart = package.under(rules).unwrap().chart;
        let mixer = &mut mixer_at_full_volume(RATE, &chart, &by_kind, Some(song.clone()));
        assert_heard(mixer, playing(0.3), 0.8, &[0.2 + delay, 0.7 + delay]);
    }
}

#[test]
fn a_hit_on_a_loops_start_sounds_once_a_lap_and_one_on_its_end_never() {
    let mixer = &mut mixer(
        [
            tap(1.0 - OFFSET),
            tap(1.5 - OFFSET),
            tap(1.2).with(json!({"isFake": 1})),
        ],
        None,
    );
    mixer.set_cue(Cue {
        repeat: Some(music_span(1.0, 1.5)),
        ..playing(1.0)
    });
    let captured = capture(mixer, 1.2);
    assert_eq!(
        sounds(&captured, 1)
            .iter()
            .map(|time| (time * 1e3).round())
            .collect::<Vec<_>>(),
        [0.0, 500.0, 1000.0]
    );
    assert!(
        captured.iter().all(|frame| frame.y < 0.32),
        "two at once would be louder"
    );
}

#[test]
fn loops_seeks_and_a_song_that_arrives_late_do_not_click() {
    let tone = song(44_100, 3.0, |time| (time * TAU * 220.0).sin());
    let mixer = &mut mixer([], None);
    mixer.set_cue(Cue {
        repeat: Some(music_span(1.0, 1.1023)),
        ..playing(1.0)
    });
    let mut captured = capture(mixer, 0.0512);
    mixer.set_soundtrack(Soundtrack::new(
        &read(&rpe([])),
        &HitSounds::default(),
        &SkinPack::sounds_of(None),
        Some(tone),
    ));
    captured.extend(capture(mixer, 0.5));
    mixer.set_cue(playing(2.0011));
    captured.extend(capture(mixer, 0.1));
    // The tone itself moves by up to 0.018 a frame.
    assert!(
        captured
            .windows(2)
            .all(|pair| (pair[1].x - pair[0].x).abs() < 0.04)
    );
    assert!(
        captured[4000..]
            .chunks_exact(240)
            .all(|part| part.iter().any(|frame| frame.x.abs() > 0.2)),
        "there is a gap"
    );
}

#[test]
fn a_thousand_notes_at_once_do_not_clip() {
    let chart = read(&rpe([line_with((0..3000).map(|index| {
        tap(f64::from(index / 1000) * 0.002).with(json!({"type": index % 4 + 1}))
    }))]));
    let mut mixer = mixer_at_full_volume(
        RATE,
        &chart,
        &SkinPack::sounds_of(None),
        Some(song(RATE, 1.0, |_| 1.6)),
    );
    mixer.set_cue(playing(0.0));
    assert_near(
        capture(&mut mixer, 0.2)
            .iter()
            .map(|frame| frame.abs().max_element())
            .fold(0.0, f32::max),
        0.95,
        0.04,
    );
}

#[test]
fn a_note_can_have_its_own_sound() {
    let package = package(
        &rpe([line_with([tap(0.1).with(json!({"hitsound": "own.wav"}))])]),
        &[("own.wav", &wav(RATE, [-8192; 480]))],
    );
    let mut mixer = Mixer::new(RATE);
    mixer.volumes.hits = 1.0;
    mixer.set_soundtrack(Soundtrack::new(
        &package.chart,
        &sounds_of(&package, &Cache::default()).hit_sounds,
        &SkinPack::sounds_of(None),
        None,
    ));
    mixer.set_cue(playing(0.0));
    assert_close(capture(&mut mixer, 0.2)[5000].x, -0.25);
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn each_format_decodes_in_time_and_a_cut_file_as_far_as_it_goes() {
    let folder = folder_of(&[(
        "in.wav",
        &wav(
            44_100,
            (0..132_300)
                .map(|frame| (clicks(f64::from(frame) / 44_100.0 + 0.25) * 20_000.0) as i16),
        ),
    )]);
    for format in ["-f mp3", "-c:a libvorbis -f ogg", "-f flac", "-ac 6 -f wav"] {
        ffmpeg(folder.path(), &format!("-y -i in.wav {format} out"));
        let bytes = std::fs::read(folder.path().join("out")).unwrap();
        let mixer = &mut mixer(
            [],
            Some(Arc::new(Sound::decode_song(bytes.clone()).unwrap())),
        );
        mixer.set_cue(playing(0.0));
        assert_near(sounds(&capture(mixer, 1.0), 0)[1], 0.75, 5e-4);
        let cut = Sound::decode_song(bytes[..bytes.len() * 19 / 20].to_vec())
            .unwrap()
            .seconds();
        assert!((0.9..3.0).contains(&cut), "{format}: {cut}");
    }
    assert!(Sound::decode_song(b"ID3 and nothing more".to_vec()).is_err());
}

/// Where the picture and the sound stand in one frame, in seconds of music.
struct Positions {
    picture: f64,
    sound: f64,
}

/// Plays against a device whose clock runs `drift` times as fast as the wall clock.
fn follow_device(seconds: u32, drift: f64, latency: f64, dies_at: f64) -> Vec<Positions> {
    let start = Instant::now();
    let mut random = fastrand::Rng::with_seed(5);
    let mut transport = Transport::new(start);
    transport.latency = latency;
    transport.change(start, |cue| cue.is_playing = true);
    let mut frames = Vec::new();
    for frame in 0..seconds * 60 {
        let wall = f64::from(frame) / 60.0;
        // A callback comes every 20 ms, 30 ms ahead of the speakers, and is timed to within 6 ms.
        let callback = (wall.min(dies_at) / 0.02).floor() * 0.02;
        let jitter = (random.f64() - 0.5) * 0.012;
        let report = SoundReport {
            serial: transport.cue().serial,
            played: callback * drift,
            heard_at: start + Duration::from_secs_f64(callback + 0.03 + jitter),
        };
        transport.tick(start + Duration::from_secs_f64(wall), Some(report));
        frames.push(Positions {
            picture: transport.position().seconds(),
            sound: (wall - 0.03) * drift - latency,
        });
    }
    frames
}

#[test]
fn the_picture_follows_the_sound_without_judder_or_drift() {
    for latency in [0.0, 0.2] {
        let frames = follow_device(20 * 60, 1.001, latency, f64::INFINITY);
        assert!(frames.is_sorted_by_key(|frame| frame.picture));
        for pair in frames[120..].windows(2) {
            assert_near(pair[1].picture, pair[1].sound, 0.003);
            assert_near(pair[1].picture - pair[0].picture, 1.0 / 60.0, 6e-4);
        }
    }
}

#[test]
fn without_its_device_the_clock_goes_on() {
    let last = follow_device(10, 1.0, 0.0, 2.0).pop().unwrap();
    assert_near(last.picture, last.sound, 0.005);
}

fn music_span(from: f64, to: f64) -> Span<MusicTime> {
    Span::new(MusicTime(from), MusicTime(to))
}
