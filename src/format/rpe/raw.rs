//! The file's objects, field for field.

use serde::de::IgnoredAny;

use crate::format::json::{
    Beat, LenientNumber, List, ListItem, Number, Numbers, Text, UnusedNumber, object,
};
use crate::report::limits;

object! {
    /// It also has the two keys of an official chart's root, which tell the formats apart.
    struct Root {
        "BPMList" => tempos: List<TempoEntry>,
        "META" => meta: Meta,
        "judgeLineList" => lines: Option<IgnoredAny>,
        "formatVersion" => official_version: LenientNumber,
        "offset" => official_offset: LenientNumber,
    }
}

object! {
    struct Meta {
        "RPEVersion" => version: LenientNumber,
        "offset" => offset: Number,
        "name" => name: Text,
        "level" => level: Text,
        "charter" => charter: Text,
        "composer" => composer: Text,
        "illustration" => illustrator: Text,
        "song" => song: Text,
        "background" => background: Text,
    }
}

object! {
    struct TempoEntry {
        "bpm" => bpm: Number,
        "startTime" => start: Beat,
    }
}

impl ListItem for TempoEntry {
    const MAX_COUNT: usize = limits::EVENTS;
    const UNIT: &str = "limit-events";
}

object! {
    struct Line {
        "Name" => name: Text,
        "Texture" => texture: Text,
        "eventLayers" => layers: List<Layer>,
        "extended" => extended: Extended,
        "notes" => notes: List<Note>,
        "father" => father: Number,
        "rotateWithFather" => rotates_with_father: Number,
        "isCover" => is_cover: Number,
        "zOrder" => z_order: Number,
        "bpmfactor" => bpm_factor: Number,
        "anchor" => anchor: Numbers,
        "attachUI" => attach_ui: Text,
        "alphaControl" => alpha_control: List<ControlKey>,
        "sizeControl" => size_control: List<ControlKey>,
        "posControl" => pos_control: List<ControlKey>,
        "yControl" => y_control: List<ControlKey>,
        "skewControl" => skew_control: List<ControlKey>,
    }
}

impl ListItem for Line {
    const MAX_COUNT: usize = limits::LINES;
    const UNIT: &str = "limit-lines";
}

pub type Events<V = Number> = List<Event<V>>;

object! {
    struct Layer {
        "moveXEvents" => x: Events,
        "moveYEvents" => y: Events,
        "rotateEvents" => rotation: Events,
        "alphaEvents" => alpha: Events,
        "speedEvents" => speed: Events,
    }
}

impl ListItem for Layer {
    const MAX_COUNT: usize = limits::LAYERS;
    const UNIT: &str = "limit-layers";
}

object! {
    struct Extended {
        "scaleXEvents" => scale_x: Events,
        "scaleYEvents" => scale_y: Events,
        "inclineEvents" => incline: Events,
        "gifEvents" => gif: Events,
        "paintEvents" => paint: Events,
        "colorEvents" => color: Events<Numbers>,
        "textEvents" => text: Events<Text>,
    }
}

object! {
    /// `V` is the type of its `start` and `end`.
    struct Event<V> {
        "startTime" => start: Beat,
        "endTime" => end: Beat,
        "start" => from: V,
        "end" => to: V,
        "easingType" => easing: LenientNumber,
        "easingLeft" => left: Number,
        "easingRight" => right: Number,
        "bezier" => bezier: Number,
        "bezierPoints" => bezier_points: Numbers,
        "font" => font: Option<Box<Text>>,
        // Nearly every event has this key, and skipping it here is quicker than as an unknown one.
        "linkgroup" => link_group: IgnoredAny,
    }
}

impl<V> Event<V> {
    #[inline]
    pub fn is_bezier(&self) -> bool {
        self.bezier.or(0.0) != 0.0
    }
}

impl<V> ListItem for Event<V> {
    const MAX_COUNT: usize = limits::EVENTS;
    const UNIT: &str = "limit-events";
}

object! {
    struct Note {
        "type" => kind: Number,
        "startTime" => start: Beat,
        "endTime" => end: Beat,
        "positionX" => x: Number,
        "above" => above: Number,
        "alpha" => alpha: Number,
        "size" => size: Number,
        "speed" => speed: Number,
        "yOffset" => y_offset: Number,
        "visibleTime" => visible_time: Number,
        "isFake" => is_fake: Number,
        "tint" => tint: Numbers,
        "color" => color: Numbers,
        "tintHitEffects" => hit_tint: Numbers,
        "hitsound" => hit_sound: Option<Box<Text>>,
        "judgeArea" => judge_area: UnusedNumber,
    }
}

impl ListItem for Note {
    const MAX_COUNT: usize = limits::NOTES;
    const UNIT: &str = "limit-notes";
}

object! {
    /// Only the value that is named after its control counts.
    struct ControlKey {
        "x" => distance: Number,
        "easing" => easing: LenientNumber,
        "alpha" => alpha: Number,
        "size" => size: Number,
        "pos" => pos: Number,
        "y" => y: Number,
        "skew" => skew: Number,
    }
}

impl ListItem for ControlKey {
    const MAX_COUNT: usize = limits::CONTROL_KEYS;
    const UNIT: &str = "limit-control-keys";
}
