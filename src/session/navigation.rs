//! The actions that move through the chart, or change how it plays.

use super::action::{Action, Direction, SidePanel};
use super::playback::Loop;
use super::state::Session;
use super::steps::{next_grid_line, next_item, next_value};
use crate::check::line_title;
use crate::draw::Selection;
use crate::format::OffsetTrial;
use crate::msg;
use crate::time::{ChartTime, Span};
use crate::timecode::Moment;

const RATES: [f64; 11] = [0.1, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0];
const FRAME_SECONDS: f64 = 1.0 / 60.0;
const OFFSET_STEP_MS: i32 = 5;
const MIN_LOOP_SECONDS: f64 = 0.01;

impl Session {
    pub(super) fn go_to(&mut self, moment: Moment) {
        let Some(chart) = self.document.chart() else {
            return;
        };
        if let Moment::Time(position) = moment {
            self.playback.move_to(position);
            return;
        }
        match moment.chart_time(chart) {
            Ok(time) => self.playback.move_to_chart_time(&self.document, time),
            Err(cause) => self.warn(cause),
        }
    }

    /// Where a step starts from. While playing, a step back skips what has only just gone by, or
    /// pressing the key again and again would stick on it.
    fn step_origin(&self, direction: Direction) -> ChartTime {
        const GRACE_SECONDS: f64 = 0.25;
        if self.playback.is_playing() && direction == Direction::Back {
            self.chart_time() - GRACE_SECONDS * self.playback.rate()
        } else {
            self.chart_time()
        }
    }

    pub(super) fn step_grid(&mut self, direction: Direction) {
        let Some(chart) = self.document.chart() else {
            return;
        };
        let origin = self.step_origin(direction);
        let time = next_grid_line(&chart.tempo, origin, self.playback.division, direction);
        self.playback.seek_chart_time(&self.document, time);
    }

    pub(super) fn step_frame(&mut self, direction: Direction) {
        let position = self.playback.position() + f64::from(direction.sign()) * FRAME_SECONDS;
        self.playback.pause();
        self.playback.seek(&self.document, position);
    }

    pub(super) fn step_note(&mut self, direction: Direction) {
        let Some(chart) = self.document.chart() else {
            return;
        };
        let origin = self.step_origin(direction).seconds();
        if let Some(hit) = next_item(chart.hits.all(), |hit| hit.time, origin, direction) {
            self.playback
                .seek_chart_time(&self.document, ChartTime(hit.time));
        }
    }

    pub(super) fn step_finding(&mut self, direction: Direction) {
        if self.document.loaded.is_none() {
            return;
        }
        if self.findings.index.is_none() {
            self.say(msg!("findings-pending"));
            return;
        }
        match self
            .findings
            .next_stop(self.step_origin(direction), direction)
        {
            Some(stop) => self.show_finding(stop.finding, Some(stop.time)),
            None => self.say(msg!("no-more-findings")),
        }
    }

    /// Selects what the finding is about, and goes to `time` or else to where it is best seen.
    pub(super) fn show_finding(&mut self, index: usize, time: Option<ChartTime>) {
        let (Some(chart), Some(finding)) = (self.document.chart(), self.findings.get(index)) else {
            return;
        };
        if let Some(time) = time.or(finding.time()) {
            self.playback.pause();
            self.playback.seek_chart_time(&self.document, time);
        }
        let mut place = finding.rule.name().to_owned();
        self.view.select(None);
        if let Some(line) = finding.line {
            let note = finding
                .note
                .and_then(|number| chart.lines[line].slot_of(number));
            self.view.select(Some(Selection { line, note }));
            self.view
                .options
                .hidden_lines
                .retain(|&hidden| hidden != line);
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
        self.findings.current = Some(index);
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
        let Some(package) = self.document.package() else {
            return;
        };
        let trial_ms = self.playback.offset_trial_ms() + direction.sign() * OFFSET_STEP_MS;
        let trial = OffsetTrial {
            loaded_ms: package.chart.offset.seconds() * 1e3,
            info_ms: package.info.offset.unwrap_or(0.0) * 1e3,
            change_ms: trial_ms.into(),
        };
        let advice = trial.message(package.format);
        self.playback.set_offset_trial(trial_ms);
        self.say(advice);
        self.send_soundtrack();
    }
}
