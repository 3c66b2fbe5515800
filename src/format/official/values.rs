//! Converts the values of an official chart's events and notes to ours.

use glam::DVec2;

use super::clock::LineClock;
use super::raw;
use super::units::{UNITS_PER_SECOND, UNITS_PER_X};
use crate::chart::{Note, NoteKind, STAGE, UNITS_PER_SPEED};
use crate::format::error::{FormatError, Result};
use crate::format::json::Number;
use crate::format::rpe::raw::Root;

/// Some charts give this as their `formatVersion`. They are laid out as version 3.
const ALIAS_OF_VERSION_3: f64 = 3473.0;

/// The chart's `formatVersion`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Three,
}

impl Version {
    pub fn of(root: &Root) -> Result<Self> {
        match root.official_version.or(0.0) {
            1.0 => Ok(Self::One),
            3.0 | ALIAS_OF_VERSION_3 => Ok(Self::Three),
            other => Err(FormatError::UnknownOfficialVersion(other)),
        }
    }
}

/// Where a move event starts and ends, in stage units.
#[inline]
pub fn stage_positions(event: &raw::Event, version: Version) -> [DVec2; 2] {
    [
        stage_position(event.from, event.from_y, version),
        stage_position(event.to, event.to_y, version),
    ]
}

#[inline]
fn stage_position(first: Number, second: Number, version: Version) -> DVec2 {
    // This goes from 0 at the stage's bottom left corner to 1 at its top right.
    let fraction = match version {
        // Version 1 packs a position into one number, 1000x + y, on a grid of 880 by 520.
        Version::One => {
            let packed = first.or(0.0);
            let x = (packed / 1e3).floor();
            let y = packed.rem_euclid(1e3);
            DVec2::new(x / 880.0, y / 520.0)
        }
        Version::Three => DVec2::new(first.or(0.0), second.or(0.0)),
    };
    (fraction - 0.5) * STAGE
}

/// The game turns lines anticlockwise, and RPE turns them clockwise.
pub fn rotations(event: &raw::Event) -> [f32; 2] {
    [event.from, event.to].map(|degrees| -degrees.or(0.0) as f32)
}

/// In RPE's unit. It is constant during the event.
pub fn speed(event: &raw::Event) -> f64 {
    event.speed.or(0.0) * (UNITS_PER_SECOND / UNITS_PER_SPEED)
}

/// The game numbers the kinds of note differently from RPE.
pub fn note_kind(type_number: f64) -> Option<NoteKind> {
    match type_number {
        1.0 => Some(NoteKind::Tap),
        2.0 => Some(NoteKind::Drag),
        3.0 => Some(NoteKind::Hold),
        4.0 => Some(NoteKind::Flick),
        _ => None,
    }
}

/// Visits each note of a line. Those below it are numbered after those above it.
#[inline]
pub fn for_each_note(line: &raw::Line, clock: &LineClock, mut visit: impl FnMut(&raw::Note, Note)) {
    for raw in &line.above.items {
        visit(raw, note_of(raw, clock, raw.index));
    }
    for raw in &line.below.items {
        let mut note = note_of(raw, clock, line.above.length as u32 + raw.index);
        note.above = false;
        visit(raw, note);
    }
}

/// A note of an unknown type is a tap.
fn note_of(raw: &raw::Note, clock: &LineClock, index: u32) -> Note {
    let kind = note_kind(raw.kind.or(1.0)).unwrap_or(NoteKind::Tap);
    let start = clock.seconds(raw.time.or(0.0));
    let mut note = Note::new(kind, start, clock.written_end(raw), index);
    note.x = (raw.x.or(0.0) * UNITS_PER_X) as f32;
    note.origin = raw.index;
    // A hold's head moves at the line's speed, and its own `speed` sets its length.
    if note.is_hold() {
        note.length_rate = Some((raw.speed.or(1.0) * UNITS_PER_SECOND) as f32);
    } else {
        note.speed = raw.speed.or(1.0) as f32;
    }
    note
}
