//! RPE's JSON.

mod events;
mod notes;
mod notices;
mod raw;

use glam::Vec2;
use notices::{BYTE, Demand::*, INT32, Notices, Record};
pub use raw::Root;

use super::json::{Beat, ChartText, Form, Oddities, Text};
use super::{ChartFile, Format, Metadata, fathers};
use crate::chart::{
    Caption, Chart, DEFAULT_LINE_COLOR, HudElement, Line, Look, SpeedEra, SpeedTrack, Tempo,
    TempoChange, Track, TrackKind,
};
use crate::format::error::{FormatError, Result};
use crate::msg;
use crate::report::{Finding, Rule};

pub fn read(text: &ChartText, root: Root) -> Result<ChartFile> {
    let mut notices = Notices::new(None, 1);
    notices.enter(Record::Root, None, root.oddities);
    notices.presence(
        "judgeLineList",
        if root.lines.is_some() {
            Form::Plain
        } else {
            Form::Absent
        },
        Required,
    );
    let meta = &root.meta;
    notices.enter(Record::Meta, None, meta.oddities);
    notices.integer("offset", meta.offset, INT32, Required);
    let version = meta.version.or(0.0);
    if version.is_nan() {
        notices.report(Rule::BadValue, "RPEVersion", msg!("bad-version"));
    }

    // A broken line is the more useful thing to hear of, so the lines are read even when there is no tempo.
    let tempo = tempo(&root, &mut notices);
    let stand_in = Tempo::constant(60.0).expect("a valid tempo");
    let read = text.lines(|raw: raw::Line, index, count| {
        let tempo = tempo.as_ref().unwrap_or(&stand_in);
        LineReader {
            tempo,
            version,
            factor: 1.0,
            notices: Notices::new(Some(index), count),
        }
        .read(&raw)
    })?;
    let tempo = tempo?;

    let mut findings = notices.collector.into_findings();
    let (mut lines, mut named_fathers) = (
        Vec::with_capacity(read.len()),
        Vec::with_capacity(read.len()),
    );
    for (line, father, noticed) in read {
        lines.push(line);
        named_fathers.push(father);
        findings.extend(noticed);
    }
    fathers::link(&mut lines, &named_fathers, &mut findings);

    let owned = |text: &Text| text.name().map(str::to_owned);
    let metadata = Metadata {
        name: owned(&meta.name),
        level: owned(&meta.level),
        charter: owned(&meta.charter),
        composer: owned(&meta.composer),
        illustrator: owned(&meta.illustrator),
        music: owned(&meta.song),
        illustration: owned(&meta.background),
    };
    ChartFile::new(
        Chart::new(lines, tempo, meta.offset.or(0.0) / 1e3),
        Format::Rpe,
        metadata,
        findings,
    )
}

fn tempo(root: &Root, notices: &mut Notices) -> Result<Tempo> {
    let entries = &root.tempos.items;
    for entry in entries {
        notices.enter(Record::Tempo { index: entry.index }, None, entry.oddities);
        notices.beat("startTime", entry.start);
        notices.decimal("bpm", entry.bpm, Required);
        if entry.bpm.or(0.0) < Tempo::MIN_BPM {
            return Err(FormatError::BadTempo {
                path: format!("BPMList[{}].bpm", entry.index),
                bpm: entry.bpm.or(0.0),
            });
        }
    }
    if !entries.is_sorted_by(|a, b| a.start.value <= b.start.value) {
        notices.enter(Record::Root, None, Oddities::default());
        notices.report(
            Rule::PhiraDiffers,
            "BPMList",
            msg!("phira-unsorted", list = "BPMList"),
        );
    }
    let pairs = entries
        .iter()
        .map(|entry| TempoChange {
            beat: entry.start.value,
            bpm: entry.bpm.or(0.0),
        })
        .collect();
    Tempo::new(pairs).ok_or(FormatError::NoTempo { list: "BPMList" })
}

struct LineReader<'a> {
    tempo: &'a Tempo,
    version: f64,
    /// The line's `bpmfactor`.
    factor: f64,
    notices: Notices,
}

impl LineReader<'_> {
    #[inline]
    fn seconds(&self, beat: Beat) -> f64 {
        self.tempo.seconds(beat.value) * self.factor
    }

    /// The line, the father that it names, and what was noticed.
    fn read(mut self, raw: &raw::Line) -> (Line, f64, Vec<Finding>) {
        self.check_line_fields(raw);
        self.factor = Some(raw.bpm_factor.or(1.0))
            .filter(|&factor| factor > 0.0)
            .unwrap_or(1.0);
        let era = match self.version {
            170.0.. => SpeedEra::EasedSpeed,
            162.0.. => SpeedEra::EasedFloor,
            _ => SpeedEra::Linear,
        };
        let mut line = Line::plain();
        line.look = self.look(raw);
        line.name = raw.name.name().unwrap_or_default().to_owned();
        line.bpm_factor = self.factor;
        line.covers = raw.is_cover.or(1.0) == 1.0;
        line.rotates_with_father = raw
            .rotates_with_father
            .given()
            .map_or(self.version >= 163.0, |flag| flag != 0.0);
        line.x = self.layers(raw, TrackKind::X, |layer| &layer.x);
        line.y = self.layers(raw, TrackKind::Y, |layer| &layer.y);
        line.rotation = self.layers(raw, TrackKind::Rotation, |layer| &layer.rotation);
        line.alpha = self.layers(raw, TrackKind::Alpha, |layer| &layer.alpha);
        let speeds = self.layers(raw, TrackKind::Speed, |layer| &layer.speed);
        line.speed = speeds
            .into_iter()
            .map(|track| SpeedTrack::new(track, era))
            .collect();
        line.incline = self.track(&raw.extended.incline, TrackKind::Incline, 0, 0.0);
        line.controls = self.controls(raw);
        let notes;
        (notes, line.hit_sounds) = self.notes(&raw.notes.items);
        line.set_notes(notes);
        (
            line,
            raw.father.or(-1.0),
            self.notices.collector.into_findings(),
        )
    }

    fn check_line_fields(&mut self, raw: &raw::Line) {
        let notices = &mut self.notices;
        for layer in &raw.layers.items {
            notices.enter(Record::Layer { index: layer.index }, None, layer.oddities);
        }
        notices.enter(Record::Extended, None, raw.extended.oddities);
        notices.enter(Record::Line, None, raw.oddities);
        notices.presence("Name", raw.name.form, Required);
        notices.presence("Texture", raw.texture.form, Required);
        notices.presence("eventLayers", raw.layers.form, Required);
        notices.integer("isCover", raw.is_cover, BYTE, Required);
        notices.integer("zOrder", raw.z_order, INT32, NotNull);
        notices.integer("father", raw.father, INT32, Optional);
        if !matches!(
            raw.rotates_with_father.form,
            Form::Absent | Form::Null | Form::Boolean
        ) {
            notices.report(
                Rule::PhiraRefuses,
                "rotateWithFather",
                msg!("phira-needs-boolean", field = "rotateWithFather"),
            );
        }
        if raw.bpm_factor.or(1.0) <= 0.0 {
            notices.report(
                Rule::BadValue,
                "bpmfactor",
                msg!("bad-bpm-factor", value = raw.bpm_factor.or(1.0)),
            );
        }
        let texture = &raw.texture;
        if texture.form.is_given() && texture.name().unwrap_or_default() != &*texture.value
            || texture.value.is_empty() && texture.form == Form::Plain
        {
            notices.report(Rule::PhiraRefuses, "Texture", msg!("phira-padded-texture"));
        }
    }

    fn layers<V>(
        &mut self,
        raw: &raw::Line,
        kind: TrackKind,
        list: fn(&raw::Layer) -> &raw::Events,
    ) -> Vec<Track<V>>
    where
        super::json::Number: events::Value<V>,
        V: Clone + Default + PartialEq,
    {
        let lists = || {
            raw.layers
                .items
                .iter()
                .map(|layer| (layer.index, list(layer)))
                .filter(|(_, list)| list.form.is_given())
        };
        if kind != TrackKind::Speed {
            self.notices.empty_layers(
                kind,
                lists().map(|(layer, list)| (layer, list.items.is_empty())),
            );
        }
        let filled = lists().filter(|(_, list)| !list.items.is_empty());
        let mut tracks: Vec<_> = filled
            .map(|(layer, list)| self.track(list, kind, layer, V::default()))
            .collect();
        tracks.shrink_to_fit();
        tracks
    }

    fn look(&mut self, raw: &raw::Line) -> Look {
        let extended = &raw.extended;
        let texture = raw
            .texture
            .name()
            .filter(|&name| name != "line.png")
            .map(str::to_owned);
        let attached = raw.attach_ui.name();
        let drives = HudElement::ALL
            .into_iter()
            .find(|element| Some(element.name()) == attached);
        if raw.attach_ui.form == Form::Plain && drives.is_none() {
            let message = msg!("phira-unknown-ui", name = &*raw.attach_ui.value);
            self.notices.report(Rule::PhiraRefuses, "attachUI", message);
        }
        let is_bar = texture.is_none() && drives.is_none() && extended.text.items.is_empty();
        if is_bar {
            self.notices
                .enter(Record::Extended, None, Oddities::default());
            for (key, form, length) in [
                ("textEvents", extended.text.form, extended.text.length),
                ("paintEvents", extended.paint.form, extended.paint.length),
            ] {
                if form.is_given() && length == 0 {
                    let message = msg!("phira-empty-list-hides-line", key = key);
                    self.notices.report(Rule::PhiraDiffers, key, message);
                }
            }
        }
        Look {
            scale_x: self.track(&extended.scale_x, TrackKind::ScaleX, 0, 1.0),
            scale_y: self.track(&extended.scale_y, TrackKind::ScaleY, 0, 1.0),
            color: self.track(
                &extended.color,
                TrackKind::Color,
                0,
                if is_bar {
                    DEFAULT_LINE_COLOR
                } else {
                    [255.0; 3]
                },
            ),
            text: self.track(&extended.text, TrackKind::Text, 0, Caption::default()),
            gif: self.track(&extended.gif, TrackKind::Gif, 0, 0.0),
            paint: self.track(&extended.paint, TrackKind::Paint, 0, 0.0),
            anchor: Vec2::from(raw.anchor.or([0.5; 2])),
            z_order: raw.z_order.or(0.0) as i32,
            texture,
            drives,
        }
    }
}
