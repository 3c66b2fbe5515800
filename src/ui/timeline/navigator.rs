//! The controls that zoom and scroll the timeline.

use egui::{CursorIcon, Rangef, Rect, Response, Ui, vec2};

use super::canvas::{Canvas, Scale};
use crate::session::{Action, Direction, Session, TimelineAction};
use crate::tr;
use crate::ui::icons::Icon;
use crate::ui::keys::key_name;
use crate::ui::theme::{FAINT, INSET};
use crate::ui::widgets::with_description;

/// Four buttons that fill `rect`.
pub fn buttons(ui: &mut Ui, rect: Rect, session: &Session, actions: &mut Vec<Action>) {
    const GAP: f32 = 3.0;
    let view = &session.playback.timeline;
    let size = vec2((rect.width() - 3.0 * GAP) / 4.0, rect.height());
    let mut corner = rect.min;
    let mut button = |icon: Icon, description: String, is_enabled: bool, action| {
        let action = Action::Timeline(action);
        let place = Rect::from_min_size(corner, size);
        corner.x += size.x + GAP;
        let response = ui.place(place, |ui: &mut Ui| {
            if !is_enabled {
                ui.disable();
            }
            icon.button(ui, size)
        });
        if with_description(response, description, &key_name(&action)).clicked() {
            actions.push(action);
        }
    };
    let further = TimelineAction::StepZoom(Direction::Back);
    let closer = TimelineAction::StepZoom(Direction::Forward);
    let whole = TimelineAction::ZoomToSong;
    let to_playhead = TimelineAction::CentreOn(session.playback.position());
    button(
        Icon::ZoomOut,
        tr!("timeline-zoom-out"),
        view.can_zoom_out(),
        further,
    );
    button(
        Icon::ZoomIn,
        tr!("timeline-zoom-in"),
        view.can_zoom_in(),
        closer,
    );
    button(
        Icon::Whole,
        tr!("timeline-zoom-whole"),
        view.can_zoom_out(),
        whole,
    );
    button(
        Icon::Playhead,
        tr!("timeline-to-playhead"),
        true,
        to_playhead,
    );
}

/// `canvas` has the overview's scale, so the thumb hangs under the overview's box.
pub fn scroll_bar(ui: &Ui, canvas: &Canvas, session: &Session, actions: &mut Vec<Action>) {
    const MIN_THUMB_WIDTH: f32 = 28.0;
    let scale = &canvas.scale;
    let shown = session.playback.timeline.shown();
    let exact = Rangef::new(scale.x_of(shown.from), scale.x_of(shown.to));
    let width = exact.span().max(MIN_THUMB_WIDTH);
    let left = (exact.center() - width / 2.0)
        .min(scale.across.max - width)
        .max(scale.across.min);
    let track = canvas.rect.shrink2(vec2(0.0, 2.0));
    let thumb = Rect::from_x_y_ranges(left..=left + width, track.y_range());

    let response = canvas.interact(ui, "scroll bar");
    let is_lit = response.hovered() || response.dragged();
    let color = FAINT.gamma_multiply(if is_lit { 1.0 } else { 0.65 });
    canvas.painter.rect_filled(track, 4, INSET);
    canvas.painter.rect_filled(thumb, 4, color);

    let (pressed_at, moved) = ui.input(|input| {
        let pointer = &input.pointer;
        let pressed_at = if pointer.any_pressed() {
            pointer.interact_pos()
        } else {
            None
        };
        (pressed_at, pointer.delta().x)
    });
    match (response.interact_pointer_pos(), pressed_at) {
        (Some(_), Some(at)) if !thumb.x_range().contains(at.x) => {
            let time = scale.time_within(at.x);
            actions.push(Action::Timeline(TimelineAction::CentreOn(time)));
        }
        (Some(_), None) => scroll_by(moved, scale, actions),
        _ => {}
    }
    let response = response.on_hover_cursor(CursorIcon::Grab);
    response.on_hover_text_at_pointer(tr!("timeline-scroll-tip"));
}

fn scroll_by(points: f32, scale: &Scale, actions: &mut Vec<Action>) {
    if points != 0.0 {
        let seconds = f64::from(points) * scale.seconds_per_point();
        actions.push(Action::Timeline(TimelineAction::Scroll(seconds)));
    }
}

/// The right and the middle button drag the view along.
pub fn pan(response: &Response, scale: &Scale, actions: &mut Vec<Action>) {
    if response.dragged() && !response.dragged_by(egui::PointerButton::Primary) {
        response.ctx.set_cursor_icon(CursorIcon::Grabbing);
        scroll_by(-response.drag_delta().x, scale, actions);
    }
}

/// The wheel and a pinch zoom about the mouse at `x`. A sideways wheel scrolls, as does Shift.
pub fn wheel(ui: &Ui, x: f32, scale: &Scale, actions: &mut Vec<Action>) {
    /// Rolling this many points doubles the zoom.
    const POINTS_PER_DOUBLING: f32 = 100.0;
    let (rolled, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
    // Two fingers never move quite straight, so only their main direction counts.
    if rolled.x.abs() > rolled.y.abs() {
        scroll_by(-rolled.x, scale, actions);
        return;
    }
    let factor = f64::from((-rolled.y / POINTS_PER_DOUBLING).exp2() / pinch);
    if factor != 1.0 {
        let pivot = scale.time_within(x);
        actions.push(Action::Timeline(TimelineAction::Zoom { factor, pivot }));
    }
}
