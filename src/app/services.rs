//! Carries out the session's requests, with the workers and the devices that they need.

use image::RgbaImage;
use winit::window::Fullscreen;

use super::capture::{draw_capture, save_screenshot};
use super::clip::{RunningExport, find_ffmpeg};
use super::dialog::{ask_for_path, show_in_folder};
use super::events::EventSender;
use super::loader::Loader;
use super::preferences::{Preferences, WindowSize};
use super::screen::Screen;
use crate::audio::AudioDevice;
use crate::report::Language;
use crate::session::{Capture, Input, Request, Session};
use crate::{Message, Result};

/// Prints what the window shows, for whoever started it from a terminal.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub print_warning: fn(&Message),
    pub print_error: fn(&Message),
}

pub struct Services {
    pub loader: Loader,
    pub audio: AudioDevice,
    pub wants_to_quit: bool,
    pub events: EventSender,
    preferences: Preferences,
    terminal: Terminal,
    export: Option<RunningExport>,
}

impl Services {
    pub fn start(
        events: EventSender,
        preferences: Preferences,
        terminal: Terminal,
        session: &Session,
    ) -> Self {
        let for_loader = events.clone();
        let for_audio = events.clone();
        let audio = AudioDevice::start(move |trouble| for_audio.input(Input::SoundDevice(trouble)));
        audio.play(session.playback.cue(), session.settings.audible_volumes());
        Self {
            loader: Loader::start(move |input| for_loader.input(input)),
            audio,
            wants_to_quit: false,
            events,
            preferences,
            terminal,
            export: None,
        }
    }

    /// A request that needs the window is dropped while there is none. Results come back as events.
    pub fn carry_out(&mut self, request: Request, screen: Option<&mut Screen>, session: &Session) {
        match request {
            Request::Open(source) => self.loader.open(source),
            Request::UseSkin(path) => {
                if path.is_none() {
                    self.preferences.choices.skin = None;
                }
                self.loader.use_skin(path);
            }
            Request::Reload => self.loader.reload(),
            Request::CompareWith(baseline) => self.loader.compare_with(baseline),
            Request::ListAutosaves => self.loader.list_autosaves(),
            Request::Free(garbage) => self.loader.free(garbage),

            Request::AnalyseSong(job) => {
                let events = self.events.clone();
                crate::threads::spawn("spectrogram", move || {
                    events.input(Input::Spectrogram(job.run()));
                });
            }
            Request::SetSoundtrack(soundtrack) => self.audio.set_soundtrack(soundtrack),
            Request::Play { cue, volumes } => self.audio.play(cue, volumes),

            Request::AskForPath { kind, start_in } => match screen {
                Some(screen) => ask_for_path(kind, start_in, &screen.window, self.events.clone()),
                None => self.events.input(Input::PathChosen(None)),
            },
            Request::Copy(text) => {
                if let Some(screen) = screen {
                    screen.copy(text);
                }
            }
            Request::SaveScreenshot(capture) => {
                if let Some(screen) = screen {
                    let picture = self.take_picture(screen, session, &capture);
                    let saved = picture.and_then(|picture| save_screenshot(&picture, &capture));
                    self.events
                        .input(saved.map_or_else(Input::Warning, Input::ScreenshotSaved));
                }
            }
            Request::CopyPicture(capture) => {
                if let Some(screen) = screen {
                    match self.take_picture(screen, session, &capture) {
                        Ok(picture) => {
                            screen.copy_picture(&picture);
                            self.events.input(Input::PictureCopied);
                        }
                        Err(cause) => self.events.input(Input::Warning(cause)),
                    }
                }
            }
            Request::ExportClip(job) => {
                self.export = Some(RunningExport::start(*job, self.events.clone()));
            }
            Request::CancelExport => {
                if let Some(export) = &self.export {
                    export.cancel();
                }
            }
            Request::FindFfmpeg => find_ffmpeg(self.events.clone()),
            Request::ShowInFolder(file) => show_in_folder(file, self.events.clone()),
            Request::RememberExport(choices) => self.preferences.choices.export = choices,
            Request::SaveSettings(settings) => self.preferences.choices.settings = settings,
            Request::RememberChart(chart) => self.preferences.remember(chart),
            Request::RememberSkin(path) => self.preferences.choices.skin = Some(path),
            Request::UseLanguage(language) => {
                language.unwrap_or_else(Language::of_system).make_current();
                self.preferences.choices.language = language;
            }

            Request::PrintWarning(warning) => {
                log::warn!("{}", warning.words(Language::English));
                (self.terminal.print_warning)(&warning);
            }
            Request::PrintError(error) => {
                log::error!("{}", error.words(Language::English));
                (self.terminal.print_error)(&error);
            }
            Request::ToggleFullscreen => {
                if let Some(screen) = screen {
                    let wanted = match screen.window.fullscreen() {
                        Some(_) => None,
                        None => Some(Fullscreen::Borderless(None)),
                    };
                    screen.window.set_fullscreen(wanted);
                }
            }
            Request::LeaveFullscreen => {
                if let Some(screen) = screen {
                    screen.window.set_fullscreen(None);
                }
            }
            Request::Quit => self.wants_to_quit = true,
        }
    }

    fn take_picture(
        &self,
        screen: &mut Screen,
        session: &Session,
        capture: &Capture,
    ) -> Result<RgbaImage> {
        self.warn_of(
            screen
                .stages
                .upload(&capture.stages, session.document.revision),
        );
        draw_capture(screen.stages.views(), capture)
    }

    pub fn warn_of(&self, warnings: Vec<Message>) {
        for warning in warnings {
            self.events.input(Input::Warning(warning));
        }
    }

    /// Writes what the requests have changed, if anything. The shell puts this off while a slider
    /// is being dragged.
    pub fn save_preferences(&mut self) {
        if !self.preferences.has_changed() {
            return;
        }
        if let Err(cause) = self.preferences.save_if_changed() {
            self.events.input(Input::Warning(cause));
        }
        self.events
            .input(Input::RecentCharts(self.preferences.recent.clone()));
    }

    /// Cancels an export and waits for it to clear up, and saves how everything was left.
    pub fn close(mut self, session: &Session, window: WindowSize) {
        self.export = None;
        self.preferences.choices.window = window;
        self.preferences.choices.panels = session.panel_layout();
        if let Some(chart) = session.as_recent_chart() {
            self.preferences.remember(chart);
        }
        if let Err(cause) = self.preferences.save_if_changed() {
            (self.terminal.print_warning)(&cause);
        }
    }
}
