//! Reads how a line looks: its texture, text, colour and scale.

use glam::Vec2;

use super::events::read_track;
use super::line_reader::LineReader;
use super::raw;
use crate::chart::{Caption, DEFAULT_LINE_COLOR, HudElement, Look, TrackKind};
use crate::format::json::Text;

pub fn read_look(reader: &mut LineReader, raw: &raw::Line) -> Look {
    let extended = &raw.extended;
    let texture = texture_name(raw);
    let drives = attached_element(&raw.attach_ui);
    let is_plain_bar = texture.is_none() && drives.is_none() && extended.text.items.is_empty();
    let default_color = if is_plain_bar {
        DEFAULT_LINE_COLOR
    } else {
        [255.0; 3]
    };
    let no_text = Caption::default();
    Look {
        scale_x: read_track(reader, &extended.scale_x, TrackKind::ScaleX, 0, 1.0),
        scale_y: read_track(reader, &extended.scale_y, TrackKind::ScaleY, 0, 1.0),
        color: read_track(reader, &extended.color, TrackKind::Color, 0, default_color),
        text: read_track(reader, &extended.text, TrackKind::Text, 0, no_text),
        gif: read_track(reader, &extended.gif, TrackKind::Gif, 0, 0.0),
        paint: read_track(reader, &extended.paint, TrackKind::Paint, 0, 0.0),
        anchor: Vec2::from(raw.anchor.or([0.5; 2])),
        z_order: raw.z_order.or(0.0) as i32,
        texture,
        drives,
        ..Look::default()
    }
}

/// The picture that the line draws in place of a bar.
pub fn texture_name(raw: &raw::Line) -> Option<String> {
    match raw.texture.name() {
        None | Some("line.png") => None,
        Some(name) => Some(name.to_owned()),
    }
}

/// The part of the HUD that an `attachUI` names.
pub fn attached_element(text: &Text) -> Option<HudElement> {
    HudElement::ALL
        .into_iter()
        .find(|element| text.name() == Some(element.name()))
}
