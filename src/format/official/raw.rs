//! The file's objects, field for field. Times are in ticks.

use crate::format::json::{List, ListItem, Number, UnusedNumber, object};
use crate::report::limits;

object! {
    struct Line {
        "bpm" => bpm: Number,
        "notesAbove" => above: List<Note>,
        "notesBelow" => below: List<Note>,
        "speedEvents" => speed: List<Event>,
        "judgeLineMoveEvents" => moves: List<Event>,
        "judgeLineRotateEvents" => rotation: List<Event>,
        "judgeLineDisappearEvents" => opacity: List<Event>,
    }
}

impl ListItem for Line {
    const MAX_COUNT: usize = limits::LINES;
    const UNIT: &str = "limit-lines";
}

object! {
    struct Event {
        "startTime" => start: Number,
        "endTime" => end: Number,
        "start" => from: Number,
        "end" => to: Number,
        "start2" => from_y: Number,
        "end2" => to_y: Number,
        "value" => speed: Number,
    }
}

impl ListItem for Event {
    const MAX_COUNT: usize = limits::EVENTS;
    const UNIT: &str = "limit-events";
}

object! {
    struct Note {
        "type" => kind: Number,
        "time" => time: Number,
        "holdTime" => hold_time: Number,
        "positionX" => x: Number,
        "speed" => speed: Number,
        "floorPosition" => floor: UnusedNumber,
    }
}

impl ListItem for Note {
    const MAX_COUNT: usize = limits::NOTES;
    const UNIT: &str = "limit-notes";
}
