//! Draws a line as a plain bar, a texture, text or the trail of a brush.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, alpha_of, with_alpha, with_opacity};
use super::placement::Placement;
use super::quad::{Sprite, stroke};
use super::style::{Fill, Pattern};
use super::text::TextStyle;
use crate::assets::Texture;
use crate::chart::{DrawnAs, Look};
use crate::scene::PlacedLine;

/// A line's alpha runs to 255, and anything below this rounds to nothing.
pub const MIN_VISIBLE_ALPHA: f64 = 0.5;

/// The line's colour at that time, with an `alpha` from 0 to 255.
pub fn line_color(look: &Look, time: f64, alpha: f64) -> Color {
    let rgb = look.color(time).map(|channel| (channel + 0.5) as u8);
    with_alpha(rgb, (alpha + 0.5) as u8)
}

#[inline]
pub fn draw_line(canvas: &mut Canvas, line: &PlacedLine) {
    let look = &canvas.chart.lines[line.index].look;
    match look.drawn_as() {
        // A line that moves a part of the HUD is not drawn itself.
        DrawnAs::Ui => {}
        // A trail stays when its line fades.
        DrawnAs::Paint => draw_trail(canvas, line.index),
        _ if line.alpha < MIN_VISIBLE_ALPHA => {}
        DrawnAs::Line => draw_bar(canvas, line, look),
        DrawnAs::Text => draw_caption(canvas, line, look),
        DrawnAs::Texture | DrawnAs::Gif => draw_texture(canvas, line, look),
    }
}

#[inline]
fn draw_bar(canvas: &mut Canvas, line: &PlacedLine, look: &Look) {
    let at = Placement::of(&line.pose).scaled(look.bar_size(canvas.time));
    let mut color = line_color(look, canvas.time, line.alpha);
    if let Some(skin_color) = canvas.skin.line_color
        && look.color.is_empty()
    {
        color = with_alpha(skin_color, alpha_of(color));
    }
    canvas.push(Sprite::solid(Vec2::ONE).placed(&at, look.anchor, color));
}

fn draw_texture(canvas: &mut Canvas, line: &PlacedLine, look: &Look) {
    let time = canvas.time;
    let at = Placement::of(&line.pose).scaled(look.scale(time));
    match canvas.assets.textures.get(line.index) {
        // A marker is drawn as its area.
        Some(Some(Texture::Loaded { .. })) if canvas.chart.is_marker(line.index) => {}
        Some(Some(Texture::Loaded { animation, first })) => {
            let mut picture = *first;
            if look.animates_gif {
                picture += animation.frame_number(time, gif_progress(look, time));
            }
            let sprite = canvas.tiles[picture].sprite();
            canvas.push(sprite.placed(&at, look.anchor, line_color(look, time, line.alpha)));
        }
        Some(Some(Texture::Missing)) => {
            draw_placeholder(canvas, line, look.texture.as_deref().unwrap_or_default());
        }
        // The assets are still loading.
        Some(None) | None => {}
    }
}

fn draw_caption(canvas: &mut Canvas, line: &PlacedLine, look: &Look) {
    let at = Placement::of(&line.pose).scaled(look.scale(canvas.time));
    let at = at.moved(Vec2::NEG_Y * canvas.switches.text_drop);
    let color = line_color(look, canvas.time, line.alpha);
    let mut style = TextStyle::new(canvas.switches.text_size, look.anchor, color);
    if let Some(event) = look.text.in_force(canvas.time) {
        style.font = event.from.font.as_deref();
    }
    let text = look.text.text(canvas.time, canvas.text_buffer);
    canvas.typesetter.draw(canvas.quads, text, &at, style);
}

/// How far through its frames an event holds a GIF, from 0 to 1. With `None`, it loops by itself.
fn gif_progress(look: &Look, time: f64) -> Option<f64> {
    let event = look.gif.in_force(time)?;
    let progress = look.gif.value(time);
    if time <= event.end && (0.0..=1.0).contains(&progress) {
        Some(progress)
    } else {
        None
    }
}

/// Stands in for a missing texture. It ignores the line's scale, since the size of the picture is
/// unknown and a scaled box could bury the chart.
fn draw_placeholder(canvas: &mut Canvas, line: &PlacedLine, file_name: &str) {
    const SIDE: f32 = 110.0;
    const NAME_SIZE: f32 = 17.0;
    const PINK: Color = [255, 120, 220, 255];
    let at = Placement::of(&line.pose);
    let color = with_opacity(PINK, (line.alpha / 255.0) as f32);
    let crossed_box = Sprite::patterned(Fill::Ghost, Pattern::Crosses, Vec2::splat(SIDE));
    canvas.push(crossed_box.centred(&at, color));
    let below = at.moved(Vec2::NEG_Y * SIDE / 2.0);
    let style = TextStyle::new(NAME_SIZE, Vec2::new(0.5, 1.0), color);
    canvas.draw_text(file_name, &below, style);
}

/// Walks back from now to when the brush was last lifted. Its steps are on a fixed grid of times,
/// so that the trail does not shimmer as it grows.
fn draw_trail(canvas: &mut Canvas, index: usize) {
    const STEPS_PER_SECOND: f64 = 60.0;
    let line = &canvas.chart.lines[index];
    let Some(first_event) = line.look.paint.events().first() else {
        return;
    };
    let earliest = canvas.chart.rules.shown_time(first_event.start);
    let first_quad = canvas.quads.len();
    let mut time = canvas.time;
    let mut next_step = (time * STEPS_PER_SECOND).floor();
    let mut later_point = None;
    while time >= earliest {
        let radius = line.look.paint.value(time) as f32;
        if radius <= 0.0 {
            break;
        }
        let Some(pose) = canvas.extra_pose(index, time) else {
            break;
        };
        let point = pose.position.as_vec2();
        let color = line_color(&line.look, time, line.alpha_at(time));
        let segment = stroke(point, later_point.unwrap_or(point), 2.0 * radius, color);
        // A brush that stands still would otherwise add the same quad at every step.
        if canvas.quads.last() != Some(&segment) {
            canvas.push(segment);
        }
        later_point = Some(point);
        time = next_step / STEPS_PER_SECOND;
        next_step -= 1.0;
    }
    // Later paint covers earlier paint.
    canvas.quads[first_quad..].reverse();
}
