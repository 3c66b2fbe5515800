//! A value around the playhead, with its negative parts shaded.

use egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};

use super::theme::{FAINT, RULE, TEXT, WELL, number};
use crate::scene::NEGATIVE;

/// To each side of the playhead.
pub const REACH_SECONDS: f64 = 3.0;

pub struct Plot<'a> {
    pub name: String,
    pub value: &'a dyn Fn(f64) -> f64,
    /// Where this is negative, the plot is shaded.
    pub sign: &'a dyn Fn(f64) -> f64,
    pub shade: Color32,
    pub includes_zero: bool,
}

impl Plot<'_> {
    /// Returns the chart time that was clicked.
    pub fn show(&self, ui: &mut Ui, now: f64) -> Option<f64> {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), 66.0), Sense::CLICK);
        let rect = response.rect;
        let time_at =
            |x: f32| now + REACH_SECONDS * f64::from(remap(x, rect.x_range(), -1.0..=1.0));
        let columns = (0..=rect.width() as u16).map(|column| rect.left() + f32::from(column));
        let samples: Vec<(f32, f64)> = columns.map(|x| (x, (self.value)(time_at(x)))).collect();
        let first = if self.includes_zero {
            0.0
        } else {
            (self.value)(now)
        };
        let (least, greatest) = samples
            .iter()
            .fold((first, first), |(least, greatest), &(_, value)| {
                (value.min(least), value.max(greatest))
            });
        let y_of = |value: f64| {
            rect.bottom()
                - 6.0
                - (rect.height() - 24.0) * ((value - least) / (greatest - least).max(1e-9)) as f32
        };

        painter.rect_filled(rect, 5, WELL);
        let is_negative = |&(x, _): &(f32, f64)| (self.sign)(time_at(x)) < NEGATIVE;
        for run in samples
            .chunk_by(|a, b| is_negative(a) == is_negative(b))
            .filter(|run| is_negative(&run[0]))
        {
            let across = run[0].0 - 0.5..=run[run.len() - 1].0 + 0.5;
            painter.rect_filled(
                Rect::from_x_y_ranges(across, rect.y_range()),
                0,
                self.shade.gamma_multiply(0.28),
            );
        }
        if self.includes_zero {
            painter.hline(rect.x_range(), y_of(0.0), Stroke::new(1.0, RULE));
        }
        painter.vline(rect.center().x, rect.y_range(), Stroke::new(1.0, FAINT));
        painter.add(Shape::line(
            samples
                .iter()
                .map(|&(x, value)| pos2(x, y_of(value)))
                .collect(),
            Stroke::new(1.5, TEXT),
        ));
        let (font, inside) = (FontId::proportional(11.0), rect.shrink2(vec2(6.0, 2.0)));
        painter.text(
            inside.left_top(),
            Align2::LEFT_TOP,
            &self.name,
            font.clone(),
            TEXT,
        );
        painter.text(
            inside.right_top(),
            Align2::RIGHT_TOP,
            format!("{} … {}", number(least), number(greatest)),
            font,
            FAINT,
        );
        response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
            .map(|pointer| time_at(pointer.x))
    }
}
