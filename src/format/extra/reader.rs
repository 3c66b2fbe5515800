//! Reads extra.json entry by entry, so that a broken one spares the rest.

use serde_json::value::RawValue;

use super::misfit::misfit_finding;
use super::raw::{self, Unparsed};
use super::tempo;
use super::variables;
use crate::chart::{
    Effect, Extra, Rules, Tempo, TempoChange, Track, ValueKind, Variable, Video, VideoFit,
};
use crate::format::clock::Clock;
use crate::format::error::{FormatError, Result};
use crate::format::json::{self, KeyIssues, List, Number, Numbers, Text};
use crate::format::place::at_field;
use crate::format::text::decode;
use crate::report::{Cause, Finding, FindingCollector, Rule, limits};
use crate::{Message, msg};

/// The result of reading extra.json.
#[derive(Clone, Debug)]
pub struct ExtraFile {
    pub extra: Extra,
    pub findings: Vec<Finding>,
}

/// A broken effect or video is left out, with a finding.
pub fn read_extra(bytes: &[u8], chart_tempo: &Tempo, rules: Rules) -> Result<ExtraFile> {
    limits::within(bytes.len(), limits::EXTRA_BYTES, "limit-bytes")?;
    let root: raw::Root = json::parse(&decode(bytes))?;
    let effects = root.effects.value.unwrap_or_default();
    limits::within(effects.len(), limits::EFFECTS, "limit-effects")?;
    let videos = root.videos.value.unwrap_or_default();
    limits::within(videos.len(), limits::VIDEOS, "limit-videos")?;

    let mut reporter = Reporter::new(PATH_PREFIX);
    reporter.check_keys(root.key_issues, "", String::new);
    let own_tempo = read_tempo(&root.tempo, rules, &mut reporter)?;

    let mut reader = EntryReader {
        clock: Clock {
            tempo: own_tempo.as_ref().unwrap_or(chart_tempo),
            bpm_factor: 1.0,
        },
        rules,
        reporter: &mut reporter,
    };
    let extra = Extra {
        effects: reader.read_list("effects", &effects, EntryReader::read_effect),
        videos: reader.read_list("videos", &videos, EntryReader::read_video),
    };
    if let Some(own_tempo) = &own_tempo
        && let Some(finding) = tempo::difference(&extra, own_tempo, chart_tempo)
    {
        reporter.add(finding);
    }
    let findings = reporter.into_findings();
    Ok(ExtraFile { extra, findings })
}

/// Reads one number, or a list of changes. Returns `None` if there is neither.
fn read_tempo(raw: &Unparsed, rules: Rules, reporter: &mut Reporter) -> Result<Option<Tempo>> {
    let Some(raw) = raw else {
        return Ok(None);
    };
    let mut changes = Vec::new();
    if raw.get().starts_with('[') {
        for entry in raw::parse::<List<raw::TempoEntry>>(raw)?.items {
            reporter.check_keys(entry.key_issues, "bpm", || format!("bpm[{}]", entry.index));
            changes.push(TempoChange {
                beat: entry.time.value,
                bpm: valid_bpm(entry.bpm)?,
            });
        }
    } else {
        changes.push(TempoChange {
            beat: 0.0,
            bpm: valid_bpm(raw::parse(raw)?)?,
        });
    }
    Ok(match rules {
        Rules::Rpe => Tempo::new(changes),
        Rules::Phira => Tempo::in_file_order(&changes),
    })
}

fn valid_bpm(number: Number) -> Result<f64> {
    let bpm = number.or(0.0);
    if bpm < Tempo::MIN_BPM {
        let path = "bpm".to_owned();
        return Err(FormatError::BadTempo { path, bpm });
    }
    Ok(bpm)
}

fn required(text: &Text, field: &'static str) -> Result<String> {
    match text.name() {
        Some(name) => Ok(name.to_owned()),
        None => Err(FormatError::MissingField(field)),
    }
}

/// A finding's path names the file too, since any other path is in the chart.
const PATH_PREFIX: &str = "extra.json: ";

pub fn in_file(path: &str) -> String {
    format!("{PATH_PREFIX}{path}")
}

pub(super) struct Reporter {
    findings: FindingCollector,
    path_prefix: &'static str,
}

impl Reporter {
    pub fn new(path_prefix: &'static str) -> Self {
        Self {
            findings: FindingCollector::sharing(1),
            path_prefix,
        }
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings.into_findings()
    }

    fn whole_path(&self, path: &str) -> String {
        format!("{}{path}", self.path_prefix)
    }

    pub fn report_skipped(&mut self, path: &str, error: FormatError) {
        let message = msg!(
            "extra-entry-skipped",
            entry = path,
            cause = Message::from(error)
        );
        self.report(Rule::Unsupported, message, path);
    }

    fn add(&mut self, finding: Finding) {
        self.findings.add(Cause::of(&finding.message), || finding);
    }

    fn report(&mut self, rule: Rule, message: Message, path: &str) {
        self.add(Finding::new(rule, message).at_path(self.whole_path(path)));
    }

    /// Reports an object's unsupported keys, once for each kind of `owner`. `path` gives the
    /// object's place, which is empty for the root.
    fn check_keys(&mut self, issues: KeyIssues, owner: &'static str, path: impl Fn() -> String) {
        if !issues.has_unsupported_key() {
            return;
        }
        for key in issues.unsupported_keys() {
            let message = msg!("unsupported-key", key = key);
            let cause = Cause {
                field: key,
                owner,
                problem: message.id(),
            };
            self.findings.add_once(cause, || {
                let finding = Finding::new(Rule::Unsupported, message);
                at_field(
                    finding.at_path(format!("{}{}", self.path_prefix, path())),
                    key,
                )
            });
        }
    }
}

pub(super) struct EntryReader<'a> {
    pub clock: Clock<'a>,
    pub rules: Rules,
    pub reporter: &'a mut Reporter,
}

impl EntryReader<'_> {
    fn read_list<T>(
        &mut self,
        list_name: &str,
        entries: &[Unparsed],
        read_entry: fn(&mut Self, &RawValue, u32) -> Result<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        for (origin, entry) in entries.iter().enumerate() {
            let Some(entry) = entry else { continue };
            match read_entry(self, entry, origin as u32) {
                Ok(item) => items.push(item),
                Err(error) => {
                    let path = format!("{list_name}[{origin}]");
                    self.reporter.report_skipped(&path, error);
                }
            }
        }
        items
    }

    fn read_effect(&mut self, entry: &RawValue, origin: u32) -> Result<Effect> {
        self.effect_of(raw::parse(entry)?, &format!("effects[{origin}]"))
    }

    /// `place` is its path within its file.
    pub fn effect_of(&mut self, raw: raw::Effect, place: &str) -> Result<Effect> {
        let shader = required(&raw.shader, "shader")?;
        self.reporter
            .check_keys(raw.key_issues, "effects", || place.to_owned());
        let mut variables = Vec::new();
        for (name, value) in raw.variables.value.unwrap_or_default() {
            let path = format!("{place}.vars.{name}");
            if let Some(variable) = self.read_variable(&name, &value, &path) {
                variables.push(variable);
            }
        }
        Ok(Effect {
            start: self.clock.seconds(raw.start),
            end: self.clock.seconds(raw.end),
            shader,
            global: raw.global.or(0.0) != 0.0,
            variables,
            path: self.reporter.whole_path(place),
            is_in_chart: false,
        })
    }

    fn read_video(&mut self, entry: &RawValue, origin: u32) -> Result<Video> {
        let raw: raw::Video = raw::parse(entry)?;
        let path = required(&raw.path, "path")?;
        self.reporter
            .check_keys(raw.key_issues, "videos", || format!("videos[{origin}]"));
        self.reporter
            .check_keys(raw.attach.key_issues, "attach", || {
                format!("videos[{origin}].attach")
            });
        let alpha = self.read_video_number(origin, "alpha", &raw.alpha);
        let dim = self.read_video_number(origin, "dim", &raw.dim);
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
            start: self.clock.seconds(raw.time),
            fit,
            alpha: alpha.unwrap_or(Track::constant([1.0; 4])),
            dim: dim.unwrap_or_default(),
            line,
            origin,
        })
    }

    /// Reads a video's `alpha` or `dim`. Returns `None` if the default is to be used.
    fn read_video_number(
        &mut self,
        origin: u32,
        name: &str,
        raw: &Unparsed,
    ) -> Option<Track<[f32; 4]>> {
        let path = format!("videos[{origin}].{name}");
        let variable = self.read_variable(name, raw, &path)?;
        if let Some(finding) = misfit_finding(&variable, ValueKind::Numbers(1), &in_file(&path)) {
            self.reporter.add(finding);
            return None;
        }
        Some(variable.track)
    }

    /// Returns `None` if the default is to be used. A value that cannot be read is also reported.
    fn read_variable(&mut self, name: &str, raw: &Unparsed, path: &str) -> Option<Variable> {
        match self.parse_variable(name, raw.as_ref()?, path) {
            Ok(variable) => variable,
            Err(error) => {
                let cause = Message::from(error);
                let message = msg!("extra-value-unreadable", name = name, cause = cause);
                self.reporter.report(Rule::BadValue, message, path);
                None
            }
        }
    }

    /// Reads a constant or a list of events. Returns `None` if it is empty.
    fn parse_variable(
        &mut self,
        name: &str,
        raw: &RawValue,
        path: &str,
    ) -> Result<Option<Variable>> {
        if raw::has_events(raw) {
            let events = raw::parse::<List<raw::Event>>(raw)?.items;
            for event in &events {
                let event_path = || format!("{path}[{}]", event.index);
                let issues = event.key_issues.except(&["customEasing"]);
                self.reporter.check_keys(issues, "events", event_path);
                if self.reporter.path_prefix == PATH_PREFIX
                    && event.rare.get("customEasing").is_some()
                {
                    let message = msg!("phira-ignores-variable-easing");
                    self.reporter
                        .report(Rule::PhiraDiffers, message, &event_path());
                }
            }
            let report = |index: u32, cause: Message| {
                let message = msg!("next-unplayed", key = "customEasing", cause = cause);
                let path = format!("{path}[{index}].customEasing");
                self.reporter.report(Rule::BadValue, message, &path);
            };
            return Ok(Some(variables::from_events(
                name, &events, self.clock, self.rules, report,
            )));
        }
        let constant: Numbers = raw::parse(raw)?;
        if constant.count == 0 {
            return Ok(None);
        }
        Ok(Some(variables::from_constant(name, &constant)))
    }
}
