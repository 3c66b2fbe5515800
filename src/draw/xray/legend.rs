//! The key to the X-ray's marks.

use glam::Vec2;

use super::{Census, Mark, PANEL_COLOR};
use crate::draw::{Canvas, Placement, Sprite, TextStyle, WHITE, with_opacity};
use crate::report::Language;
use crate::scene::Hidden;
use crate::tr;

const TEXT_SIZE: f32 = 15.5;
const ROW: f32 = 24.0;
const PADDING: f32 = 10.0;
const SWATCH: Vec2 = Vec2::new(40.0, 20.0);
/// From the view's top left corner, below the HUD's pause button.
const MARGIN: Vec2 = Vec2::new(14.0, 84.0);

/// The legend's words, kept so that a frame allocates nothing.
#[derive(Default)]
pub struct Legend {
    language: Option<Language>,
    labels: [String; Mark::ALL.len()],
    width: f32,
}

impl Mark {
    fn label(self) -> String {
        match self {
            Self::Ghost(Hidden::NegativeAlpha) => tr!("legend-negative-alpha"),
            Self::Ghost(Hidden::VisibleTime) => tr!("legend-visible-time"),
            Self::Ghost(Hidden::Covered) => tr!("legend-covered"),
            Self::Ghost(Hidden::Transparent) => tr!("legend-transparent"),
            Self::ReversedHold => tr!("legend-reversed-hold"),
            Self::Fake => tr!("legend-fake"),
            Self::NegativeLine => tr!("legend-negative-line"),
            Self::TransparentLine => tr!("legend-transparent-line"),
            Self::Front => tr!("legend-front"),
            Self::Forward => tr!("legend-forward"),
            Self::Backward => tr!("legend-backward"),
        }
    }
}

impl Canvas<'_> {
    fn legend_corner(&self) -> Placement {
        let top_left = self.camera.view.half.as_vec2() * Vec2::new(-1.0, 1.0);
        Placement::upright(top_left)
            .scaled(Vec2::splat(self.camera.overlay_scale()))
            .moved(MARGIN * Vec2::new(1.0, -1.0))
    }

    fn legend_size(&mut self, rows: usize) -> Vec2 {
        if self.legend.language.replace(Language::current()) != self.legend.language {
            self.legend.labels = Mark::ALL.map(Mark::label);
            let widest = self
                .legend
                .labels
                .iter()
                .map(|label| self.typesetter.width(label))
                .fold(0.0, f32::max);
            self.legend.width = SWATCH.x + (widest + 2.0) * TEXT_SIZE + 3.0 * PADDING;
        }
        Vec2::new(self.legend.width, rows as f32 * ROW + 2.0 * PADDING)
    }

    /// The centre and half size of all that the legend may cover.
    pub(super) fn legend_box(&mut self) -> (Vec2, Vec2) {
        let half = self.legend_size(Mark::ALL.len()) / 2.0;
        (
            self.legend_corner().point(half * Vec2::new(1.0, -1.0)),
            half * self.camera.overlay_scale(),
        )
    }

    /// The four reasons are always listed, with how many notes each hides. Other marks are listed while on screen.
    pub(super) fn legend(&mut self, census: &Census) {
        let listed = || {
            Mark::ALL
                .into_iter()
                .zip(census.0)
                .enumerate()
                .filter(|(_, (mark, count))| matches!(mark, Mark::Ghost(_)) || *count > 0)
        };
        let (corner, size) = (self.legend_corner(), self.legend_size(listed().count()));
        // Notes that pass under it must still be seen.
        self.quads.push(Sprite::rounded(size, 10.0).placed(
            &corner,
            Vec2::Y,
            with_opacity(PANEL_COLOR, 0.72),
        ));
        for (row, (number, (mark, count))) in listed().enumerate() {
            let at = corner.moved(Vec2::new(PADDING, -PADDING - ROW * (row as f32 + 0.5)));
            let swatch = match mark {
                Mark::Ghost(_) | Mark::ReversedHold => SWATCH,
                Mark::Forward | Mark::Backward | Mark::Fake => Vec2::splat(SWATCH.y),
                Mark::NegativeLine | Mark::Front => SWATCH.with_y(8.0),
                Mark::TransparentLine => SWATCH.with_y(4.0),
            };
            self.quads
                .push(mark.quad(swatch, &at.moved(Vec2::X * SWATCH.x / 2.0)));
            let style = TextStyle::new(
                TEXT_SIZE,
                Vec2::new(0.0, 0.5),
                with_opacity(WHITE, if count > 0 { 1.0 } else { 0.6 }),
            );
            self.typesetter.draw(
                self.quads,
                &self.legend.labels[number],
                &at.moved(Vec2::X * (SWATCH.x + PADDING)),
                style,
            );
            if matches!(mark, Mark::Ghost(_)) && count > 0 {
                let right_edge = at.moved(Vec2::X * (size.x - 2.0 * PADDING));
                self.figures(
                    format_args!("{}", count.min(999)),
                    &right_edge,
                    TextStyle {
                        anchor: Vec2::new(1.0, 0.5),
                        ..style
                    },
                );
            }
        }
    }
}
