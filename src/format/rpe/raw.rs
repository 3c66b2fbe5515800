//! The file's objects, field for field.

use serde::de::IgnoredAny;

use crate::format::json::{Beat, List, Number, Numbers, Text, object};
use crate::report::limits;

object! {
    /// Also has the two keys of an official chart's root, which tell the formats apart.
    Root, at most 1, "limit-records";
    "BPMList" => tempos: List<TempoEntry>,
    "META" => meta: Meta,
    "judgeLineList" => lines: Option<IgnoredAny>,
    "formatVersion" => official_version: Number<true>,
    "offset" => official_offset: Number<true>,
}

object! {
    Meta, at most 1, "limit-records";
    "RPEVersion" => version: Number<true>,
    "offset" => offset: Number,
    "name" => name: Text,
    "level" => level: Text,
    "charter" => charter: Text,
    "composer" => composer: Text,
    "illustration" => illustrator: Text,
    "song" => song: Text,
    "background" => background: Text,
}

object! {
    TempoEntry, at most limits::EVENTS, "limit-events";
    "bpm" => bpm: Number,
    "startTime" => start: Beat,
}

object! {
    Line, at most limits::LINES, "limit-lines";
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

pub type Events<V = Number> = List<Event<V>>;

object! {
    Layer, at most limits::LAYERS, "limit-layers";
    "moveXEvents" => x: Events,
    "moveYEvents" => y: Events,
    "rotateEvents" => rotation: Events,
    "alphaEvents" => alpha: Events,
    "speedEvents" => speed: Events,
}

object! {
    Extended, at most 1, "limit-records";
    "scaleXEvents" => scale_x: Events,
    "scaleYEvents" => scale_y: Events,
    "inclineEvents" => incline: Events,
    "gifEvents" => gif: Events,
    "paintEvents" => paint: Events,
    "colorEvents" => color: Events<Numbers>,
    "textEvents" => text: Events<Text>,
}

object! {
    Event<V>, at most limits::EVENTS, "limit-events";
    "startTime" => start: Beat,
    "endTime" => end: Beat,
    "start" => from: V,
    "end" => to: V,
    "easingType" => easing: Number<true>,
    "easingLeft" => left: Number,
    "easingRight" => right: Number,
    "bezier" => bezier: Number,
    "bezierPoints" => bezier_points: Numbers,
    "font" => font: Option<Box<Text>>,
    "linkgroup" => link_group: IgnoredAny,
}

object! {
    Note, at most limits::NOTES, "limit-notes";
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
}

object! {
    /// Only the value that is named after its control counts.
    ControlKey, at most limits::CONTROL_KEYS, "limit-control-keys";
    "x" => distance: Number,
    "easing" => easing: Number<true>,
    "alpha" => alpha: Number,
    "size" => size: Number,
    "pos" => pos: Number,
    "y" => y: Number,
    "skew" => skew: Number,
}
