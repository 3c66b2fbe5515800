//! The block areas that exist at one time, whether the chart lists them or marks them with lines.

use glam::{DVec2, Vec2};

use super::PoseCache;
use crate::chart::{Area, AreaState, Chart, Marker, Rectangle};

#[derive(Clone, Copy, Debug)]
pub enum AreaSource<'a> {
    Listed(&'a Area),
    /// It holds the number of the line.
    Marker(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedArea<'a> {
    pub source: AreaSource<'a>,
    pub state: AreaState,
    pub is_inverted: bool,
    pub layer: u8,
    pub rectangle: Rectangle,
}

/// `picture_size` gives the size of a line's picture. A marker that has none has no area.
#[inline]
pub fn for_each_area<'a>(
    chart: &'a Chart,
    time: f64,
    poses: &mut PoseCache,
    picture_size: impl Fn(usize) -> Option<Vec2>,
    mut visit: impl FnMut(PlacedArea<'a>),
) {
    for area in chart.areas.existing(time) {
        visit(PlacedArea {
            source: AreaSource::Listed(area),
            state: area.schedule.state(time),
            is_inverted: area.is_inverted,
            layer: area.layer,
            rectangle: area.rectangle(time, poses.y_scale()),
        });
    }
    for marker in &chart.markers {
        if let Some(state) = marker.state(&chart.lines[marker.line], time)
            && let Some(size) = picture_size(marker.line)
        {
            visit(PlacedArea {
                source: AreaSource::Marker(marker.line),
                state,
                is_inverted: marker.is_inverted,
                layer: 0,
                rectangle: marker_rectangle(chart, marker, size, time, poses),
            });
        }
    }
}

fn marker_rectangle(
    chart: &Chart,
    marker: &Marker,
    picture_size: Vec2,
    time: f64,
    poses: &mut PoseCache,
) -> Rectangle {
    let look = &chart.lines[marker.line].look;
    let pose = poses.pose(chart, marker.line, time);
    let size: DVec2 = (picture_size * look.scale(time)).as_dvec2();
    Rectangle {
        centre: pose.to_stage((0.5 - look.anchor.as_dvec2()) * size),
        size: size.abs(),
        rotation: pose.rotation,
        right: pose.right,
    }
}
