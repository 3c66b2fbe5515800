//! Draws the X-ray of a frame.

use std::ops::Range;

use super::ghosts::Ghosts;
use super::labels::Labels;
use super::legend::Legend;
use super::line_marks::LineMarks;
use super::marks::MarkCounts;
use super::tethers::Tethers;
use crate::draw::canvas::Canvas;
use crate::scene::Frame;

/// What it keeps between frames only saves allocations.
#[derive(Default)]
pub struct Xray {
    tethers: Tethers,
    ghosts: Ghosts,
    lines: LineMarks,
    labels: Labels,
    legend: Legend,
}

impl Xray {
    /// `hud` is the range of the HUD's quads. Returns the marks that it has drawn.
    pub fn draw(&mut self, canvas: &mut Canvas, frame: &Frame, hud: Range<u32>) -> MarkCounts {
        self.tethers.find(canvas, frame);
        self.ghosts.find(canvas, frame, &self.tethers);
        self.lines.find(canvas, frame);

        // A line is marked only if its label finds room, so the labels are placed first.
        self.labels.begin_frame(canvas, frame);
        self.labels.spare_quads(canvas, hud);
        if canvas.options.legend {
            let area = self.legend.area(canvas, &self.counts());
            self.labels.keep_clear(area);
        }
        self.labels
            .place_lines(canvas, &mut self.lines, &self.tethers);
        self.labels.place_tags(canvas, &self.ghosts);

        self.lines.draw(canvas);
        self.tethers.draw(canvas);
        self.ghosts.draw(canvas);
        self.labels.draw(canvas, &self.lines);
        let counts = self.counts();
        if canvas.options.legend {
            self.legend.draw(canvas, &counts);
        }
        counts
    }

    fn counts(&self) -> MarkCounts {
        let mut counts = MarkCounts::default();
        self.ghosts.count(&mut counts);
        self.lines.count(&mut counts);
        counts
    }
}
