//! The list of what changed since the old version. A frame costs only the rows that are in view.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{
    Color32, Rect, Response, ScrollArea, Sense, Shape, Stroke, TextStyle, Ui, Vec2, pos2, vec2,
};

use super::compare_menu;
use super::keys::related_key_names;
use super::theme::{BORDER, DIFFERENCE, FAINT, TEXT, version_color};
use super::widgets::faint;
use crate::compare::{Age, Change, ChangeKind};
use crate::session::{Action, ChangeGroup, ChangeList, Direction, Session};
use crate::time::Offset;
use crate::{timecode, tr};

// These are in points.
const ROW_HEIGHT: f32 = 58.0;
const ROW_GAP: f32 = 2.0;
/// The room for a passage's arrow, by which its changes are set in too.
const INDENT: f32 = 16.0;

#[derive(Default)]
pub struct ChangesPanel {
    /// The change that was current in the frame before, or that was clicked in it.
    previous: Option<usize>,
    /// The index of the one passage whose changes are listed.
    open_group: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Group(usize),
    Change(usize),
}

/// A row for each passage, with the changes of the open one after it. A short list has no passages.
struct Rows {
    group_count: usize,
    /// How many rows come before the first change.
    changes_start: usize,
    changes: Range<usize>,
}

impl Rows {
    fn new(list: &ChangeList, open_group: Option<usize>) -> Self {
        let (changes_start, changes) = match open_group {
            _ if list.groups.is_empty() => (0, 0..list.all.len()),
            Some(open) => (open + 1, list.groups[open].changes.clone()),
            None => (0, 0..0),
        };
        Self {
            group_count: list.groups.len(),
            changes_start,
            changes,
        }
    }

    fn count(&self) -> usize {
        self.group_count + self.changes.len()
    }

    fn at(&self, row: usize) -> Row {
        if row < self.changes_start {
            Row::Group(row)
        } else if row < self.changes_start + self.changes.len() {
            Row::Change(self.changes.start + row - self.changes_start)
        } else {
            Row::Group(row - self.changes.len())
        }
    }

    /// The change must be listed.
    fn row_of(&self, change: usize) -> usize {
        self.changes_start + change - self.changes.start
    }
}

impl ChangesPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let (Some(comparison), Some(chart)) = (&session.comparison, session.document.chart())
        else {
            ui.label(faint(tr!("changes-hint")));
            compare_menu::show(ui, session, actions);
            return;
        };
        let Some(list) = &comparison.changes else {
            ui.label(faint(tr!("changes-pending")));
            return;
        };
        if list.all.is_empty() {
            ui.label(faint(tr!("diff-same")));
            return;
        }
        let keys = related_key_names(&Action::StepFinding(Direction::Forward));
        ui.label(faint(tr!("changes-keys", keys = keys)));
        let current = comparison.current.map(|visit| visit.change);
        self.show_list(ui, list, current, session.playback.offset(chart), actions);
    }

    fn show_list(
        &mut self,
        ui: &mut Ui,
        list: &ChangeList,
        current: Option<usize>,
        offset: Offset,
        actions: &mut Vec<Action>,
    ) {
        // The list follows the keys, but does not move after a click.
        let to_reveal = if current == self.previous {
            None
        } else {
            current
        };
        self.previous = current;
        let mut group_to_reveal = None;
        if let Some(change) = to_reveal {
            let mut groups = list.groups.iter();
            group_to_reveal = groups.position(|group| group.changes.contains(&change));
            self.open_group = group_to_reveal;
        }
        // A passage of one change is listed as that change, and has nothing to open.
        let can_open = |group: &ChangeGroup| group.changes.len() > 1;
        self.open_group = self
            .open_group
            .filter(|&open| list.groups.get(open).is_some_and(can_open));
        let rows = Rows::new(list, self.open_group);

        ui.spacing_mut().item_spacing.y = ROW_GAP;
        // Or a jump into a passage that has just opened would spring back to the list's old end.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let mut scroll = ScrollArea::vertical().id_salt("changes").auto_shrink(false);
        if let Some(change) = to_reveal {
            let row = match (group_to_reveal, self.open_group) {
                (Some(lone_group), None) => lone_group,
                _ => rows.row_of(change),
            };
            let rows_above = row.saturating_sub(2) as f32;
            let bottom = rows.count() as f32 * (ROW_HEIGHT + ROW_GAP) - ui.available_height();
            let top = rows_above * (ROW_HEIGHT + ROW_GAP);
            scroll = scroll.vertical_scroll_offset(top.min(bottom).max(0.0));
        }
        let indent = if list.groups.is_empty() { 0.0 } else { INDENT };
        scroll.show_rows(ui, ROW_HEIGHT, rows.count(), |ui, in_view| {
            for row in in_view {
                let (index, indent) = match rows.at(row) {
                    Row::Group(group) if can_open(&list.groups[group]) => {
                        self.show_group(ui, list, group, offset, actions);
                        continue;
                    }
                    Row::Group(group) => (list.groups[group].changes.start, 0.0),
                    Row::Change(index) => (index, indent),
                };
                let is_current = current == Some(index);
                if change_row(ui, &list.all[index], offset, indent, is_current).clicked() {
                    self.previous = Some(index);
                    actions.push(Action::ShowChange(index));
                }
            }
        });
    }

    /// A click closes the passage, or goes to its first change, which opens it.
    fn show_group(
        &mut self,
        ui: &mut Ui,
        list: &ChangeList,
        index: usize,
        offset: Offset,
        actions: &mut Vec<Action>,
    ) {
        let group = &list.groups[index];
        let is_open = self.open_group == Some(index);
        if !group_row(ui, list, group, offset, is_open).clicked() {
            return;
        }
        if is_open {
            self.open_group = None;
        } else {
            self.previous = None;
            actions.push(Action::ShowChange(group.changes.start));
        }
    }
}

fn time_of(change: &Change, offset: Offset) -> String {
    match change.span_in_new {
        Some(span) => timecode::clock(offset.music_time(span.from)),
        None => tr!("change-throughout"),
    }
}

fn group_row(
    ui: &mut Ui,
    list: &ChangeList,
    group: &ChangeGroup,
    offset: Offset,
    is_open: bool,
) -> Response {
    let (rect, response) = row_background(ui, 0.0, false);
    let corners = if is_open {
        [vec2(-4.5, -2.5), vec2(4.5, -2.5), vec2(0.0, 3.5)]
    } else {
        [vec2(-2.5, -4.5), vec2(3.5, 0.0), vec2(-2.5, 4.5)]
    };
    let middle = rect.left_top() + vec2(INDENT / 2.0, 11.0);
    let arrow = corners.map(|corner| middle + corner).to_vec();
    ui.painter()
        .add(Shape::convex_polygon(arrow, FAINT, Stroke::NONE));

    let mut times = time_of(&list.all[group.changes.start], offset);
    let last_time = time_of(&list.all[group.changes.end - 1], offset);
    if last_time != times {
        times = format!("{times} – {last_time}");
    }
    let count = tr!("changes-count", count = group.changes.len());
    let heading = format!("{times} · {count}");
    let inside = rect.with_min_x(rect.left() + INDENT + 2.0);
    row_texts(
        ui,
        response,
        inside,
        (heading, FAINT),
        group.summary.to_string(),
    )
}

fn change_row(
    ui: &mut Ui,
    change: &Change,
    offset: Offset,
    indent: f32,
    is_current: bool,
) -> Response {
    let (kind, color) = match change.kind {
        ChangeKind::Added => (tr!("change-kind-added"), version_color(Age::New)),
        ChangeKind::Removed => (tr!("change-kind-removed"), version_color(Age::Old)),
        ChangeKind::Moved => (tr!("change-kind-moved"), DIFFERENCE),
        ChangeKind::Changed => (tr!("change-kind-changed"), DIFFERENCE),
    };
    let (rect, response) = row_background(ui, indent, is_current);
    let stripe = rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0));
    ui.painter().rect_filled(stripe, 2, color);
    let heading = format!("{} · {kind}", time_of(change, offset));
    let inside = rect.with_min_x(rect.left() + 10.0);
    row_texts(
        ui,
        response,
        inside,
        (heading, color),
        change.message.to_string(),
    )
}

fn row_background(ui: &mut Ui, indent: f32, is_current: bool) -> (Rect, Response) {
    let size = Vec2::new(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let rect = rect.with_min_x(rect.left() + indent);
    if is_current {
        ui.painter().rect_filled(rect, 6, BORDER);
    } else if response.hovered() {
        ui.painter()
            .rect_filled(rect, 6, BORDER.gamma_multiply(0.5));
    }
    (rect, response)
}

/// The sentence has two lines, and a tooltip if it needs more.
fn row_texts(
    ui: &Ui,
    response: Response,
    rect: Rect,
    (heading, heading_color): (String, Color32),
    sentence: String,
) -> Response {
    let painter = ui.painter();
    let lay_out = |text: String, style: TextStyle, color, max_rows| {
        let font = style.resolve(ui.style());
        let mut job = LayoutJob::simple(text, font, color, rect.width() - 10.0);
        job.wrap.max_rows = max_rows;
        painter.layout_job(job)
    };
    let heading = lay_out(heading, TextStyle::Small, heading_color, 1);
    let body = lay_out(sentence.clone(), TextStyle::Body, TEXT, 2);
    let is_cut = body.elided;
    let top = rect.top() + 4.0;
    painter.galley(pos2(rect.left(), top + heading.size().y + 2.0), body, TEXT);
    painter.galley(pos2(rect.left(), top), heading, TEXT);
    if is_cut {
        response.on_hover_text(sentence)
    } else {
        response
    }
}

#[cfg(test)]
mod tests {
    use super::Row::{Change, Group};
    use super::*;

    #[test]
    fn the_open_passages_changes_follow_its_row() {
        let rows = Rows {
            group_count: 3,
            changes_start: 2,
            changes: 40..42,
        };
        let listed = Vec::from_iter((0..rows.count()).map(|row| rows.at(row)));
        assert_eq!(
            listed,
            [Group(0), Group(1), Change(40), Change(41), Group(2)]
        );
        assert_eq!(rows.row_of(41), 3);
    }
}
