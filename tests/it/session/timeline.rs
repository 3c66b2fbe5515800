use phiscope::media::spectrogram::Tile;
use phiscope::package::Loaded;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::TimelineAction::*;
use phiscope::session::{Action, Input, Lane, Loop, Request, Start, TimelineAction};
use phiscope::time::{MusicTime, Span};
use serde_json::json;

use super::driver::{Driver, load, two_lines};
use crate::common::media::silence;
use crate::common::*;

fn span(from: f64, to: f64) -> Span<MusicTime> {
    Span::new(MusicTime(from), MusicTime(to))
}

fn with_song(seconds: usize) -> Loaded {
    let chart = two_lines().with(json!({"META": {"song": "song.wav"}}));
    load(&chart, &[("song.wav", &silence(seconds))])
}

impl Driver {
    fn on_timeline(&mut self, action: TimelineAction) -> Vec<Request> {
        self.act(Action::Timeline(action))
    }

    #[track_caller]
    fn assert_shown(&self, from: f64, to: f64) {
        let shown = self.session.playback.timeline.shown();
        assert_near(shown.from.seconds(), from, 1e-6);
        assert_near(shown.to.seconds(), to, 1e-6);
    }

    /// Runs the spectrogram's jobs as the shell would, and returns how many there were.
    fn run_jobs(&mut self, mut requests: Vec<Request>) -> usize {
        let mut count = 0;
        while let Some(request) = requests.pop() {
            if let Request::AnalyseSong(job) = request {
                requests.extend(self.input(Input::Spectrogram(job.run())));
                count += 1;
            }
        }
        count
    }

    /// From the start of the first tile that is drawn to the end of the last.
    fn drawn_seconds(&self) -> Option<Span> {
        let tiles = self.session.playback.spectrogram.tiles_in_view();
        let span_of = |tile: &Tile| tile.key.span();
        Some(Span::new(
            span_of(tiles.first()?).from,
            span_of(tiles.last()?).to,
        ))
    }
}

#[test]
fn a_zoom_keeps_its_pivot_and_stops_at_one_second_and_at_the_whole_song() {
    let mut driver = Driver::paused_at(2.0);
    driver.assert_shown(0.0, 8.0);
    driver.on_timeline(StepZoom(Forward));
    driver.assert_shown(1.0, 5.0);
    let pivot = MusicTime(4.0);
    driver.on_timeline(Zoom {
        factor: 1e-9,
        pivot,
    });
    driver.assert_shown(3.25, 4.25);
    assert!(!driver.session.playback.timeline.can_zoom_in());
    driver.on_timeline(Zoom { factor: 1e9, pivot });
    driver.assert_shown(0.0, 21.0);
    assert!(!driver.session.playback.timeline.can_zoom_out());
}

#[test]
fn playback_turns_the_page_unless_the_view_was_scrolled_away() {
    let mut driver = Driver::paused_at(7.0);
    driver.act(Action::TogglePlay);
    driver.wait(0.9);
    driver.assert_shown(0.0, 8.0);
    driver.wait(0.5);
    driver.assert_shown(8.0, 16.0);
    driver.on_timeline(Scroll(-100.0));
    driver.wait(1.0);
    driver.assert_shown(0.0, 8.0);
    driver.act(Action::Skip(1.0));
    driver.assert_shown(6.4, 14.4);
}

#[test]
fn the_playhead_is_in_view_after_any_jump_whatever_was_done_before() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut driver = Driver::paused_at(0.0);
    for _ in 0..2000 {
        let time = MusicTime(random.f64() * 40.0 - 10.0);
        driver.on_timeline(match random.u8(0..5) {
            0 => Zoom {
                factor: random.f64() * 3.0,
                pivot: time,
            },
            1 => Scroll(time.seconds()),
            2 => SetLoop(Span::new(time, time + random.f64() * 5.0)),
            3 => LoopBeats(2),
            _ => StepZoom(Forward),
        });
        driver.go_to(&format!("{:.3}", random.f64() * 30.0 - 3.0));
        let shown = driver.session.playback.timeline.shown();
        let position = driver.position();
        assert!(shown.from.seconds() - 1e-9 <= position && position <= shown.to.seconds() + 1e-9);
        assert!(shown.seconds() > 0.999);
    }
}

#[test]
fn two_beats_loop_at_half_speed_while_the_view_stands_still() {
    let chart = two_lines().with(json!({"META": {"offset": 100}}));
    let mut driver = Driver::paused(&load(&chart, &[]));
    driver.go_to("10.9");
    driver.on_timeline(SetDivision(2));
    driver.on_timeline(LoopBeats(2));
    assert_eq!(
        driver.session.playback.looping(),
        Loop::On(span(10.6, 12.6))
    );
    driver.on_timeline(SetRate(0.5));
    driver.act(Action::TogglePlay);
    for _ in 0..8 {
        driver.wait(0.6);
        driver.assert_shown(9.6, 13.6);
    }
    assert_near(driver.position(), 11.3, 1e-6);
    driver.on_timeline(ClearLoop);
    assert_eq!(driver.session.playback.cue().repeat, None);
}

#[test]
fn a_dragged_loop_takes_the_playhead_in_and_one_without_length_is_ignored() {
    let mut driver = Driver::paused_at(1.0);
    driver.expect(Action::Timeline(SetLoop(span(3.0, 5.0))), 3.0);
    driver.expect(Action::Timeline(SetLoop(span(2.0, 5.0))), 3.0);
    driver.expect(Action::Timeline(SetLoop(span(7.0, 7.0))), 3.0);
    assert_eq!(driver.session.playback.looping(), Loop::On(span(2.0, 5.0)));
}

#[test]
fn only_a_step_while_paused_sounds_a_grain() {
    let mut driver = Driver::paused(&with_song(30));
    let mut has_grain = |action| {
        driver.act(action);
        driver.session.playback.cue().has_grain
    };
    assert!(has_grain(Action::StepGrid(Forward)));
    assert!(!has_grain(Action::Timeline(ToggleMetronome)));
    assert!(has_grain(Action::StepNote(Forward)));
    assert!(has_grain(Action::StepFrame(Back)));
    assert!(has_grain(Action::Timeline(Listen(MusicTime(4.0)))));
    assert!(!has_grain(Action::TogglePlay));
    assert!(!has_grain(Action::StepGrid(Forward)));
    assert!(driver.session.playback.cue().has_metronome);

    // With nothing to hear, a step must not open the sound device.
    let mut silent = Driver::paused_at(1.0);
    silent.act(Action::StepGrid(Forward));
    assert!(!silent.session.playback.cue().has_grain);
}

#[test]
fn the_spectrogram_is_made_for_the_view_and_then_asks_for_nothing() {
    let mut driver = Driver::empty(Start {
        paused: true,
        ..Start::default()
    });
    let loaded = with_song(60);
    let requests = driver.open(&loaded);
    assert!(driver.run_jobs(requests) > 0);
    assert_eq!(driver.drawn_seconds(), Some(Span::new(0.0, 8.192)));
    assert!(driver.wait(1.0).is_empty());
    let requests = driver.save(&loaded);
    assert_eq!(driver.run_jobs(requests), 0);

    // The coarser tiles stand in until the finer ones are there.
    let requests = driver.on_timeline(StepZoom(Forward));
    assert_eq!(driver.drawn_seconds(), Some(Span::new(0.0, 4.096)));

    // What was asked for before another song came is not taken for that one's.
    driver.on_timeline(ToggleLane(Lane::Sound));
    driver.open(&with_song(40));
    assert_eq!(driver.run_jobs(requests), 1);
    assert!(driver.session.playback.spectrogram.tiles().is_empty());
}

#[test]
fn going_past_the_end_says_so() {
    let mut driver = Driver::paused_at(21.0);
    assert!(driver.toasts().is_empty());
    driver.go_to("30:1/2");
    driver.assert_toast("0:30.500 is past the end, which is at 0:21.000");
}
