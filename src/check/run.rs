//! Runs every rule on a chart, and puts the findings in order.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::blocked::check_blocked_notes;
use super::hands::check_hands;
use super::levels::{drop_repeats, lower_for_official_chart};
use super::line_checker::LineChecker;
use super::negative_spans::negative_span_finding;
use super::phira;
use super::song::check_against_song;
use super::upload::check_upload_metadata;
use crate::chart::{Chart, Rules};
use crate::msg;
use crate::package::Loaded;
use crate::report::{Finding, Rule};
use crate::scene::{MAX_SEARCHED_DEPTH, NegativeSpan, PoseCache, negative_spans};
use crate::sync::SongSync;
use crate::time::MusicTime;

#[derive(Debug, Default)]
pub struct CheckReport {
    /// They are sorted by level, with the most severe first, and then by rule and by time.
    pub findings: Vec<Finding>,
    /// The spans behind the findings about negative alpha and speed, which the timeline shows too.
    pub negative_spans: Vec<NegativeSpan>,
    /// The offset as measured by RPE's rules. It is `None` without a song.
    pub sync: Option<SongSync>,
}

/// The findings about media are complete only if `loaded` has all its media.
pub fn check(loaded: &Loaded) -> CheckReport {
    match loaded.under(Rules::Phira) {
        Ok(phira) => check_beside(loaded, &phira),
        Err(cause) => {
            let message = msg!("phira-unreadable", cause = &cause);
            check_with(loaded, || vec![Finding::new(Rule::PhiraRefuses, message)])
        }
    }
}

/// Like [`check`], for a caller that already has the chart by Phira's rules too.
pub fn check_beside(loaded: &Loaded, phira: &Loaded) -> CheckReport {
    check_with(loaded, || {
        let mut about_phira = phira::refusals(phira);
        about_phira.extend(phira::unmeasured_differences(loaded, phira));
        about_phira.extend(phira::measured_differences(loaded, &phira.package));
        about_phira.extend(check_against_song(phira));
        about_phira
    })
}

/// Runs the rules that need only RPE's reading, and adds what `check_phira` finds.
fn check_with(loaded: &Loaded, check_phira: impl FnOnce() -> Vec<Finding> + Send) -> CheckReport {
    let package = &*loaded.package;
    // Each half shares its work out by line, so alone it has one core for a chart of one busy line.
    let check_rpe = || (negative_spans(&package.chart), check_lines(loaded));
    let (about_phira, (negative_spans, mut findings)) = rayon::join(check_phira, check_rpe);
    // Both readings share their media, so `about_phira` has those refusals already.
    let noticed = loaded
        .findings()
        .filter(|finding| finding.rule != Rule::PhiraRefuses);
    findings.extend(noticed.cloned());
    findings.extend(about_phira);
    for span in &negative_spans {
        findings.push(negative_span_finding(package, span));
    }
    findings.extend(skipped_lines(&package.chart));
    findings.extend(check_hands(package));
    findings.extend(check_blocked_notes(loaded));
    findings.extend(check_upload_metadata(package));
    drop_repeats(&mut findings);
    lower_for_official_chart(&mut findings, package.format);
    findings.sort_by(report_order);
    CheckReport {
        findings,
        negative_spans,
        sync: loaded
            .sounds
            .song
            .as_ref()
            .map(|song| SongSync::measure(&package.chart, song)),
    }
}

fn check_lines(loaded: &Loaded) -> Vec<Finding> {
    let chart = &loaded.package.chart;
    (0..chart.lines.len())
        .into_par_iter()
        // Each task makes a cache as long as the chart, so there must not be too many tasks.
        .with_min_len(chart.lines.len() / 64)
        .map_init(
            || PoseCache::new(chart, 1.0),
            |poses, index| check_line(loaded, index, poses),
        )
        .flatten_iter()
        .collect()
}

/// A new rule about one line is called from here.
fn check_line(loaded: &Loaded, index: usize, poses: &mut PoseCache) -> Vec<Finding> {
    let song = loaded.sounds.song.as_ref();
    let song_end = song.map(|song| MusicTime(song.seconds()));
    let mut checker = LineChecker::new(&loaded.package, index);
    checker.check_tracks();
    checker.check_notes_outside_music(song_end);
    checker.check_empty_holds();
    if checker.line.depth <= MAX_SEARCHED_DEPTH {
        checker.check_hits_off_stage(poses);
        checker.check_visibility_of_notes(poses);
        checker.check_holds_shown_by_tail(poses);
    }
    checker.into_findings()
}

/// Says how many lines have too many fathers for their notes to be followed on the stage.
fn skipped_lines(chart: &Chart) -> Option<Finding> {
    let count = chart
        .lines
        .iter()
        .filter(|line| line.depth > MAX_SEARCHED_DEPTH)
        .count();
    if count == 0 {
        return None;
    }
    let message = msg!("check-too-deep", count = count, depth = MAX_SEARCHED_DEPTH);
    Some(Finding::new(Rule::CheckIncomplete, message))
}

fn report_order(first: &Finding, second: &Finding) -> Ordering {
    let start = |finding: &Finding| finding.span.map_or(f64::NEG_INFINITY, |span| span.from);
    let most_severe_first = second.level.cmp(&first.level);
    most_severe_first
        .then(first.rule.cmp(&second.rule))
        .then(start(first).total_cmp(&start(second)))
}
