//! The rule `note-blocked`.

use glam::DVec2;

use super::hit_place::HitPlace;
use crate::chart::{AreaState, Rectangle, STAGE};
use crate::msg;
use crate::package::Loaded;
use crate::report::limits::AREA_LAYERS;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::scene::{LineState, PlacedArea, PoseCache, for_each_area};
use crate::time::Span;

/// How many areas may be placed, for all notes together.
const MAX_WORK: usize = 20_000_000;
/// This many areas that do not exist are passed over in the time that one is placed.
const ABSENT_PER_PLACED: usize = 32;
/// No finger fits in a gap of fewer stage units than this.
const MIN_GAP_UNITS: f64 = 0.5;

pub fn check_blocked_notes(loaded: &Loaded) -> Vec<Finding> {
    let package = &loaded.package;
    let chart = &package.chart;
    if !chart.has_areas() {
        return Vec::new();
    }
    let mut poses = PoseCache::new(chart, 1.0);
    let mut findings = FindingCollector::sharing(1);
    let marker_costs = chart
        .markers
        .iter()
        .map(|marker| chart.lines[marker.line].pose_cost());
    let work_for_each_note =
        chart.areas.all().len() / ABSENT_PER_PLACED + marker_costs.sum::<usize>();
    let mut work = 0;
    let mut active = Vec::new();
    for hit in chart.hits.all() {
        if work > MAX_WORK {
            let message = msg!("blocked-check-stopped");
            findings.add(Cause::of(&message), || {
                Finding::new(Rule::CheckIncomplete, message).during(hit.time, hit.time)
            });
            break;
        }
        let line = hit.line as usize;
        work += work_for_each_note + chart.lines[line].pose_cost();
        active.clear();
        let picture_size = |line| loaded.assets.picture_size(line);
        for_each_area(chart, hit.time, &mut poses, picture_size, |area| {
            work += 1;
            if area.state == AreaState::Active {
                active.push(area);
            }
        });
        let note = &chart.lines[line].notes()[hit.slot as usize];
        let place = HitPlace::new(&LineState::of(chart, line, hit.time, &mut poses), note);
        if is_blocked(&place, &active) {
            let message = msg!("note-blocked");
            findings.add(Cause::of(&message), || {
                package
                    .format
                    .about_note(Rule::NoteBlocked, message, line, note)
            });
        }
    }
    findings.into_findings()
}

/// Where the perpendicular enters or leaves an area.
struct Crossing {
    /// In stage units from the note.
    distance: f64,
    layer: usize,
    is_inverted: bool,
    /// It is 1 on entering, and -1 on leaving.
    change: i32,
}

/// Whether the areas cover all of the note's perpendicular that is on the stage.
fn is_blocked(place: &HitPlace, active: &[PlacedArea]) -> bool {
    let stage = Rectangle {
        centre: DVec2::ZERO,
        size: STAGE,
        rotation: 0.0,
        right: DVec2::X,
    };
    let Some(on_stage) = part_within(place, &stage) else {
        return false;
    };
    let mut crossings = Vec::new();
    for area in active {
        if let Some(Span { from, to }) = part_within(place, &area.rectangle) {
            for (distance, change) in [(from, 1), (to, -1)] {
                crossings.push(Crossing {
                    distance: distance.clamp(on_stage.from, on_stage.to),
                    layer: area.layer.into(),
                    is_inverted: area.is_inverted,
                    change,
                });
            }
        }
    }
    crossings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    // For each layer, how many plain areas and how many inverted ones lie here.
    let mut counts = [[0; 2]; AREA_LAYERS];
    let mut reached = on_stage.from;
    for crossing in &crossings {
        let is_covered = counts
            .iter()
            .any(|&[plain, inverted]| (plain > 0) != (inverted == 1));
        if !is_covered && crossing.distance - reached > MIN_GAP_UNITS {
            return false;
        }
        counts[crossing.layer][usize::from(crossing.is_inverted)] += crossing.change;
        reached = crossing.distance;
    }
    !crossings.is_empty() && on_stage.to - reached <= MIN_GAP_UNITS
}

/// The part of the note's perpendicular that lies in the rectangle, in stage units from the note.
fn part_within(place: &HitPlace, rectangle: &Rectangle) -> Option<Span> {
    let offset = place.point - rectangle.centre;
    let mut part = Span::new(f64::NEG_INFINITY, f64::INFINITY);
    for (axis, side) in [
        (rectangle.right, rectangle.size.x),
        (rectangle.right.perp(), rectangle.size.y),
    ] {
        // Where the two run parallel, both ends are infinite.
        let [first, second] = [-side, side]
            .map(|edge| (edge / 2.0 - offset.dot(axis)) / place.perpendicular().dot(axis));
        if first.is_nan() || second.is_nan() {
            return None;
        }
        part = Span::new(
            part.from.max(first.min(second)),
            part.to.min(first.max(second)),
        );
    }
    (part.from < part.to).then_some(part)
}
