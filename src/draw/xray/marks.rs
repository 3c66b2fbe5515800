//! The X-ray's marks, and how each of them looks.

use glam::Vec2;

use crate::chart::Rules;
use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, WHITE, with_opacity};
use crate::draw::placement::Placement;
use crate::draw::quad::{Quad, Sprite};
use crate::draw::style::{Fill, Pattern};
use crate::scene::{Hidden, NEGATIVE, PlacedLine};

pub const NEGATIVE_ALPHA_COLOR: Color = [255, 110, 220, 255];
pub const NEGATIVE_SPEED_COLOR: Color = [255, 150, 50, 255];
pub const NEUTRAL_COLOR: Color = [200, 208, 224, 255];
/// The background of the labels and the legend.
pub const PANEL_COLOR: Color = [10, 12, 18, 238];
pub const PANEL_CORNER_RADIUS: f32 = 10.0;
const ATTACHED_COLOR: Color = [110, 235, 160, 255];
const CULLED_COLOR: Color = [235, 235, 235, 255];
const VISIBLE_TIME_COLOR: Color = [90, 220, 255, 255];
const COVERED_COLOR: Color = [255, 196, 92, 255];
const TRANSPARENT_COLOR: Color = [190, 175, 255, 255];
const FORWARD_COLOR: Color = [110, 235, 160, 255];
const REVERSED_HOLD_COLOR: Color = [255, 84, 84, 255];

/// Everything that the legend can explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The outline of a note that is hidden for that reason.
    Ghost(Hidden),
    /// The part of a hold that is behind its line, but is shown because its tail is not.
    ReversedHold,
    /// The space between the caps of a hold that runs backward, where Phira draws no body.
    MissingBody,
    Fake,
    NegativeLine,
    TransparentLine,
    /// The side of a line that is its front.
    Front,
    /// The line's speed is positive.
    Forward,
    /// The line's speed is negative.
    Backward,
}

impl Mark {
    /// They are in the order of the legend.
    pub const ALL: [Self; 14] = [
        Self::Ghost(Hidden::Attached),
        Self::Ghost(Hidden::NegativeAlpha),
        Self::Ghost(Hidden::Culled),
        Self::Ghost(Hidden::VisibleTime),
        Self::Ghost(Hidden::Covered),
        Self::Ghost(Hidden::Transparent),
        Self::Front,
        Self::Forward,
        Self::Backward,
        Self::NegativeLine,
        Self::TransparentLine,
        Self::ReversedHold,
        Self::MissingBody,
        Self::Fake,
    ];

    pub fn can_appear_under(self, rules: Rules) -> bool {
        match self {
            Self::Ghost(reason) => Hidden::under(rules).contains(&reason),
            Self::MissingBody => rules == Rules::Phira,
            _ => true,
        }
    }

    fn fill(self) -> Fill {
        match self {
            Self::Ghost(_) | Self::ReversedHold | Self::MissingBody => Fill::Ghost,
            Self::Fake | Self::NegativeLine | Self::TransparentLine | Self::Front => Fill::Dashes,
            Self::Forward | Self::Backward => Fill::Arrow,
        }
    }

    fn pattern(self) -> Pattern {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) | Self::NegativeLine => Pattern::Slashes,
            Self::Ghost(Hidden::VisibleTime) | Self::TransparentLine => Pattern::Dots,
            Self::Ghost(Hidden::Covered) | Self::Front => Pattern::Bars,
            Self::Ghost(Hidden::Transparent) | Self::Backward => Pattern::Dashed,
            Self::ReversedHold | Self::Fake => Pattern::Crosses,
            Self::Ghost(Hidden::Attached) => Pattern::Rings,
            Self::Ghost(Hidden::Culled) => Pattern::Zigzags,
            Self::Forward | Self::MissingBody => Pattern::Empty,
        }
    }

    fn color(self) -> Color {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) | Self::NegativeLine => NEGATIVE_ALPHA_COLOR,
            Self::Ghost(Hidden::VisibleTime) => VISIBLE_TIME_COLOR,
            Self::Ghost(Hidden::Covered) => COVERED_COLOR,
            Self::Ghost(Hidden::Transparent) => TRANSPARENT_COLOR,
            Self::Ghost(Hidden::Attached) => ATTACHED_COLOR,
            Self::Ghost(Hidden::Culled) => CULLED_COLOR,
            Self::ReversedHold | Self::MissingBody => REVERSED_HOLD_COLOR,
            Self::Fake => WHITE,
            Self::TransparentLine => with_opacity(NEUTRAL_COLOR, 0.75),
            Self::Front => NEUTRAL_COLOR,
            Self::Forward => FORWARD_COLOR,
            Self::Backward => NEGATIVE_SPEED_COLOR,
        }
    }

    /// The mark at that size, centred on the placement.
    pub fn quad(self, size: Vec2, at: &Placement) -> Quad {
        let mut at = *at;
        // Arrows point up, but the notes in front of a line come down toward it.
        if self == Self::Forward {
            at = at.scaled(Vec2::NEG_ONE);
        }
        Sprite::patterned(self.fill(), self.pattern(), size).centred(&at, self.color())
    }
}

/// Under Phira's rules, an alpha that is below 0 by however little hides notes.
pub fn has_negative_alpha(canvas: &Canvas, line: &PlacedLine) -> bool {
    line.alpha < NEGATIVE || canvas.chart.lines[line.index].hides_notes(line.alpha)
}

/// How often each of [`Mark::ALL`] has been drawn in a frame.
#[derive(Default)]
pub struct MarkCounts([usize; Mark::ALL.len()]);

impl MarkCounts {
    /// Draws a mark, and counts it for the legend.
    pub fn draw(&mut self, canvas: &mut Canvas, mark: Mark, size: Vec2, at: &Placement) {
        canvas.push(mark.quad(size, at));
        self.0[index_of(mark)] += 1;
    }

    pub fn of(&self, mark: Mark) -> usize {
        self.0[index_of(mark)]
    }
}

fn index_of(mark: Mark) -> usize {
    let index = Mark::ALL.iter().position(|known| *known == mark);
    index.expect("every mark is in Mark::ALL")
}
