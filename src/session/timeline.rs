//! Does what the timeline and the transport ask for.

use super::action::{Direction, TimelineAction};
use super::playback::{Loop, MIN_LOOP_SECONDS};
use super::request::Request;
use super::state::Session;
use super::steps::grid_line_up_to;
use super::timeline_view::Lane;
use crate::time::{MusicTime, Span};

impl Session {
    pub(super) fn perform_on_timeline(&mut self, action: TimelineAction) {
        let document = &self.document;
        let playback = &mut self.playback;
        let view = &mut playback.timeline;
        match action {
            TimelineAction::SetDivision(division) => playback.division = division.max(1),
            TimelineAction::SetRate(rate) => playback.set_rate(rate),
            TimelineAction::ToggleMetronome => playback.toggle_metronome(),
            TimelineAction::Listen(position) => {
                playback.seek(document, position);
                playback.sound_grain(document);
            }

            TimelineAction::SetLoop(span) => self.enter_loop(span),
            TimelineAction::LoopBeats(beats) => self.loop_beats(beats),
            TimelineAction::ClearLoop => playback.set_loop(document, Loop::Off),

            TimelineAction::Zoom { factor, pivot } => view.zoom(factor, pivot),
            TimelineAction::StepZoom(Direction::Forward) => view.zoom(0.5, view.focus()),
            TimelineAction::StepZoom(Direction::Back) => view.zoom(2.0, view.focus()),
            TimelineAction::ZoomToSong => view.show_whole(),
            TimelineAction::ZoomToLoop => self.zoom_to_loop(),
            TimelineAction::Scroll(seconds) => view.scroll(seconds),
            TimelineAction::CentreOn(time) => view.centre_on(time),
            TimelineAction::ToggleFold => view.folds.timeline = !view.folds.timeline,
            TimelineAction::ToggleLane(lane) => view.toggle_lane(lane),
        }
    }

    /// Loops the span, and takes the playhead to its start unless it is inside.
    fn enter_loop(&mut self, span: Span<MusicTime>) {
        if !(MIN_LOOP_SECONDS..f64::INFINITY).contains(&span.seconds()) {
            return;
        }
        if !(span.from..span.to).contains(&self.playback.position()) {
            self.playback.move_to(span.from);
        }
        self.playback.set_loop(&self.document, Loop::On(span));
    }

    fn loop_beats(&mut self, beats: u32) {
        let Some(chart) = self.leading_chart() else {
            return;
        };
        let first = grid_line_up_to(&chart.tempo, self.chart_time(), self.playback.division);
        let time_of = |beat| self.offset().music_time(chart.tempo.seconds(beat));
        self.enter_loop(Span::new(time_of(first), time_of(first + f64::from(beats))));
        self.zoom_to_loop();
    }

    fn zoom_to_loop(&mut self) {
        if let Some(span) = self.playback.looping().span() {
            self.playback.timeline.frame(span);
        }
    }

    /// Call this after each input. It keeps the playhead in view, and asks for the spectrogram of
    /// what is shown.
    pub(super) fn update_timeline(&mut self) {
        let soundtrack = self.soundtrack();
        let playback = &mut self.playback;
        let playhead = playback.position();
        let looped = playback.looping().span();
        playback
            .timeline
            .follow(playhead, self.document.end(), looped);

        playback.spectrogram.set_song(soundtrack.song.as_ref());
        if !playback.timeline.is_open(Lane::Sound) {
            return;
        }
        let shown = playback.timeline.shown();
        let in_song = |time: MusicTime| time.seconds() - soundtrack.song_delay();
        let view = Span::new(in_song(shown.from), in_song(shown.to));
        if let Some(job) = playback.spectrogram.look_at(view) {
            self.requests.push(Request::AnalyseSong(job));
        }
    }
}
