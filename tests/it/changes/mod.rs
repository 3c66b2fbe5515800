//! Comparing two versions of a chart.

mod command;
mod kinds;
mod properties;

use phiscope::compare::{Change, Version, diff};
use serde_json::Value;

use crate::common::package;

fn changes_between(old: &Value, new: &Value) -> Vec<Change> {
    diff(
        &Version::of(package(old, &[])),
        &Version::of(package(new, &[])),
    )
    .changes
}

fn sentences(changes: &[Change]) -> Vec<String> {
    changes
        .iter()
        .map(|change| change.message.to_string())
        .collect()
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}
