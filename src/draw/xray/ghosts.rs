//! The X-ray's marks on notes: ghosts, the parts of holds that run backward, and fakes.

use glam::Vec2;

use super::marks::{Mark, MarkCounts};
use super::tethers::Tethers;
use crate::chart::{Note, NoteKind};
use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, faded};
use crate::draw::crowding::{Crowding, Emphasis};
use crate::draw::note_box::NoteBox;
use crate::draw::quad::{Sprite, box_sides};
use crate::draw::style::{Ends, Fill, Pattern};
use crate::scene::{Frame, NoteState, PlacedLine};

pub struct NoteMark {
    pub mark: Mark,
    /// The index of the note's line.
    pub line: usize,
    slot: u32,
    kind: NoteKind,
    pub shape: NoteBox,
    /// The box of the note's head, whose top is the way that a flick's arrow points.
    pub head: NoteBox,
    pub emphasis: Emphasis,
}

#[derive(Default)]
pub struct Ghosts {
    /// From back to front.
    pub marks: Vec<NoteMark>,
}

impl Ghosts {
    pub fn find(&mut self, canvas: &Canvas, frame: &Frame, tethers: &Tethers) {
        self.marks.clear();
        for placed in frame.all_notes() {
            let (line, note) = frame.look_up(canvas.chart, placed);
            let state = &placed.state;
            let mut add = |mark: Mark, end: f64| {
                let mut head = NoteBox::new(canvas.camera, &line.pose, state, state.local.y);
                if note.above != (state.scale.y >= 0.0) {
                    head.at = head.at.scaled(Vec2::NEG_ONE);
                }
                self.marks.push(NoteMark {
                    mark,
                    line: line.index,
                    slot: placed.slot,
                    kind: note.kind,
                    shape: NoteBox::new(canvas.camera, &line.pose, state, end),
                    head,
                    emphasis: Emphasis::FULL,
                });
            };
            if let Some((mark, end)) = outline_for(canvas, line, note, state) {
                add(mark, end);
            }
            if note.fake {
                add(Mark::Fake, state.local.y);
            }
        }
        self.thin_crowds(canvas, tethers);
    }

    /// Each mark is crowded only by its like, so one odd ghost among many others stays whole.
    fn thin_crowds(&mut self, canvas: &Canvas, tethers: &Tethers) {
        let mut crowds = [Crowding::new(canvas.camera); Mark::ALL.len()];
        for note in &self.marks {
            crowds[note.mark.index()].add(&note.shape);
        }
        for note in &mut self.marks {
            if !tethers.stands_out(note.line, note.slot) {
                note.emphasis = crowds[note.mark.index()].emphasis(&note.shape);
            }
        }
    }

    pub fn count(&self, counts: &mut MarkCounts) {
        for note in &self.marks {
            counts.add(note.mark, 1);
        }
    }

    /// Whole marks lie over those that are thinned to outlines.
    pub fn draw(&self, canvas: &mut Canvas) {
        for wants_outline in [true, false] {
            for note in &self.marks {
                if note.emphasis.is_outline() == wants_outline {
                    note.draw(canvas);
                }
            }
        }
    }
}

/// The mark that outlines a note, and the height in its line's frame at which that ends.
fn outline_for(
    canvas: &Canvas,
    line: &PlacedLine,
    note: &Note,
    state: &NoteState,
) -> Option<(Mark, f64)> {
    let tail = state.tail_y;
    if let Some(reason) = state.hidden {
        Some((Mark::Ghost(reason), tail))
    } else if !state.has_body {
        Some((Mark::MissingBody, tail))
    } else if state.is_shown_by_tail(&canvas.chart.lines[line.index], note, canvas.time) {
        // The mark ends at the line if the hold crosses it.
        let end = if state.local.y * tail > 0.0 {
            tail
        } else {
            0.0
        };
        Some((Mark::ReversedHold, end))
    } else {
        None
    }
}

impl NoteMark {
    fn color(&self) -> Color {
        faded(self.mark.color(), self.emphasis.opacity)
    }

    fn draw(&self, canvas: &mut Canvas) {
        match self.kind {
            _ if self.mark == Mark::Fake => self.draw_badge(canvas),
            NoteKind::Hold => self.draw_hold(canvas),
            NoteKind::Drag => self.draw_body(canvas, Ends::Round, 0.56),
            NoteKind::Tap => self.draw_body(canvas, Ends::Pointed, 0.88),
            NoteKind::Flick => {
                self.draw_body(canvas, Ends::Pointed, 0.88);
                self.draw_flick_arrow(canvas);
            }
        }
    }

    /// `height` is a share of the height of the note's box.
    fn draw_body(&self, canvas: &mut Canvas, ends: Ends, height: f32) {
        let size = self.shape.size * Vec2::new(1.0, height);
        let sprite = self.mark.note_sprite(size, ends, self.emphasis.thinning);
        canvas.push(sprite.centred(&self.shape.at, self.color()));
    }

    fn draw_flick_arrow(&self, canvas: &mut Canvas) {
        const SIDE: f32 = 58.0;
        const THINNED_SIDE: f32 = 34.0;
        const EDGE_COLOR: Color = [0, 0, 0, 220];
        let thinning = self.emphasis.thinning;
        let side = SIDE + (THINNED_SIDE - SIDE) * thinning;
        let arrow = Sprite::patterned(Fill::Arrow, Pattern::Zigzags, Vec2::splat(side));
        if !self.emphasis.is_outline() {
            // A dark copy under the arrow parts it from the pattern.
            let below = self.head.at.moved(Vec2::NEG_Y * side / 9.0);
            canvas.push(arrow.centred(&below, faded(EDGE_COLOR, 1.0 - thinning)));
        }
        canvas.push(arrow.centred(&self.head.at, self.color()));
    }

    fn draw_hold(&self, canvas: &mut Canvas) {
        const SIDE_WIDTH: f32 = 1.4;
        /// The long sides of many holds would otherwise drown the other notes.
        const SIDE_OPACITY: f32 = 0.6;
        const HEAD_HEIGHT: f32 = 7.0;
        const THINNED_HEAD_HEIGHT: f32 = 3.0;
        let NoteBox { size, at } = &self.shape;
        if self.emphasis.is_outline() {
            let color = faded(self.color(), SIDE_OPACITY);
            canvas.quads.extend(box_sides(*size, at, SIDE_WIDTH, color));
        } else {
            self.draw_body(canvas, Ends::Square, 1.0);
        }
        if matches!(self.mark, Mark::Ghost(_)) {
            // A solid bar closes the end where the head is.
            let height = HEAD_HEIGHT + (THINNED_HEAD_HEIGHT - HEAD_HEIGHT) * self.emphasis.thinning;
            let toward_head = (self.head.at.origin - at.origin).dot(at.up).signum();
            let end = at.moved(Vec2::Y * toward_head * (size.y - height - 2.0) / 2.0);
            let bar = Sprite::solid(Vec2::new(size.x - 2.0, height));
            canvas.push(bar.centred(&end, self.color()));
        }
    }

    fn draw_badge(&self, canvas: &mut Canvas) {
        const SIDE: f32 = 18.0;
        /// How far the middle of the badge is from the note's right end.
        const INSET: f32 = 20.0;
        let NoteBox { size, at } = &self.shape;
        let near_end = at.moved(Vec2::X * (size.x / 2.0 - INSET).max(0.0));
        let at = near_end.scaled_evenly(1.0 - 0.35 * self.emphasis.thinning);
        canvas.push(Mark::Fake.quad(Vec2::splat(SIDE), &at, self.emphasis.opacity));
    }
}
