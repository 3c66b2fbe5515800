//! The loop's bar and handles, and the drags that make, stretch and move it.

use egui::{Align2, Color32, CursorIcon, PointerButton, Rangef, Rect, Response, Sense, Ui, vec2};

use super::canvas::{Canvas, Scale, small_font};
use super::grid::Grid;
use crate::chart::Tempo;
use crate::session::{Action, Loop, TimelineAction};
use crate::time::{MusicTime, Span};
use crate::tr;
use crate::ui::icons::Icon;
use crate::ui::theme::{ACCENT, FAINT};
use crate::ui::widgets::number;

/// In points. An end can be taken from this far away.
const HANDLE_REACH: f32 = 6.0;

#[derive(Clone, Copy)]
enum Grip {
    /// One end follows the mouse, and the other stays at this time.
    Stretch { anchor: MusicTime },
    /// The whole loop moves. The mouse holds it that many seconds after its start.
    Move { held_at: f64, seconds: f64 },
}

/// The session hears of a drag only when it ends, so that playback is not cued again and again.
#[derive(Default)]
pub struct LoopEditor {
    grip: Option<Grip>,
    draft: Option<Span<MusicTime>>,
}

/// What a drag goes by.
pub struct DragContext<'a> {
    pub scale: &'a Scale,
    pub grid: &'a Grid,
    pub looping: Loop,
    /// Whether the loop can be taken by its middle here. Elsewhere a new one is drawn over it.
    pub has_bar: bool,
}

impl DragContext<'_> {
    /// What dragging from `x` would do to the present loop.
    fn grip_at(&self, x: f32) -> Option<Grip> {
        let span = self.looping.span()?;
        let bar = Rangef::new(self.scale.x_of(span.from), self.scale.x_of(span.to));
        if x < bar.center() && (x - bar.min).abs() <= HANDLE_REACH {
            Some(Grip::Stretch { anchor: span.to })
        } else if (x - bar.max).abs() <= HANDLE_REACH {
            Some(Grip::Stretch { anchor: span.from })
        } else if self.has_bar && bar.contains(x) {
            Some(Grip::Move {
                held_at: self.scale.time_at(x) - span.from,
                seconds: span.seconds(),
            })
        } else {
            None
        }
    }

    /// The time at `x`, on the grid unless `is_free`.
    fn time_at(&self, x: f32, is_free: bool) -> MusicTime {
        let x = self.scale.across.clamp(x);
        match self.grid.snap(x) {
            Some(time) if !is_free => time,
            _ => self.scale.time_within(x),
        }
    }
}

impl LoopEditor {
    /// The loop as it is to be drawn.
    pub fn shown(&self, looping: Loop) -> Option<Span<MusicTime>> {
        match (self.draft, looping) {
            (Some(span), _) | (None, Loop::On(span)) => Some(span),
            (None, Loop::Started(start)) => Some(Span::new(start, start)),
            (None, Loop::Off) => None,
        }
    }

    pub fn follow(
        &mut self,
        response: &Response,
        context: &DragContext,
        actions: &mut Vec<Action>,
    ) {
        let (origin, is_free) = response
            .ctx
            .input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        if response.drag_started_by(PointerButton::Primary)
            && let Some(origin) = origin
        {
            let anchor = context.time_at(origin.x, is_free);
            self.grip = context.grip_at(origin.x).or(Some(Grip::Stretch { anchor }));
        }
        if let (Some(grip), Some(pointer)) = (self.grip, response.interact_pointer_pos()) {
            self.draft = Some(dragged_span(grip, pointer.x, context, is_free));
        }
        if response.drag_stopped() {
            self.grip = None;
            if let Some(span) = self.draft.take() {
                actions.push(Action::Timeline(TimelineAction::SetLoop(span)));
            }
        }

        if let Some(pointer) = response.hover_pos() {
            match self.grip.or_else(|| context.grip_at(pointer.x)) {
                Some(Grip::Stretch { .. }) => {
                    response.ctx.set_cursor_icon(CursorIcon::ResizeHorizontal);
                }
                Some(Grip::Move { .. }) => response.ctx.set_cursor_icon(CursorIcon::Grab),
                None => {}
            }
        }
    }
}

fn dragged_span(grip: Grip, x: f32, context: &DragContext, is_free: bool) -> Span<MusicTime> {
    match grip {
        Grip::Stretch { anchor } => {
            let end = context.time_at(x, is_free);
            Span::new(anchor.min(end), anchor.max(end))
        }
        Grip::Move { held_at, seconds } => {
            let scale = context.scale;
            let mut from =
                (scale.time_within(x) - held_at).max(scale.span.from.min(MusicTime::ZERO));
            if from >= scale.span.from {
                from = context.time_at(scale.x_of(from), is_free);
            }
            Span::new(from, from + seconds)
        }
    }
}

/// Tints what is looped in a row.
pub fn paint_region(canvas: &Canvas, span: Span<MusicTime>) {
    let [left, right] = [span.from, span.to].map(|time| canvas.scale.x_of(time));
    let down = canvas.rect.y_range();
    let mut bars = canvas.bars();
    bars.add(left..=right, down, ACCENT.gamma_multiply(0.09));
    bars.upright(left, 1.0, down, ACCENT);
    bars.upright(right, 1.0, down, ACCENT);
    canvas.paint(bars);
}

/// The bar in the strip above the ruler, with its length, its handles and a button that clears it.
pub fn bar(
    ui: &Ui,
    canvas: &Canvas,
    tempo: &Tempo,
    span: Span<MusicTime>,
    actions: &mut Vec<Action>,
) {
    const HANDLE_WIDTH: f32 = 5.0;
    const CLEAR_WIDTH: f32 = 16.0;
    let scale = &canvas.scale;
    let across = scale.x_of(span.from)..=scale.x_of(span.to);
    let rect = Rect::from_x_y_ranges(across, canvas.rect.y_range());
    let visible = rect.intersect(canvas.rect);
    if visible.is_negative() {
        return;
    }
    let painter = &canvas.painter;
    painter.rect_filled(rect, 0, ui.visuals().selection.bg_fill);
    painter.rect_filled(rect.with_max_x(rect.left() + HANDLE_WIDTH), 1, ACCENT);
    painter.rect_filled(rect.with_min_x(rect.right() - HANDLE_WIDTH), 1, ACCENT);

    let beat_at = |time| tempo.beat(scale.offset.chart_time(time).seconds());
    let length = match number(beat_at(span.to) - beat_at(span.from)) {
        beats if beats == "1" => tr!("loop-one-beat"),
        beats => tr!("loop-length", beats = beats),
    };
    let galley = painter.layout_no_wrap(length, small_font(), Color32::WHITE);
    if galley.size().x + 2.0 * HANDLE_WIDTH < visible.width() {
        let place = Align2::CENTER_CENTER.anchor_size(visible.center(), galley.size());
        painter.galley(place.min, galley, Color32::WHITE);
    }

    let left = (rect.right() + HANDLE_REACH).min(canvas.rect.right() - CLEAR_WIDTH);
    let clear = Rect::from_x_y_ranges(left..=left + CLEAR_WIDTH, rect.y_range());
    let response = ui.interact(clear, ui.scope_id().with("clear loop"), Sense::CLICK);
    let fill = ui.style().interact(&response).weak_bg_fill;
    painter.rect_filled(clear.shrink2(vec2(1.0, 0.5)), 3, fill);
    Icon::Close.paint(
        painter,
        clear.center(),
        FAINT.lerp_to_gamma(Color32::WHITE, 0.5),
    );
    if response.on_hover_text(tr!("loop-clear")).clicked() {
        actions.push(Action::Timeline(TimelineAction::ClearLoop));
    }
}
