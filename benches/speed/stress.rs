//! Writes a large, seeded RPE chart, shaped like those that programs generate.
//!
//! The JSON is written as text, since a tree of a million values would take far more memory.

use std::ops::Range;

use fastrand::Rng;

const TICKS_PER_BEAT: u32 = 48;
const BEATS_PER_SECOND: u32 = 3;
const TRACKS_PER_LINE: u32 = 5;

/// RPE's numbers for the kinds of note.
const TAP: u8 = 1;
const HOLD: u8 = 2;
const FLICK: u8 = 3;
const DRAG: u8 = 4;

/// Each note takes one entry of each of these at random.
const NOTE_KINDS: [u8; 10] = [TAP, TAP, TAP, TAP, HOLD, FLICK, DRAG, DRAG, DRAG, DRAG];
const NOTE_SPEEDS: [f64; 10] = [0.5, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];

/// The numbers of notes and events are those of the whole chart.
pub struct StressChart {
    pub name: &'static str,
    pub lines: u32,
    pub notes: u32,
    pub events: u32,
    pub seconds: u32,
    /// Whether every line reverses and has controls. Otherwise one line in ten does each.
    pub is_hostile: bool,
}

impl StressChart {
    pub fn json(&self) -> String {
        let lines: Vec<String> = (0..self.lines).map(|index| self.line(index)).collect();
        let tempo = r#""BPMList":[{"bpm":180,"startTime":[0,0,1]}]"#;
        let meta = r#""META":{"RPEVersion":150,"offset":0}"#;
        format!(
            r#"{{{tempo},{meta},"judgeLineList":[{}]}}"#,
            lines.join(",")
        )
    }

    fn ticks(&self) -> u32 {
        self.seconds * BEATS_PER_SECOND * TICKS_PER_BEAT
    }

    fn line(&self, index: u32) -> String {
        // The last digit of a line's number decides what is special about it.
        let digit = index % 10;
        let min_speed = if self.is_hostile || digit == 3 {
            -10.0
        } else {
            4.0
        };
        let father = if digit == 5 { i64::from(index) - 1 } else { -1 };
        let min_alpha = if digit == 6 { -80.0 } else { 0.0 };
        let far_value = if self.is_hostile || digit == 8 {
            0.6
        } else {
            1.0
        };

        let mut random = Rng::with_seed(index.into());
        let tracks = [
            self.track(&mut random, "alphaEvents", min_alpha..255.0),
            self.track(&mut random, "moveXEvents", -500.0..500.0),
            self.track(&mut random, "moveYEvents", -350.0..350.0),
            self.track(&mut random, "rotateEvents", -180.0..180.0),
            self.track(&mut random, "speedEvents", min_speed..14.0),
        ];
        let controls = ["alpha", "pos", "size", "y"].map(|name| control(name, far_value));
        let mut notes = Vec::new();
        for _ in 0..self.notes / self.lines {
            notes.push(self.note(&mut random));
        }
        format!(
            concat!(
                r#"{{"Name":"","Texture":"line.png",{controls},"eventLayers":[{{{tracks}}}],"#,
                r#""father":{father},"isCover":1,"notes":[{notes}]}}"#
            ),
            controls = controls.join(","),
            tracks = tracks.join(","),
            father = father,
            notes = notes.join(","),
        )
    }

    /// The events run back to back over the whole chart, and each starts where the last ended.
    fn track(&self, random: &mut Rng, key: &str, values: Range<f64>) -> String {
        let count = (self.events / self.lines / TRACKS_PER_LINE).clamp(1, self.ticks());
        let start_of = |number: u32| {
            let tick = u64::from(number) * u64::from(self.ticks()) / u64::from(count);
            beat(tick as u32)
        };
        let mut events = Vec::new();
        let mut from = values.end;
        for number in 0..count {
            let to = values.start + (values.end - values.start) * random.f64();
            let easing = if random.f32() < 0.6 {
                1
            } else {
                random.u8(2..=28)
            };
            events.push(format!(
                concat!(
                    r#"{{"bezier":0,"bezierPoints":[0.0,0.0,0.0,0.0],"easingLeft":0.0,"#,
                    r#""easingRight":1.0,"easingType":{easing},"end":{to:.4},"endTime":{end},"#,
                    r#""linkgroup":0,"start":{from:.4},"startTime":{start}}}"#
                ),
                easing = easing,
                from = from,
                to = to,
                start = start_of(number),
                end = start_of(number + 1),
            ));
            from = to;
        }
        format!(r#""{key}":[{}]"#, events.join(","))
    }

    fn note(&self, random: &mut Rng) -> String {
        let kind = NOTE_KINDS[random.usize(..NOTE_KINDS.len())];
        let start = random.u32(..self.ticks());
        let length = if kind == HOLD { random.u32(12..144) } else { 0 };
        let side = if random.f32() < 0.25 { 2 } else { 1 };
        let is_fake = random.f32() < 0.3;
        let x = random.i32(-600..600);
        let speed = NOTE_SPEEDS[random.usize(..NOTE_SPEEDS.len())];
        format!(
            concat!(
                r#"{{"above":{side},"alpha":255,"endTime":{end},"isFake":{fake},"#,
                r#""positionX":{x}.25,"size":1.0,"speed":{speed:.1},"startTime":{start},"#,
                r#""type":{kind},"visibleTime":999999.0,"yOffset":0.0}}"#
            ),
            side = side,
            end = beat(start + length),
            fake = u8::from(is_fake),
            x = x,
            speed = speed,
            start = beat(start),
            kind = kind,
        )
    }
}

/// A control that runs from 1 at the line to `far_value` at a distance of 400.
fn control(name: &str, far_value: f64) -> String {
    let near = format!(r#"{{"easing":2,"{name}":1.0,"x":0.0}}"#);
    let far = format!(r#"{{"easing":2,"{name}":{far_value},"x":400.0}}"#);
    format!(r#""{name}Control":[{near},{far}]"#)
}

fn beat(tick: u32) -> String {
    let whole = tick / TICKS_PER_BEAT;
    let rest = tick % TICKS_PER_BEAT;
    format!("[{whole},{rest},{TICKS_PER_BEAT}]")
}
