//! The column on the left, which names each row.

use egui::{Align2, Color32, CursorIcon, FontId, Rangef, Rect, Response, Sense, Ui, pos2, vec2};

use super::canvas::small_font;
use super::rows::FOLDED_LANE;
use crate::session::Lane;
use crate::ui::icons::Icon;
use crate::ui::theme::{FAINT, TEXT};

/// In points.
pub const WIDTH: f32 = 116.0;
/// The room between the gutter and the rows.
pub const GAP: f32 = 6.0;

pub struct Gutter {
    pub across: Rangef,
}

impl Gutter {
    /// The name of a lane, or else of the whole timeline, at the top of its row. It is a button.
    pub fn heading(
        &self,
        ui: &Ui,
        lane: Option<Lane>,
        row: Rangef,
        name: String,
        is_open: bool,
    ) -> Response {
        let rect = Rect::from_x_y_ranges(self.across, row.min..=row.min + FOLDED_LANE - 1.0);
        let id = ui.scope_id().with(("heading", lane));
        let response = ui.interact(rect, id, Sense::CLICK);
        let painter = ui.painter_at(rect);
        let fill = ui.style().interact(&response).weak_bg_fill;
        painter.rect_filled(rect, 4, fill.gamma_multiply(0.7));
        let icon = if is_open { Icon::Open } else { Icon::Folded };
        icon.paint(&painter, rect.left_center() + vec2(9.0, 0.0), FAINT);
        painter.text(
            rect.left_center() + vec2(18.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            TEXT,
        );
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Small text next to the rows, with its middle at `y`.
    pub fn caption(&self, ui: &Ui, y: f32, text: String, color: Color32) {
        let at = pos2(self.across.max, y);
        ui.painter()
            .text(at, Align2::RIGHT_CENTER, text, small_font(), color);
    }
}
