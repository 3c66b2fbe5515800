//! The bar under the stage, with the transport and the timeline.

use egui::{Panel, Ui};

use super::timeline::{self, TimelinePanel};
use super::transport;
use super::widgets::bar;
use crate::session::{Action, Session};

const MARGIN: i8 = 6;
/// The margins, the panel's edge and the gap under the transport.
const SPACING: f32 = 3.0 * MARGIN as f32 + 1.0;
/// The bar aims at this share of the window's height, which leaves the most to the stage.
const SHARE_OF_WINDOW: f32 = 0.4;

#[derive(Default)]
pub struct BottomBar {
    timeline: TimelinePanel,
}

impl BottomBar {
    /// Returns whether the mouse is where its wheel should step through the beats.
    pub fn show(&mut self, root: &mut Ui, session: &Session, actions: &mut Vec<Action>) -> bool {
        let window = root.ctx().content_rect().size();
        let is_narrow = window.x < transport::ONE_ROW_WIDTH;
        let above_timeline = SPACING + transport::height(is_narrow);
        let room = window.y * SHARE_OF_WINDOW - above_timeline;
        let shown = Panel::bottom("timeline")
            .exact_size(above_timeline + timeline::height(&session.playback.timeline, room))
            .resizable(false)
            .frame(bar(MARGIN))
            .show(root, |ui| {
                let Some(chart) = session.leading_chart() else {
                    return false;
                };
                transport::show(ui, session, chart, is_narrow, actions);
                self.timeline.show(ui, session, chart, actions)
            });
        let is_wheel_taken = shown.inner;
        shown.response.contains_pointer() && !is_wheel_taken
    }
}
