//! Lines: the bar, a texture, text or a brush's trail.

use glam::Vec2;

use super::{Canvas, Color, Fill, Pattern, Placement, Sprite, TextStyle, stroke, with_opacity};
use crate::assets::Texture;
use crate::chart::Look;
use crate::scene::PlacedLine;

pub const BAR: Vec2 = Vec2::new(4000.0, 7.5);
const TEXT_SIZE: f32 = 52.0;

/// The line's colour, with its alpha.
pub fn line_color(look: &Look, time: f64, alpha: f64) -> Color {
    let [red, green, blue] = look.color(time).map(|channel| (channel + 0.5) as u8);
    [red, green, blue, (alpha + 0.5) as u8]
}

impl Canvas<'_> {
    #[inline]
    pub(super) fn line(&mut self, state: &PlacedLine) {
        let (look, time) = (&self.chart.lines[state.index].look, self.time);
        if look.drives.is_some() {
            return;
        } else if !look.paint.is_empty() && look.text.is_empty() && look.texture.is_none() {
            return self.trail(state.index);
        } else if state.alpha < 0.5 {
            return;
        }
        let (at, color) = (
            Placement::of(&state.pose).scaled(look.scale(time)),
            line_color(look, time, state.alpha),
        );
        if !look.text.is_empty() {
            let font = look
                .text
                .in_force(time)
                .and_then(|event| event.from.font.as_deref());
            let style = TextStyle {
                font,
                ..TextStyle::new(TEXT_SIZE, look.anchor, color)
            };
            self.typesetter
                .draw(self.quads, look.text.text(time, self.words), &at, style);
        } else if let Some(name) = &look.texture {
            match self.assets.textures.get(state.index) {
                Some(Some(Texture::Loaded { animation, first })) => {
                    let is_driven = look
                        .gif
                        .in_force(time)
                        .is_some_and(|event| time <= event.end);
                    let progress = is_driven
                        .then(|| look.gif.value(time))
                        .filter(|progress| (0.0..=1.0).contains(progress));
                    self.quads.push(
                        self.atlas
                            .sprite(first + animation.frame_number(time, progress))
                            .placed(&at, look.anchor, color),
                    );
                }
                Some(Some(Texture::Missing)) => self.placeholder(state, name),
                _ => {}
            }
        } else {
            let of_skin = self.skin.line_color.filter(|_| look.color.is_empty());
            let color = of_skin.map_or(color, |[red, green, blue]| [red, green, blue, color[3]]);
            self.quads
                .push(Sprite::solid(BAR).placed(&at, look.anchor, color));
        }
    }

    /// It takes no scale, since the picture's size is unknown and a scaled one could bury the chart.
    fn placeholder(&mut self, state: &PlacedLine, name: &str) {
        const SIDE: f32 = 110.0;
        let (at, color) = (
            Placement::of(&state.pose),
            with_opacity([255, 120, 220, 0], (state.alpha / 255.0) as f32),
        );
        self.quads.push(
            Sprite::shape(Fill::Ghost, Pattern::Crosses as u16, Vec2::splat(SIDE))
                .centred(&at, color),
        );
        self.typesetter.draw(
            self.quads,
            name,
            &at.moved(Vec2::NEG_Y * SIDE / 2.0),
            TextStyle::new(17.0, Vec2::new(0.5, 1.0), color),
        );
    }

    /// Walks back from now, on a fixed grid of times, to when the brush was last lifted.
    fn trail(&mut self, index: usize) {
        const DABS_PER_SECOND: f64 = 60.0;
        let (line, first_quad) = (&self.chart.lines[index], self.quads.len());
        let grid = (self.time * DABS_PER_SECOND).floor();
        let times = [self.time]
            .into_iter()
            .chain((0..).map(|back| (grid - f64::from(back)) / DABS_PER_SECOND));
        let first_start = line
            .look
            .paint
            .events()
            .first()
            .map_or(0.0, |event| event.start);
        let mut later: Option<Vec2> = None;
        for time in times.take_while(|&time| time >= first_start) {
            let radius = line.look.paint.value(time) as f32;
            if radius <= 0.0 || !self.afford_pose(index) {
                break;
            }
            let point = self.poses.pose(self.chart, index, time).position.as_vec2();
            let dab = stroke(
                point,
                later.unwrap_or(point),
                2.0 * radius,
                line_color(&line.look, time, line.alpha_at(time)),
            );
            if self.quads.last() != Some(&dab) {
                self.quads.push(dab);
            }
            later = Some(point);
        }
        self.quads[first_quad..].reverse();
    }
}
