//! Files past our own limits: the same ones every time, and never blamed on Phira or the chart.

use std::sync::Arc;

use phiscope::check::check;
use phiscope::package::{Cache, Package};
use phiscope::report::{Finding, Rule, limits};
use serde_json::json;

use crate::common::media::{dot, gif, wav};
use crate::common::*;

fn textured(names: &[String]) -> serde_json::Value {
    let scale = json!({"scaleXEvents": steady(1), "scaleYEvents": steady(1)});
    rpe(names
        .iter()
        .map(|name| line_with([]).with(json!({"Texture": name, "extended": scale}))))
}

fn package_of(chart: &serde_json::Value, names: &[String], contents: &[Vec<u8>]) -> Arc<Package> {
    let files: Vec<_> = names
        .iter()
        .zip(contents)
        .map(|(name, bytes)| (&**name, &**bytes))
        .collect();
    package(chart, &files)
}

fn lines_with(findings: &[Finding], rule: Rule) -> Vec<usize> {
    let of_rule = findings.iter().filter(|finding| finding.rule == rule);
    of_rule.map(|finding| finding.line.unwrap()).collect()
}

#[test]
fn the_same_pictures_fall_past_the_pixel_limit_on_every_load_and_reload() {
    // Each frame counts as 4,096 pixels however small it is, so 24 of these fit.
    let animation = gif(1, std::iter::repeat_n([0, 0, 0, 255], limits::GIF_FRAMES));
    let names: Vec<String> = (0..27)
        .rev()
        .map(|number| format!("{number}.gif"))
        .collect();
    let contents: Vec<Vec<u8>> = names
        .iter()
        .map(|name| [&animation, name.as_bytes()].concat())
        .collect();
    let package = package_of(&textured(&names), &names, &contents);
    let cache = Cache::default();
    let first = assets_of(&package, &cache);
    assert_eq!(lines_with(&first.findings, Rule::Unsupported), [24, 25, 26]);
    assert_eq!(assets_of(&package, &cache).findings, first.findings);
}

#[test]
fn the_same_hit_sounds_fall_past_their_limit_on_every_load_and_reload() {
    let frames = 29 * 48_000;
    let fitting = limits::HIT_SOUND_FRAMES / frames;
    let names: Vec<String> = (0..fitting + 2)
        .map(|number| format!("{number}.wav"))
        .collect();
    let sound = wav(48_000, std::iter::repeat_n(0, frames));
    let chart = rpe(names
        .iter()
        .map(|name| line_with([tap(1.0).with(json!({"hitsound": name}))])));
    let package = package_of(&chart, &names, &vec![sound; names.len()]);
    let cache = Cache::default();
    let first = &sounds_of(&package, &cache).hit_sounds;
    assert_eq!(
        lines_with(&first.findings, Rule::Unsupported),
        [fitting, fitting + 1]
    );
    assert_eq!(first.findings.len(), 2);
    assert_eq!(
        sounds_of(&package, &cache).hit_sounds.findings,
        first.findings
    );
}

#[test]
fn what_only_we_cannot_read_is_neither_missing_nor_refused_by_phira() {
    let mut huge = gif(1, [[0; 4]]);
    huge[6..10].fill(0xff);
    let too_deep = format!("{}a.png", "d/".repeat(limits::PATH_DEPTH));
    let names = ["huge.gif", "a.ppm", &too_deep, "broken.png"].map(str::to_owned);
    let contents = [
        huge,
        b"P6 1 1 255 abc".to_vec(),
        dot(),
        dot()[..20].to_vec(),
    ];
    let package = package_of(&textured(&names), &names, &contents);
    let findings = check(&phiscope::package::Loaded::whole(package.clone())).findings;
    assert_eq!(lines_with(&findings, Rule::Unsupported), [0, 1, 2]);
    assert_eq!(lines_with(&findings, Rule::MissingFile), [3]);
    assert_eq!(lines_with(&findings, Rule::PhiraRefuses), [3]);
}
