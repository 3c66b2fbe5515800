//! `phiscope state`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal;
use crate::chart::Chart;
use crate::scene::{Frame, Hidden, PlacedLine, PlacedNote, Query};
use crate::timecode::Moment;
use crate::{Result, msg, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: Option<PathBuf>,
    #[arg(long, value_name = "TIME", required = true, num_args = 1.., allow_negative_numbers = true, help = tr!("cli-at"))]
    at: Vec<OsString>,
    #[arg(long, help = tr!("cli-hidden"))]
    hidden: bool,
}

#[derive(Serialize)]
struct State {
    time: f64,
    lines: Vec<LineEntry>,
    notes: Vec<NoteEntry>,
}

#[derive(Serialize)]
struct LineEntry {
    index: usize,
    x: f64,
    y: f64,
    rotation: f64,
    alpha: f64,
    speed: f64,
    floor: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale_x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale_y: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct NoteEntry {
    line: usize,
    index: u32,
    kind: &'static str,
    x: f64,
    y: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tail: Option<[f64; 2]>,
    alpha: f64,
    scale_x: f64,
    scale_y: f64,
    skew: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<&'static str>,
}

pub fn run(mut arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    // `--at` takes every word after it, so a chart that comes last ends up there.
    let last_word = || (arguments.at.len() > 1).then(|| arguments.at.pop().map(PathBuf::from))?;
    let path = arguments
        .path
        .or_else(last_word)
        .ok_or_else(|| msg!("no-chart-given"))?;
    let moments = arguments
        .at
        .iter()
        .map(|text| text.to_string_lossy().parse())
        .collect::<Result<Vec<Moment>>>()?;
    let package = LoadRequest::new(path, chart, Media::None).load()?.package;
    let (chart, mut frame) = (&package.chart, Frame::default());
    for moment in moments {
        frame.evaluate(
            chart,
            &Query {
                with_hidden: true,
                ..Query::at(moment.chart_time(chart)?)
            },
        );
        let mut lines: Vec<_> = frame
            .lines
            .iter()
            .map(|line| line_entry(chart, line, frame.time))
            .collect();
        let wanted = frame
            .all_notes()
            .filter(|note| arguments.hidden || note.state.hidden.is_none());
        let mut notes: Vec<_> = wanted.map(|note| note_entry(chart, &frame, note)).collect();
        lines.sort_by_key(|line| line.index);
        notes.sort_by_key(|note| (note.line, note.index));
        terminal::print(terminal::json_line(&State {
            time: moment.music_time(chart)?.seconds(),
            lines,
            notes,
        }))?;
    }
    // The process is about to end, and freeing a huge chart first would only delay that.
    std::mem::forget(package);
    Ok(ExitCode::SUCCESS)
}

/// Six decimals: the digits past those are noise from 32-bit values.
fn tidy(value: impl Into<f64>) -> f64 {
    let value = value.into();
    if value.abs() < 1e9 {
        (value * 1e6).round() / 1e6 + 0.0
    } else {
        value
    }
}

fn line_entry(chart: &Chart, state: &PlacedLine, time: f64) -> LineEntry {
    let line = &chart.lines[state.index];
    let look = &line.look;
    LineEntry {
        index: state.index,
        x: tidy(state.pose.position.x),
        y: tidy(state.pose.position.y),
        rotation: tidy(state.pose.rotation),
        alpha: tidy(state.alpha),
        speed: tidy(line.speed_at(time)),
        floor: tidy(line.floor(time)),
        scale_x: (!look.scale_x.is_empty()).then(|| tidy(look.scale_x.value(time))),
        scale_y: (!look.scale_y.is_empty()).then(|| tidy(look.scale_y.value(time))),
        color: (!look.color.is_empty()).then(|| look.color(time).map(tidy)),
        text: (!look.text.is_empty()).then(|| look.text.text(time, &mut String::new()).to_owned()),
    }
}

fn note_entry(chart: &Chart, frame: &Frame, placed: &PlacedNote) -> NoteEntry {
    let ((line, note), state) = (frame.look_up(chart, placed), &placed.state);
    let [x, y] = state.head(&line.pose).to_array().map(tidy);
    NoteEntry {
        line: line.index,
        index: note.index,
        kind: note.kind.name(),
        x,
        y,
        tail: note
            .is_hold()
            .then(|| state.tail(&line.pose).to_array().map(tidy)),
        alpha: tidy(state.opacity),
        scale_x: tidy(state.scale.x),
        scale_y: tidy(state.scale.y),
        skew: tidy(state.skew),
        hidden: state.hidden.map(Hidden::name),
    }
}
