//! extra.json: shader effects and video backgrounds.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::json::{self, Beat, List, Number, Numbers, Text, object};
use crate::chart::{
    Curve, Easing, Effect, Extra, Tempo, Track, TrackBuilder, Variable, Video, VideoFit,
};
use crate::finding::{Finding, Rule};
use crate::{Message, Result, limits, msg};

/// Parsed only when its turn comes, so that one broken entry does not take the rest with it.
type Later = Option<Box<RawValue>>;

object! {
    Root, at most 1, "limit-records";
    "bpm" => tempo: Later,
    "effects" => effects: Option<Vec<Later>>,
    "videos" => videos: Option<Vec<Later>>,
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
    "vars" => variables: Option<BTreeMap<String, Later>>,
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
    "alpha" => alpha: Later,
    "dim" => dim: Later,
    "attach" => attach: Attachment,
}

object! {
    Attachment, at most 1, "limit-records";
    "line" => line: Number,
}

/// A broken effect or video is left out, with a finding.
pub fn read_extra(bytes: &[u8], chart_tempo: &Tempo) -> Result<(Extra, Vec<Finding>)> {
    limits::within(bytes.len(), limits::EXTRA_BYTES, "limit-bytes")?;
    let root: Root = json::parse(&super::decode(bytes))?;
    let (effects, videos) = (
        root.effects.unwrap_or_default(),
        root.videos.unwrap_or_default(),
    );
    limits::within(effects.len(), limits::EFFECTS, "limit-effects")?;
    limits::within(videos.len(), limits::VIDEOS, "limit-videos")?;
    let own_tempo = root.tempo.map(|raw| tempo(&raw)).transpose()?.flatten();
    let reader = Reader {
        tempo: own_tempo.as_ref().unwrap_or(chart_tempo),
    };

    let mut findings = Vec::new();
    if own_tempo.is_none() {
        findings.push(
            Finding::new(Rule::PhiraRefuses, msg!("phira-needs-field", field = "bpm"))
                .at_path("extra.json: bpm"),
        );
    }
    let effects = each(&effects, "effects", &mut findings, |raw, origin| {
        reader.effect(raw, origin)
    });
    let videos = each(&videos, "videos", &mut findings, |raw, origin| {
        reader.video(raw, origin)
    });
    Ok((Extra { effects, videos }, findings))
}

fn each<R: DeserializeOwned, T>(
    entries: &[Later],
    list: &str,
    findings: &mut Vec<Finding>,
    convert: impl Fn(R, u32) -> Result<T>,
) -> Vec<T> {
    let read = |(entry, origin): (&Later, u32)| {
        let outcome = parse(entry.as_ref()?).and_then(|raw| convert(raw, origin));
        let skipped = |cause| {
            Finding::new(
                Rule::Unsupported,
                msg!(
                    "extra-entry-skipped",
                    entry = format!("{list}[{origin}]"),
                    cause = cause
                ),
            )
        };
        outcome
            .map_err(|cause| {
                findings.push(skipped(cause).at_path(format!("extra.json: {list}[{origin}]")))
            })
            .ok()
    };
    entries.iter().zip(0..).filter_map(read).collect()
}

fn parse<T: DeserializeOwned>(raw: &RawValue) -> Result<T> {
    serde_json::from_str(raw.get())
        .map_err(|error| Message::quoting(json::without_position(&error)))
}

fn tempo(raw: &RawValue) -> Result<Option<Tempo>> {
    let entries = match raw.get().starts_with('[') {
        true => parse::<List<TempoEntry>>(raw)?
            .items
            .iter()
            .map(|e| (e.time.value, e.bpm.or(0.0)))
            .collect(),
        false => vec![(0.0, parse::<Number>(raw)?.or(0.0))],
    };
    match entries.iter().find(|entry| entry.1 < Tempo::SLOWEST_BPM) {
        Some(&(_, bpm)) => Err(msg!("bad-tempo", path = "bpm", bpm = bpm)),
        None => Ok(Tempo::new(entries)),
    }
}

struct Reader<'a> {
    tempo: &'a Tempo,
}

impl Reader<'_> {
    fn effect(&self, raw: RawEffect, origin: u32) -> Result<Effect> {
        let mut variables = Vec::new();
        for (name, value) in raw.variables.unwrap_or_default() {
            let track = self
                .track(&value)
                .map_err(|cause| cause.in_file(format!("vars.{name}")))?;
            variables.extend(track.map(|track| Variable { name, track }));
        }
        Ok(Effect {
            start: self.tempo.seconds(raw.start.value),
            end: self.tempo.seconds(raw.end.value),
            shader: raw
                .shader
                .name()
                .ok_or_else(|| msg!("field-missing", field = "shader"))?
                .to_owned(),
            global: raw.global.or(0.0) != 0.0,
            variables,
            origin,
        })
    }

    fn video(&self, raw: RawVideo, origin: u32) -> Result<Video> {
        Ok(Video {
            path: raw
                .path
                .name()
                .ok_or_else(|| msg!("field-missing", field = "path"))?
                .to_owned(),
            start: self.tempo.seconds(raw.time.value),
            fit: match raw.scale.name() {
                Some("inside") => VideoFit::Inside,
                Some("fit") => VideoFit::Stretch,
                _ => VideoFit::Cover,
            },
            alpha: self.track(&raw.alpha)?.unwrap_or(Track::constant([1.0; 4])),
            dim: self.track(&raw.dim)?.unwrap_or_default(),
            line: raw
                .attach
                .line
                .given()
                .filter(|&line| line >= 0.0)
                .map(|line| line as usize),
            origin,
        })
    }

    /// A constant or a list of events. `None` leaves the default.
    fn track(&self, raw: &Later) -> Result<Option<Track<[f32; 4]>>> {
        let Some(raw) = raw else { return Ok(None) };
        // Four numbers are a colour, in bytes.
        let value = |numbers: &Numbers| {
            numbers.values.map(|part| {
                if numbers.count == 4 {
                    part / 255.0
                } else {
                    part
                }
            })
        };
        if !raw.get().contains('{') {
            let constant: Numbers = parse(raw)?;
            return Ok((constant.count > 0).then(|| Track::constant(value(&constant))));
        }
        let events = parse::<List<RawEvent>>(raw)?.items;
        let mut track = TrackBuilder::with_capacity(events.len());
        for event in events {
            let span = (
                self.tempo.seconds(event.start.value),
                self.tempo.seconds(event.end.value),
            );
            let easing = Easing::between(
                Curve::numbered(event.easing.or(1.0)),
                event.left.or(0.0),
                event.right.or(1.0),
            );
            track.push(
                span,
                (value(&event.from), value(&event.to)),
                easing,
                event.index,
            );
        }
        Ok(Some(track.finish(0, [0.0; 4], |_| true)))
    }
}
