//! The bar under the stage, with the transport and the timeline.

use egui::{Panel, Ui};

use super::widgets::bar;
use super::{timeline, transport};
use crate::session::{Action, Session};

/// In points, as it is when a window first opens.
pub const HEIGHT: f32 = 116.0;

#[derive(Default)]
pub struct BottomBar {}

impl BottomBar {
    /// Returns whether the mouse is where its wheel should step through the beats.
    pub fn show(&mut self, root: &mut Ui, session: &Session, actions: &mut Vec<Action>) -> bool {
        let shown = Panel::bottom("timeline")
            .exact_size(HEIGHT)
            .resizable(false)
            .frame(bar(6))
            .show(root, |ui| {
                if let Some(chart) = session.leading_chart() {
                    transport::show(ui, session, chart, actions);
                    timeline::show(ui, session, chart, actions);
                }
            });
        shown.response.contains_pointer()
    }
}
