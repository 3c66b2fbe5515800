//! Combo, score, progress, name and level.

use glam::Vec2;

use super::lines::line_color;
use super::{Canvas, Color, Placement, Sprite, StageInfo, TextStyle, WHITE, with_opacity};
use crate::chart::{HudElement, STAGE};

use crate::time::MusicTime;

const FIRST_SHOWN_COMBO: usize = 3;

/// The position on the 3:2 stage, the anchor and the size.
fn layout(element: HudElement) -> (Vec2, Vec2, f32) {
    let (position, anchor, size) = match element {
        HudElement::Pause => ([-635.0, 419.0], [0.0, 1.0], 42.0),
        HudElement::ComboNumber => ([0.0, 405.0], [0.5, 0.5], 67.0),
        HudElement::Combo => ([0.0, 360.0], [0.5, 0.5], 35.0),
        HudElement::Score => ([641.0, 427.0], [1.0, 1.0], 49.0),
        HudElement::Bar => ([-675.0, 446.0], [0.0, 0.5], 8.0),
        HudElement::Name => ([-637.0, -427.0], [0.0, 0.0], 35.0),
        HudElement::Level => ([641.0, -427.0], [1.0, 0.0], 33.0),
    };
    (position.into(), anchor.into(), size)
}

impl Canvas<'_> {
    /// From 0 to 1 through the song, as in the game. With no song it runs to the last note.
    fn progress(&self) -> f64 {
        let chart = self.chart;
        let last_note = chart.hits.time_of_combo(chart.hits.full_combo());
        let end = match &self.assets.song_seconds {
            Some(seconds) => MusicTime(**seconds),
            None => chart.offset.music_time(last_note.unwrap_or(chart.end)),
        };
        let now = chart.offset.music_time(self.time);
        (now.seconds() / end.seconds().max(1e-3)).clamp(0.0, 1.0)
    }

    pub(super) fn hud(&mut self, info: &StageInfo) {
        /// The sizes are heights of a row, which is taller than the em.
        const EM_SHARE: f32 = 0.87;
        let combo = self.chart.hits.combo(self.time);
        for element in HudElement::ALL {
            let (position, anchor, size) = layout(element);
            let (at, color) = self.hud_placement(element, position);
            let style = TextStyle::new(size * EM_SHARE, anchor, color);
            match element {
                _ if color[3] == 0 => {}
                HudElement::ComboNumber | HudElement::Combo if combo < FIRST_SHOWN_COMBO => {}
                HudElement::ComboNumber => self.figures(format_args!("{combo}"), &at, style),
                HudElement::Combo => self.typesetter.draw(
                    self.quads,
                    "COMBO",
                    &at,
                    TextStyle {
                        size: style.size * 0.72,
                        ..style
                    },
                ),
                HudElement::Score => self.figures(
                    format_args!("{:07}", self.chart.hits.score(self.time)),
                    &at,
                    style,
                ),
                HudElement::Name => self.typesetter.draw(self.quads, info.title, &at, style),
                HudElement::Level => self.typesetter.draw(self.quads, info.level, &at, style),
                HudElement::Pause => {
                    let bar = Sprite::rounded(Vec2::new(size * 0.26, size * 0.88), 2.0);
                    self.quads.extend(
                        [0.0, size * 0.5]
                            .map(|x| bar.placed(&at.moved(Vec2::X * x), anchor, color)),
                    );
                }
                HudElement::Bar => {
                    let progress = self.progress();
                    let width = (STAGE.x * progress) as f32;
                    let faint = with_opacity(color, f32::from(color[3]) / 255.0 * 0.5);
                    self.quads
                        .push(Sprite::solid(Vec2::new(width, size)).placed(&at, anchor, faint));
                    self.quads.push(
                        Sprite::solid(Vec2::new(3.0, size))
                            .centred(&at.moved(Vec2::X * width), color),
                    );
                }
            }
        }
    }

    fn hud_placement(&mut self, element: HudElement, position: Vec2) -> (Placement, Color) {
        // On another screen each element keeps its distance from the top or the bottom.
        let shrinkage = (STAGE.y / 2.0 - self.camera.view.half_stage().y) as f32;
        let position = position - Vec2::Y * shrinkage * position.y.signum();
        let Some(index) = self.chart.hud_lines[element as usize] else {
            return (Placement::upright(position), WHITE);
        };
        let line = &self.chart.lines[index];
        let at = Placement::of(&self.poses.pose(self.chart, index, self.time))
            .scaled(line.look.scale(self.time));
        (
            Placement {
                origin: at.origin + position,
                ..at
            },
            line_color(&line.look, self.time, line.alpha_at(self.time)),
        )
    }
}
