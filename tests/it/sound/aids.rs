//! The metronome, and the grain that a step sounds.

use super::*;

/// When each sound on the right side starts, in seconds.
fn onsets(captured: &[Vec2]) -> Vec<f64> {
    let mut onsets = Vec::new();
    let mut last_loud = f64::NEG_INFINITY;
    for (index, frame) in captured.iter().enumerate() {
        let time = index as f64 / f64::from(RATE);
        if frame.y.abs() > 0.02 {
            if time - last_loud > 0.04 {
                onsets.push(time);
            }
            last_loud = time;
        }
    }
    onsets
}

fn with_tempo(bpm_list: Value) -> Mixer {
    let chart = rpe([line_with([])]);
    let chart = read(&chart.with(json!({"META": {"offset": OFFSET * 1e3}, "BPMList": bpm_list})));
    mixer_at_full_volume(RATE, &chart, &SkinPack::sounds_of(None), None)
}

#[track_caller]
fn assert_clicks(mixer: &mut Mixer, cue: Cue, expected: &[f64]) {
    mixer.set_cue(Cue::default());
    capture(mixer, 0.2);
    mixer.set_cue(Cue {
        has_metronome: true,
        ..cue
    });
    let heard = onsets(&capture(mixer, 2.2));
    assert_eq!(heard.len(), expected.len(), "{heard:?}");
    for (time, wanted) in heard.into_iter().zip(expected) {
        assert_near(time, *wanted, 2e-4);
    }
}

#[test]
fn the_metronome_clicks_on_each_beat_through_tempo_changes_rates_and_loops() {
    let mut mixer = with_tempo(json!([
        {"startTime": [0, 0, 1], "bpm": 60},
        {"startTime": [1, 0, 1], "bpm": 120},
    ]));
    assert_clicks(&mut mixer, playing(0.0), &[0.25, 1.25, 1.75]);
    let two_beats = Cue {
        rate: 0.5,
        repeat: Some(Span::new(MusicTime(1.25), MusicTime(2.25))),
        ..playing(1.25)
    };
    assert_clicks(&mut mixer, two_beats, &[0.0, 1.0, 2.0]);
    assert_clicks(&mut mixer, Cue::default(), &[]);

    mixer.volumes.hits = 0.0;
    assert_clicks(&mut mixer, playing(0.0), &[0.25, 1.25, 1.75]);
    mixer.volumes.music = 0.0;
    assert_clicks(&mut mixer, playing(0.0), &[]);
}

#[test]
fn the_metronome_is_silent_when_off_and_at_a_tempo_that_is_a_trick() {
    let mut mixer = with_tempo(json!([{"startTime": [0, 0, 1], "bpm": 60}]));
    mixer.set_cue(playing(0.0));
    assert!(onsets(&capture(&mut mixer, 0.5)).is_empty());
    let mut mixer = with_tempo(json!([{"startTime": [0, 0, 1], "bpm": 99_999}]));
    assert_clicks(&mut mixer, playing(0.0), &[]);
}

#[test]
fn a_grain_is_a_tenth_of_a_second_of_the_song_at_its_own_speed() {
    let mut mixer = mixer([tap(0.75)], Some(song(RATE, 3.0, clicks)));
    mixer.set_cue(Cue {
        position: MusicTime(0.96),
        rate: 0.5,
        has_grain: true,
        ..Cue::default()
    });
    let captured = capture(&mut mixer, 1.2);
    let heard = sounds(&captured, 0);
    assert_eq!(heard.len(), 1);
    assert_near(heard[0], 0.04, 3e-4);
    assert!(sounds(&captured, 1).is_empty());
    assert_eq!(mixer.played(), 0.0);
}
