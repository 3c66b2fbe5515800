//! What each action does.

use std::path::PathBuf;

use super::action::Baseline;
use super::action::{Action, Direction};
use super::arrangement::VersionsShown;
use super::request::{PathKind, Request};
use super::settings::Settings;
use super::state::Session;
use crate::msg;
use crate::package::Source;
use crate::report::Language;
use crate::time::MusicTime;

fn toggle(flag: &mut bool) {
    *flag = !*flag;
}

impl Session {
    pub(super) fn perform(&mut self, action: Action) {
        let document = &self.document;
        let playback = &mut self.playback;
        let view = &mut self.view;
        match action {
            Action::TogglePlay if playback.is_playing() => playback.pause(),
            Action::TogglePlay => playback.play(document),
            Action::Skip(seconds) => playback.seek(document, playback.position() + seconds),
            Action::GoTo(moment) => self.go_to(moment),
            Action::GoToChartTime(time) => self.go_to_inspected_time(time),
            Action::Scrub(position) => playback.scrub(document, position),
            Action::EndScrub => playback.end_scrub(document),
            Action::SeekToEdge(Direction::Back) => playback.seek(document, MusicTime::ZERO),
            Action::SeekToEdge(Direction::Forward) => playback.seek(document, document.end()),
            Action::StepGrid(direction) => self.step_grid(direction),
            Action::Timeline(action) => self.perform_on_timeline(action),
            Action::StepFrame(direction) => self.step_frame(direction),
            Action::StepNote(direction) => self.step_note(direction),
            Action::StepFinding(direction) => {
                if self.steps_through_changes() {
                    self.step_change(direction);
                } else {
                    self.step_finding(direction);
                }
            }
            Action::GoToSavedChange => self.go_to_saved_change(),

            Action::StepRate(direction) => self.step_rate(direction),
            Action::ResetRate => playback.set_rate(1.0),
            Action::CycleLoop => self.cycle_loop(),
            Action::StepOffset(direction) => self.step_offset(direction),
            Action::TryOffset(milliseconds) => self.try_offset(milliseconds),
            Action::ToggleMute => self.change_settings(Settings {
                muted: !self.settings.muted,
                ..self.settings
            }),
            Action::ChangeSettings(settings) => self.change_settings(settings),

            Action::Arrange(arrangement) => self.arrange(arrangement),
            Action::FlipRules => self.flip_rules(),
            Action::ToggleBoth => self.toggle_both(),
            Action::ToggleXray => toggle(&mut view.options.xray),
            Action::ToggleLegend => toggle(&mut view.options.legend),
            Action::ToggleHud => toggle(&mut view.options.hud),
            Action::ToggleEffects => self.toggle_effects(),
            Action::CycleAspect => view.aspects.cycle(view.arrangement.adjustable(), document),
            Action::SetAspect(content, aspect) => view.aspects.set(content, aspect),
            Action::StepZoom(direction) => view.step_zoom(direction),
            Action::ResetZoom => view.zoom = 1.0,
            Action::ToggleSolo(line) => self.toggle_solo(line),
            Action::ToggleHidden(line) => self.toggle_hidden(line),
            Action::ShowAllLines => view.show_all_lines(),
            Action::InspectStage(content) => view.inspect_stage(content),
            Action::Inspect(selection) => self.inspect(selection),

            Action::CompareWith(baseline) => self.compare_with(baseline),
            Action::AskForOldVersion => self.ask_for_path(PathKind::OldVersion),
            Action::ListAutosaves => self.requests.push(Request::ListAutosaves),
            Action::StopComparing => self.stop_comparing(),
            Action::ShowVersions(shown) => self.show_versions(shown),
            Action::FlipVersions => self.toggle_versions(VersionsShown::Old),
            Action::ToggleBothVersions => self.toggle_versions(VersionsShown::Both),
            Action::ShowChange(index) => self.show_change(index),

            Action::TogglePanel(panel) => view.toggle_panel(panel),
            Action::ResizeSidePanel(width) => view.side_width = width,
            Action::ShowFinding(index) => self.show_finding(index, None),
            Action::ShowRefusals => self.show_refusals(),
            Action::Review(action) => self.perform_review(action),
            Action::ToggleHelp => toggle(&mut view.shows_help),
            Action::ToggleSettings => toggle(&mut view.shows_settings),
            Action::ToggleFrameTimes => toggle(&mut view.shows_frame_times),
            Action::AskForMoment => view.shows_go_to = true,
            Action::CloseGoTo => view.shows_go_to = false,
            Action::CloseError if self.bug.is_some() => self.bug = None,
            Action::CloseError => self.document.error = None,
            Action::Escape => self.escape(),

            Action::AskForFile => self.ask_for_path(PathKind::File),
            Action::AskForFolder => self.ask_for_path(PathKind::Folder),
            Action::Open(source) => self.requests.push(Request::Open(source)),
            Action::AskForSkin => self.ask_for_path(PathKind::Skin),
            Action::UseBuiltInSkin => self.requests.push(Request::UseSkin(None)),
            Action::SetLanguage(language) => self.set_language(language),
            Action::Reload => self.requests.push(Request::Reload),
            Action::CopyCommand => self.copy_command(),
            Action::Screenshot => self.save_screenshot(),
            Action::CopyPicture => self.copy_picture(),
            Action::Export(action) => self.perform_export(action),
            Action::ToggleFullscreen => self.requests.push(Request::ToggleFullscreen),
            Action::Quit => self.quit(),
        }
    }

    fn change_settings(&mut self, settings: Settings) {
        self.settings = settings.clamped();
        self.requests.push(Request::SaveSettings(self.settings));
    }

    fn set_language(&mut self, language: Option<Language>) {
        self.language = language;
        // They are already in words.
        self.toasts.clear();
        self.requests.push(Request::UseLanguage(language));
        // Each language has a tour of its own.
        if self.document.is_tour() {
            self.requests.push(Request::Open(Source::default()));
        }
    }

    fn toggle_effects(&mut self) {
        toggle(&mut self.view.options.shader_effects);
        if self.view.options.shader_effects {
            self.say(msg!("effects-on"));
        } else {
            self.say(msg!("effects-off"));
        }
    }

    pub(super) fn ask_for_path(&mut self, kind: PathKind) {
        if self.open_dialog.is_some() {
            return;
        }
        self.open_dialog = Some(kind);
        let mut beside = self.recent_charts.first().map(|recent| &recent.path);
        if kind == PathKind::OldVersion
            && let Some(package) = self.document.package()
        {
            beside = package.source.path.as_ref().or(beside);
        }
        let mut start_in = beside.and_then(|path| path.parent()).map(ToOwned::to_owned);
        if kind == PathKind::ExportFolder {
            start_in = Some(self.export.folder().clone());
        }
        self.requests.push(Request::AskForPath { kind, start_in });
    }

    pub(super) fn take_chosen_path(&mut self, path: Option<PathBuf>) {
        let kind = self.open_dialog.take();
        let Some(path) = path else {
            return;
        };
        match kind {
            Some(PathKind::OldVersion) => {
                let package = self.document.package();
                self.compare_with(Baseline::File(Source {
                    path: Some(path),
                    chart: package.and_then(|package| package.source.chart.clone()),
                }));
            }
            Some(PathKind::ExportFolder) => self.take_export_folder(path),
            Some(PathKind::Skin) => self.requests.push(Request::UseSkin(Some(path))),
            Some(PathKind::File | PathKind::Folder) | None => {
                self.requests.push(Request::Open(path.into()));
            }
        }
    }

    /// Closes the one thing that is in front.
    fn escape(&mut self) {
        // With no chart behind it, the error is all that there is to show.
        let error_covers_chart = self.document.error.is_some() && self.document.loaded.is_some();
        let export_escape = self.export_escape();
        let view = &mut self.view;
        if self.bug.is_some() {
            self.bug = None;
        } else if view.shows_help {
            view.shows_help = false;
        } else if view.shows_settings {
            view.shows_settings = false;
        } else if let Some(action) = export_escape {
            self.perform_export(action);
        } else if error_covers_chart {
            self.document.error = None;
        } else if view.side_panel.is_some() || view.has_selection() {
            view.side_panel = None;
            view.select(None);
            self.toasts.clear();
        } else {
            self.toasts.clear();
            self.requests.push(Request::LeaveFullscreen);
        }
    }
}
