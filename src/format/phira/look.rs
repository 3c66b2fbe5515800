//! The size of a plain line in Phira, and what every format's lines start from.

use crate::chart::{Bar, Line, PhiraNoteRules, STAGE};
use crate::format::info::PhiraSwitches;

/// In stage widths, where info.yml gives no `lineLength`.
const DEFAULT_LINE_LENGTH: f64 = 6.0;
const LINE_THICKNESS: f32 = 5.13;
/// A line is this thick while its `scaleYEvents` give exactly 1.
pub const THICKNESS_AT_SCALE_1: f32 = 6.75;

/// A covering line with no events, whose notes follow Phira's rules.
pub fn plain_line(switches: &PhiraSwitches, note_rules: PhiraNoteRules) -> Line {
    let mut line = Line::plain();
    line.look.bar = Bar {
        length: (switches.line_length.unwrap_or(DEFAULT_LINE_LENGTH) * STAGE.x) as f32,
        thickness: LINE_THICKNESS,
        thickness_at_scale_1: LINE_THICKNESS,
    };
    line.phira = Some(note_rules);
    line
}

/// The switches that apply in every format.
pub fn note_rules(switches: &PhiraSwitches) -> PhiraNoteRules {
    let mut rules = PhiraNoteRules::default();
    rules.covers_holds_by_tail = switches.hold_partial_cover;
    rules
}
