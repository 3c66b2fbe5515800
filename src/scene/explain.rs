//! One sentence that says why a note is hidden and when it will appear.

use super::{FieldOfView, Hidden, LineState, NOTE_SHAPE, NoteState, PoseCache};
use crate::chart::{Chart, Note, Signal, bisect};
use crate::format::Format;
use crate::report::Argument;
use crate::time::{ChartTime, MusicTime};
use crate::{Message, msg, timecode};

/// Like [`explain_in`], in the terms of RPE and on the 3:2 stage.
pub fn explain(chart: &Chart, line: usize, slot: usize, time: impl Into<ChartTime>) -> Message {
    explain_in(
        Format::Rpe,
        &FieldOfView::default(),
        chart,
        line,
        slot,
        time.into(),
    )
}

/// The sentence uses the terms of the chart's `format`, and gives music time.
pub fn explain_in(
    format: Format,
    view: &FieldOfView,
    chart: &Chart,
    line: usize,
    slot: usize,
    time: ChartTime,
) -> Message {
    let time = time.seconds();
    let note = &chart.lines[line].notes()[slot];
    let clock = |time: f64| timecode::clock(chart.offset.music_time(time));
    if time > note.end {
        return msg!("explain-gone", time = clock(note.end));
    }
    let mut poses = PoseCache::new(chart, view.y_scale);
    let line_state = LineState::of(chart, line, time, &mut poses);
    let state = line_state.place(note);
    if is_seen(&line_state, &state) {
        return if state.is_shown_by_tail(line_state.line, note, time) {
            msg!("explain-shown-by-tail", distance = -state.distance)
        } else if note.fake {
            msg!("explain-shown-fake", time = clock(note.end))
        } else {
            msg!("explain-shown", time = clock(note.start))
        };
    }
    let future = match next_appearance(chart, line, note, time, &mut poses) {
        // Rounded up, so that going to the time given shows the note.
        Some(appears) => {
            msg!(
                "explain-appears",
                time = timecode::clock(MusicTime(
                    (chart.offset.music_time(appears).seconds() * 1e3 - 0.02).ceil() / 1e3
                ))
            )
        }
        None => msg!("explain-never-appears", time = clock(note.end)),
    };
    let reason = why_unseen(format, &line_state, line, note, &state);
    match state.hidden {
        Some(_) => msg!("explain-hidden", reason = reason, future = future),
        None => msg!("explain-off-stage", reason = reason, future = future),
    }
}

/// Whether a player would see the note.
pub fn is_seen(line_state: &LineState, state: &NoteState) -> bool {
    state.hidden.is_none()
        && state.touches(&line_state.pose, &line_state.field_of_view(), NOTE_SHAPE)
}

/// The cause, with the values behind it.
pub fn why_unseen(
    format: Format,
    line_state: &LineState,
    line: usize,
    note: &Note,
    state: &NoteState,
) -> Message {
    match state.hidden {
        Some(Hidden::NegativeAlpha) if line_state.line.alpha.len() > 1 => {
            let share = |layer: &crate::chart::Track<f32>| {
                msg!(
                    "layer-gives",
                    layer = layer.layer(),
                    value = layer.at(line_state.time)
                )
            };
            let shares = Argument::list(
                line_state
                    .line
                    .alpha
                    .iter()
                    .filter(|layer| layer.at(line_state.time) != 0.0)
                    .map(share),
            );
            msg!(
                "because-alpha-layers",
                line = line,
                alpha = line_state.alpha,
                shares = shares
            )
        }
        Some(Hidden::NegativeAlpha) => msg!("because-alpha", line = line, alpha = line_state.alpha),
        Some(Hidden::VisibleTime) if format == Format::Pec => msg!(
            "because-alpha-code",
            line = line,
            visible = note.visible_time,
            remaining = note.start - line_state.time
        ),
        Some(Hidden::VisibleTime) => {
            msg!(
                "because-visible-time",
                visible = note.visible_time,
                remaining = note.start - line_state.time
            )
        }
        Some(Hidden::Covered) => {
            let crate::chart::Distances { head, tail } =
                note.distances(line_state.time, line_state.floor);
            let speed = line_state.line.speed_at(line_state.time);
            match note.is_hold() && note.length_rate.is_none() {
                true => msg!(
                    "because-tail-covered",
                    line = line,
                    distance = -tail,
                    speed = speed
                ),
                false => msg!(
                    "because-covered",
                    line = line,
                    distance = -head,
                    speed = speed
                ),
            }
        }
        Some(Hidden::Transparent) if note.opacity == 0.0 => msg!("because-own-alpha"),
        Some(Hidden::Transparent) => msg!(
            "because-alpha-control",
            line = line,
            distance = state.distance
        ),
        None => {
            let head = line_state
                .field_of_view()
                .to_chart_units(state.head(&line_state.pose))
                .round();
            msg!("because-off-stage", x = head.x, y = head.y)
        }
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
    const LOOKS_PER_SECOND: f64 = 240.0;
    const MAX_LOOKS: usize = 50_000;
    let mut is_seen_at = |time| {
        let line_state = LineState::of(chart, line, time, poses);
        is_seen(&line_state, &line_state.place(note))
    };
    let affordable = (MAX_LOOKS / (chart.lines[line].depth + 1)).max(1);
    // Before the hit and during a hold separately, so that a long hold does not thin out the looks before it.
    [
        (time, note.start.max(time)),
        (note.start.max(time), note.end),
    ]
    .into_iter()
    .find_map(|(from, to)| {
        let looks = (((to - from) * LOOKS_PER_SECOND) as usize).clamp(1, affordable);
        let look_time = |look: usize| {
            if look == looks {
                to
            } else {
                from + (to - from) * look as f64 / looks as f64
            }
        };
        let first = (1..=looks).find(|&look| is_seen_at(look_time(look)))?;
        Some(bisect(
            look_time(first - 1),
            look_time(first),
            1e-5,
            &mut is_seen_at,
        ))
    })
}
