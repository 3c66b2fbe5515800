//! Reads one judge line, but for what depends on the whole chart.

use super::beziers::LineBeziers;
use super::crashes::Crashes;
use super::events::{EventReader, number};
use super::speed::{SpeedLayer, read_speed_layers};
use crate::chart::{
    Caption, Control, ControlKey, Controls, Curve, DEFAULT_LINE_COLOR, Line, Look, Note, STAGE,
    Track,
};
use crate::format::info::PhiraSwitches;
use crate::format::json::{LinePosition, List, Number, Numbers, Text};
use crate::format::phira::keys::{Key, KeyValue, KeyedTrack, curve_numbered};
use crate::format::phira::{look, refusals};
use crate::format::rpe::raw::{self, Events};
use crate::format::rpe::{HitSoundNames, attached_element, note_of, rgb, texture_name};
use crate::report::{Finding, FindingCollector};

const WHITE: [f32; 3] = [255.0; 3];
/// Without scale events, one pixel of a picture is half the stage's width.
const UNSCALED_PICTURE: f32 = (STAGE.x / 2.0) as f32;

/// A line that waits for its father, its floor and so its notes.
pub struct UnfinishedLine {
    pub line: Line,
    /// The line's `father` as the file gives it, which is -1 for none.
    pub father_number: f64,
    pub speeds: Vec<SpeedLayer>,
    pub notes: Vec<Note>,
    /// The latest time on this line that counts for the chart's end.
    pub latest: f64,
    pub beziers: LineBeziers,
    pub refusals: Vec<Finding>,
    pub crashes: Crashes,
}

pub fn read_line(
    raw: &raw::Line,
    position: LinePosition,
    reader: EventReader,
    switches: &PhiraSwitches,
) -> UnfinishedLine {
    let mut note_rules = look::note_rules(switches);
    note_rules.scales_uniformly = switches.note_uniform_scale;
    let mut line = look::plain_line(switches, note_rules);
    line.name = raw.name.name().unwrap_or_default().to_owned();
    line.covers = raw.is_cover.or(1.0) == 1.0;
    line.rotates_with_father = raw.rotates_with_father.or(0.0) != 0.0;
    let layers = &raw.layers.items;
    line.x = reader.read_layers(layers, |layer| &layer.x, 0.0);
    line.y = reader.read_layers(layers, |layer| &layer.y, 0.0);
    line.rotation = reader.read_layers(layers, |layer| &layer.rotation, 0.0);
    line.alpha = reader.read_layers(layers, |layer| &layer.alpha, 255.0);
    // The incline never moves from its value at time 0.
    if let Some(incline) = reader.read_track(&raw.extended.incline, 0, Some(0.0), number) {
        line.incline = Track::constant(incline.before);
    }
    line.controls = read_controls(raw);
    read_look(reader, raw, &mut line.look);

    let mut crashes = Crashes {
        line: position.index,
        findings: FindingCollector::sharing(position.line_count),
    };
    crashes.check_first_beziers(reader, raw);
    crashes.check_text(&line.look);
    UnfinishedLine {
        notes: read_notes(reader, raw, &mut line),
        line,
        father_number: raw.father.or(-1.0),
        speeds: read_speed_layers(reader, layers),
        latest: latest_time(reader, raw),
        beziers: LineBeziers::of(raw),
        refusals: refusals::of_rpe_line(raw, position, reader.tempo),
        crashes,
    }
}

/// A line is the first that fits of: a part of the HUD, a picture, a brush, a text and a bar.
fn read_look(reader: EventReader, raw: &raw::Line, look: &mut Look) {
    let extended = &raw.extended;
    look.drives = attached_element(&raw.attach_ui);
    look.texture = texture_name(raw);
    look.z_order = raw.z_order.or(0.0) as i32;
    look.animates_gif = extended.gif.form.is_given();
    if look.drives.is_some() {
        // It draws nothing itself.
    } else if look.texture.is_some() {
        if look.animates_gif {
            look.gif = or_one_key(reader.read_numbers(&extended.gif), 0.0);
        }
        look.scale_x = Track::constant(UNSCALED_PICTURE);
        look.scale_y = Track::constant(UNSCALED_PICTURE);
    } else if extended.paint.form.is_given() {
        look.paint = or_one_key(reader.read_numbers(&extended.paint), 0.0);
    } else if extended.text.form.is_given() {
        let blank = Caption::in_phira("");
        let caption_of = |text: &Text| Caption::in_phira(&text.value);
        let track = reader.read_track(&extended.text, 0, Some(blank.clone()), caption_of);
        look.text = or_one_key(track, blank);
    }
    if let Some(track) = reader.read_numbers(&extended.scale_x) {
        look.scale_x = track;
        look.bar.length /= 2.0;
    }
    if let Some(track) = reader.read_numbers(&extended.scale_y) {
        look.scale_y = track;
        look.bar.thickness_at_scale_1 = look::THICKNESS_AT_SCALE_1;
    }
    let color_of = |color: &Numbers| color.or(WHITE);
    look.color = match reader.read_track(&extended.color, 0, Some(WHITE), color_of) {
        Some(track) => track,
        None if look.is_plain() => Track::constant(DEFAULT_LINE_COLOR),
        None => Track::constant(WHITE),
    };
}

/// Even an empty list makes a line a brush or a text, so its track gets one key.
fn or_one_key<V: KeyValue + Default>(track: Option<Track<V>>, value: V) -> Track<V> {
    if let Some(track) = track {
        return track;
    }
    let mut track = KeyedTrack::with_capacity(1);
    track.push(Key::holding(0.0, value, 0));
    track.finish(0).unwrap_or_default()
}

fn read_controls(raw: &raw::Line) -> Controls {
    Controls {
        alpha: read_control(&raw.alpha_control, |key| key.alpha),
        size: read_control(&raw.size_control, |key| key.size),
        pos: read_control(&raw.pos_control, |key| key.pos),
        y: read_control(&raw.y_control, |key| key.y),
        ..Controls::default()
    }
}

fn read_control(raw: &List<raw::ControlKey>, value_of: fn(&raw::ControlKey) -> Number) -> Control {
    // Phira takes two keys that start like this for RPE's default, and ignores them.
    if let [first, _] = &raw.items[..]
        && first.easing.or(1.0) == f64::from(Curve::LINEAR.number())
        && (value_of(first).or(1.0) - 1.0).abs() < 1e-4
    {
        return Control::constant(1.0);
    }
    let mut keys = Vec::with_capacity(raw.items.len());
    for key in &raw.items {
        keys.push(ControlKey {
            distance: key.distance.or(0.0),
            value: value_of(key).or(1.0),
            curve: curve_numbered(key.easing.or(1.0)),
        });
    }
    Control::in_phira(keys)
}

/// Also gives the line the names of its notes' own hit sounds.
fn read_notes(reader: EventReader, raw: &raw::Line, line: &mut Line) -> Vec<Note> {
    let mut hit_sounds = HitSoundNames::default();
    let mut notes = Vec::with_capacity(raw.notes.items.len());
    for raw_note in &raw.notes.items {
        let start = reader.tempo.seconds(raw_note.start.value);
        let mut note = note_of(raw_note, start, start);
        if note.is_hold() && raw_note.end.form.is_given() {
            note.end = reader.tempo.seconds(raw_note.end.value);
        }
        note.fake = raw_note.is_fake.or(0.0) != 0.0;
        note.tint = rgb(&raw_note.tint).unwrap_or([255; 3]);
        note.hit_sound = hit_sounds.index_for(raw_note);
        notes.push(note);
    }
    line.hit_sounds = hit_sounds.names;
    notes
}

/// The ends of speed, colour, incline, GIF and paint events do not count.
fn latest_time(reader: EventReader, raw: &raw::Line) -> f64 {
    let extended = &raw.extended;
    let mut latest = latest_end(reader, &extended.text);
    for events in [&extended.scale_x, &extended.scale_y] {
        latest = latest.max(latest_end(reader, events));
    }
    for layer in &raw.layers.items {
        for events in [&layer.x, &layer.y, &layer.rotation, &layer.alpha] {
            latest = latest.max(latest_end(reader, events));
        }
    }
    for note in &raw.notes.items {
        latest = latest.max(reader.tempo.seconds(note.end.value));
        // Phira refuses a note with no end, but the floor must still reach it.
        if !note.end.form.is_given() {
            latest = latest.max(reader.tempo.seconds(note.start.value));
        }
    }
    latest
}

fn latest_end<V>(reader: EventReader, events: &Events<V>) -> f64 {
    let mut latest: f64 = 0.0;
    for event in &events.items {
        latest = latest.max(reader.tempo.seconds(event.end.value));
    }
    latest
}
