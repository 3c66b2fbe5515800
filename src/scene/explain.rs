//! Says in words why a note is hidden and when it will appear.

use super::note_formulas::NoteFormulas;
use super::{FieldOfView, Hidden, LineState, NoteState, PoseCache};
use crate::chart::{Chart, Note, bisect};
use crate::format::Format;
use crate::report::Argument;
use crate::time::{ChartTime, MusicTime, Offset, Span};
use crate::{Message, msg, timecode};

/// What an explanation depends on, besides the chart.
#[derive(Clone, Copy, Debug)]
pub struct ExplainContext {
    /// The message uses this format's terms.
    pub format: Format,
    /// The shape of the screen.
    pub view: FieldOfView,
    /// The message gives music time by this offset, which may be one on trial.
    pub offset: Offset,
}

impl ExplainContext {
    /// RPE's terms, the 3:2 stage and the chart's own offset.
    pub fn of(chart: &Chart) -> Self {
        Self {
            format: Format::Rpe,
            view: FieldOfView::default(),
            offset: chart.offset,
        }
    }
}

/// Like [`explain_in`], with [`ExplainContext::of`] the chart.
pub fn explain(chart: &Chart, line: usize, slot: usize, time: impl Into<ChartTime>) -> Message {
    explain_in(ExplainContext::of(chart), chart, line, slot, time.into())
}

/// The last search for when one note appears on one screen. A search can take milliseconds, and its
/// answer holds until the note does appear.
#[derive(Clone, Copy, Debug, Default)]
pub struct AppearanceMemo {
    /// The note is not seen in this span. It ends at infinity if the note never appears.
    unseen: Option<Span>,
}

/// Says whether a note is seen at that time, and otherwise why not and when it will be.
pub fn explain_in(
    context: ExplainContext,
    chart: &Chart,
    line: usize,
    slot: usize,
    time: ChartTime,
) -> Message {
    let mut memo = AppearanceMemo::default();
    explain_again(context, chart, line, slot, time, &mut memo)
}

/// Like [`explain_in`], for a caller that asks about the same note in every frame.
pub fn explain_again(
    context: ExplainContext,
    chart: &Chart,
    line: usize,
    slot: usize,
    time: ChartTime,
    memo: &mut AppearanceMemo,
) -> Message {
    let ExplainContext {
        format,
        view,
        offset,
    } = context;
    let time = chart.rules.shown_time(time.seconds());
    let note = &chart.lines[line].notes()[slot];
    let clock = |time: f64| timecode::clock(offset.music_time(time));
    if time > note.last_moment {
        return msg!("explain-gone", time = clock(note.last_moment));
    }
    let mut poses = PoseCache::new(chart, view.y_scale);
    let line_state = LineState::of(chart, line, time, &mut poses);
    let state = line_state.place(note);
    if line_state.shows(&state) {
        return if state.is_shown_by_tail(line_state.line, note, time) {
            msg!("explain-shown-by-tail", distance = -state.distance)
        } else if !state.has_body {
            msg!("explain-shown-without-body")
        } else if note.last_moment == f64::INFINITY {
            msg!("explain-shown-fake-for-ever", line = line)
        } else if note.fake {
            msg!("explain-shown-fake", time = clock(note.end))
        } else {
            msg!("explain-shown", time = clock(note.start))
        };
    }
    let unseen = match memo.unseen {
        Some(span) if span.from <= time && time < span.to => span,
        _ => {
            let appearance = next_appearance(chart, line, note, time, &mut poses);
            Span::new(time, appearance.unwrap_or(f64::INFINITY))
        }
    };
    memo.unseen = Some(unseen);
    let future = if unseen.to.is_finite() {
        let shown_from = next_millisecond(offset.music_time(unseen.to));
        msg!("explain-appears", time = timecode::clock(shown_from))
    } else {
        msg!("explain-never-appears", time = clock(note.end))
    };
    let reason = why_unseen(format, &line_state, line, note, &state);
    if state.hidden.is_some() {
        msg!("explain-hidden", reason = reason, future = future)
    } else {
        msg!("explain-off-stage", reason = reason, future = future)
    }
}

/// Rounds up, so that going to the time given shows the note.
fn next_millisecond(time: MusicTime) -> MusicTime {
    /// The search for an appearance can be late by less than this, which must not count.
    const SEARCH_ERROR_MS: f64 = 0.02;
    MusicTime((time.seconds() * 1e3 - SEARCH_ERROR_MS).ceil() / 1e3)
}

/// The reason why a player does not see the note, with the values behind it.
pub fn why_unseen(
    format: Format,
    line_state: &LineState,
    line: usize,
    note: &Note,
    state: &NoteState,
) -> Message {
    if !line_state.pose.is_finite() {
        return msg!("because-pose-not-finite", line = line);
    }
    match state.hidden {
        Some(Hidden::Attached) => msg!("because-attached", line = line),
        Some(Hidden::Culled) => because_of_culling(note, state),
        Some(Hidden::NegativeAlpha) => because_of_line_alpha(line_state, line),
        Some(Hidden::VisibleTime) => because_of_visible_time(format, line_state, line, note),
        Some(Hidden::Covered) => because_of_cover(format, line_state, line, note),
        Some(Hidden::Transparent) => because_of_opacity(line, note, state),
        None => {
            let view = line_state.field_of_view();
            let head = view.to_chart_units(state.head(&line_state.pose)).round();
            msg!("because-off-stage", x = head.x, y = head.y)
        }
    }
}

fn because_of_culling(note: &Note, state: &NoteState) -> Message {
    if note.speed < 0.0 {
        msg!("because-culled-backward", speed = note.speed)
    } else {
        msg!("because-culled", distance = state.distance)
    }
}

fn because_of_line_alpha(line_state: &LineState, line: usize) -> Message {
    let alpha = line_state.alpha;
    let tracks = &line_state.line.alpha;
    let mut shares = Vec::new();
    for track in tracks {
        let value = track.value(line_state.time);
        if value != 0.0 {
            shares.push(msg!("layer-gives", layer = track.layer, value = value));
        }
    }
    msg!(
        "because-alpha",
        line = line,
        alpha = alpha,
        layers = tracks.len(),
        shares = Argument::list(shares)
    )
}

fn because_of_visible_time(
    format: Format,
    line_state: &LineState,
    line: usize,
    note: &Note,
) -> Message {
    let visible = match &line_state.line.phira {
        Some(rules) => rules.visible_seconds(note, line_state.alpha),
        None => note.visible_time.into(),
    };
    let remaining = note.start - line_state.time;
    // PEC has no visibleTime. It gets the same effect from special values of the line's alpha.
    if format == Format::Pec {
        msg!(
            "because-alpha-code",
            line = line,
            visible = visible,
            remaining = remaining
        )
    } else {
        msg!(
            "because-visible-time",
            visible = visible,
            remaining = remaining
        )
    }
}

fn because_of_cover(format: Format, line_state: &LineState, line: usize, note: &Note) -> Message {
    let distances = note.distances(line_state.time, line_state.floor);
    let speed = format.speed_in_file(line_state.line.speed_at(line_state.time));
    if let Some(phira) = line_state.in_phira() {
        let distance = phira.depth_behind(note, phira.heights(note)) / phira.y_scale;
        if note.is_hold() && !phira.rules.covers_holds_by_tail {
            msg!("because-head-covered", line = line, distance = distance)
        } else {
            msg!(
                "because-covered",
                line = line,
                distance = distance,
                speed = speed
            )
        }
    } else if note.is_hold() && note.length_rate.is_none() {
        msg!(
            "because-tail-covered",
            line = line,
            distance = -distances.tail,
            speed = speed
        )
    } else {
        msg!(
            "because-covered",
            line = line,
            distance = -distances.head,
            speed = speed
        )
    }
}

fn because_of_opacity(line: usize, note: &Note, state: &NoteState) -> Message {
    if note.opacity == 0.0 {
        msg!("because-own-alpha")
    } else {
        msg!(
            "because-alpha-control",
            line = line,
            distance = state.distance
        )
    }
}

/// The first time after `time` at which the note is seen.
fn next_appearance(
    chart: &Chart,
    line: usize,
    note: &Note,
    time: f64,
    poses: &mut PoseCache,
) -> Option<f64> {
    // The time before the hit is searched on its own, so that a long hold does not thin out the
    // samples there.
    let hit = note.start.max(time);
    let end = note.last_moment.min(chart.end.max(note.end)).max(time);
    for span in [Span::new(time, hit.min(end)), Span::new(hit.min(end), end)] {
        if let Some(appearance) = first_appearance(chart, line, note, span, poses) {
            return Some(appearance);
        }
    }
    None
}

/// The first time in `span` at which the note is seen. It must not be seen at the span's start.
fn first_appearance(
    chart: &Chart,
    line: usize,
    note: &Note,
    span: Span,
    poses: &mut PoseCache,
) -> Option<f64> {
    const SAMPLES_PER_SECOND: f64 = 240.0;
    /// Each sample costs a pose of the line and of each of its fathers.
    const MAX_POSES: usize = 50_000;
    let max_samples = (MAX_POSES / chart.lines[line].pose_cost()).max(1);
    let samples = ((span.seconds() * SAMPLES_PER_SECOND) as usize).clamp(1, max_samples);
    let mut is_seen_at = |time| LineState::of(chart, line, time, poses).shows_note(note);
    let mut previous = span.from;
    for sample in 1..=samples {
        // The last sample is exactly at the end, where rounding could otherwise pass it.
        let time = if sample == samples {
            span.to
        } else {
            span.from + span.seconds() * sample as f64 / samples as f64
        };
        if is_seen_at(time) {
            return Some(bisect(previous, time, 1e-5, is_seen_at));
        }
        previous = time;
    }
    None
}
