//! Lists the block areas of a frame, for shaders/areas.wgsl to mask.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::canvas::Canvas;
use super::color::{Color, WHITE, nearest_byte};
use super::lines::line_color;
use super::placement::Placement;
use super::quad::Sprite;
use crate::chart::{AreaState, Rectangle};
use crate::report::limits::AREA_LAYERS;
use crate::scene::{AreaSource, PlacedArea, for_each_area};

/// In stage units.
const EDGE_WIDTH: f64 = 2.5;
/// What a plain area writes to the mask of its state. Each inverted one adds 1 to that.
const PLAIN: u8 = 128;

/// Positions and lengths run from -1 to 1 across the view.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct AreaQuad {
    centre: [f32; 2],
    right: [f32; 2],
    up: [f32; 2],
    /// For the masks of disabled, ready and active areas. The last is a ready area's mix.
    masks: [u8; 4],
    /// It is transparent for the usual red.
    tint: Color,
}

/// One layer's quads.
#[derive(Clone, Debug)]
pub struct AreaLayer {
    pub plain: Range<u32>,
    pub inverted: Range<u32>,
}

#[derive(Debug, Default)]
pub struct AreaList {
    pub quads: Vec<AreaQuad>,
    /// Those that have areas, from back to front.
    pub layers: Vec<AreaLayer>,
    /// The width of the masks' edge, as a share of the view's width.
    pub edge_share: f32,
    /// The index of the frame's quad that shows the result, if any area is in view.
    pub result_quad: Option<u32>,
    /// Each layer's plain quads and its inverted ones. They are kept only to reuse their memory.
    groups: [[Vec<AreaQuad>; 2]; AREA_LAYERS],
}

pub fn draw_areas(canvas: &mut Canvas, list: &mut AreaList) {
    list.quads.clear();
    list.layers.clear();
    list.result_quad = None;
    if !canvas.chart.has_areas() {
        return;
    }
    let Canvas {
        chart,
        time,
        assets,
        options,
        ..
    } = *canvas;
    let half_view = canvas.camera.view.half;
    let picture_size = |line| {
        if options.shows_line(line) {
            assets.picture_size(line)
        } else {
            None
        }
    };
    for_each_area(chart, time, canvas.poses, picture_size, |area| {
        let Some(mut quad) = quad_of(&area, half_view) else {
            return;
        };
        if let AreaSource::Marker(line) = area.source
            && !chart.lines[line].look.color.is_empty()
        {
            quad.tint = line_color(&chart.lines[line].look, time, 255.0);
        }
        list.groups[usize::from(area.layer)][usize::from(area.is_inverted)].push(quad);
    });
    for groups in &mut list.groups {
        let [plain, inverted] = groups.each_mut().map(|group| {
            let start = list.quads.len() as u32;
            list.quads.append(group);
            start..list.quads.len() as u32
        });
        if plain.start < inverted.end {
            list.layers.push(AreaLayer { plain, inverted });
        }
    }
    if !list.quads.is_empty() {
        list.edge_share = (EDGE_WIDTH / (2.0 * half_view.x)) as f32;
        list.result_quad = Some(canvas.next_quad());
        let result = Sprite::translucent_screen(2.0 * half_view.as_vec2());
        canvas.push(result.centred(&Placement::STAGE, WHITE));
    }
}

/// Returns `None` if it is out of view, or not finite.
#[inline]
fn quad_of(area: &PlacedArea, half_view: DVec2) -> Option<AreaQuad> {
    /// A side is cut to this many stage units, beyond which 32 bits would lose the view.
    const MAX_SIDE: f64 = 1e7;
    let Rectangle {
        centre,
        size,
        right,
        ..
    } = area.rectangle;
    let half = size.min(DVec2::splat(MAX_SIDE)) / 2.0;
    let up = right.perp() * half.y;
    let right = right * half.x;
    if !centre.abs().cmple(half_view + right.abs() + up.abs()).all() {
        return None;
    }
    let mark = if area.is_inverted { 1 } else { PLAIN };
    let in_view = |vector: DVec2| (vector / half_view).as_vec2().to_array();
    Some(AreaQuad {
        centre: in_view(centre),
        right: in_view(right),
        up: in_view(up),
        masks: match area.state {
            AreaState::Disabled => [mark, 0, 0, 0],
            AreaState::Ready(_) => [mark, mark, 0, nearest_byte(255.0 * area.state.mix() as f32)],
            AreaState::Active => [0, 0, mark, 0],
        },
        tint: [0; 4],
    })
}
