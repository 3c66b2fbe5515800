//! Picking a note or a line, and showing which one is picked.

use glam::{DVec2, Vec2};

use super::xray::{GHOST_HALF, note_box};
use super::{Canvas, Color, Fill, Pattern, Placement, Sprite, stroke, with_opacity};
use crate::chart::Chart;
use crate::scene::{Frame, LineState, LocalBox};

const HIGHLIGHT: Color = [120, 255, 235, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub line: usize,
    /// The slot of one of its notes.
    pub note: Option<usize>,
}

/// The front note under `point`, ghosts included, or else the nearest line within `reach` stage units.
pub fn pick(chart: &Chart, frame: &Frame, point: DVec2, reach: f64) -> Option<Selection> {
    let under_point = frame.all_notes().rev().find_map(|placed| {
        let ((line, _), LocalBox { centre, half }) = (
            frame.look_up(chart, placed),
            placed.state.local_box(GHOST_HALF),
        );
        let is_under = (line.pose.to_local(point) - centre)
            .abs()
            .cmple(half + reach / 2.0)
            .all();
        is_under.then_some(Selection {
            line: line.index,
            note: Some(placed.slot as usize),
        })
    });
    let distance = |line: &crate::scene::PlacedLine| {
        let local = line.pose.to_local(point);
        let look = &chart.lines[line.index].look;
        // A picture or a text is picked near its position.
        let distance = if look.is_plain() || line.has_notes {
            local.y.abs()
        } else {
            local.length() / 6.0
        };
        // Of lines that lie on each other, one that shows at that point wins.
        let reaches =
            local.x.abs() <= f64::from(super::lines::BAR.x * look.scale(frame.time).x.abs() / 2.0);
        let shows = (line.alpha > 0.0 || line.has_notes) && reaches;
        (distance <= reach).then_some((distance + if shows { 0.0 } else { reach }, line.index))
    };
    let nearest_line = || {
        frame
            .lines
            .iter()
            .rev()
            .filter_map(distance)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    under_point.or_else(|| nearest_line().map(|(_, line)| Selection { line, note: None }))
}

impl Canvas<'_> {
    fn line_state(&mut self, index: usize, time: f64) -> LineState<'_> {
        let line = &self.chart.lines[index];
        LineState::new(
            line,
            time,
            self.poses.pose(self.chart, index, time),
            line.alpha_at(time),
            self.camera.view.y_scale,
        )
    }

    pub(super) fn selection(&mut self, selection: Selection) {
        let Some(line) = self.chart.lines.get(selection.line) else {
            return;
        };
        let (time, view, scale) = (self.time, self.camera.view, self.camera.overlay_scale());
        let pose = self.line_state(selection.line, time).pose;
        let at = Placement::of(&pose).scaled(Vec2::splat(scale));
        let strength = if selection.note.is_some() { 0.16 } else { 0.34 };
        self.quads.push(
            Sprite::solid(Vec2::new(20_000.0, 20.0))
                .centred(&at, with_opacity(HIGHLIGHT, strength)),
        );
        self.quads
            .push(Sprite::rounded(Vec2::splat(12.0), 6.0).centred(&at, HIGHLIGHT));

        let Some(note) = selection.note.and_then(|slot| line.notes().get(slot)) else {
            return;
        };
        // Its path from now, and at least over its last seconds: solid where it is shown, faint where it is hidden.
        const PATH_SECONDS: f64 = 4.0;
        const PATH_STEPS: u32 = 240;
        let first = (note.start - PATH_SECONDS).min(time);
        let mut previous: Option<Vec2> = None;
        for step in 0..=PATH_STEPS {
            if !self.afford_pose(selection.line) {
                break;
            }
            let line_state = self.line_state(
                selection.line,
                first + (note.start - first) * f64::from(step) / f64::from(PATH_STEPS),
            );
            let state = line_state.place(note);
            let point = Some(state.head(&line_state.pose))
                .filter(|point| point.abs().cmple(view.half * 4.0).all())
                .map(DVec2::as_vec2);
            if let Some((from, to)) = previous.zip(point) {
                let (width, opacity) = if state.hidden.is_some() {
                    (2.0, 0.4)
                } else {
                    (4.0, 1.0)
                };
                self.quads.push(stroke(
                    from,
                    to,
                    width * scale,
                    with_opacity(HIGHLIGHT, opacity),
                ));
            }
            previous = point;
        }
        if time <= note.end {
            let state = self.line_state(selection.line, time).place(note);
            let (size, at) = note_box(&pose, &view, &state, (state.local.y, state.tail_y), scale);
            self.quads.push(
                Sprite::shape(Fill::Ghost, Pattern::Empty as u16, size + 22.0)
                    .centred(&at, HIGHLIGHT),
            );
        }
    }

    /// When zoomed out: shades what lies off the stage, and outlines the stage.
    pub(super) fn stage_border(&mut self) {
        let (inner, outer) = (
            self.camera.view.half_stage().as_vec2(),
            self.camera.view.half.as_vec2() * 1.01,
        );
        for side in [-1.0, 1.0] {
            let shades = [
                (Vec2::X, outer - inner.with_y(-outer.y)),
                (Vec2::Y, Vec2::new(2.0 * inner.x, outer.y - inner.y)),
            ];
            for (axis, size) in shades {
                let at = Placement::upright(axis * side * inner.midpoint(outer));
                self.quads
                    .push(Sprite::solid(size).centred(&at, [0, 0, 0, 90]));
            }
        }
        let scale = self.camera.overlay_scale() * 0.6;
        let outline = Sprite::shape(
            Fill::Ghost,
            Pattern::Empty as u16,
            2.0 * inner / scale + 6.0,
        );
        self.quads.push(outline.centred(
            &Placement::upright(Vec2::ZERO).scaled(Vec2::splat(scale)),
            [255, 255, 255, 150],
        ));
    }
}
