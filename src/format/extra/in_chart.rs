//! The shader effects that RPE Next keeps in a chart's own file.

use serde_json::value::RawValue;

use super::raw::{self, EffectOfChart, Unparsed};
use super::reader::{EntryReader, Reporter};
use crate::chart::{Chart, Effect, Rules};
use crate::format::clock::Clock;
use crate::format::error::Result;
use crate::format::json::{RareValues, parse_part};
use crate::format::rpe;
use crate::report::{Finding, Rule, limits};
use crate::{Message, msg};

/// An effect whose times are still beats, since they depend on a line that may not be read yet.
pub struct WrittenEffect {
    raw: Result<EffectOfChart>,
    path: String,
    /// The line whose event it is.
    line: Option<usize>,
}

pub fn effects_in_root(root: &rpe::raw::Root, findings: &mut Vec<Finding>) -> Vec<WrittenEffect> {
    let mut effects = Vec::new();
    for (list, json) in [
        ("effects", root.rare.get("effects")),
        ("shaderEvents", root.rare.get("shaderEvents")),
        ("META.effects", root.meta.rare.get("effects")),
    ] {
        let Some(json) = json else { continue };
        let entries = parse_part::<Vec<Unparsed>>(json).unwrap_or_else(|error| {
            let message = msg!(
                "extra-entry-skipped",
                entry = list,
                cause = Message::from(error)
            );
            findings.push(Finding::new(Rule::Unsupported, message).at_path(list));
            Vec::new()
        });
        // One more than the limit is enough for it to refuse them.
        for (index, entry) in entries.iter().enumerate().take(limits::EFFECTS + 1) {
            effects.extend(entry.as_ref().map(|entry| WrittenEffect {
                raw: raw::parse(entry),
                path: format!("{list}[{index}]"),
                line: None,
            }));
        }
    }
    effects
}

pub fn effects_in_paint_events(events: &rpe::raw::Events, line: usize) -> Vec<WrittenEffect> {
    let mut effects = Vec::new();
    for event in &events.items {
        let Some(shader) = event.rare.get("shader") else {
            continue;
        };
        let raw = fields_of_event(shader, &event.rare).map(|fields| EffectOfChart {
            event_start: event.start,
            event_end: event.end,
            ..fields
        });
        effects.push(WrittenEffect {
            raw,
            path: format!(
                "judgeLineList[{line}].extended.paintEvents[{}]",
                event.index
            ),
            line: Some(line),
        });
    }
    effects
}

fn fields_of_event(shader: &RawValue, rare: &RareValues) -> Result<EffectOfChart> {
    let mut effect = EffectOfChart {
        shader: parse_part(shader)?,
        ..EffectOfChart::default()
    };
    if let Some(json) = rare.get("global") {
        effect.global = parse_part(json)?;
    }
    if let Some(json) = rare.get("order") {
        effect.order = parse_part(json)?;
    }
    if let Some(json) = rare.get("vars") {
        effect.variables.value = parse_part(json)?;
    }
    Ok(effect)
}

/// A broken effect is left out, with a finding.
pub fn read_effects_of_chart(
    mut written: Vec<WrittenEffect>,
    chart: &Chart,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Effect>> {
    limits::within(written.len(), limits::EFFECTS, "limit-effects")?;
    let order = |effect: &WrittenEffect| {
        effect
            .raw
            .as_ref()
            .map_or(0.0, |raw| raw.order.or(0.0) + 0.0)
    };
    written.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let mut reporter = Reporter::new("");
    let mut effects = Vec::new();
    for WrittenEffect { raw, path, line } in written {
        match raw.and_then(|raw| read_effect(raw, &path, line, chart, &mut reporter)) {
            Ok(effect) => effects.push(effect),
            Err(error) => reporter.report_skipped(&path, error),
        }
    }
    findings.extend(reporter.into_findings());
    Ok(effects)
}

fn read_effect(
    raw: EffectOfChart,
    path: &str,
    own_line: Option<usize>,
    chart: &Chart,
    reporter: &mut Reporter,
) -> Result<Effect> {
    let named_line = raw
        .line
        .given()
        .filter(|&line| line >= 0.0)
        .map(|line| line as usize);
    let line = own_line
        .or(named_line)
        .and_then(|line| chart.lines.get(line));
    let mut reader = EntryReader {
        clock: Clock {
            tempo: &chart.tempo,
            bpm_factor: line.map_or(1.0, |line| line.bpm_factor),
        },
        rules: Rules::Rpe,
        reporter,
    };
    let is_event = raw.event_start.form.is_given();
    let plain = raw::Effect {
        start: if is_event { raw.event_start } else { raw.start },
        end: if is_event { raw.event_end } else { raw.end },
        shader: raw.shader,
        global: raw.global,
        variables: raw.variables,
        key_issues: raw.key_issues,
        ..raw::Effect::default()
    };
    Ok(Effect {
        is_in_chart: true,
        ..reader.effect_of(plain, path)?
    })
}
