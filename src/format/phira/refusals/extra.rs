//! What Phira refuses in extra.json. Any fault there fails the whole chart.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::fields::Presence::{NotNull, Required};
use super::fields::{Fields, INT32, every_key};
use crate::format::error::FormatError;
use crate::format::extra::in_file;
use crate::format::extra::raw::{self, Unparsed};
use crate::format::json::{self, Form, List, Number};
use crate::report::{Cause, Finding, FindingCollector, Rule, limits};
use crate::{Message, msg};

const VIDEO_SCALES: [&str; 3] = ["cropCenter", "inside", "fit"];

/// `line_count` is the number of the chart's judge lines.
pub fn of_extra(bytes: &[u8], line_count: usize) -> Vec<Finding> {
    let root = match parse_root(bytes) {
        Ok(root) => root,
        Err(message) => {
            return vec![Finding::new(Rule::PhiraRefuses, message).at_path("extra.json")];
        }
    };
    let mut checker = Checker {
        findings: FindingCollector::sharing(1),
        line_count,
    };
    checker.check_root(&root);
    checker.findings.into_findings()
}

fn parse_root(bytes: &[u8]) -> Result<raw::Root, Message> {
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => json::parse(text).map_err(unreadable),
        _ => Err(msg!("phira-not-utf8")),
    }
}

fn unreadable(error: FormatError) -> Message {
    msg!("phira-unreadable", cause = Message::from(error))
}

/// An event, of which only the types of its values matter.
#[derive(Deserialize)]
struct EventOf<V> {
    #[serde(rename = "start")]
    _from: V,
    #[serde(rename = "end")]
    _to: V,
}

/// Whether a variable is a `V`, or events that all go from a `V` to a `V`.
fn is_made_of<V: DeserializeOwned>(variable: &RawValue) -> bool {
    raw::parse::<V>(variable).is_ok() || raw::parse::<Vec<EventOf<V>>>(variable).is_ok()
}

struct Checker {
    findings: FindingCollector,
    line_count: usize,
}

impl Checker {
    /// `path` is the object's place in the file, which is empty for the root.
    fn check_object(&mut self, owner: &'static str, path: &str, check: impl FnOnce(&mut Fields)) {
        let locate = |finding: Finding| finding.at_path(in_file(path));
        check(&mut Fields::new(&mut self.findings, owner, &locate));
    }

    fn refuse(&mut self, path: &str, message: Message) {
        self.findings.add(Cause::of(&message), || {
            Finding::new(Rule::PhiraRefuses, message).at_path(in_file(path))
        });
    }

    /// Returns `None`, with a finding, for a value that not even we can read.
    fn parse_or_refuse<T: DeserializeOwned>(&mut self, value: &RawValue, path: &str) -> Option<T> {
        match raw::parse(value) {
            Ok(parsed) => Some(parsed),
            Err(error) => {
                self.refuse(path, unreadable(error));
                None
            }
        }
    }

    fn check_root(&mut self, root: &raw::Root) {
        let effects = root.effects.value.as_deref().unwrap_or_default();
        let videos = root.videos.value.as_deref().unwrap_or_default();
        self.check_object("", "", |fields| {
            fields.check_repeats(root, every_key);
            if root.tempo.is_none() {
                fields.check_presence("bpm", Form::Absent, Required);
            }
            fields.check_presence("effects", root.effects.form, NotNull);
            fields.check_presence("videos", root.videos.form, NotNull);
        });
        if let Some(tempo) = &root.tempo {
            self.check_tempo(tempo, !effects.is_empty() || !videos.is_empty());
        }
        self.check_entries("effects", effects, Self::check_effect);
        self.check_entries("videos", videos, Self::check_video);
    }

    fn check_tempo(&mut self, tempo: &RawValue, is_used: bool) {
        if !tempo.get().starts_with('[') {
            if let Some(bpm) = self.parse_or_refuse::<Number>(tempo, "bpm") {
                self.check_object("", "", |fields| fields.check_f64("bpm", bpm, Required));
            }
            return;
        }
        let Some(entries) = self.parse_or_refuse::<List<raw::TempoEntry>>(tempo, "bpm") else {
            return;
        };
        self.check_object("", "", |fields| {
            fields.check_list("bpm", &entries, Required);
            if entries.length == 0 && is_used {
                fields.refuse_once("bpm", "phira-empty-list");
            }
        });
        for entry in &entries.items {
            self.check_object("bpm", &format!("bpm[{}]", entry.index), |fields| {
                fields.check_repeats(entry, every_key);
                fields.check_beat("time", entry.time, Required);
                fields.check_f64("bpm", entry.bpm, Required);
            });
        }
    }

    fn check_entries<T: DeserializeOwned>(
        &mut self,
        list: &'static str,
        entries: &[Unparsed],
        check_entry: fn(&mut Self, &T, &str),
    ) {
        for (index, entry) in entries.iter().enumerate().take(limits::EFFECTS) {
            let Some(entry) = entry else {
                self.check_object("", "", |fields| {
                    fields.refuse_once(list, "phira-needs-objects")
                });
                continue;
            };
            let path = format!("{list}[{index}]");
            if let Some(entry) = self.parse_or_refuse(entry, &path) {
                check_entry(self, &entry, &path);
            }
        }
    }

    fn check_effect(&mut self, effect: &raw::Effect, path: &str) {
        self.check_object("effects", path, |fields| {
            fields.check_repeats(effect, every_key);
            fields.check_beat("start", effect.start, Required);
            fields.check_beat("end", effect.end, Required);
            fields.check_file_name("shader", &effect.shader, Required);
            fields.check_boolean("global", effect.global, NotNull);
            fields.check_presence("vars", effect.variables.form, NotNull);
        });
        for (name, variable) in effect.variables.value.iter().flatten() {
            let Some(variable) = variable else {
                continue;
            };
            let path = format!("{path}.vars.{name}");
            if is_made_of::<f32>(variable)
                || is_made_of::<[f32; 2]>(variable)
                || is_made_of::<[u8; 4]>(variable)
            {
                self.check_events(name, variable, &path);
            } else {
                self.refuse(&path, msg!("phira-variable-type", name = name));
            }
        }
    }

    fn check_video(&mut self, video: &raw::Video, path: &str) {
        self.check_object("videos", path, |fields| {
            fields.check_repeats(video, every_key);
            fields.check_file_name("path", &video.path, Required);
            fields.check_beat("time", video.time, NotNull);
            fields.check_word("scale", &video.scale, &VIDEO_SCALES, NotNull);
            fields.check_object("attach", &video.attach);
        });
        if video.attach.form.is_given() {
            let lines = 0.0..=self.line_count as f64 - 1.0;
            self.check_object("attach", &format!("{path}.attach"), |fields| {
                fields.check_repeats(&video.attach, every_key);
                fields.check_integer("line", video.attach.line, lines, Required);
            });
        }
        for (name, variable) in [("alpha", &video.alpha), ("dim", &video.dim)] {
            let Some(variable) = variable else {
                continue;
            };
            let path = format!("{path}.{name}");
            if is_made_of::<f32>(variable) {
                self.check_events(name, variable, &path);
            } else {
                self.refuse(&path, msg!("phira-needs-number", field = name));
            }
        }
    }

    /// Checks the events of a variable whose values are of a right type. A constant has none.
    fn check_events(&mut self, name: &str, variable: &RawValue, path: &str) {
        if raw::parse::<[f32; 0]>(variable).is_ok() {
            self.refuse(path, msg!("phira-empty-list", field = name));
        }
        if !raw::has_events(variable) {
            return;
        }
        let Some(events) = self.parse_or_refuse::<List<raw::Event>>(variable, path) else {
            return;
        };
        for event in &events.items {
            self.check_object("events", &format!("{path}[{}]", event.index), |fields| {
                fields.check_repeats(event, every_key);
                fields.check_beat("startTime", event.start, Required);
                fields.check_beat("endTime", event.end, Required);
                fields.check_integer("easingType", event.easing, INT32, Required);
                fields.check_f32("easingLeft", event.left, NotNull);
                fields.check_f32("easingRight", event.right, NotNull);
            });
        }
    }
}
