//! For each line with notes in view: its number, its front side and the way that it flows.

use std::fmt::Write;

use glam::{DVec2, Vec2};

use super::{
    Census, GHOST_HALF, Mark, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR, NEUTRAL_COLOR,
    PANEL_COLOR,
};
use crate::draw::{
    Canvas, DrawOptions, Placement, Selection, Sprite, TextStyle, Typesetter, WHITE,
};
use crate::scene::{Frame, NEGATIVE, PlacedLine};

const TEXT_SIZE: f32 = 18.0;
const HEIGHT: f32 = 32.0;
const MAX_LABELS: usize = 200;

impl Canvas<'_> {
    pub(super) fn line_labels(
        &mut self,
        frame: &Frame,
        options: &DrawOptions,
        census: &mut Census,
    ) {
        let scale = self.camera.overlay_scale();
        self.taken.clear();
        let legend = self.legend_box();
        self.taken.extend(options.legend.then_some(legend));
        // No label covers the selected line's origin, or the head of the selected note.
        let selected = frame.lines.iter().find(|line| {
            options
                .selection
                .is_some_and(|selection| selection.line == line.index)
        });
        self.taken
            .extend(selected.map(|line| (line.pose.position.as_vec2(), Vec2::splat(8.0 * scale))));
        for placed in frame.all_notes().filter(|_| options.selection.is_some()) {
            let (line, _) = frame.look_up(self.chart, placed);
            if options.selection
                == Some(Selection {
                    line: line.index,
                    note: Some(placed.slot as usize),
                })
            {
                self.taken.push((
                    placed.state.head(&line.pose).as_vec2(),
                    Vec2::splat(GHOST_HALF.x as f32),
                ));
            }
        }
        for line in frame
            .lines
            .iter()
            .filter(|line| line.has_notes)
            .take(MAX_LABELS)
        {
            if let Some((at, length)) = self.span_in_view(&line.pose) {
                self.mark(
                    Mark::Front,
                    Vec2::new(length / scale, 11.0),
                    &at.scaled(Vec2::splat(scale)).moved(Vec2::Y * 9.0),
                    census,
                );
            }
        }
        // Lines that do something unusual get their room first.
        for unusual in [true, false] {
            for line in frame.lines.iter().filter(|line| line.has_notes) {
                let speed = self.chart.lines[line.index].speed_at(self.time);
                if (speed < NEGATIVE || line.alpha < NEGATIVE) == unusual
                    && self.taken.len() <= MAX_LABELS
                {
                    self.label(line, speed, census);
                }
            }
        }
    }

    fn label(&mut self, line: &PlacedLine, speed: f64, census: &mut Census) {
        let mut words = std::mem::take(self.words);
        words.clear();
        let mut append = |part: std::fmt::Arguments, is_wanted: bool| {
            if is_wanted {
                words
                    .write_fmt(part)
                    .expect("writing to a String cannot fail");
            }
            words.len()
        };
        let number_end = append(format_args!("{}", line.index), true);
        let alpha_end = append(
            format_args!("  α −{:.0}", (-line.alpha).ceil().min(99_999.0)),
            line.alpha < NEGATIVE,
        );
        append(
            format_args!("  v −{:.1}", (-speed).min(99_999.0)),
            speed < NEGATIVE,
        );

        let scale = self.camera.overlay_scale();
        let size = Vec2::new(
            Typesetter::figures_width(&words) * TEXT_SIZE + HEIGHT + 12.0,
            HEIGHT,
        );
        if let Some(centre) = self.free_spot(line, size * scale / 2.0) {
            let at = Placement::upright(centre).scaled(Vec2::splat(scale));
            self.quads
                .push(Sprite::rounded(size, 10.0).centred(&at, PANEL_COLOR));
            let icon = Placement::along(
                at.point(Vec2::X * (HEIGHT - size.x) / 2.0),
                line.pose.right.as_vec2() * scale,
            );
            match speed {
                ..NEGATIVE => self.mark(Mark::Backward, Vec2::splat(26.0), &icon, census),
                _ if speed > -NEGATIVE => {
                    self.mark(Mark::Forward, Vec2::splat(26.0), &icon, census)
                }
                _ => self
                    .quads
                    .push(Sprite::rounded(Vec2::new(16.0, 5.0), 2.0).centred(&icon, NEUTRAL_COLOR)),
            }
            let mut pen = at.moved(Vec2::X * (HEIGHT + 1.0 - size.x / 2.0));
            let parts = [
                (&words[..number_end], WHITE),
                (&words[number_end..alpha_end], NEGATIVE_ALPHA_COLOR),
                (&words[alpha_end..], NEGATIVE_SPEED_COLOR),
            ];
            for (part, color) in parts {
                self.typesetter.draw_figures(
                    self.quads,
                    part,
                    &pen,
                    TextStyle::new(TEXT_SIZE, Vec2::new(0.0, 0.5), color),
                );
                pen = pen.moved(Vec2::X * Typesetter::figures_width(part) * TEXT_SIZE);
            }
        }
        *self.words = words;
    }

    /// A place on the line, as near its origin as can be, where the label is in view and covers no other.
    fn free_spot(&mut self, line: &PlacedLine, half: Vec2) -> Option<Vec2> {
        const TRIES: i32 = 40;
        let limit = (self.camera.view.half.as_vec2() - half - 4.0).max(Vec2::ZERO);
        let (right, up) = (line.pose.right.as_vec2(), line.pose.up().as_vec2());
        let nearest = line
            .pose
            .position
            .clamp(-limit.as_dvec2(), limit.as_dvec2());
        let start = line
            .pose
            .to_stage(DVec2::X * line.pose.to_local(nearest).x)
            .as_vec2();
        let (stride, row) = (right.abs().dot(half) + 6.0, 2.0 * up.abs().dot(half) + 4.0);
        // Along the line, then in rows behind it, for when many lines lie on each other.
        let spots = (0..4).flat_map(|rows| {
            (0..TRIES).map(move |attempt| (rows, (attempt + 1) / 2 * (1 - attempt % 2 * 2)))
        });
        let mut spots = spots.map(|(rows, steps)| {
            (start + right * stride * steps as f32 - up * row * rows as f32).clamp(-limit, limit)
        });
        let spot = spots.find(|spot| {
            self.taken
                .iter()
                .all(|(centre, other)| (*spot - *centre).abs().cmpge(half + *other + 2.0).any())
        })?;
        self.taken.push((spot, half));
        Some(spot)
    }
}
