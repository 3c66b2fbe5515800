//! The places of one cause, as a table that lays out only the rows in view.

use egui::{Color32, Label, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::described::described;
use super::theme::{BORDER, FAINT, TEXT, level_color};
use crate::check::line_title;
use crate::format::line_beat;
use crate::package::Package;
use crate::report::{Finding, printable};
use crate::session::{Action, FindingsList, ListedCause};
use crate::{msg, timecode, tr};

const ROW_HEIGHT: f32 = 22.0;
/// Where the time, the beat, the combo and the line start, in points from the row's left edge.
const COLUMN_STARTS: [f32; 4] = [10.0, 80.0, 184.0, 236.0];

#[derive(Default)]
pub struct PlacesTable {
    /// The finding that was current in the frame before, or that was clicked in it.
    previous: Option<usize>,
}

impl PlacesTable {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        package: &Package,
        list: &FindingsList,
        cause: &ListedCause,
        actions: &mut Vec<Action>,
    ) {
        let Some(findings) = &list.index else {
            return;
        };
        let example = &findings.all[cause.example];
        ui.spacing_mut().item_spacing.y = 0.0;
        if example.span.is_some() {
            let (rect, _) = ui.allocate_exact_size(row_size(ui), Sense::hover());
            let names = [
                tr!("column-time"),
                tr!("column-beat"),
                tr!("column-combo"),
                tr!("column-line"),
            ];
            cells(ui, rect, names.into(), FAINT);
        }

        let id = (&package.source.path, cause.id.rule, &cause.id.name);
        let mut scroll = ScrollArea::vertical().id_salt(id).auto_shrink(false);
        // The table follows the keys, but does not move after a click.
        if list.current != self.previous
            && let Some(row) = cause
                .places
                .iter()
                .position(|&place| Some(place) == list.current)
        {
            scroll = scroll.vertical_scroll_offset(row.saturating_sub(2) as f32 * ROW_HEIGHT);
        }
        self.previous = list.current;
        scroll.show_rows(ui, ROW_HEIGHT, cause.places.len(), |ui, rows| {
            for &place in &cause.places[rows] {
                let finding = &findings.all[place];
                let response = row_background(ui, finding, list.current == Some(place));
                cells(ui, response.rect, texts(package, finding, example), TEXT);
                if response.clicked() {
                    self.previous = Some(place);
                }
                let show = described(Action::ShowFinding(place), msg!("tip-show-finding"));
                show.attach(response, actions);
            }
        });
    }
}

fn row_size(ui: &Ui) -> egui::Vec2 {
    vec2(ui.available_width(), ROW_HEIGHT)
}

fn row_background(ui: &mut Ui, finding: &Finding, is_current: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(row_size(ui), Sense::CLICK);
    if is_current {
        ui.painter()
            .rect_filled(rect, 4, ui.visuals().selection.bg_fill);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 4, BORDER);
    }
    let stripe = rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0));
    ui.painter()
        .rect_filled(stripe, 2, level_color(finding.level));
    response
}

/// A text for each column. A finding with no time has just one, which tells it from the others.
fn texts(package: &Package, finding: &Finding, example: &Finding) -> Vec<String> {
    let chart = &package.chart;
    let line = finding.line.map(|line| line_title(chart, line));
    let Some(span) = finding.span else {
        let path = finding
            .path
            .as_deref()
            .map(|path| printable(path).into_owned());
        if finding.message == example.message
            && let Some(place) = path.or(line)
        {
            return vec![place];
        }
        return vec![finding.sentence().to_string()];
    };
    vec![
        timecode::clock(chart.offset.music_time(span.from)),
        package
            .format
            .spell_beat(line_beat(chart, finding.line, span.from)),
        chart.hits.combo(span.from).to_string(),
        line.unwrap_or_default(),
    ]
}

/// The last text takes the rest of the row.
fn cells(ui: &mut Ui, row: Rect, texts: Vec<String>, color: Color32) {
    let last = texts.len() - 1;
    for (column, text) in texts.into_iter().enumerate() {
        let mut cell = row.shrink2(vec2(0.0, 3.0));
        cell.min.x += COLUMN_STARTS[column];
        if column < last {
            cell.max.x = row.left() + COLUMN_STARTS[column + 1] - 2.0;
        }
        let label = Label::new(RichText::new(text).size(12.5).color(color)).truncate();
        let mut inner = ui.new_child(UiBuilder::new().max_rect(cell));
        inner.add(label.show_tooltip_when_elided(false));
    }
}
