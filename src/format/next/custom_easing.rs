//! Reads an event's `customEasing`, and holds it to the rules by which Next would refuse it.

use glam::DVec2;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::chart::{CurveNode, CustomEasing, NodeMode};
use crate::format::json::{Number, parse_part};
use crate::{Message, msg};

const MAX_NODES: usize = 256;
const MAX_HEIGHT: f64 = 10_000.0;

/// `V` is the type of its event's `start` and `end`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawEasing<V> {
    curve: RawCurve,
    domain: Option<[Number; 2]>,
    source_start: Option<V>,
    source_end: Option<V>,
}

#[derive(Deserialize)]
struct RawCurve {
    #[serde(default)]
    version: Number,
    nodes: Vec<RawNode>,
}

#[derive(Deserialize)]
struct RawNode {
    x: Number,
    y: Number,
    mode: Option<RawMode>,
    #[serde(rename = "in")]
    handle_in: Option<[Number; 2]>,
    #[serde(rename = "out")]
    handle_out: Option<[Number; 2]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum RawMode {
    Hold,
    Linear,
    Corner,
    Smooth,
    Auto,
}

pub struct ReadEasing<V> {
    pub easing: CustomEasing,
    /// Where they are given, these take the place of the event's `start` and `end`.
    pub source_start: Option<V>,
    pub source_end: Option<V>,
}

/// An error says why it cannot be played.
pub fn read_custom_easing<V: DeserializeOwned>(json: &RawValue) -> Result<ReadEasing<V>, Message> {
    let raw: RawEasing<V> = parse_part(json)?;
    let version = raw.curve.version.or(1.0);
    if version != 1.0 {
        return Err(msg!("next-version", version = version));
    }
    let nodes: Vec<CurveNode> = raw.curve.nodes.iter().map(node_of).collect();
    check_nodes(&nodes)?;
    Ok(ReadEasing {
        easing: CustomEasing::new(&nodes, read_domain(raw.domain)?),
        source_start: raw.source_start,
        source_end: raw.source_end,
    })
}

/// The part of a curve or a path that an event uses. It is the whole unless one is given.
pub(super) fn read_domain(raw: Option<[Number; 2]>) -> Result<[f64; 2], Message> {
    let [from, to] = raw.map_or([0.0, 1.0], |ends| ends.map(|end| end.or(0.0)));
    if 0.0 <= from && from < to && to <= 1.0 {
        Ok([from, to])
    } else {
        Err(msg!("next-domain", from = from, to = to))
    }
}

fn node_of(raw: &RawNode) -> CurveNode {
    let point = |[x, y]: [Number; 2]| DVec2::new(x.or(0.0), y.or(0.0));
    CurveNode {
        point: point([raw.x, raw.y]),
        mode: match raw.mode {
            Some(RawMode::Hold) => NodeMode::Hold,
            Some(RawMode::Linear) => NodeMode::Linear,
            Some(RawMode::Auto) => NodeMode::Auto,
            Some(RawMode::Corner | RawMode::Smooth) | None => NodeMode::Handles,
        },
        handle_in: raw.handle_in.map(point),
        handle_out: raw.handle_out.map(point),
    }
}

fn check_nodes(nodes: &[CurveNode]) -> Result<(), Message> {
    if !(2..=MAX_NODES).contains(&nodes.len()) {
        return Err(msg!(
            "curve-node-count",
            count = nodes.len(),
            limit = MAX_NODES
        ));
    }
    if nodes[0].point != DVec2::ZERO || nodes[nodes.len() - 1].point != DVec2::ONE {
        return Err(msg!("curve-ends"));
    }
    for (index, [left, right]) in nodes.array_windows().enumerate() {
        if right.point.x <= left.point.x || right.point.y.abs() > MAX_HEIGHT {
            return Err(msg!(
                "curve-bad-node",
                index = index + 1,
                limit = MAX_HEIGHT
            ));
        }
        for (owner, handle) in [(index, left.handle_out), (index + 1, right.handle_in)] {
            if handle.is_some_and(|handle| !(left.point.x..=right.point.x).contains(&handle.x)) {
                return Err(msg!("curve-bad-handle", index = owner));
            }
        }
    }
    Ok(())
}
