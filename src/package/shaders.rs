//! Loads the shader of each effect.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::cache::Cache;
use super::error::{PackageError, Result};
use super::opened::Package;
use crate::assets::{BUILT_IN_EFFECTS, Shader};
use crate::chart::{Effect, Variable};
use crate::media::glsl::{self, Limit, LoopLength};
use crate::report::limits::{self, OverLimit};
use crate::report::{Cause, Finding, FindingCollector, Rule};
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
        match outcome {
            Ok(shader) => loaded.push(LoadedEffect { effect, shader }),
            Err(cause) if !reported.contains(&effect.shader) => {
                reported.insert(&effect.shader);
                findings.push(skipped(&effect.shader, cause).at_path(path_in(effect, "shader")));
            }
            Err(_) => {}
        }
    }
    findings.extend(loaded.iter().find_map(refusal_by_phira));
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
    format!("extra.json: effects[{}].{field}", effect.origin)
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

fn skipped(name: &str, cause: &PackageError) -> Finding {
    let rule = cause.rule();
    Finding::new(rule, msg!("shader-skipped", file = name, cause = cause))
}

fn refusal_by_phira(loaded: &LoadedEffect) -> Option<Finding> {
    let Shader::Custom(shader) = loaded.shader else {
        return None;
    };
    let mut parameters = shader.parameters.iter();
    let refused = parameters.find(|parameter| parameter.is_refused_by_phira)?;
    let message = msg!("phira-uniform-default", name = &refused.name);
    Some(Finding::new(Rule::PhiraRefuses, message).at_path(&loaded.effect.shader))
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
