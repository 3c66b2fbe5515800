//! Ties each line to the next of its notes in view, so that a ghost can be traced to its line.

use glam::{DVec2, Vec2};

use super::marks::Mark;
use crate::draw::canvas::Canvas;
use crate::draw::color::faded;
use crate::draw::note_box::NOTE_BOX_HALF;
use crate::draw::placement::Placement;
use crate::draw::quad::Sprite;
use crate::scene::{Frame, Hidden};

/// The note that stands for its line: its next ghost, or its next note if none is hidden.
#[derive(Clone, Copy)]
struct Lead {
    slot: u32,
    start: f64,
    hidden: Option<Hidden>,
    head: DVec2,
    /// The point of the line that the note is heading for.
    landing: DVec2,
}

impl Lead {
    fn comes_before(&self, other: &Self) -> bool {
        (self.hidden.is_none(), self.start) < (other.hidden.is_none(), other.start)
    }

    /// The landing, or the point where the way to it leaves the view.
    fn end_in_view(&self, half_view: DVec2) -> Vec2 {
        let from = self.head.clamp(-half_view, half_view);
        let way = self.landing - self.head;
        let room = half_view - from * way.signum();
        let mut share: f64 = 1.0;
        for axis in 0..2 {
            if way[axis].abs() > room[axis] {
                share = share.min(room[axis] / way[axis].abs());
            }
        }
        (from + way * share).as_vec2()
    }
}

#[derive(Default)]
pub struct Tethers {
    /// There is a place for each line of the chart.
    leads: Vec<Option<Lead>>,
    lines_with_ghosts: usize,
}

/// With more lines that have ghosts than this, their leads no longer stand out.
const FEW_LINES: usize = 6;

impl Tethers {
    pub fn find(&mut self, canvas: &Canvas, frame: &Frame) {
        self.leads.clear();
        self.leads.resize(canvas.chart.lines.len(), None);
        for placed in frame.all_notes() {
            let (line, note) = frame.look_up(canvas.chart, placed);
            let lead = Lead {
                slot: placed.slot,
                start: note.start,
                hidden: placed.state.hidden,
                head: placed.state.head(&line.pose),
                landing: line.pose.to_stage(placed.state.local.with_y(0.0)),
            };
            let known = &mut self.leads[line.index];
            if known.is_none_or(|known| lead.comes_before(&known)) {
                *known = Some(lead);
            }
        }
        let leads = self.leads.iter().flatten();
        self.lines_with_ghosts = leads.filter(|lead| lead.hidden.is_some()).count();
    }

    /// Whether that note is drawn in full even in a crowd.
    pub fn stands_out(&self, line: usize, slot: u32) -> bool {
        self.lines_with_ghosts <= FEW_LINES
            && self.leads[line].is_some_and(|lead| lead.slot == slot)
    }

    /// Where the way from a line's lead to the line ends in the view.
    pub fn end_of(&self, canvas: &Canvas, line: usize) -> Option<Vec2> {
        Some(self.leads[line]?.end_in_view(canvas.camera.view.half))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        const WIDTH: f32 = 1.8;
        const OPACITY: f32 = 0.75;
        const MIN_OPACITY: f32 = 0.2;
        let half_view = canvas.camera.view.half;
        let width = WIDTH * canvas.camera.overlay_scale();
        let opacity = OPACITY * FEW_LINES as f32 / self.lines_with_ghosts as f32;
        for lead in self.leads.iter().flatten() {
            let Some(reason) = lead.hidden else {
                continue;
            };
            let head = lead.head.clamp(-half_view, half_view).as_vec2();
            let end = lead.end_in_view(half_view);
            // It starts at the ghost's edge.
            let length = head.distance(end) - NOTE_BOX_HALF.y as f32;
            if length > 0.0 {
                let at = Placement::along(end, (head - end).normalize());
                let color = Mark::Ghost(reason).color();
                let color = faded(color, opacity.clamp(MIN_OPACITY, OPACITY));
                let bar = Sprite::solid(Vec2::new(length, width));
                canvas.push(bar.placed(&at, Vec2::new(0.0, 0.5), color));
            }
        }
    }
}
