//! Where playback stands: the clock, the loop, the beat grid, the offset on trial, and the part of
//! the song that the timeline shows.

use std::time::{Duration, Instant};

use super::document::Document;
use super::spectrogram::Spectrogram;
use super::timeline_view::TimelineView;
use crate::audio::{Cue, DeviceFeedback, Transport};
use crate::chart::Chart;
use crate::package::Package;
use crate::time::{ChartTime, MusicTime, Offset, Span};

/// The rates that the keys and the menu offer.
pub const RATES: [f64; 11] = [0.1, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0];
pub(super) const MIN_LOOP_SECONDS: f64 = 0.01;
/// How far an offset on trial may be from the chart's own.
pub const MAX_OFFSET_TRIAL_MS: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loop {
    Off,
    /// Its first end is set.
    Started(MusicTime),
    On(Span<MusicTime>),
}

impl Loop {
    pub fn span(self) -> Option<Span<MusicTime>> {
        match self {
            Self::On(span) => Some(span),
            Self::Off | Self::Started(_) => None,
        }
    }
}

/// One moment on both clocks. Converting a chart time to music time and back would round it, and
/// could step past a note's last instant.
#[derive(Clone, Copy, Debug)]
struct ExactTime {
    music: MusicTime,
    chart: ChartTime,
    /// It holds only for the charts that have this offset.
    offset: Offset,
}

/// The mouse is holding the playhead.
#[derive(Clone, Copy, Debug)]
struct Scrub {
    was_playing: bool,
}

pub struct Playback {
    transport: Transport,
    /// The time of the latest input.
    now: Instant,
    looping: Loop,
    scrub: Option<Scrub>,
    /// The latest seek to a chart time.
    exact_time: Option<ExactTime>,
    /// Added to the chart's offset, so that the author can hear how another would sound.
    offset_trial_ms: i32,
    /// How long after it is drawn a frame is seen.
    pub(super) display_delay: Duration,
    /// How many lines the beat grid has in each beat.
    pub division: u8,
    pub timeline: TimelineView,
    pub spectrogram: Spectrogram,
}

impl Playback {
    pub fn new(now: Instant) -> Self {
        Self {
            transport: Transport::new(now),
            now,
            looping: Loop::Off,
            scrub: None,
            exact_time: None,
            offset_trial_ms: 0,
            display_delay: Duration::ZERO,
            division: 1,
            timeline: TimelineView::default(),
            spectrogram: Spectrogram::default(),
        }
    }

    pub fn position(&self) -> MusicTime {
        self.transport.position()
    }

    pub fn cue(&self) -> Cue {
        self.transport.cue()
    }

    pub fn is_playing(&self) -> bool {
        self.cue().is_playing
    }

    pub fn rate(&self) -> f64 {
        self.cue().rate
    }

    pub fn looping(&self) -> Loop {
        self.looping
    }

    pub fn is_scrubbing(&self) -> bool {
        self.scrub.is_some()
    }

    pub fn offset_trial_ms(&self) -> i32 {
        self.offset_trial_ms
    }

    /// The chart's offset, with the one on trial added.
    pub fn offset(&self, chart: &Chart) -> Offset {
        chart.offset + Offset::from_seconds(f64::from(self.offset_trial_ms) / 1e3)
    }

    pub fn chart_time(&self, chart: &Chart) -> ChartTime {
        let offset = self.offset(chart);
        match self.exact_time {
            Some(exact) if exact.music == self.position() && exact.offset == offset => exact.chart,
            _ => offset.chart_time(self.position()),
        }
    }

    /// Changes that follow take effect at `now`.
    pub(super) fn set_now(&mut self, now: Instant) {
        self.now = now;
    }

    /// Moves the clock on, and stops it at the end. The tour starts over instead.
    pub(super) fn tick(&mut self, document: &Document, feedback: DeviceFeedback, latency_ms: i32) {
        // The position is what will be heard when the frame that is drawn now is seen.
        self.transport.latency = f64::from(latency_ms) / 1e3 - self.display_delay.as_secs_f64();
        self.transport.tick(self.now, feedback.report);
        let position = self.position();
        let is_inside_loop = self.looping.span().is_some_and(|span| position < span.to);
        let is_at_end = document.is_end_known() && position >= document.end() && !is_inside_loop;
        if self.is_playing() && is_at_end {
            if document.is_tour() {
                self.move_to(MusicTime::ZERO);
            } else {
                self.move_to(document.end());
                self.pause();
            }
        } else if feedback.wants_cue {
            self.transport.change(self.now, |_| {});
        }
    }

    /// Playing from the end starts over, and playing from past a loop goes back into it.
    pub(super) fn play(&mut self, document: &Document) {
        if document.loaded.is_none() {
            return;
        }
        let whole = Span::new(MusicTime::ZERO, document.end());
        let span = self.looping.span().unwrap_or(whole);
        if self.position() >= span.to && document.is_end_known() {
            self.move_to(span.from);
        }
        self.transport.change(self.now, |cue| cue.is_playing = true);
        self.timeline.note_jump();
    }

    pub(super) fn pause(&mut self) {
        self.transport
            .change(self.now, |cue| cue.is_playing = false);
    }

    pub(super) fn set_rate(&mut self, rate: f64) {
        self.transport.change(self.now, |cue| cue.rate = rate);
    }

    pub(super) fn toggle_metronome(&mut self) {
        self.transport
            .change(self.now, |cue| cue.has_metronome = !cue.has_metronome);
    }

    /// While paused, sounds a moment of the song from the playhead on.
    pub(super) fn sound_grain(&mut self, document: &Document) {
        if !self.is_playing() && document.soundtrack.song.is_some() {
            self.transport.change(self.now, |cue| cue.has_grain = true);
        }
    }

    /// Goes anywhere, even outside the song.
    pub(super) fn move_to(&mut self, position: MusicTime) {
        self.transport
            .change(self.now, |cue| cue.position = position);
        self.timeline.note_jump();
    }

    /// By Phira's rules a beat or a note can be at no time at all, and then nothing happens.
    pub(super) fn move_to_chart_time(&mut self, chart: &Chart, time: ChartTime) {
        if !time.seconds().is_finite() {
            return;
        }
        let offset = self.offset(chart);
        let position = offset.music_time(time);
        self.exact_time = Some(ExactTime {
            music: position,
            chart: time,
            offset,
        });
        self.move_to(position);
    }

    /// Stays within the song, or no further outside it than it already is.
    pub(super) fn seek(&mut self, document: &Document, position: MusicTime) {
        let earliest = self.position().min(MusicTime::ZERO);
        let latest = self.position().max(document.end());
        self.move_to(position.clamp(earliest, latest));
    }

    /// Stays within the song or the chart, since a note or a finding may lie outside the song.
    pub(super) fn seek_chart_time(
        &mut self,
        document: &Document,
        package: &Package,
        time: ChartTime,
    ) {
        let offset = self.offset(&package.chart);
        let mut earliest = MusicTime::ZERO;
        if let Some(first_hit) = package.chart.hits.all().first() {
            earliest = earliest.min(offset.music_time(first_hit.time));
        }
        let latest = package.chart_end().max(document.end());
        self.move_to_chart_time(&package.chart, time);
        self.move_to(self.position().clamp(earliest, latest));
    }

    pub(super) fn scrub(&mut self, document: &Document, position: MusicTime) {
        if self.scrub.is_none() {
            self.scrub = Some(Scrub {
                was_playing: self.is_playing(),
            });
        }
        self.pause();
        self.seek(document, position);
    }

    pub(super) fn end_scrub(&mut self, document: &Document) {
        let Some(scrub) = self.scrub.take() else {
            return;
        };
        if scrub.was_playing && self.position() < document.end() {
            self.play(document);
        }
    }

    pub(super) fn set_loop(&mut self, document: &Document, looping: Loop) {
        self.looping = looping;
        if looping.span() == self.cue().repeat {
            return;
        }
        self.transport
            .change(self.now, |cue| cue.repeat = looping.span());
        if self.is_playing() {
            self.play(document);
        }
    }

    pub(super) fn set_offset_trial(&mut self, milliseconds: i32) {
        self.offset_trial_ms = milliseconds.clamp(-MAX_OFFSET_TRIAL_MS, MAX_OFFSET_TRIAL_MS);
    }

    /// Pauses at the start with no loop, for another chart. The rate, the grid and the metronome
    /// stay.
    pub(super) fn reset(&mut self) {
        self.looping = Loop::Off;
        self.set_offset_trial(0);
        self.timeline.rewind();
        self.transport.change(self.now, |cue| {
            cue.position = MusicTime::ZERO;
            cue.is_playing = false;
            cue.repeat = None;
        });
    }
}
