//! The rules that compare the notes of all lines: `notes-overlap`, `stolen-tap` and `many-fingers`.

use rayon::prelude::*;

use super::hit_place::HitPlace;
use super::line_checker::SAME_TIME_SECONDS;
use crate::chart::{Chart, Note, NoteKind};
use crate::package::Package;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::scene::{LineState, MAX_SEARCHED_DEPTH, PoseCache};
use crate::time::Span;
use crate::{Message, msg};

/// A note is compared with at most this many before it.
const MAX_NEIGHBOURS: usize = 64;
/// Two notes look like one if they are hit within this time, and stay within this distance.
const OVERLAP_SECONDS: f64 = 0.01;
const OVERLAP_UNITS: f64 = 10.0;
/// A tap can be taken early by the touch of a flick or a drag this long before it, and this near.
const STEALING_SECONDS: Span = Span {
    from: 0.04,
    to: 0.16,
};
const STEALING_UNITS: f64 = 200.0;
const MAX_FINGERS: usize = 4;

/// A real note, and where it is hit.
struct PlacedHit<'a> {
    line: usize,
    note: &'a Note,
    place: HitPlace,
}

pub fn check_hands(package: &Package) -> Vec<Finding> {
    let mut checker = HandChecker {
        package,
        poses: PoseCache::new(&package.chart, 1.0),
        findings: FindingCollector::sharing(1),
    };
    let hits = placed_hits(&package.chart);
    for (index, hit) in hits.iter().enumerate() {
        let earlier = &hits[index.saturating_sub(MAX_NEIGHBOURS)..index];
        checker.check_overlap(hit, earlier);
        checker.check_stolen_tap(hit, earlier);
    }
    checker.check_fingers();
    checker.findings.into_findings()
}

/// In time order.
fn placed_hits(chart: &Chart) -> Vec<PlacedHit<'_>> {
    let hits = chart.hits.all();
    hits.par_iter()
        // Each task makes a cache as long as the chart, so there must not be too many tasks.
        .with_min_len(hits.len() / 64)
        .filter(|hit| chart.lines[hit.line as usize].depth <= MAX_SEARCHED_DEPTH)
        .map_init(
            || PoseCache::new(chart, 1.0),
            |poses, hit| {
                let line = hit.line as usize;
                let note = &chart.lines[line].notes()[hit.slot as usize];
                let place = HitPlace::new(&LineState::of(chart, line, hit.time, poses), note);
                PlacedHit { line, note, place }
            },
        )
        .collect()
}

struct HandChecker<'a> {
    package: &'a Package,
    poses: PoseCache,
    findings: FindingCollector,
}

impl HandChecker<'_> {
    fn report(&mut self, rule: Rule, message: Message, hit: &PlacedHit) {
        self.findings.add(Cause::of(&message), || {
            let finding = self
                .package
                .format
                .about_note(rule, message, hit.line, hit.note);
            finding.during(hit.note.start, hit.note.start)
        });
    }

    fn check_overlap(&mut self, hit: &PlacedHit, earlier: &[PlacedHit]) {
        /// Following two notes in costs a dozen poses, so only the first few are followed.
        const MAX_FOLLOWED: usize = 4;
        let note = hit.note;
        if note.kind == NoteKind::Drag {
            return;
        }
        let suspects = earlier
            .iter()
            .rev()
            .take_while(|other| {
                note.start - other.note.start <= OVERLAP_SECONDS + SAME_TIME_SECONDS
            })
            .filter(|other| {
                other.note.kind == note.kind && other.note.speed.abs() == note.speed.abs()
            })
            .filter(|other| other.place.point.distance(hit.place.point) <= OVERLAP_UNITS)
            .take(MAX_FOLLOWED);
        for other in suspects {
            if self.come_in_together(other, hit) {
                let place = self.package.format.note_path(other.line, other.note);
                let message = msg!("notes-overlap", kind = note.kind.name(), place = place);
                self.report(Rule::NotesOverlap, message, hit);
                return;
            }
        }
    }

    /// Whether a player never sees the two apart. Two that never show must not part at all.
    fn come_in_together(&mut self, first: &PlacedHit, second: &PlacedHit) -> bool {
        const SECONDS_BEFORE: [f64; 7] = [1e-3, 0.05, 0.1, 0.2, 0.4, 0.7, 1.2];
        let chart = &self.package.chart;
        let mut were_seen = false;
        let mut have_parted = false;
        for seconds in SECONDS_BEFORE {
            let time = first.note.start - seconds;
            let first_line = LineState::of(chart, first.line, time, &mut self.poses);
            let second_line = LineState::of(chart, second.line, time, &mut self.poses);
            let first_state = first_line.place(first.note);
            let second_state = second_line.place(second.note);
            let first_head = first_state.head(&first_line.pose);
            let are_apart =
                first_head.distance(second_state.head(&second_line.pose)) > OVERLAP_UNITS;
            let is_seen = first_line.shows(&first_state) || second_line.shows(&second_state);
            if is_seen && are_apart {
                return false;
            }
            were_seen |= is_seen;
            have_parted |= are_apart;
        }
        were_seen || !have_parted
    }

    fn check_stolen_tap(&mut self, hit: &PlacedHit, earlier: &[PlacedHit]) {
        if hit.note.kind != NoteKind::Tap {
            return;
        }
        for other in earlier.iter().rev() {
            let seconds = hit.note.start - other.note.start;
            if seconds > STEALING_SECONDS.to + SAME_TIME_SECONDS {
                return;
            }
            if seconds >= STEALING_SECONDS.from - SAME_TIME_SECONDS
                && matches!(other.note.kind, NoteKind::Flick | NoteKind::Drag)
                && other.place.point.distance(hit.place.point) <= STEALING_UNITS
            {
                let message = msg!(
                    "stolen-tap",
                    ms = (seconds * 1e3).round(),
                    kind = other.note.kind.name()
                );
                self.report(Rule::StolenTap, message, hit);
                return;
            }
        }
    }

    /// A passage in which too many fingers are needed again and again is one finding.
    fn check_fingers(&mut self) {
        const MAX_GAP_SECONDS: f64 = 1.0;
        let mut passages: Vec<Crowd> = Vec::new();
        for crowd in crowds(&self.package.chart) {
            if let Some(last) = passages.last_mut()
                && crowd.span.from - last.span.to <= MAX_GAP_SECONDS
            {
                last.span.to = crowd.span.to;
                last.fingers = last.fingers.max(crowd.fingers);
            } else {
                passages.push(crowd);
            }
        }
        for Crowd { span, fingers } in passages {
            let message = msg!("many-fingers", count = fingers);
            self.findings.add(Cause::of(&message), || {
                Finding::new(Rule::ManyFingers, message).during(span.from, span.to)
            });
        }
    }
}

/// A time at which more than [`MAX_FINGERS`] are needed.
struct Crowd {
    span: Span,
    fingers: usize,
}

fn crowds(chart: &Chart) -> Vec<Crowd> {
    let holds = chart.hits.holds_during(f64::NEG_INFINITY, f64::INFINITY);
    let mut hold_ends: Vec<f64> = holds.map(|hold| hold.end).collect();
    hold_ends.sort_by(f64::total_cmp);
    let mut crowds = Vec::new();
    let mut holds_started: usize = 0;
    for together in chart
        .hits
        .all()
        .chunk_by(|a, b| b.time - a.time < SAME_TIME_SECONDS)
    {
        let time = together[0].time;
        // A finger that ends a hold is free for a note on that very beat.
        let holds_ended = hold_ends.partition_point(|&end| end <= time + SAME_TIME_SECONDS);
        let held = holds_started.saturating_sub(holds_ended);
        let mut pressed = 0;
        for hit in together {
            let note = &chart.lines[hit.line as usize].notes()[hit.slot as usize];
            if matches!(note.kind, NoteKind::Tap | NoteKind::Hold) {
                pressed += 1;
            }
            if note.is_hold() {
                holds_started += 1;
            }
        }
        if pressed > 0 && held + pressed > MAX_FINGERS {
            crowds.push(Crowd {
                span: Span::new(time, time),
                fingers: held + pressed,
            });
        }
    }
    crowds
}
