//! The key to the X-ray's marks: a strip that stands outside the stages.

use egui::{
    Align, Color32, Layout, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, StrokeKind,
    TextStyle, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::theme::{FAINT, INSET, TEXT};
use super::widgets::faint;
use crate::draw::{HIGHLIGHT_COLOR, MarkCounts, Pattern, XrayMark};
use crate::tr;

/// In points. It never changes, so that the stages stand still while marks come and go.
pub const HEIGHT: f32 = 24.0;
const SAMPLE_HEIGHT: f32 = 14.0;
/// Between a sample, its name and its count.
const GAP: f32 = 5.0;
const GAP_BETWEEN_ENTRIES: f32 = 9.0;

struct Entry {
    mark: XrayMark,
    name: String,
    /// It has a number for each stage, unless they are equal.
    count: String,
}

/// Lists the marks that any stage has. Those that do not fit are in a tooltip.
pub fn show(ui: &mut Ui, strip: Rect, stages: &[MarkCounts], has_path: bool) {
    /// The room for the note that there are more.
    const MORE_WIDTH: f32 = 56.0;
    let builder = UiBuilder::new()
        .id_salt("legend")
        .max_rect(strip.shrink2(vec2(8.0, 0.0)))
        .layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(builder);
    ui.shrink_clip_rect(strip);
    ui.spacing_mut().item_spacing.x = GAP;

    if has_path {
        path_of_selection(&mut ui);
    }
    let entries = entries_for(stages);
    if entries.is_empty() {
        ui.label(faint(tr!("legend-empty")).small());
    }
    for (number, entry) in entries.iter().enumerate() {
        let left_over = &entries[number..];
        let reserved = if left_over.len() > 1 { MORE_WIDTH } else { 0.0 };
        if entry.width(&ui) + reserved > ui.available_width() {
            let more = faint(tr!("legend-more", count = left_over.len())).small();
            ui.label(more).on_hover_ui(|ui| {
                for entry in left_over {
                    ui.horizontal(|ui| entry.show(ui));
                }
            });
            break;
        }
        entry.show(&mut ui);
        ui.add_space(GAP_BETWEEN_ENTRIES);
    }
}

fn entries_for(stages: &[MarkCounts]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for mark in XrayMark::ALL {
        let mut counts: Vec<u32> = stages.iter().map(|stage| stage.of(mark)).collect();
        if counts.iter().all(|count| *count == 0) {
            continue;
        }
        counts.dedup();
        let mut count = String::new();
        if mark.is_counted() {
            let numbers: Vec<String> = counts.iter().map(|count| format!("×{count}")).collect();
            count = numbers.join(" | ");
        }
        let name = mark.name();
        entries.push(Entry { mark, name, count });
    }
    entries
}

impl Entry {
    fn width(&self, ui: &Ui) -> f32 {
        let mut width = sample_width(self.mark);
        for text in [&self.name, &self.count] {
            let font = TextStyle::Small.resolve(ui.style());
            width += GAP
                + ui.painter()
                    .layout_no_wrap(text.clone(), font, TEXT)
                    .size()
                    .x;
        }
        width
    }

    fn show(&self, ui: &mut Ui) {
        let size = vec2(sample_width(self.mark), SAMPLE_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        paint_sample(ui.painter(), self.mark, rect);
        ui.label(RichText::new(&self.name).small().color(TEXT))
            .on_hover_text(explanation(self.mark));
        if !self.count.is_empty() {
            ui.label(RichText::new(&self.count).small().color(FAINT))
                .on_hover_text(tr!("legend-count-tip"));
        }
    }
}

fn explanation(mark: XrayMark) -> String {
    use XrayMark::*;
    match mark {
        Ghost(_) => tr!("legend-ghost-tip"),
        ReversedHold | MissingBody | Fake => tr!("legend-note-tip"),
        NegativeLine | TransparentLine => tr!("legend-line-tip"),
        OffStage => tr!("legend-off-stage-tip"),
        Forward | Backward | Still => tr!("legend-flow-tip"),
        Front => tr!("legend-front-tip"),
    }
}

fn path_of_selection(ui: &mut Ui) {
    let [red, green, blue, _] = HIGHLIGHT_COLOR;
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, SAMPLE_HEIGHT), Sense::hover());
    let stroke = Stroke::new(2.0, Color32::from_rgb(red, green, blue));
    ui.painter().hline(rect.x_range(), rect.center().y, stroke);
    ui.label(RichText::new(tr!("legend-path")).small().color(TEXT))
        .on_hover_text(tr!("legend-path-tip"));
    ui.add_space(GAP_BETWEEN_ENTRIES);
}

fn sample_width(mark: XrayMark) -> f32 {
    use XrayMark::*;
    match mark {
        Ghost(_) | ReversedHold | MissingBody | NegativeLine | TransparentLine => 32.0,
        OffStage => 22.0,
        Fake | Front | Forward | Backward | Still => SAMPLE_HEIGHT,
    }
}

/// These follow the shapes in shaders/marks.wgsl. Their numbers are in points from the middle.
fn paint_sample(painter: &Painter, mark: XrayMark, rect: Rect) {
    let [red, green, blue, alpha] = mark.color();
    let color = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    let centre = rect.center();
    let points = |offsets: &[[f32; 2]]| -> Vec<Pos2> {
        offsets
            .iter()
            .map(|offset| centre + Vec2::from(offset))
            .collect()
    };
    let polygon = |offsets: &[[f32; 2]]| {
        painter.add(Shape::convex_polygon(points(offsets), color, Stroke::NONE));
    };
    let path = |offsets: &[[f32; 2]]| {
        painter.line(points(offsets), Stroke::new(1.8, color));
    };
    match mark {
        XrayMark::Ghost(_) => paint_ghost(painter, rect, 5.0, mark.pattern(), color),
        XrayMark::ReversedHold | XrayMark::MissingBody => {
            paint_ghost(painter, rect, 0.0, mark.pattern(), color);
        }
        XrayMark::NegativeLine => {
            for x in [-16.0, -4.5, 7.0] {
                polygon(&[[x, 2.0], [x + 3.0, -2.0], [x + 10.0, -2.0], [x + 7.0, 2.0]]);
            }
        }
        XrayMark::TransparentLine => {
            for x in [-14.0, -7.0, 0.0, 7.0, 14.0] {
                painter.circle_filled(centre + vec2(x, 0.0), 1.4, color);
            }
        }
        XrayMark::Fake => {
            painter.circle_filled(centre, 7.0, Color32::BLACK);
            path(&[[-3.0, -3.0], [3.0, 3.0]]);
            path(&[[-3.0, 3.0], [3.0, -3.0]]);
        }
        XrayMark::Front => polygon(&[[0.0, -4.0], [5.0, 4.0], [-5.0, 4.0]]),
        XrayMark::Forward => {
            path(&[[0.0, -5.5], [0.0, 5.0]]);
            path(&[[-4.0, 1.0], [0.0, 5.0], [4.0, 1.0]]);
        }
        XrayMark::Backward => {
            path(&[[-4.0, -1.0], [0.0, -5.0], [4.0, -1.0]]);
            path(&[[-4.0, 4.5], [0.0, 0.5], [4.0, 4.5]]);
        }
        XrayMark::Still => {
            painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(7.0)), 0, color);
        }
        XrayMark::OffStage => {
            let label = rect.with_min_x(centre.x - 5.0).shrink2(vec2(0.0, 1.0));
            painter.rect_stroke(label, 2, Stroke::new(1.0, color), StrokeKind::Inside);
            polygon(&[[-11.0, 0.0], [-5.0, -4.0], [-5.0, 4.0]]);
        }
    }
}

/// `bevel` is the length of each pointed end.
fn paint_ghost(painter: &Painter, rect: Rect, bevel: f32, pattern: Pattern, color: Color32) {
    let rect = rect.shrink(1.0);
    let middle = rect.shrink2(vec2(bevel, 0.0));
    let mut corners = vec![
        middle.left_top(),
        middle.right_top(),
        rect.right_center(),
        middle.right_bottom(),
        middle.left_bottom(),
        rect.left_center(),
    ];
    painter.add(Shape::convex_polygon(corners.clone(), INSET, Stroke::NONE));
    let inside = painter.with_clip_rect(rect.shrink2(vec2(bevel / 2.0, 0.0)));
    paint_pattern(&inside, middle, pattern, color.gamma_multiply(0.8));
    let stroke = Stroke::new(1.4, color);
    if pattern == Pattern::Dashed {
        corners.push(middle.left_top());
        painter.extend(Shape::dashed_line(&corners, stroke, 4.0, 2.5));
    } else {
        painter.add(Shape::closed_line(corners, stroke));
    }
}

fn paint_pattern(painter: &Painter, rect: Rect, pattern: Pattern, color: Color32) {
    const REPEATS: u8 = 3;
    let stroke = Stroke::new(1.2, color);
    let step = rect.width() / f32::from(REPEATS);
    let reach = rect.height() / 2.0;
    for number in 0..REPEATS {
        let centre = pos2(
            rect.left() + step * (f32::from(number) + 0.5),
            rect.center().y,
        );
        let through = |half: Vec2| {
            painter.line_segment([centre - half, centre + half], stroke);
        };
        match pattern {
            Pattern::Slashes => through(vec2(reach, -reach)),
            Pattern::Bars => through(vec2(0.0, reach)),
            Pattern::Crosses => {
                through(vec2(reach, -reach));
                through(vec2(reach, reach));
            }
            Pattern::Dots => {
                for y in [-2.5, 2.5] {
                    painter.circle_filled(centre + vec2(0.0, y), 1.4, color);
                }
            }
            Pattern::Rings => {
                painter.circle_stroke(centre, 2.3, stroke);
            }
            Pattern::Zigzags => {
                let wave = [
                    vec2(-step / 2.0, -2.0),
                    vec2(0.0, 2.0),
                    vec2(step / 2.0, -2.0),
                ];
                painter.line(wave.map(|offset| centre + offset).to_vec(), stroke);
            }
            Pattern::Empty | Pattern::Dashed => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Hidden;

    fn counts(marks: &[(XrayMark, u32)]) -> MarkCounts {
        let mut counts = MarkCounts::default();
        for (mark, count) in marks {
            counts.add(*mark, *count);
        }
        counts
    }

    #[test]
    fn two_stages_share_one_legend_with_a_count_for_each_where_they_differ() {
        let covered = XrayMark::Ghost(Hidden::Covered);
        let left = counts(&[(XrayMark::Fake, 2), (XrayMark::Front, 1)]);
        let right = counts(&[(XrayMark::Fake, 2), (covered, 7)]);
        let entries = entries_for(&[left, right]);
        let listed: Vec<_> = entries
            .iter()
            .map(|entry| (entry.mark, &*entry.count))
            .collect();
        assert_eq!(
            listed,
            [
                (covered, "×0 | ×7"),
                (XrayMark::Fake, "×2"),
                (XrayMark::Front, "")
            ]
        );
    }
}
