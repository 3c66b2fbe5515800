//! The ruler: numbered beats, the grid's ticks and the changes of tempo.

use egui::{Align2, Color32, pos2, vec2};

use super::canvas::{Canvas, small_font};
use super::grid::{Grid, MIN_NUMBER_GAP, Weight};
use crate::chart::{Tempo, bisect};
use crate::report::short_number;
use crate::timecode;
use crate::ui::theme::{FAINT, TEXT};

pub const BACKGROUND: Color32 = Color32::from_rgb(34, 38, 52);
const TEMPO_COLOR: Color32 = Color32::from_rgb(110, 235, 160);

pub fn bpm_text(bpm: f64) -> String {
    format!("{} BPM", short_number((bpm * 100.0).round() / 100.0))
}

pub fn paint(canvas: &Canvas, grid: &Grid) {
    let rect = canvas.rect;
    let mut ticks = canvas.bars();
    let mut taken_up_to = f32::NEG_INFINITY;
    for (index, line) in grid.0.iter().enumerate() {
        let (height, color) = match line.weight {
            Weight::Numbered => (rect.height(), FAINT),
            Weight::Beat => (6.0, FAINT),
            Weight::Fraction => (4.0, FAINT.gamma_multiply(0.7)),
        };
        ticks.upright(line.x, 1.0, rect.bottom() - height..=rect.bottom(), color);

        let neighbour = grid.0.get(index + 1).or(grid.0.get(index.wrapping_sub(1)));
        let has_room = neighbour.is_none_or(|other| (other.x - line.x).abs() >= MIN_NUMBER_GAP);
        let (text, color) = match line.weight {
            Weight::Numbered => (short_number(line.beat), TEXT),
            Weight::Fraction if has_room => (fraction_of(line.beat), FAINT),
            Weight::Beat | Weight::Fraction => continue,
        };
        if line.x > taken_up_to {
            let at = pos2(line.x + 4.0, rect.top());
            let painter = &canvas.painter;
            let written = painter.text(at, Align2::LEFT_TOP, text, small_font(), color);
            taken_up_to = written.right();
        }
    }
    canvas.paint(ticks);
}

/// The `1/4` of `128:1/4`.
fn fraction_of(beat: f64) -> String {
    let text = timecode::beat(beat);
    text.rsplit(':').next().unwrap_or_default().to_owned()
}

/// A flag at each change of tempo, with the new tempo where there is room.
pub fn paint_tempo_changes(canvas: &Canvas, tempo: &Tempo) {
    /// In points. Of several changes in this width, one is shown.
    const COLUMN: f32 = 4.0;
    let scale = &canvas.scale;
    let mut taken_up_to = f32::NEG_INFINITY;
    let mut flags = canvas.bars();
    for left in scale.columns(COLUMN) {
        let from = scale.chart_seconds_at(left);
        let to = scale.chart_seconds_at(left + COLUMN);
        let before = tempo.bpm(from);
        if tempo.bpm(to) == before {
            continue;
        }
        let tolerance = scale.seconds_per_point() / 8.0;
        let x = scale.x_of_chart(bisect(from, to, tolerance, |time| {
            tempo.bpm(time) == before
        }));
        flags.upright(x, 1.0, canvas.rect.y_range(), TEMPO_COLOR);
        if x > taken_up_to {
            let at = pos2(x, canvas.rect.center().y) + vec2(4.0, 0.0);
            let text = bpm_text(tempo.bpm(to));
            taken_up_to = canvas
                .tag(at, Align2::LEFT_CENTER, text, TEMPO_COLOR)
                .right();
        }
    }
    canvas.paint(flags);
}
