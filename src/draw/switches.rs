//! Where RPE and Phira draw the same frame differently. What differs from line to line, such as the
//! size of a bar, is settled in the chart.

use super::skin::NOTE_WIDTH;
use crate::chart::Rules;

/// The width of a note at scale 1 in Phira, in stage units.
const PHIRA_NOTE_WIDTH: f32 = 177.9;

#[derive(Clone, Copy, Debug)]
pub struct Switches {
    /// The skin's notes are drawn this many times as large.
    pub note_scale: f32,
    /// The size of an em of a line's text at scale 1, in stage units.
    pub text_size: f32,
    /// How far the middle of that text lies below its line's position, in stage units.
    pub text_drop: f32,
    /// How often a hold repeats its hit effect while it is held.
    pub pulses_per_second: f64,
    /// Whether a line with a high `zOrder` lies in front of notes.
    pub lines_can_cover_notes: bool,
    /// Whether a hold's picture flips when its tail is on the other side of its head.
    pub holds_flip: bool,
    /// Whether a part of the HUD turns with the fathers of its line. It always moves with them.
    pub hud_turns_with_fathers: bool,
    /// Whether a video moves and turns with the fathers of its line.
    pub videos_follow_fathers: bool,
    /// Whether local shader effects act on hit effects.
    pub local_effects_reach_hits: bool,
    /// Whether `posControl` moves a hit effect as it does its note.
    pub hits_follow_pos_control: bool,
}

impl Switches {
    pub fn of(rules: Rules) -> Self {
        match rules {
            Rules::Rpe => Self {
                note_scale: 1.0,
                text_size: 52.0,
                text_drop: 0.0,
                pulses_per_second: 6.0,
                lines_can_cover_notes: true,
                holds_flip: true,
                hud_turns_with_fathers: true,
                videos_follow_fathers: true,
                local_effects_reach_hits: true,
                hits_follow_pos_control: true,
            },
            Rules::Phira => Self {
                note_scale: PHIRA_NOTE_WIDTH / NOTE_WIDTH,
                text_size: 37.3,
                text_drop: 7.5,
                pulses_per_second: 1.0 / 0.15,
                lines_can_cover_notes: false,
                holds_flip: false,
                hud_turns_with_fathers: false,
                videos_follow_fathers: false,
                local_effects_reach_hits: false,
                hits_follow_pos_control: false,
            },
        }
    }
}
