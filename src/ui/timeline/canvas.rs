//! Where a time lies on the screen, and painting by time.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rangef, Rect, Response, Sense, Ui, vec2};

use crate::time::{MusicTime, Offset, Span};
use crate::ui::theme::{FAINT, INSET};

/// Lays a span of the song across a part of the screen.
#[derive(Clone, Copy)]
pub struct Scale {
    pub across: Rangef,
    pub span: Span<MusicTime>,
    /// That of the chart whose times are given in chart seconds.
    pub offset: Offset,
}

impl Scale {
    pub fn with_offset(self, offset: Offset) -> Self {
        Self { offset, ..self }
    }

    pub fn seconds_per_point(&self) -> f64 {
        self.span.seconds() / f64::from(self.across.span().max(1.0))
    }

    /// A time that is far out of view is put only a little outside it.
    pub fn x_of(&self, time: MusicTime) -> f32 {
        const MAX_OVERHANG: f32 = 64.0;
        let x = self.across.min + ((time - self.span.from) / self.seconds_per_point()) as f32;
        x.max(self.across.min - MAX_OVERHANG)
            .min(self.across.max + MAX_OVERHANG)
    }

    pub fn x_of_chart(&self, seconds: f64) -> f32 {
        self.x_of(self.offset.music_time(seconds))
    }

    pub fn time_at(&self, x: f32) -> MusicTime {
        self.span.from + f64::from(x - self.across.min) * self.seconds_per_point()
    }

    /// The time under the mouse, or the nearest that is in view.
    pub fn time_within(&self, x: f32) -> MusicTime {
        self.time_at(x).clamp(self.span.from, self.span.to)
    }

    pub fn chart_seconds_at(&self, x: f32) -> f64 {
        self.offset.chart_time(self.time_at(x)).seconds()
    }

    /// The left edges of the columns of that width that it takes to cover it.
    pub fn columns(&self, width: f32) -> impl Iterator<Item = f32> + use<> {
        let left = self.across.min;
        let count = (self.across.span() / width).ceil() as usize;
        (0..count).map(move |column| left + column as f32 * width)
    }
}

/// One row to paint on. What is painted is cut off at its edges.
pub struct Canvas {
    pub painter: Painter,
    pub rect: Rect,
    pub scale: Scale,
}

impl Canvas {
    pub fn new(ui: &Ui, down: Rangef, scale: Scale) -> Self {
        let rect = Rect::from_x_y_ranges(scale.across, down);
        Self {
            painter: ui.painter_at(rect),
            rect,
            scale,
        }
    }

    /// Lets the mouse click and drag on it. `name` tells it from the other rows.
    pub fn interact(&self, ui: &Ui, name: impl Hash + Debug) -> Response {
        let id = ui.scope_id().with(name);
        ui.interact(self.rect, id, Sense::CLICK | Sense::DRAG)
    }

    pub fn bars(&self) -> Bars {
        Bars {
            mesh: Mesh::default(),
            pixels_per_point: self.painter.pixels_per_point(),
        }
    }

    pub fn paint(&self, bars: Bars) {
        self.painter.add(bars.mesh);
    }

    /// A line from the top to the bottom.
    pub fn upright(&self, x: f32, width: f32, color: Color32) {
        let mut bars = self.bars();
        bars.upright(x, width, self.rect.y_range(), color);
        self.paint(bars);
    }

    /// Small text that can be read over anything. Returns the room that it took.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: String, color: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(text, small_font(), color);
        let rect = anchor.anchor_size(at, galley.size());
        let backing = rect.expand2(vec2(3.0, 0.0));
        self.painter
            .rect_filled(backing, 3, INSET.gamma_multiply(0.85));
        self.painter.galley(rect.min, galley, color);
        backing
    }

    /// Says why the row is empty, or how to fill it. The middle is left to the playhead.
    pub fn hint(&self, text: String) {
        let at = self.rect.center() - vec2(self.rect.width() / 4.0, 0.0);
        self.tag(at, Align2::CENTER_CENTER, text, FAINT);
    }
}

pub fn small_font() -> FontId {
    FontId::proportional(11.0)
}

/// Many sharp rectangles as one shape, which costs far less than a shape for each.
pub struct Bars {
    mesh: Mesh,
    pixels_per_point: f32,
}

impl Bars {
    /// It lies on whole pixels, and has at least one each way.
    pub fn add(&mut self, across: impl Into<Rangef>, down: impl Into<Rangef>, color: Color32) {
        let rect = Rect::from_x_y_ranges(self.snap(across.into()), self.snap(down.into()));
        self.mesh.add_colored_rect(rect, color);
    }

    /// A line that is centred on `x`.
    pub fn upright(&mut self, x: f32, width: f32, down: impl Into<Rangef>, color: Color32) {
        self.add(Rangef::point(x).expand(width / 2.0), down, color);
    }

    pub fn outline(&mut self, rect: Rect, color: Color32) {
        let inside = rect.shrink(1.0);
        self.add(rect.x_range(), rect.top()..=inside.top(), color);
        self.add(rect.x_range(), inside.bottom()..=rect.bottom(), color);
        self.add(rect.left()..=inside.left(), inside.y_range(), color);
        self.add(inside.right()..=rect.right(), inside.y_range(), color);
    }

    pub fn triangle(&mut self, corners: [Pos2; 3], color: Color32) {
        let first = self.mesh.vertices.len() as u32;
        for corner in corners {
            self.mesh.colored_vertex(corner, color);
        }
        self.mesh.add_triangle(first, first + 1, first + 2);
    }

    fn snap(&self, range: Rangef) -> Rangef {
        let first = (range.min * self.pixels_per_point).round();
        let end = (range.max * self.pixels_per_point).round().max(first + 1.0);
        Rangef::new(first / self.pixels_per_point, end / self.pixels_per_point)
    }
}
