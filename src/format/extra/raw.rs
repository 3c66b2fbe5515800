//! The file's objects, field for field.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::format::json::{Beat, LenientNumber, ListItem, Nullable, Number, Numbers, Text, object};
use crate::report::limits;

/// A value that is parsed only when its turn comes, so that a broken one spares the rest.
pub type Unparsed = Option<Box<RawValue>>;

pub use crate::format::json::parse_part as parse;

/// Whether a variable is a list of events, and not a constant.
pub fn has_events(variable: &RawValue) -> bool {
    variable.get().contains('{')
}

object! {
    struct Root {
        "bpm" => tempo: Unparsed,
        "effects" => effects: Nullable<Vec<Unparsed>>,
        "videos" => videos: Nullable<Vec<Unparsed>>,
    }
}

object! {
    struct TempoEntry {
        "time" => time: Beat,
        "bpm" => bpm: Number,
    }
}

impl ListItem for TempoEntry {
    const MAX_COUNT: usize = limits::EVENTS;
    const UNIT: &str = "limit-events";
}

object! {
    struct Effect {
        "start" => start: Beat,
        "end" => end: Beat,
        "shader" => shader: Text,
        "global" => global: Number,
        "vars" => variables: Nullable<BTreeMap<String, Unparsed>>,
    }
}

object! {
    /// An effect in a chart's own file. Where it is an event, `start` and `end` are not its times.
    struct EffectOfChart {
        "start" => start: Beat,
        "end" => end: Beat,
        "startTime" => event_start: Beat,
        "endTime" => event_end: Beat,
        "shader" => shader: Text,
        "global" => global: Number,
        "vars" => variables: Nullable<BTreeMap<String, Unparsed>>,
        "order" => order: Number,
        "line" => line: Number,
    }
}

object! {
    struct Event {
        "startTime" => start: Beat,
        "endTime" => end: Beat,
        "start" => from: Numbers,
        "end" => to: Numbers,
        "easingType" => easing: LenientNumber,
        "easingLeft" => left: Number,
        "easingRight" => right: Number,
    }
}

impl ListItem for Event {
    const MAX_COUNT: usize = limits::EFFECTS;
    const UNIT: &str = "limit-events";
}

object! {
    struct Video {
        "path" => path: Text,
        "time" => time: Beat,
        "scale" => scale: Text,
        "alpha" => alpha: Unparsed,
        "dim" => dim: Unparsed,
        "attach" => attach: Attachment,
    }
}

object! {
    struct Attachment {
        "line" => line: Number,
    }
}
