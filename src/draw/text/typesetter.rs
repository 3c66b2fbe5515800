//! Adds a quad for each glyph of a text.

use glam::Vec2;

use super::glyphs::{GlyphSheet, SizeStep};
use super::shaper::{Layout, Shaper};
use crate::assets::Font;
use crate::draw::color::Color;
use crate::draw::placement::Placement;
use crate::draw::quad::{Quad, Sprite};
use crate::draw::style::{Fill, Style};

/// This bounds the work of a frame, whatever its texts are.
const MAX_GLYPHS_PER_FRAME: usize = 200_000;

#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// The size of an em, in stage units.
    pub size: f32,
    /// The point of the text that goes on the placement's origin, from (0, 0) at the bottom left
    /// to (1, 1) at the top right. Its x also aligns the rows.
    pub anchor: Vec2,
    pub color: Color,
    /// The name of one of the chart's fonts.
    pub font: Option<&'a str>,
}

impl TextStyle<'_> {
    pub fn new(size: f32, anchor: Vec2, color: Color) -> Self {
        Self {
            size,
            anchor,
            color,
            font: None,
        }
    }
}

pub struct Typesetter {
    pub sheet: GlyphSheet,
    shaper: Shaper,
    glyphs_drawn: usize,
    pixels_per_unit: f32,
}

impl Typesetter {
    pub fn new(chart_fonts: &[Font]) -> Self {
        Self {
            sheet: GlyphSheet::default(),
            shaper: Shaper::new(chart_fonts),
            glyphs_drawn: 0,
            pixels_per_unit: 1.0,
        }
    }

    pub fn begin_frame(&mut self, pixels_per_unit: f32) {
        self.pixels_per_unit = pixels_per_unit;
        self.glyphs_drawn = 0;
    }

    /// The width of a text in the bundled font, in ems.
    pub fn width(&mut self, text: &str) -> f32 {
        self.shaper.layout(text, None).size.x
    }

    /// The width and the height of a text, in ems.
    pub fn size(&mut self, text: &str, font: Option<&str>) -> Vec2 {
        self.shaper.layout(text, font).size
    }

    pub fn draw(&mut self, quads: &mut Vec<Quad>, text: &str, at: &Placement, style: TextStyle) {
        if text.is_empty() || self.glyphs_drawn >= MAX_GLYPHS_PER_FRAME {
            return;
        }
        let layout = self.shaper.layout(text, style.font);
        let ems = at.scaled_evenly(style.size);
        self.draw_layout(quads, &layout, &ems, self.step_for(&ems), style);
    }

    /// Draws a row of figures that may change in every frame. Each character is laid out by
    /// itself and only once, so nothing is allocated.
    pub fn draw_figures(
        &mut self,
        quads: &mut Vec<Quad>,
        text: &str,
        at: &Placement,
        style: TextStyle,
    ) {
        let ems = at.scaled_evenly(style.size);
        let step = self.step_for(&ems);
        let centred = TextStyle {
            anchor: style.anchor.with_x(0.5),
            ..style
        };
        let mut pen = -figures_width(text) * style.anchor.x;
        for character in text.chars() {
            let layout = self.shaper.layout_character(character, None);
            let width = figure_width(character);
            let middle = ems.moved(Vec2::X * (pen + width / 2.0));
            self.draw_layout(quads, &layout, &middle, step, centred);
            pen += width;
        }
    }

    /// Each axis of `ems` is one em long.
    fn step_for(&self, ems: &Placement) -> SizeStep {
        let units_per_em = ems.right.length().max(ems.up.length());
        self.sheet.step_for(units_per_em * self.pixels_per_unit)
    }

    fn draw_layout(
        &mut self,
        quads: &mut Vec<Quad>,
        layout: &Layout,
        ems: &Placement,
        step: SizeStep,
        style: TextStyle,
    ) {
        self.glyphs_drawn += layout.glyphs.len();
        let rise = layout.size.y * (1.0 - style.anchor.y);
        for glyph in &layout.glyphs {
            let Some(bitmap) = self.sheet.bitmap(&mut self.shaper.system, glyph.id, step) else {
                continue;
            };
            let sprite = Sprite {
                style: Style::new(Fill::Glyph, 0),
                region: bitmap.region,
                size: 2.0 * bitmap.half,
                filled: None,
            };
            let shift = Vec2::new(-glyph.row_width * style.anchor.x, rise);
            let centre = ems.point(glyph.pen + bitmap.centre + shift);
            let right = ems.right * bitmap.half.x;
            let up = ems.up * bitmap.half.y;
            quads.push(sprite.quad(centre, right, up, style.color));
        }
    }
}

/// The width that [`Typesetter::draw_figures`] gives a text, in ems.
pub fn figures_width(text: &str) -> f32 {
    text.chars().map(figure_width).sum()
}

/// The width in ems. All digits have the same, so that a running number stands still.
fn figure_width(character: char) -> f32 {
    match character {
        ' ' | '.' | ',' => 0.28,
        '…' => 0.9,
        _ => 0.62,
    }
}
