//! The actions that move through the chart, or change how it plays.

use std::sync::Arc;

use super::action::{Action, Direction, SidePanel};
use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::findings::is_measured_difference;
use super::playback::{Loop, MIN_LOOP_SECONDS, RATES};
use super::state::Session;
use super::steps::{next_grid_line, next_item, next_value};
use crate::chart::Chart;
use crate::check::line_title;
use crate::compare::Age;
use crate::draw::Selection;
use crate::package::Package;
use crate::report::{Finding, Rule};
use crate::time::{ChartTime, MusicTime, Span};
use crate::timecode::{self, Moment};
use crate::{Message, msg};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const OFFSET_STEP_MS: i32 = 5;

fn is_about_hidden_notes(finding: &Finding) -> bool {
    matches!(
        finding.rule,
        Rule::NegativeAlpha | Rule::AccidentalNegativeAlpha | Rule::NoteNeverVisible
    )
}

impl Session {
    /// It is a clone, so that the session can be changed while it is in hand.
    fn leading_package(&self) -> Option<Arc<Package>> {
        let content = self.view.arrangement.leading();
        self.document.package_or_rpe(content).cloned()
    }

    pub(super) fn go_to(&mut self, moment: Moment) {
        let Some(package) = self.leading_package() else {
            return;
        };
        match (moment, moment.chart_time(&package.chart)) {
            (Moment::Time(position), _) => self.playback.move_to(position),
            (_, Ok(time)) => self.playback.move_to_chart_time(&package.chart, time),
            (_, Err(cause)) => return self.warn(cause),
        }
        if let Some(message) = self.past_the_end(self.playback.position()) {
            self.say(message);
        }
    }

    /// Says that `time` is past the end, if it is by as much as can be typed.
    pub fn past_the_end(&self, time: MusicTime) -> Option<Message> {
        let end = self.document.end();
        if !self.document.is_end_known() || time - end < 1e-3 {
            return None;
        }
        Some(msg!(
            "go-to-past-end",
            time = timecode::clock(time),
            end = timecode::clock(end)
        ))
    }

    pub(super) fn go_to_inspected_time(&mut self, time: ChartTime) {
        if let Some(package) = self.document.package_or_rpe(self.view.inspected) {
            self.playback.seek_chart_time(&self.document, package, time);
        }
    }

    /// Where a step starts from. While playing, a step back skips what has only just gone by, or
    /// pressing the key again and again would stick on it.
    pub(super) fn step_origin(&self, chart: &Chart, direction: Direction) -> ChartTime {
        const GRACE_SECONDS: f64 = 0.25;
        let time = self.playback.chart_time(chart);
        if self.playback.is_playing() && direction == Direction::Back {
            time - GRACE_SECONDS * self.playback.rate()
        } else {
            time
        }
    }

    pub(super) fn step_grid(&mut self, direction: Direction) {
        let Some(package) = self.leading_package() else {
            return;
        };
        let chart = &package.chart;
        let origin = self.step_origin(chart, direction);
        let time = next_grid_line(&chart.tempo, origin, self.playback.division, direction);
        self.playback
            .seek_chart_time(&self.document, &package, time);
        self.playback.sound_grain(&self.document);
    }

    pub(super) fn step_frame(&mut self, direction: Direction) {
        let position = self.playback.position() + f64::from(direction.sign()) * FRAME_SECONDS;
        self.playback.pause();
        self.playback.seek(&self.document, position);
        self.playback.sound_grain(&self.document);
    }

    pub(super) fn step_note(&mut self, direction: Direction) {
        let Some(package) = self.leading_package() else {
            return;
        };
        let chart = &package.chart;
        let origin = self.step_origin(chart, direction).seconds();
        if let Some(hit) = next_item(chart.hits.all(), |hit| hit.time, origin, direction) {
            self.playback
                .seek_chart_time(&self.document, &package, ChartTime(hit.time));
            self.playback.sound_grain(&self.document);
        }
    }

    /// The findings are timed by RPE's chart, whatever is shown.
    pub(super) fn step_finding(&mut self, direction: Direction) {
        let Some(chart) = self.document.chart() else {
            return;
        };
        if self.findings.index.is_none() {
            self.say(msg!("findings-pending"));
            return;
        }
        let origin = self.step_origin(chart, direction);
        if self.view.side_panel == Some(SidePanel::Findings)
            && let Some(cause) = self.findings.opened()
        {
            match self.findings.next_place(cause, origin, direction) {
                Some(place) => self.show_finding(place, None),
                None => self.say(msg!("no-more-findings")),
            }
            return;
        }
        match self.findings.next_stop(origin, direction) {
            Some(stop) => self.show_finding(stop.finding, Some(stop.time)),
            None => self.say(msg!("no-more-findings")),
        }
    }

    /// Selects what the finding is about, and goes to `time`. With none it goes to where the
    /// finding is best seen, and turns the X-ray on if there would be nothing to see without it.
    pub(super) fn show_finding(&mut self, index: usize, time: Option<ChartTime>) {
        let (Some(package), Some(finding)) = (self.document.package(), self.findings.get(index))
        else {
            return;
        };
        let chart = &package.chart;
        let is_visible_difference = is_measured_difference(finding);
        if time.is_none() && is_about_hidden_notes(finding) {
            self.view.options.xray = true;
        }
        let time = time.or(finding.time());
        if let Some(time) = time {
            self.playback.pause();
            self.playback.seek_chart_time(&self.document, package, time);
        }

        let mut place = finding.rule.title().to_string();
        self.view.select(None);
        if let Some(line) = finding.line {
            let note = finding
                .note
                .and_then(|number| chart.lines[line].slot_of(number));
            self.view.select(Some(Selection { line, note }));
            self.view.unhide(line);
            place = line_title(chart, line);
        }
        // The list already shows the whole sentence.
        if self.view.side_panel != Some(SidePanel::Findings) {
            self.say(msg!(
                "finding-toast",
                place = place,
                finding = finding.sentence()
            ));
        }
        self.findings.make_current(index);
        if is_visible_difference {
            self.arrange(Arrangement::BOTH);
            self.view.inspect_stage(StageContent::Phira);
        } else if self.view.arrangement.versions() == VersionsShown::Old {
            self.show_versions(VersionsShown::New);
        } else if self.view.inspected.age() == Age::Old {
            self.view.inspect_stage(self.view.arrangement.leading());
        }
        self.frame_finding(time.is_some());
    }

    pub(super) fn show_refusals(&mut self) {
        self.view.side_panel = Some(SidePanel::Findings);
        self.findings
            .reveal_first(Rule::PhiraRefuses, self.document.chart());
    }

    pub(super) fn step_rate(&mut self, direction: Direction) {
        self.playback
            .set_rate(next_value(&RATES, self.playback.rate(), direction));
    }

    pub(super) fn cycle_loop(&mut self) {
        let here = self.playback.position();
        let looping = match self.playback.looping() {
            Loop::Off => Loop::Started(here),
            Loop::Started(start) if (here - start).abs() < MIN_LOOP_SECONDS => {
                self.advise(msg!("loop-needs-length"), Action::CycleLoop);
                return;
            }
            Loop::Started(start) => Loop::On(Span::new(start.min(here), start.max(here))),
            Loop::On(_) => Loop::Off,
        };
        self.playback.set_loop(&self.document, looping);
    }

    pub(super) fn step_offset(&mut self, direction: Direction) {
        self.try_offset(self.playback.offset_trial_ms() + direction.sign() * OFFSET_STEP_MS);
        // The panel says the same while it is open.
        if let Some(package) = self.document.package()
            && self.view.side_panel != Some(SidePanel::Offset)
        {
            let trial = package.offset_trial(self.playback.offset_trial_ms().into());
            self.say(trial.message(package.format));
        }
    }

    pub(super) fn try_offset(&mut self, milliseconds: i32) {
        if self.document.package().is_some() {
            let before_ms = self.playback.offset_trial_ms();
            self.playback.set_offset_trial(milliseconds);
            // A loop stays on its beats.
            if let Some(span) = self.playback.looping().span() {
                let seconds = f64::from(self.playback.offset_trial_ms() - before_ms) / 1e3;
                let moved = Span::new(span.from + seconds, span.to + seconds);
                self.playback.set_loop(&self.document, Loop::On(moved));
            }
            self.send_soundtrack();
        }
    }
}
