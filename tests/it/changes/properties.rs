//! On random charts, a new spelling is no change, and each random edit is exactly one.

use fastrand::Rng;
use phiscope::compare::{ChangeKind, Changed};
use serde_json::{Value, json};

use super::{changes_between, list, sentences};
use crate::common::*;

const LISTS: [&str; 5] = [
    "moveXEvents",
    "moveYEvents",
    "rotateEvents",
    "alphaEvents",
    "speedEvents",
];
const LINES: usize = 8;
const BEATS: i64 = 96;

fn random_beat(random: &mut Rng, whole: i64) -> Value {
    let denominator = [1, 2, 3, 4, 7, 12, 32, 128, 1000][random.usize(..9)];
    json!([whole, random.i64(0..denominator), denominator])
}

fn random_events(random: &mut Rng) -> Value {
    let mut events = Vec::new();
    let mut start = json!([0, 0, 1]);
    for whole in (8..=BEATS).step_by(8) {
        let end = random_beat(random, whole);
        events.push(json!({
            "startTime": start, "endTime": end, "easingType": random.u8(1..=29),
            "start": random.i32(-200..200), "end": random.i32(201..400),
        }));
        start = end;
    }
    events.into()
}

fn random_note(random: &mut Rng, whole: i64) -> Value {
    let start = random_beat(random, whole);
    let kind = random.u8(1..=4);
    let end = if kind == 2 {
        random_beat(random, whole + 2)
    } else {
        start.clone()
    };
    tap(0.0).with(json!({"type": kind, "startTime": start, "endTime": end, "positionX": random.i32(-600..600)}))
}

fn random_line(random: &mut Rng, father: i64) -> Value {
    let mut layer = json!({});
    for name in LISTS {
        layer[name] = random_events(random);
    }
    let notes = Vec::from_iter(
        (1..BEATS)
            .step_by(3)
            .map(|whole| random_note(random, whole)),
    );
    line(layer, notes).with(json!({"father": father}))
}

fn random_chart(random: &mut Rng) -> Value {
    let mut lines = Vec::new();
    for index in 0..LINES as i64 {
        // The first three lines may be fathers.
        let father = random.i64(-1..index.min(3));
        lines.push(random_line(random, father));
    }
    let mut tempos = Vec::new();
    for whole in [0, 20, 50, 70] {
        tempos.push(json!({"startTime": [whole, 0, 1], "bpm": 60.0 + 200.0 * random.f64()}));
    }
    rpe_of_version(170, lines).with(json!({"BPMList": tempos}))
}

/// Puts the lines in that order, and renumbers their fathers. `None` takes the next of `added`.
fn arrange_lines(chart: &mut Value, order: &[Option<usize>], mut added: Vec<Value>) {
    let old = std::mem::take(list(&mut chart["judgeLineList"]));
    for place in order {
        let mut line = match place {
            Some(index) => old[*index].clone(),
            None => added.remove(0),
        };
        if let Some(father) = line["father"].as_u64() {
            line["father"] = json!(
                order
                    .iter()
                    .position(|place| *place == Some(father as usize))
            );
        }
        list(&mut chart["judgeLineList"]).push(line);
    }
}

/// Writes every beat and number another way, shuffles every list, and drops or adds defaults.
fn respell(value: &mut Value, random: &mut Rng) {
    let Some(object) = value.as_object_mut() else {
        return;
    };
    for (key, field) in object.iter_mut() {
        if key.ends_with("Time") && field.is_array() {
            let [whole, numerator, denominator] =
                [0, 1, 2].map(|part| field[part].as_i64().unwrap());
            let factor = random.i64(1..6);
            let borrowed = random.i64(0..=whole);
            *field = json!([
                whole - borrowed,
                (numerator + borrowed * denominator) * factor,
                denominator * factor
            ]);
        } else if matches!(key.as_str(), "start" | "end" | "positionX") {
            *field = json!(field.as_f64());
        } else if let Some(items) = field.as_array_mut() {
            if key != "judgeLineList" {
                random.shuffle(items);
            }
            for item in items {
                respell(item, random);
            }
        }
    }
    if object.contains_key("positionX") && random.bool() {
        for key in ["size", "speed", "yOffset", "isFake", "visibleTime", "alpha"] {
            object.remove(key);
        }
    }
    if object.contains_key("easingType") && random.bool() {
        object.insert("linkgroup".into(), json!(random.u8(..)));
        object.insert("bezierPoints".into(), json!([0.1, 0.2, 0.3, random.f64()]));
    }
    if object.contains_key("eventLayers") {
        list(&mut object["eventLayers"]).extend([Value::Null, json!({"speedEvents": []})]);
    }
}

#[test]
fn a_chart_equals_itself_however_it_is_spelled() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let old = random_chart(random);
        let mut new = old.clone();
        let mut order = Vec::from_iter((0..LINES).map(Some));
        random.shuffle(&mut order);
        arrange_lines(&mut new, &order, Vec::new());
        respell(&mut new, random);
        assert_ne!(old, new);
        assert_eq!(
            sentences(&changes_between(&old, &new)),
            [""; 0],
            "seed {seed}"
        );
    }
}

#[test]
fn a_disorderly_chart_equals_itself_at_another_tempo_but_for_that() {
    for seed in 0..20 {
        let old = generate::chart(seed);
        let mut new = old.clone();
        new["BPMList"][0]["bpm"] = json!(61.3 + seed as f64);
        let found = Vec::from_iter(changes_between(&old, &new).iter().map(|change| change.what));
        assert_eq!(found, [Changed::Tempo], "seed {seed}");
    }
}

/// Makes one random edit on that line, and returns how it should be listed.
fn edit_line(line: &mut Value, random: &mut Rng) -> (Changed, ChangeKind) {
    let notes = list(&mut line["notes"]);
    let picked = random.usize(..notes.len());
    match random.u8(..7) {
        0 => {
            let whole = random.i64(1..BEATS);
            notes.push(random_note(random, whole).with(json!({"positionX": 650})));
            (Changed::Note, ChangeKind::Added)
        }
        1 => {
            notes.remove(picked);
            (Changed::Note, ChangeKind::Removed)
        }
        2 => {
            let beats = random.i64(1..30);
            for key in ["startTime", "endTime"] {
                notes[picked][key][0] = json!(notes[picked][key][0].as_i64().unwrap() + beats);
            }
            (Changed::Note, ChangeKind::Moved)
        }
        3 => {
            notes[picked]["positionX"] = json!(-660);
            (Changed::Note, ChangeKind::Moved)
        }
        4 => {
            notes[picked][["size", "speed", "yOffset", "above"][random.usize(..4)]] = json!(2);
            (Changed::Note, ChangeKind::Changed)
        }
        5 => {
            line["zOrder"] = json!(3);
            (Changed::Line, ChangeKind::Changed)
        }
        _ => {
            let events = list(&mut line["eventLayers"][0][LISTS[random.usize(..5)]]);
            let picked = random.usize(1..events.len());
            match random.u8(..3) {
                0 => events[picked]["start"] = json!(-300),
                1 => events[picked]["end"] = json!(500),
                _ => drop(events.remove(picked)),
            }
            (Changed::Events, ChangeKind::Changed)
        }
    }
}

#[test]
fn each_random_edit_is_found_once() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let old = random_chart(random);
        let mut new = old.clone();
        let mut order = Vec::from_iter((0..LINES).map(Some));
        let mut expected = Vec::new();
        let mut added = Vec::new();
        // A line that is both removed and added at one place would count as edited.
        match random.u8(..3) {
            0 => {
                order.remove(random.usize(3..LINES));
                expected.push((None, Changed::Line, ChangeKind::Removed));
            }
            1 => {
                let place = random.usize(..=LINES);
                order.insert(place, None);
                added.push(random_line(random, 0));
                expected.push((Some(place), Changed::Line, ChangeKind::Added));
            }
            _ => {}
        }
        for (place, old_index) in order.iter().enumerate() {
            if let Some(index) = old_index
                && random.bool()
            {
                let (what, kind) = edit_line(&mut new["judgeLineList"][index], random);
                expected.push((Some(place), what, kind));
            }
        }
        if random.bool() {
            new["BPMList"][random.usize(..4)]["bpm"] = json!(333.3);
            expected.push((None, Changed::Tempo, ChangeKind::Changed));
        }
        if random.bool() {
            new["META"]["offset"] = json!(random.i32(1..500));
            expected.push((None, Changed::Offset, ChangeKind::Changed));
        }
        arrange_lines(&mut new, &order, added);

        let changes = changes_between(&old, &new);
        let mut found = Vec::from_iter(
            changes
                .iter()
                .map(|change| (change.line_in_new, change.what, change.kind)),
        );
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "seed {seed}: {:#?}", sentences(&changes));
    }
}
