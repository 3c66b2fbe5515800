//! The pause button, combo, score, progress bar, name and level.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, WHITE, alpha_of, faded};
use super::lines::line_color;
use super::placement::Placement;
use super::quad::Sprite;
use super::stage::StageInfo;
use super::text::TextStyle;
use crate::chart::{HudElement, Rules, STAGE};
use crate::time::MusicTime;

const MIN_SHOWN_COMBO: usize = 3;
/// A row of text is taller than its em.
const EM_PER_HEIGHT: f32 = 0.87;
/// The word under the combo is in capitals, so it is set smaller than its row.
const COMBO_LABEL_SCALE: f32 = 0.72;

/// Where an element is on the 3:2 stage, when no line moves it.
struct Layout {
    position: Vec2,
    anchor: Vec2,
    height: f32,
}

impl Layout {
    fn new(position: [f32; 2], anchor: [f32; 2], height: f32) -> Self {
        Self {
            position: position.into(),
            anchor: anchor.into(),
            height,
        }
    }

    fn of(element: HudElement, rules: Rules) -> Self {
        match rules {
            Rules::Rpe => Self::in_rpe(element),
            Rules::Phira => Self::in_phira(element),
        }
    }

    fn in_rpe(element: HudElement) -> Self {
        match element {
            HudElement::Pause => Self::new([-635.0, 419.0], [0.0, 1.0], 42.0),
            HudElement::ComboNumber => Self::new([0.0, 405.0], [0.5, 0.5], 67.0),
            HudElement::Combo => Self::new([0.0, 360.0], [0.5, 0.5], 35.0),
            HudElement::Score => Self::new([641.0, 427.0], [1.0, 1.0], 49.0),
            HudElement::Bar => Self::new([-675.0, 446.0], [0.0, 0.5], 8.0),
            HudElement::Name => Self::new([-637.0, -427.0], [0.0, 0.0], 35.0),
            HudElement::Level => Self::new([641.0, -427.0], [1.0, 0.0], 33.0),
        }
    }

    /// These are measured from Phira's pictures.
    fn in_phira(element: HudElement) -> Self {
        match element {
            HudElement::Pause => Self::new([-649.0, 418.0], [0.0, 1.0], 38.0),
            HudElement::ComboNumber => Self::new([0.0, 403.0], [0.5, 0.5], 42.0),
            HudElement::Combo => Self::new([0.0, 369.0], [0.5, 0.5], 22.0),
            HudElement::Score => Self::new([655.0, 422.0], [1.0, 1.0], 31.0),
            HudElement::Bar => Self::new([-675.0, 445.5], [0.0, 0.5], 9.0),
            HudElement::Name => Self::new([-655.0, -428.0], [0.0, 0.0], 21.0),
            HudElement::Level => Self::new([655.0, -428.0], [1.0, 0.0], 21.0),
        }
    }
}

pub fn draw_hud(canvas: &mut Canvas, info: &StageInfo) {
    let hits = &canvas.chart.hits;
    let combo = hits.combo(canvas.time);
    for element in HudElement::ALL {
        let layout = Layout::of(element, canvas.chart.rules);
        let (at, color) = placement_and_color(canvas, element, layout.position);
        let is_combo = matches!(element, HudElement::ComboNumber | HudElement::Combo);
        if alpha_of(color) == 0 || (is_combo && combo < MIN_SHOWN_COMBO) {
            continue;
        }
        let mut style = TextStyle::new(layout.height * EM_PER_HEIGHT, layout.anchor, color);
        match element {
            HudElement::Pause => draw_pause_button(canvas, &layout, &at, color),
            HudElement::ComboNumber => canvas.draw_number(format_args!("{combo}"), &at, style),
            HudElement::Combo => {
                style.size *= COMBO_LABEL_SCALE;
                canvas.draw_text("COMBO", &at, style);
            }
            HudElement::Score => {
                let score = hits.score(canvas.time);
                canvas.draw_number(format_args!("{score:07}"), &at, style);
            }
            HudElement::Bar => draw_progress_bar(canvas, &layout, &at, color),
            HudElement::Name => canvas.draw_text(info.title, &at, style),
            HudElement::Level => canvas.draw_text(info.level, &at, style),
        }
    }
}

/// An element that is attached to a line takes that line's movement, scale and colour.
fn placement_and_color(
    canvas: &mut Canvas,
    element: HudElement,
    position: Vec2,
) -> (Placement, Color) {
    // On a screen of another shape, each element keeps its distance from the top or the bottom.
    let inward = (STAGE.y / 2.0 - canvas.camera.view.half_stage().y) as f32;
    let position = position - Vec2::Y * inward * position.y.signum();
    let Some(index) = canvas.chart.hud_lines[element as usize] else {
        return (Placement::upright(position), WHITE);
    };
    let time = canvas.time;
    let line = &canvas.chart.lines[index];
    let pose = canvas.pose(index);
    let right = if canvas.switches.hud_turns_with_fathers {
        pose.right
    } else {
        canvas.own_pose(index).right
    };
    let origin = pose.position.as_vec2() + position;
    let at = Placement::along(origin, right.as_vec2()).scaled(line.look.scale(time));
    (at, line_color(&line.look, time, line.alpha_at(time)))
}

fn draw_pause_button(canvas: &mut Canvas, layout: &Layout, at: &Placement, color: Color) {
    /// The size of each of the two bars, as a share of the button's height.
    const BAR_SIZE: Vec2 = Vec2::new(0.26, 0.88);
    const CORNER_RADIUS: f32 = 2.0;
    let bar = Sprite::rounded(layout.height * BAR_SIZE, CORNER_RADIUS);
    for left in [0.0, layout.height / 2.0] {
        canvas.push(bar.placed(&at.moved(Vec2::X * left), layout.anchor, color));
    }
}

fn draw_progress_bar(canvas: &mut Canvas, layout: &Layout, at: &Placement, color: Color) {
    const BAR_OPACITY: f32 = 0.5;
    const TIP_WIDTH: f32 = 3.0;
    let width = (STAGE.x * song_progress(canvas)) as f32;
    let bar = Sprite::solid(Vec2::new(width, layout.height));
    canvas.push(bar.placed(at, layout.anchor, faded(color, BAR_OPACITY)));
    let tip = Sprite::solid(Vec2::new(TIP_WIDTH, layout.height));
    canvas.push(tip.centred(&at.moved(Vec2::X * width), color));
}

/// This runs from 0 to 1 through the song, as in the game. With no song, it ends at the last note.
fn song_progress(canvas: &Canvas) -> f64 {
    /// This keeps an empty chart from dividing by zero.
    const MIN_SECONDS: f64 = 1e-3;
    let chart = canvas.chart;
    let end = match &canvas.assets.song_seconds {
        Some(seconds) => MusicTime(**seconds),
        None => {
            let last_note = chart.hits.time_of_combo(chart.hits.full_combo());
            chart.offset.music_time(last_note.unwrap_or(chart.end))
        }
    };
    let now = chart.offset.music_time(canvas.time);
    (now.seconds() / end.seconds().max(MIN_SECONDS)).clamp(0.0, 1.0)
}
