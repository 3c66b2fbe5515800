//! Finds room for a label on each marked line, and for its line's number beside each ghost.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::ghosts::{Ghosts, NoteMark};
use super::label_text::{LabelText, TIP_LENGTH, draw_tip, prepare_characters};
use super::line_marks::{LineMarks, MarkedLine};
use super::marks::{Mark, NEUTRAL_COLOR};
use super::room::{Area, Room};
use super::tethers::Tethers;
use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, faded};
use crate::draw::note_box::NoteBox;
use crate::draw::options::Selection;
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::scene::Frame;

/// With more labels of busy lines than this, they are small.
const FEW_LABELS: usize = 16;
const MAX_IDLE_LABELS: usize = 40;
const MAX_TAGS: usize = 40;
/// Labels try to keep off the notes, unless there are more than this.
const MAX_SPARED_NOTES: usize = 200;

/// The number of a line, beside one of its ghosts.
struct Tag {
    area: Area,
    line: usize,
    color: Color,
}

/// How far from its best place a label may go.
#[derive(Clone, Copy)]
struct Search {
    /// The first row is on the line, and the others are to each side of it in turn.
    rows: i32,
    tries_per_row: i32,
    may_cover_notes: bool,
}

impl Search {
    const NEAR: Self = Self {
        rows: 1,
        tries_per_row: 15,
        may_cover_notes: false,
    };
    const WIDE: Self = Self {
        rows: 17,
        tries_per_row: 61,
        may_cover_notes: true,
    };
}

#[derive(Default)]
pub struct Labels {
    /// It has the labels so far in this frame, and whatever else no label may cover.
    room: Room,
    /// It has the same, and the notes and the HUD too.
    room_among_notes: Room,
    text: LabelText,
    tags: Vec<Tag>,
    are_small: bool,
    /// The width of the stage for which the characters were prepared, in pixels.
    prepared_width: u32,
}

impl Labels {
    pub fn begin_frame(&mut self, canvas: &Canvas, frame: &Frame) {
        self.room = Room::empty(canvas.camera.view.half.as_vec2());
        self.room_among_notes = self.room.clone();
        let spares_notes = frame.notes.iter().map(Vec::len).sum::<usize>() <= MAX_SPARED_NOTES;
        for placed in frame.all_notes() {
            let (line, _) = frame.look_up(canvas.chart, placed);
            let selection = Selection {
                line: line.index,
                note: Some(placed.slot as usize),
            };
            let is_selected = canvas.options.selection == Some(selection);
            if spares_notes || is_selected {
                let state = &placed.state;
                let head = NoteBox::new(canvas.camera, &line.pose, state, state.local.y);
                for area in areas_over(&head) {
                    self.room_among_notes.take(area);
                    if is_selected {
                        self.room.take(area);
                    }
                }
            }
        }
        self.spare_selected_origin(canvas, frame);
    }

    /// Labels try to keep off those of the canvas's quads.
    pub fn spare_quads(&mut self, canvas: &Canvas, quads: Range<u32>) {
        for quad in &canvas.quads[quads.start as usize..quads.end as usize] {
            self.room_among_notes.take(Area {
                centre: quad.centre.into(),
                half: Vec2::from(quad.right).abs() + Vec2::from(quad.up).abs(),
            });
        }
    }

    fn spare_selected_origin(&mut self, canvas: &Canvas, frame: &Frame) {
        const RADIUS: f32 = 8.0;
        if let Some(selection) = canvas.options.selection
            && let Some(line) = frame.lines.iter().find(|line| line.index == selection.line)
        {
            self.keep_clear(Area {
                centre: line.pose.position.as_vec2(),
                half: Vec2::splat(RADIUS * canvas.camera.overlay_scale()),
            });
        }
    }

    /// No label of this frame will cover that area.
    pub fn keep_clear(&mut self, area: Area) {
        self.room.take(area);
        self.room_among_notes.take(area);
    }

    /// Gives each line its label, and drops those that find no room.
    pub fn place_lines(&mut self, canvas: &Canvas, lines: &mut LineMarks, tethers: &Tethers) {
        let busy_count = lines.busy_count();
        self.are_small = busy_count > FEW_LABELS;
        lines.lines.truncate(busy_count + MAX_IDLE_LABELS);
        for marked in &mut lines.lines {
            self.text.set_line(marked, self.are_small);
            let mut best = marked.line.pose.position;
            if !marked.is_in_view
                && let Some(end) = tethers.end_of(canvas, marked.line.index)
            {
                best = end.as_dvec2();
            }
            let mut room = self.find_room(canvas, marked, best, Search::NEAR);
            if room.is_none() && !marked.is_idle() {
                room = self.find_room(canvas, marked, best, Search::WIDE);
            }
            if let Some(area) = room {
                self.keep_clear(area);
                marked.label = Some(Area {
                    centre: area.centre,
                    half: self.text.half_size(canvas.camera),
                });
            }
        }
        lines.lines.retain(|marked| marked.label.is_some());
    }

    /// Finds a free place for the current text, as near to `best` as can be. It is on the line if
    /// that is in view, and otherwise at the edge of the view. The area includes a margin.
    fn find_room(
        &self,
        canvas: &Canvas,
        marked: &MarkedLine,
        best: DVec2,
        search: Search,
    ) -> Option<Area> {
        const EDGE_MARGIN: f32 = 4.0;
        const GAP: f32 = 6.0;
        /// The room for an idle line's stubs, which keeps idle labels sparse.
        const IDLE_MARGIN: f32 = 14.0;
        let scale = canvas.camera.overlay_scale();
        let right = marked.line.pose.right.as_vec2();
        let mut half = self.text.half_size(canvas.camera);
        if marked.is_idle() {
            half += right.abs() * IDLE_MARGIN * scale;
        } else if !marked.is_in_view {
            half += right.perp().abs() * TIP_LENGTH * scale;
        }
        let limit = (canvas.camera.view.half.as_vec2() - half - EDGE_MARGIN).max(Vec2::ZERO);
        let mut start = best.clamp(-limit.as_dvec2(), limit.as_dvec2()).as_vec2();
        if marked.is_in_view {
            start = marked.nearest_point(start);
        }
        let spaced = Area {
            centre: start,
            half: half + GAP,
        };
        let one_step = right * spaced.reach_along(right);
        let one_row = right.perp() * 2.0 * spaced.reach_along(right.perp());
        let room = if search.may_cover_notes {
            &self.room
        } else {
            &self.room_among_notes
        };
        for row in 0..search.rows {
            for attempt in 0..search.tries_per_row {
                let wanted = start + one_step * to_each_side(attempt) + one_row * to_each_side(row);
                let centre = wanted.clamp(-limit, limit);
                // An idle line has no leader, so its label has to be on it.
                let is_astray = marked.is_idle()
                    && marked.nearest_point(centre).distance(centre) > half.max_element();
                let area = Area { centre, half };
                if !is_astray && room.is_free(area) {
                    return Some(area);
                }
            }
        }
        None
    }

    /// A ghost that is drawn whole gets the number of its line, if there is room beside it.
    pub fn place_tags(&mut self, canvas: &Canvas, ghosts: &Ghosts) {
        self.tags.clear();
        self.tags.reserve(MAX_TAGS);
        let half_view = canvas.camera.view.half.as_vec2();
        for ghost in ghosts.marks.iter().rev() {
            if !matches!(ghost.mark, Mark::Ghost(_)) || ghost.emphasis.is_outline() {
                continue;
            }
            let color = ghost.mark.color();
            self.text.set_tag(ghost.line, color);
            let half = self.text.half_size(canvas.camera);
            for centre in places_for_tag(ghost, half, self.room.cell_size()) {
                let area = Area { centre, half };
                if (centre.abs() + half).cmple(half_view).all()
                    && self.room_among_notes.is_free(area)
                {
                    self.keep_clear(area);
                    let line = ghost.line;
                    self.tags.push(Tag { area, line, color });
                    break;
                }
            }
            if self.tags.len() == MAX_TAGS {
                break;
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, lines: &LineMarks) {
        if self.prepared_width != canvas.camera.stage.size.x {
            self.prepared_width = canvas.camera.stage.size.x;
            prepare_characters(canvas);
        }
        for marked in &lines.lines {
            draw_leader(canvas, marked);
        }
        for tag in &self.tags {
            self.text.set_tag(tag.line, tag.color);
            self.text.draw(canvas, tag.area, Vec2::X);
        }
        for marked in lines.lines.iter().rev() {
            let Some(area) = marked.label else {
                continue;
            };
            let pose = &marked.line.pose;
            self.text.set_line(marked, self.are_small);
            self.text.draw(canvas, area, pose.right.as_vec2());
            if !marked.is_in_view {
                let toward_line = pose.up() * -pose.to_local(DVec2::ZERO).y.signum();
                let scale = canvas.camera.overlay_scale();
                draw_tip(canvas, area, toward_line.as_vec2(), scale);
            }
        }
    }
}

/// The centres for a tag of that half size, from the best: at the ends of the ghost's head, above
/// and below it, and in the middle of a hold. They keep `gap` from the head.
fn places_for_tag(ghost: &NoteMark, half: Vec2, gap: Vec2) -> [Vec2; 5] {
    let NoteBox { size, at } = &ghost.head;
    let past_edge = |axis: Vec2, length: f32| {
        let direction = axis.normalize_or_zero();
        axis * length / 2.0 + direction * direction.abs().dot(half + gap)
    };
    let right = past_edge(at.right, size.x);
    let up = past_edge(at.up, size.y);
    let head = at.origin;
    [
        head + right,
        head - right,
        head + up,
        head - up,
        ghost.shape.at.origin,
    ]
}

/// Counts 0, -1, 1, -2, 2 and so on.
fn to_each_side(number: i32) -> f32 {
    let side = if number % 2 == 0 { 1 } else { -1 };
    (side * ((number + 1) / 2)) as f32
}

/// Upright boxes that cover a note's head, however it is turned.
fn areas_over(head: &NoteBox) -> [Area; 4] {
    let piece = head.size / Vec2::new(8.0, 2.0);
    let half = head.at.right.abs() * piece.x + head.at.up.abs() * piece.y;
    [-3.0, -1.0, 1.0, 3.0].map(|place| Area {
        centre: head.at.point(Vec2::X * piece.x * place),
        half,
    })
}

/// Joins a label to its line, if it has had to leave it.
fn draw_leader(canvas: &mut Canvas, marked: &MarkedLine) {
    const WIDTH: f32 = 1.4;
    const OPACITY: f32 = 0.5;
    let Some(area) = marked.label else {
        return;
    };
    if marked.is_idle() || !marked.is_in_view {
        return;
    }
    let way = marked.nearest_point(area.centre) - area.centre;
    if let Some(direction) = way.try_normalize()
        && way.length() > area.reach_along(direction)
    {
        let size = Vec2::new(way.length(), WIDTH * canvas.camera.overlay_scale());
        let at = Placement::along(area.centre + way / 2.0, direction);
        canvas.push(Sprite::solid(size).centred(&at, faded(NEUTRAL_COLOR, OPACITY)));
    }
}
