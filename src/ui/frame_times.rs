//! A graph of how long the latest frames took.

use std::collections::VecDeque;

use egui::{Align2, Context, Rect, Sense, Stroke, Ui, vec2};

use super::notices::over_stage;
use super::theme::{ACCENT, BORDER, FAINT};
use super::widgets::{card, faint, number};
use crate::tr;

/// Each takes one point of the graph's width.
const KEPT_FRAMES: usize = 180;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTime {
    /// The time since the frame before.
    pub interval_ms: f32,
    pub cpu_ms: f32,
    pub quads: usize,
    pub draw_calls: usize,
}

#[derive(Default)]
pub struct FrameTimes(VecDeque<FrameTime>);

impl FrameTimes {
    pub fn record(&mut self, frame: FrameTime) {
        if self.0.len() == KEPT_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    pub fn show(&self, context: &Context, stage: Rect) {
        let Some(latest) = self.0.back() else {
            return;
        };
        let below_score = stage.with_min_y(stage.top() + 60.0);
        over_stage(
            context,
            "frame times",
            below_score,
            Align2::RIGHT_TOP,
            |ui| {
                card(BORDER).show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.label(self.summary());
                    let load = tr!(
                        "frame-times-load",
                        quads = latest.quads,
                        calls = latest.draw_calls
                    );
                    ui.label(faint(load));
                    self.graph(ui);
                });
            },
        );
    }

    /// The median frame rate and the mean CPU time.
    fn summary(&self) -> String {
        let mut intervals: Vec<f32> = self.0.iter().map(|frame| frame.interval_ms).collect();
        intervals.sort_by(f32::total_cmp);
        let rate = (1e3 / intervals[intervals.len() / 2]).round();
        let cpu_ms = self.0.iter().map(|frame| frame.cpu_ms).sum::<f32>() / self.0.len() as f32;
        tr!("frame-times-rate", rate = rate, cpu = number(cpu_ms))
    }

    /// Each bar is the time since the frame before, with the CPU's share inside it.
    fn graph(&self, ui: &mut Ui) {
        const FULL_HEIGHT_MS: f32 = 50.0;
        let (rect, _) = ui.allocate_exact_size(vec2(KEPT_FRAMES as f32, 50.0), Sense::hover());
        let y_of = |ms: f32| rect.bottom() - rect.height() * (ms / FULL_HEIGHT_MS).min(1.0);
        let painter = ui.painter();
        for (column, frame) in self.0.iter().enumerate() {
            let x = rect.left() + column as f32;
            painter.vline(
                x,
                y_of(frame.interval_ms)..=rect.bottom(),
                Stroke::new(1.0, BORDER),
            );
            painter.vline(
                x,
                y_of(frame.cpu_ms)..=rect.bottom(),
                Stroke::new(1.0, ACCENT),
            );
        }
        painter.hline(rect.x_range(), y_of(1e3 / 60.0), Stroke::new(1.0, FAINT));
    }
}
