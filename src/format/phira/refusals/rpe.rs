//! What Phira refuses in the fields of an RPE chart.

use super::fields::Presence::{NotNull, Optional, Required};
use super::fields::{BYTE, Fields, INT32, UINT16, every_key};
use crate::chart::ControlKind;
use crate::chart::{HudElement, Tempo, TrackKind};
use crate::format::json::{Beat, Form, LinePosition, List, Number, Numbers, Text};
use crate::format::place::{at_field, track_key};
use crate::format::rpe::Record;
use crate::format::rpe::raw::{self, Event, Events};
use crate::msg;
use crate::report::{Finding, FindingCollector, Rule};
use crate::time::Span;

pub fn of_rpe_root(root: &raw::Root) -> Vec<Finding> {
    let mut findings = FindingCollector::sharing(1);
    let mut fields = Fields::new(&mut findings, "", &std::convert::identity);
    fields.check_repeats(root, |key| {
        matches!(key, "BPMList" | "META" | "judgeLineList")
    });
    fields.check_list("BPMList", &root.tempos, Required);
    if root.lines.is_none() {
        fields.check_presence("judgeLineList", Form::Absent, Required);
    }

    let locate = |finding| Record::Meta.locate(finding, None);
    let mut fields = Fields::new(&mut findings, Record::Meta.group(), &locate);
    fields.check_repeats(&root.meta, |key| matches!(key, "offset" | "RPEVersion"));
    fields.check_integer("offset", root.meta.offset, INT32, Required);

    for entry in &root.tempos.items {
        let record = Record::Tempo { index: entry.index };
        let locate = |finding| record.locate(finding, None);
        let mut fields = Fields::new(&mut findings, record.group(), &locate);
        fields.check_repeats(entry, every_key);
        fields.check_f64("bpm", entry.bpm, Required);
        check_finite_beat(&mut fields, "startTime", entry.start);
    }
    findings.into_findings()
}

pub fn of_rpe_line(raw: &raw::Line, position: LinePosition, tempo: &Tempo) -> Vec<Finding> {
    let mut checker = LineChecker {
        findings: FindingCollector::sharing(position.line_count),
        line: position.index,
        tempo,
    };
    checker.check_line(raw);
    checker.check_layers(&raw.layers.items);
    checker.check_extended(&raw.extended);
    for kind in ControlKind::ALL {
        // Phira has no skew.
        if kind != ControlKind::Skew {
            checker.check_control(kind.list(raw), kind);
        }
    }
    for note in &raw.notes.items {
        checker.check_note(note);
    }
    checker.findings.into_findings()
}

/// For a line whose father does not exist, or whose chain of fathers never ends.
pub fn of_bad_father(line: usize) -> Finding {
    let finding = Finding::new(Rule::PhiraRefuses, msg!("phira-bad-father"));
    at_field(Record::Line.locate(finding, Some(line)), "father")
}

/// Checks a beat whose time goes into Phira's floor, which a time that is not finite spoils.
#[inline(always)]
fn check_finite_beat(fields: &mut Fields, field: &'static str, beat: Beat) {
    fields.check_beat(field, beat, Required);
    if beat.has_zero_denominator {
        fields.refuse_once(field, "phira-zero-denominator");
    }
}

/// Every floor runs to the latest end of these kinds of event, and of speed events.
fn end_reaches_floor(kind: TrackKind) -> bool {
    !matches!(
        kind,
        TrackKind::Incline | TrackKind::Color | TrackKind::Gif | TrackKind::Paint
    )
}

/// The `start` or the `end` of an event.
trait EventValue {
    fn check(&self, fields: &mut Fields, field: &'static str);
}

impl EventValue for Number {
    #[inline(always)]
    fn check(&self, fields: &mut Fields, field: &'static str) {
        fields.check_f32(field, *self, Required);
    }
}

impl EventValue for Numbers {
    fn check(&self, fields: &mut Fields, field: &'static str) {
        fields.check_color(field, self, Required);
    }
}

impl EventValue for Text {
    fn check(&self, fields: &mut Fields, field: &'static str) {
        fields.check_text(field, self, Required);
    }
}

struct LineChecker<'a> {
    findings: FindingCollector,
    /// The line's place in `judgeLineList`.
    line: usize,
    tempo: &'a Tempo,
}

impl LineChecker<'_> {
    fn check_record(&mut self, record: Record, check: impl FnOnce(&mut Fields)) {
        let locate = |finding| record.locate(finding, Some(self.line));
        check(&mut Fields::new(
            &mut self.findings,
            record.group(),
            &locate,
        ));
    }

    /// Checks an event or a note, whose findings get its times.
    #[inline]
    fn check_timed(&mut self, record: Record, beats: [Beat; 2], check: impl FnOnce(&mut Fields)) {
        let locate = |mut finding: Finding| {
            let [from, to] = beats.map(|beat| self.tempo.seconds(beat.value));
            finding.span = Some(Span::new(from, to.max(from)));
            record.locate(finding, Some(self.line))
        };
        check(&mut Fields::new(
            &mut self.findings,
            record.group(),
            &locate,
        ));
    }

    fn check_line(&mut self, raw: &raw::Line) {
        self.check_record(Record::Line, |fields| {
            fields.check_repeats(raw, |key| {
                !matches!(key, "bpmfactor" | "anchor" | "skewControl")
            });
            fields.check_text("Name", &raw.name, Required);
            fields.check_file_name("Texture", &raw.texture, Required);
            // A layer may be null.
            fields.check_presence("eventLayers", raw.layers.form, Required);
            if raw.layers.has_empty_item {
                fields.refuse_once("eventLayers", "phira-needs-objects");
            }
            fields.check_object("extended", &raw.extended);
            fields.check_list("notes", &raw.notes, Optional);
            fields.check_integer("isCover", raw.is_cover, BYTE, Required);
            fields.check_integer("zOrder", raw.z_order, INT32, NotNull);
            fields.check_integer("father", raw.father, INT32, Optional);
            fields.check_boolean("rotateWithFather", raw.rotates_with_father, Optional);
            let elements = HudElement::ALL.map(HudElement::name);
            fields.check_word("attachUI", &raw.attach_ui, &elements, Optional);
        });
    }

    fn check_layers(&mut self, layers: &[raw::Layer]) {
        for layer in layers {
            self.check_record(Record::Layer { index: layer.index }, |fields| {
                fields.check_repeats(layer, every_key);
            });
            self.check_events(&layer.speed, TrackKind::Speed, layer.index);
        }
        self.check_summed_lists(layers, TrackKind::X, |layer| &layer.x);
        self.check_summed_lists(layers, TrackKind::Y, |layer| &layer.y);
        self.check_summed_lists(layers, TrackKind::Rotation, |layer| &layer.rotation);
        self.check_summed_lists(layers, TrackKind::Alpha, |layer| &layer.alpha);
    }

    /// If the first layer that has the list has events in it, Phira cannot add a later `[]`.
    fn check_summed_lists(
        &mut self,
        layers: &[raw::Layer],
        kind: TrackKind,
        list_of: fn(&raw::Layer) -> &Events,
    ) {
        let mut first_has_events = None;
        for layer in layers {
            let events = list_of(layer);
            if !events.form.is_given() {
                continue;
            }
            self.check_events(events, kind, layer.index);
            let is_summed = *first_has_events.get_or_insert(events.length > 0);
            if is_summed && events.length == 0 {
                let layer = layer.index;
                self.check_record(Record::Track { kind, layer }, |fields| {
                    fields.refuse("", msg!("phira-empty-later-layer", key = track_key(kind)));
                });
            }
        }
    }

    fn check_extended(&mut self, extended: &raw::Extended) {
        self.check_record(Record::Extended, |fields| {
            fields.check_repeats(extended, every_key);
        });
        self.check_events(&extended.scale_x, TrackKind::ScaleX, 0);
        self.check_events(&extended.scale_y, TrackKind::ScaleY, 0);
        self.check_events(&extended.incline, TrackKind::Incline, 0);
        self.check_events(&extended.gif, TrackKind::Gif, 0);
        self.check_events(&extended.paint, TrackKind::Paint, 0);
        self.check_events(&extended.color, TrackKind::Color, 0);
        self.check_events(&extended.text, TrackKind::Text, 0);
    }

    /// `layer` is 0 for a list in `extended`.
    fn check_events<V: EventValue>(&mut self, events: &Events<V>, kind: TrackKind, layer: u32) {
        let owner = if kind.is_layered() {
            Record::Layer { index: layer }
        } else {
            Record::Extended
        };
        self.check_record(owner, |fields| {
            fields.check_list(track_key(kind), events, Optional);
        });
        for event in &events.items {
            let index = event.index;
            let record = Record::Event { kind, layer, index };
            self.check_timed(record, [event.start, event.end], |fields| {
                check_event(fields, event, kind);
            });
        }
    }

    fn check_control(&mut self, keys: &List<raw::ControlKey>, kind: ControlKind) {
        let list = kind.list_name();
        self.check_record(Record::Line, |fields| {
            fields.check_list(list, keys, NotNull)
        });
        for key in &keys.items {
            let index = key.index;
            self.check_record(Record::ControlKey { list, index }, |fields| {
                check_control_key(fields, key, kind);
            });
        }
    }

    fn check_note(&mut self, note: &raw::Note) {
        let record = Record::Note { index: note.index };
        self.check_timed(record, [note.start, note.end], |fields| {
            fields.check_repeats(note, |key| key != "color");
            check_finite_beat(fields, "startTime", note.start);
            check_finite_beat(fields, "endTime", note.end);
            fields.check_note_type(note.kind);
            fields.check_integer("above", note.above, BYTE, Required);
            fields.check_integer("isFake", note.is_fake, BYTE, Required);
            fields.check_integer("alpha", note.alpha, UINT16, Required);
            fields.check_f32("positionX", note.x, Required);
            fields.check_f32("yOffset", note.y_offset, Required);
            fields.check_f32("size", note.size, Required);
            fields.check_f32("speed", note.speed, Required);
            fields.check_f64("visibleTime", note.visible_time, Required);
            fields.check_unused("judgeArea", note.judge_area, Optional);
            fields.check_color("tint", &note.tint, Optional);
            fields.check_color("tintHitEffects", &note.hit_tint, Optional);
            if let Some(name) = &note.hit_sound {
                fields.check_file_name("hitsound", name, Optional);
            }
        });
    }
}

#[inline]
fn check_event<V: EventValue>(fields: &mut Fields, event: &Event<V>, kind: TrackKind) {
    fields.check_repeats(event, |key| !matches!(key, "font" | "linkgroup"));
    if kind == TrackKind::Speed {
        check_finite_beat(fields, "startTime", event.start);
    } else {
        fields.check_beat("startTime", event.start, Required);
    }
    if end_reaches_floor(kind) {
        check_finite_beat(fields, "endTime", event.end);
    } else {
        fields.check_beat("endTime", event.end, Required);
    }
    event.from.check(fields, "start");
    event.to.check(fields, "end");
    fields.check_integer("easingType", event.easing, INT32, NotNull);
    fields.check_integer("bezier", event.bezier, BYTE, NotNull);
    fields.check_f32("easingLeft", event.left, NotNull);
    fields.check_f32("easingRight", event.right, NotNull);
    let points = &event.bezier_points;
    match points.form {
        Form::Plain | Form::Decimal if points.count == 4 => {}
        Form::Absent | Form::Null => fields.check_presence("bezierPoints", points.form, NotNull),
        _ => fields.refuse_once("bezierPoints", "phira-needs-four-points"),
    }
}

/// Phira reads every key but `easing` and `x` into a map of numbers.
fn check_control_key(fields: &mut Fields, key: &raw::ControlKey, kind: ControlKind) {
    fields.check_repeats(key, |name| matches!(name, "easing" | "x"));
    fields.check_integer("easing", key.easing, BYTE, Required);
    fields.check_f64("x", key.distance, Required);
    for other in ControlKind::ALL {
        let presence = if other == kind { Required } else { NotNull };
        fields.check_f32(other.value_name(), other.value(key), presence);
    }
    if key.key_issues.has_unknown_non_number {
        fields.refuse_once("", "phira-control-extra-key");
    }
}
