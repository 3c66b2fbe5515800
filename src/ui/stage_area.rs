//! The middle of the window: where each stage goes, and the words around it.
//!
//! The panels are laid out in points, and the stages in pixels.

use egui::{
    Align, Align2, Label, Layout, Pos2, Response, RichText, Stroke, StrokeKind, TextStyle, Ui,
    UiBuilder, pos2, vec2,
};
use glam::{UVec2, Vec2};

use super::marks::{mark_count, mark_tooltip};
use super::refusal::RefusalCard;
use super::stage_controls::aspect_menu;
use super::theme::{FAINT, INSET, TEXT, version_color};
use super::version_bar::version_title;
use crate::compare::{Age, Mark};
use crate::draw::{Camera, MarkCounts, Marked, Rect, Spacing, side_by_side};
use crate::session::{Action, Arrangement, Marks, OldVersion, Session, StageContent};
use crate::tr;

// These are in points.
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 32.0;

/// What the panels need to know of the stages, which they do not draw.
#[derive(Clone, Copy)]
pub struct StageFacts<'a> {
    /// The size of what the stages are drawn to, in pixels.
    pub target_size: UVec2,
    pub marks: &'a Marks,
    /// The mark that was under the mouse when the stages were last drawn.
    pub hovered_mark: Option<HoveredMark>,
    /// What the X-ray marked then, on each stage from left to right.
    pub xray_marks: &'a [MarkCounts],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HoveredMark {
    /// The stage that it is on.
    pub content: StageContent,
    pub marked: Marked,
}

#[derive(Clone, Copy)]
pub struct PlacedStage {
    pub content: StageContent,
    pub camera: Camera,
}

/// Where a stage is when it is not zoomed out, and its caption if it has one, in points.
struct Place {
    stage: PlacedStage,
    rect: egui::Rect,
    caption: Option<egui::Rect>,
}

/// Converts between points and the target's pixels.
#[derive(Clone, Copy)]
struct Scale {
    pixels_per_point: f32,
    target_size: UVec2,
}

impl Scale {
    fn to_pixels(self, rect: egui::Rect) -> Rect {
        let to_corner = |point: Pos2| {
            let pixels = Vec2::new(point.x, point.y) * self.pixels_per_point;
            pixels.round().as_uvec2().min(self.target_size)
        };
        let corner = to_corner(rect.min);
        Rect {
            corner,
            size: to_corner(rect.max).saturating_sub(corner),
        }
    }

    fn to_points(self, rect: Rect) -> egui::Rect {
        let corner = rect.corner.as_vec2() / self.pixels_per_point;
        let size = rect.size.as_vec2() / self.pixels_per_point;
        egui::Rect::from_min_size(pos2(corner.x, corner.y), vec2(size.x, size.y))
    }

    fn length_in_pixels(self, points: f32) -> u32 {
        (points * self.pixels_per_point).round() as u32
    }
}

/// `area` is the whole of `ui`. Returns no stages if there is no chart, or no room.
pub fn show(
    ui: &mut Ui,
    area: &Response,
    session: &Session,
    facts: StageFacts,
    actions: &mut Vec<Action>,
) -> Vec<PlacedStage> {
    if session.document.loaded.is_none() {
        return Vec::new();
    }
    let scale = Scale {
        pixels_per_point: ui.pixels_per_point(),
        target_size: facts.target_size,
    };
    let mut places = place_stages(session, area.rect, scale);
    show_refusal(ui, session, area.rect, scale, &mut places, actions);

    for place in &places {
        let content = place.stage.content;
        if session.document.package_for(content).is_none() {
            empty_stage(ui, session, content, place.rect);
        }
        // The old version must never be taken for the chart as it is now.
        if content.age() == Age::Old {
            let frame = Stroke::new(2.0, version_color(Age::Old));
            ui.painter()
                .rect_stroke(place.rect, 0, frame, StrokeKind::Inside);
        }
        if let Some(strip) = place.caption {
            caption(
                ui,
                session,
                content,
                strip,
                facts.marks.on(content),
                actions,
            );
        }
    }
    if area.hovered()
        && let Some(HoveredMark { content, marked }) = facts.hovered_mark
        && let Some(package) = session.document.package_for(content)
    {
        mark_tooltip(area, &package.chart, facts.marks.on(content), marked);
    }
    places.into_iter().map(|place| place.stage).collect()
}

/// The card is under the last stage and never on it, so `places` change to make room.
fn show_refusal(
    ui: &Ui,
    session: &Session,
    area: egui::Rect,
    scale: Scale,
    places: &mut Vec<Place>,
    actions: &mut Vec<Action>,
) {
    /// The card is no narrower than this, unless the area is.
    const MIN_WIDTH: f32 = 360.0;

    let inside = area.shrink(GAP);
    let mut fitted = None;
    // Making room can narrow the stage, so the card is fitted to it a second time.
    for _ in 0..2 {
        let Some(last) = places.last() else {
            return;
        };
        let width = last.rect.width().max(MIN_WIDTH).min(inside.width());
        let Some(card) = RefusalCard::new(ui, session, vec2(width, inside.height() / 3.0)) else {
            return;
        };
        let above_card = area.with_max_y(inside.bottom() - card.size().y - GAP);
        *places = place_stages(session, above_card, scale);
        fitted = Some(card);
    }
    if let (Some(card), Some(last)) = (fitted, places.last()) {
        let size = card.size();
        let left = (last.rect.center().x - size.x / 2.0).min(inside.right() - size.x);
        let corner = pos2(left.max(inside.left()), last.rect.bottom() + GAP);
        card.show(ui, egui::Rect::from_min_size(corner.round(), size), actions);
    }
}

fn place_stages(session: &Session, area: egui::Rect, scale: Scale) -> Vec<Place> {
    let zoom = session.view.zoom;
    let mut places = Vec::new();
    match session.view.arrangement {
        Arrangement::Single(content) => {
            let area = scale.to_pixels(area);
            if area.size.min_element() > 0 {
                let camera = Camera::new(area, session.aspect(content), zoom);
                places.push(Place {
                    stage: PlacedStage { content, camera },
                    rect: scale.to_points(camera.clip),
                    caption: None,
                });
            }
        }
        Arrangement::Pair(contents) => {
            let area = scale.to_pixels(area.shrink2(vec2(GAP, GAP / 2.0)));
            if area.size.min_element() > 0 {
                let spacing = Spacing {
                    gap: scale.length_in_pixels(GAP),
                    caption_height: scale.length_in_pixels(CAPTION_HEIGHT),
                };
                let aspects = contents.map(|content| session.aspect(content));
                let panes = side_by_side(area, aspects, zoom, spacing);
                for (content, pane) in contents.into_iter().zip(panes) {
                    let camera = pane.camera;
                    places.push(Place {
                        stage: PlacedStage { content, camera },
                        rect: scale.to_points(camera.clip),
                        caption: Some(scale.to_points(pane.caption)),
                    });
                }
            }
        }
    }
    places
}

/// Stands in for a stage whose chart is still being read, or cannot be.
fn empty_stage(ui: &Ui, session: &Session, content: StageContent, rect: egui::Rect) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0, INSET);
    let text = match (content.age(), &session.document.old) {
        (Age::Old, None) => tr!("loading-old"),
        (
            Age::Old,
            Some(OldVersion {
                phira: Err(cause), ..
            }),
        ) => cause.to_string(),
        _ if session.is_waiting_for_phira() => tr!("loading-phira"),
        _ => return,
    };
    let font = TextStyle::Body.resolve(ui.style());
    let galley = painter.layout(text, font, FAINT, rect.width() - 2.0 * GAP);
    let place = Align2::CENTER_CENTER.align_size_within_rect(galley.size(), rect);
    painter.galley(place.min, galley, FAINT);
}

/// A version's title, or else the rules and the aspect ratio. Phira's also counts what is marked.
fn caption(
    ui: &mut Ui,
    session: &Session,
    content: StageContent,
    strip: egui::Rect,
    marks: &[Mark],
    actions: &mut Vec<Action>,
) {
    let builder = UiBuilder::new()
        .id_salt((content.rules_name(), content.age() == Age::Old))
        .max_rect(strip.shrink2(vec2(2.0, 0.0)))
        .layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(builder);
    ui.shrink_clip_rect(strip);
    if let Some(title) = version_title(session, content.age()) {
        ui.add(Label::new(title).truncate());
        return;
    }
    ui.spacing_mut().button_padding = vec2(7.0, 2.0);
    ui.label(RichText::new(content.rules_name()).size(15.0).color(TEXT));
    aspect_menu(&mut ui, session, content, actions);

    if content != session.view.arrangement.leading()
        && let Some(package) = session.document.package_for(content)
    {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            mark_count(ui, &package.chart, marks);
        });
    }
}
