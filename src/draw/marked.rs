//! Outlines the lines and notes in which a stage differs from the one beside it.

use foldhash::HashMap;
use glam::{DVec2, Vec2};

use super::camera::Camera;
use super::canvas::Canvas;
use super::color::{Color, faded};
use super::crowding::{Crowding, Emphasis};
use super::line_box::LineBox;
use super::note_box::NoteBox;
use super::placement::Placement;
use super::quad::Sprite;
use super::stage::{Marked, Stage};
use super::style::{Ends, Fill, Pattern, ghost_detail};
use crate::scene::{Frame, LineState, NOTE_BOUNDS, NoteState, Pose, PoseCache};

/// No note, and nothing in the X-ray or the selection, has this colour.
pub const MARK_COLOR: Color = [190, 255, 20, 255];
/// A dark edge sets a mark off from a bright storyboard.
const EDGE_COLOR: Color = [0, 0, 0, 170];
/// How far an outline stands outside the X-ray's box, in the units of that box.
const NOTE_MARGIN: f32 = 7.0;
/// The radius of the ring around a line's origin, in the overlay's units.
const RING_RADIUS: f32 = 17.0;

/// Where a marked line or note is in a frame.
struct Located {
    /// Its index among the stage's marks.
    number: usize,
    pose: Pose,
    /// This is `None` for a line.
    note: Option<LocatedNote>,
}

struct LocatedNote {
    state: NoteState,
    is_shown: bool,
}

/// Leaves out what the chart does not have, what has no finite place, and the lines that the viewer
/// has hidden. Lines come first, so that notes lie over them.
fn locate(stage: &Stage, frame: &Frame) -> Vec<Located> {
    let chart = stage.chart;
    let mut poses = PoseCache::new(chart, stage.camera.view.y_scale);
    let mut located = Vec::new();
    let mut note_numbers = HashMap::default();
    for (number, marked) in stage.marks.iter().enumerate() {
        if marked.line >= chart.lines.len() || !stage.options.shows_line(marked.line) {
            continue;
        }
        if marked.note.is_some() {
            note_numbers.entry(*marked).or_insert(number);
        } else {
            located.push(Located {
                number,
                pose: poses.pose(chart, marked.line, frame.time),
                note: None,
            });
        }
    }

    for placed in frame.all_notes() {
        let (line, note) = frame.look_up(chart, placed);
        if let Some(number) = note_numbers.remove(&Marked::note(line.index, note.index)) {
            let state = placed.state;
            let is_shown = state.hidden.is_none();
            located.push(Located {
                number,
                pose: line.pose,
                note: Some(LocatedNote { state, is_shown }),
            });
        }
    }

    // The rest are not in the frame. In order of their lines, each line's state is found once.
    let mut rest: Vec<(Marked, usize)> = note_numbers.into_iter().collect();
    rest.sort_unstable_by_key(|(marked, number)| (marked.line, *number));
    for on_line in rest.chunk_by(|(first, _), (second, _)| first.line == second.line) {
        let (first, _) = on_line[0];
        let line_state = LineState::of(chart, first.line, frame.time, &mut poses);
        let line = line_state.line;
        for &(marked, number) in on_line {
            if let Some(slot) = marked.note.and_then(|index| line.slot_of(index)) {
                located.push(Located {
                    number,
                    pose: line_state.pose,
                    note: Some(LocatedNote {
                        state: line_state.place(&line.notes()[slot]),
                        is_shown: false,
                    }),
                });
            }
        }
    }
    located.retain(Located::is_finite);
    located
}

impl Located {
    fn is_finite(&self) -> bool {
        let pose_is_finite = self.pose.position.is_finite() && self.pose.right.is_finite();
        match &self.note {
            Some(note) => pose_is_finite && note.state.local.is_finite(),
            None => pose_is_finite,
        }
    }
}

pub fn draw_marks(canvas: &mut Canvas, stage: &Stage, frame: &Frame) {
    let all = locate(stage, frame);
    let mut crowding = Crowding::new(canvas.camera);
    for located in &all {
        if let Some(note) = &located.note
            && note.is_in_view(canvas.camera, &located.pose)
        {
            crowding.add(&outline_box(canvas.camera, &located.pose, &note.state));
        }
    }
    for located in &all {
        match &located.note {
            Some(note) => outline_note(canvas, &located.pose, note, &crowding),
            None => outline_line(canvas, stage.marks[located.number].line, &located.pose),
        }
    }
}

impl LocatedNote {
    fn is_in_view(&self, camera: &Camera, pose: &Pose) -> bool {
        self.state.touches(pose, &camera.view, NOTE_BOUNDS)
    }
}

/// The box that a marked note's outline runs along.
fn outline_box(camera: &Camera, pose: &Pose, state: &NoteState) -> NoteBox {
    let NoteBox { size, at } = NoteBox::new(camera, pose, state, state.tail_y);
    NoteBox {
        size: size + 2.0 * NOTE_MARGIN,
        at,
    }
}

/// In a crowd, the outline grows fine and closes in on its note.
fn outline_note(canvas: &mut Canvas, pose: &Pose, note: &LocatedNote, crowding: &Crowding) {
    /// How much smaller the box of a fully thinned outline is, along each axis.
    const SHRINKAGE: Vec2 = Vec2::new(NOTE_MARGIN, 2.0 * NOTE_MARGIN);
    let shape = outline_box(canvas.camera, pose, &note.state);
    let emphasis = crowding.modest_emphasis(&shape);
    let size = shape.size - SHRINKAGE * emphasis.thinning;
    draw_outline(canvas, size, shape.at, note.is_shown, emphasis);
}

/// It is dashed around what this stage does not show.
fn draw_outline(
    canvas: &mut Canvas,
    size: Vec2,
    at: Placement,
    is_shown: bool,
    emphasis: Emphasis,
) {
    /// How many times as thick as the X-ray's outlines this one is, when it is not thinned.
    const WEIGHT: f32 = 1.5;
    /// The dark edge is this much larger than the outline, along each axis.
    const EDGE_GROWTH: f32 = 3.0;
    let thinning = emphasis.thinning;
    let weight = WEIGHT + (1.0 - WEIGHT) * thinning;
    let size = size / weight;
    let at = at.scaled_evenly(weight);
    // The dashed pattern has a dark shade of its own.
    if is_shown && !emphasis.is_outline() {
        let edge_color = faded(EDGE_COLOR, 1.0 - thinning);
        canvas.push(Sprite::outline(size + EDGE_GROWTH).centred(&at, edge_color));
    }
    let pattern = if is_shown {
        Pattern::Empty
    } else {
        Pattern::Dashed
    };
    let outline = Sprite::shape(
        Fill::Ghost,
        ghost_detail(pattern, Ends::Square, thinning),
        size,
    );
    canvas.push(outline.centred(&at, faded(MARK_COLOR, emphasis.opacity)));
}

/// The outline leaves the line itself in plain sight. One that has no box gets a ring.
fn outline_line(canvas: &mut Canvas, index: usize, pose: &Pose) {
    /// How far the outline stands outside the line's box, in the overlay's units.
    const MARGIN: f32 = 11.0;
    const EDGE_WIDTH: f32 = 2.0;
    let scale = canvas.camera.overlay_scale();
    if let Some(LineBox { size, at, is_drawn }) = LineBox::of(canvas, index, pose) {
        draw_outline(
            canvas,
            size / scale + 2.0 * MARGIN,
            at.scaled_evenly(scale),
            is_drawn,
            Emphasis::FULL,
        );
        return;
    }
    let at = Placement::of(pose).scaled_evenly(scale);
    let ring = |radius: f32| Sprite::shape(Fill::Ring, 0, Vec2::splat(2.0 * radius));
    canvas.push(ring(RING_RADIUS + EDGE_WIDTH).centred(&at, EDGE_COLOR));
    canvas.push(ring(RING_RADIUS).centred(&at, MARK_COLOR));
}

/// The index among the stage's marks of the one under `point`: the front note whose outline holds
/// it, or else the nearest line's origin, or else the nearest line. `reach` is how far off it may
/// be, in stage units.
pub fn pick_mark(stage: &Stage, frame: &Frame, point: DVec2, reach: f64) -> Option<usize> {
    let ring_reach = f64::from(RING_RADIUS * stage.camera.overlay_scale()) + reach;
    let mut nearest = None;
    let mut best_score = f64::INFINITY;
    for located in locate(stage, frame).iter().rev() {
        if let Some(note) = &located.note {
            let outline = outline_box(&stage.camera, &located.pose, &note.state);
            if outline.holds(point.as_vec2(), reach as f32 / 2.0) {
                return Some(located.number);
            }
            continue;
        }
        let local = located.pose.to_local(point);
        let score = if local.length() <= ring_reach {
            local.length()
        } else if local.y.abs() <= reach {
            ring_reach + local.y.abs()
        } else {
            continue;
        };
        if score < best_score {
            nearest = Some(located.number);
            best_score = score;
        }
    }
    nearest
}
