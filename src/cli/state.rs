//! `phiscope state` prints where every line and note is, as one line of JSON for each time.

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
    #[arg(
        long,
        value_name = "TIME",
        required = true,
        num_args = 1..,
        allow_negative_numbers = true,
        help = tr!("cli-at")
    )]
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

#[derive(Default, Serialize)]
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

impl Arguments {
    /// `--at` takes every word after it, so a chart that comes last has to be taken back from it.
    fn take_path(&mut self) -> Result<PathBuf> {
        if let Some(path) = self.path.take() {
            return Ok(path);
        }
        if self.at.len() < 2 {
            return Err(msg!("no-chart-given"));
        }
        let last_word = self.at.remove(self.at.len() - 1);
        Ok(last_word.into())
    }
}

pub fn run(mut arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let path = arguments.take_path()?;
    let mut moments: Vec<Moment> = Vec::new();
    for text in &arguments.at {
        moments.push(text.to_string_lossy().parse()?);
    }
    let package = LoadRequest::new(path, chart, Media::None).load()?.package;
    let chart = &package.chart;
    let mut frame = Frame::default();
    for moment in moments {
        // Invisible lines are always listed, whether or not hidden notes are.
        let query = Query {
            with_hidden: true,
            ..Query::at(moment.chart_time(chart)?)
        };
        frame.evaluate(chart, &query);
        let mut state = State {
            time: moment.music_time(chart)?.seconds(),
            lines: Vec::new(),
            notes: Vec::new(),
        };
        for line in &frame.lines {
            state.lines.push(line_entry(chart, line, frame.time));
        }
        for note in frame.all_notes() {
            if arguments.hidden || note.state.hidden.is_none() {
                state.notes.push(note_entry(chart, &frame, note));
            }
        }
        state.lines.sort_by_key(|line| line.index);
        state.notes.sort_by_key(|note| (note.line, note.index));
        terminal::print(terminal::json_line(&state))?;
    }
    // The process is about to end, and freeing a huge chart first would only delay that.
    std::mem::forget(package);
    Ok(ExitCode::SUCCESS)
}

/// Rounds to six decimals, since the digits past those are noise from 32-bit values.
fn rounded(value: impl Into<f64>) -> f64 {
    let value = value.into();
    if value.abs() < 1e9 {
        // Adding 0 turns -0 into 0.
        (value * 1e6).round() / 1e6 + 0.0
    } else {
        value
    }
}

fn line_entry(chart: &Chart, placed: &PlacedLine, time: f64) -> LineEntry {
    let line = &chart.lines[placed.index];
    let mut entry = LineEntry {
        index: placed.index,
        x: rounded(placed.pose.position.x),
        y: rounded(placed.pose.position.y),
        rotation: rounded(placed.pose.rotation),
        alpha: rounded(placed.alpha),
        speed: rounded(line.speed_at(time)),
        floor: rounded(line.floor(time)),
        ..LineEntry::default()
    };
    let look = &line.look;
    if !look.scale_x.is_empty() {
        entry.scale_x = Some(rounded(look.scale_x.value(time)));
    }
    if !look.scale_y.is_empty() {
        entry.scale_y = Some(rounded(look.scale_y.value(time)));
    }
    if !look.color.is_empty() {
        entry.color = Some(look.color(time).map(rounded));
    }
    if !look.text.is_empty() {
        entry.text = Some(look.text.text(time, &mut String::new()).to_owned());
    }
    entry
}

fn note_entry(chart: &Chart, frame: &Frame, placed: &PlacedNote) -> NoteEntry {
    let (line, note) = frame.look_up(chart, placed);
    let state = &placed.state;
    let head = state.head(&line.pose);
    let tail = if note.is_hold() {
        Some(state.tail(&line.pose).to_array().map(rounded))
    } else {
        None
    };
    NoteEntry {
        line: line.index,
        index: note.index,
        kind: note.kind.name(),
        x: rounded(head.x),
        y: rounded(head.y),
        tail,
        alpha: rounded(state.opacity),
        scale_x: rounded(state.scale.x),
        scale_y: rounded(state.scale.y),
        skew: rounded(state.skew),
        hidden: state.hidden.map(Hidden::name),
    }
}
