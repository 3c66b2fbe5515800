//! The X-ray's marks, and how each of them looks.

use glam::Vec2;

use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, WHITE, faded, with_opacity};
use crate::draw::placement::Placement;
use crate::draw::quad::{Quad, Sprite};
use crate::draw::style::{Ends, Fill, Pattern, ghost_detail};
use crate::scene::{Hidden, NEGATIVE, PlacedLine};
use crate::tr;

pub const NEGATIVE_ALPHA_COLOR: Color = [255, 110, 220, 255];
pub const NEGATIVE_SPEED_COLOR: Color = [255, 150, 50, 255];
pub const NEUTRAL_COLOR: Color = [200, 208, 224, 255];
/// The background of the labels and the legend. A line that showed through would read as a minus.
pub const PANEL_COLOR: Color = [10, 12, 18, 255];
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
    /// The line's speed is 0. It is a square, since a dash would read as a minus and a ring as a 0.
    Still,
    /// The tip of a label, which points to a line that is out of view.
    OffStage,
}

impl Mark {
    /// They are in the order of the legend.
    pub const ALL: [Self; 16] = [
        Self::Ghost(Hidden::Attached),
        Self::Ghost(Hidden::NegativeAlpha),
        Self::Ghost(Hidden::Culled),
        Self::Ghost(Hidden::VisibleTime),
        Self::Ghost(Hidden::Covered),
        Self::Ghost(Hidden::Transparent),
        Self::ReversedHold,
        Self::MissingBody,
        Self::Fake,
        Self::NegativeLine,
        Self::TransparentLine,
        Self::Backward,
        Self::OffStage,
        Self::Forward,
        Self::Still,
        Self::Front,
    ];

    /// Its place in [`Self::ALL`].
    pub(super) fn index(self) -> usize {
        let index = Self::ALL.iter().position(|known| *known == self);
        index.expect("every mark is in Mark::ALL")
    }

    /// A few words for a legend.
    pub fn name(self) -> String {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) => tr!("legend-negative-alpha"),
            Self::Ghost(Hidden::VisibleTime) => tr!("legend-visible-time"),
            Self::Ghost(Hidden::Covered) => tr!("legend-covered"),
            Self::Ghost(Hidden::Transparent) => tr!("legend-transparent"),
            Self::Ghost(Hidden::Attached) => tr!("legend-attached"),
            Self::Ghost(Hidden::Culled) => tr!("legend-culled"),
            Self::ReversedHold => tr!("legend-reversed-hold"),
            Self::MissingBody => tr!("legend-missing-body"),
            Self::Fake => tr!("legend-fake"),
            Self::NegativeLine => tr!("legend-negative-line"),
            Self::TransparentLine => tr!("legend-transparent-line"),
            Self::Front => tr!("legend-front"),
            Self::Forward => tr!("legend-forward"),
            Self::Backward => tr!("legend-backward"),
            Self::Still => tr!("legend-still"),
            Self::OffStage => tr!("legend-off-stage"),
        }
    }

    /// Whether a legend says how many there are. It does not for what every line has.
    pub fn is_counted(self) -> bool {
        !matches!(self, Self::Front | Self::Forward | Self::Still)
    }

    fn fill(self) -> Fill {
        match self {
            Self::Ghost(_) | Self::ReversedHold | Self::MissingBody => Fill::Ghost,
            Self::NegativeLine | Self::TransparentLine => Fill::Dashes,
            Self::Fake | Self::Front | Self::OffStage => Fill::Dashes,
            Self::Still => Fill::Solid,
            Self::Forward | Self::Backward => Fill::Arrow,
        }
    }

    pub fn pattern(self) -> Pattern {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) | Self::NegativeLine => Pattern::Slashes,
            Self::Ghost(Hidden::VisibleTime) | Self::TransparentLine => Pattern::Dots,
            Self::Ghost(Hidden::Covered) | Self::Front | Self::OffStage => Pattern::Bars,
            Self::Ghost(Hidden::Transparent) | Self::Backward => Pattern::Dashed,
            Self::ReversedHold | Self::Fake => Pattern::Crosses,
            Self::Ghost(Hidden::Attached) => Pattern::Rings,
            Self::Ghost(Hidden::Culled) => Pattern::Zigzags,
            Self::Forward | Self::Still | Self::MissingBody => Pattern::Empty,
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) | Self::NegativeLine => NEGATIVE_ALPHA_COLOR,
            Self::Ghost(Hidden::VisibleTime) => VISIBLE_TIME_COLOR,
            Self::Ghost(Hidden::Covered) => COVERED_COLOR,
            Self::Ghost(Hidden::Transparent) => TRANSPARENT_COLOR,
            Self::Ghost(Hidden::Attached) => ATTACHED_COLOR,
            Self::Ghost(Hidden::Culled) => CULLED_COLOR,
            Self::ReversedHold | Self::MissingBody => REVERSED_HOLD_COLOR,
            Self::Fake | Self::OffStage => WHITE,
            Self::TransparentLine => with_opacity(NEUTRAL_COLOR, 0.75),
            Self::Front | Self::Still => NEUTRAL_COLOR,
            Self::Forward => FORWARD_COLOR,
            Self::Backward => NEGATIVE_SPEED_COLOR,
        }
    }

    /// The mark at that size, centred on the placement.
    pub(super) fn quad(self, size: Vec2, at: &Placement, opacity: f32) -> Quad {
        let mut at = *at;
        // Arrows point up, but the notes in front of a line come down toward it.
        if self == Self::Forward {
            at = at.scaled(Vec2::NEG_ONE);
        }
        let color = faded(self.color(), opacity);
        Sprite::patterned(self.fill(), self.pattern(), size).centred(&at, color)
    }

    /// The outline of a note, with this mark's pattern in it.
    pub(super) fn note_sprite(self, size: Vec2, ends: Ends, thinning: f32) -> Sprite {
        Sprite::shape(
            Fill::Ghost,
            ghost_detail(self.pattern(), ends, thinning),
            size,
        )
    }
}

/// Under Phira's rules, an alpha that is below 0 by however little hides notes.
pub fn has_negative_alpha(canvas: &Canvas, line: &PlacedLine) -> bool {
    line.alpha < NEGATIVE || canvas.chart.lines[line.index].hides_notes(line.alpha)
}

/// How many notes or lines of a frame have each mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkCounts([u32; Mark::ALL.len()]);

impl MarkCounts {
    pub fn add(&mut self, mark: Mark, count: u32) {
        self.0[mark.index()] += count;
    }

    pub fn of(&self, mark: Mark) -> u32 {
        self.0[mark.index()]
    }

    /// The marks that the frame has, in the order of the legend.
    pub fn present(&self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(|mark| self.of(*mark) > 0)
    }
}
