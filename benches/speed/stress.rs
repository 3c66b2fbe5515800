//! Writes a large, seeded RPE chart, shaped like those that programs generate.

use fastrand::Rng;

const TICKS_PER_BEAT: u32 = 48;
const BEATS_PER_SECOND: u32 = 3;

#[derive(Clone, Copy)]
pub struct Shape {
    pub lines: u32,
    pub notes: u32,
    pub events: u32,
    pub seconds: u32,
    /// Every line reverses and has controls, not one in ten.
    pub is_hostile: bool,
}

fn beat(tick: u32) -> String {
    format!(
        "[{},{},{TICKS_PER_BEAT}]",
        tick / TICKS_PER_BEAT,
        tick % TICKS_PER_BEAT
    )
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

impl Shape {
    fn ticks(&self) -> u32 {
        self.seconds * BEATS_PER_SECOND * TICKS_PER_BEAT
    }

    /// Back to back over the whole chart, each starting from where the last ended.
    fn track(&self, random: &mut Rng, low: f64, high: f64) -> String {
        let count = (self.events / self.lines / 5).clamp(1, self.ticks());
        let mut value = high;
        list((0..count).map(|number| {
            let [start, end] = [number, number + 1].map(|edge| beat((u64::from(edge) * u64::from(self.ticks()) / u64::from(count)) as u32));
            let from = std::mem::replace(&mut value, low + (high - low) * random.f64());
            let easing = if random.f32() < 0.6 { 1 } else { random.u8(2..=28) };
            format!(
                r#"{{"bezier":0,"bezierPoints":[0.0,0.0,0.0,0.0],"easingLeft":0.0,"easingRight":1.0,"easingType":{easing},"end":{value:.4},"endTime":{end},"linkgroup":0,"start":{from:.4},"startTime":{start}}}"#
            )
        }))
    }

    fn note(&self, random: &mut Rng) -> String {
        let (kind, start) = (
            [1, 1, 1, 1, 2, 3, 4, 4, 4, 4][random.usize(..10)],
            random.u32(..self.ticks()),
        );
        let end = beat(start + if kind == 2 { random.u32(12..144) } else { 0 });
        let (above, fake, x) = (
            1 + u8::from(random.f32() < 0.25),
            u8::from(random.f32() < 0.3),
            random.i32(-600..600),
        );
        let (speed, start) = ([0.5, 2.0, 1.0][random.usize(..10).min(2)], beat(start));
        format!(
            r#"{{"above":{above},"alpha":255,"endTime":{end},"isFake":{fake},"positionX":{x}.25,"size":1.0,"speed":{speed:.1},"startTime":{start},"type":{kind},"visibleTime":999999.0,"yOffset":0.0}}"#
        )
    }

    fn line(&self, index: u32) -> String {
        let random = &mut Rng::with_seed(index.into());
        let is_one_of = |remainder| self.is_hostile || index % 10 == remainder;
        let ranges = [
            ("alpha", if index % 10 == 6 { -80.0 } else { 0.0 }, 255.0),
            ("moveX", -500.0, 500.0),
            ("moveY", -350.0, 350.0),
            ("rotate", -180.0, 180.0),
            ("speed", if is_one_of(3) { -10.0 } else { 4.0 }, 14.0),
        ];
        let layer = ranges
            .map(|(kind, low, high)| format!(r#""{kind}Events":{}"#, self.track(random, low, high)))
            .join(",");
        let far = if is_one_of(8) { 0.6 } else { 1.0 };
        let control = |name| {
            format!(
                r#""{name}Control":[{{"easing":2,"{name}":1.0,"x":0.0}},{{"easing":2,"{name}":{far},"x":400.0}}]"#
            )
        };
        let controls = ["alpha", "pos", "size", "y"].map(control).join(",");
        let (father, notes) = (
            if index % 10 == 5 {
                i64::from(index) - 1
            } else {
                -1
            },
            list((0..self.notes / self.lines).map(|_| self.note(random))),
        );
        format!(
            r#"{{"Name":"","Texture":"line.png",{controls},"eventLayers":[{{{layer}}}],"father":{father},"isCover":1,"notes":{notes}}}"#
        )
    }

    pub fn chart(&self) -> String {
        let lines = list((0..self.lines).map(|index| self.line(index)));
        format!(
            r#"{{"BPMList":[{{"bpm":180,"startTime":[0,0,1]}}],"META":{{"RPEVersion":150,"offset":0}},"judgeLineList":{lines}}}"#
        )
    }
}
