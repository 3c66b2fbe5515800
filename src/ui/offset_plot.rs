//! How well each shift matches the song, and under that each section's own shift.

use egui::{Align2, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};

use super::theme::{ACCENT, BORDER, FAINT, INSET, TEXT};
use super::widgets::{faint, with_description};
use crate::sync::{MAX_SHIFT_MS, SongSync};
use crate::{timecode, tr};

// These are in points.
const CURVE_HEIGHT: f32 = 96.0;
const AXIS_HEIGHT: f32 = 18.0;
const SECTIONS_HEIGHT: f32 = 120.0;
const PADDING: f32 = 8.0;
const REACH_MS: f32 = MAX_SHIFT_MS as f32;

pub struct OffsetPlot<'a> {
    pub sync: &'a SongSync,
    pub trial_ms: i32,
}

fn x_of(rect: Rect, shift_ms: f32) -> f32 {
    remap(shift_ms, -REACH_MS..=REACH_MS, rect.x_range())
}

impl OffsetPlot<'_> {
    /// Returns the shift that was clicked or dragged to.
    pub fn show(&self, ui: &mut Ui) -> Option<i32> {
        ui.label(faint(tr!("offset-curve")).small());
        let size = vec2(ui.available_width(), CURVE_HEIGHT + AXIS_HEIGHT);
        let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
        let rect = response.rect.with_max_y(response.rect.max.y - AXIS_HEIGHT);
        self.paint_background(&painter, rect);
        self.paint_curve(&painter, rect);
        if self.sync.sections.len() > 1 {
            ui.label(faint(tr!("offset-sections")).small());
            let (sections, painter) =
                ui.allocate_painter(vec2(size.x, SECTIONS_HEIGHT), Sense::hover());
            self.paint_background(&painter, sections.rect);
            self.paint_sections(&painter, sections.rect);
        }
        let response = with_description(response, tr!("offset-curve-tip"), "");
        let x = response.interact_pointer_pos()?.x;
        let shift_ms = remap(x, rect.x_range(), -REACH_MS..=REACH_MS).clamp(-REACH_MS, REACH_MS);
        Some(shift_ms.round() as i32)
    }

    /// The grid, and a line at the shift on trial.
    fn paint_background(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 4, INSET);
        for shift_ms in [-200.0, -100.0, 0.0, 100.0, 200.0] {
            painter.vline(
                x_of(rect, shift_ms),
                rect.y_range(),
                Stroke::new(1.0, BORDER),
            );
        }
        let x = x_of(rect, self.trial_ms as f32);
        painter.vline(x, rect.y_range(), Stroke::new(1.0, TEXT));
    }

    fn paint_curve(&self, painter: &Painter, rect: Rect) {
        let mut points = Vec::with_capacity(self.sync.curve.len());
        for (index, height) in self.sync.curve.iter().enumerate() {
            let y = rect.max.y - 2.0 - height * (rect.height() - PADDING);
            points.push(pos2(x_of(rect, index as f32 - REACH_MS), y));
        }
        let color = if self.sync.is_confident() {
            ACCENT
        } else {
            FAINT
        };
        painter.add(Shape::line(points, Stroke::new(1.5, color)));
        for shift_ms in [-200, -100, 0, 100, 200] {
            let text = if shift_ms == 0 {
                "0 ms".to_owned()
            } else {
                format!("{shift_ms:+}")
            };
            let at = pos2(x_of(rect, shift_ms as f32), rect.max.y + 3.0);
            painter.text(
                at,
                Align2::CENTER_TOP,
                text,
                FontId::proportional(11.0),
                FAINT,
            );
        }
    }

    /// The song runs from top to bottom, so a drift is a slant.
    fn paint_sections(&self, painter: &Painter, rect: Rect) {
        let sections = &self.sync.sections;
        let start = sections[0].span.from;
        let end = sections[sections.len() - 1].span.to;
        let inner = rect.shrink(PADDING);
        let mut points = Vec::new();
        for section in sections {
            let middle = section.span.from + section.span.seconds() / 2.0;
            let share = ((middle - start) / (end - start)) as f32;
            points.push(pos2(
                x_of(rect, section.shift_ms as f32),
                inner.min.y + share * inner.height(),
            ));
        }
        painter.add(Shape::line(points.clone(), Stroke::new(1.0, ACCENT)));
        for point in points {
            painter.circle_filled(point, 2.5, ACCENT);
        }
        let font = FontId::proportional(11.0);
        painter.text(
            inner.left_top(),
            Align2::LEFT_TOP,
            timecode::clock(start),
            font.clone(),
            FAINT,
        );
        painter.text(
            inner.left_bottom(),
            Align2::LEFT_BOTTOM,
            timecode::clock(end),
            font,
            FAINT,
        );
    }
}
