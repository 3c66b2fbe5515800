//! The device's callback, run with no device.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use phiscope::audio::{Callback, Cue, Exchange, Soundtrack};
use phiscope::media::Sound;
use phiscope::package::HitSounds;

use super::{RATE, music_span, playing, song};
use crate::common::*;

fn open(channels: u16, exchange: &Arc<Mutex<Exchange>>) -> Callback {
    let config = cpal::StreamConfig {
        channels,
        sample_rate: RATE,
        buffer_size: cpal::BufferSize::Default,
    };
    Callback::new(exchange.clone(), &config)
}

/// Nothing else holds its sounds. Its hits come so thick that voices are cut off.
fn soundtrack(hit_seconds: f64) -> Soundtrack {
    let notes = (0..500).map(|index| tap(f64::from(index) * 0.004));
    let hit: Arc<Sound> = song(RATE, hit_seconds, |_| 0.01);
    Soundtrack::new(
        &read(&rpe([line_with(notes)])),
        &HitSounds::default(),
        &std::array::from_fn(|_| hit.clone()),
        Some(song(8000, 3.0, |time| (time % 0.03) * 30.0 - 0.5)),
    )
}

fn give_cue(exchange: &Mutex<Exchange>, cue: Cue) {
    let mut exchange = exchange.lock().unwrap();
    let serial = exchange.cue.serial + 1;
    exchange.cue = Cue { serial, ..cue };
}

#[test]
fn the_callback_allocates_and_frees_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let exchange = Arc::default();
    let mut callback = open(2, &exchange);
    let mut buffer = vec![0.0_f32; 2 * 9000];
    let mut loud_buffers = 0;
    for step in 0..80 {
        // The voices of one soundtrack outlive the next, and sometimes several more.
        if random.u8(..3) == 0 {
            Exchange::hand_over(&exchange, soundtrack(0.02 + 0.25 * random.f64()));
        }
        if random.u8(..3) == 0 {
            let position = random.f64();
            let mut cue = playing(position);
            cue.is_playing = random.u8(..5) > 0;
            cue.rate = [0.1, 0.5, 1.0, 4.0][random.usize(..4)];
            if random.bool() {
                cue.repeat = Some(music_span(position, position + 0.05));
            }
            give_cue(&exchange, cue);
        }
        let frames = [0, 1, 441, 480, 2048, 9000][step % 6];
        let out = &mut buffer[..2 * frames];
        let memory = allocation_counter::measure(|| callback.fill(out, Duration::ZERO));
        assert_eq!(memory.count_total, 0, "step {step} allocated");
        assert_eq!(memory.count_current, 0, "step {step} freed");
        if out.iter().any(|sample| sample.abs() > 0.1) {
            loud_buffers += 1;
        }
    }
    assert!(loud_buffers > 30, "only {loud_buffers} had sound");
}

#[test]
fn a_buffer_of_any_size_and_any_number_of_channels_gets_the_same_sound() {
    let play = |channels: u16, frames_per_buffer: usize| {
        let exchange = Arc::default();
        let mut callback = open(channels, &exchange);
        Exchange::hand_over(&exchange, soundtrack(0.01));
        give_cue(&exchange, playing(0.1));
        let mut out = vec![1.0_f32; 10_000 * usize::from(channels)];
        for buffer in out.chunks_mut(frames_per_buffer * usize::from(channels)) {
            callback.fill(buffer, Duration::ZERO);
        }
        out
    };
    let stereo = play(2, 480);
    let mono = play(1, 10_000);
    let surround = play(6, 10_000);
    for (index, frame) in stereo.chunks(2).enumerate() {
        assert_near(mono[index], f64::from(frame[0] + frame[1]) / 2.0, 0.01);
        assert_near(surround[6 * index], f64::from(frame[0]), 0.01);
        assert_eq!(surround[6 * index + 1..][..5], [0.0; 5]);
    }
    assert!(stereo.iter().any(|sample| sample.abs() > 0.1));
}
