//! Labels each line that has notes in view with its number, the way that it flows, and any
//! negative alpha or speed.

use glam::{DVec2, Vec2};

use super::marks::{
    Mark, MarkCounts, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR, NEUTRAL_COLOR, PANEL_COLOR,
    PANEL_CORNER_RADIUS, has_negative_alpha,
};
use crate::draw::canvas::{Canvas, append};
use crate::draw::color::{Color, WHITE};
use crate::draw::note_box::NOTE_BOX_HALF;
use crate::draw::options::Selection;
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::draw::text::{TextStyle, figures_width};
use crate::scene::{Frame, NEGATIVE, PlacedLine, Pose};

// These sizes are in the overlay's units. A label starts with a square for its icon.
const HEIGHT: f32 = 32.0;
const TEXT_SIZE: f32 = 18.0;
const GAP_AFTER_ICON: f32 = 1.0;
/// The room on both sides of the text together.
const TEXT_PADDING: f32 = 12.0;
/// Finding room for a label means trying it against every area that is taken.
const MAX_AREAS: usize = 200;

/// An upright box on the stage.
#[derive(Clone, Copy)]
pub struct Area {
    pub centre: Vec2,
    pub half: Vec2,
}

impl Area {
    fn is_clear_of(&self, other: &Self) -> bool {
        const MIN_GAP: f32 = 2.0;
        let distance = (self.centre - other.centre).abs();
        distance.cmpge(self.half + other.half + MIN_GAP).any()
    }
}

/// The words of one label, in three parts that each have a colour of their own.
#[derive(Default)]
struct LabelText {
    whole: String,
    alpha_start: usize,
    speed_start: usize,
}

impl LabelText {
    fn set(&mut self, canvas: &Canvas, line: &PlacedLine, speed: f64) {
        /// This bounds the width of a label.
        const MAX_SHOWN: f64 = 99_999.0;
        self.whole.clear();
        append(&mut self.whole, format_args!("{}", line.index));
        self.alpha_start = self.whole.len();
        if has_negative_alpha(canvas, line) {
            let magnitude = (-line.alpha).ceil().min(MAX_SHOWN);
            append(&mut self.whole, format_args!("  α −{magnitude:.0}"));
        }
        self.speed_start = self.whole.len();
        if speed < NEGATIVE {
            let magnitude = (-speed).min(MAX_SHOWN);
            append(&mut self.whole, format_args!("  v −{magnitude:.1}"));
        }
    }

    /// `pen` is on the middle of the left edge of the text.
    fn draw(&self, canvas: &mut Canvas, pen: Placement) {
        let number = &self.whole[..self.alpha_start];
        let alpha = &self.whole[self.alpha_start..self.speed_start];
        let speed = &self.whole[self.speed_start..];
        let pen = draw_part(canvas, number, pen, WHITE);
        let pen = draw_part(canvas, alpha, pen, NEGATIVE_ALPHA_COLOR);
        draw_part(canvas, speed, pen, NEGATIVE_SPEED_COLOR);
    }
}

/// Returns the pen after that part of a label's text.
fn draw_part(canvas: &mut Canvas, part: &str, pen: Placement, color: Color) -> Placement {
    let style = TextStyle::new(TEXT_SIZE, Vec2::new(0.0, 0.5), color);
    canvas
        .typesetter
        .draw_figures(canvas.quads, part, &pen, style);
    pen.moved(Vec2::X * figures_width(part) * TEXT_SIZE)
}

#[derive(Default)]
pub struct Labels {
    /// The labels so far in this frame, and whatever else no label may cover.
    taken: Vec<Area>,
    text: LabelText,
}

impl Labels {
    pub fn begin_frame(&mut self) {
        self.taken.clear();
    }

    /// No label of this frame will cover that area.
    pub fn keep_clear(&mut self, area: Area) {
        self.taken.push(area);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, marks: &mut MarkCounts, frame: &Frame) {
        if let Some(selection) = canvas.options.selection {
            self.keep_selection_clear(canvas, frame, selection);
        }
        // Lines with a negative speed or alpha get their room first.
        for wants_negative in [true, false] {
            for line in frame.lines.iter().filter(|line| line.has_notes) {
                let speed = canvas.chart.lines[line.index].speed_at(canvas.time);
                let is_negative = speed < NEGATIVE || has_negative_alpha(canvas, line);
                if is_negative == wants_negative && self.taken.len() <= MAX_AREAS {
                    self.draw_label(canvas, marks, line, speed);
                }
            }
        }
    }

    /// Keeps labels off the origin of the selected line, and the head of the selected note.
    fn keep_selection_clear(&mut self, canvas: &Canvas, frame: &Frame, selection: Selection) {
        const ORIGIN_RADIUS: f32 = 8.0;
        let Some(line) = frame.lines.iter().find(|line| line.index == selection.line) else {
            return;
        };
        self.keep_clear(Area {
            centre: line.pose.position.as_vec2(),
            half: Vec2::splat(ORIGIN_RADIUS * canvas.camera.overlay_scale()),
        });
        for placed in frame.all_notes() {
            let (its_line, _) = frame.look_up(canvas.chart, placed);
            if its_line.index == selection.line && selection.note == Some(placed.slot as usize) {
                self.keep_clear(Area {
                    centre: placed.state.head(&line.pose).as_vec2(),
                    half: Vec2::splat(NOTE_BOX_HALF.x as f32),
                });
            }
        }
    }

    /// Draws nothing if there is no room.
    fn draw_label(
        &mut self,
        canvas: &mut Canvas,
        marks: &mut MarkCounts,
        line: &PlacedLine,
        speed: f64,
    ) {
        self.text.set(canvas, line, speed);
        let scale = canvas.camera.overlay_scale();
        let text_width = figures_width(&self.text.whole) * TEXT_SIZE;
        let size = Vec2::new(text_width + HEIGHT + TEXT_PADDING, HEIGHT);
        let half_view = canvas.camera.view.half.as_vec2();
        let Some(area) = self.find_room(&line.pose, size * scale / 2.0, half_view) else {
            return;
        };
        self.keep_clear(area);

        let at = Placement::upright(area.centre).scaled_evenly(scale);
        canvas.push(Sprite::rounded(size, PANEL_CORNER_RADIUS).centred(&at, PANEL_COLOR));
        // The icon turns with the line, though the label stays upright.
        let icon_centre = at.point(Vec2::X * (HEIGHT - size.x) / 2.0);
        let icon = Placement::along(icon_centre, line.pose.right.as_vec2() * scale);
        draw_flow_icon(canvas, marks, speed, &icon);
        let text_left = HEIGHT + GAP_AFTER_ICON - size.x / 2.0;
        self.text.draw(canvas, at.moved(Vec2::X * text_left));
    }

    /// Finds a place on the line, as near its origin as can be, where a label of that half size is
    /// in view and covers nothing that is taken. When many lines lie on each other, it goes on to
    /// rows behind the line.
    fn find_room(&self, pose: &Pose, half: Vec2, half_view: Vec2) -> Option<Area> {
        const ROWS: i32 = 4;
        const TRIES_PER_ROW: i32 = 40;
        const EDGE_MARGIN: f32 = 4.0;
        const STEP_GAP: f32 = 6.0;
        const ROW_GAP: f32 = 4.0;
        let limit = (half_view - half - EDGE_MARGIN).max(Vec2::ZERO);
        let origin_in_view = pose.position.clamp(-limit.as_dvec2(), limit.as_dvec2());
        let start = pose
            .to_stage(DVec2::X * pose.to_local(origin_in_view).x)
            .as_vec2();
        let right = pose.right.as_vec2();
        let up = pose.up().as_vec2();
        let one_step = right * (right.abs().dot(half) + STEP_GAP);
        let one_row = up * (2.0 * up.abs().dot(half) + ROW_GAP);
        for row in 0..ROWS {
            for attempt in 0..TRIES_PER_ROW {
                // The steps go to each side in turn: 0, -1, 1, -2, 2 and so on.
                let side = if attempt % 2 == 0 { 1 } else { -1 };
                let steps = side * ((attempt + 1) / 2);
                let centre = start + one_step * steps as f32 - one_row * row as f32;
                let area = Area {
                    centre: centre.clamp(-limit, limit),
                    half,
                };
                if self.taken.iter().all(|other| area.is_clear_of(other)) {
                    return Some(area);
                }
            }
        }
        None
    }
}

/// Draws an arrow for the way that the line's notes flow, or a dash if they stand still.
fn draw_flow_icon(canvas: &mut Canvas, marks: &mut MarkCounts, speed: f64, at: &Placement) {
    const ARROW_SIZE: Vec2 = Vec2::splat(26.0);
    const DASH_SIZE: Vec2 = Vec2::new(16.0, 5.0);
    const DASH_CORNER_RADIUS: f32 = 2.0;
    if speed < NEGATIVE {
        marks.draw(canvas, Mark::Backward, ARROW_SIZE, at);
    } else if speed > -NEGATIVE {
        marks.draw(canvas, Mark::Forward, ARROW_SIZE, at);
    } else {
        canvas.push(Sprite::rounded(DASH_SIZE, DASH_CORNER_RADIUS).centred(at, NEUTRAL_COLOR));
    }
}
