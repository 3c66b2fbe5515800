//! The key to the X-ray's marks.

use glam::Vec2;

use super::labels::Area;
use super::marks::{Mark, MarkCounts, PANEL_COLOR, PANEL_CORNER_RADIUS};
use crate::chart::Rules;
use crate::draw::camera::Camera;
use crate::draw::canvas::Canvas;
use crate::draw::color::{WHITE, with_opacity};
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::draw::text::TextStyle;
use crate::report::Language;
use crate::scene::Hidden;
use crate::tr;

// These sizes are in the overlay's units.
const TEXT_SIZE: f32 = 15.5;
const ROW_HEIGHT: f32 = 24.0;
const PADDING: f32 = 10.0;
/// The room for the sample of a mark.
const SWATCH: Vec2 = Vec2::new(40.0, 20.0);
/// From the top left corner of the view to that of the legend, which is below the pause button.
const OFFSET: Vec2 = Vec2::new(14.0, -84.0);

/// The room for a count, in ems.
const COUNT_WIDTH: f32 = 2.0;
const MAX_SHOWN_COUNT: usize = 999;
/// Notes that pass under the legend must still be seen.
const PANEL_OPACITY: f32 = 0.72;
/// The opacity of the words for a mark that is not on the screen.
const ABSENT_OPACITY: f32 = 0.6;

fn description(mark: Mark) -> String {
    match mark {
        Mark::Ghost(Hidden::NegativeAlpha) => tr!("legend-negative-alpha"),
        Mark::Ghost(Hidden::VisibleTime) => tr!("legend-visible-time"),
        Mark::Ghost(Hidden::Covered) => tr!("legend-covered"),
        Mark::Ghost(Hidden::Transparent) => tr!("legend-transparent"),
        Mark::Ghost(Hidden::Attached) => tr!("legend-attached"),
        Mark::Ghost(Hidden::Culled) => tr!("legend-culled"),
        Mark::ReversedHold => tr!("legend-reversed-hold"),
        Mark::MissingBody => tr!("legend-missing-body"),
        Mark::Fake => tr!("legend-fake"),
        Mark::NegativeLine => tr!("legend-negative-line"),
        Mark::TransparentLine => tr!("legend-transparent-line"),
        Mark::Front => tr!("legend-front"),
        Mark::Forward => tr!("legend-forward"),
        Mark::Backward => tr!("legend-backward"),
    }
}

fn swatch_size(mark: Mark) -> Vec2 {
    match mark {
        Mark::Ghost(_) | Mark::ReversedHold | Mark::MissingBody => SWATCH,
        Mark::Forward | Mark::Backward | Mark::Fake => Vec2::splat(SWATCH.y),
        Mark::NegativeLine | Mark::Front => SWATCH.with_y(8.0),
        Mark::TransparentLine => SWATCH.with_y(4.0),
    }
}

/// The reasons for hiding a note are always listed. Other marks are listed while they are seen.
fn is_listed(mark: Mark, counts: &MarkCounts) -> bool {
    matches!(mark, Mark::Ghost(_)) || counts.of(mark) > 0
}

fn top_left_corner(camera: &Camera) -> Placement {
    let view_corner = camera.view.half.as_vec2() * Vec2::new(-1.0, 1.0);
    let at = Placement::upright(view_corner).scaled_evenly(camera.overlay_scale());
    at.moved(OFFSET)
}

struct Row {
    mark: Mark,
    description: String,
}

/// The legend's words, which are kept so that a frame allocates nothing.
#[derive(Default)]
pub struct Legend {
    language: Option<Language>,
    rules: Rules,
    /// There is one for each mark that can appear under the rules.
    rows: Vec<Row>,
    width: f32,
}

impl Legend {
    /// Brings the rows up to date with the language and the chart's rules. Call it before the other
    /// methods in each frame.
    pub fn update(&mut self, canvas: &mut Canvas) {
        let language = Some(Language::current());
        let rules = canvas.chart.rules;
        if language == self.language && rules == self.rules {
            return;
        }
        self.language = language;
        self.rules = rules;
        self.rows.clear();
        let mut widest: f32 = 0.0;
        for mark in Mark::ALL {
            if mark.can_appear_under(rules) {
                let description = description(mark);
                widest = widest.max(canvas.typesetter.width(&description));
                self.rows.push(Row { mark, description });
            }
        }
        self.width = SWATCH.x + (widest + COUNT_WIDTH) * TEXT_SIZE + 3.0 * PADDING;
    }

    fn size(&self, rows: usize) -> Vec2 {
        Vec2::new(self.width, rows as f32 * ROW_HEIGHT + 2.0 * PADDING)
    }

    /// What the legend covers when it lists every mark.
    pub fn largest_area(&self, canvas: &Canvas) -> Area {
        let half = self.size(self.rows.len()) / 2.0;
        Area {
            centre: top_left_corner(canvas.camera).point(Vec2::new(half.x, -half.y)),
            half: half * canvas.camera.overlay_scale(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, counts: &MarkCounts) {
        let corner = top_left_corner(canvas.camera);
        let listed = self.rows.iter().filter(|row| is_listed(row.mark, counts));
        let panel = Sprite::rounded(self.size(listed.clone().count()), PANEL_CORNER_RADIUS);
        canvas.push(panel.placed(&corner, Vec2::Y, with_opacity(PANEL_COLOR, PANEL_OPACITY)));

        for (number, row) in listed.enumerate() {
            let depth = PADDING + ROW_HEIGHT * (number as f32 + 0.5);
            let at = corner.moved(Vec2::new(PADDING, -depth));
            self.draw_row(canvas, &at, row, counts.of(row.mark));
        }
    }

    /// `at` is on the middle of the row's left edge.
    fn draw_row(&self, canvas: &mut Canvas, at: &Placement, row: &Row, count: usize) {
        let mark = row.mark;
        canvas.push(mark.quad(swatch_size(mark), &at.moved(Vec2::X * SWATCH.x / 2.0)));
        let opacity = if count > 0 { 1.0 } else { ABSENT_OPACITY };
        let color = with_opacity(WHITE, opacity);
        let left_aligned = TextStyle::new(TEXT_SIZE, Vec2::new(0.0, 0.5), color);
        let after_swatch = at.moved(Vec2::X * (SWATCH.x + PADDING));
        canvas.draw_text(&row.description, &after_swatch, left_aligned);

        // Each reason says how many notes it hides.
        if matches!(mark, Mark::Ghost(_)) && count > 0 {
            let right_aligned = TextStyle::new(TEXT_SIZE, Vec2::new(1.0, 0.5), color);
            let right_edge = at.moved(Vec2::X * (self.width - 2.0 * PADDING));
            let shown = count.min(MAX_SHOWN_COUNT);
            canvas.draw_number(format_args!("{shown}"), &right_edge, right_aligned);
        }
    }
}
