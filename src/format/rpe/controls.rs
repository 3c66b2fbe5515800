//! Reads the controls, which change a line's notes by their distance from it.

use super::raw;
use super::record::Record;
use super::reporter::Reporter;
use crate::chart::{Control, ControlKey, ControlKind, Controls, Curve};
use crate::format::json::{List, Number};

/// How RPE's file spells each kind.
impl ControlKind {
    pub fn list(self, line: &raw::Line) -> &List<raw::ControlKey> {
        match self {
            Self::Alpha => &line.alpha_control,
            Self::Size => &line.size_control,
            Self::Pos => &line.pos_control,
            Self::Y => &line.y_control,
            Self::Skew => &line.skew_control,
        }
    }

    /// The name of the field that holds a key's value.
    pub fn value_name(self) -> &'static str {
        match self {
            Self::Alpha => "alpha",
            Self::Size => "size",
            Self::Pos => "pos",
            Self::Y => "y",
            Self::Skew => "skew",
        }
    }

    pub fn value(self, key: &raw::ControlKey) -> Number {
        match self {
            Self::Alpha => key.alpha,
            Self::Size => key.size,
            Self::Pos => key.pos,
            Self::Y => key.y,
            Self::Skew => key.skew,
        }
    }

    /// The value that leaves a note as it is.
    fn neutral_value(self) -> f64 {
        if self == Self::Skew { 0.0 } else { 1.0 }
    }
}

pub fn read_controls(reporter: &mut Reporter, line: &raw::Line) -> Controls {
    Controls {
        alpha: read_control(reporter, line, ControlKind::Alpha),
        size: read_control(reporter, line, ControlKind::Size),
        pos: read_control(reporter, line, ControlKind::Pos),
        y: read_control(reporter, line, ControlKind::Y),
        skew: read_control(reporter, line, ControlKind::Skew),
    }
}

fn read_control(reporter: &mut Reporter, line: &raw::Line, kind: ControlKind) -> Control {
    let raw = kind.list(line);
    let list = kind.list_name();
    let mut keys = Vec::with_capacity(raw.items.len());
    for key in &raw.items {
        reporter.enter(Record::ControlKey {
            list,
            index: key.index,
        });
        reporter.check_keys(key.key_issues);
        reporter.check_magnitude("x", key.distance);
        reporter.check_magnitude(kind.value_name(), kind.value(key));
        keys.push(ControlKey {
            distance: key.distance.or(0.0),
            value: kind.value(key).or(kind.neutral_value()),
            curve: Curve::numbered(key.easing.or(1.0)),
        });
    }
    Control::new(keys, kind.neutral_value())
}
