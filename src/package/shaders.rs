//! Loads the shader of each effect.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::cache::Cache;
use super::error::{PackageError, Result};
use super::named_file::refusal_by_phira;
use super::opened::Package;
use crate::assets::{BUILT_IN_EFFECTS, Shader};
use crate::chart::{Effect, Variable};
use crate::media::glsl::{self, Limit, LoopLength};
use crate::report::limits::{self, OverLimit};
use crate::report::{Argument, Cause, Finding, FindingCollector, Rule};
use crate::{Message, format, msg};

/// The shader of each effect, or `None` where it cannot be used.
pub fn load_shaders(
    package: &Package,
    cache: &Cache,
    findings: &mut Vec<Finding>,
) -> Vec<Option<Arc<Shader>>> {
    let effects = &package.extra.effects;
    let mut names: Vec<&str> = effects
        .iter()
        .map(|effect| effect.shader.as_str())
        .collect();
    names.sort_unstable();
    names.dedup();
    let by_name: HashMap<&str, Result<Arc<Shader>>> = names
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(|(number, name)| (name, load_shader(package, cache, name, number)))
        .collect();

    let mut shaders = Vec::new();
    let mut loaded = Vec::new();
    let mut reported = HashSet::default();
    for effect in effects {
        let outcome = &by_name[effect.shader.as_str()];
        shaders.push(outcome.as_ref().ok().cloned());
        if let Ok(shader) = outcome {
            loaded.push(LoadedEffect { effect, shader });
        }
        if reported.contains(&effect.shader) {
            continue;
        }
        reported.insert(&effect.shader);
        if let Err(cause) = outcome {
            findings.push(skipped(effect, cause).at_path(path_in(effect, "shader")));
        }
        // The limit bounds how many files are read.
        if reported.len() <= limits::SHADERS && !effect.is_in_chart {
            findings.extend(refusals_by_phira(package, effect, outcome));
        }
    }
    findings.extend(bad_values(&loaded));
    findings.extend(unknown_loops(&loaded));
    findings.extend(too_many_at_once(&loaded));
    shaders
}

struct LoadedEffect<'a> {
    effect: &'a Effect,
    shader: &'a Shader,
}

fn path_in(effect: &Effect, field: &str) -> String {
    format!("{}.{field}", effect.path)
}

/// `number` is the place of `name` among the different names that the effects use.
fn load_shader(package: &Package, cache: &Cache, name: &str, number: usize) -> Result<Arc<Shader>> {
    for built_in in &BUILT_IN_EFFECTS {
        if built_in.name.eq_ignore_ascii_case(name) {
            return Ok(Arc::new(Shader::BuiltIn(built_in)));
        }
    }
    limits::within(number + 1, limits::SHADERS, "limit-shaders")?;
    let Some(path) = name.strip_prefix('/') else {
        return Err(PackageError::UnknownShader);
    };
    let bytes = package.files.read_within(path, limits::SHADER_BYTES)?;
    cache.shaders.get_or_decode(bytes, |bytes| {
        let translated = glsl::translate(&format::decode(&bytes))?;
        Ok(Shader::Custom(Box::new(translated)))
    })
}

fn skipped(effect: &Effect, cause: &PackageError) -> Finding {
    let name = &effect.shader;
    if effect.is_in_chart && matches!(cause, PackageError::UnknownShader) {
        return Finding::new(Rule::Unsupported, msg!("shader-may-be-nexts", name = name));
    }
    let rule = cause.rule();
    Finding::new(rule, msg!("shader-skipped", file = name, cause = cause))
}

fn refusals_by_phira(
    package: &Package,
    effect: &Effect,
    outcome: &Result<Arc<Shader>>,
) -> Vec<Finding> {
    let name = &effect.shader;
    let at_name =
        |message| Finding::new(Rule::PhiraRefuses, message).at_path(path_in(effect, "shader"));
    let Some(file) = name.strip_prefix('/') else {
        return Vec::from_iter(unknown_to_phira(name).map(at_name));
    };
    let source = package.files.read_within(file, limits::SHADER_BYTES);
    let mut findings = Vec::from_iter(refusal_by_phira(&package.files, file, &source).map(at_name));
    let Ok(source) = source else {
        return findings;
    };
    let mut messages = format::refusals::of_shader(&source);
    if outcome.as_ref().is_err_and(|cause| !cause.is_our_limit()) {
        messages.push(msg!("phira-broken-shader"));
    }
    for message in messages {
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path(name));
    }
    findings
}

/// Unlike us, Phira minds the letter case of a built-in shader's name.
fn unknown_to_phira(name: &str) -> Option<Message> {
    let known: Vec<&str> = BUILT_IN_EFFECTS.iter().map(|effect| effect.name).collect();
    if known.contains(&name) {
        return None;
    }
    let known = Argument::list(known);
    Some(msg!("phira-unknown-shader", name = name, known = known))
}

fn bad_values(all: &[LoadedEffect]) -> Vec<Finding> {
    let mut collector = FindingCollector::sharing(1);
    for loaded in all {
        for variable in &loaded.effect.variables {
            if let Some(finding) = bad_value(loaded, variable) {
                let finding = finding.during(loaded.effect.start, loaded.effect.end);
                collector.add(Cause::of(&finding.message), || finding);
            }
        }
    }
    collector.into_findings()
}

fn bad_value(loaded: &LoadedEffect, variable: &Variable) -> Option<Finding> {
    let name = &variable.name;
    let path = path_in(loaded.effect, &format!("vars.{name}"));
    if let Some(kind) = loaded.shader.kind_of(name) {
        return format::misfit_finding(variable, kind, &path);
    }
    let message = msg!(
        "extra-no-uniform",
        shader = &loaded.effect.shader,
        name = name
    );
    Some(Finding::new(Rule::BadValue, message).at_path(path))
}

/// A finding for the first time at which more effects are active than we draw.
fn too_many_at_once(all: &[LoadedEffect]) -> Option<Finding> {
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    for LoadedEffect { effect, .. } in all {
        if effect.start < effect.end {
            starts.push(effect.start);
            ends.push(effect.end);
        }
    }
    starts.sort_by(f64::total_cmp);
    ends.sort_by(f64::total_cmp);
    // The limit is passed if effect n + limit starts before n + 1 effects have ended.
    let mut pairs = starts.get(limits::EFFECTS_AT_ONCE..)?.iter().zip(ends);
    let (start, end) = pairs.find(|(start, end)| **start < *end)?;
    let cause = Message::from(OverLimit {
        limit: limits::EFFECTS_AT_ONCE,
        unit: "limit-effects-at-once",
    });
    let finding = Finding::new(Rule::Unsupported, msg!("effects-left-out", cause = cause));
    Some(finding.during(*start, end).at_path("extra.json: effects"))
}

/// A note for each shader whose loops may be cut short.
fn unknown_loops(all: &[LoadedEffect]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut noted = HashSet::default();
    for LoadedEffect { effect, shader } in all {
        let Shader::Custom(shader) = shader else {
            continue;
        };
        if shader.loop_length == LoopLength::WithinLimit || noted.contains(&effect.shader) {
            continue;
        }
        noted.insert(&effect.shader);
        let limit = Limit::LoopTurns.max();
        let message = msg!("shader-loops-unknown", file = &effect.shader, limit = limit);
        let finding = Finding::new(Rule::CheckIncomplete, message);
        findings.push(finding.at_path(path_in(effect, "shader")));
    }
    findings
}
