//! Small upright text whose glyphs lie exactly on the pixels, which keeps dense Chinese legible.

use glam::Vec2;

use super::camera::Camera;
use super::canvas::Canvas;
use super::color::Color;
use super::placement::Placement;
use super::text::{TextStyle, figures_width, nearest_bitmap_size};

#[derive(Clone, Copy)]
pub struct SharpText {
    /// The size of an em, in stage units.
    pub size: f32,
}

impl SharpText {
    /// The sharp size that is nearest to `size`, which is in the overlay's units.
    pub fn near(camera: &Camera, size: f32) -> Self {
        let pixels_per_unit = camera.pixels_per_unit();
        let pixels = nearest_bitmap_size(size * camera.overlay_scale() * pixels_per_unit);
        Self {
            size: pixels / pixels_per_unit,
        }
    }

    /// `pen` is on the middle of the left edge of the text.
    pub fn draw(self, canvas: &mut Canvas, text: &str, pen: Vec2, color: Color) {
        let first = canvas.quads.len();
        let at = Placement::upright(on_pixel_corner(canvas.camera, pen));
        canvas.draw_text(text, &at, self.style(color));
        align_glyphs(canvas, first);
    }

    /// Draws figures that may change in every frame, and returns the pen after them.
    pub fn draw_figures(self, canvas: &mut Canvas, text: &str, pen: Vec2, color: Color) -> Vec2 {
        let first = canvas.quads.len();
        let at = Placement::upright(on_pixel_corner(canvas.camera, pen));
        let style = self.style(color);
        canvas
            .typesetter
            .draw_figures(canvas.quads, text, &at, style);
        align_glyphs(canvas, first);
        pen + Vec2::X * self.figures_width(text)
    }

    /// Makes the bitmaps of those characters and draws nothing, so that no later frame has to.
    pub fn prepare(self, canvas: &mut Canvas, characters: &str) {
        let count = canvas.quads.len();
        self.draw_figures(canvas, characters, Vec2::ZERO, Color::default());
        canvas.quads.truncate(count);
    }

    pub fn figures_width(self, text: &str) -> f32 {
        figures_width(text) * self.size
    }

    fn style(self, color: Color) -> TextStyle<'static> {
        TextStyle::new(self.size, Vec2::new(0.0, 0.5), color)
    }
}

fn align_glyphs(canvas: &mut Canvas, first_quad: usize) {
    for quad in &mut canvas.quads[first_quad..] {
        let half = Vec2::from(quad.right) + Vec2::from(quad.up);
        let corner = on_pixel_corner(canvas.camera, Vec2::from(quad.centre) - half);
        quad.centre = (corner + half).into();
    }
}

fn on_pixel_corner(camera: &Camera, point: Vec2) -> Vec2 {
    let half_view = camera.view.half.as_vec2();
    let pixel = 2.0 * half_view / camera.clip.size.as_vec2();
    ((point + half_view) / pixel).round() * pixel - half_view
}
