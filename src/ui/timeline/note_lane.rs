//! The real notes, each at its time and at the x where it is hit. The stage's left is at the top.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, Pos2, Rect, Ui, pos2, remap, vec2};
use foldhash::HashMap;

use super::canvas::{Bars, Canvas};
use crate::chart::{Hit, Note, NoteKind};
use crate::draw::Selection;
use crate::package::Package;
use crate::scene::{LineState, PoseCache, why_unseen};
use crate::session::ShownStage;
use crate::ui::note_inspector::kind_name;
use crate::ui::theme::{FAINT, NEGATIVE_ALPHA};
use crate::ui::widgets::faint;
use crate::{format, timecode, tr};

/// With more notes than this in view, only some are drawn.
const MAX_DRAWN: usize = 1000;
/// How many poses of lines one frame may work out. The rest wait for the next.
const POSES_PER_FRAME: usize = 1000;
const MAX_REMEMBERED: usize = 8 * MAX_DRAWN;
/// A note is looked at this long before its hit, when it is still there under either rules.
const JUST_BEFORE_SECONDS: f64 = 1e-3;

/// How a note arrives at its line.
#[derive(Clone, Copy)]
struct Arrival {
    /// From -1 at the stage's left edge to 1 at its right. A note off the stage is at the edge.
    side: f32,
    is_hidden: bool,
}

/// Remembers how notes arrive, since that costs a pose of each one's line.
#[derive(Default)]
pub struct NoteLane {
    /// The arrivals hold for this chart, on a screen of this aspect ratio.
    package: Weak<Package>,
    aspect: f64,
    /// The key is the note's line and slot.
    arrivals: HashMap<(u32, u32), Arrival>,
    poses: PoseCache,
}

fn note_of<'a>(stage: &'a ShownStage, hit: &Hit) -> &'a Note {
    &stage.chart().lines[hit.line as usize].notes()[hit.slot as usize]
}

pub fn selection_of(hit: &Hit) -> Selection {
    Selection {
        line: hit.line as usize,
        note: Some(hit.slot as usize),
    }
}

impl NoteLane {
    /// Returns the note that the mouse is on.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        stage: &ShownStage,
        pointer: Option<Pos2>,
    ) -> Option<Hit> {
        /// In points.
        const REACH: f32 = 7.0;
        /// With fewer points of width for each note than this, they are drawn at half their size.
        const MIN_ROOM: f32 = 3.0;
        self.forget_unless_for(stage);
        let (hits, is_thinned) = hits_in_view(canvas, stage);
        let selection = stage.options.selection;
        let is_crowded = hits.len() as f32 * MIN_ROOM > canvas.rect.width();
        let size = if is_crowded { 0.5 } else { 1.0 };
        let down = canvas.rect.y_range().shrink(5.0);

        let mut behind = canvas.bars();
        let mut heads = canvas.bars();
        let mut frames = Vec::new();
        let mut pointed = None;
        let mut nearest = REACH;
        let mut poses_left = POSES_PER_FRAME;
        for hit in hits {
            let Some(arrival) = self.arrival(stage, &hit, &mut poses_left) else {
                canvas.painter.ctx().request_repaint();
                break;
            };
            let note = note_of(stage, &hit);
            let y = remap(arrival.side, -1.0..=1.0, down).round();
            let head = pos2(canvas.scale.x_of_chart(note.start), y);
            let end = canvas.scale.x_of_chart(note.end);
            let is_on_other_line = selection.is_some_and(|it| it.line != hit.line as usize);
            let mut color = kind_color(note.kind);
            if arrival.is_hidden || is_on_other_line {
                color = color.gamma_multiply(0.6);
            }
            if note.is_hold() {
                let body = y - 2.0 * size..=y + 2.0 * size;
                behind.add(head.x..=end, body, color.gamma_multiply(0.5));
            }
            add_head(&mut heads, note.kind, head, size, color);
            if arrival.is_hidden {
                let ghost = Rect::from_center_size(head, vec2(8.0, 12.0) * size);
                behind.outline(ghost, NEGATIVE_ALPHA.gamma_multiply(size));
            }
            if selection == Some(selection_of(&hit)) {
                frames.push((head, Color32::WHITE));
            }
            if let Some(pointer) = pointer {
                // A head is preferred to a hold's body that runs under it.
                let to_body = pointer.distance(pos2(pointer.x.min(end).max(head.x), y));
                let distance = pointer.distance(head).min(to_body + REACH / 2.0);
                if distance < nearest {
                    nearest = distance;
                    pointed = Some((hit, head));
                }
            }
        }
        frames.extend(pointed.map(|(_, head)| (head, FAINT)));
        for (head, color) in frames.into_iter().rev() {
            heads.outline(Rect::from_center_size(head, vec2(12.0, 14.0)), color);
        }
        canvas.paint(behind);
        canvas.paint(heads);
        if is_thinned {
            let corner = canvas.rect.right_top() + vec2(-6.0, 2.0);
            canvas.tag(corner, Align2::RIGHT_TOP, tr!("lane-thinned"), FAINT);
        }
        pointed.map(|(hit, _)| hit)
    }

    /// Names the note and its time, and says why it is hidden if it is.
    pub fn describe(&mut self, ui: &mut Ui, stage: &ShownStage, hit: &Hit) {
        let package = &stage.loaded.package;
        let note = note_of(stage, hit);
        let line = hit.line as usize;
        let kind = kind_name(note.kind);
        ui.label(tr!(
            "note-title",
            kind = kind,
            index = note.index,
            line = line
        ));
        let beat = format::line_beat(&package.chart, Some(line), note.start);
        let beat = tr!("at-beat", beat = package.format.spell_beat(beat));
        let time = timecode::clock(stage.offset.music_time(note.start));
        ui.label(faint(format!("{time}   {beat}")));
        let line_state = self.line_before(stage, hit);
        let state = line_state.place(note);
        if state.hidden.is_some() {
            let reason = why_unseen(package.format, &line_state, line, note, &state);
            ui.colored_label(NEGATIVE_ALPHA, tr!("lane-note-hidden", reason = reason));
        }
    }

    fn forget_unless_for(&mut self, stage: &ShownStage) {
        let package = Arc::downgrade(&stage.loaded.package);
        let is_same = package.ptr_eq(&self.package) && stage.aspect == self.aspect;
        if is_same && self.arrivals.len() <= MAX_REMEMBERED {
            return;
        }
        self.package = package;
        self.aspect = stage.aspect;
        self.arrivals.clear();
        self.poses
            .reset(stage.chart(), stage.field_of_view().y_scale);
    }

    fn line_before<'a>(&mut self, stage: &'a ShownStage, hit: &Hit) -> LineState<'a> {
        let time = hit.time - JUST_BEFORE_SECONDS;
        LineState::of(stage.chart(), hit.line as usize, time, &mut self.poses)
    }

    /// `None` if it is not known, and this frame has no poses left.
    fn arrival(
        &mut self,
        stage: &ShownStage,
        hit: &Hit,
        poses_left: &mut usize,
    ) -> Option<Arrival> {
        let key = (hit.line, hit.slot);
        if let Some(&arrival) = self.arrivals.get(&key) {
            return Some(arrival);
        }
        if *poses_left == 0 {
            return None;
        }
        let line_state = self.line_before(stage, hit);
        *poses_left = poses_left.saturating_sub(line_state.line.pose_cost());
        let state = line_state.place(note_of(stage, hit));
        let side = state.head(&line_state.pose).x / stage.field_of_view().half_stage().x;
        let arrival = Arrival {
            side: if side.is_nan() {
                0.0
            } else {
                side.clamp(-1.0, 1.0) as f32
            },
            is_hidden: state.hidden.is_some(),
        };
        self.arrivals.insert(key, arrival);
        Some(arrival)
    }
}

/// The notes to draw, and whether any were left out. Those that are kept stay the same while the
/// view scrolls.
fn hits_in_view(canvas: &Canvas, stage: &ShownStage) -> (Vec<Hit>, bool) {
    /// In points. A note this far outside still reaches in.
    const OVERHANG: f32 = 6.0;
    let hits = &stage.chart().hits;
    let from = canvas.scale.chart_seconds_at(canvas.rect.left() - OVERHANG);
    let to = canvas
        .scale
        .chart_seconds_at(canvas.rect.right() + OVERHANG);
    let first = hits.all().partition_point(|hit| hit.time <= from);
    let end = first + hits.between(from, to).len();
    let stride = (end - first).div_ceil(MAX_DRAWN).next_power_of_two();

    let running_holds = hits.holds_during(from, from).map(|hold| hold.hit);
    let mut drawn: Vec<Hit> = running_holds.take(MAX_DRAWN).step_by(stride).collect();
    for index in (first.next_multiple_of(stride)..end).step_by(stride) {
        drawn.push(hits.all()[index]);
    }
    (drawn, stride > 1)
}

fn kind_color(kind: NoteKind) -> Color32 {
    match kind {
        NoteKind::Tap => Color32::from_rgb(60, 174, 255),
        NoteKind::Hold => Color32::from_rgb(140, 210, 255),
        NoteKind::Drag => Color32::from_rgb(255, 220, 60),
        NoteKind::Flick => Color32::from_rgb(255, 72, 104),
    }
}

/// The kinds differ in shape too: a bar, a dot for a drag, and a bar with an arrow for a flick.
fn add_head(bars: &mut Bars, kind: NoteKind, at: Pos2, size: f32, color: Color32) {
    let half_height = if kind == NoteKind::Drag { 2.0 } else { 4.0 } * size;
    let down = at.y - half_height..=at.y + half_height;
    bars.upright(at.x, 4.0 * size, down, color);
    if kind == NoteKind::Flick {
        let corners = [vec2(2.0, -4.0), vec2(7.0, 0.0), vec2(2.0, 4.0)];
        bars.triangle(corners.map(|corner| at + corner * size), color);
    }
}
