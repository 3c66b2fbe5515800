//! Compares extra.json's tempo with the chart's. Phira times effects by the first, and other
//! players by the second.

use crate::chart::{Extra, Tempo, Track};
use crate::msg;
use crate::report::{Finding, Rule};

/// A smaller difference, in seconds, cannot be seen.
const TOLERANCE_SECONDS: f64 = 0.001;
/// A tempo that went through an f32 drifts by less than this share of the time.
const ROUNDING_SHARE: f64 = 1e-6;

/// Returns a warning about the earliest time in `extra` that the chart's tempo would move.
pub fn difference(extra: &Extra, own_tempo: &Tempo, chart_tempo: &Tempo) -> Option<Finding> {
    let by_chart = |seconds: f64| chart_tempo.seconds(own_tempo.beat(seconds));
    let mut moved_times = times_in(extra);
    moved_times.retain(|&seconds| {
        let tolerance = TOLERANCE_SECONDS + seconds.abs() * ROUNDING_SHARE;
        (by_chart(seconds) - seconds).abs() > tolerance
    });
    let seconds = moved_times.into_iter().min_by(f64::total_cmp)?;
    let message = msg!(
        "extra-tempo-differs",
        beat = own_tempo.beat(seconds),
        own = seconds,
        chart = by_chart(seconds)
    );
    let finding = Finding::new(Rule::PhiraDiffers, message).as_warning();
    Some(finding.at_path("extra.json: bpm"))
}

/// Every time that the file gives as a beat, in chart seconds.
fn times_in(extra: &Extra) -> Vec<f64> {
    let mut times = Vec::new();
    for effect in &extra.effects {
        times.extend([effect.start, effect.end]);
        for variable in &effect.variables {
            add_event_times(&variable.track, &mut times);
        }
    }
    for video in &extra.videos {
        times.push(video.start);
        add_event_times(&video.alpha, &mut times);
        add_event_times(&video.dim, &mut times);
    }
    times
}

fn add_event_times(track: &Track<[f32; 4]>, times: &mut Vec<f64>) {
    for event in track.events() {
        times.extend([event.start, event.end]);
    }
}
