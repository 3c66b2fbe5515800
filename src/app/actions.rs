//! Everything that a key, a button or a drop can ask for.

use std::time::Instant;

use super::News;
use super::loader::Request;
use super::navigate::{grid_line, neighbour, step_through};
use super::player::{Looping, Player};
use super::ui::Tab;
use crate::draw::{DEFAULT_ASPECT, Selection};
use crate::package::Source;
use crate::timecode::Moment;
use crate::{msg, tr};

const RATES: [f64; 11] = [0.1, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0];
const ZOOMS: [f64; 8] = [0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    fn sign(self) -> f64 {
        if self == Self::Back { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    TogglePlay,
    /// By music seconds.
    Skip(f64),
    GoTo(Moment),
    GoToChartTime(f64),
    /// The mouse holds the playhead at a music time, or lets it go.
    Scrub(Option<f64>),
    SeekToEdge(Direction),
    StepGrid(Direction),
    SetDivision(u8),
    StepFrame(Direction),
    StepNote(Direction),
    StepFinding(Direction),
    /// A place in the report.
    ShowFinding(usize),
    StepRate(Direction),
    ResetRate,
    CycleLoop,
    ToggleMute,
    StepOffset(Direction),
    ToggleXray,
    ToggleLegend,
    ToggleHud,
    ToggleEffects,
    CycleAspect,
    StepZoom(Direction),
    ResetZoom,
    ShowAllLines,
    /// Selects, and opens the inspector.
    Inspect(Option<Selection>),
    TogglePanel(Tab),
    ToggleHelp,
    ToggleSettings,
    ToggleFrameTimes,
    AskForMoment,
    AskForFile,
    AskForFolder,
    /// A chart or a skin.
    Open(Source),
    UseBuiltInSkin,
    Reload,
    CopyCommand,
    Screenshot,
    ExportLoop,
    ToggleFullscreen,
    Escape,
    Quit,
}

fn toggle(flag: &mut bool) -> bool {
    *flag = !*flag;
    *flag
}

impl Player {
    pub fn perform(&mut self, action: Action) {
        self.tick(Instant::now());
        match action {
            Action::TogglePlay => self.set_playing(!self.is_playing()),
            Action::Skip(seconds) => self.seek(self.transport.position() + seconds),
            Action::GoTo(moment) => self.go_to(moment),
            Action::Scrub(Some(position)) => {
                self.resumes_after_scrub = self.resumes_after_scrub.or(Some(self.is_playing()));
                self.set_playing(false);
                self.seek(position);
            }
            Action::Scrub(None) => {
                if self.resumes_after_scrub.take() == Some(true)
                    && self.transport.position() < self.duration()
                {
                    self.set_playing(true);
                }
            }
            Action::GoToChartTime(time) => self.seek_chart_time(time),
            Action::SeekToEdge(direction) => self.seek(if direction == Direction::Back {
                0.0
            } else {
                self.duration()
            }),
            Action::StepGrid(direction)
            | Action::StepNote(direction)
            | Action::StepFinding(direction) => self.step(&action, direction),
            Action::SetDivision(division) => self.division = division,
            Action::StepFrame(direction) => {
                self.set_playing(false);
                self.seek(self.transport.position() + direction.sign() / 60.0);
            }
            Action::ShowFinding(place) => self.show_finding(place, None),
            Action::StepRate(direction) => self.transport.change(Instant::now(), |cue| {
                cue.rate = step_through(&RATES, cue.rate, direction)
            }),
            Action::ResetRate => self.transport.change(Instant::now(), |cue| cue.rate = 1.0),
            Action::CycleLoop => self.cycle_loop(),
            Action::ToggleMute => _ = toggle(&mut self.preferences.muted),
            Action::StepOffset(direction) => {
                self.try_offset(self.offset_trial_ms + 5 * direction.sign() as i32)
            }
            Action::ToggleXray => _ = toggle(&mut self.layers.xray),
            Action::ToggleLegend => _ = toggle(&mut self.layers.legend),
            Action::ToggleHud => _ = toggle(&mut self.layers.hud),
            Action::ToggleEffects => {
                let message = if toggle(&mut self.layers.shader_effects) {
                    msg!("effects-on")
                } else {
                    msg!("effects-off")
                };
                self.toasts.say(message);
            }
            Action::CycleAspect => self.cycle_aspect(),
            Action::StepZoom(direction) => self.zoom = step_through(&ZOOMS, self.zoom, direction),
            Action::ResetZoom => self.zoom = 1.0,
            Action::ShowAllLines => {
                (self.layers.solo, self.layers.hidden_lines) = (None, Vec::new())
            }
            Action::Inspect(selection) => {
                self.layers.selection = selection;
                self.layers.solo = self
                    .layers
                    .solo
                    .map(|solo| selection.map_or(solo, |selection| selection.line));
                self.panels.side = selection.map(|_| Tab::Inspector).or(self.panels.side);
            }
            Action::TogglePanel(tab) => {
                self.panels.side = Some(tab).filter(|_| self.panels.side != Some(tab))
            }
            Action::ToggleHelp => _ = toggle(&mut self.panels.help),
            Action::ToggleSettings => _ = toggle(&mut self.panels.settings),
            Action::ToggleFrameTimes => _ = toggle(&mut self.panels.frame_times),
            Action::AskForMoment => self.panels.go_to = Some(String::new()),
            Action::AskForFile | Action::AskForFolder => {
                self.ask_for_path(action == Action::AskForFolder)
            }
            Action::Open(source) => self.loader.request(Request::Open(source)),
            Action::UseBuiltInSkin => self.loader.request(Request::Skin(None)),
            Action::Reload => self.loader.request(Request::Reload),
            Action::ExportLoop => self.export_loop(),
            Action::Escape => self.close_overlay(),
            // These need the window, which has dealt with them.
            Action::CopyCommand | Action::Screenshot | Action::ToggleFullscreen | Action::Quit => {}
        }
        self.tick(Instant::now());
    }

    fn step(&mut self, action: &Action, direction: Direction) {
        /// While playing, what has only just gone by is skipped, or going back would stick on it.
        const GRACE_SECONDS: f64 = 0.25;
        let Some(package) = self.package().cloned() else {
            return;
        };
        let grace = if self.is_playing() && direction == Direction::Back {
            GRACE_SECONDS * self.transport.cue().rate
        } else {
            0.0
        };
        let (chart, time) = (&package.chart, self.chart_time() - grace);
        match action {
            Action::StepGrid(_) => {
                self.seek_chart_time(grid_line(chart, time, self.division, direction))
            }
            Action::StepNote(_) => {
                if let Some(hit) = neighbour(chart.hits.all(), |hit| hit.time, time, direction) {
                    self.seek_chart_time(hit.time);
                }
            }
            _ => {
                let Some(survey) = self.survey.clone() else {
                    return self.toasts.say(msg!("findings-pending"));
                };
                let listed = self.panels.findings.listed(chart, &survey);
                let stops: Vec<_> = survey
                    .stops
                    .iter()
                    .filter(|stop| listed.binary_search(&stop.finding).is_ok())
                    .collect();
                match neighbour(&stops, |stop| stop.time, time, direction) {
                    Some(stop) => self.show_finding(stop.finding, Some(stop.time)),
                    None => self.toasts.say(msg!("no-more-findings")),
                }
            }
        }
    }

    /// Goes to `time`, or else to where it is best seen.
    fn show_finding(&mut self, place: usize, time: Option<f64>) {
        let (Some(package), Some(survey)) = (self.package().cloned(), self.survey.clone()) else {
            return;
        };
        let Some(finding) = survey.report.findings.get(place) else {
            return;
        };
        if let Some(time) = time.or(finding.time()) {
            self.set_playing(false);
            self.seek_chart_time(time);
        }
        let select = |line: usize| Selection {
            line,
            note: finding
                .note
                .and_then(|index| package.chart.lines[line].slot_of(index)),
        };
        self.layers.selection = finding.line.map(select);
        self.panels.findings.current = Some(place);
        if self.panels.side != Some(Tab::Findings) {
            let place = finding.line.map_or(finding.rule.name().to_owned(), |line| {
                crate::check::line_title(&package.chart, line)
            });
            self.toasts.say(msg!(
                "finding-toast",
                place = place,
                finding = finding.sentence()
            ));
        }
    }

    fn cycle_loop(&mut self) {
        let now = self.transport.position();
        self.looping = match self.looping {
            Looping::Off => Looping::Started(now),
            Looping::Started(start) if (now - start).abs() < 0.01 => {
                return self.toasts.say(msg!("loop-needs-length"));
            }
            Looping::Started(start) => Looping::On(start.min(now), start.max(now)),
            Looping::On(..) => Looping::Off,
        };
        let repeat = self.looping.range();
        if repeat != self.transport.cue().repeat {
            self.transport
                .change(Instant::now(), |cue| cue.repeat = repeat);
            self.set_playing(self.is_playing());
        }
    }

    fn cycle_aspect(&mut self) {
        let mut aspects = vec![DEFAULT_ASPECT];
        for aspect in self
            .package()
            .and_then(|package| package.aspect_ratio())
            .into_iter()
            .chain([16.0 / 9.0, 4.0 / 3.0, 20.0 / 9.0])
        {
            if aspects.iter().all(|known| (known - aspect).abs() > 1e-3) {
                aspects.push(aspect);
            }
        }
        let current = aspects
            .iter()
            .position(|aspect| (aspect - self.aspect()).abs() <= 1e-3);
        self.chosen_aspect =
            Some(aspects[current.map_or(0, |current| (current + 1) % aspects.len())]);
    }

    /// On a thread of its own, so that the picture goes on.
    fn ask_for_path(&mut self, is_folder: bool) {
        let (post, folder) = (
            self.post.clone(),
            self.preferences
                .recent
                .first()
                .and_then(|path| Some(path.parent()?.to_owned())),
        );
        if std::mem::replace(&mut self.dialog_is_open, true) {
            return;
        }
        std::thread::spawn(move || {
            let asked = Instant::now();
            let dialog = folder.into_iter().fold(
                rfd::FileDialog::new().set_title(tr!("open-title")),
                rfd::FileDialog::set_directory,
            );
            let with_filters = |dialog: rfd::FileDialog| {
                dialog
                    .add_filter(tr!("open-filter"), &["pez", "zip", "json", "pec"])
                    .add_filter(tr!("open-filter-all"), &["*"])
            };
            let path = if is_folder {
                dialog.pick_folder()
            } else {
                with_filters(dialog).pick_file()
            };
            // Nobody cancels this fast: the system has no dialog to show.
            let has_no_dialog = path.is_none() && asked.elapsed().as_millis() < 300;
            post.send(News::Chosen(if has_no_dialog {
                Err(msg!("no-file-dialog"))
            } else {
                Ok(path)
            }));
        });
    }

    pub fn has_overlay(&self) -> bool {
        let panels = &self.panels;
        panels.help
            || panels.settings
            || panels.side.is_some()
            || self.layers.selection.is_some()
            || self.export.is_some()
    }

    /// Closes the front one.
    fn close_overlay(&mut self) {
        let panels = &mut self.panels;
        if std::mem::take(&mut panels.help) || std::mem::take(&mut panels.settings) {
        } else if let Some(export) = &self.export {
            export.cancel();
        } else {
            (panels.side, self.layers.selection) = (None, None);
            self.toasts.clear();
            self.error.take_if(|_| self.show.is_some());
        }
    }
}
