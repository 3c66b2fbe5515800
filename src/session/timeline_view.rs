//! Which part of the song the timeline shows, and which of its lanes are open.

use crate::time::{MusicTime, Span};

/// Across a small screen this is about a millisecond for each pixel.
const MIN_SECONDS: f64 = 1.0;
const FIRST_SECONDS: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Sound,
    Notes,
    Line,
}

impl Lane {
    /// From top to bottom.
    pub const ALL: [Self; 3] = [Self::Sound, Self::Notes, Self::Line];
}

/// What is folded away, which the next run takes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Folds {
    /// Only the overview is shown.
    pub timeline: bool,
    /// Indexed by [`Lane`].
    pub lanes: [bool; Lane::ALL.len()],
}

pub struct TimelineView {
    /// What there is to show: the song, and the playhead if that is outside it.
    whole: Span<MusicTime>,
    /// What was asked for. It may reach outside `whole`, which grows when the song arrives.
    wanted: Span<MusicTime>,
    pub folds: Folds,
    /// Where the playhead was when the view last followed it.
    playhead: MusicTime,
    /// The playhead was moved or started since then.
    has_jumped: bool,
}

impl Default for TimelineView {
    fn default() -> Self {
        Self {
            whole: Span::new(MusicTime::ZERO, MusicTime(MIN_SECONDS)),
            wanted: Span::new(MusicTime::ZERO, MusicTime(FIRST_SECONDS)),
            folds: Folds::default(),
            playhead: MusicTime::ZERO,
            has_jumped: false,
        }
    }
}

fn contains(span: Span<MusicTime>, time: MusicTime) -> bool {
    span.from <= time && time <= span.to
}

fn middle(span: Span<MusicTime>) -> MusicTime {
    span.from + span.seconds() / 2.0
}

impl TimelineView {
    pub fn shown(&self) -> Span<MusicTime> {
        let seconds = self.wanted.seconds().min(self.whole.seconds());
        let latest = self.whole.to - seconds;
        let from = self.wanted.from.min(latest).max(self.whole.from);
        Span::new(from, from + seconds)
    }

    pub fn is_open(&self, lane: Lane) -> bool {
        !self.folds.timeline && !self.folds.lanes[lane as usize]
    }

    pub fn can_zoom_in(&self) -> bool {
        self.shown().seconds() > MIN_SECONDS * 1.001
    }

    pub fn can_zoom_out(&self) -> bool {
        self.shown().seconds() * 1.001 < self.whole.seconds()
    }

    pub(super) fn toggle_lane(&mut self, lane: Lane) {
        self.folds.lanes[lane as usize] = !self.folds.lanes[lane as usize];
    }

    /// Shows `factor` times as many seconds. `pivot` stays where it is on the screen.
    pub(super) fn zoom(&mut self, factor: f64, pivot: MusicTime) {
        let shown = self.shown();
        let seconds = (shown.seconds() * factor).min(self.whole.seconds());
        let share = (pivot - shown.from) / shown.seconds();
        self.place(pivot, share, seconds);
    }

    /// What a zoom without a mouse goes toward: the playhead, unless that is out of view.
    pub(super) fn focus(&self) -> MusicTime {
        if contains(self.shown(), self.playhead) {
            self.playhead
        } else {
            middle(self.shown())
        }
    }

    pub(super) fn scroll(&mut self, seconds: f64) {
        self.centre_on(middle(self.shown()) + seconds);
    }

    pub(super) fn centre_on(&mut self, time: MusicTime) {
        self.place(time, 0.5, self.wanted.seconds());
    }

    pub(super) fn show_whole(&mut self) {
        self.wanted = self.whole;
    }

    /// Zooms so that the loop is in the middle, with some of what surrounds it.
    pub(super) fn frame(&mut self, looped: Span<MusicTime>) {
        const LOOPS_IN_VIEW: f64 = 2.0;
        self.place(middle(looped), 0.5, looped.seconds() * LOOPS_IN_VIEW);
    }

    /// Shows that many seconds, of which that share comes before `time`.
    fn place(&mut self, time: MusicTime, share: f64, seconds: f64) {
        let seconds = seconds.max(MIN_SECONDS);
        let from = time - seconds * share;
        self.wanted = Span::new(from, from + seconds);
    }

    pub(super) fn note_jump(&mut self) {
        self.has_jumped = true;
    }

    /// Turns the page when the playhead leaves it. A view that was scrolled away from the playhead
    /// stays there, until the playhead jumps or runs into it.
    pub(super) fn follow(
        &mut self,
        playhead: MusicTime,
        end: MusicTime,
        looped: Option<Span<MusicTime>>,
    ) {
        /// The share of a new page that lies behind the playhead.
        const LOOK_BACK: f64 = 0.05;
        let was_in_view = contains(self.shown(), self.playhead);
        let has_jumped = std::mem::take(&mut self.has_jumped);
        let latest = end.max(playhead).max(MusicTime(MIN_SECONDS));
        self.whole = Span::new(playhead.min(MusicTime::ZERO), latest);
        self.playhead = playhead;
        if contains(self.shown(), playhead) || !(was_in_view || has_jumped) {
            return;
        }
        let seconds = self.wanted.seconds();
        match looped {
            Some(span) if contains(span, playhead) && span.seconds() <= seconds => {
                self.centre_on(middle(span));
            }
            _ if has_jumped => self.centre_on(playhead),
            _ => self.place(playhead, LOOK_BACK, seconds),
        }
    }

    /// Goes back to the start and to the first zoom, for another chart. The lanes stay as they are.
    pub(super) fn rewind(&mut self) {
        self.wanted = Self::default().wanted;
    }
}
