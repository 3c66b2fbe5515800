//! Seeded random charts that use everything that could mislead an index or a cache.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{With, control, eased, hold, line, rpe_of_version, tap};

pub const SECONDS: f64 = 12.0;

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + (high - low) * random.f64()) * 100.0).round() / 100.0
}

fn one_of<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Out of order, with gaps, overlaps and events of no length.
fn track(random: &mut Rng, low: f64, high: f64) -> Value {
    let event = |_| {
        let start = between(random, -1.0, SECONDS);
        let end = start + one_of(random, &[0.0, 0.5, 1.0, 3.0]);
        let event = eased(
            start,
            end,
            between(random, low, high),
            between(random, low, high),
            random.u8(1..=29),
        );
        match random.u8(..8) {
            0 => event.with(json!({
                "easingLeft": between(random, 0.0, 0.1),
                "easingRight": between(random, 0.9, 1.0),
            })),
            1 => {
                let mut point = || [random.f64(), between(random, -1.0, 2.0)];
                let points = [point(), point()].concat();
                event.with(json!({"bezier": 1, "bezierPoints": points}))
            }
            _ => event,
        }
    };
    (0..6).map(event).collect()
}

fn note(random: &mut Rng) -> Value {
    let start = between(random, 0.0, SECONDS);
    let note = if random.u8(..4) == 0 {
        hold(start, start + between(random, 0.0, 6.0))
    } else {
        tap(start).with(json!({"type": one_of(random, &[1, 3, 4])}))
    };
    note.with(json!({
        "positionX": between(random, -900.0, 900.0),
        "above": random.u8(1..=2),
        "speed": one_of(random, &[1.0, 1.0, 1.0, 0.0, 0.1, 3.0, -1.0]),
        "size": one_of(random, &[1.0, 1.0, 4.0, -1.0]),
        "yOffset": one_of(random, &[0.0, 0.0, 0.0, 700.0, -2000.0]),
        "visibleTime": one_of(random, &[999_999.0, 999_999.0, 0.5]),
        "alpha": one_of(random, &[255, 255, 255, 0]),
        "isFake": random.u8(..2),
    }))
}

pub fn chart(seed: u64) -> Value {
    let random = &mut Rng::with_seed(seed);
    let version = one_of(random, &[150, 162, 170]);
    let line = |index: i32| {
        let layer = |random: &mut Rng| {
            json!({
                "moveXEvents": track(random, -500.0, 500.0),
                "moveYEvents": track(random, -400.0, 400.0),
                "rotateEvents": track(random, -200.0, 200.0),
                "alphaEvents": track(random, -120.0, 255.0),
                "speedEvents": track(random, -9.0, 12.0),
            })
        };
        let layers: Vec<Value> = (0..random.u8(1..=2)).map(|_| layer(random)).collect();
        let mut line = line(json!({}), (0..70).map(|_| note(random)).collect::<Vec<_>>());
        for name in ["alpha", "size", "pos", "y", "skew"]
            .into_iter()
            .filter(|_| random.u8(..3) == 0)
            .collect::<Vec<_>>()
        {
            let keys: Vec<_> = (0..random.u8(2..12))
                .map(|_| {
                    (
                        between(random, -900.0, 3000.0),
                        between(random, -0.3, 2.0),
                        random.u8(1..=29),
                    )
                })
                .collect();
            line = line.with(control(name, &keys));
        }
        let mut incline = Value::Null;
        if random.bool() {
            incline = track(random, -40.0, 40.0);
        }
        line.with(json!({
            "eventLayers": layers,
            "father": random.i32(-1..index.max(0)),
            "isCover": random.u8(..2),
            "extended": {"inclineEvents": incline},
        }))
    };
    rpe_of_version(version, (0..4).map(line).collect::<Vec<_>>())
}

/// An info.yml with one of the eight settings of Phira's switches.
pub fn info(seed: u64) -> String {
    let mut text = String::new();
    let keys = ["useRpe170Speed", "holdPartialCover", "noteUniformScale"];
    for (bit, key) in keys.iter().enumerate() {
        text += &format!("{key}: {}\n", seed >> bit & 1 == 1);
    }
    text
}

/// A chart in which Phira's cover and controls allow the index to leave notes out.
pub fn orderly_chart(seed: u64) -> Value {
    let random = &mut Rng::with_seed(seed);
    let mut chart = chart(seed);
    for line in chart["judgeLineList"].as_array_mut().unwrap() {
        for note in line["notes"].as_array_mut().unwrap() {
            note["speed"] = json!(note["speed"].as_f64().unwrap().abs());
            note["yOffset"] = json!(note["yOffset"].as_f64().unwrap() / 20.0);
        }
        let keys = [0.0, 400.0, 900.0].map(|x| (x, between(random, 0.6, 1.0), random.u8(1..=29)));
        *line = line.take().with(control("y", &keys));
    }
    chart
}
