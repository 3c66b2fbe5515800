//! Reads the controls, which change a line's notes by their distance from it.

use super::raw;
use super::record::Record;
use super::reporter::{BYTE, Presence, Reporter};
use crate::chart::{Control, ControlKey, Controls, Curve};
use crate::format::json::{List, Number};
use crate::msg;
use crate::report::Rule;

#[derive(Clone, Copy, PartialEq)]
enum ControlKind {
    Alpha,
    Size,
    Pos,
    Y,
    Skew,
}

impl ControlKind {
    /// The name of the line's list of keys.
    fn list_name(self) -> &'static str {
        match self {
            Self::Alpha => "alphaControl",
            Self::Size => "sizeControl",
            Self::Pos => "posControl",
            Self::Y => "yControl",
            Self::Skew => "skewControl",
        }
    }

    /// The name of the field that holds a key's value.
    fn value_name(self) -> &'static str {
        match self {
            Self::Alpha => "alpha",
            Self::Size => "size",
            Self::Pos => "pos",
            Self::Y => "y",
            Self::Skew => "skew",
        }
    }

    fn value(self, key: &raw::ControlKey) -> Number {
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

    fn is_read_by_phira(self) -> bool {
        self != Self::Skew
    }
}

pub fn read_controls(reporter: &mut Reporter, line: &raw::Line) -> Controls {
    Controls {
        alpha: read_control(reporter, &line.alpha_control, ControlKind::Alpha),
        size: read_control(reporter, &line.size_control, ControlKind::Size),
        pos: read_control(reporter, &line.pos_control, ControlKind::Pos),
        y: read_control(reporter, &line.y_control, ControlKind::Y),
        skew: read_control(reporter, &line.skew_control, ControlKind::Skew),
    }
}

fn read_control(
    reporter: &mut Reporter,
    raw: &List<raw::ControlKey>,
    kind: ControlKind,
) -> Control {
    let list = kind.list_name();
    let mut keys = Vec::with_capacity(raw.items.len());
    for key in &raw.items {
        reporter.enter(Record::ControlKey {
            list,
            index: key.index,
        });
        reporter.check_unsupported_keys(key.key_issues);
        keys.push(ControlKey {
            distance: key.distance.or(0.0),
            value: kind.value(key).or(kind.neutral_value()),
            curve: Curve::numbered(key.easing.or(1.0)),
        });
    }
    if kind.is_read_by_phira() {
        reporter.enter(Record::Line);
        reporter.check_presence(list, raw.form, Presence::NotNull);
        check_for_differences(reporter, list, &keys);
        for key in &raw.items {
            check_key_fields(reporter, key, kind);
        }
    }
    Control::new(keys, kind.neutral_value())
}

fn check_for_differences(reporter: &mut Reporter, list: &'static str, keys: &[ControlKey]) {
    let is_one = |key: &ControlKey| (key.value - 1.0).abs() < 1e-4;
    // Phira takes two keys that start like this for RPE's default, and ignores them.
    if let [first, second] = keys
        && first.curve == Curve::LINEAR
        && is_one(first)
        && !is_one(second)
    {
        reporter.warn_of_difference(list, msg!("phira-two-key-control", list = list));
    }
    let is_constant = keys.iter().all(|key| key.value == keys[0].value);
    if !is_constant && !keys.is_sorted_by_key(|key| key.distance) {
        let message = msg!("phira-unsorted", list = list);
        reporter.report(Rule::PhiraDiffers, list, message);
    }
}

fn check_key_fields(reporter: &mut Reporter, key: &raw::ControlKey, kind: ControlKind) {
    reporter.enter(Record::ControlKey {
        list: kind.list_name(),
        index: key.index,
    });
    reporter.check_integer("easing", key.easing, BYTE, Presence::Required);
    reporter.check_decimal("x", key.distance, Presence::Required);
    reporter.check_decimal(kind.value_name(), kind.value(key), Presence::Required);
    if key.key_issues.has_unknown_non_number {
        reporter.report_once(Rule::PhiraRefuses, "", msg!("phira-control-extra-key"));
    }
}
