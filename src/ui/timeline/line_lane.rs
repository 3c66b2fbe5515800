//! The selected line's alpha and speed, each as a curve over its events.

use egui::{Color32, Pos2, Rangef, Shape, Stroke, pos2};

use super::canvas::Canvas;
use super::events::{EventId, EventRow, PointedEvent};
use crate::chart::{Blend, Line, NEGATIVE, Track, TrackId, TrackKind, ValueRange};
use crate::scene::Quantity;
use crate::session::ShownStage;
use crate::ui::line_events::quantity_name;
use crate::ui::theme::{BORDER, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT};

/// RPE offers four layers. A file may have any number.
const MAX_LAYERS: usize = 5;

/// One half of the lane.
pub struct LinePlot<'a> {
    pub canvas: &'a Canvas,
    pub stage: &'a ShownStage,
    pub line: usize,
    pub quantity: Quantity,
    pub selected: Option<EventId>,
    pub pointer: Option<Pos2>,
}

struct Sample {
    x: f32,
    /// The value, squeezed if it is large.
    height: f64,
}

impl LinePlot<'_> {
    /// Returns the event that the mouse is on. The curve is what the stage plays, while the events
    /// are as the file has them, since Phira's rules merge and cut them.
    pub fn paint(&self) -> Option<PointedEvent> {
        let written: &Line = &self.stage.as_written.chart.lines[self.line];
        match self.quantity {
            Quantity::Alpha => self.paint_layers(written.alpha.iter()),
            Quantity::Speed => {
                let layers = written.speed.iter().map(|speed| &speed.track);
                self.paint_layers(layers)
            }
        }
    }

    /// The value that the stage plays at `x`.
    pub fn value_at(&self, x: f32) -> f64 {
        let chart = self.stage.chart();
        let time = chart
            .rules
            .shown_time(self.canvas.scale.chart_seconds_at(x));
        self.quantity.value(&chart.lines[self.line], time)
    }

    pub fn name(&self) -> String {
        quantity_name(self.kind())
    }

    fn kind(&self) -> TrackKind {
        match self.quantity {
            Quantity::Alpha => TrackKind::Alpha,
            Quantity::Speed => TrackKind::Speed,
        }
    }

    pub fn negative_color(&self) -> Color32 {
        match self.quantity {
            Quantity::Alpha => NEGATIVE_ALPHA,
            Quantity::Speed => NEGATIVE_SPEED,
        }
    }

    fn paint_layers<'a, V: Blend + Copy + Into<f64> + 'a>(
        &self,
        layers: impl Iterator<Item = &'a Track<V>>,
    ) -> Option<PointedEvent> {
        const MAX_ROW_HEIGHT: f32 = 7.0;
        let rect = self.canvas.rect;
        let layers: Vec<_> = layers.take(MAX_LAYERS).collect();
        let count = layers.len().max(1) as f32;
        let row_height = (rect.height() * 0.5 / count).min(MAX_ROW_HEIGHT);
        let rows_top = rect.bottom() - row_height * count;
        self.paint_curve(Rangef::new(rect.top() + 2.5, rows_top - 2.5));

        let pointed_row = self.pointer.map(|pointer| {
            if pointer.y >= rows_top {
                return ((pointer.y - rows_top) / row_height) as usize;
            }
            // On the curve, the mouse means the layer that is negative there, or else the first.
            let time = self.canvas.scale.chart_seconds_at(pointer.x);
            let is_negative = |track: &&Track<V>| {
                let event = track.in_force(time);
                event.is_some_and(|event| event.to.into() < NEGATIVE)
            };
            layers.iter().position(is_negative).unwrap_or(0)
        });
        let mut pointed = None;
        for (row, track) in layers.into_iter().enumerate() {
            let top = rows_top + row as f32 * row_height;
            let events = EventRow {
                canvas: self.canvas,
                down: Rangef::new(top, top + row_height - 1.0),
                line: self.line,
                track: TrackId::new(self.kind(), track.layer),
                negative_color: self.negative_color(),
                selected: self.selected,
                pointer: if pointed_row == Some(row) {
                    self.pointer
                } else {
                    None
                },
            };
            pointed = events.paint(track).or(pointed);
        }
        pointed
    }

    /// A leap of speed is often thousands of times the usual speed, and must not flatten the rest.
    fn height_of(&self, value: f64) -> f64 {
        match self.quantity {
            Quantity::Alpha => value.clamp(-255.0, 255.0) / 255.0,
            Quantity::Speed => (value / 10.0).asinh(),
        }
    }

    fn paint_curve(&self, down: Rangef) {
        let canvas = self.canvas;
        let mut range = ValueRange { min: 0.0, max: 1.0 };
        let mut samples = Vec::new();
        let mut shade = canvas.bars();
        let mut negative_since = None;
        for x in canvas.scale.columns(1.0).chain([canvas.rect.right()]) {
            let value = self.value_at(x);
            if value < NEGATIVE && x < canvas.rect.right() {
                negative_since.get_or_insert(x);
            } else if let Some(left) = negative_since.take() {
                let color = self.negative_color().gamma_multiply(0.3);
                shade.add(left..=x, canvas.rect.y_range(), color);
            }
            // By Phira's rules a value can be infinite or NaN.
            let height = self.height_of(value);
            if height.is_finite() {
                range.include(height);
                push_sample(&mut samples, Sample { x, height });
            }
        }

        let y_of = |height: f64| {
            down.max - down.span() * ((height - range.min) / (range.max - range.min)) as f32
        };
        shade.add(canvas.rect.x_range(), Rangef::point(y_of(0.0)), BORDER);
        canvas.paint(shade);
        let points = samples.iter().map(|it| pos2(it.x, y_of(it.height)));
        let curve = Shape::line(points.collect(), Stroke::new(1.2, TEXT));
        canvas.painter.add(curve);
    }
}

/// A level stretch keeps only its two ends.
fn push_sample(samples: &mut Vec<Sample>, sample: Sample) {
    if let [.., before, last] = &mut samples[..]
        && before.height == sample.height
        && last.height == sample.height
    {
        *last = sample;
    } else {
        samples.push(sample);
    }
}
