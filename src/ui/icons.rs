//! The small pictures on the transport's and the timeline's buttons. They are drawn, since no font
//! is sure to have them.

use egui::{Atom, Button, Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::TEXT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    Previous,
    Next,
    Speaker,
    Muted,
    ZoomIn,
    ZoomOut,
    Whole,
    Playhead,
    Close,
    /// A triangle that points down, for what is unfolded.
    Open,
    Folded,
}

/// Draws about a centre, in points.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    color: Color32,
}

impl Pen<'_> {
    fn points(&self, corners: &[[f32; 2]]) -> Vec<Pos2> {
        corners
            .iter()
            .map(|&at| self.centre + Vec2::from(at))
            .collect()
    }

    fn fill(&self, corners: &[[f32; 2]]) {
        let shape = Shape::convex_polygon(self.points(corners), self.color, Stroke::NONE);
        self.painter.add(shape);
    }

    fn line(&self, corners: &[[f32; 2]]) {
        self.painter
            .line(self.points(corners), Stroke::new(1.4, self.color));
    }

    fn bar(&self, x: f32, size: Vec2) {
        let rect = Rect::from_center_size(self.centre + vec2(x, 0.0), size);
        self.painter.rect_filled(rect, 1, self.color);
    }

    fn lens(&self) {
        let stroke = Stroke::new(1.3, self.color);
        self.painter
            .circle_stroke(self.centre + vec2(-1.0, -1.0), 5.0, stroke);
        self.line(&[[2.8, 2.8], [6.5, 6.5]]);
        self.line(&[[-3.7, -1.0], [1.7, -1.0]]);
    }

    fn speaker(&self) {
        self.bar(-5.0, vec2(4.0, 5.0));
        self.fill(&[[-4.0, -2.0], [0.5, -6.0], [0.5, 6.0], [-4.0, 2.0]]);
    }
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, color: Color32) {
        let pen = Pen {
            painter,
            centre,
            color,
        };
        match self {
            Self::Play => pen.fill(&[[-4.0, -6.5], [6.5, 0.0], [-4.0, 6.5]]),
            Self::Pause => {
                pen.bar(-3.0, vec2(3.5, 12.0));
                pen.bar(3.0, vec2(3.5, 12.0));
            }
            Self::Previous => {
                pen.bar(-4.0, vec2(2.0, 10.0));
                pen.fill(&[[5.0, -5.0], [5.0, 5.0], [-3.0, 0.0]]);
            }
            Self::Next => {
                pen.bar(4.0, vec2(2.0, 10.0));
                pen.fill(&[[-5.0, -5.0], [3.0, 0.0], [-5.0, 5.0]]);
            }
            Self::Speaker => {
                pen.speaker();
                pen.line(&[[2.8, -2.5], [3.8, 0.0], [2.8, 2.5]]);
                pen.line(&[[5.0, -5.0], [6.8, -1.8], [6.8, 1.8], [5.0, 5.0]]);
            }
            Self::Muted => {
                pen.speaker();
                pen.line(&[[2.5, -2.5], [7.5, 2.5]]);
                pen.line(&[[2.5, 2.5], [7.5, -2.5]]);
            }
            Self::ZoomOut => pen.lens(),
            Self::ZoomIn => {
                pen.lens();
                pen.line(&[[-1.0, -3.7], [-1.0, 1.7]]);
            }
            Self::Whole => {
                pen.line(&[[-6.0, 0.0], [6.0, 0.0]]);
                pen.line(&[[-3.5, -3.5], [-7.0, 0.0], [-3.5, 3.5]]);
                pen.line(&[[3.5, -3.5], [7.0, 0.0], [3.5, 3.5]]);
            }
            Self::Playhead => {
                pen.fill(&[[-4.5, -6.5], [4.5, -6.5], [0.0, -0.5]]);
                pen.bar(0.0, vec2(1.6, 13.0));
            }
            Self::Close => {
                pen.line(&[[-3.0, -3.0], [3.0, 3.0]]);
                pen.line(&[[-3.0, 3.0], [3.0, -3.0]]);
            }
            Self::Open => pen.fill(&[[-4.0, -2.5], [4.0, -2.5], [0.0, 2.5]]),
            Self::Folded => pen.fill(&[[-2.5, -4.0], [2.5, 0.0], [-2.5, 4.0]]),
        }
    }

    /// A button with nothing but this on it.
    pub fn button(self, ui: &mut Ui, size: Vec2) -> Response {
        let response = ui.add(Button::new(()).small().min_size(size));
        self.paint(ui.painter(), response.rect.center(), TEXT);
        response
    }

    /// It as a part of a button's label.
    pub fn atom(self) -> Atom<'static> {
        Atom::paint(vec2(15.0, 12.0), move |ui, place| {
            self.paint(ui.painter(), place.rect.center(), TEXT);
        })
    }
}
