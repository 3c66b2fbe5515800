//! The inspector's list of the block areas that exist at the playhead.

use egui::{RichText, Ui};

use super::widgets::{faint, file_place, number, section};
use crate::chart::AreaState;
use crate::report::shortened;
use crate::scene::{AreaSource, PlacedArea, PoseCache, for_each_area};
use crate::session::ShownStage;
use crate::{timecode, tr};

const MAX_LISTED: usize = 24;
const MAX_NAME_CHARS: usize = 40;

/// It shows nothing for a chart that has no areas.
pub fn show(ui: &mut Ui, stage: &ShownStage) {
    let chart = stage.chart();
    if !chart.has_areas() {
        return;
    }
    let mut areas = Vec::new();
    let picture_size = |line| stage.loaded.assets.picture_size(line);
    let poses = &mut PoseCache::new(chart, 1.0);
    for_each_area(chart, stage.shown_seconds(), poses, picture_size, |area| {
        areas.push(area)
    });
    section(ui, tr!("section-areas", count = areas.len()));
    areas.sort_by_key(|area| area.state != AreaState::Active);
    for area in areas.iter().take(MAX_LISTED) {
        ui.vertical(|ui| row(ui, stage, area));
    }
    if areas.len() > MAX_LISTED {
        ui.label(faint(tr!("areas-more", count = areas.len() - MAX_LISTED)));
    }
}

fn row(ui: &mut Ui, stage: &ShownStage, area: &PlacedArea) {
    let (title, path) = match area.source {
        AreaSource::Listed(listed) => (
            tr!(
                "area-title",
                index = listed.index,
                name = quoted(&listed.name)
            ),
            format!("blockAreaList[{}]", listed.index),
        ),
        AreaSource::Marker(line) => (
            tr!("area-of-marker", line = line),
            format!("judgeLineList[{line}]"),
        ),
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(title);
        ui.label(faint(match area.state {
            AreaState::Disabled => tr!("area-disabled"),
            AreaState::Ready(_) => tr!("area-ready"),
            AreaState::Active => tr!("area-active"),
        }));
        if area.is_inverted {
            ui.label(faint(tr!("area-inverted")));
        }
    });
    let rectangle = &area.rectangle;
    let place = tr!(
        "area-place",
        x = number(rectangle.centre.x.round() + 0.0),
        y = number(rectangle.centre.y.round() + 0.0),
        width = number(rectangle.size.x.round()),
        height = number(rectangle.size.y.round()),
        degrees = number(rectangle.rotation.round() + 0.0)
    );
    ui.label(RichText::new(place).size(12.5));
    if let AreaSource::Listed(listed) = area.source
        && let Some(interval) = listed.schedule.interval_at(stage.shown_seconds())
    {
        let clock = |time| timecode::clock(stage.offset.music_time(time));
        let times = tr!(
            "area-interval",
            from = clock(interval.span.from),
            to = clock(interval.span.to)
        );
        ui.label(RichText::new(times).size(12.5));
    }
    file_place(ui, path);
}

/// It is empty for an area with no name.
fn quoted(name: &str) -> String {
    if name.is_empty() {
        return String::new();
    }
    format!("“{}”", shortened(name, MAX_NAME_CHARS))
}
