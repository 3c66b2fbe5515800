//! extra.json: shader effects and video backgrounds.

mod tempo;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::error::FormatError;
use super::json::{self, Beat, List, Number, Numbers, Text, object};
use crate::chart::{
    Curve, Easing, Effect, Extra, NewEvent, ReachBack, Tempo, TempoChange, Track, TrackBuilder,
    ValueKind, ValueLength, Variable, Video, VideoFit,
};
use crate::report::{Cause, Finding, FindingCollector, Rule, limits};
use crate::{Message, msg};

/// A value that is parsed only when its turn comes, so that a broken one spares the rest.
type Unparsed = Option<Box<RawValue>>;

object! {
    Root, at most 1, "limit-records";
    "bpm" => tempo: Unparsed,
    "effects" => effects: Option<Vec<Unparsed>>,
    "videos" => videos: Option<Vec<Unparsed>>,
}

object! {
    TempoEntry, at most limits::EVENTS, "limit-events";
    "time" => time: Beat,
    "bpm" => bpm: Number,
}

object! {
    RawEffect, at most 1, "limit-effects";
    "start" => start: Beat,
    "end" => end: Beat,
    "shader" => shader: Text,
    "global" => global: Number,
    "vars" => variables: Option<BTreeMap<String, Unparsed>>,
}

object! {
    RawEvent, at most limits::EFFECTS, "limit-events";
    "startTime" => start: Beat,
    "endTime" => end: Beat,
    "start" => from: Numbers,
    "end" => to: Numbers,
    "easingType" => easing: Number<true>,
    "easingLeft" => left: Number,
    "easingRight" => right: Number,
}

object! {
    RawVideo, at most 1, "limit-videos";
    "path" => path: Text,
    "time" => time: Beat,
    "scale" => scale: Text,
    "alpha" => alpha: Unparsed,
    "dim" => dim: Unparsed,
    "attach" => attach: Attachment,
}

object! {
    Attachment, at most 1, "limit-records";
    "line" => line: Number,
}

/// A broken effect or video is left out, with a finding.
pub fn read_extra(bytes: &[u8], chart_tempo: &Tempo) -> Result<(Extra, Vec<Finding>), FormatError> {
    limits::within(bytes.len(), limits::EXTRA_BYTES, "limit-bytes")?;
    let text = super::decode(bytes);
    let root: Root = json::parse(&text)?;
    let effects = root.effects.unwrap_or_default();
    limits::within(effects.len(), limits::EFFECTS, "limit-effects")?;
    let videos = root.videos.unwrap_or_default();
    limits::within(videos.len(), limits::VIDEOS, "limit-videos")?;
    let own_tempo = match &root.tempo {
        Some(raw) => read_tempo(raw)?,
        None => None,
    };

    let mut reader = Reader {
        tempo: own_tempo.as_ref().unwrap_or(chart_tempo),
        findings: FindingCollector::sharing(1),
    };
    if own_tempo.is_none() {
        let message = msg!("phira-needs-field", field = "bpm");
        reader.report(Finding::new(Rule::PhiraRefuses, message).at_path("extra.json: bpm"));
    }
    let extra = Extra {
        effects: reader.read_list("effects", &effects, Reader::effect),
        videos: reader.read_list("videos", &videos, Reader::video),
    };
    if let Some(own_tempo) = &own_tempo
        && let Some(finding) = tempo::difference(&extra, own_tempo, chart_tempo)
    {
        reader.report(finding);
    }
    Ok((extra, reader.findings.into_findings()))
}

fn parse<T: DeserializeOwned>(raw: &RawValue) -> Result<T, FormatError> {
    serde_json::from_str(raw.get())
        .map_err(|error| FormatError::WrongType(json::without_position(&error)))
}

/// Reads one number, or a list of changes. `None` if the list is empty.
fn read_tempo(raw: &RawValue) -> Result<Option<Tempo>, FormatError> {
    let mut changes = Vec::new();
    if raw.get().starts_with('[') {
        for entry in parse::<List<TempoEntry>>(raw)?.items {
            changes.push(TempoChange {
                beat: entry.time.value,
                bpm: entry.bpm.or(0.0),
            });
        }
    } else {
        changes.push(TempoChange {
            beat: 0.0,
            bpm: parse::<Number>(raw)?.or(0.0),
        });
    }
    for &TempoChange { bpm, .. } in &changes {
        if bpm < Tempo::MIN_BPM {
            return Err(FormatError::BadTempo {
                path: "bpm".to_owned(),
                bpm,
            });
        }
    }
    Ok(Tempo::new(changes))
}

/// A finding if a value of `variable`, which is at `path`, does not fit what takes it.
pub fn misfit_finding(variable: &Variable, kind: ValueKind, path: &str) -> Option<Finding> {
    let misfit = variable.misfit(kind)?;
    let name = &variable.name;
    let count = misfit.numbers;
    let message = match kind {
        ValueKind::Numbers(wanted) => {
            msg!(
                "extra-wrong-length",
                name = name,
                wanted = wanted,
                count = count
            )
        }
        ValueKind::Color => msg!("extra-not-a-colour", name = name, count = count),
    };
    Some(Finding::new(Rule::BadValue, message).at_path(format!("{path}{}", misfit.path_suffix)))
}

fn required(text: &Text, field: &'static str) -> Result<String, FormatError> {
    match text.name() {
        Some(name) => Ok(name.to_owned()),
        None => Err(FormatError::MissingField(field)),
    }
}

struct Reader<'a> {
    tempo: &'a Tempo,
    findings: FindingCollector,
}

impl Reader<'_> {
    fn report(&mut self, finding: Finding) {
        self.findings.add(Cause::of(&finding.message), || finding);
    }

    fn read_list<T>(
        &mut self,
        list_name: &str,
        entries: &[Unparsed],
        read_entry: fn(&mut Self, &RawValue, u32) -> Result<T, FormatError>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        for (origin, entry) in entries.iter().enumerate() {
            let Some(entry) = entry else { continue };
            match read_entry(self, entry, origin as u32) {
                Ok(item) => items.push(item),
                Err(error) => {
                    let path = format!("{list_name}[{origin}]");
                    let cause = Message::from(error);
                    let message = msg!("extra-entry-skipped", entry = &path, cause = cause);
                    let finding = Finding::new(Rule::Unsupported, message);
                    self.report(finding.at_path(format!("extra.json: {path}")));
                }
            }
        }
        items
    }

    fn effect(&mut self, entry: &RawValue, origin: u32) -> Result<Effect, FormatError> {
        let raw: RawEffect = parse(entry)?;
        let shader = required(&raw.shader, "shader")?;
        let mut variables = Vec::new();
        for (name, value) in raw.variables.unwrap_or_default() {
            let path = format!("extra.json: effects[{origin}].vars.{name}");
            variables.extend(self.variable(&name, &value, &path));
        }
        Ok(Effect {
            start: self.tempo.seconds(raw.start.value),
            end: self.tempo.seconds(raw.end.value),
            shader,
            global: raw.global.or(0.0) != 0.0,
            variables,
            origin,
        })
    }

    fn video(&mut self, entry: &RawValue, origin: u32) -> Result<Video, FormatError> {
        let raw: RawVideo = parse(entry)?;
        let path = required(&raw.path, "path")?;
        let alpha = self.video_number(origin, "alpha", &raw.alpha);
        let dim = self.video_number(origin, "dim", &raw.dim);
        let fit = match raw.scale.name() {
            Some("inside") => VideoFit::Inside,
            Some("fit") => VideoFit::Stretch,
            _ => VideoFit::Cover,
        };
        let line = match raw.attach.line.given() {
            Some(line) if line >= 0.0 => Some(line as usize),
            _ => None,
        };
        Ok(Video {
            path,
            start: self.tempo.seconds(raw.time.value),
            fit,
            alpha: alpha.unwrap_or(Track::constant([1.0; 4])),
            dim: dim.unwrap_or_default(),
            line,
            origin,
        })
    }

    /// Reads a video's `alpha` or `dim`. `None` leaves the default.
    fn video_number(&mut self, origin: u32, name: &str, raw: &Unparsed) -> Option<Track<[f32; 4]>> {
        let path = format!("extra.json: videos[{origin}].{name}");
        let variable = self.variable(name, raw, &path)?;
        if let Some(finding) = misfit_finding(&variable, ValueKind::Numbers(1), &path) {
            self.report(finding);
            return None;
        }
        Some(variable.track)
    }

    /// `None` leaves the default. A value that cannot be read does so too, with a finding.
    fn variable(&mut self, name: &str, raw: &Unparsed, path: &str) -> Option<Variable> {
        match self.parse_variable(name, raw.as_ref()?) {
            Ok(variable) => variable,
            Err(error) => {
                let cause = Message::from(error);
                let message = msg!("extra-value-unreadable", name = name, cause = cause);
                self.report(Finding::new(Rule::BadValue, message).at_path(path));
                None
            }
        }
    }

    /// Reads a constant or a list of events. `None` if it is empty.
    fn parse_variable(&self, name: &str, raw: &RawValue) -> Result<Option<Variable>, FormatError> {
        let track;
        let lengths;
        if raw.get().contains('{') {
            let events = parse::<List<RawEvent>>(raw)?.items;
            track = self.track_of_events(&events);
            lengths = lengths_in(&events);
        } else {
            let constant: Numbers = parse(raw)?;
            if constant.count == 0 {
                return Ok(None);
            }
            track = Track::constant(components(&constant));
            lengths = vec![ValueLength {
                numbers: constant.count.into(),
                path_suffix: String::new(),
            }];
        }
        Ok(Some(Variable {
            name: name.to_owned(),
            track,
            lengths,
        }))
    }

    fn track_of_events(&self, events: &[RawEvent]) -> Track<[f32; 4]> {
        let mut track = TrackBuilder::with_capacity(events.len());
        for event in events {
            let start = self.tempo.seconds(event.start.value);
            let end = self.tempo.seconds(event.end.value);
            let from = components(&event.from);
            let to = components(&event.to);
            let curve = Curve::numbered(event.easing.or(1.0));
            let easing = Easing::between(curve, event.left.or(0.0), event.right.or(1.0));
            track.push(NewEvent {
                start,
                end,
                from,
                to,
                easing,
                origin: event.index,
            });
        }
        // Before its first event, a variable has that event's first value.
        track.finish(0, [0.0; 4], ReachBack::Always)
    }
}

/// Three numbers may turn out to be a colour, so they get a full alpha.
fn components(numbers: &Numbers) -> [f32; 4] {
    let mut components = numbers.values;
    if numbers.count == 3 {
        components[3] = 255.0;
    }
    components
}

/// The first value of each different length.
fn lengths_in(events: &[RawEvent]) -> Vec<ValueLength> {
    let mut lengths: Vec<ValueLength> = Vec::new();
    for event in events {
        for (field, value) in [("start", &event.from), ("end", &event.to)] {
            let numbers = usize::from(value.count);
            if lengths.iter().all(|known| known.numbers != numbers) {
                lengths.push(ValueLength {
                    numbers,
                    path_suffix: format!("[{}].{field}", event.index),
                });
            }
        }
    }
    lengths
}
