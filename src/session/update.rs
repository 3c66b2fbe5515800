//! The session's one entry point.

use std::mem;
use std::time::Instant;

use super::input::Input;
use super::request::Request;
use super::state::Session;
use crate::msg;

impl Session {
    /// Handles an input that came at `now`, and returns what the shell should do about it.
    pub fn update(&mut self, input: Input, now: Instant) -> Vec<Request> {
        self.now = now;
        self.playback.set_now(now);
        self.toasts.remove_expired(now);
        let old_cue = self.playback.cue();
        let old_volumes = self.settings.audible_volumes();

        self.handle(input);
        self.start_if_just_opened();
        self.update_timeline();

        let cue = self.playback.cue();
        let volumes = self.settings.audible_volumes();
        if cue != old_cue || volumes != old_volumes {
            self.requests.push(Request::Play { cue, volumes });
        }
        mem::take(&mut self.requests)
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Action(action) => self.perform(action),
            Input::Tick(feedback) => {
                self.playback
                    .tick(&self.document, feedback, self.settings.latency_ms);
            }
            Input::DisplayDelay(delay) => self.playback.display_delay = delay,
            Input::Load(event) => self.receive(event),
            Input::Spectrogram(tiles) => self.playback.spectrogram.receive(tiles),
            Input::SoundDevice(trouble) => {
                if let Some(cause) = &trouble {
                    self.requests.push(Request::PrintWarning(cause.clone()));
                }
                self.device_trouble = trouble;
            }
            Input::PathChosen(path) => self.take_chosen_path(path),
            Input::Export(report) => self.receive_export_report(report),
            Input::FfmpegSought(trouble) => self.export.ffmpeg_trouble = trouble,
            Input::ScreenshotSaved(path) => self.say(msg!("saved", file = path.as_path())),
            Input::PictureCopied => self.say(msg!("picture-copied")),
            Input::RecentCharts(charts) => self.recent_charts = charts,
            Input::Autosaves(autosaves) => self.autosaves = autosaves,
            Input::Warning(warning) => self.warn(warning),
            Input::Bug(message) => {
                // The thread that panicked may have been the one that was loading.
                self.release_held_events();
                self.document.loading = None;
                self.bug = Some(message);
            }
        }
    }
}
