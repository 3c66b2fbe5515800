//! A value around the playhead, with its negative parts shaded.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};

use super::theme::{BORDER, FAINT, INSET, TEXT};
use super::widgets::number;
use crate::scene::NEGATIVE;
use crate::time::ChartTime;

/// How far the plot reaches to each side of the playhead.
pub const REACH_SECONDS: f64 = 3.0;

pub struct Plot<'a> {
    pub name: String,
    /// The value at a chart time.
    pub value: &'a dyn Fn(f64) -> f64,
    /// Where this is negative, the plot is shaded.
    pub sign: &'a dyn Fn(f64) -> f64,
    pub shade: Color32,
    pub includes_zero: bool,
}

/// One column of the plot.
struct Sample {
    x: f32,
    value: f64,
    is_negative: bool,
}

impl Plot<'_> {
    /// Returns the time that was clicked.
    pub fn show(&self, ui: &mut Ui, now: ChartTime) -> Option<ChartTime> {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), 66.0), Sense::CLICK);
        let rect = response.rect;
        let time_at =
            |x: f32| now + REACH_SECONDS * f64::from(remap(x, rect.x_range(), -1.0..=1.0));
        let mut samples = Vec::new();
        // One sample is exactly at the playhead, so the range includes the value that is shown.
        let half_width = (rect.width() / 2.0) as i16;
        for column in -half_width..=half_width {
            let x = rect.center().x + f32::from(column);
            let time = time_at(x).seconds();
            samples.push(Sample {
                x,
                value: (self.value)(time),
                is_negative: (self.sign)(time) < NEGATIVE,
            });
        }
        self.paint(&painter, rect, &samples);
        if response.clicked() {
            Some(time_at(response.interact_pointer_pos()?.x))
        } else {
            None
        }
    }

    fn paint(&self, painter: &Painter, rect: Rect, samples: &[Sample]) {
        let mut lowest = if self.includes_zero {
            0.0
        } else {
            samples[0].value
        };
        let mut highest = lowest;
        for sample in samples {
            lowest = lowest.min(sample.value);
            highest = highest.max(sample.value);
        }
        let y_of = |value: f64| {
            let share = (value - lowest) / (highest - lowest).max(1e-9);
            rect.bottom() - 6.0 - (rect.height() - 24.0) * share as f32
        };

        painter.rect_filled(rect, 5, INSET);
        for run in samples.chunk_by(|a, b| a.is_negative == b.is_negative) {
            if run[0].is_negative {
                let across = run[0].x - 0.5..=run[run.len() - 1].x + 0.5;
                let shaded = Rect::from_x_y_ranges(across, rect.y_range());
                painter.rect_filled(shaded, 0, self.shade.gamma_multiply(0.28));
            }
        }
        if self.includes_zero {
            painter.hline(rect.x_range(), y_of(0.0), Stroke::new(1.0, BORDER));
        }
        painter.vline(rect.center().x, rect.y_range(), Stroke::new(1.0, FAINT));
        let points = samples
            .iter()
            .map(|sample| pos2(sample.x, y_of(sample.value)));
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, TEXT)));

        let font = FontId::proportional(11.0);
        let inside = rect.shrink2(vec2(6.0, 2.0));
        let range = format!("{} … {}", number(lowest), number(highest));
        painter.text(
            inside.left_top(),
            Align2::LEFT_TOP,
            &self.name,
            font.clone(),
            TEXT,
        );
        painter.text(inside.right_top(), Align2::RIGHT_TOP, range, font, FAINT);
    }
}
