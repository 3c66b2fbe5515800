//! Reads an event's `trajectory`, and parses its expressions.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::custom_easing::read_domain;
use super::expression::{Scope, parse_expression};
use crate::chart::{Curve, Expression, Figure, Heading, Inputs, Path, Trajectory};
use crate::format::json::{Number, Text, parse_part};
use crate::report::limits::{self, OverLimit};
use crate::{Message, msg};

const MAX_PARAMETERS: usize = 32;
/// A path must be finite at the ends of this many equal steps.
const CHECKED_STEPS: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawTrajectory {
    version: Number,
    options: Option<Options>,
    domain: Option<[Number; 2]>,
    offsets: Option<Offsets>,
}

#[derive(Default, Deserialize)]
struct Offsets {
    x: Option<[Number; 2]>,
    y: Option<[Number; 2]>,
    rotation: Option<[Number; 2]>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    mode: Text,
    shape: Text,
    x_expression: Text,
    y_expression: Text,
    radius_expression: Text,
    rotation_expression: Text,
    parameter_start: Text,
    parameter_end: Text,
    angle_start: Text,
    angle_end: Text,
    trim_start: Number,
    trim_end: Number,
    rotation: Number,
    scale_x: Number,
    scale_y: Number,
    start_x: Number,
    start_y: Number,
    easing_x: Number,
    easing_y: Number,
    seed: Number,
    randomness: Number,
    tangent_rotation: Number,
    align_start: Number,
    parameters: Option<BTreeMap<String, Number>>,
}

/// Counts the work of preparing one chart's paths, whichever thread reads them.
#[derive(Default)]
pub struct PathBudget(AtomicUsize);

impl PathBudget {
    fn spend(&self, steps: usize) -> Result<(), OverLimit> {
        self.0.fetch_add(steps, Ordering::Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), OverLimit> {
        let spent = self.0.load(Ordering::Relaxed);
        limits::within(spent, limits::TRAJECTORY_STEPS, "limit-trajectory-steps")
    }
}

/// An error says why it cannot be played. An event that `stands_still` stays at its start.
pub fn read_trajectory(
    json: &RawValue,
    stands_still: bool,
    budget: &PathBudget,
) -> Result<Trajectory, Message> {
    budget.check()?;
    let raw: RawTrajectory = parse_part(json)?;
    let version = raw.version.or(1.0);
    if version != 1.0 {
        return Err(msg!("next-version", version = version));
    }
    let mut domain = read_domain(raw.domain)?;
    if stands_still {
        domain[1] = domain[0];
    }
    let path = read_path(&raw.options.unwrap_or_default())?;
    budget.spend(CHECKED_STEPS * path.steps() + path.preparing_steps())?;
    check_finite(&path, domain)?;
    let Offsets { x, y, rotation } = raw.offsets.unwrap_or_default();
    let offsets = [x, y, rotation].map(|ends| ends.unwrap_or_default().map(|end| end.or(0.0)));
    Ok(Trajectory::new(path, domain, offsets))
}

fn read_path(options: &Options) -> Result<Path, Message> {
    let numbers = named_numbers(options)?;
    let scope = Scope {
        numbers: &numbers,
        has_variables: true,
    };
    let is_polar = options.mode.name() == Some("polar");
    let heading = if options.tangent_rotation.or(0.0) != 0.0 {
        Heading::Tangent
    } else if options.rotation_expression.name().is_some() {
        Heading::Given(expression(
            "rotationExpression",
            &options.rotation_expression,
            "",
            scope,
        )?)
    } else {
        Heading::None
    };
    let mut path = Path {
        figure: read_figure(options, is_polar, scope)?,
        heading,
        is_polar,
        range: read_range(options, is_polar, &numbers)?,
        trim: [options.trim_start.or(0.0), options.trim_end.or(1.0)],
        curves: [options.easing_x, options.easing_y].map(|number| Curve::numbered(number.or(1.0))),
        scale: DVec2::new(options.scale_x.or(1.0), options.scale_y.or(1.0)),
        turn: DVec2::from_angle(options.rotation.or(0.0).to_radians()),
        shift: DVec2::ZERO,
    };
    if options.align_start.or(0.0) != 0.0 {
        path.shift = DVec2::new(options.start_x.or(0.0), options.start_y.or(0.0)) - path.point(0.0);
    }
    Ok(path)
}

fn named_numbers(options: &Options) -> Result<BTreeMap<String, f64>, Message> {
    let mut numbers = BTreeMap::new();
    for (name, number) in options.parameters.iter().flatten() {
        numbers.insert(name.clone(), number.or(0.0));
    }
    if numbers.len() > MAX_PARAMETERS {
        return Err(msg!("trajectory-parameters", limit = MAX_PARAMETERS));
    }
    numbers.insert("seed".to_owned(), options.seed.or(1.0));
    numbers.insert("randomness".to_owned(), options.randomness.or(0.0));
    Ok(numbers)
}

/// `default` stands in for a blank one.
fn expression(key: &str, text: &Text, default: &str, scope: Scope) -> Result<Expression, Message> {
    parse_expression(text.name().unwrap_or(default), scope)
        .map_err(|cause| msg!("expression-in", key = key, cause = cause))
}

fn read_range(
    options: &Options,
    is_polar: bool,
    numbers: &BTreeMap<String, f64>,
) -> Result<[f64; 2], Message> {
    let scope = Scope {
        numbers,
        has_variables: false,
    };
    let ends = if is_polar {
        [
            expression("angleStart", &options.angle_start, "0", scope)?,
            expression("angleEnd", &options.angle_end, "2*pi", scope)?,
        ]
    } else {
        [
            expression("parameterStart", &options.parameter_start, "0", scope)?,
            expression("parameterEnd", &options.parameter_end, "1", scope)?,
        ]
    };
    Ok(ends.map(|end| end.value(&Inputs::default())))
}

fn read_figure(options: &Options, is_polar: bool, scope: Scope) -> Result<Figure, Message> {
    let number = |name: &str, default: f64| scope.numbers.get(name).copied().unwrap_or(default);
    let points = number("points", 5.0).round().clamp(3.0, 40.0) as usize;
    let radius = number("radius", 200.0);
    Ok(match options.shape.name() {
        Some("star") => Figure::polygon(&[radius, radius * number("inner", 0.4)].repeat(points)),
        Some("random-polygon") => {
            let mut radii = Vec::new();
            for corner in 0..points {
                let phase = 127.1 * corner as f64 + 311.7 * options.seed.or(1.0);
                let chance = (43758.5453 * phase.sin()).rem_euclid(1.0);
                radii.push(radius * (1.0 - options.randomness.or(0.0) * chance));
            }
            Figure::polygon(&radii)
        }
        _ if is_polar => Figure::Polar {
            radius: expression("radiusExpression", &options.radius_expression, "200", scope)?,
        },
        _ => Figure::Parametric {
            x: expression(
                "xExpression",
                &options.x_expression,
                "200*cos(2*pi*t)",
                scope,
            )?,
            y: expression(
                "yExpression",
                &options.y_expression,
                "200*sin(2*pi*t)",
                scope,
            )?,
        },
    })
}

fn check_finite(path: &Path, domain: [f64; 2]) -> Result<(), Message> {
    for step in 0..=CHECKED_STEPS {
        let elapsed = step as f64 / CHECKED_STEPS as f64;
        let share = domain[0] + (domain[1] - domain[0]) * elapsed;
        if !path.point(share).is_finite() || !path.given_rotation(share).is_none_or(f64::is_finite)
        {
            return Err(msg!(
                "trajectory-not-finite",
                percent = (elapsed * 100.0).round()
            ));
        }
    }
    Ok(())
}
