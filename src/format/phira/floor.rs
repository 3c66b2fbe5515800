//! Phira keeps a line's floor as keys too. This turns them into a speed track.

use crate::chart::{Easing, NewEvent, SpeedEra, SpeedPiece, SpeedTrack};

/// Stage units that notes travel in a second at speed 1.
pub const UNITS_PER_SPEED: f64 = 100.0 / 0.83175;

/// The speed from one key to the next.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub from: f64,
    pub to: f64,
    pub easing: Easing,
    /// How long it is meant to take. It is squeezed or stretched to end at the next key.
    pub seconds: f64,
    /// Where the file has it.
    pub origin: u32,
}

impl Run {
    pub fn ramp(from: f64, to: f64, seconds: f64, origin: u32) -> Self {
        Self {
            from,
            to,
            easing: Easing::LINEAR,
            seconds,
            origin,
        }
    }

    pub fn steady(speed: f64, seconds: f64, origin: u32) -> Self {
        Self::ramp(speed, speed, seconds, origin)
    }

    pub fn mean_speed(&self, era: SpeedEra) -> f64 {
        era.mean_speed(self.from, self.to, self.easing)
    }
}

struct FloorKey {
    time: f64,
    /// The integral of the speed up to this key.
    travelled: f64,
    run: Run,
}

/// Takes the runs in the file's order. The floor is 0 where the first one starts.
pub struct FloorKeys {
    era: SpeedEra,
    keys: Vec<FloorKey>,
    total: f64,
}

impl FloorKeys {
    /// `era` says what the easing of a run means.
    pub fn new(era: SpeedEra) -> Self {
        Self {
            era,
            keys: Vec::new(),
            total: 0.0,
        }
    }

    pub fn push(&mut self, time: f64, run: Run) {
        self.keys.push(FloorKey {
            time,
            travelled: self.total,
            run,
        });
        self.total += run.mean_speed(self.era) * run.seconds;
    }

    /// The last key is the total of all the runs, at `end`. There the floor stops.
    pub fn finish(mut self, end: f64, layer: u32, units_per_speed: f64) -> Option<SpeedTrack> {
        let origin = self.keys.last()?.run.origin;
        let stop = Run::steady(0.0, 0.0, origin);
        self.push(end, stop);
        let mut pieces = Vec::with_capacity(self.keys.len());
        let mut takeover = self.keys[0].time.min(0.0);
        for [key, next] in self.keys.array_windows() {
            if next.time > takeover {
                pieces.push(piece_between(key, next.time, takeover));
                takeover = next.time;
            }
        }
        pieces.push(SpeedPiece {
            event: event_of(stop, takeover, takeover),
            travelled: self.total,
        });
        Some(SpeedTrack::of_pieces(
            pieces,
            self.era,
            layer,
            units_per_speed,
        ))
    }
}

/// The part of a key's run from `start` on. Only a ramp starts anywhere but at its key.
fn piece_between(key: &FloorKey, next_time: f64, start: f64) -> SpeedPiece {
    let mut run = key.run;
    let mut travelled = key.travelled;
    let length = next_time - key.time;
    let squeeze = if length == 0.0 {
        0.0
    } else {
        run.seconds / length
    };
    run.from *= squeeze;
    run.to *= squeeze;
    if start != key.time && length != 0.0 {
        let passed = start - key.time;
        let speed = run.from + (run.to - run.from) * passed / length;
        travelled += run.from.midpoint(speed) * passed;
        run.from = speed;
    }
    SpeedPiece {
        event: event_of(run, start, next_time),
        travelled,
    }
}

fn event_of(run: Run, start: f64, end: f64) -> NewEvent<f64> {
    NewEvent {
        start,
        end,
        from: run.from,
        to: run.to,
        easing: run.easing,
        origin: run.origin,
    }
}
