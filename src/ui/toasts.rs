//! Passing messages at the foot of the stage, of which they cover only a little.

use std::sync::Arc;
use std::time::Duration;

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, Context, CursorIcon, FontId, Galley, Order, Rect, Response, Sense, Stroke,
    StrokeKind, TextFormat, Ui, Vec2, vec2,
};

use super::keys::key_name;
use super::notices::area_over_stage;
use super::theme::{ACCENT, EDGE, FAINT, INSET, TEXT, level_color};
use super::widgets::TOOLTIP_WIDTH;
use crate::report::Level;
use crate::session::{Action, Session, Toast};
use crate::tr;

// These are in points.
const PADDING: Vec2 = vec2(10.0, 5.0);
const GAP: f32 = 4.0;
const FONT_SIZE: f32 = 13.0;
const MAX_WIDTH: f32 = 860.0;
/// How much of the stage's height they may take together. The latest always has one row.
const HEIGHT_SHARE: f32 = 0.18;
const MAX_ROWS: usize = 3;

struct Card<'a> {
    toast: &'a Toast,
    galley: Arc<Galley>,
}

pub fn show(context: &Context, stage: Rect, session: &Session, actions: &mut Vec<Action>) {
    /// egui wakes a frame early, when the toast would not have expired yet.
    const SLACK: Duration = Duration::from_millis(30);
    let toasts = session.toasts.all();
    let Some(soonest) = toasts.iter().map(|toast| toast.expires).min() else {
        return;
    };
    context.request_repaint_after(soonest.saturating_duration_since(session.now()) + SLACK);
    let cards = fit(context, toasts, stage.size());
    let left_out = &toasts[..toasts.len() - cards.len()];
    // Clicks go through to the stage, unless there is something to click or to point at.
    let takes_mouse = !left_out.is_empty()
        || cards
            .iter()
            .any(|card| card.toast.link.is_some() || card.galley.elided);
    let widest = cards.iter().map(|card| card.size().x).fold(0.0, f32::max);
    let area = area_over_stage("toasts", stage, Align2::CENTER_BOTTOM)
        .order(Order::Foreground)
        .interactable(takes_mouse);
    area.show(context, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        for (number, card) in cards.iter().enumerate() {
            let unseen = if number == 0 { left_out } else { &[] };
            card.show(ui, widest, unseen, actions);
        }
    });
}

/// The latest toasts that have room, with the oldest of them first.
fn fit<'a>(context: &Context, toasts: &'a [Toast], stage: Vec2) -> Vec<Card<'a>> {
    let width = (stage.x - 60.0).clamp(120.0, MAX_WIDTH);
    let row_height = context.fonts_mut(|fonts| fonts.row_height(&FontId::proportional(FONT_SIZE)));
    let mut room = stage.y * HEIGHT_SHARE;
    let mut cards = Vec::new();
    for toast in toasts.iter().rev() {
        let rows = ((room - 2.0 * PADDING.y) / row_height) as usize;
        if rows == 0 && !cards.is_empty() {
            break;
        }
        let mut job = text_of(toast);
        job.wrap.max_width = width;
        job.wrap.max_rows = rows.clamp(1, MAX_ROWS);
        let galley = context.fonts_mut(|fonts| fonts.layout_job(job));
        let card = Card { toast, galley };
        room -= card.size().y + GAP;
        cards.insert(0, card);
    }
    cards
}

fn text_of(toast: &Toast) -> LayoutJob {
    const LINK_GAP: f32 = 14.0;
    let format = |color: Color32| TextFormat::simple(FontId::proportional(FONT_SIZE), color);
    let text = match &toast.advised {
        Some(action) => tr!(
            "advice-with-key",
            advice = &toast.text,
            key = key_name(action)
        ),
        None => toast.text.clone(),
    };
    let mut job = LayoutJob::single_section(text, format(TEXT));
    if let Some(link) = &toast.link {
        let link = tr!(
            "toast-link",
            label = link.label.clone(),
            key = key_name(&link.action)
        );
        job.append(&link.replace(' ', "\u{a0}"), LINK_GAP, format(ACCENT));
    }
    job
}

impl Card<'_> {
    fn size(&self) -> Vec2 {
        self.galley.size() + 2.0 * PADDING
    }

    /// It is centred in `width`. A tab on it counts the `unseen` toasts, and its tooltip has them.
    fn show(&self, ui: &mut Ui, width: f32, unseen: &[Toast], actions: &mut Vec<Action>) {
        let (row, response) = ui.allocate_exact_size(vec2(width, self.size().y), Sense::CLICK);
        let rect = Rect::from_center_size(row.center(), self.size());
        let outline = if self.toast.link.is_some() {
            ACCENT
        } else if self.toast.is_warning {
            level_color(Level::Warning)
        } else {
            EDGE
        };
        let painter = ui.painter();
        let fill = INSET.gamma_multiply(0.94);
        painter.rect(rect, 6, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
        painter.galley(rect.min + PADDING, self.galley.clone(), TEXT);
        if !unseen.is_empty() {
            let text = tr!("notices-more", count = unseen.len());
            let count = painter.layout_no_wrap(text, FontId::proportional(11.0), FAINT);
            let tab = Align2::LEFT_BOTTOM
                .anchor_size(rect.left_top() + vec2(PADDING.x, -2.0), count.size());
            let painter = ui.ctx().layer_painter(ui.layer_id());
            painter.rect_filled(tab.expand2(vec2(5.0, 1.0)), 4, fill);
            painter.galley(tab.min, count, FAINT);
        }

        let response = self.with_whole_text(response, unseen);
        if let Some(link) = &self.toast.link
            && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
        {
            actions.push(link.action.clone());
        }
    }

    fn with_whole_text(&self, response: Response, unseen: &[Toast]) -> Response {
        if unseen.is_empty() && !self.galley.elided {
            return response;
        }
        response.on_hover_ui(|ui| {
            ui.set_max_width(TOOLTIP_WIDTH);
            for toast in unseen.iter().chain([self.toast]) {
                ui.label(&toast.text);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::ui::new_context;

    #[test]
    fn the_latest_of_many_long_toasts_show_and_take_a_small_share_of_the_stage() {
        let toasts = Vec::from_iter((0..5).map(|number| Toast {
            text: format!("{number} {}", "a long warning ".repeat(40)),
            is_warning: true,
            advised: None,
            link: None,
            expires: Instant::now(),
        }));
        let context = new_context();
        let mut output = context.run_ui(egui::RawInput::default(), |_| {
            for stage in [vec2(320.0, 160.0), vec2(970.0, 400.0), vec2(1600.0, 800.0)] {
                let cards = fit(&context, &toasts, stage);
                let height: f32 = cards.iter().map(|card| card.size().y).sum();
                assert!(height <= stage.y / 5.0, "{height} of {stage}");
                assert!(cards.iter().all(|card| card.size().x < stage.x));
                assert!(cards.last().unwrap().toast.text.starts_with('4'));
            }
        });
        output.textures_delta.clear();
    }
}
