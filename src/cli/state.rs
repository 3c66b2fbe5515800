//! `phiscope state` prints where every line and note is, as one line of JSON for each time.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use glam::DVec2;
use serde::Serialize;

use super::arguments::{Aspect, parse_aspect};
use super::loading::{LoadRequest, Media};
use super::terminal;
use crate::chart::{Chart, Rules, Track};
use crate::draw::PHIRA_ASPECT;
use crate::package::Cache;
use crate::scene::{
    AreaSource, FieldOfView, Frame, Hidden, LineState, PlacedArea, PlacedNote, PoseCache, Query,
    for_each_area,
};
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
    #[arg(long, value_name = "rpe|phira", default_value = "rpe", help = tr!("cli-rules"))]
    #[arg(value_enum, hide_possible_values = true, hide_default_value = true)]
    rules: Rules,
    #[arg(long, value_name = "W:H|info", value_parser = parse_aspect, help = tr!("cli-aspect"))]
    aspect: Option<Aspect>,
}

#[derive(Serialize)]
struct State {
    time: f64,
    lines: Vec<LineEntry>,
    notes: Vec<NoteEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    areas: Option<Vec<AreaEntry>>,
}

/// It has either an index in the chart's list, or the number of its marker line.
#[derive(Serialize)]
struct AreaEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    state: &'static str,
    invert: bool,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    rotation: f64,
    mix: f64,
}

/// A number that is not finite is printed as `null`.
#[derive(Default, Serialize)]
struct LineEntry {
    index: usize,
    draws: &'static str,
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
    /// It is only ever `false`, for a hold of which Phira draws only the caps.
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<bool>,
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
    let request = LoadRequest::new(path, chart, Media::None).under(arguments.rules);
    let mut loaded = request.load()?;
    // A marker's area is as large as its picture.
    if !loaded.package.chart.markers.is_empty() {
        loaded = loaded.with_assets(&Cache::default());
    }
    let package = &loaded.package;
    let chart = &package.chart;
    let view = match arguments.aspect {
        None => FieldOfView::default(),
        Some(Aspect::Ratio(ratio)) => FieldOfView::of_aspect(ratio),
        Some(Aspect::OfPackage) => {
            FieldOfView::of_aspect(package.aspect_ratio().unwrap_or(PHIRA_ASPECT))
        }
    };
    let mut frame = Frame::default();
    let mut poses = PoseCache::new(chart, view.y_scale);
    for moment in moments {
        let query = Query {
            view,
            with_hidden: arguments.hidden,
            ..Query::at(moment.chart_time(chart)?)
        };
        frame.evaluate(chart, &query);
        let mut state = State {
            time: moment.music_time(chart)?.seconds(),
            lines: Vec::new(),
            notes: Vec::new(),
            areas: None,
        };
        if chart.has_areas() {
            let areas = state.areas.insert(Vec::new());
            let picture_size = |line| loaded.assets.picture_size(line);
            for_each_area(chart, frame.time, &mut poses, picture_size, |area| {
                areas.push(area_entry(&area, view));
            });
        }
        for index in 0..chart.lines.len() {
            let line = LineState::of(chart, index, frame.time, &mut poses);
            state.lines.push(line_entry(index, &line));
        }
        for note in frame.all_notes() {
            state.notes.push(note_entry(chart, &frame, note, view));
        }
        state.notes.sort_by_key(|note| (note.line, note.index));
        terminal::print(terminal::json_line(&state))?;
    }
    // The process is about to end, and freeing a huge chart first would only delay that.
    std::mem::forget(loaded);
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

fn line_entry(index: usize, state: &LineState) -> LineEntry {
    let LineState { line, time, .. } = *state;
    let look = &line.look;
    let mut position = state.field_of_view().to_chart_units(state.pose.position);
    if !position.is_finite() {
        position = DVec2::NAN;
    }
    let mut entry = LineEntry {
        index,
        draws: look.drawn_as().name(),
        x: rounded(position.x),
        y: rounded(position.y),
        rotation: rounded(state.pose.rotation),
        alpha: rounded(state.alpha),
        speed: rounded(line.speed_at(time)),
        floor: rounded(state.floor),
        scale_x: scale_entry(&look.scale_x, time),
        scale_y: scale_entry(&look.scale_y, time),
        ..LineEntry::default()
    };
    if !look.color.is_empty() {
        entry.color = Some(look.color(time).map(rounded));
    }
    if !look.text.is_empty() {
        entry.text = Some(look.text.text(time, &mut String::new()).to_owned());
    }
    entry
}

/// A scale that is always 1, for lack of events, is left out.
fn scale_entry(track: &Track<f32>, time: f64) -> Option<f64> {
    if track.is_empty() && track.before == 1.0 {
        return None;
    }
    Some(rounded(track.value(time)))
}

fn area_entry(area: &PlacedArea, view: FieldOfView) -> AreaEntry {
    let centre = view.to_chart_units(area.rectangle.centre);
    let size = view.to_chart_units(area.rectangle.size);
    let (index, line) = match area.source {
        AreaSource::Listed(listed) => (Some(listed.index), None),
        AreaSource::Marker(line) => (None, Some(line)),
    };
    AreaEntry {
        index,
        line,
        state: area.state.name(),
        invert: area.is_inverted,
        x: rounded(centre.x),
        y: rounded(centre.y),
        width: rounded(size.x),
        height: rounded(size.y),
        rotation: rounded(area.rectangle.rotation),
        mix: rounded(area.state.mix()),
    }
}

fn note_entry(chart: &Chart, frame: &Frame, placed: &PlacedNote, view: FieldOfView) -> NoteEntry {
    let (line, note) = frame.look_up(chart, placed);
    let state = &placed.state;
    let head = view.to_chart_units(state.head(&line.pose));
    let tail = if note.is_hold() {
        Some(
            view.to_chart_units(state.tail(&line.pose))
                .to_array()
                .map(rounded),
        )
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
        body: if state.has_body { None } else { Some(false) },
        alpha: rounded(state.opacity),
        scale_x: rounded(state.scale.x),
        scale_y: rounded(state.scale.y),
        skew: rounded(state.skew),
        hidden: state.hidden.map(Hidden::name),
    }
}
