//! A value around the playhead, with its negative parts shaded.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};

use super::theme::{ACCENT, BORDER, FAINT, INSET, TEXT};
use super::widgets::{faint, number};
use crate::report::short_number;
use crate::scene::NEGATIVE;
use crate::time::{ChartTime, Offset};
use crate::{timecode, tr};

/// How far the plot reaches to each side of the playhead.
pub const REACH_SECONDS: f64 = 3.0;

pub struct Plot<'a> {
    pub name: String,
    /// The value at a chart time.
    pub value: &'a dyn Fn(f64) -> f64,
    /// Where this is negative, the plot is shaded.
    pub sign: Option<&'a dyn Fn(f64) -> f64>,
    pub shade: Color32,
    pub includes_zero: bool,
}

/// One column of the plot.
struct Sample {
    x: f32,
    value: f64,
    is_negative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Range {
    lowest: f64,
    highest: f64,
}

impl Plot<'_> {
    /// Returns the time that was clicked.
    pub fn show(&self, ui: &mut Ui, now: ChartTime, offset: Offset) -> Option<ChartTime> {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), 62.0), Sense::CLICK);
        let rect = response.rect;
        if !ui.is_rect_visible(rect) {
            return None;
        }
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
                is_negative: self.sign.is_some_and(|sign| sign(time) < NEGATIVE),
            });
        }
        self.paint(&painter, rect, &samples);
        if let Some(pointer) = response.hover_pos() {
            painter.vline(pointer.x, rect.y_range(), Stroke::new(1.0, ACCENT));
            let time = time_at(pointer.x).seconds();
            response.clone().on_hover_ui_at_pointer(|ui| {
                let clock = timecode::clock(offset.music_time(time));
                ui.label(format!(
                    "{clock}   {} {}",
                    self.name,
                    spell((self.value)(time))
                ));
                ui.label(faint(tr!("tip-plot")));
            });
        }
        if response.clicked() {
            Some(time_at(response.interact_pointer_pos()?.x))
        } else {
            None
        }
    }

    fn paint(&self, painter: &Painter, rect: Rect, samples: &[Sample]) {
        let range = finite_range(samples, self.includes_zero);
        let y_of =
            |value: f64| rect.bottom() - 6.0 - (rect.height() - 28.0) * share_of(value, range);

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
        let below_title = rect.top() + 19.0..=rect.bottom();
        painter.vline(rect.center().x, below_title, Stroke::new(1.0, FAINT));
        // The curve breaks off where the value is infinite or NaN, as it can be in Phira.
        for run in samples.split(|sample| !sample.value.is_finite()) {
            let points = run.iter().map(|sample| pos2(sample.x, y_of(sample.value)));
            painter.add(Shape::line(points.collect(), Stroke::new(1.5, TEXT)));
        }

        self.paint_title(painter, rect, &samples[samples.len() / 2], range);
    }

    /// The name and the value at the playhead, and the range if there is room for it.
    fn paint_title(&self, painter: &Painter, rect: Rect, now: &Sample, range: Range) {
        const GAP: f32 = 5.0;
        let inside = rect.shrink2(vec2(6.0, 3.0));
        let font = FontId::proportional(12.0);
        let name = painter.text(
            inside.left_top(),
            Align2::LEFT_TOP,
            &self.name,
            font.clone(),
            FAINT,
        );
        let color = if now.is_negative && self.includes_zero {
            self.shade
        } else {
            TEXT
        };
        let after_name = name.right_top() + vec2(GAP, 0.0);
        let value = painter.text(after_name, Align2::LEFT_TOP, spell(now.value), font, color);
        if range.lowest < range.highest {
            let text = format!("{} … {}", spell(range.lowest), spell(range.highest));
            let galley = painter.layout_no_wrap(text, FontId::proportional(10.0), FAINT);
            let corner = inside.right_top() + vec2(-galley.size().x, 2.0);
            if corner.x > value.right() + GAP {
                painter.galley(corner, galley, FAINT);
            }
        }
    }
}

/// Small values get three decimals, which the units of an official chart need.
fn spell(value: f64) -> String {
    match value.abs() {
        ..10.0 => short_number(value),
        10.0..1000.0 => number((value * 10.0).round() / 10.0),
        _ => number(value.round()),
    }
}

/// With no finite sample, it holds only 0.
fn finite_range(samples: &[Sample], includes_zero: bool) -> Range {
    let mut values: Vec<f64> = samples.iter().map(|sample| sample.value).collect();
    values.retain(|value| value.is_finite());
    if includes_zero || values.is_empty() {
        values.push(0.0);
    }
    Range {
        lowest: values.iter().copied().fold(f64::INFINITY, f64::min),
        highest: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
    }
}

/// How far up the range a value is, from 0 to 1. A value that never changes is in the middle.
fn share_of(value: f64, range: Range) -> f32 {
    // The halves keep the largest numbers from overflowing.
    let height = range.highest / 2.0 - range.lowest / 2.0;
    if height < 1e-9 {
        return 0.5;
    }
    ((value / 2.0 - range.lowest / 2.0) / height) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range_of(values: &[f64]) -> Range {
        let sample = |&value| Sample {
            x: 0.0,
            value,
            is_negative: false,
        };
        finite_range(&Vec::from_iter(values.iter().map(sample)), false)
    }

    #[test]
    fn values_that_are_not_finite_are_left_out_of_the_range() {
        let range = range_of(&[f64::NAN, 2.0, f64::INFINITY, 6.0, f64::NEG_INFINITY]);
        assert_eq!([range.lowest, range.highest], [2.0, 6.0]);
        assert_eq!(share_of(3.0, range), 0.25);
        assert_eq!(share_of(0.0, range_of(&[f64::NAN])), 0.5);
        assert_eq!(share_of(0.0, range_of(&[f64::MIN, f64::MAX])), 0.5);
    }
}
