//! Notes, and the controls that act on them.

use foldhash::HashMap;

use super::LineReader;
use super::notices::{BYTE, Demand::*, Record};
use super::raw;
use crate::chart::{Control, ControlKey, Controls, Curve, Note, NoteKind, Rgb};
use crate::format::json::{List, Number, Numbers};
use crate::msg;
use crate::report::Rule;

impl LineReader<'_> {
    /// The notes, and the names of their own hit sounds.
    pub fn notes(&mut self, notes: &[raw::Note]) -> (Vec<Note>, Vec<String>) {
        let (mut names, mut positions) = (Vec::new(), HashMap::default());
        let notes = notes.iter().map(|raw| {
            let hit_sound = raw
                .hit_sound
                .as_ref()
                .and_then(|sound| sound.name())
                .and_then(|name| {
                    let position = positions.entry(name).or_insert_with(|| {
                        names.push(name.to_owned());
                        names.len() - 1
                    });
                    u16::try_from(*position).ok()
                });
            Note {
                hit_sound,
                ..self.note(raw)
            }
        });
        (notes.collect(), names)
    }

    fn note(&mut self, raw: &raw::Note) -> Note {
        let kind = NoteKind::numbered(raw.kind.or(1.0));
        let start = self.seconds(raw.start);
        let end = if raw.end.form.is_given() {
            self.seconds(raw.end)
        } else {
            start
        };
        let note = Note {
            x: raw.x.or(0.0) as f32,
            y_offset: raw.y_offset.or(0.0) as f32,
            speed: raw.speed.or(1.0) as f32,
            size: raw.size.or(1.0) as f32,
            opacity: (raw.alpha.or(255.0) / 255.0).clamp(0.0, 1.0) as f32,
            visible_time: raw.visible_time.or(Note::ALWAYS_VISIBLE.into()) as f32,
            tint: rgb(&raw.tint).or(rgb(&raw.color)).unwrap_or([255; 3]),
            hit_tint: rgb(&raw.hit_tint),
            above: raw.above.or(1.0) == 1.0,
            fake: raw.is_fake.or(0.0) == 1.0,
            ..Note::new(kind.unwrap_or(NoteKind::Tap), start, end, raw.index)
        };

        let notices = &mut self.notices;
        notices.enter(
            Record::Note { index: raw.index },
            Some((note.start, note.end)),
            raw.oddities,
        );
        notices.beat("startTime", raw.start);
        notices.beat("endTime", raw.end);
        notices.integer("type", raw.kind, BYTE, Required);
        notices.integer("above", raw.above, BYTE, Required);
        notices.integer("isFake", raw.is_fake, BYTE, Required);
        notices.integer("alpha", raw.alpha, (0.0, 65535.0), Required);
        notices.decimal("positionX", raw.x, Required);
        notices.decimal("yOffset", raw.y_offset, Required);
        notices.decimal("size", raw.size, Required);
        notices.decimal("speed", raw.speed, Required);
        notices.decimal("visibleTime", raw.visible_time, Required);
        if kind.is_none() {
            notices.report(
                Rule::BadValue,
                "type",
                msg!("bad-note-type", value = raw.kind.or(1.0)),
            );
            notices.report(
                Rule::PhiraRefuses,
                "type",
                msg!("phira-note-type", value = raw.kind.or(1.0)),
            );
        }
        if note.is_hold() && end < start {
            notices.report(
                Rule::ReversedTime,
                "endTime",
                msg!("reversed-hold", seconds = start - end),
            );
        }
        if raw.is_fake.or(0.0) >= 2.0 {
            notices.report(Rule::PhiraDiffers, "isFake", msg!("phira-fake-above-one"));
        }
        if note.tint != [255; 3] && raw.tint.count == 0 {
            notices.report_once(
                Rule::PhiraDiffers,
                "color",
                msg!("phira-ignores-note-color"),
            );
        }
        note
    }

    pub fn controls(&mut self, line: &raw::Line) -> Controls {
        Controls {
            alpha: self.control(&line.alpha_control, "alphaControl", "alpha", |key| {
                key.alpha
            }),
            size: self.control(&line.size_control, "sizeControl", "size", |key| key.size),
            pos: self.control(&line.pos_control, "posControl", "pos", |key| key.pos),
            y: self.control(&line.y_control, "yControl", "y", |key| key.y),
            skew: self.control(&line.skew_control, "skewControl", "skew", |key| key.skew),
        }
    }

    fn control(
        &mut self,
        raw: &List<raw::ControlKey>,
        list: &'static str,
        field: &'static str,
        value: fn(&raw::ControlKey) -> Number,
    ) -> Control {
        let (neutral, is_read_by_phira) = if field == "skew" {
            (0.0, false)
        } else {
            (1.0, true)
        };
        let read = |key: &raw::ControlKey| ControlKey {
            distance: key.distance.or(0.0),
            value: value(key).or(neutral),
            curve: Curve::numbered(key.easing.or(1.0)),
        };
        let keys: Vec<ControlKey> = raw.items.iter().map(read).collect();
        for key in &raw.items {
            if key.oddities.has_unsupported_key() {
                let index = key.index;
                self.notices
                    .enter(Record::ControlKey { list, index }, None, Default::default());
                self.notices.report_unsupported(key.oddities);
            }
        }
        if is_read_by_phira {
            let notices = &mut self.notices;
            notices.enter(Record::Line, None, Default::default());
            notices.presence(list, raw.form, NotNull);
            if let [first, second] = keys[..]
                && first.curve == Curve::LINEAR
                && (first.value - 1.0).abs() < 1e-4
                && (second.value - 1.0).abs() >= 1e-4
            {
                notices.warn_of_difference(list, msg!("phira-two-key-control", list = list));
            }
            if !keys.is_sorted_by(|a, b| a.distance <= b.distance)
                && keys.iter().any(|key| key.value != keys[0].value)
            {
                notices.report(
                    Rule::PhiraDiffers,
                    list,
                    msg!("phira-unsorted", list = list),
                );
            }
            for key in &raw.items {
                notices.enter(
                    Record::ControlKey {
                        list,
                        index: key.index,
                    },
                    None,
                    Default::default(),
                );
                notices.integer("easing", key.easing, BYTE, Required);
                notices.decimal("x", key.distance, Required);
                notices.decimal(field, value(key), Required);
                if key.oddities.has_unknown_non_number {
                    notices.report_once(Rule::PhiraRefuses, "", msg!("phira-control-extra-key"));
                }
            }
        }
        Control::new(keys, neutral)
    }
}

fn rgb(numbers: &Numbers) -> Option<Rgb> {
    (numbers.count > 0).then(|| numbers.or([255.0; 3]).map(|channel| channel as u8))
}
