//! A switch with a few positions.

use egui::{Align, Button, Frame, Layout, Margin, Response, Stroke, Ui, vec2};

use super::theme::{EDGE, INSET};

/// In points.
const SEGMENT_HEIGHT: f32 = 22.0;

/// A sunken row of buttons, of which one is on.
pub fn segmented(ui: &mut Ui, segment_width: f32, count: usize, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(INSET)
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(7)
        .inner_margin(Margin::same(1));
    // Given its size, it runs from left to right even in a bar that is filled from the right.
    let size = vec2(segment_width * count as f32, SEGMENT_HEIGHT) + frame.total_margin().sum();
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        frame.show(ui, |ui| {
            let spacing = ui.spacing_mut();
            spacing.item_spacing.x = 0.0;
            spacing.button_padding = vec2(2.0, 2.0);
            spacing.interact_size = vec2(segment_width, SEGMENT_HEIGHT);
            contents(ui);
        });
    });
}

pub fn segment(ui: &mut Ui, is_on: bool, text: String) -> Response {
    let size = ui.spacing().interact_size;
    ui.add_sized(size, Button::selectable(is_on, text))
}
