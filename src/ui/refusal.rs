//! The card under Phira's stage that says why Phira would not play the chart.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Color32, CursorIcon, Galley, Id, Rect, Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, pos2,
    vec2,
};

use super::theme::{ACCENT, INSET, PANEL, TEXT, level_color};
use crate::check::line_title;
use crate::report::Level;
use crate::session::{Action, Session, StageContent};
use crate::tr;

const PADDING: Vec2 = vec2(12.0, 7.0);
/// Between the heading and the reason, in points.
const ROW_GAP: f32 = 2.0;

/// Its texts are laid out first, since the stages make room for it.
pub struct RefusalCard {
    width: f32,
    heading: Arc<Galley>,
    /// It stands beside the heading, or under the reason if there is no room there.
    link: Arc<Galley>,
    reason: Arc<Galley>,
}

impl RefusalCard {
    /// `None` unless Phira's stage is on show and has something to say. The reason is cut short
    /// only if it would need more than `room`.
    pub fn new(ui: &Ui, session: &Session, room: Vec2) -> Option<Self> {
        if !session.view.arrangement.shows(StageContent::Phira) {
            return None;
        }
        let phira = session.document.phira.as_ref()?;
        let reason = match (&phira.package, phira.refusals.first()) {
            (Err(cause), _) => cause.to_string(),
            (Ok(_), None) => return None,
            (Ok(package), Some(first)) => match first.line {
                Some(line) => tr!(
                    "finding-toast",
                    place = line_title(&package.chart, line),
                    finding = first.sentence()
                ),
                None => first.sentence().to_string(),
            },
        };
        let link = match phira.refusals.len() {
            0 | 1 => tr!("refusal-link"),
            count => tr!("refusal-link-more", count = count - 1),
        };

        let width = room.x - 2.0 * PADDING.x;
        let row_height = ui.text_style_height(&TextStyle::Body);
        let max_rows = ((room.y / row_height) as usize).saturating_sub(2).max(1);
        let warning = level_color(Level::Warning);
        Some(Self {
            width: room.x,
            heading: lay_out(ui, tr!("refusal-title"), warning, width, 1),
            link: lay_out(ui, link, ACCENT, width, 1),
            reason: lay_out(ui, reason, TEXT, width, max_rows),
        })
    }

    fn has_link_beside_heading(&self) -> bool {
        self.heading.size().x + self.link.size().x + 3.0 * PADDING.x <= self.width
    }

    pub fn size(&self) -> Vec2 {
        let mut height = self.heading.size().y + ROW_GAP + self.reason.size().y;
        if !self.has_link_beside_heading() {
            height += ROW_GAP + self.link.size().y;
        }
        vec2(self.width, height + 2.0 * PADDING.y)
    }

    /// A click anywhere on it opens the findings.
    pub fn show(self, ui: &Ui, rect: Rect, actions: &mut Vec<Action>) {
        let response = ui.interact(rect, Id::unique("refusal"), Sense::CLICK);
        let fill = if response.hovered() { PANEL } else { INSET };
        let outline = Stroke::new(1.0, level_color(Level::Warning));
        let painter = ui.painter();
        painter.rect(rect, 8, fill, outline, StrokeKind::Inside);

        let inside = rect.shrink2(PADDING);
        let link_corner = if self.has_link_beside_heading() {
            pos2(inside.right() - self.link.size().x, inside.top())
        } else {
            pos2(inside.left(), inside.bottom() - self.link.size().y)
        };
        let reason_corner = inside.min + vec2(0.0, self.heading.size().y + ROW_GAP);
        painter.galley(inside.min, self.heading, TEXT);
        painter.galley(reason_corner, self.reason, TEXT);
        painter.galley(link_corner, self.link, TEXT);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            actions.push(Action::ShowRefusals);
        }
    }
}

fn lay_out(ui: &Ui, text: String, color: Color32, width: f32, max_rows: usize) -> Arc<Galley> {
    let font = TextStyle::Body.resolve(ui.style());
    let mut job = LayoutJob::simple(text, font, color, width.max(1.0));
    job.wrap.max_rows = max_rows;
    ui.painter().layout_job(job)
}
