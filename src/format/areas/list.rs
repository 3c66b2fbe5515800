//! Reads the list entry by entry, so that a broken area spares the rest.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{next, official};
use crate::chart::{Area, Tempo};
use crate::format::error::{FormatError, Result};
use crate::format::json::{RareValues, parse_part};
use crate::format::rpe::Reporter;
use crate::report::{Cause, Finding, Rule, limits};
use crate::{Message, msg};

/// The keys that tell the spellings apart, and the one that both may have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Heading {
    bottom_left_percentage: Option<IgnoredAny>,
    layer_id: Option<Value>,
}

#[derive(Deserialize)]
struct Layer {
    id: Option<Value>,
}

/// `root` has the chart's rare values.
pub fn read_areas(
    root: &RareValues,
    tempo: &Tempo,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Area>> {
    let Some(json) = root.get("blockAreaList") else {
        return Ok(Vec::new());
    };
    let mut reporter = Reporter::for_root();
    let entries: Vec<Option<Box<RawValue>>> = parse_part(json).unwrap_or_else(|error| {
        report_skipped(&mut reporter, "blockAreaList".to_owned(), error);
        Vec::new()
    });
    limits::within(entries.len(), limits::AREAS, "limit-areas")?;
    let layers = read_layers(root, &mut reporter);
    let mut areas = Vec::with_capacity(entries.len());
    for (entry, index) in entries.iter().zip(0..) {
        let Some(entry) = entry else { continue };
        match read_area(entry, index, &layers, tempo, &mut reporter) {
            Ok(area) if area.schedule.exists.to < area.schedule.exists.from => {
                let message = msg!("area-reversed");
                reporter.findings.add(Cause::of(&message), || {
                    Finding::new(Rule::ReversedTime, message)
                        .at_path(format!("blockAreaList[{index}]"))
                });
            }
            Ok(area) => areas.push(area),
            Err(error) => report_skipped(&mut reporter, format!("blockAreaList[{index}]"), error),
        }
    }
    findings.extend(reporter.findings.into_findings());
    Ok(areas)
}

fn read_layers(root: &RareValues, reporter: &mut Reporter) -> Vec<Layer> {
    let Some(json) = root.get("noiseAreaLayers") else {
        return Vec::new();
    };
    let mut layers: Vec<Layer> = parse_part(json).unwrap_or_else(|error| {
        report_skipped(reporter, "noiseAreaLayers".to_owned(), error);
        Vec::new()
    });
    layers.truncate(limits::AREA_LAYERS);
    layers
}

fn read_area(
    json: &RawValue,
    index: u32,
    layers: &[Layer],
    tempo: &Tempo,
    reporter: &mut Reporter,
) -> Result<Area> {
    let heading: Heading = parse_part(json)?;
    let mut area = if heading.bottom_left_percentage.is_some() {
        official::read_area(json, index)?
    } else {
        next::read_area(json, index, tempo, reporter)?
    };
    let layer = layers.iter().position(|layer| layer.id == heading.layer_id);
    area.layer = layer.unwrap_or(0) as u8;
    Ok(area)
}

fn report_skipped(reporter: &mut Reporter, path: String, error: FormatError) {
    let message = msg!("area-skipped", entry = &path, cause = Message::from(error));
    reporter.findings.add(Cause::of(&message), || {
        Finding::new(Rule::BadValue, message).at_path(path)
    });
}
